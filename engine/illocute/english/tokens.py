"""Text to lower-case words and marks, with contractions spelled out."""

import re
from typing import NamedTuple

from illocute.english.lexicon import Lexicon
from illocute.errors import Refused

MAX_WORDS = 400

_PLAIN = str.maketrans({**dict.fromkeys("’‘`´ʼ′", "'"), **dict.fromkeys("“”„«»", '"'), "…": ","})
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""
      (?P<clitic> n't\b | (?<!^)'(?:s|d|m|ll|re|ve)\b )
    | (?P<word> \d+(?:[.:]\d+)+ | [ap]\.m\b\.? | (?:mr|mrs|ms|dr|st)\.
              | {_LETTER}+?(?=n't\b)
              | {_LETTER}+ (?: (?:[-_]|'(?!(?:s|d|m|ll|re|ve)\b)) {_LETTER}+ )* )
    | (?P<plural_possessive> (?<=s)'(?=\s\w) )
    | (?P<pause> \.\.+ | [-–—,()]+ )
    | (?P<stop> [.!?;\n][.!?;\s]* )
    | (?P<quote> ["'] )
    | (?P<sign> [:&%$€£°+=/<>@\#^|\\{{}}\[\]] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
MARKS = frozenset({",", ".", "?", ":", '"'})


class Token(NamedTuple):
    """`start` and `end` are offsets in the text as it was typed."""

    text: str
    start: int
    end: int


def tokenize(text: str, lexicon: Lexicon) -> list[Token]:
    """Emoji and other decoration are passed over."""
    plain = text if text.isascii() and "`" not in text else text.translate(_PLAIN)
    tokens: list[Token] = []
    quoting = False
    for match in _TOKEN.finditer(plain):
        word = match[0].casefold()
        match match.lastgroup:
            case "word" if not word.isalnum() and not word[0].isdigit():
                word = word.replace("-", "_").replace(".", "")
            case "pause":
                word = ","
            case "stop":
                word = "?" if "?" in word else "."
            case "plural_possessive" if not quoting:
                word = "'s"
            case "quote" | "plural_possessive":
                word, quoting = '"', not quoting
        tokens.append(Token(word, *match.span()))
        if len(tokens) > MAX_WORDS:
            raise Refused(f"the utterance is longer than the limit of {MAX_WORDS} words")
    return _rewritten(tokens, lexicon)


def _rewritten(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """Apply the lexicon's `same/2` lines, longest first."""
    words = tuple(token.text for token in tokens)
    done: list[Token] = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        position += 1
        for rest, replacement in lexicon.rewrites.get(token.text, ()):
            if words[position : position + len(rest)] == rest:
                position += len(rest)
                done += [Token(word, token.start, tokens[position - 1].end) for word in replacement]
                break
        else:
            done.append(token)
    return done
