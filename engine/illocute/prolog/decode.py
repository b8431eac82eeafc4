"""Reading the canonical text that Prolog replies with."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any, cast

from illocute.errors import Refused
from illocute.terms import (
    ANY,
    OPERATOR_WORD,
    Atom,
    Compound,
    List,
    NonFinite,
    Rational,
    String,
    Term,
    Var,
    canonical,
    parts,
    write,
)

type Row = tuple[Term | str, ...]
"""An answer's values. One that is a plain `str` is still the text for `read_value`."""
type Rows = Iterable[Row]

_SHORT_HEADER = 20_000
_QUOTED = r"""'[^'\\]*(?:\\(?:x[0-9a-fA-F]+\\|[0-7]+\\|.)[^'\\]*)*'"""
_TEXT = _QUOTED + "|" + _QUOTED.replace("'", '"')
_TOKEN = re.compile(
    rf"""[^][(){{}},|'"]+\(?|[])}}|]|\[\]\(?|\{{\}}\(?|[{{\[]|(?:{_TEXT})\(?""", re.DOTALL
).findall
_DICT = re.compile(r"\w\{").search
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]+)\\|([0-7]+)\\|u(\w{4})|U(\w{8})|(.))", re.DOTALL)
_LETTERS = dict(zip("abfnrtves", "\a\b\f\n\r\t\v\x1b ", strict=True))
_NUMBER = re.compile(r"-?[0-9]").match
# With only these characters, Prolog's canonical form is the same as that of terms.py.
_PLAIN = re.compile(r"[\w(),\[\]]*+", re.ASCII).fullmatch
_COMPOUNDS = re.compile(r"(?:\n[a-z][a-z0-9_(),\[\]]*+(?<=\)))++").fullmatch
_CAPITAL = re.compile(r"\b(?=[A-Z])").sub
_LONGEST_PLAIN = 3000  # terms.py writes a longer integer in hexadecimal.
_NAMES_ONLY = re.compile(
    r"(?:[a-z]\w*+\(|(?:[a-z]\w*+|[0-9]++)\)*+(?:, ?|\Z))+", re.ASCII
).fullmatch
_TAIL = Var("_Tail")
_NIL = List()

# Names and values recur from reply to reply, and finding one again is quicker than reading it.
_leaves: dict[str, Term] = {}
_MAX_LEAVES = 10_000


def decode(text: str) -> Term:
    """The term that `write_canonical/1` wrote as `text`."""
    if len(_leaves) > _MAX_LEAVES:
        _leaves.clear()
    if "{" in text and _DICT(re.sub(_TEXT, "a", text)):
        raise Refused("a dict cannot be passed to Python; use a list of pairs")
    known = _leaves.get
    items: list[Term] = []
    opener = ""
    outer: list[tuple[str, list[Term]]] = []
    for token in _TOKEN(text):
        if (value := known(token)) is not None:
            items.append(value)
        elif (last := token[-1]) in "([{":
            outer.append((opener, items))
            opener, items = token, []
        elif last == ")":
            name = opener[:-1]
            value = Compound(_unquoted(name) if name[0] == "'" else name, tuple(items))
            opener, items = outer.pop()
            items.append(value)
        elif token == "]":
            value = _partial_list(items) if len(items) > 2 and items[-2] is _TAIL else List(items)
            opener, items = outer.pop()
            items.append(value)
        elif token == "}":
            value = Compound("{}", tuple(items))
            opener, items = outer.pop()
            items.append(value)
        else:
            items.append(_leaf(token))
    return items[0]


def decode_simple(text: str) -> Term | None:
    """A term as people write it, if it has only names and whole numbers. Others need Prolog."""
    if not _NAMES_ONLY(text):
        return None
    tight = text.replace(", ", ",")
    try:
        found = decode(tight)
    except IndexError:  # Its brackets do not pair.
        return None
    return found if canonical(found) == tight else None


class Unread(Compound):
    """A compound that is still its text. Printing, comparing and passing it back need no more."""

    __slots__ = ()

    def __init__(self, text: str) -> None:
        self._canonical = text

    def __getattr__(self, name: str) -> object:
        if name not in ("name", "args"):
            raise AttributeError(name)
        read = decode(self._canonical)
        assert isinstance(read, Compound)
        self.name, self.args = read.name, read.args  # type: ignore[misc]
        return getattr(read, name)

    def __str__(self) -> str:
        return write(self) if OPERATOR_WORD(self._canonical) else self._canonical

    def __reduce__(self) -> tuple[object, ...]:
        return decode, (self._canonical,)


