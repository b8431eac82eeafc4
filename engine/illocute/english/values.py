"""Numbers, money, units, times, dates, durations and addresses, whoever finds them in the words.

`gathered` makes each value one word, and never looks at the clock. The functions after it turn such
words into JSON. The libraries take up to half a second to load, so each loads when first needed.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

lazy import dateparser
lazy import isodate
lazy from linkify_it import LinkifyIt
lazy from pint import UnitRegistry
lazy from price_parser import Price
lazy from text_to_num import alpha2digit  # type: ignore[import-untyped]


class Token(NamedTuple):
    """`start` and `end` are offsets in the text as it was typed."""

    text: str
    start: int
    end: int


_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_KINDS = re.compile(
    rf"""(?P<number> -?\d{{1,18}}(?:\.\d{{1,18}})? )
       | (?P<clock> (?P<hour>2[0-3]|[01]?\d):(?P<minute>[0-5]\d)(?P<half>am|pm)? )
       | (?P<date> \d{{4}}-\d\d-\d\d | (?:{_MONTH})_\d\d?(?:_\d{{4}})? )
       | (?P<address> .+(?:@|://|\.[A-Za-z]{{2}}).* )""",
    re.VERBOSE | re.ASCII,
)
_MAY_HOLD_ADDRESS = re.compile(r"@|://|www\.|\.(?:com|org|net|edu|gov|io)\b").search

_NUMERALS = (
    "two three four five six seventy eighty ninety ten twelve twenty thirty forty fifty".split()
)
_HALVES = {"morning": "am", "afternoon": "pm", "evening": "pm", "night": "pm", "tonight": "pm"}
_HOURS = {"noon": "12:00pm", "midday": "12:00pm", "midnight": "12:00am"}
_PERIODS = ("second", "minute", "hour", "day", "week", "month", "year")
_FRACTIONS = {"half": 0.5, "quarter": 0.25}


def kind(word: str) -> str:
    """Whether a gathered word is a "number", "clock", "date" or "address"; else nothing."""
    found = None if word.isalpha() else _KINDS.fullmatch(word)
    return (found.lastgroup or "") if found else ""


def number(word: str) -> int | float:
    return float(word) if "." in word else int(word)


def starts_numeral(word: str) -> bool:
    """Whether it is a number word that was broken off, as "fif" and "fff" are."""
    stem = word[0] if len(set(word)) == 1 else word
    return any(numeral.startswith(stem) for numeral in _NUMERALS)


def addresses(text: str) -> list[Token]:
    """The e-mail and web addresses, as they were typed."""
    found = _linkify().match(text) if _MAY_HOLD_ADDRESS(text) else None
    return [Token(each.raw, each.index, each.last_index) for each in found or ()]


def price(text: str) -> tuple[str, str]:
    """The amount and the currency's sign of "-$1,250.50" or "3,50€"."""
    found = Price.fromstring(text)
    return "-" * ("-" in text) + str(found.amount), found.currency or ""


@cache
def _linkify() -> LinkifyIt:
    return LinkifyIt({"fuzzy_link": True})


# Gathering


@lru_cache(maxsize=20_000)
def _is_numeral(word: str) -> bool:
    return not word.endswith("s") and alpha2digit(word.replace("_", " "), "en", 0).isdigit()


def _digits(tokens: Sequence[Token]) -> Iterator[Token]:
    """Number words in figures. "One" by itself may be a pronoun, so it stays a word."""

    def continues(at: int) -> bool:
        before, word, after = (
            tokens[i].text if 0 <= i < len(tokens) else "" for i in range(at - 1, at + 2)
        )
        joins = word == "point" or (word == "and" and before in ("hundred", "thousand"))
        return _is_numeral(word) or (joins and _is_numeral(before) and _is_numeral(after))

    for is_run, places in groupby(range(len(tokens)), continues):
        run = [tokens[at] for at in places]
        said = " ".join(token.text for token in run)
        if is_run and said != "one":
            figures = alpha2digit(said.replace("_", " "), "en", 0).split()
            yield from (Token(each, run[0].start, run[-1].end) for each in figures)
        else:
            yield from run


def _count(word: str | None) -> int:
    return 1 if word in (None, "a", "an", "one") else int(word or 0)


def _figure(value: float | Fraction) -> str:
    return str(int(value) if value == int(value) else float(value))


def _relative_clock(found: re.Match[str]) -> str:
    """ "Half past six" and "ten to seven"."""
    part = found["part"]
    minutes = int(60 * _FRACTIONS[part]) if part in _FRACTIONS else int(part)
    total = 60 * _count(found["hour"]) + (-minutes if found["way"] == "to" else minutes)
    return f"{total // 60 or 12}:{total % 60:02}"


def _clock(found: re.Match[str]) -> str:
    return f"{_count(found['hour'])}:{int(found['minute'] or 0):02}"


def _date(found: re.Match[str]) -> str:
    day = re.fullmatch(
        r"(?:([23])0 (?=\d\D))?(\d\d?)(?:st|nd|rd|th)?", alpha2digit(found["day"], "en", 0)
    )
    if day is None:
        return found[0]
    return "_".join(filter(None, (found["month"], (day[1] or "") + day[2], found["year"])))


_COUNT, _HOUR = r"(?:\d{1,18}|one)", r"(?P<hour>1[0-2]|[1-9]|one)"
_MINUTE = r"(?:(?: oh|:)? ?(?<=[ :])(?P<minute>[0-5]\d|(?<=oh )\d))"
_AT = r"(?:(?<=\bat )|(?<=\buntil )|(?<=\btill )|(?<=\bbefore )|(?<=\bafter ))"
_UNIT = r"(?P<unit>[a-z]+)"
_DAY, _YEAR = r"(?:[23]0 )?\w+(?:st|nd|rd|th)", r"(?:(?: ,)? (?P<year>\d{4}))?"
_ENDS = r"(?= (?:[,.?]|and|then|on|in|to|please|to(?:day|night|morrow)|this|next|sharp)(?: |$)|$)"

# Each phrase, in the order tried, and the words to read in its place.
_PHRASES: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"(\d{1,3}(?:,\d{3})+(?:\.\d+)?)": lambda m: m[1].replace(",", ""),
    r"(\d{1,9})/([1-9]\d{0,8})": lambda m: _figure(Fraction(m[0])),
    r"a (1\d{2,})(?= [a-z]+s\b| percent|$)": r"\1",
    r"([1-3]) ([1-9]0)(?= degree)": r"\1\2",
    rf"(?:(half) a |({_COUNT}|a) )dozen": lambda m: str(6 if m[1] else 12 * _count(m[2])),
    rf"({_COUNT}) and a (half|quarter)": lambda m: str(_count(m[1]) + _FRACTIONS[m[2]]),
    rf"({_COUNT}|an?) {_UNIT} and a half": lambda m: f"{_count(m[1]) + 0.5} {m['unit']}",
    r"(?:a )?(half|quarter) (?:of )?an?(?= [a-z])": lambda m: str(_FRACTIONS[m[1]]),
    r"(?:a )?(half|quarter)(?= hour| meter| metre| foot)": lambda m: str(_FRACTIONS[m[1]]),
    r"(?<=\d )m": "meters",
    r"(hours?|minutes?)(?= \d+ (?:minute|second))": r"\1 and",
    r"(?:minus|negative) (one|\d[\d.]*)": lambda m: "-" + m[1].replace("one", "1"),
    rf"(?:a )?(?P<part>half|quarter|[12]?\d)(?: minutes)? (?P<way>past) {_HOUR}": _relative_clock,
    rf"(?:a )?(?P<part>quarter|{_AT}[12]?\d) (?P<way>after) {_HOUR}": _relative_clock,
    rf"(?:a )?(?P<part>quarter|{_AT}[12]?\d)(?: minutes)? (?P<way>to) {_HOUR}": _relative_clock,
    rf"{_HOUR}{_MINUTE}? o'clock": _clock,
    rf"{_HOUR}{_MINUTE}?(?= [ap]m\b| in the (?:morning|afternoon|evening)| at night)": _clock,
    rf"(?:{_AT}|(?<=\bby )|(?<=\bfor )){_HOUR}{_MINUTE}{_ENDS}": _clock,
    rf"{_AT}(?!one){_HOUR}(?P<minute>){_ENDS}": _clock,
    r"(\d\d?:\d\d) (?:([ap]m)|in the (morning|afternoon|evening)|at (night))": (
        lambda m: m[1] + (m[2] or _HALVES[m[3] or m[4]])
    ),
    rf"(?:the )?(?P<day>{_DAY}|\d\d?)(?: of)? (?P<month>{_MONTH}){_YEAR}": _date,
    rf"(?P<month>{_MONTH}) (?:the )?(?P<day>{_DAY}|\d\d?(?= \d{{4}}|{_ENDS})){_YEAR}": _date,
}
_SIGNS = frozenset({"half", "quarter", "dozen", "one", *_MONTH.split("|")})


