"""Keeps a reasoner and a store in step: an edit reaches both, or neither."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from illocute.contexts import Context, Goal
from illocute.errors import IllocuteError, Place
from illocute.intervals import CERTAIN
from illocute.norms import Norm
from illocute.notation import Frames, Notation, detect_formal, write_rule
from illocute.reasoner import Reasoner
from illocute.rules import Rule, lettered
from illocute.sources import Clause
from illocute.store import Record, Store
from illocute.terms import Atom, Compound, Term, canonical, from_python, parts, term

_SLACK = 2000
"""The record is compacted when removals of this many characters, and a quarter of it, are new."""

_OPAQUE = ((":-", 1), ("?-", 1), (";", 2))
"""Directives, and clauses with several heads."""

_COMMENT = r"%[^\n]*+|/\*.*?\*/"
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_CLAUSES = re.compile(
    rf"(?:{_COMMENT}|\s)*+\Z|((?:{_COMMENT}|{_QUOTED}|=\.\.|[^.]|\.(?![\s%]|\Z))++\.?)", re.DOTALL
).findall


class _Piece(NamedTuple):
    """One clause of a record."""

    text: str
    clause: Term
    bare: Term
    """The clause without its interval."""
    predicate: tuple[str, int]


class Journal:
    """The store's record of edits, replayed on opening and whenever another process adds to it."""

    def __init__(self, reasoner: Reasoner, store: Store) -> None:
        self.store = store
        self._reasoner = reasoner
        self._step = 0
        self._revision: int | None = None
        self._applied: list[Record] = []
        """The records behind the reasoner's state, to compare with when another has compacted."""
        self._compacted = self._size = self._removed = 0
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
            with self.store.transaction(writing=False):
                revision = self.store.revision()
                compacted = int(self.store.setting("compacted") or 0)
                if compacted != self._compacted:
                    kept = [each for each in self.store.read("edits") if each[0] <= self._step]
                    if self._step < compacted:
                        self._take_back(kept)
                    self._restart(kept, compacted)
                news = self.store.read("edits", after=self._step)
            for _, records in groupby(news, itemgetter(0)):
                with self._reasoner.atomically():
                    self._replay(step := list(records))
                self._note(step)
            self._step = max(self._step, compacted)
            self._revision = revision

    def close(self) -> None:
        """Keep the groups that were compiled on the fly, and let go of the file."""
        if self.store.is_open:
            with suppress(IllocuteError):  # Neither is more than a gain in speed.
                self._save_guards()
                self._compact()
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
                records = [
                    (self._step + 1, action, *_written(clause, notation, self._reasoner.frames))
                    for action, clauses in (("remove", removed), ("add", added))
                    for clause in clauses
                ]
                self.store.write("edits", records)
            self._note(records)
        with suppress(IllocuteError):  # The edit itself is safe.
            self._compact()

    def _note(self, records: list[Record]) -> None:
        self._applied += records
        for step, action, _, text in records:
            self._step = max(self._step, step)
            self._size += len(text)
            self._removed += len(text) * (action == "remove" and step > self._compacted)

    def _restart(self, records: list[Record], compacted: int) -> None:
        self._applied, self._compacted, self._size, self._removed = [], compacted, 0, 0
        self._note(records)

    def _compact(self) -> None:
        """Drop the clauses that were added and then removed, when they may be many."""
        if self._removed < max(_SLACK, self._size / 4):
            return
        with self.store.lock:
            with self.store.transaction():
                self.catch_up()
                kept = _without_cancelled(self._applied, self._pieces)
                self.store.delete("edits")
                self.store.write("edits", kept)
                self.store.write("settings", [("compacted", str(self._step))])
            self._restart(kept, self._step)

    def _take_back(self, kept: list[Record]) -> None:
        """Remove the clauses whose removal was compacted away before this process saw it."""
        surplus: Counter[Term] = Counter()
        for sign, records in (1, self._applied), (-1, kept):
            for record in records:
                for piece in self._pieces(record) or ():
                    surplus[piece.bare] += sign if record[1] == "add" else -sign
        with self._reasoner.atomically():
            for clause in surplus.elements():
                self._reasoner.remove(clause, missing_ok=True)

    def _pieces(self, record: Record) -> list[_Piece] | None:
        """A record's clauses. None if it holds anything else, or cannot safely be cut up."""
        _, _, notation, text = record
        if notation not in ("prolog", "term"):
            return None
        texts = [each.strip() for each in _CLAUSES(text) if each]
        try:  # Prolog's reader has the last word on whether each is one clause.
            pieces = [_piece(each, self._reasoner.read(each.removesuffix("."))) for each in texts]
        except IllocuteError:
            return None
        return None if any(piece.predicate in _OPAQUE for piece in pieces) else pieces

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


def _piece(text: str, clause: Term) -> _Piece:
    head = bare = clause
    match clause:
        case Compound("::", (_, head)):
            bare = head
        case Compound(":-" | "<-" as neck, (Compound("::", (_, head)), body)):
            bare = Compound(neck, (head, body))
        case Compound(":-" | "<-" | "-->" | "=>", (head, _)):
            pass
    clause, bare = (lettered(Rule(each)).head for each in (clause, bare))
    return _Piece(text, clause, bare, (getattr(head, "name", ""), len(parts(head))))


def _without_cancelled(
    records: list[Record], cut: Callable[[Record], list[_Piece] | None]
) -> list[Record]:
    """The records, less each added clause that a later one removes, and that removal."""
    pieces = [cut(record) for record in records]
    cancelled: set[tuple[int, int]] = set()
    added: defaultdict[Term, list[tuple[tuple[int, int], Term]]] = defaultdict(list)
    firsts: dict[tuple[str, int], tuple[int, int]] = {}
    for number, (record, clauses) in enumerate(zip(records, pieces, strict=True)):
        if clauses is None:
            added.clear()  # A directive, or a fact with slots to fill, may have used them.
        for place, piece in enumerate(clauses or ()):
            here, copies = (number, place), added[piece.bare]
            if record[1] == "add":
                firsts.setdefault(piece.predicate, here)
                copies.append((here, piece.clause))
            # A removal that gives no interval takes the first copy with any.
            elif copy := next((c for c in copies if piece.clause in (c[1], piece.bare)), None):
                copies.remove(copy)
                # The first clause stays, so that its predicate is still defined when it is empty.
                if copy[0] != firsts[piece.predicate]:
                    cancelled |= {copy[0], here}
    kept = []
    for number, (record, clauses) in enumerate(zip(records, pieces, strict=True)):
        left = [p.text for place, p in enumerate(clauses or ()) if (number, place) not in cancelled]
        if len(left) == len(clauses or ()):
            kept.append(record)
        elif left:
            kept.append((*record[:3], "\n".join(left)))
    return kept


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
