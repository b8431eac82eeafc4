"""Slot names, which map the positions of a term to the slots of a CD frame."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Final

from illocute.errors import IllocuteError
from illocute.notation.trees import Branch, grow
from illocute.terms import Atom, Compound, List, Term

UNKNOWN: Final = Atom("unknown")

_USAGE = "write slots(name(slot, ...)) or slots(kind, name(slot, ...)); slot:frame types a slot"


@dataclass(frozen=True, slots=True)
class Frame:
    """The slots of one name, in the order of its arguments."""

    name: str
    slots: tuple[str, ...]
    types: tuple[str | None, ...]
    kind: str | None = None
    """CD writes `(kind (type name) ...)` for a frame with a kind, and `(name ...)` without."""

    @property
    def declaration(self) -> Term:
        slots = tuple(
            Compound(":", (Atom(slot), Atom(type_))) if type_ else Atom(slot)
            for slot, type_ in zip(self.slots, self.types, strict=True)
        )
        kind = (Atom(self.kind),) if self.kind else ()
        return Compound("slots", (*kind, Compound(self.name, slots) if slots else Atom(self.name)))


@dataclass(frozen=True, slots=True)
class Frames:
    """The frames that a knowledge base has declared."""

    named: Mapping[str, Frame] = field(default_factory=dict)
    kinds: frozenset[str] = frozenset()
    spellings: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """The atoms that the last PDDL domain's names became, which its problems must use too."""

    def declare(self, directive: Term) -> Frames:
        """These frames and the one in a `slots(...)` directive."""
        frame = _frame(directive)
        if (earlier := self.named.get(frame.name, frame)) != frame:
            raise IllocuteError(
                f"{frame.name} already has other slots, from {earlier.declaration}; "
                "a frame is declared once, before its first use"
            )
        kinds = self.kinds | {frame.kind} if frame.kind else self.kinds
        return replace(self, named={**self.named, frame.name: frame}, kinds=kinds)

    def expand(self, term: Term, missing: Term = UNKNOWN, *, pad: bool = True) -> Term:
        """Make the atom in a typed slot a frame, and with `pad`, add left-out slots as `missing`.

        Without `pad`, a term with fewer arguments than slots is no frame, and is left alone.
        """
        named = self.named

        def step(part: Term) -> Term | Branch[Term]:
            if not isinstance(part, Compound):
                return (None, part) if isinstance(part, List) else part
            if frame := named.get(part.name):
                lacking = len(frame.slots) - len(part.args)
                if lacking == 0 or (lacking > 0 and pad):
                    given = map(
                        self._typed,
                        part.args,
                        frame.types,
                        [missing] * len(part.args),
                        strict=False,
                    )
                    return part.name, (*given, *[missing] * lacking)
            return part.name, part.args

        return grow(term, step) if named else term

    def _typed(self, value: Term, type_: str | None, missing: Term) -> Term:
        frame = self.named.get(type_) if type_ and isinstance(value, Atom) else None
        # A frame whose first slot is typed could wrap the same atom for ever.
        if frame is None or value == UNKNOWN or not frame.slots or frame.types[0]:
            return value
        return Compound(frame.name, (value, *[missing] * (len(frame.slots) - 1)))

    def frame(self, term: Term) -> Frame | None:
        """The frame that has a slot for each of the term's arguments, and no more."""
        if isinstance(term, Compound | Atom):
            frame = self.named.get(term.name)
            if frame and len(frame.slots) == (len(term.args) if isinstance(term, Compound) else 0):
                return frame
        return None

    def roles(self, term: Term) -> dict[str, Term] | None:
        """A frame's arguments by slot name, or None for any other term."""
        frame = self.frame(term)
        if frame is None:
            return None
        return dict(zip(frame.slots, term.args, strict=True)) if isinstance(term, Compound) else {}

    def kind(self, term: Term) -> str | None:
        """The kind that a frame was declared with, such as "act" or "state"."""
        frame = self.frame(term)
        return frame.kind if frame else None


def _frame(directive: Term) -> Frame:
    match directive:
        case Compound("slots", (Compound() | Atom() as shape,)):
            kind = None
        case Compound("slots", (Atom() as named_kind, Compound() | Atom() as shape)):
            kind = named_kind.name
        case _:
            raise IllocuteError(f"{directive} does not declare a frame: {_USAGE}")
    types: dict[str, str | None] = {}
    for slot in shape.args if isinstance(shape, Compound) else ():
        match slot:
            case Atom() as name:
                type_ = None
            case Compound(":", (Atom() as name, Atom() as named_type)):
                type_ = named_type.name
            case _:
                raise IllocuteError(f"{slot} is not a slot's name: {_USAGE}")
        if name in types:
            raise IllocuteError(f"{shape.name} has two slots called {name}")
        if kind and name == "type":
            raise IllocuteError(f"{shape.name} has a kind, so its type slot is its name")
        types[name.name] = type_
    return Frame(str.__str__(shape.name), tuple(types), tuple(types.values()), kind)
