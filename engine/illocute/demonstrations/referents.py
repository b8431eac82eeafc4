"""The ways in which a request can pick out what it is about.

Each way is given twice, side by side: as a search of an episode, for learning, and as the
conditions of a rule, which bind `Object`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from illocute.demonstrations.episodes import IDENTITY, Act, Feature, Symbol, Thing, doing
from illocute.terms import ANY, Term, Var, conjoin, term

type Lexicon = Mapping[Symbol, tuple[Feature, ...]]
"""What each word may mean."""
type Found = tuple[Thing, Act | None, Feature | None]
"""A referent, the act that picked it out, and the meaning that the act was taken in."""

OBJECT: Final = Var("Object")
_WORD, _SPOT, _ATTRIBUTE, _MEANING = Var("Word"), Var("Spot"), Var("Attribute"), Var("Meaning")


@dataclass(frozen=True, slots=True)
class Nothing:
    """The request needs no referent, as with a greeting."""

    def find(self, acts: Sequence[Act], scene: list[Thing], lexicon: Lexicon) -> Iterator[Found]:
        yield {}, None, None

    def conditions(self, cue: Sequence[Act], lexicon: Lexicon) -> list[Term]:
        return []


@dataclass(frozen=True, slots=True)
class Alone:
    """The only object in sight."""

    def find(self, acts: Sequence[Act], scene: list[Thing], lexicon: Lexicon) -> Iterator[Found]:
        if len(scene) == 1:
            yield scene[0], None, None

    def conditions(self, cue: Sequence[Act], lexicon: Lexicon) -> list[Term]:
        other = Var("Other")
        rival = conjoin([term("percept", other, ANY, ANY), term("\\==", other, OBJECT)])
        return [term("once", term("percept", OBJECT, ANY, ANY)), term("\\+", rival)]


@dataclass(frozen=True, slots=True)
class Mentioned:
    """The value of the teacher's act itself: an object's identifier, or something to repeat."""

    verb: Symbol

    def find(self, acts: Sequence[Act], scene: list[Thing], lexicon: Lexicon) -> Iterator[Found]:
        for act in acts:
            if act.verb == self.verb and act.value:
                named = (thing for thing in scene if act.value in thing[IDENTITY])
                yield next(named, {IDENTITY: (act.value,)}), act, None

    def conditions(self, cue: Sequence[Act], lexicon: Lexicon) -> list[Term]:
        return _heard(self.verb, OBJECT, cue)


@dataclass(frozen=True, slots=True)
class Indicated:
    """The object that has the value of the teacher's act, as a place that is pointed at."""

    verb: Symbol
    attribute: Symbol

    def find(self, acts: Sequence[Act], scene: list[Thing], lexicon: Lexicon) -> Iterator[Found]:
        for act in acts:
            if act.verb == self.verb:
                for thing in scene:
                    if act.value in thing.get(self.attribute, ()):
                        yield thing, act, None

    def conditions(self, cue: Sequence[Act], lexicon: Lexicon) -> list[Term]:
        seen = term("percept", OBJECT, self.attribute.term, _SPOT)
        return [*_heard(self.verb, _SPOT, cue), seen]


@dataclass(frozen=True, slots=True)
class Described:
    """An object that a word describes, by any attribute but the one that is asked for."""

    verb: Symbol
    asked: Symbol | None = None

    def find(self, acts: Sequence[Act], scene: list[Thing], lexicon: Lexicon) -> Iterator[Found]:
        for act, (attribute, value) in _meanings(self.verb, acts, lexicon):
            if attribute != self.asked:
                for thing in scene:
                    if value in thing.get(attribute, ()):
                        yield thing, act, (attribute, value)

    def conditions(self, cue: Sequence[Act], lexicon: Lexicon) -> list[Term]:
        goals = _heard(self.verb, _WORD, [act for act in cue if act.value in lexicon])
        goals.append(term("means", _WORD, _ATTRIBUTE, _MEANING))
        if self.asked and any(
            key == self.asked for meanings in lexicon.values() for key, _ in meanings
        ):
            goals.append(term("\\==", _ATTRIBUTE, self.asked.term))
        return [*goals, term("percept", OBJECT, _ATTRIBUTE, _MEANING)]


@dataclass(frozen=True, slots=True)
class Meant:
    """The value that a word stands for, as a place that is named, whether or not it is empty."""

    verb: Symbol
    attribute: Symbol

    def find(self, acts: Sequence[Act], scene: list[Thing], lexicon: Lexicon) -> Iterator[Found]:
        for act, (attribute, value) in _meanings(self.verb, acts, lexicon):
            if attribute == self.attribute:
                yield {IDENTITY: (value,)}, act, (attribute, value)

    def conditions(self, cue: Sequence[Act], lexicon: Lexicon) -> list[Term]:
        goals = _heard(self.verb, _WORD, [act for act in cue if act.value in lexicon])
        return [*goals, term("means", _WORD, self.attribute.term, OBJECT)]


type Referent = Nothing | Alone | Mentioned | Indicated | Described | Meant


def _meanings(verb: Symbol, acts: Sequence[Act], lexicon: Lexicon) -> list[tuple[Act, Feature]]:
    return [
        (act, sense) for act in acts if act.verb == verb for sense in lexicon.get(act.value, ())
    ]


def _heard(verb: Symbol, value: Var, cue: Sequence[Act]) -> list[Term]:
    """The teacher did `verb(value)`, and that act is not the cue."""
    others = [term("\\==", value, act.value.term) for act in cue if act.verb == verb]
    return [term("heard", doing(verb, value)), *others]
