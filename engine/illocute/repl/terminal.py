"""The REPL on a terminal: history, highlighting and completion."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

import platformdirs
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import PygmentsLexer
from pygments.lexer import RegexLexer
from pygments.token import Token
from rich.console import Console
from rich.highlighter import RegexHighlighter
from rich.text import Text
from rich.theme import Theme

from illocute import __version__
from illocute.repl.entries import is_complete
from illocute.repl.session import Session
from illocute.repl.verbs import NOTATIONS, VERBS
from illocute.sources import bundled_names

_TAKES_PATH = (":load", ":save", ":learn", ":draw")
_STYLES = {
    "sure": "green",
    "open": "yellow",
    "rest": "dim",
    "note": "dim",
    "verb": "cyan",
    "force": "bold",
}


class _Input(RegexLexer):
    tokens = {  # noqa: RUF012 (Pygments reads it from the class)
        "root": [
            (r"^\s*:[a-z?-]+(?=\s|$)", Token.Keyword),
            (r"%.*", Token.Comment),
            (r"(?<!\w)'(?:[^'\\]|\\.)*'|\"(?:[^\"\\]|\\.)*\"", Token.String),
            (r"[\w-]+(?=\()", Token.Name.Function),
            (r"\?\w+|(?<=[(,|\[])\s*[A-Z_]\w*(?=\s*[,)|\]])", Token.Name.Variable),
            (r"\b\d[\d.]*", Token.Number),
            (r":-|<-|=>|::|\\\+", Token.Operator.Word),
            (r"\w+|.|\n", Token.Text),
        ]
    }


class _Output(RegexHighlighter):
    highlights = [  # noqa: RUF012 (rich reads it from the class)
        r"(?P<sure>█*)(?P<open>░*)(?P<rest>·*) \[\d\.\d\d, \d\.\d\d\](?:  (?P<force>[a-z_]+)  )?",
        r"(?m)(?P<note>   % .*$|^\(\d.* ms.*\)$)",
        r"(?P<verb>(?<![\w:]):[a-z]+\b)",
    ]


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        verb, gap, rest = typed.partition(" ")
        word = re.split(r"\W", typed[-100:])[-1]
        if verb.startswith(":") and not gap:
            word, names = verb, [f":{name}" for name in VERBS]
        elif verb in _TAKES_PATH:
            yield from PathCompleter(expanduser=True).get_completions(Document(rest), event)
            word, names = rest, bundled_names() if verb == ":load" else []
        elif verb == ":notation":
            names = list(NOTATIONS)
        else:
            names = self._session.kb.reasoner.names() if word else []
        yield from (Completion(name, -len(word)) for name in names if name.startswith(word))


class Terminal:
    def __init__(self, session: Session) -> None:
        self._console = Console(theme=Theme(_STYLES), soft_wrap=True)
        self._highlight = _Output()
        keys = KeyBindings()
        keys.add("enter")(_enter)
        self._prompt: PromptSession[str] = PromptSession(
            "illocute> ",
            multiline=True,
            prompt_continuation="      ... ",
            history=_history(),
            completer=_Completer(session),
            complete_while_typing=False,
            lexer=PygmentsLexer(_Input),
            key_bindings=keys,
        )
        loaded = ", ".join(session.sources)
        self.show(f"illocute {__version__}, with {loaded}. Type a sentence or a goal, or :help.")

    def entries(self) -> Iterator[str]:
        while True:
            try:
                yield self._prompt.prompt()
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def show(self, text: str) -> None:
        self._console.print(self._highlight(Text(text)))

    def complain(self, text: str) -> None:
        self._console.print(Text(text, style="red"))


def _enter(event: KeyPressEvent) -> None:
    buffer = event.current_buffer
    if is_complete(buffer.text) or not buffer.document.current_line.strip():
        buffer.validate_and_handle()
    else:
        buffer.insert_text("\n")


def _history() -> History:
    """What people say to a robot may be private, so only its owner can read the file."""
    with suppress(OSError):
        path = platformdirs.user_state_path("illocute", ensure_exists=True) / "history"
        os.close(os.open(path, os.O_CREAT | os.O_APPEND | os.O_WRONLY, 0o600))
        return FileHistory(path)
    return InMemoryHistory()
