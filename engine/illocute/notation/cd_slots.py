"""Putting the slots of a CD frame in the order of its term's arguments."""

from collections.abc import Sequence
from functools import lru_cache

from lark import Token

from illocute.notation import spelling
from illocute.notation.forms import Form, Item
from illocute.notation.frames import Frame, Frames
from illocute.notation.parsing import Misread

# The order in which the slots of an undeclared frame become arguments. Others follow by name.
ROLES = ("type", "speaker", "hearer", "actor", "to", "object", "from", "owner", "loc", "value")


@lru_cache(maxsize=4096)
def symbol_name(text: str) -> str:
    """`*Hearer*` is `hearer` and `S-REQUEST` is `s_request`. A sign such as `->` stays."""
    if not any(map(str.isalnum, text)):
        return text
    return spelling.fold(text[1:-1] if text[0] == "*" == text[-1] else text)


def head(item: Item) -> str | None:
    """The bare name that a form starts with."""
    if isinstance(item, Form) and item.items and item.opener == "(":
        first = item.items[0]
        if isinstance(first, Token) and first.type == "SYMBOL":
            return symbol_name(first.value)
    return None


def _label(item: Item) -> str | None:
    """The name of what looks like a slot, `(name value)`. `(act (type stop))` is a frame."""
    if isinstance(item, Form) and len(item.items) == 2 and head(item.items[1]) != "type":
        return head(item)
    return None


def _value(slot: Item) -> Item:
    assert isinstance(slot, Form)
    return slot.items[1]


def identify(form: Form, frames: Frames) -> tuple[Frame, list[Item]] | None:
    """The frame that a form is written as, and its items other than the name. None if plain.

    A frame that is not declared gets the slots that the form itself has.
    """
    name, items = head(form), form.items[1:]
    if name is None:
        return None
    if name in frames.named:
        return frames.named[name], items
    labels = [_label(item) for item in items]
    if "type" in labels and (name in frames.kinds or name in ("act", "state", "plan")):
        type_ = _value(items.pop(labels.index("type")))
        if not (isinstance(type_, Token) and type_.type == "SYMBOL"):
            message = f"expected the name of the {name}'s type; a variable can stand for the whole {name}, but not for its type"
            raise Misread(message, type_.start_pos)
        typed = symbol_name(type_.value)
        return frames.named.get(typed) or _undeclared(typed, items, name), items
    roles = [label for label in labels if label in ROLES]
    has_constant = any(isinstance(item, Token) and item.type != "VARIABLE" for item in items)
    is_frame = len(items) > 1 and (len(roles) > 1 or (roles and all(labels)))
    if is_frame and not has_constant and len(set(roles)) == len(roles):
        return _undeclared(name, items, None), items
    return None


def _undeclared(name: str, items: Sequence[Item], kind: str | None) -> Frame:
    labels = {label for item in items if (label := _label(item))}
    unnamed = sum(_label(item) is None for item in items)
    slots = (*in_role_order(labels), *(f"content{'_' * index}" for index in range(unnamed)))
    return Frame(name, slots, (None,) * len(slots), kind)


def in_role_order(slots: set[str]) -> list[str]:
    return [role for role in ROLES if role in slots] + sorted(slots.difference(ROLES))


def arrange(form: Form, frame: Frame, items: list[Item], frames: Frames) -> list[Item | None]:
    """The value of each slot, or None where it is left out.

    Values without a slot's name take the first slots if they lead, and otherwise the last.
    """
    is_named = head(form) != frame.name or any(_label(item) in frame.slots for item in items)
    if not is_named:
        return list(items)
    filled: dict[str, Item] = {}
    leading: list[Item] = []
    trailing: list[Item] = []
    for item in items:
        label = _label(item)
        if label in filled and trailing and _lacks(trailing[-1], label, frames):
            # SALLY's listings close a nested frame one slot early.
            nested = trailing.pop()
            assert isinstance(nested, Form)
            trailing.append(Form([*nested.items, item], nested.opener))
        elif label in filled:
            raise Misread(f"{frame.name} has its {label} slot twice", item.start_pos)
        elif label in frame.slots:
            filled[label] = _value(item)
        elif label and label not in frames.named:
            slots = ", ".join(frame.slots) or "none"
            raise Misread(
                f"{frame.name} has no slot called {label}; its slots are {slots}", item.start_pos
            )
        else:
            (trailing if filled or isinstance(item, Form) else leading).append(item)
    free = [slot for slot in frame.slots if slot not in filled]
    if len(leading) + len(trailing) > len(free):
        extra = (leading + trailing)[len(free)]
        slots = ", ".join(frame.slots) or "none"
        raise Misread(
            f"{frame.name} has no slot left for this; its slots are {slots}", extra.start_pos
        )
    filled.update(zip(free, leading, strict=False))
    for item in list(trailing):
        if (name := head(item)) in free and name not in filled:
            filled[name] = item
            trailing.remove(item)
    free = [slot for slot in free if slot not in filled]
    filled.update(zip(reversed(free), reversed(trailing), strict=False))
    return [filled.get(slot) for slot in frame.slots]


def _lacks(item: Item, slot: str, frames: Frames) -> bool:
    found = identify(item, frames) if isinstance(item, Form) else None
    return found is not None and slot in found[0].slots and slot not in map(_label, found[1])
