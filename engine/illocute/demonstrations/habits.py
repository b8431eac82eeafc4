"""A habit is a parametrized rule while it is being learned: on this cue, find that, and answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from illocute.demonstrations.episodes import IDENTITY, Act, Episode, Feature, Symbol, doing
from illocute.demonstrations.referents import OBJECT, Lexicon, Referent
from illocute.terms import ANY, List, Term, Var, term

type Key = tuple[Symbol, ...]
"""A referent's values for a habit's attributes."""
type Names = Mapping[Key, tuple[Symbol, ...]]
"""The words for each key."""
type Sign = Act | Symbol
"""An act of the teacher's, or a verb that stands for any act with it."""


class Response(NamedTuple):
    """One way in which a habit applies: what it would do, and what that rests on."""

    act: Act
    key: Key
    trigger: Act | None
    meaning: Feature | None


@dataclass(frozen=True, slots=True, eq=False)
class Habit:
    cue: tuple[Act, ...]
    """What the teacher must have done."""
    referent: Referent
    verb: Symbol
    attributes: tuple[Symbol, ...]
    """What is read off the referent. There are several when the evidence cannot choose."""
    names: Names | None = None
    """The words to answer with, or None to answer with the value itself."""
    unless: tuple[Sign, ...] = ()
    """What the teacher must not have done."""

    @property
    def constant(self) -> bool:
        return self.referent.way == "nothing"

    def keys(
        self, episode: Episode, lexicon: Lexicon
    ) -> Iterator[tuple[Key, Act | None, Feature | None]]:
        """The key of each referent, with the act and the meaning that picked it out."""
        acts = [act for act in episode.request if act not in self.cue]
        if len(acts) + len(self.cue) > len(episode.request):
            return
        if self.unless and any(shows(episode, sign) for sign in self.unless):
            return
        for thing, trigger, meaning in self.referent.find(acts, episode.scene, lexicon):
            for key in product(*[thing.get(attribute, ()) for attribute in self.attributes]):
                yield key, trigger, meaning

    def responses(self, episode: Episode, lexicon: Lexicon) -> list[Response]:
        return [
            Response(Act(self.verb, value), key, trigger, meaning)
            for key, trigger, meaning in self.keys(episode, lexicon)
            for value in (key if self.names is None else self.names.get(key, ()))
        ]

    def clause(self, lexicon: Lexicon, vocabulary: Term) -> tuple[Term, tuple[Term, ...]]:
        """The habit as a head and conditions. `vocabulary` says which `called` facts it uses."""
        goals = [term("heard", act.term) for act in self.cue]
        for sign in self.unless:
            pattern = sign.term if isinstance(sign, Act) else doing(sign, ANY)
            goals.append(term("\\+", term("heard", pattern)))
        if self.constant and self.names:
            return term("next_act", Act(self.verb, self.names[()][0]).term), tuple(goals)
        goals += self.referent.conditions(self.cue, lexicon)
        answer: Term = OBJECT
        if self.attributes != (IDENTITY,):
            numbers = range(1, len(self.attributes) + 1) if self.attributes[1:] else [""]
            values = [Var(f"Value{number}") for number in numbers]
            for attribute, value in zip(self.attributes, values, strict=True):
                goals.append(term("percept", OBJECT, attribute.term, value))
            answer = together(values)
        if self.names is not None:
            goals.append(term("called", vocabulary, answer, Var("Name")))
            answer = Var("Name")
        return term("next_act", doing(self.verb, answer)), tuple(goals)


def shows(episode: Episode, sign: Sign) -> bool:
    if isinstance(sign, Act):
        return sign in episode.request
    return any(act.verb == sign and act.value for act in episode.request)


def together(terms: Sequence[Term]) -> Term:
    """One term as itself, and several as a list."""
    return terms[0] if len(terms) == 1 else List(terms)
