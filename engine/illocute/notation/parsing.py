"""Running a Lark grammar, and saying in plain words where and why text does not fit it."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from typing import Any, Final

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from illocute.errors import IllocuteError, ParseError, Place, Refused
from illocute.files import MAX_NESTING

TOO_DEEP: Final = f"this is nested deeper than the limit of {MAX_NESTING} levels"


_QUOTED = r"""'(?:[^'\\\n]++|\\x\w+\\|\\.)*+'|"(?:[^"\\\n]++|\\x\w+\\|\\.)*+"|\?[\w-]++'*"""
_SURROGATE = re.compile("[\ud800-\udfff]")
_FOUND = re.compile(r"\?\w+|\w+|\S")


class Misread(Exception):
    """Text that is wrong at an offset. `Syntax.reading` turns it into a ParseError."""

    def __init__(self, message: str, offset: int | None) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset or 0


class Unsupported(Misread):
    """Well-formed text that is past a limit, or uses a feature that has no meaning here."""


def located[Value](convert: Callable[[str], Value]) -> Callable[[Token], Value]:
    """A terminal's action, whose errors point at the token."""

    def action(token: Token) -> Value:
        try:
            return convert(token.value)
        except IllocuteError as error:
            raise Misread(error.message, token.start_pos) from None

    return action


class _Actions:
    """Lark looks up a rule's or a terminal's action as an attribute."""

    def __init__(self, actions: Mapping[str, Callable[[Any], object]]) -> None:
        self.__dict__.update(actions)


@dataclass(frozen=True)
class Syntax:
    """A grammar with its actions. The parser is built on first use."""

    files: tuple[str, ...]
    actions: Mapping[str, Callable[[Any], object]]
    comments: str
    """A pattern for the comments, whose brackets do not count."""
    words: Mapping[str, str]
    """What to call the terminals in a message. Others are not mentioned."""

    @cached_property
    def _parser(self) -> Lark:
        # A grammar continues the files before it; %import would rename their rules.
        folder = resources.files("illocute.grammars")
        text = "\n".join((folder / f"{name}.lark").read_text("utf-8") for name in self.files)
        return Lark(
            text,
            parser="lalr",
            start=[start for start in ("term", "program") if start in self.actions],
            transformer=_Actions(self.actions),
            maybe_placeholders=False,
        )

    def parse(self, text: str, start: str) -> Any:
        """What the actions make of the text. Call it inside `reading`."""
        if sum(map(text.count, "([{")) > MAX_NESTING:
            self._unclosed(text)
        try:
            return self._parser.parse(text, start)
        except (UnexpectedCharacters, UnexpectedToken) as error:
            raise self._explain(text, error) from None

    def _unclosed(self, text: str) -> list[int]:
        """The offsets of the brackets still open at the end. Refuses those past the limit."""
        opened: list[int] = []
        for found in re.finditer(rf"([(\[{{])|([)\]}}])|{self.comments}|{_QUOTED}", text):
            if found.lastindex == 1:
                opened.append(found.start())
                if len(opened) > MAX_NESTING:
                    raise Unsupported(TOO_DEEP, found.start())
            elif found.lastindex == 2 and opened:
                opened.pop()
        return opened

    def _explain(self, text: str, error: UnexpectedCharacters | UnexpectedToken) -> Misread:
        accepted = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
        wanted = [word for terminal, word in self.words.items() if terminal in accepted]
        *others, last = list(dict.fromkeys(wanted)) or ["nothing more"]
        expected = f"expected {', '.join(others)}{' or ' if others else ''}{last}"
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        found = None if at_end else _FOUND.search(text, error.pos_in_stream or 0)
        if found is None or (found[0] == "." and not text[found.end() :].strip()):
            end = found.start() if found else len(text.rstrip())
            opened = self._unclosed(text)
            if opened and "\n" in text[opened[0] : end]:
                return Misread(f"this '{text[opened[0]]}' is never closed: {expected}", opened[0])
            return Misread(f"{expected}, but the text ends here", end)
        if found[0] in "'\"" and not re.compile(_QUOTED).match(text, found.start()):
            return Misread(f"expected a closing {found[0]} on the same line", found.start())
        return Misread(f"{expected}, but found {found[0][:40]!r}", found.start())


def line_counter(text: str) -> Callable[[int], int]:
    """A function from an offset to its line, for offsets in rising order."""
    counted, line = 0, 1

    def line_at(offset: int) -> int:
        nonlocal counted, line
        counted, line = offset, line + text.count("\n", counted, offset)
        return line

    return line_at


@contextmanager
def reading(text: str, source: str) -> Iterator[None]:
    """Report a Misread with its file, line and column."""
    try:
        if not text.isascii() and (half := _SURROGATE.search(text)):
            raise Misread("this is a lone surrogate, so the text is not Unicode", half.start())
        yield
    except Misread as error:
        kind = Refused if isinstance(error, Unsupported) else ParseError
        raise kind(error.message, Place.within(text, error.offset, source)) from None
