"""The REPL. It has history, colour and completion on a terminal, and is plain in a pipe."""

import sys
from collections.abc import Callable, Iterator, Sequence

from illocute.display import printable
from illocute.errors import IllocuteError, NotUnderstood
from illocute.files import STANDARD_INPUT, read_lines
from illocute.knowledge_base import KnowledgeBase
from illocute.repl.entries import is_complete
from illocute.repl.session import Session
from illocute.repl.verbs import Quit, respond
lazy from illocute.repl.terminal import Terminal


def run(opener: Callable[[], KnowledgeBase], sources: Sequence[str], *, stored: bool) -> int:
    """Returns the exit status: 2 if a piped script had an error, and otherwise 0."""
    session = Session(opener, list(sources), stored=stored)
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    if interactive:
        terminal = Terminal(session)
        entries, show, complain = terminal.entries(), terminal.show, terminal.complain
    else:
        entries, show, complain = _piped(), _show, _complain
    status = 0
    try:
        for entry in entries:
            try:
                for text in respond(session, entry):
                    show(printable(text))
            except IllocuteError as error:
                complain(printable(str(error)))
                status = max(status, 0 if interactive or isinstance(error, NotUnderstood) else 2)
            except KeyboardInterrupt:
                if not interactive:
                    raise
                complain("interrupted")
    except Quit:
        pass
    finally:
        session.kb.close()
    return status


def _piped() -> Iterator[str]:
    entry = ""
    for line in read_lines(STANDARD_INPUT):
        entry += line
        if not line.strip() or is_complete(entry):
            yield entry
            entry = ""
    yield entry


def _show(text: str) -> None:
    print(text, flush=True)


def _complain(text: str) -> None:
    print(f"error: {text}", file=sys.stderr)
