"""Greedy covering: take the habit that explains the most smiles for the least, and repeat."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from illocute.demonstrations.episodes import IDENTITY, Act, Episode, Feature, Symbol, features
from illocute.demonstrations.habits import Habit, Response, Sign, shows
from illocute.demonstrations.names import SILENCE, agrees, fit_names, likeliest
from illocute.demonstrations.referents import Lexicon, Referent

type _Cue = tuple[Act, ...]

_SAMPLE = 150
_MOST_PAIRED_ACTS = 8
_LEAST_EXCEPTIONS = 3

# Costs, in smiles. Each is below one, so that a single demonstration can teach something.
_NEW_NAME = 0.6
_KNOWN_NAME = 0.4
_SECOND_NAME = 0.7
_NEW_MEANING = 0.45
# Between habits that explain the same smiles, the one that looks at the scene guesses least.
_WAYS = ("indicated", "mentioned", "described", "meant", "alone", "nothing")
_COSTS = {way: rank / 100 for rank, way in enumerate(_WAYS)}
# One smile for pointing somewhere says more about what stood there than about the place.
_FIXED_PERCEPT = 0.9


@dataclass(slots=True)
class Trial:
    """How a habit fares on some episodes."""

    habit: Habit
    gain: float = 0
    hits: dict[Episode, list[Response]] = field(default_factory=dict)
    misses: list[Episode] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Known:
    lexicon: Lexicon
    values: set[Symbol]
    """Every value that has been perceived."""
    named: set[Feature]
    """The features that have a word of their own."""


def cover(
    episodes: Sequence[Episode], lexicon: Lexicon, perceived: set[Feature]
) -> dict[Habit, list[Episode]]:
    """Habits for the episodes, each with those that it accounts for."""
    known = _Known(
        lexicon,
        values={value for _, value in perceived},
        named={meanings[0] for meanings in lexicon.values() if len(meanings) == 1},
    )
    frequency = Counter(act for episode in episodes for act in episode.request)
    cues = {episode: _cues(episode.request, frequency) for episode in episodes}
    waiting: defaultdict[_Cue, dict[Episode, None]] = defaultdict(dict)
    for episode in episodes:
        for cue in cues[episode]:
            waiting[cue][episode] = None

    # A cue gains at most one for each episode, so it is only tried once that bound leads.
    queue = [(-float(len(members)), cue, len(members)) for cue, members in waiting.items()]
    heapq.heapify(queue)
    tried: dict[tuple[_Cue, int], Trial] = {}
    uses: dict[Habit, list[Episode]] = {}
    while queue:
        _, cue, size = heapq.heappop(queue)
        if size != len(waiting[cue]) or not size:
            continue
        members = list(waiting[cue])
        if (cue, size) not in tried:
            sample = members[:: 1 + size // _SAMPLE]
            if trial := _best(cue, sample, known):
                tried[cue, size] = trial
                heapq.heappush(queue, (-trial.gain * size / len(sample), cue, size))
            continue
        habit = _narrow(tried[cue, size].habit, members, lexicon)
        uses[habit] = [episode for episode in members if any(habit.keys(episode, lexicon))]
        for episode in uses[habit]:
            for other in cues[episode]:
                del waiting[other][episode]
        for other in {other for episode in uses[habit] for other in cues[episode]}:
            heapq.heappush(queue, (-float(len(waiting[other])), other, len(waiting[other])))
    return uses


def _cues(request: tuple[Act, ...], frequency: Counter[Act]) -> set[_Cue]:
    common = sorted(request, key=lambda act: (-frequency[act], act))[:_MOST_PAIRED_ACTS]
    pairs = combinations(sorted(common), 2)
    return {(), *combinations(request, 1), *pairs, tuple(sorted(request))}


def _best(cue: _Cue, sample: list[Episode], known: _Known) -> Trial | None:
    lexicon, trials = known.lexicon, []
    for habit in _proposals(cue, sample, lexicon):
        habit = _fitted(habit, sample, lexicon)
        if (
            habit.names
            and sum(key == habit.names[key] for key in habit.names) > len(habit.names) / 2
        ):
            continue  # Values that are their own names need no table.
        trial = attempt(habit, sample, lexicon)
        trial.gain -= _cost(trial, known)
        trials.append(trial)
    best = max(trials, key=lambda trial: trial.gain, default=None)
    if best is None or best.gain <= 0:
        return None
    if best.habit.names:
        # Attributes that explain the names equally well must all agree before the student speaks.
        tied = [
            attribute
            for trial in trials
            if trial.habit.names
            and (trial.habit.referent, trial.habit.verb) == (best.habit.referent, best.habit.verb)
            and abs(trial.gain - best.gain) < 1e-9
            and trial.hits.keys() == best.hits.keys()
            for attribute in trial.habit.attributes
        ]
        best.habit = replace(best.habit, attributes=tuple(tied))
    return best


def _proposals(cue: _Cue, sample: list[Episode], lexicon: Lexicon) -> list[Habit]:
    """Every habit that could give the rewarded act of some episode, in a fixed order."""
    shapes = {shape for episode in sample for shape in _shapes(cue, episode, lexicon)}
    return [
        Habit(cue, referent, verb, attributes, {} if named else None)
        for referent, verb, attributes, named in sorted(shapes, key=repr)
    ]


def _shapes(
    cue: _Cue, episode: Episode, lexicon: Lexicon
) -> Iterator[tuple[Referent, Symbol, tuple[Symbol, ...], bool]]:
    if episode.rewarded is None:
        return
    verb, answer = episode.rewarded
    yield Referent("nothing"), verb, (), True
    if not answer:
        return
    acts = [act for act in episode.request if act not in cue]
    seen = {feature for thing in episode.scene for feature in features(thing)}
    referents: set[Referent] = {Referent("alone")}
    for act in acts:
        referents.add(Referent("mentioned", act.verb))
        referents.update(
            Referent("indicated", act.verb, key) for key, value in seen if value == act.value
        )
        if meanings := lexicon.get(act.value):
            referents.add(Referent("described", act.verb))
            referents.update(Referent("meant", act.verb, attribute) for attribute, _ in meanings)
    for referent in referents:
        for thing, _, _ in referent.find(acts, episode.scene, lexicon):
            for attribute, values in thing.items():
                if answer not in values:
                    if attribute is not IDENTITY:
                        yield referent, verb, (attribute,), True
                elif referent.way == "described":
                    yield referent._replace(attribute=attribute), verb, (attribute,), False
                else:
                    yield referent, verb, (attribute,), False


def _fitted(habit: Habit, episodes: list[Episode], lexicon: Lexicon) -> Habit:
    if habit.names is None:
        return habit
    return replace(habit, names=fit_names([(habit, episodes)], lexicon))


def attempt(habit: Habit, episodes: Sequence[Episode], lexicon: Lexicon) -> Trial:
    """Score a habit: up to one for each smile that it would earn, and minus one for each miss."""
    trial = Trial(habit)
    for episode in episodes:
        responses = habit.responses(episode, lexicon)
        chosen = likeliest([response.act for response in responses])
        if episode.rewarded in chosen:
            trial.hits[episode] = [one for one in responses if one.act == episode.rewarded]
            # With no cue, the rest of the request must not be what tells the student to act.
            if habit.cue or {one.trigger for one in responses} >= set(episode.request):
                trial.gain += 1 / len(chosen)
        elif episode.rewarded:
            if chosen or any(habit.keys(episode, lexicon)):
                trial.misses.append(episode)
                trial.gain -= 1
        elif any(act in episode.corrected for act in chosen):
            trial.gain -= 1
        elif any(act in episode.ignored for act in chosen):
            trial.gain -= SILENCE
    return trial


def _cost(trial: Trial, known: _Known) -> float:
    """What a habit has to remember."""
    habit = trial.habit
    names = [(key, word) for key, words in (habit.names or {}).items() for word in words]
    heard = {one.trigger for some in trial.hits.values() for one in some if one.meaning}
    cost = _COSTS[habit.referent.way] + _NEW_MEANING * len(heard)
    for key, word in names:
        if agrees(habit, key, word, known.lexicon):
            cost += _KNOWN_NAME
        else:
            cost += _SECOND_NAME if (*habit.attributes, *key) in known.named else _NEW_NAME
    cost += _NEW_NAME * (len(names) - len({word for _, word in names}))
    if habit.constant:
        cost += _FIXED_PERCEPT * any(word in known.values for _, word in names)
    elif habit.referent.way == "indicated" and habit.attributes == (habit.referent.attribute,):
        cost += _COSTS["alone"]  # What is at a place is a likelier question than the place itself.
    return cost


def _narrow(habit: Habit, episodes: list[Episode], lexicon: Lexicon) -> Habit:
    """Except the requests that a habit keeps getting wrong, and require what all others share."""
    while True:
        trial = attempt(habit := _fitted(habit, episodes, lexicon), episodes, lexicon)
        wrong = Counter(act for episode in trial.misses for act in episode.request)
        right = Counter(act for episode in trial.hits for act in episode.request)
        triggers = {one.trigger for some in trial.hits.values() for one in some}
        exceptions = [
            act
            for act, count in wrong.items()
            if count >= max(_LEAST_EXCEPTIONS, 4 * right[act]) and act not in habit.cue
        ]
        if not exceptions:
            break
        habit = replace(
            habit, unless=(*habit.unless, max(sorted(exceptions), key=wrong.__getitem__))
        )
    shared = {act for act, count in right.items() if count == len(trial.hits)} - triggers
    return replace(habit, cue=tuple(sorted({*habit.cue, *shared})))


def separate(habits: list[Habit], episodes: Sequence[Episode], lexicon: Lexicon) -> list[Habit]:
    """Keep each habit off the requests that belong to another, since rules have no order."""
    trials = [attempt(habit, matching(habit, episodes), lexicon) for habit in habits]
    owners = {episode: trial.habit for trial in reversed(trials) for episode in trial.hits}
    return [_yielding(trial, owners) for trial in trials]


def _yielding(trial: Trial, owners: dict[Episode, Habit]) -> Habit:
    habit = trial.habit
    wrong = [episode for episode in trial.misses if episode in owners]
    signs: list[Sign] = [
        *sorted({act.verb for episode in wrong for act in episode.request}),
        *sorted({act for episode in wrong for act in owners[episode].cue}),
    ]
    spare = len(trial.hits) // 10
    signs = [sign for sign in signs if sum(shows(hit, sign) for hit in trial.hits) <= spare]
    while signs:
        counts = [sum(shows(episode, sign) for episode in wrong) for sign in signs]
        if not any(counts):
            break
        sign = signs.pop(counts.index(max(counts)))
        if max(counts) > sum(shows(hit, sign) for hit in trial.hits):
            habit = replace(habit, unless=(*habit.unless, sign))
            wrong = [episode for episode in wrong if not shows(episode, sign)]
    return habit


def matching(habit: Habit, episodes: Sequence[Episode]) -> list[Episode]:
    """The episodes that have a habit's cue."""
    cue = set(habit.cue)
    return [episode for episode in episodes if cue.issubset(episode.request)]
