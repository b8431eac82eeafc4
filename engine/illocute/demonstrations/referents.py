"""How a request picks out what it is about: an act gives a feature, and objects have it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final, Literal, NamedTuple

from illocute.demonstrations.episodes import IDENTITY, NOTHING, Act, Feature, Symbol, Thing, doing
from illocute.terms import ANY, Term, Var, conjoin, term

type Lexicon = Mapping[Symbol, tuple[Feature, ...]]
"""What each word may mean."""
type Found = tuple[Thing, Act | None, Feature | None]
"""A referent, the act that picked it out, and the meaning that the act was taken in."""

OBJECT: Final = Var("Object")
_WORD, _SPOT, _ATTRIBUTE, _MEANING = Var("Word"), Var("Spot"), Var("Attribute"), Var("Meaning")


class Referent(NamedTuple):
    """What the teacher's act with `verb` refers to.

    indicated  The object whose `attribute` is the act's value, as a place that is pointed at.
    mentioned  The value itself: an object's identifier, or something to repeat.
    described  An object that the word describes, by any but the `attribute` that is asked for.
    meant      The word's value for `attribute`, as a named place, whether or not it is empty.
    alone      The only object in sight.
    nothing    No referent, as with a greeting.
    """

    way: Literal["indicated", "mentioned", "described", "meant", "alone", "nothing"]
    verb: Symbol = NOTHING
    attribute: Symbol = IDENTITY

    @property
    def uses_words(self) -> bool:
        return self.way in ("described", "meant")

    def find(self, acts: Sequence[Act], scene: list[Thing], lexicon: Lexicon) -> Iterator[Found]:
        way, verb, own = self
        if way == "nothing" or (way == "alone" and len(scene) == 1):
            yield scene[0] if way == "alone" else {}, None, None
        for act in acts:
            if act.verb != verb:
                continue
            for meaning in lexicon.get(act.value, ()) if self.uses_words else [None]:
                attribute, value = meaning or (own, act.value)
                if (attribute == own) == (way == "described"):
                    continue
                things = [thing for thing in scene if value in thing.get(attribute, ())]
                if way == "meant" or (way == "mentioned" and value and not things):
                    things = [{IDENTITY: (value,)}]
                for thing in things:
                    yield thing, act, meaning

    def conditions(self, cue: Sequence[Act], lexicon: Lexicon) -> list[Term]:
        """The goals of a rule that binds `Object` to what `find` finds."""
        way, verb, own = self
        if way == "nothing":
            return []
        if way == "alone":
            other = Var("Other")
            rival = conjoin([term("percept", other, ANY, ANY), term("\\==", other, OBJECT)])
            return [term("once", term("percept", OBJECT, ANY, ANY)), term("\\+", rival)]
        value = _WORD if self.uses_words else OBJECT if way == "mentioned" else _SPOT
        cues = (a for a in cue if a.verb == verb and (a.value in lexicon or not self.uses_words))
        goals = [term("heard", doing(verb, value))]
        goals += [term("\\==", value, act.value.term) for act in cues]
        if way == "indicated":
            goals.append(term("percept", OBJECT, own.term, _SPOT))
        elif way == "meant":
            goals.append(term("means", _WORD, own.term, OBJECT))
        elif way == "described":
            goals.append(term("means", _WORD, _ATTRIBUTE, _MEANING))
            if any(key == own for meanings in lexicon.values() for key, _ in meanings):
                goals.append(term("\\==", _ATTRIBUTE, own.term))
            goals.append(term("percept", OBJECT, _ATTRIBUTE, _MEANING))
        return goals
