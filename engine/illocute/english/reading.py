"""English text to its literal form."""

from illocute.english import inflection
from illocute.english.lattice import Lattice
from illocute.english.lexicon import Lexicon
from illocute.english.moods import Reader
from illocute.english.parser import Stuck, parse
from illocute.english.tokens import MARKS, Token, tokenize
from illocute.errors import NotUnderstood, Place, Refused
from illocute.terms import Term


def read(text: str, lexicon: Lexicon, lattice: Lattice, speaker: Term, hearer: Term) -> Term:
    tokens = tokenize(text, lexicon)
    try:
        sentences = parse(lattice([token.text for token in tokens]))
        return Reader(lexicon, speaker, hearer).utterance(sentences)
    except Stuck as stuck:
        raise _not_understood(text, tokens, stuck.position, lexicon) from None
    except RecursionError:
        raise Refused("the sentence nests too deeply to read") from None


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
