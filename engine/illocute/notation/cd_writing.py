"""Writing conceptual dependency."""

import re
from collections.abc import Sequence

from illocute.notation import spelling
from illocute.notation.cd import CONTROL, NECKS
from illocute.notation.cd_slots import ROLES
from illocute.notation.forms import symbol
from illocute.notation.frames import UNKNOWN, Frame, Frames
from illocute.notation.statements import GOAL_ARGUMENTS, weight_of
from illocute.notation.trees import list_cells, render, separated
from illocute.rules import Rule
from illocute.terms import ANY, Atom, Compound, List, Term, Var, quoted, subterms, write

_SIGN = re.compile(r"[-+*/\\^<>=@!]+").fullmatch
_LISP_NAMES = {",": "and", ";": "or", "\\+": "not"}
_STARRED = ("speaker", "hearer", "here")

type Seed = tuple[Term, bool]
"""A term to write, and whether it is a goal."""


def write_term(value: Term, frames: Frames) -> str:
    return _write((value, False), frames, UNKNOWN)


def write_rule(rule: Rule, frames: Frames) -> str:
    weight = weight_of(rule.interval)
    prefix = f"{write_term(weight, frames)} :: " if weight else ""
    if rule.conditions or ANY in subterms(rule.head):
        goals = [(rule.head, False), *((goal, True) for goal in rule.conditions)]
        lines = (_form(_write(goal, frames, ANY)) for goal in goals)
        return prefix + "(<- " + "\n    ".join(lines) + ")"
    return prefix + _form(write_term(rule.head, frames))


def _form(text: str) -> str:
    return text if text[0] in "([?" else f"({text})"


def _name(name: str) -> str:
    if (spelling.is_word(name) and symbol(name) == name) or (_SIGN(name) and name not in NECKS):
        return spelling.hyphenated(str.__str__(name))
    return quoted(name, "'")


def _write(seed: Seed, frames: Frames, missing: Term) -> str:
    def pieces(seed: Seed) -> Sequence[str | Seed]:
        value, is_goal = seed
        frame = frames.frame(value)
        match value:
            case Atom(name=name):
                return [f"*{name}*" if name in _STARRED else _name(name)]
            case Var():
                return [spelling.spell_query_variable(value)]
            case List():
                return ["[", *_data(value), "]"]
            case Compound("[|]", (_, _)):
                items, tail = list_cells(value)
                return ["[", *_data(items), " | ", (tail, False), "]"]
            case Compound(_, args) if frame and _is_spellable(frame):
                return _slots(frame, args, frames, missing)
            case Compound(name, args):
                goals = GOAL_ARGUMENTS.get((name, len(args)), ()) if is_goal else ()
                seeds = ((arg, index in goals) for index, arg in enumerate(args))
                if goals and name in _LISP_NAMES:
                    text = _LISP_NAMES[name]
                elif (is_goal and name in CONTROL) or _could_be_misread(value, frames):
                    text = quoted(name, "'")
                else:
                    text = _name(name)
                return ["(", text, " ", *separated(" ", seeds), ")"]
        return [write(value)]

    return render(seed, pieces)


def _data(values: Sequence[Term]) -> list[str | Seed]:
    return separated(" ", ((value, False) for value in values))


def _is_spellable(frame: Frame) -> bool:
    return all(_name(name)[0] != "'" for name in (frame.name, frame.kind or "a", *frame.slots))


def _could_be_misread(value: Compound, frames: Frames) -> bool:
    """Whether a term without slots needs its name quoted, so as not to be read as having some."""
    slots = frames.named[value.name].slots if value.name in frames.named else ROLES
    names = (arg.name for arg in value.args if isinstance(arg, Compound))
    # A bare (type x) would make the slot that holds it look like a frame.
    return value.name == "type" or any(name in slots for name in names)


def _slots(frame: Frame, args: Sequence[Term], frames: Frames, missing: Term) -> list[str | Seed]:
    slots = [
        (slot, value) for slot, value in zip(frame.slots, args, strict=True) if value != missing
    ]
    name = _name(frame.name)
    if frame.kind and frame.kind not in frames.named:
        name = f"{_name(frame.kind)} (type {name})"
    else:
        slots = slots or [(frame.slots[0], missing)]  # Without a slot it would be an atom.
    pieces: list[str | Seed] = ["(", name]
    for index, (slot, value) in enumerate(slots):
        # As in SALLY, (act (type ...)) fills the slot called act without saying so twice.
        if index and isinstance(value, Compound) and _kind_as_written(value, frames) == slot:
            pieces += [" ", (value, False)]
        else:
            pieces += [f" ({_name(slot)} ", (value, False), ")"]
    return [*pieces, ")"]


def _kind_as_written(value: Compound, frames: Frames) -> str | None:
    frame = frames.frame(value)
    return frame.kind if frame and _is_spellable(frame) and frame.kind not in frames.named else None
