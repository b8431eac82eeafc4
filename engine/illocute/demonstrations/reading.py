"""Reading `PER` and `ACT` tuples. The syntax is in `grammars/dialogs.lark`."""

import re
from collections.abc import Iterator
from functools import cache, reduce
from itertools import pairwise
from operator import itemgetter
from typing import Any

from illocute.demonstrations.episodes import NOTHING, SMILE, Dialog, Entry, Symbol
from illocute.notation.parsing import Misread, Syntax, line_counter, reading
from illocute.terms import Atom, Compound, Term

_COMMENT = r"//[^\n]*"
_BLOCK = re.compile(r"(?:^[^\S\n]*+\S.*+\n?)++", re.MULTILINE)
_TUPLE_START = re.compile(r"(?<![\w:])(?:PER|ACT)\s*\(", re.IGNORECASE)

# Lark takes a millisecond a dialog. Tuples in the usual layout are therefore only cut into their
# fields here, and the grammar reads each distinct field once. All other text goes to it whole.
_WORD = r"[A-Za-z][A-Za-z0-9_]*+"
_PLAIN_TUPLE = re.compile(
    rf"(PER|ACT)\(([0-9]{{1,9}}),\s*+:({_WORD}),\s*+<({_WORD})>,\s*+"
    rf"(-|:[\w.-]*+(?:\([\w\s,.-]*+\))?)\),?\s*+|{_COMMENT}\s*+|\s++|(.)"
)


def _name(text: str) -> Atom:
    return Atom(text.lower().replace("-", "_"))


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


def _coordinates(parts: list[Term]) -> Term:
    return reduce(lambda rest, first: Compound(",", (first, rest)), reversed(parts))


def _entry(parts: list[Any]) -> tuple[str, Entry]:
    kind, time, subject, attribute, value = parts
    return kind.type, Entry(_number(time), Symbol.of(subject), Symbol.of(attribute), value)


_SYNTAX = Syntax(
    files=("dialogs",),
    actions={
        "program": list,
        "percept": _entry,
        "act": _entry,
        "term": lambda parts: Symbol.of(parts[0]),
        "nothing": lambda _: NOTHING,
        "compound": lambda parts: Compound(_name(parts[0]).name, tuple(parts[1:])),
        "coordinates": _coordinates,
        "name": lambda parts: _name(parts[0]),
        "number": lambda parts: _number(parts[0]),
        "text": lambda parts: Atom(parts[0][1:-1].replace('""', '"')),
    },
    comments=_COMMENT,
    words={
        "PER": "PER",
        "ACT": "ACT",
        "NAME": "a name",
        "NUMBER": "a number",
        "TEXT": "quoted text",
        "COLON": "':'",
        "MINUS": "'-'",
        "LESSTHAN": "'<'",
        "MORETHAN": "'>'",
        "LPAR": "'('",
        "COMMA": "','",
        "RPAR": "')'",
    },
)


def read_dialogs(text: str, source: str) -> list[Dialog]:
    """The dialogs of a file."""
    dialogs = []
    with reading(text, source):
        for block, dialog in _blocks(text):
            if not dialog.acts:
                raise Misread("this dialog has no ACT; a blank line ends a dialog", block.start())
            dialogs.append(dialog)
    return dialogs


def read_start(text: str) -> Dialog:
    """One dialog, or as much of it as has happened."""
    with reading(text, "<dialog>"):
        blocks = list(_blocks(text))
        if len(blocks) > 1:
            raise Misread(
                "expected one dialog, but a blank line starts another", blocks[1][0].start()
            )
    return blocks[0][1] if blocks else Dialog([], [])


def split_dialogs(text: str, source: str) -> list[tuple[int, str]]:
    """The first line and the text of each dialog in a file, if all are well formed."""
    line_at = line_counter(text)
    with reading(text, source):
        return [(line_at(block.start()), block[0]) for block, _ in _blocks(text)]


def _blocks(text: str) -> Iterator[tuple[re.Match[str], Dialog]]:
    """Each run of lines that holds a tuple, and what it says."""
    fields = _Fields()
    for block in _BLOCK.finditer(text):
        try:
            entries = fields.cut(block[0]) or _SYNTAX.parse(block[0], "program")
        except Misread as error:
            fault = _cut_short(block[0], error.offset) or error
            raise type(fault)(fault.message, block.start() + fault.offset) from None
        acts = [entry for kind, entry in entries if kind == "ACT"]
        smiles = [act[:2] for act in acts if act.attribute == SMILE]
        if len(set(smiles)) < len(smiles):
            message = "this dialog has the same smile twice; put a blank line between dialogs"
            raise Misread(message, block.start())
        if entries:
            yield block, Dialog([entry for kind, entry in entries if kind == "PER"], acts)


def _cut_short(text: str, offset: int) -> Misread | None:
    """A tuple left open, when the grammar only noticed that on a later line."""
    text = re.sub(rf'{_COMMENT}|"[^"\n]*"', lambda found: " " * len(found[0]), text)
    starts = [found.start() for found in _TUPLE_START.finditer(text) if found.start() <= offset]
    for start, end in pairwise(starts):
        if text.count("(", start, end) > text.count(")", start, end) and "\n" in text[start:offset]:
            return Misread("this tuple is never closed: expected four fields and ')'", start)
    return None


class _Fields:
    """Remembers the fields of one text."""

    def __init__(self) -> None:
        self._name = cache(lambda text: Symbol.of(_name(text)))
        self._value = cache(lambda text: _SYNTAX.parse(text, "term"))

    def cut(self, text: str) -> list[tuple[str, Entry]] | None:
        """The tuples, or None unless all are in the usual layout."""
        name, value = self._name, self._value
        found = _PLAIN_TUPLE.findall(text)
        if any(map(itemgetter(-1), found)):
            return None
        try:
            return [
                (kind, Entry(int(time), name(subject), name(attribute), value(field)))
                for kind, time, subject, attribute, field, _ in found
                if kind
            ]
        except Misread:
            return None
