"""Text to the words and marks that the statistical models count."""

import re
import unicodedata

from illocute.errors import IllocuteError, Refused
from illocute.files import MAX_LINE_LENGTH

MARKS = '.,?!;:"()[]¿¡。、؟،।'

# A word is defined by what ends it, so that scripts with combining signs stay whole. Chinese and
# Japanese put no spaces between words, and are counted a character at a time.
_ALONE = re.escape(MARKS) + "\u3040-\u30ff\u3400-\u9fff"
_WORD = rf"[^\s{_ALONE}]+"
_WITH_MARKS = re.compile(rf"{_WORD}|\S").findall
_WITHOUT_MARKS = re.compile(rf"{_WORD}|[^\s{re.escape(MARKS)}]").findall
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "—": " -- "})


def tokens(text: str, punctuation: bool = True) -> list[str]:
    """The text's words in lower case, with its punctuation marks if those are wanted."""
    return (_WITH_MARKS if punctuation else _WITHOUT_MARKS)(plain(text).lower())


def plain(text: str) -> str:
    """The text without curly quotes, wide forms or ligatures."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def utterance(text: object) -> str:
    """A caller's utterance, once it is known to be text of a reasonable length."""
    if not isinstance(text, str):
        raise IllocuteError(f"an utterance must be text, not {type(text).__name__}")
    if len(text) > MAX_LINE_LENGTH:
        raise Refused(f"the utterance is longer than the limit of {MAX_LINE_LENGTH:,} characters")
    return text
