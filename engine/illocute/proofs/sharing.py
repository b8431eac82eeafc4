"""The goals of a proof, which share their parts.

Each step over a list holds the rest of that list, so written out they would take quadratic time.
Prolog sends each shared part once, and a goal is put together only when it is looked into.
"""

from collections.abc import Mapping

from illocute.notation.trees import Branch, grow, with_tail
from illocute.terms import Atom, Compound, List, Term, Var

type Parts = Mapping[str, Term]
"""The shared parts, by the name of the variable that stands for each."""

_MORE = Atom("...")
_LONGEST_LIST, _ITEMS_KEPT = 50, 10
_DEEPEST = 50


class Shared(Compound):
    """A goal whose arguments are still in parts."""

    __slots__ = ("outline", "parts")

    def __init__(self, outline: Compound, parts: Parts) -> None:
        self.name, self._canonical = outline.name, ""  # type: ignore[misc]
        self.outline, self.parts = outline, parts

    def __getattr__(self, name: str) -> object:
        if name != "args":
            raise AttributeError(name)
        self.args = tuple(_joined(part, self.parts) for part in self.outline.args)  # type: ignore[misc]
        return self.args

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Compound) and other.name == self.name and super().__eq__(other)

    __hash__ = Compound.__hash__

    def __reduce__(self) -> tuple[object, ...]:
        return Compound, (self.name, self.args)


def shared(outline: Term, parts: Parts) -> Term:
    whole = _part(outline, parts)
    return Shared(whole, parts) if parts and isinstance(whole, Compound) else whole


def abridged(goal: Term) -> Term:
    """The goal with `...` for the rest of a long list, and for what is nested very deep."""
    outline, parts = (goal.outline, goal.parts) if isinstance(goal, Shared) else (goal, {})
    return _joined(outline, parts, abridging=True)


def _part(value: Term, parts: Parts) -> Term:
    return parts.get(value.name, value) if isinstance(value, Var) else value


def _joined(outline: Term, parts: Parts, *, abridging: bool = False) -> Term:
    def step(seed: tuple[Term, int]) -> Term | Branch[tuple[Term, int]]:
        value, depth = _part(seed[0], parts), seed[1] + 1
        if not isinstance(value, Compound | List):
            return value
        if abridging and depth > _DEEPEST:
            return _MORE
        items, tail = _cells(value, parts, _LONGEST_LIST if abridging else None)
        if abridging and len(items) > _LONGEST_LIST:
            items, tail = items[:_ITEMS_KEPT], _MORE
        if isinstance(tail, List):
            return None, [(item, depth) for item in items]
        if not items:
            assert isinstance(tail, Compound)
            return tail.name, [(arg, depth) for arg in tail.args]
        *items, tail = (grow((part, depth), step) for part in (*items, tail))
        return with_tail(items, tail)

    return grow((outline, 0), step)


def _cells(value: Term, parts: Parts, most: int | None) -> tuple[list[Term], Term]:
    """The items that a term starts with, and what follows them. It may stop just past `most`."""
    items: list[Term] = []
    while isinstance(value, Compound) and value.name == "[|]" and len(value.args) == 2:
        if most is not None and len(items) > most:
            break
        items.append(value.args[0])
        value = _part(value.args[1], parts)
    if isinstance(value, List):
        return [*items, *value[: most and most + 1]], List()
    return items, value
