"""The predicates of the speech theory, to which a problem's facts must not add clauses."""

import re
from functools import cache
from importlib.resources import files
from itertools import accumulate

# In the bundled files a head starts its line, and so does a goal, after an indent.
_GOAL = re.compile(
    r"^(?:\[.*\] :: | {4}[ (;\\+]*)?([a-z]\w*)(?=(\(.*(?:\n {5,}.*)*))", re.MULTILINE
)
_DYNAMIC = re.compile(r"^:- dynamic (.*)", re.MULTILINE)


@cache
def theory_predicates() -> frozenset[tuple[str, int]]:
    """Those that it defines or calls, less the dynamic ones, which are there to be told facts."""
    folder = files("illocute.kb") / "dialogue"
    text = "\n".join(path.read_text("utf-8") for path in folder.iterdir() if path.is_file())
    told = re.findall(r"(\w+)/([0-9]+)", " ".join(_DYNAMIC.findall(text)))
    used = frozenset((name, _arity(arguments)) for name, arguments in _GOAL.findall(text))
    return used.difference((name, int(arity)) for name, arity in told)


def _arity(text: str) -> int:
    """How many arguments are in the parentheses that the text starts with."""
    depths = list(accumulate((sign in "([") - (sign in ")]") for sign in text))
    end = depths.index(0) if 0 in depths else len(text)
    return 1 + sum(text[at] == "," and depths[at] == 1 for at in range(end))
