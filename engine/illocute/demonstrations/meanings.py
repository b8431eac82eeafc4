"""From words to percepts: what each word of a request describes.

One scene cannot tell whether a word meant the object's shape, its colour or its place. Several
can. A meaning is scored by how much likelier it makes the rewarded acts than chance would.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, log

from illocute.demonstrations.episodes import IDENTITY, Episode, Feature, Symbol, features
from illocute.demonstrations.habits import Habit
from illocute.demonstrations.referents import Lexicon

_NOISE = 0.1
_MOST_HEARINGS = 200
_MOST_SENSES = 2
# Natural logarithms of odds.
_CLOSE_RIVAL = log(2.5)
_ALREADY_NAMED = log(0.05)
_SAID_BY_STUDENT = log(50)

type _Scores = dict[Feature, float]


@dataclass(frozen=True, slots=True)
class _Hearing:
    """An episode as evidence about its words."""

    words: tuple[Symbol, ...]
    things: list[frozenset[Feature]]
    targets: list[frozenset[Feature]]
    """The things that the rewarded act may be about; none if it gives no hint."""
    answered: set[Symbol]
    """The attributes of which the rewarded act gives a value, such as a place."""

    def odds(self, meanings: frozenset[Feature], in_sight: Mapping[Feature, float]) -> float:
        """The log odds of this episode if a word has these meanings, against having none."""
        fitting = sum(not meanings.isdisjoint(thing) for thing in self.things)
        if self.targets:
            fits = any(not meanings.isdisjoint(thing) for thing in self.targets)
            # A place could have been pointed at even if nothing stood there.
            places = sum(attribute in self.answered for attribute, _ in meanings)
            chance = max(fitting, places) * len(self.targets) / len(self.things)
        else:
            fits, chance = fitting > 0, sum(in_sight.get(meaning, 0) for meaning in meanings)
        return log(_NOISE + (1 - _NOISE) / min(1, chance)) if fits else log(_NOISE)

    def settled_by(self, lexicon: Lexicon) -> bool:
        """Whether words that are already understood pick out the target, and nothing else."""
        senses = [lexicon[word] for word in self.words if word in lexicon]
        fitting = [t for t in self.things if all(not t.isdisjoint(sense) for sense in senses)]
        return bool(senses and fitting) and all(thing in self.targets for thing in fitting)


def fit_meanings(
    episodes: Sequence[Episode], habits: Sequence[Habit], perceived: set[Feature]
) -> Lexicon:
    """The meanings of the words in these episodes, and of those that the habits say."""
    said = _said(habits)
    cues = {act.value for habit in habits if not habit.constant for act in habit.cue}
    hearings = _hearings(episodes, cues - said.keys(), said, perceived)
    everything = list({id(one): one for some in hearings.values() for one in some}.values())
    sightings = Counter(f for one in everything for f in frozenset().union(*one.things))
    in_sight = {feature: count / len(everything) for feature, count in sightings.items()}

    evidence: dict[Symbol, _Scores] = {}
    for word in sorted(hearings.keys() | said.keys()):
        candidates = [*_candidates(hearings[word]), *said.get(word, ())]
        evidence[word] = {f: _odds(hearings[word], [f], in_sight) for f in candidates}
    priors = _priors(evidence, hearings, said, perceived)

    sure: dict[Symbol, tuple[Feature, ...]] = {}
    unsure: dict[Symbol, tuple[Feature, ...]] = {}
    for word, scores in evidence.items():
        meanings, odds, prior = _choose(scores, priors[word], hearings[word], in_sight)
        if odds + prior > 0 or (word in said and odds >= 0):
            sure[word] = meanings
        elif odds >= 0:
            unsure[word] = meanings
    # Any word fits one scene by chance, so a rare word gets a meaning only where one is needed.
    needed = {
        word: meanings
        for word, meanings in unsure.items()
        if any(one.targets and not one.settled_by(sure) for one in hearings[word])
    }
    return sure | needed


def _said(habits: Sequence[Habit]) -> dict[Symbol, _Scores]:
    """The log odds that each word which the student says means each feature."""
    said: defaultdict[Symbol, _Scores] = defaultdict(dict)
    for habit in sorted(habits, key=lambda habit: -len(habit.attributes)):
        odds = _SAID_BY_STUDENT if len(habit.attributes) == 1 else 0
        for key, words in (habit.names or {}).items():
            for feature in zip(habit.attributes, key, strict=True):
                for word in words:
                    said[word][feature] = odds
    return dict(said)


def _hearings(
    episodes: Sequence[Episode],
    cues: set[Symbol],
    said: dict[Symbol, _Scores],
    perceived: set[Feature],
) -> defaultdict[Symbol, list[_Hearing]]:
    having: defaultdict[Symbol, set[Feature]] = defaultdict(set)
    for feature in perceived:
        having[feature[1]].add(feature)
    hearings: defaultdict[Symbol, list[_Hearing]] = defaultdict(list)
    for episode in episodes:
        words = tuple(act.value for act in episode.request if act.value and act.value not in cues)
        wanting = [word for word in words if len(hearings[word]) < _MOST_HEARINGS]
        if not (episode.rewarded and wanting):
            continue
        answer = episode.rewarded.value
        things = [frozenset(features(thing)) for thing in episode.scene]
        hints = having.get(answer) or said.get(answer, {}).keys()
        targets = [
            seen
            for thing, seen in zip(episode.scene, things, strict=True)
            if answer in thing[IDENTITY] or not seen.isdisjoint(hints)
        ]
        if not targets and answer in having:  # An empty place can be pointed at too.
            targets = [frozenset(having[answer])]
            things += targets
        hearing = _Hearing(words, things, targets, {key for key, _ in having.get(answer, ())})
        for word in wanting:
            hearings[word].append(hearing)
    return hearings


def _candidates(hearings: list[_Hearing]) -> list[Feature]:
    """The features that were there for a fair share of a word's hearings."""
    seen = Counter(f for one in hearings for f in frozenset().union(*one.targets or one.things))
    return [feature for feature, count in seen.items() if count >= len(hearings) / 5]


