"""Building and printing trees without recursion, so that depth never meets Python's limit."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from illocute.terms import Compound, List, Term

type Branch[Seed] = tuple[str | None, Sequence[Seed]]
"""A compound's name, or None for a list, and the seeds of its parts."""


def grow[Seed](seed: Seed, step: Callable[[Seed], Term | Branch[Seed]]) -> Term:
    """The term that `seed` unfolds to. `step` gives a finished term, or a branch to go on with."""
    steps: list[Any] = []  # A List is a tuple too, so only its exact type tells a branch.
    pending = [seed]
    while pending:
        steps.append(step(pending.pop()))
        if type(steps[-1]) is tuple:
            pending += reversed(steps[-1][1])
    done: list[Term] = []
    for made in reversed(steps):
        if type(made) is tuple:
            name, seeds = made
            start = len(done) - len(seeds)
            inside, done[start:] = done[start:][::-1], ()
            made = List(inside) if name is None else Compound(name, tuple(inside))
        done.append(made)
    return done[0]


def render[Seed](seed: Seed, step: Callable[[Seed], Sequence[str | Seed]]) -> str:
    """The text that `seed` unfolds to. `step` gives pieces of text mixed with further seeds."""
    out: list[str] = []
    pending: list[str | Seed] = [seed]
    while pending:
        piece = pending.pop()
        if isinstance(piece, str):
            out.append(piece)
        else:
            pending += reversed(step(piece))
    return "".join(out)


def separated[Seed](separator: str, seeds: Iterable[Seed]) -> list[str | Seed]:
    """The seeds with `separator` between them."""
    return [piece for seed in seeds for piece in (separator, seed)][1:]


def list_cells(value: Term) -> tuple[list[Term], Term]:
    """The items and the tail of a list whose tail is open."""
    items = []
    while isinstance(value, Compound) and value.name == "[|]" and len(value.args) == 2:
        items.append(value.args[0])
        value = value.args[1]
    return items, value


def with_tail(items: Sequence[Term], tail: Term) -> Term:
    """The list `[items... | tail]`."""
    if isinstance(tail, List):
        return List((*items, *tail))
    for item in reversed(items):
        tail = Compound("[|]", (item, tail))
    return tail