@cache
def _patterns() -> list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]]:
    return [(re.compile(rf"(?<!\S)(?:{key})(?!\S)", re.ASCII), to) for key, to in _PHRASES.items()]


@lru_cache(maxsize=20_000)
def _may_be_value(word: str) -> bool:
    return word in _SIGNS or word[-1].isdigit() or _is_numeral(word)


def gathered(tokens: list[Token]) -> list[Token]:
    """Lower-case words, with "twenty five" as `25`, "half past six" as `6:30`, and so on."""
    if not any(map(_may_be_value, map(itemgetter(0), tokens))):
        return tokens
    tokens = list(_digits(tokens))
    said = " ".join(token.text for token in tokens)
    for pattern, replacement in _patterns():
        if not pattern.search(said):
            continue
        for found in reversed(list(pattern.finditer(said))):
            first, last = said.count(" ", 0, found.start()), said.count(" ", 0, found.end())
            words = (
                found.expand(replacement) if isinstance(replacement, str) else replacement(found)
            )
            span = tokens[first].start, tokens[last].end
            tokens[first : last + 1] = (Token(word, *span) for word in words.split())
        said = " ".join(token.text for token in tokens)
    return tokens


# Converting


@cache
def _units() -> UnitRegistry[float]:
    return UnitRegistry()


