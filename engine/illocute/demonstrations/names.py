"""From percepts to words: what the student should call each value."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from illocute.demonstrations.episodes import Episode, Symbol
from illocute.demonstrations.habits import Habit, Key, Names
from illocute.demonstrations.referents import Lexicon

# Silence says less than a correction does, because a teacher may forget to smile.
SILENCE = 0.25
_SECOND_NAME_SHARE = 0.25
_OWN_WORD_SHARE = 0.75


def fit_names(uses: Iterable[tuple[Habit, Sequence[Episode]]], lexicon: Lexicon) -> Names:
    """The words that earned smiles for each key, over habits that share a vocabulary.

    A word tends to name one thing. So a single smile does not give a key the word that another
    key has a better claim to, unless the teacher is known to reuse words.
    """
    support: defaultdict[tuple[Key, Symbol], float] = defaultdict(float)
    doubt: defaultdict[tuple[Key, Symbol], float] = defaultdict(float)
    known: set[tuple[Key, Symbol]] = set()
    for habit, episodes in uses:
        for episode in episodes:
            keys = likeliest([key for key, _, _ in habit.keys(episode, lexicon)])
            for key in keys:
                if (act := episode.rewarded) and act.verb == habit.verb:
                    support[key, act.value] += 1 / len(keys)
                    if agrees(habit, key, act.value, lexicon):
                        known.add((key, act.value))
                for acts, weight in ((episode.corrected, 1), (episode.ignored, SILENCE)):
                    for act in acts:
                        if act.verb == habit.verb and act != episode.rewarded:
                            doubt[key, act.value] += weight / len(keys)
    claims = {pair: net for pair, yes in support.items() if (net := yes - doubt.get(pair, 0)) > 0}
    names = _assign({pair: claim + 0.5 * (pair in known) for pair, claim in claims.items()})
    # Several answers to the same request, whatever is in sight, would be guesses.
    return {key: words if key else words[:1] for key, words in names.items()}


def _assign(claims: dict[tuple[Key, Symbol], float]) -> Names:
    best: dict[Key, float] = {}
    total: defaultdict[Symbol, float] = defaultdict(float)
    ranked = sorted(claims.items(), key=lambda item: (-item[1], item[0]))
    for (key, word), claim in ranked:
        best.setdefault(key, claim)
        total[word] += claim
    names: dict[Key, tuple[Symbol, ...]] = {}
    taken: set[Symbol] = set()
    reuses = False
    for (key, word), claim in ranked:
        if key in names:
            common = claim >= max(2, _SECOND_NAME_SHARE * best[key])
            granted = common and claim >= _OWN_WORD_SHARE * total[word]
        else:
            granted = word not in taken or reuses or claim >= 2
        if granted:
            reuses |= word in taken
            names[key] = (*names.get(key, ()), word)
            taken.add(word)
    return names


def likeliest(options: list[Key]) -> list[Key]:
    """The options that come up most often: an object that two words describe beats the rest."""
    if len(options) < 2:
        return options
    votes = Counter(options)
    most = max(votes.values())
    return [option for option, count in votes.items() if count == most]


def agrees(habit: Habit, key: Key, word: Symbol, lexicon: Lexicon) -> bool:
    """Whether the word is already thought to mean this key."""
    meanings = lexicon.get(word)
    return bool(meanings and any(f in meanings for f in zip(habit.attributes, key, strict=True)))


def share_names(uses: dict[Habit, list[Episode]], lexicon: Lexicon) -> list[Habit]:
    """Pool the habits that call the same values by the same words, and fit them on all episodes."""
    pools: list[list[Habit]] = []
    for habit in uses:
        pool = next((pool for pool in pools if any(_alike(habit, h) for h in pool)), None)
        if pool:
            pool.append(habit)
        else:
            pools.append([habit])
    habits: list[Habit] = []
    for pool in pools:
        if pool[0].names is None:
            habits += pool
        elif names := fit_names([(habit, uses[habit]) for habit in pool], lexicon):
            habits += [replace(habit, names=names) for habit in pool]
    return habits


def _alike(one: Habit, other: Habit) -> bool:
    if one.constant or one.attributes != other.attributes or not (one.names and other.names):
        return False
    alike = [one.names[key][0] == other.names[key][0] for key in one.names if key in other.names]
    return sum(alike) > len(alike) / 2


def borrow_names(habits: list[Habit], episodes: Sequence[Episode], lexicon: Lexicon) -> list[Habit]:
    """Name a value by a word that the student has only heard, if the teacher speaks as it does."""
    listening = [habit for habit in habits if habit.referent.uses_words]
    acts = {act for episode in episodes for act in episode.request} if listening else set()
    heard = {act.value for act in acts if len(lexicon.get(act.value, ())) == 1}
    said = {word for habit in habits for words in (habit.names or {}).values() for word in words}
    if not heard & said:
        return habits
    extended: dict[int, Names] = {}
    for habit in habits:
        if habit.names and len(habit.attributes) == 1:
            words = [w for w in sorted(heard) if lexicon[w][0][0] == habit.attributes[0]]
            offers: dict[Key, tuple[Symbol, ...]] = {(lexicon[w][0][1],): (w,) for w in words}
            alike = [offers[key][0] in habit.names[key] for key in offers if key in habit.names]
            if sum(alike) >= len(alike) / 2:
                extended.setdefault(id(habit.names), {**offers, **habit.names})
    return [replace(habit, names=extended.get(id(habit.names), habit.names)) for habit in habits]
