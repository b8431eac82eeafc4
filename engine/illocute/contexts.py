"""Facts that hold for one call, read once however many calls give them."""

from collections.abc import Iterable
from functools import lru_cache, partial
from string.templatelib import Template
from typing import Any, NamedTuple

from illocute.errors import IllocuteError
from illocute.notation import Frames, detect_formal, read_facts
from illocute.prolog.module import Module
from illocute.prolog.nesting import check_nesting
from illocute.sources import incomplete
from illocute.templates import filled
from illocute.terms import Atom, Compound, Term, canonical, conjuncts, from_python

type Goal = str | Term
type Question = Goal | Template
type Context = Question | Iterable[Question]
type _Written = list[tuple[Term, str]]

_FACTS_REMEMBERED = 4096
_CONTEXTS_REMEMBERED = 16
_INCOMPLETE = "'$illocute incomplete'("


class Supposed(NamedTuple):
    terms: tuple[Term, ...] = ()
    text: str = "[]"
    """A Prolog list, in which incomplete facts come last."""


NOTHING = Supposed()


class Contexts:
    """Make a new one when operators or frames change, since text may then read differently."""

    def __init__(self, module: Module, frames: Frames) -> None:
        # Typed, since an atom equals the text of its name, but does not read the same.
        read = lru_cache(_FACTS_REMEMBERED, typed=True)(partial(_written, module, frames))

        @lru_cache(_CONTEXTS_REMEMBERED, typed=True)
        def joined(*givens: Question) -> Supposed:
            facts = [fact for given in givens for fact in read(given)]
            texts = sorted([text for _, text in facts], key=_is_incomplete)
            return Supposed(tuple([fact for fact, _ in facts]), f"[{','.join(texts)}]")

        self._joined = joined

    def read(self, context: Context) -> Supposed:
        givens = context if type(context) is list else tuple(several(context))
        try:
            return self._joined(*givens)
        except TypeError:  # Something could not be hashed.
            for given in givens:
                checked(given)
            raise


def several(items: Context) -> Iterable[Any]:
    if isinstance(items, str | Compound | Template):
        return (items,)
    if not isinstance(items, Iterable):
        raise IllocuteError(f"expected text, a term or a list of them, but found {items!r}")
    return items


def checked(value: object) -> Term:
    if not isinstance(value, str | Compound):
        raise IllocuteError(f"expected text or a term, but found {value!r}")
    return from_python(value)


def _written(module: Module, frames: Frames, given: Question) -> _Written:
    if isinstance(given, Template):
        stated = conjuncts(filled(given, module.read))
    elif type(given) is not str:
        stated = conjuncts(checked(given))
    elif not given.strip():
        stated = ()
    elif (notation := detect_formal(given)) == "prolog":
        stated = tuple(frames.expand(fact, pad=False) for fact in conjuncts(module.read(given)))
    else:
        stated = read_facts(given, notation, frames, "<context>")
    written = []
    for fact in map(_denial, stated):
        check_nesting(text := canonical(fact), "<context>")
        written.append((fact, f"{_INCOMPLETE}{text})" if incomplete(fact, frames) else text))
    return written


def _is_incomplete(text: str) -> bool:
    return text.startswith(_INCOMPLETE)


def _denial(fact: Term) -> Term:
    match fact:
        case Compound("not" | "\\+" | "¬" | "~", (denied,)):
            return Compound("denied", (denied,))
        case Compound(":-", _):
            raise IllocuteError(f"context holds facts, and {fact} is a rule: add it instead")
        case Compound() | Atom():
            return fact
    raise IllocuteError(f"the context {fact} is not a fact")
