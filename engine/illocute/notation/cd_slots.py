"""Which frame a CD form is, and which of its items goes in which slot."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Final

from lark import Token

from illocute.notation.forms import Form, Item, label_of, name_of, symbol
from illocute.notation.frames import Frame, Frames
from illocute.notation.parsing import Misread

ROLES: Final = (
    "type",
    "speaker",
    "hearer",
    "actor",
    "to",
    "object",
    "from",
    "owner",
    "loc",
    "value",
)
"""The slots that show an undeclared form to be a frame, in the order they become arguments."""

_KINDS = ("act", "state", "plan")
_CONNECTIVES = ("and", "or", "not", "if", "forall", "findall", "once")


def identify(form: Form, frames: Frames) -> tuple[Frame, list[Item]] | None:
    """The frame that a form is, and what it gives for the slots. None for a form with no slots.

    A frame that is not declared has just the slots that this form gives.
    """
    name, items = form.name, form.items[1:]
    labels = [item.label for item in items if isinstance(item, Form) and item.label]
    if not (name and labels):
        return None
    if frame := frames.named.get(name):
        return (frame, items) if any(label in frame.slots for label in labels) else None
    if "type" in labels and (name in frames.kinds or name in _KINDS):
        type_ = _value(items.pop(list(map(label_of, items)).index("type")))
        if not (isinstance(type_, Token) and type_.type == "SYMBOL"):
            message = f"expected a name as the type; a variable can only stand for the whole {name}"
            raise Misread(message, type_.start_pos)
        kind, name = name, symbol(type_.value).name
        return frames.named.get(name) or _inferred(name, kind, [items]), items
    roles = [label for label in labels if label in ROLES]
    if (len(set(roles)) == len(roles) > 1 or "type" in roles) and _may_be_a_frame(form):
        return _inferred(name, None, [items]), items
    return None


def _may_be_a_frame(form: Form) -> bool:
    has_constant = any(
        isinstance(item, Token) and item.type != "VARIABLE" for item in form.items[1:]
    )
    return form.name[0].isalpha() and form.name not in _CONNECTIVES and not has_constant


def _value(slot: Item) -> Item:
    return slot.items[1] if isinstance(slot, Form) else slot


def _inferred(name: str, kind: str | None, uses: Sequence[Sequence[Item]]) -> Frame:
    """A frame with the slots of all its uses, in an order that does not depend on theirs."""
    labels = {label for items in uses for item in items if (label := label_of(item))}
    if kind in ("act", "plan"):
        labels.add("actor")
    unnamed = max(sum(not label_of(item) for item in items) for items in uses)
    # An unnamed (act (type ...)) and a slot (act ?a) are the same slot.
    unnamed -= len(labels.intersection(_KINDS))
    slots = [role for role in ROLES if role in labels] + sorted(labels.difference(ROLES))
    slots += [f"content_{number}" if number > 1 else "content" for number in range(1, unnamed + 1)]
    return Frame(name, tuple(slots), (None,) * len(slots), kind)


def forms_in(items: Iterable[Item]) -> Iterator[Form]:
    pending = list(items)
    while pending:
        if isinstance(form := pending.pop(), Form):
            yield form
            pending += form.items


def undeclared(items: Iterable[Item], frames: Frames) -> dict[str, Frame]:
    """Declarations for the frames that a file uses without any."""
    uses: dict[str, list[list[Item]]] = {}
    kinds: dict[str, str | None] = {}
    for form in forms_in(items):
        if (found := identify(form, frames)) and found[0].name not in frames.named:
            frame, given = found
            uses.setdefault(frame.name, []).append(given)
            kinds[frame.name] = frame.kind or kinds.get(frame.name)
    return {name: _inferred(name, kinds[name], uses[name]) for name in uses}


def arrange(frame: Frame, items: list[Item], frames: Frames) -> list[Item | None]:
    """The value of each slot, or None where it is left out."""
    filled: dict[str, Item] = {}
    unnamed: list[Item] = []
    for item in items:
        label = label_of(item)
        if label in filled:
            nested = unnamed[-1] if unnamed else None
            if not (isinstance(nested, Form) and _lacks(nested, label, frames)):
                raise Misread(f"expected the {label} of {frame.name} only once", item.start_pos)
            # SALLY's listings close a nested frame one slot early.
            unnamed[-1] = replace(nested, items=[*nested.items, item])
        elif label in frame.slots:
            filled[label] = _value(item)
        elif label and label not in frames.named:
            raise _no_room(frame, f"called {label}", item)
        else:
            unnamed.append(item)
    if unnamed:
        _place(unnamed, items, frame, filled)
    return list(map(filled.get, frame.slots))


def _place(unnamed: list[Item], items: list[Item], frame: Frame, filled: dict[str, Item]) -> None:
    """A nested frame takes the slot of its kind, a leading value the first, any other the last."""
    free = [slot for slot in frame.slots if slot not in filled]
    if len(unnamed) > len(free):
        raise _no_room(frame, "left for this", unnamed[len(free)])
    leading = next(
        (index for index, item in enumerate(items) if isinstance(item, Form)), len(items)
    )
    for item in unnamed[:leading]:
        filled[free.pop(0)] = item
    for item in sorted(unnamed[leading:], key=lambda item: name_of(item) in free)[::-1]:
        filled[free.pop(free.index(name_of(item)) if name_of(item) in free else -1)] = item


def _no_room(frame: Frame, which: str, item: Item) -> Misread:
    slots = ", ".join(frame.slots) or "none"
    return Misread(f"{frame.name} has no slot {which}; its slots are {slots}", item.start_pos)


def _lacks(form: Form, slot: str, frames: Frames) -> bool:
    found = identify(form, frames)
    if found is None or slot in map(label_of, found[1]):
        return False
    return slot in found[0].slots or found[0].name not in frames.named
