"""Proving goals in groups, and telling which searches a clause can change. See evidence.pl."""

import json
from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from illocute.prolog.decode import decode
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.terms import List, Term, canonical, parts

type Indicator = tuple[str, int]
type Asked = tuple[Term, tuple[Term, ...]]
"""A goal and its context."""

_REMEMBERED = 1024


class Search(NamedTuple):
    """What proving a goal gave, in the form of Prolog's reply."""

    rules: list[Rule]
    calls: array[int]
    positions: str
    answers: str

    @property
    def is_covered(self) -> bool:
        return not self.answers.startswith("[[]")

    @property
    def is_reached(self) -> bool:
        return self.answers != "[[]]"

    def read(self) -> tuple[list[tuple[Term, Rule]], Any]:
        """Each proof's answer and rule, and the stated norms that cover an answer."""
        covered, *answers = parts(decode(self.answers))
        rules = (self.rules[position] for position in json.loads(self.positions))
        return list(zip(answers, rules, strict=True)), covered


class Searches:
    """A goal is not proved again for a context that differs only in facts it never asked for."""

    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._recent: dict[object, tuple[tuple[Term, ...], Search]] = {}

    def run(self, asked: Sequence[Asked], seconds: float) -> list[Search] | None:
        """None if they must be asked one at a time."""
        version = self._reasoner.version
        keys = [(version, goal, *map(indicator, facts)) if facts else None for goal, facts in asked]
        pairs = zip(keys, asked, strict=True)
        found = [self._reusable(key, context) if key else None for key, (_, context) in pairs]
        if new := [place for place, search in enumerate(found) if search is None]:
            reply = self._reasoner.generalize_many([asked[place] for place in new], seconds)
            if reply is None:
                return None
            if len(self._recent) > _REMEMBERED:
                self._recent.clear()
            for place, outcome in zip(new, reply[1], strict=True):
                calls, positions, answers = outcome.text.split(" ", 2)
                numbers = array("I", map(int, filter(None, calls[1:-1].split(","))))
                search = found[place] = Search(reply[0], numbers, positions, answers)
                if keys[place]:
                    self._recent[keys[place]] = asked[place][1], search
        return [search for search in found if search]

    def _reusable(self, key: object, context: tuple[Term, ...]) -> Search | None:
        if (recent := self._recent.get(key)) is None:
            return None
        earlier, search = recent
        changed = [
            f for pair in zip(earlier, context, strict=True) if pair[0] != pair[1] for f in pair
        ]
        # These are not asked for as they are written.
        if any(indicator(f)[0] in ("::", "denied") or "unknown" in canonical(f) for f in changed):
            return None
        calls = calls_to(self._reasoner, changed)
        return search if calls is not None and calls.isdisjoint(search.calls) else None


def calls_to(reasoner: Reasoner, heads: Iterable[Term]) -> frozenset[int] | None:
    """The numbers of the calls that clauses with these heads can answer, if that can be told."""
    reply = reasoner.module.ask("disturbed", canonical(List(heads)))
    return None if reply == "false" else frozenset(reply)


def indicator(goal: Term) -> Indicator:
    return getattr(goal, "name", ""), len(parts(goal))
