"""Every error that illocute raises, and the place in a text that an error points at."""

from dataclasses import dataclass

_EXCERPT_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Place:
    """A position in a file or in typed text. Lines and columns count from 1; 0 is unknown."""

    source: str
    line: int = 0
    column: int = 0
    excerpt: str = ""

    @classmethod
    def within(cls, text: str, offset: int, source: str) -> Place:
        """The place of the character at `offset`, with its line as the excerpt."""
        start = text.rfind("\n", 0, offset) + 1
        excerpt = text[start:].partition("\n")[0].rstrip("\r")
        return cls(source, text.count("\n", 0, start) + 1, offset - start + 1, excerpt)

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.source, self.line, self.column) if part)

    def pointer(self) -> str:
        """The excerpt, cut to fit a screen, above a caret at the column."""
        start = max(0, self.column - _EXCERPT_WIDTH * 2 // 3)
        shown = self.excerpt[start : start + _EXCERPT_WIDTH]
        printable = "".join(char if char.isprintable() else " " for char in shown)
        return f"    {printable}\n    {'^':>{self.column - start}}"


class IllocuteError(Exception):
    """The root of every error. `place` says where the cause is, when that is known."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        if self.place is None:
            return self.message
        located = f"{self.place}: {self.message}"
        if self.place.excerpt and self.place.column:
            return f"{located}\n{self.place.pointer()}"
        return located


class ParseError(IllocuteError):
    """Text that is not well formed in its notation."""


class Refused(IllocuteError):
    """Well-formed input that is unsafe, past a limit, or without an exact meaning."""


class Undefined(IllocuteError):
    """A goal names a predicate that appears nowhere in the knowledge base."""


class Absent(IllocuteError):
    """A clause or a norm that was to be removed is not there."""


class GaveUp(IllocuteError):
    """A call ran out of time or memory. This never means "no"."""


class NotUnderstood(IllocuteError):
    """English outside the grammar."""
