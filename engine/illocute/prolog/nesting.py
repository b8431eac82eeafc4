"""What must be known of Prolog text before Prolog reads it: its nesting, dots and end."""

import re
from itertools import accumulate

from illocute.errors import Place, Refused

MAX_DEPTH = 1000  # Prolog's reader would otherwise overflow the C stack.

_NOT_CODE = re.compile(
    r"""%.*|/\*(?s:.*?)(?:\*/|\Z)|'(?<=\d')(?:\\.|''|[^\\])"""
    r"""|'(?:[^'\\]++|\\x[0-9a-fA-F]++\\|\\[0-7]++\\|\\(?s:.))*+'?"""
    r"""|"(?:[^"\\]++|\\x[0-9a-fA-F]++\\|\\[0-7]++\\|\\(?s:.))*+"?"""
    r"""|`(?:[^`\\]++|\\(?s:.))*+`?"""
)
_DICT_CALL = re.compile(r"\.(?<=[\w)}\]]\.)(?:[^\s\d.%]|(?<!\d\.)\d)").search
_ROUND = bytes.maketrans(b"[{]}", b"(())")
_OTHER = bytes(set(range(256)) - set(b"()[]{}"))
_STEP = {ord("("): 1, ord(")"): -1}


def lacks_full_stop(text: str) -> bool:
    """Whether the last clause is left open, whatever comments follow it."""
    last = text.rstrip().rpartition("\n")[2]
    if "%" in last or not last.endswith("."):
        last = _code(text).rstrip()
    return last[-1:] not in ("", ".")


def calls_on_dicts(text: str) -> bool:
    """Whether the text may have a call such as `Point.x`. Looking in each term would be slow."""
    return bool(_DICT_CALL(text) and _DICT_CALL(_code(text)))


def _code(text: str) -> str:
    return _NOT_CODE.sub(lambda found: " " if found[0][0] in "%/" else "q", text)


def check_nesting(text: str, source: str) -> None:
    if len(text) <= MAX_DEPTH:
        return
    code = text
    if any(mark in text for mark in ("%", "/*", "'", '"', "`")):
        code = _NOT_CODE.sub(lambda found: " " * len(found[0]), text)
    brackets = code.encode(errors="replace").translate(_ROUND, _OTHER).replace(b"()", b"")
    # Stray closing brackets must not hide a deep term after them.
    steps = map(_STEP.__getitem__, brackets)
    if MAX_DEPTH not in accumulate(steps, lambda depth, step: max(depth + step, 0), initial=0):
        return
    depth = 0
    for bracket in re.finditer(r"[][(){}]", code):
        depth = max(depth + (1 if bracket[0] in "([{" else -1), 0)
        if depth > MAX_DEPTH:
            place = Place.within(text, bracket.start(), source)
            raise Refused(f"brackets nest deeper than the limit of {MAX_DEPTH}", place)
