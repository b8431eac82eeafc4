"""The parametrized learner: a rule for each kind of request, and facts that link words to percepts.

Finding a rule such as "point at what the word describes" needs the words' meanings, and finding
the meanings needs to know which requests describe anything. So the two take turns.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from illocute.demonstrations.covering import cover, matching, separate
from illocute.demonstrations.episodes import Act, Episode, Feature, Symbol, features
from illocute.demonstrations.habits import Habit, Response, together
from illocute.demonstrations.lessons import Lesson, Tally, verdict, weighed
from illocute.demonstrations.meanings import fit_meanings
from illocute.demonstrations.names import borrow_names, share_names
from illocute.demonstrations.referents import Lexicon
from illocute.terms import Term, term

_ROUNDS = 3

type _Association = tuple[Symbol, tuple[Feature, ...]]


def learn(episodes: Sequence[Episode]) -> list[Lesson]:
    """Rules for `next_act/1`, and the `called/3` and `means/3` facts that they use."""
    babble = _babble(episodes)
    examples = [
        episode for episode in episodes if episode.request and episode.rewarded not in babble
    ]
    examples += [_unprompted(episode) for episode in examples if _is_prompted(episode)]
    perceived = {f for episode in episodes for thing in episode.scene for f in features(thing)}

    lexicon: Lexicon = {}
    uses = cover(examples, lexicon, perceived)
    for _ in range(_ROUNDS):
        wordless = {e for habit in uses if not _may_use_words(habit) for e in uses[habit]}
        unexplained = [episode for episode in examples if episode not in wordless]
        revised = fit_meanings(unexplained, list(uses), perceived)
        if revised == lexicon:
            break
        uses = cover(examples, lexicon := revised, perceived)
    habits = borrow_names(share_names(uses, lexicon), examples, lexicon)
    return _rules(separate(habits, examples, lexicon), episodes, lexicon, babble)


def _may_use_words(habit: Habit) -> bool:
    return habit.referent.uses_words or habit.constant


def _babble(episodes: Sequence[Episode]) -> set[Act]:
    """Acts that the teacher corrects but never shows. A smile at one of these was a slip."""
    taught = [
        episode for episode in episodes if episode.shown and episode.shown == episode.rewarded
    ]
    corrected = Counter(act for episode in taught for act in episode.corrected)
    rewarded = Counter(episode.rewarded for episode in episodes)
    shown = {episode.shown for episode in episodes}
    return {act for act, count in corrected.items() if count > 2 * rewarded[act] + 1} - shown


def _is_prompted(episode: Episode) -> bool:
    """Whether the request may have ended with its own answer, given before the student tried."""
    return episode.prompted and episode.request[-1] == episode.rewarded


def _unprompted(episode: Episode) -> Episode:
    return replace(episode, request=episode.request[:-1])


def _rules(
    habits: list[Habit], episodes: Sequence[Episode], lexicon: Lexicon, babble: set[Act]
) -> list[Lesson]:
    tallies: defaultdict[_Association, Tally] = defaultdict(Counter)
    vocabularies = _vocabularies(habits)
    rules: list[Lesson] = []
    facts: dict[Term, _Association] = {}
    for habit in habits:
        own = _tally(habit, matching(habit, episodes), lexicon, babble, tallies)
        vocabulary = vocabularies[id(habit.names)]
        rules.append(weighed(*habit.clause(lexicon, vocabulary), own))
        for key, words in sorted((habit.names or {}).items() if not habit.constant else ()):
            for word in words:
                fact = term("called", vocabulary, together([v.term for v in key]), word.term)
                facts[fact] = word, tuple(zip(habit.attributes, key, strict=True))
    if any(habit.referent.uses_words for habit in habits):
        for word, meanings in sorted(lexicon.items()):
            for attribute, value in meanings:
                fact = term("means", word.term, attribute.term, value.term)
                facts[fact] = word, ((attribute, value),)
        _lend(tallies)
    return rules + [
        weighed(f, (), tallies[link]) for f, link in facts.items() if tallies[link][True]
    ]


def _lend(tallies: defaultdict[_Association, Tally]) -> None:
    """Let a name whose attribute is unsettled speak for each of its possible meanings."""
    for (word, meanings), tally in list(tallies.items()):
        for meaning in meanings:
            if not tallies[word, (meaning,)]:
                tallies[word, (meaning,)] = tally


def _vocabularies(habits: list[Habit]) -> dict[int, Term]:
    """A label for each table of names: its attribute, numbered if that has several tables."""
    labels: dict[int, Term] = {}
    tables: Counter[tuple[Symbol, ...]] = Counter()
    for habit in habits:
        if id(habit.names) not in labels:
            tables[habit.attributes] += habit.names is not None
            label = together([attribute.term for attribute in habit.attributes if habit.names])
            number = tables[habit.attributes]
            labels[id(habit.names)] = label if number <= 1 else term("/", label, number)
    return labels


def _tally(
    habit: Habit,
    episodes: list[Episode],
    lexicon: Lexicon,
    babble: set[Act],
    tallies: defaultdict[_Association, Tally],
) -> Tally:
    """The evidence on a habit's rule, while adding to that on its associations.

    An answer's interval is the product of its rule's and its associations', so a miss must count
    only once. It counts against the association if another word would have earned the smile, and
    otherwise against the rule.
    """
    own: Tally = Counter()
    for episode in episodes:
        rests_on: defaultdict[_Association, set[Act]] = defaultdict(set)
        responses = habit.responses(episode, lexicon)
        acts_left = {response.act for response in responses}
        for response in responses:
            for association in _associations(habit, response, episode.rewarded):
                rests_on[association].add(response.act)
        rewarded = episode.rewarded
        if rests_on and rewarded and rewarded.verb == habit.verb and rewarded not in babble:
            for association, resting in rests_on.items():
                tallies[association][rewarded in resting] += 1
                if rewarded not in resting:
                    acts_left -= resting
            acts_left.add(rewarded)
        own.update(verdict(episode, act) for act in acts_left)
    return own


def _associations(habit: Habit, response: Response, rewarded: Act | None) -> list[_Association]:
    """What a response rests on; if it is wrong, only the last link, which takes the blame."""
    links: list[_Association] = []
    if response.trigger and response.meaning:
        links.append((response.trigger.value, (response.meaning,)))
    if habit.names and not habit.constant:
        links.append((response.act.value, tuple(zip(habit.attributes, response.key, strict=True))))
    return links if response.act == rewarded else links[-1:]
