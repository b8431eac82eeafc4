"""English text to its literal forms, each with the share of belief that its parse deserves."""

from collections.abc import Sequence
from functools import partial

from illocute.english import inflection, values
from illocute.english.disfluency import without_false_starts
from illocute.english.lattice import Lattice
from illocute.english.lexicon import Lexicon
from illocute.english.moods import Reader
from illocute.english.parser import Stuck, parses
from illocute.english.syntax import Node, words_of
from illocute.english.tokens import MARKS, tokenize
from illocute.english.values import Token
from illocute.errors import NotUnderstood, Place, Refused
from illocute.terms import Term

# Each point of cost makes a parse this many times less likely than its rival.
_ODDS = 3.0
# "None of these" is a rival too, which costs this much and more for each familiar word.
_NONSENSE, _NONSENSE_PER_WORD = 3, 2
_NEGLIGIBLE = 0.1


def read(
    text: str, lexicon: Lexicon, lattice: Lattice, speaker: Term, hearer: Term
) -> dict[Term, float]:
    """The likeliest form comes first. What the masses leave of 1 is on "none of these"."""
    tokens = without_false_starts(tokenize(text, lexicon), lexicon)
    typed = partial(_typed, text, tokens)
    try:
        costs: dict[Term, int] = {}
        columns = lattice([token.text for token in tokens], _names(text, tokens))
        for cost, sentences in parses(columns):
            costs.setdefault(Reader(lexicon, speaker, hearer, typed).utterance(sentences), cost)
        return _masses(costs, sum(_is_familiar(token.text, lexicon) for token in tokens))
    except Stuck as stuck:
        raise _not_understood(text, tokens, stuck.position, lexicon) from None
    except RecursionError:
        raise Refused("the sentence nests too deeply to read") from None


def _typed(text: str, tokens: list[Token], nodes: Sequence[Node]) -> list[str]:
    """The words of these nodes as the speaker put them, or all the words if they were silent."""
    places: set[int] = set()
    for node in nodes:
        own = [at for word in words_of(node) for at in word.tokens]
        places.update(range(min(own), max(own) + 1) if own else ())
    words = {at: token for at, token in enumerate(tokens) if token.text not in MARKS}
    spans = dict.fromkeys(words[at][1:] for at in sorted(places & words.keys() or words))
    ends = {end for _, end in spans}
    return "".join(" " * (start not in ends) + text[start:end] for start, end in spans).split()


def _names(text: str, tokens: list[Token]) -> set[int]:
    """Where a capital, among words without one, marks a name."""
    if text[1:].islower() or text.isupper():
        return set()
    capitals = {at for at, token in enumerate(tokens) if text[token.start].isupper()}
    return {at for at in capitals if at and tokens[at - 1].text not in (".", "?", '"')}


def _is_familiar(word: str, lexicon: Lexicon) -> bool:
    return word in lexicon.words or word[:-1] in lexicon.words or bool(values.kind(word))


def _masses(costs: dict[Term, int], familiar: int) -> dict[Term, float]:
    least = min(costs.values())
    odds = {form: _ODDS ** (least - cost) for form, cost in costs.items()}
    nonsense = _ODDS ** (least - _NONSENSE - _NONSENSE_PER_WORD * familiar)
    total = sum(odds.values()) + nonsense * (nonsense > _NEGLIGIBLE)
    return {form: weight / total for form, weight in odds.items()}


def _not_understood(
    text: str, tokens: list[Token], position: int, lexicon: Lexicon
) -> NotUnderstood:
    words = [token for token in tokens if token.text not in MARKS]
    if not words:
        return NotUnderstood("not understood: there are no words")
    following = [token for token in tokens[position:] if token.text not in MARKS]
    token = following[0] if following else words[-1]
    where = "stopped at" if following else "the sentence is unfinished after"
    message = f'not understood: {where} "{text[token.start : token.end]}"'
    for earlier in words[: words.index(token) + 1]:
        word = earlier.text
        if word.isalpha() and not lexicon.knows(word) and not inflection.lemma(word):
            message += f'; the word "{text[earlier.start : earlier.end]}" is unknown'
            break
    return NotUnderstood(message, Place.within(text, token.start, "<utterance>"))