def _odds(
    hearings: list[_Hearing], meanings: Sequence[Feature], in_sight: Mapping[Feature, float]
) -> float:
    either = frozenset(meanings)
    return sum(hearing.odds(either, in_sight) for hearing in hearings)


def _priors(
    evidence: dict[Symbol, _Scores],
    hearings: Mapping[Symbol, list[_Hearing]],
    said: dict[Symbol, _Scores],
    perceived: set[Feature],
) -> dict[Symbol, _Scores]:
    """The log odds of each meaning before its own evidence, from what the other words mean.

    Words are likely to describe the attributes that other words describe, and unlikely to
    describe a value that has a word already.
    """
    values = Counter(attribute for attribute, _ in perceived)
    shared = any(hearings[word] for word in said)
    owners = {f: word for word in said for f, odds in said[word].items() if odds and shared}
    usage: defaultdict[Symbol, float] = defaultdict(float)
    for word, scores in evidence.items():
        if hearings[word] and scores:
            posterior = {f: score + said.get(word, {}).get(f, 0) for f, score in scores.items()}
            best = max(sorted(posterior), key=posterior.__getitem__)
            share = 1 / sum(exp(score - posterior[best]) for score in posterior.values())
            if share > 0.5 and posterior[best] > 1:
                usage[best[0]] += share
                owners.setdefault(best, word)
    total = sum(usage.values()) + 0.5 * len(values)

    def prior(word: Symbol, feature: Feature) -> float:
        if feature in said.get(word, ()):
            return said[word][feature]
        taken = _ALREADY_NAMED * (owners.get(feature, word) != word)
        return log((usage[feature[0]] + 0.5) / total / values[feature[0]]) + taken

    return {word: {f: prior(word, f) for f in scores} for word, scores in evidence.items()}


def _choose(
    evidence: _Scores, prior: _Scores, hearings: list[_Hearing], in_sight: Mapping[Feature, float]
) -> tuple[tuple[Feature, ...], float, float]:
    """The best meaning with any second sense, or else its close rivals; their odds and prior."""
    if not evidence:
        return (), float("-inf"), 0
    posterior = {feature: odds + prior[feature] for feature, odds in evidence.items()}
    best, *others = sorted(posterior, key=lambda feature: (-posterior[feature], feature))
    senses, odds, cost = [best], evidence[best], prior[best]
    for other in others:
        if len(senses) >= _MOST_SENSES and prior[other] <= 0:
            continue  # Enough senses would fit any word.
        both = _odds(hearings, [*senses, other], in_sight)
        if both + prior[other] > odds:
            senses, odds, cost = [*senses, other], both, cost + prior[other]
    rivals = [other for other in others if posterior[other] > posterior[best] - _CLOSE_RIVAL]
    return tuple(sorted({*senses, *rivals})), odds, cost
