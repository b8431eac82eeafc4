"""The norm system: what the evidence says under the present theory, kept in the reasoner."""

import warnings
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from illocute.errors import GaveUp, IllocuteError, Place
from illocute.learning.candidates import Candidates, Proposer
from illocute.learning.evidence import ROWS, Batch, Case, Judgement
from illocute.learning.families import Family
from illocute.learning.ledger import Ledger
from illocute.learning.selection import Policy
from illocute.learning.watch import Indicator, Watch
from illocute.norms import Norm
from illocute.terms import Var, term

ORIGIN = "learned_from"
"""The fact by which a .norms file names the evidence that its counts include."""


class NormSystem:
    """Changes are only noted. `settle` then does the least work that brings the norms up to date.

    It is a cache of the ledger, and can be interrupted anywhere and settled later.
    """

    def __init__(self, proposer: Proposer, lexicon: Collection[Indicator]) -> None:
        self.ledger = Ledger()
        self.policy = Policy()
        self.derived: dict[Case, Candidates] = {}
        self.dormant: dict[Case, IllocuteError] = {}
        """Rows that were learned, but that the theory as it now stands cannot read or prove."""
        self._proposer = proposer
        self._reasoner = proposer.reasoner
        self._watch = Watch(proposer.reasoner, lexicon)
        self._version = proposer.reasoner.version
        self._inherits = True
        self._members: dict[Norm, dict[Case, Candidates]] = {}
        self._norms: dict[Norm, list[Norm]] = {}
        self._stale: set[Case] = set()
        self._dirty: set[Norm] = set()

    def change(self, added: Iterable[Batch], dropped: Iterable[Batch], policy: Policy) -> None:
        for case in self.ledger.change(added, dropped):
            if case not in self.ledger.counts:
                self._unlink(case)
                self._stale.discard(case)
            elif case in self.derived:
                self._dirty.update(self.derived[case].roots)
            else:
                self._stale.add(case)
        if policy != self.policy:
            self.policy = policy
            self._dirty.update(self._members)

    def settle(self, ready: Mapping[Case, Candidates] | None = None) -> None:
        """`ready` holds candidates that were already found under the present theory."""
        self._stale |= self._watch.disturbed(self.derived)
        if self._version != (version := self._reasoner.version):
            self._stale.update(self.dormant)
            self._version = version
        self._derive(ready or {})
        if self._dirty and self._inherits == self._is_in_theory():
            self._inherits = not self._inherits
            self._dirty.update(self._members)
        for root in list(self._dirty):
            self._weigh(root)
            self._dirty.remove(root)

    def norms(self, cases: Iterable[Case] | None = None) -> list[Norm]:
        """Every learned norm, or those of the families that `cases` belong to."""
        roots: Iterable[Norm] = self._norms
        if cases is not None:
            roots = {
                root for case in cases if case in self.derived for root in self.derived[case].roots
            }
        return [norm for root in sorted(roots, key=str) for norm in self._norms[root]]

    def family(self, norm: Norm) -> Family:
        for root, norms in self._norms.items():
            if norm in norms:
                return self._family(root)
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
        stated = set(self.stated_origins())
        return bool(stated) and not stated.isdisjoint(self.origins())

    def _derive(self, ready: Mapping[Case, Candidates]) -> None:
        failures = []
        given_up: GaveUp | None = None
        for case in list(self._stale):
            found: Candidates | IllocuteError
            try:
                # After one search has run out of time, the rest would each keep a query waiting.
                found = ready.get(case) or given_up or self._proposer.candidates(case)
            except IllocuteError as error:
                found = error
                given_up = error if isinstance(error, GaveUp) else None
            if isinstance(found, Candidates):
                self._link(case, found)
            else:
                placed = located(found, *self.ledger.first(case))
                failures += [] if case in self.dormant else [placed]
                self._unlink(case)
                self.dormant[case] = placed
            self._stale.remove(case)
        if failures:
            warnings.warn(
                f"{len(failures)} distinct rows of evidence are kept, but set aside until the "
                f"theory can take them again. One is {failures[0]}",
                stacklevel=1,
            )

    def _link(self, case: Case, found: Candidates) -> None:
        if found != self.derived.get(case):
            self._unlink(case)
            self._dirty.update(found.roots)
            for root in found.roots:
                self._members.setdefault(root, {})[case] = found
            self.derived[case] = found
        self._watch.forget(case)
        self._watch.follow(case, found)

    def _unlink(self, case: Case) -> None:
        self.dormant.pop(case, None)
        self._watch.forget(case)
        if found := self.derived.pop(case, None):
            self._dirty.update(found.roots)
            for root in found.roots:
                del self._members[root][case]

    def _family(self, root: Norm) -> Family:
        return Family(root, self._members[root], self.ledger, self.policy.method, self._inherits)

    def _weigh(self, root: Norm) -> None:
        if not self._members.get(root):
            self._reasoner.set_norms(root, [])
            self._members.pop(root, None)
            self._norms.pop(root, None)
            return
        norms = self._family(root).norms()
        # A rejected norm proposes nothing, but it must go on weighing what others propose: without
        # it, an answer that people reject would get back the interval of one that they accept.
        self._reasoner.set_norms(
            root, [n if self.policy.selects(n) else replace(n, proposes=False) for n in norms]
        )
        self._norms[root] = norms


def located(error: IllocuteError, batch: Batch, row: Judgement) -> IllocuteError:
    """The error that a row caused, placed at that row."""
    place = Place(batch.path or ROWS, row.line)
    if error.place is None:
        return type(error)(error.message, place)
    if error.place.source.startswith("<"):  # It is in the text of one of the row's cells.
        pointer = f"\n{error.place.pointer()}" if error.place.excerpt and error.place.column else ""
        return type(error)(error.message + pointer, place)
    return type(error)(f"this row cannot be proved: {error}", place)
