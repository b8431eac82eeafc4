"""Keeps a reasoner and a store in step: an edit reaches both, or neither."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import groupby
from operator import itemgetter

from illocute.contexts import Context, Goal
from illocute.errors import IllocuteError, Place
from illocute.intervals import CERTAIN
from illocute.norms import Norm
from illocute.notation import Frames, Notation, detect_formal, write_rule
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.sources import Clause
from illocute.store import Record, Store
from illocute.terms import Atom, Term, canonical, from_python, term


class Journal:
    """The store's record of edits, replayed on opening and whenever another process adds to it."""

    def __init__(self, reasoner: Reasoner, store: Store) -> None:
        self.store = store
        self._reasoner = reasoner
        self._step = 0
        self._revision: int | None = None
        try:
            self.catch_up()
            self._recompile()
        except BaseException:
            store.close()
            raise

    def add(self, clause: Clause, notation: Notation | None = None) -> None:
        self._record(lambda: self._reasoner.add(clause, notation), [], [clause], notation)

    def remove(self, clause: Clause, notation: Notation | None = None) -> None:
        self._record(lambda: self._reasoner.remove(clause, notation), [clause], [], notation)

    def edit(self, add: Iterable[Clause] = (), remove: Iterable[Clause] = ()) -> None:
        added, removed = list(add), list(remove)
        self._record(lambda: self._reasoner.edit(add=added, remove=removed), removed, added)

    def compile(self, goals: Iterable[Goal], context: Context = ()) -> list[Term]:
        self.catch_up()
        guards = self._reasoner.compile(goals, context)
        self._save_guards()
        return guards

    def catch_up(self) -> None:
        """Apply what other processes have written. It is one cheap look when they have not."""
        if self._revision == self.store.revision():
            return
        with self.store.lock:
            revision = self.store.revision()
            for step, records in groupby(self.store.read("edits", after=self._step), itemgetter(0)):
                with self._reasoner.atomically():
                    self._replay(list(records))
                self._step = step
            self._revision = revision

    def close(self) -> None:
        """Keep the groups that were compiled on the fly, and let go of the file."""
        if self.store.is_open:
            with suppress(IllocuteError):  # They are only a cache.
                self._save_guards()
            self.store.close()

    def _record(
        self,
        apply: Callable[[], object],
        removed: list[Clause],
        added: list[Clause],
        notation: Notation | None = None,
    ) -> None:
        if self.store.path is None:
            apply()
            return
        with self.store.lock, ExitStack() as edit:
            with self.store.transaction():
                self.catch_up()
                # Entered after catching up and left after the commit, so a failed commit undoes
                # this edit and no other.
                edit.enter_context(self._reasoner.atomically())
                apply()
                self.store.write(
                    "edits",
                    [
                        (self._step + 1, action, *_written(clause, notation, self._reasoner.frames))
                        for action, clauses in (("remove", removed), ("add", added))
                        for clause in clauses
                    ],
                )
            self._step += 1

    def _replay(self, records: list[Record]) -> None:
        for _, action, notation, text in records:
            try:
                clause = self._reasoner.read(text) if notation == "term" else text
                notation = None if notation == "term" else notation
                if action == "add":
                    self._reasoner.add(clause, notation)
                else:  # The rule file may have lost the clause since.
                    self._reasoner.remove(clause, notation, missing_ok=True)
            except IllocuteError as error:
                message = f"a stored edit does not fit this knowledge base: {error}"
                raise type(error)(message, Place(str(self.store.path))) from None

    def _recompile(self) -> None:
        for (guard,) in self.store.read("guards"):
            with suppress(IllocuteError):
                self._reasoner.compile([self._reasoner.read(guard)])

    def _save_guards(self) -> None:
        if self.store.is_open:
            guards = {(canonical(guard),) for guard in self._reasoner.guards()}
            if new := guards.difference(self.store.read("guards")):
                self.store.write("guards", sorted(new))


def _written(clause: Clause, notation: Notation | None, frames: Frames) -> tuple[str, str]:
    """The notation and text that add or remove the same clause."""
    if isinstance(clause, str) and not isinstance(clause, Atom):
        return notation or detect_formal(clause.removeprefix("\ufeff")), str(clause)
    if isinstance(clause, Norm):
        return "norms", write_rule(clause, "norms", frames)
    if isinstance(clause, Rule):
        bounds = [clause.interval.belief, clause.interval.plausibility]
        clause = clause.clause if clause.interval == CERTAIN else term("::", bounds, clause.clause)
    return "term", canonical(from_python(clause))
