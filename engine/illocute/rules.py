"""Rules as plain values."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count
from string import ascii_uppercase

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
    uses = Counter(part for part in subterms(rule.clause) if isinstance(part, Var) and part != ANY)
    letters = (f"{letter}{round_ or ''}" for round_ in count() for letter in ascii_uppercase)
    names = {old.name: Var(next(letters)) if n > 1 else ANY for old, n in uses.items()}
    conditions = tuple(substitute(goal, names) for goal in rule.conditions)
    return replace(rule, head=substitute(rule.head, names), conditions=conditions)
