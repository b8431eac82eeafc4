"""One knowledge base's module in Prolog: requests go in, and terms or errors come out."""

import itertools
import weakref
from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
lazy import difflib

from illocute.errors import Absent, GaveUp, IllocuteError, ParseError, Place, Refused, Undefined
from illocute.prolog.bridge import prolog
from illocute.prolog.decode import decode, decode_simple
from illocute.prolog.nesting import MAX_DEPTH, check_nesting
from illocute.terms import Atom, Compound, String, Term, Var, quoted, substitute

_ERRORS = {"parse": ParseError, "refused": Refused, "gave_up": GaveUp, "absent": Absent}
_numbers = itertools.count(1)
# A finalizer can run at any moment, even inside a call, so it only leaves a note.
_abandoned: deque[str] = deque()


@dataclass(frozen=True)
class Source:
    """A text that was loaded, kept so that proofs can quote it."""

    name: str
    text: str = ""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


ADDED = Source("<added>")


def string(text: str) -> str:
    """Text as a Prolog string."""
    return quoted(text, '"')


def named(value: Term, names: Any) -> Term:
    """Give variables their own names back, from Prolog's list of `Name=Variable`."""
    pairs = (pair.args for pair in names)
    return substitute(value, {v.name: Var(name.name) for name, v in pairs if isinstance(v, Var)})


class Module:
    def __init__(self, *, compiles: bool, time_limit: float, trusted: bool) -> None:
        self._call = prolog().call
        self.name = f"illocute_kb{next(_numbers)}"
        self.time_limit = time_limit
        self.sources: dict[int, Source] = {}
        while _abandoned:
            try:
                self._call(f"destroy({_abandoned.popleft()})")
            except IndexError:
                break
        self.ask("create", str(compiles).lower(), f"{time_limit:f}", str(trusted).lower())
        weakref.finalize(self, _abandoned.append, self.name).atexit = False

    def reply(self, request: str, texts: Term | str | Mapping[int, Source] = "") -> str:
        """The reply's text. `texts` is what the request quotes, for pointing at a syntax error."""
        reply = self._call(request)
        if reply.startswith("fault("):
            raise self.error(decode(reply), texts if isinstance(texts, Mapping) else str(texts))
        return reply

    def ask(
        self, verb: str, *arguments: object, texts: Term | str | Mapping[int, Source] = ""
    ) -> Any:
        """The reply as a term. Each argument is already Prolog text; bridge.pl has the shapes."""
        request = f"{verb}({','.join([self.name, *map(str, arguments)])})"
        return decode(self.reply(request, texts))

    def read(self, text: str) -> Term:
        """One term in Prolog notation, read with this module's operators."""
        if len(text) <= MAX_DEPTH and (found := decode_simple(text)) is not None:
            return found
        check_nesting(text, "<text>")
        return named(*self.ask("read", string(text), texts=text).args)

    def source(self, where: Term) -> tuple[Source, int] | None:
        match where:
            case Compound("line", (int(key), int(line))):
                return self.sources.get(key, ADDED), line
            case "context":
                return Source("context"), 0
        return None

    def place(self, where: Term, texts: str | Mapping[int, Source] = "") -> Place | None:
        match where:
            case Compound("offset", (key, int(offset))):
                source = Source("<text>", texts) if isinstance(texts, str) else texts[key]  # type: ignore[index]
                return Place.within(
                    source.text, min(offset, len(source.text.rstrip())), source.name
                )
            case Compound("line", (int(key), int(line))) if not isinstance(texts, str):
                return Place((texts.get(key) or self.sources.get(key, ADDED)).name, line)
        found = self.source(where)
        return Place(found[0].name, found[1]) if found else None

    def error(self, fault: Any, texts: str | Mapping[int, Source]) -> IllocuteError:
        kind, message, where = fault.args
        if kind == "unknown":
            return Undefined(self._unknown(*message.args))
        text = message.text if isinstance(message, String) else message.name
        return _ERRORS.get(kind, IllocuteError)(text, self.place(where, texts))

    def _unknown(self, name: Atom, arity: int) -> str:
        known = [(found.args[0].name, found.args[1]) for found in self.ask("predicates")]
        message = f"{name}/{arity} appears nowhere in this knowledge base"
        if guess := suggestion(name.name, arity, known):
            return f"{message}; did you mean {guess}?"
        return message


def suggestion(name: str, arity: int, known: Collection[tuple[str, int]]) -> str | None:
    """The known predicate that `name/arity` is most likely a slip for."""
    for guess in difflib.get_close_matches(name, {other for other, _ in known}, 1, 0.7):
        _, nearest = min((abs(count - arity), count) for other, count in known if other == guess)
        return f"{Atom(guess)}/{nearest}"
    return None
