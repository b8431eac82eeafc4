"""Text to terms and back. Prolog text is read by SWI-Prolog itself, and only written here."""

from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Final

from illocute.errors import IllocuteError
from illocute.notation.detection import Notation, detect, detect_formal
from illocute.notation.frames import UNKNOWN, Frames
from illocute.notation.statements import Statement, weight_of
from illocute.rules import Rule
from illocute.terms import Term, conjuncts, write

__all__ = [
    "SUFFIXES",
    "UNKNOWN",
    "Frames",
    "Notation",
    "Statement",
    "detect",
    "detect_formal",
    "read_facts",
    "read_program",
    "read_term",
    "write_rule",
    "write_term",
]

SUFFIXES: Final[dict[str, Notation]] = {
    ".pl": "prolog",
    ".cd": "cd",
    ".ap": "ap",
    ".norms": "norms",
    ".pddl": "pddl",
}

_TERM_READERS = {"cd": "cd", "ap": "allen_perrault", "norms": "wen"}
_PROGRAM_READERS = _TERM_READERS | {"pddl": "pddl"}
_WRITERS = _TERM_READERS | {"cd": "cd_writing"}


def _module(modules: dict[str, str], notation: str, verb: str) -> ModuleType:
    # Each of these imports Lark, which a program that reads only Prolog should not wait for.
    if notation not in modules:
        choices = ", ".join(["prolog", *modules])
        raise IllocuteError(f"cannot {verb} in the notation {notation!r}; choose from {choices}")
    return import_module(f"{__name__}.{modules[notation]}")


def read_term(
    text: str, notation: Notation, frames: Frames, source: str = "<text>", *, goal: bool = False
) -> Term:
    """An utterance, whose left-out slots are `unknown`, or a goal, where they match anything."""
    reader = _module(_TERM_READERS, notation, "read a term")
    read: Term = reader.read_term(text, frames, source, goal=goal, utterance=not goal)
    return read


def read_facts(
    text: str, notation: Notation, frames: Frames, source: str = "<text>"
) -> tuple[Term, ...]:
    """Facts joined by commas or `∧`. `¬F` is `denied(F)`, and `HBSW` is kept."""
    reader = _module(_TERM_READERS, notation, "read a fact")
    return conjuncts(reader.read_term(text, frames, source, goal=False, utterance=False))


def read_program(
    text: str, notation: Notation, source: str, frames: Callable[[], Frames]
) -> Iterator[Statement]:
    """The statements of a file. `frames` is asked afresh for each, so directives take effect."""
    reader = _module(_PROGRAM_READERS, notation, "read a file")
    statements: Iterator[Statement] = reader.read_program(text, source, frames)
    return statements


def write_term(term: Term, notation: Notation, frames: Frames) -> str:
    """Text that `read_term` reads back."""
    if notation == "prolog":
        return write(term, spaced=True)
    return str(_module(_WRITERS, notation, "write").write_term(term, frames))


def write_rule(rule: Rule, notation: Notation, frames: Frames) -> str:
    """Text that `read_program` reads back. Only norm notation tells a norm from a rule."""
    if notation == "prolog":
        weight = weight_of(rule.interval)
        return f"{write(weight, spaced=True)} :: {rule}" if weight else str(rule)
    return str(_module(_WRITERS, notation, "write").write_rule(rule, frames))
