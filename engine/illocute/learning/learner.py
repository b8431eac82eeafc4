"""The learner that a knowledge base holds."""

import os
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from illocute.errors import IllocuteError
from illocute.files import PathLike, write_text
from illocute.intervals import Interval
from illocute.learning import archive
from illocute.learning.candidates import GoalMaker, Parties, Proposer, Proved
from illocute.learning.evidence import (
    Batch,
    Case,
    Evidence,
    Kind,
    Progress,
    new_key,
    read_file,
    read_rows,
)
from illocute.learning.searches import Indicator
from illocute.learning.selection import Measure, Method, Policy
from illocute.learning.system import ORIGIN, NormSystem, located
from illocute.norms import Norm
from illocute.notation import write_rule
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.store import Store
from illocute.terms import Compound, Term, term
lazy from illocute.learning.pictures import draw

type _Plan = Callable[[], tuple[list[Batch], list[Batch]]]

_CATCHING_UP = 0.25
"""The share of the time limit that one call may spend on rows that an edit has disturbed."""


class Judged(Protocol):
    """An answer or a reading."""

    @property
    def goal(self) -> Term: ...

    @property
    def context(self) -> Sequence[Term]: ...


class Learned(list[Norm]):
    """The selected norms, and what the call that returned them did."""

    rows: int = 0
    """How many rows it added."""
    skipped: bool = False
    """Whether the file's content had been learned already."""
    replaced: int = 0
    """How many rows of an earlier version of the file it dropped."""


def _silent(stage: str, done: int, size: int | None) -> None:
    pass


