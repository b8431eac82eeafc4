"""How names, variables and constants are spelled, in both directions."""

import math
import re
from fractions import Fraction
from functools import lru_cache

from illocute.errors import IllocuteError
from illocute.terms import ANY, Atom, NonFinite, String, Term, Var, from_python, quoted

_ESCAPES = dict(zip("abfnrtves0\\'\"`", "\a\b\f\n\r\t\v\x1b \0\\'\"`", strict=True))
_ESCAPE = {
    mark: re.compile(rf"{mark}{mark}|\\x[0-9a-fA-F]+\\?|\\u[0-9a-fA-F]{{4}}|\\.") for mark in "'\""
}
_WORD = re.compile(r"[^\W\d_]\w*").fullmatch
_BEFORE_CAPITAL = re.compile(r"(?<=[^_])(?=[A-Z])")
_NON_FINITE = {"1.0Inf": math.inf, "-1.0Inf": -math.inf, "1.5NaN": math.nan, "-1.5NaN": math.nan}


def unquote(text: str) -> str:
    """The text between quotation marks, with Prolog's escapes."""
    return _ESCAPE[text[0]].sub(_unescape, text[1:-1])


def _unescape(found: re.Match[str]) -> str:
    escape = found[0]
    if len(escape) > 2:
        code = int(escape[2:].rstrip("\\"), 16)
        if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
            raise IllocuteError(f"{escape} is not a character")
        return chr(code)
    if escape[1] not in _ESCAPES:
        raise IllocuteError(f"{escape} is not an escape; write \\\\ for a backslash")
    return _ESCAPES[escape[1]]


def quoted_atom(text: str) -> Atom:
    return Atom(unquote(text))


def string(text: str) -> String:
    return String(unquote(text))


def number(text: str) -> Term:
    """The value of a NUMERAL."""
    if text in _NON_FINITE:
        return NonFinite(_NON_FINITE[text])
    try:
        if "x" in text:
            return int(text, 16)
        if "r" in text:
            return from_python(Fraction(text.replace("r", "/")))
        value = int(text) if text.lstrip("-").isdigit() else float(text)
    except ZeroDivisionError:
        raise IllocuteError("this fraction divides by zero") from None
    except ValueError:
        raise IllocuteError("this number has too many digits") from None
    if isinstance(value, float) and math.isinf(value):
        raise IllocuteError("this number is too large for a float")
    return value


def fold(name: str) -> str:
    """A name in a notation that ignores case: `S-REQUEST` is `s_request`."""
    return name.lower().replace("-", "_")


def is_word(name: str) -> bool:
    """Whether the name is a letter followed by letters, digits and underscores."""
    return _WORD(name) is not None


def hyphenated(name: str) -> str:
    """`s_request` as `s-request`, where that still reads as one word."""
    return name.replace("_", "-") if all(name.split("_")) else name


@lru_cache(maxsize=1024)
def query_variable(text: str) -> Var:
    """`?to-whom` is `ToWhom`. Case and primes are ignored, except in the quoted `?'Name'`."""
    if text.startswith("?'") and len(text.strip("?'")) > 0:
        return Var(unquote(text[1:]))
    name = fold(text.lstrip("?").rstrip("'"))
    if not name:
        return ANY
    name = re.sub(r"(?:^|(?<=[^_])_)([a-z])", lambda found: found[1].upper(), name)
    name = name[0].upper() + name[1:]
    return Var(name if name[0].isupper() or name[0] == "_" else f"_{name}")


def spell_query_variable(variable: Var) -> str:
    """The inverse of `query_variable`."""
    text = "?" + _BEFORE_CAPITAL.sub("-", variable.name).lower()
    if variable.name.isascii() and query_variable(text) == variable:
        return text
    return "?" + quoted(variable.name, "'")