class Header:
    """What replies.pl says of all the answers together. `weights` is None if all are certain."""

    __slots__ = ("columns", "compiled", "drawn", "formula", "ranks", "version", "weights")

    def __init__(self, text: str) -> None:
        words, _, weighing = text.partition("\t")
        self.version, compiled, *names = words.split(" ")
        self.compiled = compiled == "true"
        self.columns = {name: column for column, name in enumerate(names)}
        found: Any = parts(decode(weighing)) if weighing else ("certain", "none", _NIL)
        weights, self.formula, self.drawn = found
        self.weights: Any = None if weights == "certain" else weights
        self.ranks: Any = None
        """For answers.py to keep the order of the rows in, once it has weighed them."""


# Most calls have the header of an earlier one.
_remembered = lru_cache(maxsize=512)(Header)


def read_answers(reply: str) -> tuple[Header, Rows]:
    """The header of a reply, and each answer's values. replies.pl gives the form."""
    first, *lines = reply.split("\n")
    header = _remembered(first) if len(first) < _SHORT_HEADER else Header(first)
    if not lines:
        return header, ()
    if lines[0][0] == "\t":
        return header, [()] if lines[0] == "\t[[]]" else cast("Rows", decode(lines[0][1:]))
    if reply[-1] == ")" and len(reply) < _LONGEST_PLAIN and _COMPOUNDS(reply, len(first)):
        lines = list(map(Unread, lines))  # type: ignore[arg-type]
    elif "{" in reply:
        lines = list(map(decode, lines))  # type: ignore[arg-type]
    width = len(header.columns)
    return header, zip(lines) if width == 1 else zip(*[iter(lines)] * width, strict=True)


def read_value(text: str) -> Term:
    """The value on one line of a reply."""
    if (known := _leaves.get(text)) is not None:
        return known
    if not _PLAIN(text):
        return decode(text)
    if text[-1] == ")" and len(text) < _LONGEST_PLAIN:
        return Unread(text if text.islower() else _CAPITAL("_", text))
    if text[0] == "[" and text != "[]" and "(" not in text and text.count("[") == 1:
        items = text[1:-1].split(",")
        if text[1:-1].replace(",", "").isdigit() and max(map(len, items)) < _LONGEST_PLAIN:
            return List(map(int, items))
        values = {item: read_value(item) for item in set(items)}
        return List(map(values.__getitem__, items))
    return int(text) if text.isdigit() and len(text) < _LONGEST_PLAIN else decode(text)


def _partial_list(items: list[Term]) -> Term:
    *heads, _, value = items
    for head in reversed(heads):
        value = Compound("[|]", (head, value))
    return value


def _leaf(token: str) -> Term:
    first = token[0]
    value: Term
    if first == "'":
        value = Atom(_unquoted(token))
    elif first == '"':
        return String(_unquoted(token))
    elif _NUMBER(token):
        value = _number(token)
    elif first == "_" or first.isupper():
        value = ANY if token == "_" else Var("_" + token.lstrip("_"))
    else:
        value = _NIL if token == "[]" else _TAIL if token == "|" else Atom(token)
    if len(token) < 100:
        _leaves[token] = value
    return value


def _number(token: str) -> Term:
    if token.lstrip("-").isdigit():
        return int(token) if len(token) < 4000 else int(Decimal(token))
    if "r" in token:
        return Rational(*(int(Decimal(part)) for part in token.split("r")))
    if token.endswith(("Inf", "NaN")):
        return NonFinite(token[0].strip("0123456789") + token[-3:])
    return float(token)


def _unquoted(token: str) -> str:
    return _ESCAPE.sub(_escaped, token[1:-1]) if "\\" in token else token[1:-1]


def _escaped(match: re.Match[str]) -> str:
    hexadecimal, octal, short, long, letter = match.groups()
    if letter:
        return _LETTERS.get(letter, letter)
    return chr(int(octal, 8) if octal else int(hexadecimal or short or long, 16))
