"""Text to lower-case words and marks, with contractions spelled out and values gathered."""

import re
from collections.abc import Iterator
from itertools import groupby

from illocute.english import values
from illocute.english.lexicon import Lexicon
from illocute.english.values import Token
from illocute.errors import Refused

MAX_WORDS = 400

_PLAIN = str.maketrans(
    {**dict.fromkeys("’‘`´ʼ′", "'"), **dict.fromkeys("“”„«»", '"'), "…": ",", "−": "-"}
)
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_AMOUNT = r"[0-9]{1,18}(?:[.,][0-9]{1,18}){0,6}"
_TOKEN = re.compile(
    rf"""
      (?P<hum> (?: u+[hm]+ | h+m+ | a+h+ | er+m* | eh ) (?![\w'-]) )
    | (?P<plain> [a-z]++ (?= [ ,?!] | \Z ) )
    | (?P<clitic> n't\b | (?<!^)'(?:s|d|m|ll|re|ve)\b )
    | (?P<price> (?:(?<!\S)-)? (?: [$€£¥]-?{_AMOUNT} | {_AMOUNT}[$€£¥] ) (?!\w) )
    | (?P<figure> (?:(?<!\S)-)? (?: \d{{1,3}}(?:,\d{{3}})+(?!\d) | \d+ | (?<!\S)\.\d+ )
                  (?:[-.:/]\d+)* (?:\b|(?=[ap]\.?m\b)) (?!-\w) )
    | (?P<word> [ap]\.m\b\.? | (?:mr|mrs|ms|dr|st)\.
              | {_LETTER}+?(?=n't\b)
              | (?:\d+\.(?=\d))? {_LETTER}+ (?: (?:[-_]|'(?!(?:s|d|m|ll|re|ve)\b)) {_LETTER}+ )* )
    | (?P<plural_possessive> (?<=s)'(?=\s\w) )
    | (?P<optional_plural> (?<=\w)\(e?s\) )
    | (?P<pause> \.\.+ | [-–—,()]+ )
    | (?P<stop> [.!?;\n][.!?;\s]* )
    | (?P<quote> ["'] )
    | (?P<sign> [:&%$€£¥°+=/<>@\#^|\\{{}}\[\]] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_JOINED_UNIT = re.compile(r"(\d[\d.]*|\w+(?=_))[-_]?([a-z]+)").fullmatch
# This stands for the "no, wait" between some words and those that are to replace them.
REPAIR = "↩"
MARKS = frozenset({",", ".", "?", ":", '"', REPAIR})


def tokenize(text: str, lexicon: Lexicon) -> list[Token]:
    """Emoji and other decoration are passed over."""
    plain = text if text.isascii() and "`" not in text else text.translate(_PLAIN)
    tokens: list[Token] = []
    start = 0
    for address in values.addresses(plain):
        tokens += [*_tokens(plain, start, address.start, lexicon), address]
        start = address.end
    for token in _tokens(plain, start, len(plain), lexicon):
        tokens.append(token)
        if len(tokens) > MAX_WORDS:
            break
    if len(tokens) > MAX_WORDS:
        raise Refused(f"the utterance is longer than the limit of {MAX_WORDS} words")
    return _with_repairs(values.gathered(_rewritten(tokens, lexicon)), lexicon)


def _tokens(text: str, start: int, end: int, lexicon: Lexicon) -> Iterator[Token]:
    quoting = False
    for match in _TOKEN.finditer(text, start, end):
        word = match[0].casefold()
        match match.lastgroup:
            case "plain":
                pass
            case "word" if not word.isalpha():
                if not word[0].isdigit():
                    word = word.replace("-", "_").replace(".", "")
                joined = _JOINED_UNIT(word)
                if joined and not lexicon.knows(word) and lexicon.is_unit(joined[2]):
                    yield Token(joined[1], *match.span())  # "5kg", or "a ten-minute wait".
                    word = joined[2]
            case "price":
                amount, word = values.price(word)
                yield Token(amount, *match.span())
            case "figure":
                word = re.sub(r"^(-?)\.", r"\g<1>0.", word)
            case "hum" | "optional_plural":
                continue
            case "pause":
                word = ","
            case "stop":
                word = "?" if "?" in word else "."
            case "plural_possessive" if not quoting:
                word = "'s"
            case "quote" | "plural_possessive":
                word, quoting = '"', not quoting
        yield Token(word, *match.span())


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


def _with_repairs(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """Each run of words such as "no, sorry, I mean", with the marks around it, becomes REPAIR."""
    words = (*(token.text for token in tokens), "", "")
    if lexicon.editing.keys().isdisjoint(words[1:]):
        return tokens
    strengths = ["mark" * (word in (",", ".")) for word in words]
    for at, word in enumerate(words):
        for rest, strength in lexicon.editing.get(word, ()):
            if words[at + 1 : (end := at + 1 + len(rest))] == rest:
                strengths[at:end] = [strength] * (end - at)
    done: list[Token] = []
    for is_run, places in groupby(range(len(tokens)), lambda at: bool(strengths[at])):
        first, *_ = run = list(places)
        end = run[-1] + 1
        if is_run and first and _repairs(words[first - 1 : end + 1], strengths[first:end], lexicon):
            done.append(Token(REPAIR, tokens[first].start, tokens[end - 1].end))
        else:
            done += tokens[first:end]
    return done


def _repairs(words: tuple[str, ...], strengths: list[str], lexicon: Lexicon) -> bool:
    """Whether a run of editing words is one. `words` has a word on each side of the run."""
    before, *_, last, after = words
    classes = lexicon.classes.get(after, {})
    is_set_off = strengths[0] == "mark"
    if "sure" in strengths:
        return bool(after) or is_set_off
    if "denial" in strengths:
        # It is no determiner, as in "open no doors", nor an object, as in "say no".
        is_noun = after in lexicon.nouns or not (lexicon.knows(after) or values.kind(after))
        is_noun_next = last == "no" and after and is_noun and not classes
        governs = lexicon.is_a(before, "preposition") or lexicon.forms(before)
        is_object = not is_set_off and last == "no" and governs and before not in lexicon.nouns
        return not (is_noun_next or is_object or after in ("thanks", "thank", "more", "one"))
    # "Sorry" and "wait" may be meant as they stand.
    goes_on = after and "conjunction" not in classes and after not in ("also", "please")
    is_apart = is_set_off and (strengths[-1] == "mark" or last != "wait")
    is_apart |= last in ("sorry", "actually") and "article" in classes and before in lexicon.nouns
    return "weak" in strengths and bool(goes_on and is_apart)
