"""The norm system: what the evidence says under the present theory, kept in the reasoner."""

import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from illocute.errors import GaveUp, IllocuteError, Place
from illocute.learning.candidates import Candidates, Proposer, Proved
from illocute.learning.estimators import total
from illocute.learning.evidence import ROWS, Batch, Case, Judgement
from illocute.learning.families import Family
from illocute.learning.ledger import Ledger
from illocute.learning.rungs import Rung
from illocute.learning.searches import Indicator
from illocute.learning.selection import Policy
from illocute.learning.watch import disturbed
from illocute.norms import Counts, Norm
from illocute.terms import Var, term

type _Move = tuple[Candidates, dict[Case, Counts], dict[Case, Counts]]
"""Some seats, the rows that leave them, and the rows that come."""

ORIGIN = "learned_from"
"""The fact by which a .norms file names the evidence that its counts include."""


class NormSystem:
    """Changes are only noted. `settle` then does the least work that brings the norms up to date.

    It is a cache of the ledger, and can be interrupted anywhere and settled later.
    """

    def __init__(self, proposer: Proposer, lexicon: Collection[Indicator]) -> None:
        self.ledger = Ledger()
        self.policy = Policy()
        self.derived: dict[Case, Proved] = {}
        self._proposer = proposer
        self._reasoner = proposer.reasoner
        self._lexicon = frozenset(lexicon)
        self._version = proposer.reasoner.version
        self._inherits = True
        self._families: dict[Rung, Family] = {}
        self._counted: dict[Case, tuple[Candidates, Counts]] = {}
        self._is_counting = False
        # Rows wait to be proved and then to be counted, and families then wait to be weighed.
        self._stale: set[Case] = set()
        self._uncounted: set[Case] = set()
        self._dirty: set[Rung] = set()
        self._dormant: set[Case] = set()
        """Rows that were learned, but that the theory as it now stands cannot read or prove."""

    def change(self, added: Iterable[Batch], dropped: Iterable[Batch], policy: Policy) -> None:
        touched = self.ledger.change(added, dropped)
        self._uncounted |= touched
        self._stale.update(case for case in touched if case not in self.derived)
        for case in touched.difference(self.ledger.counts):
            self.derived.pop(case, None)
            self._stale.discard(case)
            self._dormant.discard(case)
        if policy != self.policy:
            self.policy = policy
            self._dirty.update(self._families)

    def settle(self, ready: Mapping[Case, Proved], seconds: float | None) -> bool:
        """Prove rows for so long, weigh them, and say whether none is left to prove.

        `ready` holds rows that were already proved under the present theory.
        """
        if self._version != (version := self._reasoner.version):
            self._stale |= self._dormant
            if self.derived:
                self._stale.update(
                    disturbed(self._reasoner, self._version, self.derived, self._lexicon)
                )
            self._version = version
        for case in self._stale.intersection(ready):
            self._link(case, ready[case])
        if self._stale:
            self._derive(seconds)
        self._count()
        if seconds is None:
            self._dirty.update(r for r, f in self._families.items() if not f.tally.is_searched)
        if self._dirty and self._inherits == self._is_in_theory():
            self._inherits = not self._inherits
            self._dirty.update(self._families)
        for rung in list(self._dirty):
            self._weigh(rung, search=seconds is None)
            self._dirty.remove(rung)
        return not self._stale

    def norms(self, cases: Iterable[Case] | None = None) -> list[Norm]:
        """Every learned norm, or those of the families that `cases` bear on."""
        rungs: Iterable[Rung] = self._families
        if cases is not None:
            rows = (self.derived[case] for case in cases if case in self.derived)
            rungs = {r for row in rows for seat in row.candidates.seats for r in _ladder(seat.rung)}
        families = (self._families[rung] for rung in rungs if rung in self._families)
        weighed = [family for family in families if family.norms]
        return [norm for f in sorted(weighed, key=lambda f: str(f.root)) for norm in f.norms]

    def family(self, norm: Norm) -> Family:
        for family in self._families.values():
            if norm in family.norms:
                return family
        raise IllocuteError(f"this norm was not learned here: {norm}")

    def origins(self) -> list[str]:
        """Names for this evidence: each file's digest, and the key of the first other batch."""
        batches = sorted(self.ledger.batches.values(), key=lambda batch: batch.place)
        loose = [batch.key for batch in batches if not batch.digest]
        return [batch.digest for batch in batches if batch.digest] + loose[:1]

    def stated_origins(self) -> list[str]:
        if not self._reasoner.defines(ORIGIN, 1):
            return []
        answers = self._reasoner.query(term(ORIGIN, Var("Name")))
        return [getattr(answer["Name"], "name", "") for answer in answers]

    def _is_in_theory(self) -> bool:
        """Whether a loaded .norms file came from these same rows, which must not count twice."""
        names = filter(None, self.stated_origins())
        return any(name in self.ledger.batches or self.ledger.digests[name] for name in names)

    def _link(self, case: Case, found: Proved) -> None:
        self._uncounted.add(case)
        self.derived[case] = found
        self._dormant.discard(case)
        self._stale.remove(case)

    def _derive(self, seconds: float | None) -> None:
        failures: dict[Case, IllocuteError] = {}
        for case, found in self._proposer.prove(list(self._stale), seconds):
            if isinstance(found, Proved):
                self._link(case, found)
                continue
            failures[case] = found
            self._uncounted.add(case)
            self.derived.pop(case, None)
            if isinstance(found, GaveUp):
                # The rest would each keep a call waiting, so they count as they did.
                failures |= dict.fromkeys(self._stale, found)
                break
        new = [case for case in failures if case not in self._dormant]
        self._dormant.update(failures)
        self._stale.difference_update(failures)
        if new:
            warnings.warn(
                f"{len(new)} distinct rows of evidence are kept, but proving them is set aside "
                "until the theory can take them again. One is "
                f"{located(failures[new[0]], *self.ledger.first(new[0]))}",
                stacklevel=1,
            )

    def _count(self) -> None:
        """Move the counts of the rows that have changed, from their old seats to their new."""
        if self._is_counting:  # It was interrupted, so the sums cannot be trusted.
            for rung in self._families:
                self._enter(rung, [])
            self._families, self._counted, self._uncounted = {}, {}, set(self.derived)
        self._is_counting = True
        # Rows that share their candidates move together, which is most of a table's.
        moves: dict[int, _Move] = {}
        for case in self._uncounted:
            old, found = self._counted.pop(case, None), self.derived.get(case)
            new = (found.candidates, self.ledger.counts[case]) if found else None
            if new:
                self._counted[case] = new
            if old and old != new:
                moves.setdefault(id(old[0]), (old[0], {}, {}))[1][case] = old[1]
            if new and old != new:
                moves.setdefault(id(new[0]), (new[0], {}, {}))[2][case] = new[1]
        for (seats, _), left, _ in moves.values():
            for seat in seats:
                members = self._family(seat.rung).members
                for case in left:
                    del members[case]
        for (seats, stated), left, came in moves.values():
            for seat in seats:
                family = self._family(seat.rung)
                family.members |= dict.fromkeys(came, seat.facts)
                family.stated.update(dict.fromkeys(stated, len(came) - len(left)))
                counts = total(came.values(), left.values())
                family.tally.add(seat.facts, counts)
                self._dirty.add(seat.rung)
                if seat.passes:
                    self._pass_up(seat.rung, counts, Counts())
        self._uncounted = set()
        self._is_counting = False

    def _pass_up(self, rung: Rung, passing: Counts, cases: Counts) -> None:
        family = self._family(rung)
        before = family.as_case
        family.passing = total([family.passing, passing])
        family.cases = total([family.cases, cases])
        if rung.above and family.as_case != before:
            self._dirty.add(rung.above)
            self._pass_up(rung.above, Counts(), total([family.as_case], [before]))

    def _family(self, rung: Rung) -> Family:
        if (family := self._families.get(rung)) is None:
            family = self._families[rung] = Family(rung, self.ledger)
        return family

    def _weigh(self, rung: Rung, search: bool) -> None:
        if (family := self._families.get(rung)) is None:
            return
        norms = family.weigh(self.policy.method, self._inherits, search)
        # A rejected norm proposes nothing, but it must go on weighing what others propose: without
        # it, an answer that people reject would get back the interval of one that they accept.
        selects = self.policy.selects
        self._enter(rung, [n if selects(n) else replace(n, proposes=False) for n in norms])
        family.norms = norms
        if not (family.members or family.cases.total):
            del self._families[rung]

    def _enter(self, rung: Rung, norms: list[Norm]) -> None:
        """Give the reasoner a family's norms, changing as few of its clauses as can be."""
        entered = self._families[rung].entered
        wanted = {(norm.conditions, norm.proposes): norm for norm in norms}
        for form in entered.keys() - wanted.keys():
            self._reasoner.set_norms((rung, form), [])
            del entered[form]
        for form, norm in wanted.items():
            if form not in entered:
                self._reasoner.set_norms((rung, form), [norm])
                entered[form] = norm
            elif entered[form] != norm:
                self._reasoner.norm_table.reweigh(entered[form], norm)
                entered[form] = norm


def _ladder(rung: Rung | None) -> Iterator[Rung]:
    while rung is not None:
        yield rung
        rung = rung.above


def located(error: IllocuteError, batch: Batch, row: Judgement) -> IllocuteError:
    """The error that a row caused, placed at that row."""
    place = Place(batch.path or ROWS, row.line)
    if error.place is None:
        return type(error)(error.message, place)
    if error.place.source.startswith("<"):  # It is in the text of one of the row's cells.
        pointer = f"\n{error.place.pointer()}" if error.place.excerpt and error.place.column else ""
        return type(error)(error.message + pointer, place)
    return type(error)(f"this row cannot be proved: {error}", place)
