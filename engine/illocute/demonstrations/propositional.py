"""The greedy, FOIL-like learner: ground rules for each act that has earned a smile.

A set of episodes is an integer with one bit for each.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from math import log2
from operator import or_

from illocute.demonstrations.episodes import Act, Episode, Feature, Symbol, features
from illocute.demonstrations.lessons import Lesson, weighed
from illocute.terms import ANY, Term, Var, term

type _Proposition = Act | tuple[Feature, ...]
"""The teacher did this act, or one object has all these features."""

# With much data, a rule must cover this share of its act's smiles, or it only fits wrong ones.
_LEAST_SHARE = 0.01
_AMPLE = 10


def learn(episodes: Sequence[Episode]) -> list[Lesson]:
    """Ground rules for `next_act/1`."""
    indicated = {act.value for e in episodes for act in (*e.request, e.rewarded) if act}
    holds: defaultdict[_Proposition, int] = defaultdict(int)
    smiles: defaultdict[Act, int] = defaultdict(int)
    refusals: defaultdict[Act, int] = defaultdict(int)
    for index, episode in enumerate(episodes):
        bit = 1 << index
        for proposition in _propositions(episode, indicated):
            holds[proposition] |= bit
        if episode.rewarded:
            smiles[episode.rewarded] |= bit
        for act in (*episode.corrected, *episode.ignored):
            refusals[act] |= bit
    # On equal gain the first wins, so acts come before percepts, and short before long.
    ordered = dict(sorted(holds.items(), key=lambda i: (type(i[0]) is not Act, len(i[0]), i[0])))
    smiled = reduce(or_, smiles.values(), 0)
    rules = []
    for act, positive in sorted(smiles.items()):
        negative = (smiled | refusals[act]) & ~positive
        for body, covered in _cover(positive, negative, ordered):
            tally: Counter[bool | None] = Counter()
            tally[True], tally[False] = _count(covered, positive), _count(covered, negative)
            rules.append(weighed(term("next_act", act.term), _conditions(body), tally))
    return rules


def _propositions(episode: Episode, indicated: set[Symbol]) -> Iterator[_Proposition]:
    """Identifiers differ between dialogs, so an object is known by a value that acts refer to."""
    yield from episode.request
    for thing in episode.scene:
        seen = features(thing)
        for anchor in seen:
            yield (anchor,)
            if anchor[1] in indicated:
                yield from ((anchor, other) for other in seen if other != anchor)


def _cover(
    positive: int, negative: int, holds: Mapping[_Proposition, int]
) -> Iterator[tuple[list[_Proposition], int]]:
    least = max(1, int(_LEAST_SHARE * positive.bit_count()))
    left = positive
    while left.bit_count() >= least:
        body, covered = _specialize(left, negative, holds, least)
        # The rest of the request that these episodes share keeps the rule off unknown requests.
        for proposition, where in holds.items():
            if type(proposition) is Act and not left & covered & ~where and proposition not in body:
                body.append(proposition)
                covered &= where
        heard = any(type(proposition) is Act for proposition in body)
        if heard and _count(covered, left) > _count(covered, negative):
            yield body, covered
        left &= ~covered


def _specialize(
    positive: int, negative: int, holds: Mapping[_Proposition, int], least: int
) -> tuple[list[_Proposition], int]:
    """Add the proposition with the best information gain until no negative example is left."""
    body: list[_Proposition] = []
    covered = positive | negative
    everything = -1
    while covered & negative:
        before = log2(_count(covered, positive) / covered.bit_count())
        best, most = None, 0.0
        for proposition, where in holds.items():
            if (kept := _count(covered & where, positive)) >= least:
                gain = kept * (log2(kept / _count(covered, where)) - before)
                if gain > most + 1e-9:
                    best, most = proposition, gain
        # What a mostly right rule gains from a proposition must pay for choosing that one.
        settled = _count(covered, positive) >= max(_AMPLE, 4 * _count(covered, negative))
        if best is None or (settled and most < log2(len(holds))):
            break
        body.append(best)
        covered &= holds[best]
        everything &= holds[best]
    return body, everything


def _count(one: int, other: int) -> int:
    return (one & other).bit_count()


def _conditions(body: list[_Proposition]) -> tuple[Term, ...]:
    goals = [term("heard", act.term) for act in body if isinstance(act, Act)]
    seen = [proposition for proposition in body if not isinstance(proposition, Act)]
    for number, proposition in enumerate(seen, 1):
        thing = Var(f"Object{number}") if proposition[1:] else ANY
        goals += [term("percept", thing, key.term, value.term) for key, value in proposition]
    return tuple(goals)
