"""An action's roles as plain JSON values."""

from collections.abc import Mapping
from datetime import datetime
from fractions import Fraction

from illocute.english import times, values
from illocute.english.lexicon import Lexicon
from illocute.english.writing import Person, Writer
from illocute.terms import Atom, Compound, List, String, Term, parts, subterms

type Json = str | int | float | list[Json] | dict[str, Json]

# These say nothing of how much: "another ten degrees" is ten degrees.
_IDLE = frozenset({"a", "plural", "another", "more", "about", "further"})


def arguments(
    roles: Mapping[str, Term], people: tuple[Term, ...], lexicon: Lexicon, now: datetime | None
) -> dict[str, Json]:
    """`people` are the speaker and the hearer. "Now" and "again" give no argument."""
    names = {who: getattr(who, "name", str(who)) for who in people}
    persons = {who: Person(name, name, f"{name}'s") for who, name in names.items()}
    reader = _Reader(Writer(lexicon, persons, the=""), people[1], now or datetime.now())
    found = {role: reader.role(role, value) for role, value in roles.items()}
    return {role: value for role, value in found.items() if value != ""}


class _Reader:
    def __init__(self, writer: Writer, hearer: Term, now: datetime) -> None:
        self._hearer = hearer
        self._writer, self._lexicon, self._now = writer, writer.lexicon, now

    def role(self, role: str, value: Term) -> Json:
        head = _head(value)
        if role == "direction" and self._lexicon.is_a(head, "heading") and _is_own_side(value):
            return self._lexicon.classes[head]["heading"]
        if role in times.ROLES or values.kind(head) in ("clock", "date"):
            found = times.iso(role, value, self._lexicon, self._now)
            if found is not None:
                return found
        return self._value(value)

    def _value(self, value: Term) -> Json:
        match value:
            case Atom():
                return (
                    self._writer.noun(value) if value in ("we", "he", "she", "they") else value.name
                )
            case String(text):
                return text
            case int():
                return value
            case float() | Fraction():
                return float(value)
            case List():
                return [self._value(item) for item in value]
            case Compound("and", (first, rest)):
                others = self._value(rest)
                return [self._value(first), *(others if isinstance(others, list) else [others])]
            case Compound("np", (_, List() as modifiers)):
                return self._quantity(value, modifiers) or self._phrase(value, modifiers)
            case Compound("or" | "p_obj" | "wh", _):
                return self._writer.noun(value)
        if any(_head(part) in ("wh", "why") for part in subterms(value)):
            return self._writer.question(value)
        is_own = parts(value)[:1] == (self._hearer,)
        return self._writer.deed(value) if is_own else self._writer.clause(value)

    def _phrase(self, value: Term, modifiers: List) -> str:
        """The words keep "under" and "in", since a role's name does not say which."""
        said = (_head(parts(each)[0]) for each in modifiers if _head(each) == "prep")
        return " ".join((*said, self._writer.noun(value))).replace("_", " ")

    def _quantity(self, value: Term, modifiers: List) -> Json | None:
        lexicon, head = self._lexicon, _head(value)
        if not lexicon.is_unit(head):
            return None
        kinds = lexicon.nouns[unit := lexicon.singular(head)]
        if "period" in kinds:
            return times.iso("duration", value, lexicon, self._now)
        amounts = [each for each in modifiers if isinstance(each, int | float)]
        others = [each for each in modifiers if each not in amounts and each not in _IDLE]
        bounds = [_head(parts(each)[0] if _head(each) == "prep" else each) for each in others]
        amounts = amounts or [1] * ("a" in modifiers)
        if len(amounts) != 1 or not all(lexicon.is_a(each, "bound") for each in bounds):
            return None
        found: dict[str, Json] = {"value": amounts[0]}
        found["unit"] = unit if "money" in kinds else values.unit(unit)
        for word in bounds:
            if (bound := lexicon.classes[word]["bound"]) != "none":
                found["bound"] = bound
        return found


def _head(value: Term) -> str:
    if isinstance(value, Compound) and value.name == "np":
        return _head(value.args[0])
    return str.__str__(getattr(value, "name", ""))


def _is_own_side(value: Term) -> bool:
    """ "Your left" is just left, but "my left" and "the left of the door" are not."""
    modifiers = parts(parts(value)[-1]) if parts(value) else ()
    return all(
        each == "a" or _head(each) == "prep" or str(each) == "of(hearer)" for each in modifiers
    )