@lru_cache(maxsize=1024)
def unit(word: str) -> str:
    """A unit's standard name, as "foot" is of "ft". Any other word is its own."""
    return _units().get_name(word) if word.isalpha() and word in _units() else word


def _period(words: Sequence[str]) -> isodate.Duration | None:
    """The length of "2 hours and 5 minutes", or of "an hour"."""
    amounts, count = {}, None
    for word in words:
        if word in ("a", "an", "one") or (kind(word) == "number" and word[0] != "-"):
            count = 1 if word.isalpha() else number(word)
        elif count is not None and (name := word.removesuffix("s")) in _PERIODS:
            if name in ("month", "year") and count % 1:
                return None
            amounts[name + "s"], count = count, None
        elif word != "and":
            return None
    return isodate.Duration(**amounts) if amounts and count is None else None


def duration(words: Sequence[str]) -> str | None:
    """A length of time in ISO 8601, or None if the words do not give one."""
    try:
        return None if (found := _period(words)) is None else str(isodate.duration_isoformat(found))
    except OverflowError:
        return None


def moment(phrases: Sequence[Sequence[str]], now: datetime) -> str | None:
    """The time, the date or both in ISO 8601, or None if the phrases do not settle one.

    A length of time counts from `now`. "Tomorrow morning" settles nothing without an hour.
    """
    clocks, halves, days = [], set(), list[date]()
    try:
        for phrase in phrases:
            if (period := _period(phrase)) is not None:
                days.append((now + period).replace(microsecond=0))
                continue
            words = [_HOURS.get(word, word) for word in phrase]
            clocks += [word for word in words if kind(word) == "clock"]
            halves |= {_HALVES[word] for word in words if word in _HALVES}
            if rest := [w for w in words if w not in _HALVES and kind(w) != "clock"]:
                days.append(now.date() if rest == ["this"] else _day(" ".join(rest), now.date()))
            elif "tonight" in words:
                days.append(now.date())
        if len(days) > 1 or len(clocks) > 1 or len(halves) > len(clocks):
            return None
        if not clocks:
            return days[0].isoformat()
        hour = _hour(clocks[0], halves, None if days else now.time())
        return (datetime.combine(days[0], hour) if days else hour).isoformat()
    except ValueError, OverflowError:
        return None


@lru_cache(maxsize=1024)
def _day(words: str, today: date) -> date:
    settings = {"RELATIVE_BASE": datetime.combine(today, time()), "PREFER_DATES_FROM": "future"}
    found = dateparser.parse(words.replace("_", " "), languages=["en"], settings=settings)
    if found is None:
        raise ValueError(words)
    return date(found.year, found.month, found.day)


def _hour(clock: str, halves: set[str], now: time | None) -> time:
    """With no "am" or "pm" it is the next such time, or on a given day the one in the daytime."""
    found = _KINDS.fullmatch(clock)
    assert found is not None
    hour, minute = int(found["hour"]), int(found["minute"])
    if hour > 12 or clock[0] == "0":
        return time(hour, minute)
    early, late = time(hour % 12, minute), time(hour % 12 + 12, minute)
    if half := found["half"] or next(iter(halves), ""):
        return early if half == "am" else late
    is_late = early < now <= late if now else early < _DAWN
    return late if is_late else early


_DAWN = time(6)
