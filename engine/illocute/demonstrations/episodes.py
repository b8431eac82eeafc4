"""What a dialog shows: a scene, a request, and what came of the student's attempts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Final, NamedTuple, Self

from illocute.terms import Atom, Term, canonical, term


class Symbol(str):
    """A ground term under its text, which the learners hash and sort millions of times."""

    term: Term

    @classmethod
    def of(cls, value: Term) -> Self:
        symbol = cls(canonical(value))
        symbol.term = value
        return symbol


# No term has either text, so neither can be mistaken for something in a dialog.
NOTHING: Final = Symbol("")
"""The value of an act that has none, written `-`."""
NOTHING.term = Atom("-")
IDENTITY: Final = Symbol(" ")
"""The attribute whose value is the object's own identifier."""

SMILE: Final = "smile"
_STUDENT, _TEACHER = "student", "teacher"


class Entry(NamedTuple):
    """One `PER` or `ACT` tuple."""

    time: float
    subject: Symbol
    attribute: Symbol
    value: Symbol


class Dialog(NamedTuple):
    percepts: list[Entry]
    acts: list[Entry]


class Act(NamedTuple):
    verb: Symbol
    value: Symbol

    @property
    def term(self) -> Term:
        return self.verb.term if self.value is NOTHING else doing(self.verb, self.value.term)


def doing(verb: Symbol, value: Term) -> Term:
    """The act `verb(value)`."""
    return term(verb.term if isinstance(verb.term, Atom) else str(verb.term), value)


type Feature = tuple[Symbol, Symbol]
"""An attribute and its value."""
type Thing = Mapping[Symbol, tuple[Symbol, ...]]
"""The values of each attribute of one object, `IDENTITY` among them."""


def features(thing: Thing) -> list[Feature]:
    return [(key, value) for key in thing if key is not IDENTITY for value in thing[key]]


@dataclass(slots=True, eq=False)
class Episode:
    """One request, up to the smile that ends it or the end of the dialog."""

    scene: list[Thing] = field(default_factory=list)
    request: tuple[Act, ...] = ()
    """What the teacher did before the student first acted, in order."""
    corrected: tuple[Act, ...] = ()
    """The attempts that the teacher answered with something other than a smile."""
    ignored: tuple[Act, ...] = ()
    """The attempts that got no answer."""
    shown: Act | None = None
    """The last thing that the teacher did in answer to an attempt."""
    rewarded: Act | None = None
    """The student's last act before the smile."""
    prompted: bool = False
    """Whether the last act of the request came later than the others."""


def episodes(dialog: Dialog) -> list[Episode]:
    """The exchanges of a dialog. The last is unfinished unless it was rewarded."""
    found: list[Episode] = []
    for turns, smiled in _exchanges(dialog.acts):
        episode = _episode(dialog.percepts, turns, smiled)
        if found and episode.request == (episode.rewarded,):
            # A demonstration after a smile shows that the smile came too soon.
            earlier = found[-1]
            if earlier.rewarded and earlier.rewarded != episode.rewarded and not earlier.shown:
                earlier.corrected += (earlier.rewarded,)
                earlier.shown = earlier.rewarded = episode.rewarded
                continue
        found.append(episode)
    return found


def context(episode: Episode) -> list[Term]:
    """The facts that learned rules consult."""
    facts = [term("heard", act.term) for act in episode.request]
    for thing in episode.scene:
        name = thing[IDENTITY][0].term
        facts += [term("percept", name, key.term, value.term) for key, value in features(thing)]
    if episode.shown:
        facts.append(term("shown", episode.shown.term))
    return facts


type _Turn = tuple[bool, list[Entry]]
"""Whether it is the student's turn, and its acts."""


def _exchanges(acts: list[Entry]) -> Iterator[tuple[list[_Turn], bool]]:
    """The turns up to each smile at the student, and then those that are left."""
    students = _students(acts)
    pending: list[Entry] = []

    def turns() -> list[_Turn]:
        return [(own, list(run)) for own, run in groupby(pending, lambda a: a.subject in students)]

    def order(act: Entry) -> tuple[float, bool, bool]:
        return act.time, act.attribute == SMILE, act.subject in students

    for act in sorted(acts, key=order):
        if act.attribute != SMILE or act.subject in students:
            pending.append(act)
        elif any(earlier.subject in students for earlier in pending):
            yield turns(), True
            pending = []
    if pending:
        yield turns(), False


def _students(acts: list[Entry]) -> set[Symbol]:
    """The agent called `student`; failing that, whoever is not `teacher` or the first to act."""
    agents = {act.subject for act in acts}
    if _STUDENT in agents or not agents:
        return {agent for agent in agents if agent == _STUDENT}
    teacher = _TEACHER if _TEACHER in agents else min(acts, key=attrgetter("time")).subject
    return {agent for agent in agents if agent != teacher}


def _episode(percepts: list[Entry], turns: list[_Turn], smiled: bool) -> Episode:
    episode = Episode()
    attempts = [entries for own, entries in turns if own]
    answered = attempts[0][0].time if attempts else float("inf")
    episode.scene = _scene(percept for percept in percepts if percept.time <= answered)
    if not turns[0][0]:
        asked = turns.pop(0)[1]
        episode.request = tuple(dict.fromkeys(Act(*entry[2:]) for entry in asked))
        episode.prompted = len(asked) > 1 and asked[-1].time > asked[-2].time
    if smiled and not turns[-1][0]:
        turns.pop()  # Praise that comes with the smile corrects nothing.
    for own, entries in turns:
        acts = tuple(Act(*entry[2:]) for entry in entries)
        if own:
            episode.ignored = acts
        else:
            episode.corrected += episode.ignored
            episode.ignored, episode.shown = (), acts[-1]
    if smiled:
        episode.ignored, episode.rewarded = episode.ignored[:-1], episode.ignored[-1]
    return episode


def _scene(percepts: Iterable[Entry]) -> list[Thing]:
    """The objects as last perceived: a later percept of an attribute replaces an earlier one."""
    things: dict[Symbol, dict[Symbol, tuple[Symbol, ...]]] = {}
    last_seen: dict[Feature, float] = {}
    for time, name, attribute, value in sorted(percepts, key=attrgetter("time")):
        thing = things.get(name) or things.setdefault(name, {IDENTITY: (name,)})
        if last_seen.get((name, attribute)) != time:
            last_seen[name, attribute] = time
            thing[attribute] = (value,)
        elif value not in thing[attribute]:
            thing[attribute] += (value,)
    return list(things.values())
