"""Rules as plain values."""

from dataclasses import dataclass

from illocute.intervals import CERTAIN, Interval
from illocute.terms import Compound, Term, conjoin, write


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