class Learner:
    """Keeps evidence, and keeps the reasoner's learned norms in step with it and with the theory.

    `make_goal(utterance, intention, context)` gives the `interpretation/2` goal of a row, and
    `parties(utterance)` who speaks and hears. `lexicon` names the facts that `make_goal` reads.
    """

    def __init__(
        self,
        reasoner: Reasoner,
        store: Store,
        make_goal: GoalMaker,
        parties: Parties,
        lexicon: Collection[Indicator] = (),
    ) -> None:
        self._reasoner = reasoner
        self._store = store
        self._proposer = Proposer(reasoner, make_goal, parties)
        self._system = NormSystem(self._proposer, lexicon)
        self._revision: int | None = None
        self._version: int | None = None
        self._epoch: str | None = None
        self._resting_until = 0.0

    def refresh(self) -> None:
        """Take in edits to the theory and other processes' evidence. Call it before a query.

        Rows that there is no time to prove again count as they did, until a later call.
        """
        if self._version != self._reasoner.version or self._revision != self._store.revision():
            seconds = _CATCHING_UP * self._reasoner.time_limit
            if time.monotonic() < self._resting_until:
                self._update(0)
                return
            self._update(None if self._revision is None else seconds)  # A store opens whole.
            if self._version is None:  # One call can come here several times, and pays only once.
                self._resting_until = time.monotonic() + seconds / 10

    def learn(
        self,
        evidence: Evidence,
        method: Method = "confidence",
        threshold: float | None = None,
        select: Measure = "centre",
        progress: Progress | None = None,
    ) -> Learned:
        """Add a file or rows to the evidence, and return the norms that all of it supports.

        The method and the selection stay in force, for all the evidence, until the next call.
        """
        policy = Policy(method, threshold, select)
        progress = progress or _silent
        if isinstance(evidence, str | os.PathLike):
            batch = read_file(evidence, progress)
        else:
            batch = read_rows(evidence, progress)
        learned = Learned()

        def plan() -> tuple[list[Batch], list[Batch]]:
            files = [old for old in self._system.ledger.batches.values() if batch.path and old.path]
            same = [old for old in files if old.digest == batch.digest]
            older = [old for old in files if old.path == batch.path and old.digest != batch.digest]
            learned.skipped = any(old.whole for old in same)
            dropped = older if learned.skipped else older + same
            learned.replaced = sum(old.rows for old in dropped)
            learned.rows = 0 if learned.skipped else batch.rows
            return [self._placed(batch, dropped)] if learned.rows else [], dropped

        self._commit(plan, policy, batch, progress)
        learned += self.norms()
        return learned

    def confirm(self, answer: Judged, source: str = "", weight: float = 1.0) -> list[Norm]:
        """Record that an answer or a reading was right."""
        rows = [{"goal": answer.goal, "verdict": "yes"}]
        return self.judge(rows, answer.context, source, weight, "volunteered")

    def correct(
        self,
        answer: Judged,
        meant: Judged | Term | str | None = None,
        source: str = "",
        weight: float = 1.0,
    ) -> list[Norm]:
        """Record that it was wrong. `meant` is the right answer, reading, intention or goal."""
        rows: list[dict[str, object]] = [{"goal": answer.goal, "verdict": "no"}]
        match answer.goal:
            case _ if meant is None:
                pass
            case Compound("interpretation", (utterance, _)) if not hasattr(meant, "goal"):
                rows.append({"utterance": utterance, "intention": meant, "verdict": "yes"})
            case _:
                rows.append({"goal": getattr(meant, "goal", meant), "verdict": "yes"})
        return self.judge(rows, answer.context, source, weight, "volunteered")

    def withdraw(self, source: str | PathLike) -> int:
        """Drop the rows that name `source`, or that came from that file, and say how many."""
        name = os.fspath(source).strip()
        path = os.path.realpath(name) if name and "\0" not in name else None
        withdrawn = 0

        def plan() -> tuple[list[Batch], list[Batch]]:
            nonlocal withdrawn
            added, dropped = [], []
            for old in self._system.ledger.batches.values():
                kept = tuple(r for r in old.judgements if r.source != name and old.path != path)
                if len(kept) < len(old.judgements):
                    rest = replace(old, key=new_key(), judgements=kept, whole=False)
                    withdrawn += old.rows - rest.rows
                    dropped.append(old)
                    added += [rest] if kept else []
            if not dropped:
                raise IllocuteError(f"no evidence comes from {name!r}")
            return added, dropped

        self._commit(plan)
        return withdrawn

    def norms(self, *, selected: bool = True) -> list[Norm]:
        """The learned norms that pass the threshold, or all of them."""
        with self._store.lock:
            self._update()
            return [n for n in self._system.norms() if not selected or self.policy.selects(n)]

    @property
    def policy(self) -> Policy:
        return self._system.policy

    def history(self, norm: Norm) -> list[tuple[int, Interval]]:
        """A norm's interval after so many of its rows, in the order that they came."""
        with self._store.lock:
            self._update()
            return self._system.family(norm).history(norm)

    def write(self, path: PathLike) -> None:
        """Write the selected norms as a .norms file."""
        write_text(path, self.text())

    def text(self) -> str:
        """The selected norms in Wen's notation, each with its counts."""
        with self._store.lock:
            norms, policy = self.norms(), self.policy
            origins = dict.fromkeys(self._system.stated_origins() + self._system.origins())
        lines = [f"% Learned by the {policy.method} method."]
        if policy.threshold is not None:
            lines.append(f"% Selected where the {policy.select} is above {policy.threshold:g}.")
        frames = self._reasoner.frames
        head = None
        for norm in norms:
            lines += [""] if norm.head != head else []
            lines.append(write_rule(norm, "norms", frames))
            head = norm.head
        lines += ["", "% The evidence behind these counts, so that it is not counted twice."]
        lines += [write_rule(Rule(term(ORIGIN, name)), "norms", frames) for name in origins]
        return "\n".join(lines) + "\n"

    def plot(self, folder: PathLike) -> list[Path]:
        """Draw norms against threshold, convergence, and intervals by context, into `folder`."""
        with self._store.lock:
            norms = self.norms(selected=False)
            return draw(folder, norms, self.history, self.policy.threshold, self.policy.select)

    def judge(
        self,
        rows: Iterable[Mapping[str, object]],
        context: Sequence[Term | str] = (),
        source: str = "",
        weight: float = 1.0,
        kind: Kind = "asked",
    ) -> list[Norm]:
        """Record verdicts from one occasion, and return the norms that they bear on."""
        shared = {"context": context, "source": source, "weight": weight}
        batch = read_rows([{**row, **shared} for row in rows], _silent, kind)
        with self._store.lock:
            self._commit(lambda: ([self._placed(batch, [])], []), None, batch)
            return self._system.norms(row.case for row in batch.judgements)

    def _placed(self, batch: Batch, replacing: list[Batch]) -> Batch:
        places = (old.place for old in replacing)
        return replace(batch, place=min(places, default=self._system.ledger.next_place))

    def _vet(self, batch: Batch, progress: Progress) -> dict[Case, Proved]:
        """Prove the new rows before anything changes, so that a bad one changes nothing."""
        known = self._system.derived
        cases = [*{row.case: None for row in batch.judgements if row.case not in known}]
        ready = {}
        for case, found in self._proposer.prove(cases):
            if not isinstance(found, Proved):
                raise located(found, batch, next(r for r in batch.judgements if r.case == case))
            ready[case] = found
            progress("proving", len(ready), len(cases))
        return ready

    def _commit(
        self,
        plan: _Plan,
        policy: Policy | None = None,
        new: Batch | None = None,
        progress: Progress = _silent,
    ) -> None:
        """Add and drop the batches that `plan` names, in memory and in the store or in neither."""
        # The slow work comes first, so that other threads and processes are not kept waiting.
        self._update(0)
        version = self._reasoner.version
        ready = self._vet(new, progress) if new else {}
        with self._store.lock:
            undo = None
            try:
                with self._store.transaction():
                    self._fetch()
                    added, dropped = plan()
                    undo = (dropped, added, self.policy)
                    self._version = None
                    self._system.change(added, dropped, policy or self.policy)
                    self._settle(0, ready if version == self._reasoner.version else {})
                    archive.save(self._store, added, dropped, self.policy)
            except BaseException:
                if undo:
                    self._version, self._revision, self._epoch = None, -1, None
                    self._system.change(*undo)
                raise

    def _update(self, seconds: float | None = None) -> None:
        with self._store.lock:
            self._fetch()
            self._settle(seconds, {})

    def _fetch(self) -> None:
        revision = self._store.revision()
        if revision != self._revision and self._store.path is not None:
            self._version = None
            news = archive.load(self._store, self._system.ledger.batches, self._epoch)
            self._epoch = None  # An interruption may leave only some of them known.
            self._system.change(news.added, news.dropped, news.policy)
            self._epoch = news.epoch
        self._revision = revision

    def _settle(self, seconds: float | None, ready: Mapping[Case, Proved]) -> None:
        version = self._reasoner.version
        self._version = version if self._system.settle(ready, seconds) else None
