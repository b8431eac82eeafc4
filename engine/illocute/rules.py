"""Rules as plain values."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from string import ascii_uppercase
from typing import Any

from illocute.intervals import CERTAIN, Interval
from illocute.terms import ANY, Compound, Term, Var, conjoin, substitute, subterms, write


@dataclass(frozen=True, slots=True)
class Rule:
    """A clause. `str()` is Prolog text that stock SWI-Prolog reads, without the interval."""

    head: Term
    conditions: tuple[Term, ...] = ()
    interval: Interval = CERTAIN

    @property
    def clause(self) -> Term:
        if not self.conditions:
            return self.head
        return Compound(":-", (self.head, conjoin(self.conditions)))

    def __str__(self) -> str:
        head = write(self.head, spaced=True, priority=1199)
        body = ",\n    ".join(write(goal, spaced=True, priority=998) for goal in self.conditions)
        text = f"{head} :-\n    {body}" if body else head
        return text + ("." if text[-1].isalnum() or text[-1] in ")]}'\"_!" else " .")


def lettered(rule: Rule) -> Rule:
    """The rule with variables named A, B, ... in order, and `_` for those that appear once."""
    return with_names(rule, ())


def with_names(rule: Rule, pairs: Iterable[Any]) -> Rule:
    """Like `lettered`, but a variable takes the name of its first `Name = Variable` among `pairs`.

    Where two variables have one name, the second gets a number after it.
    """
    uses = Counter(part for part in subterms(rule.clause) if isinstance(part, Var) and part != ANY)
    wanted: dict[Term, str] = {}
    for name, variable in (pair.args for pair in pairs):
        if (bare := name.name.lstrip("_"))[:1].isalpha():
            wanted.setdefault(variable, bare[0].upper() + bare[1:])
    names, taken = {}, set[str]()
    for old in sorted(uses, key=lambda variable: variable not in wanted):
        if uses[old] == 1:
            names[old.name] = ANY
            continue
        stems = [wanted[old]] if old in wanted else ascii_uppercase
        options = (f"{stem}{number or ''}" for number in count() for stem in stems)
        taken.add(new := next(name for name in options if name not in taken))
        names[old.name] = Var(new)
    conditions = tuple(substitute(goal, names) for goal in rule.conditions)
    return replace(rule, head=substitute(rule.head, names), conditions=conditions)
