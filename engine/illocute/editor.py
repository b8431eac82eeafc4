"""A theory that changes: its versions, frames and norms. Every change is all or nothing."""

import math
import threading
import weakref
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from illocute.errors import Absent, IllocuteError
from illocute.files import PathLike
from illocute.norm_table import NormTable
from illocute.norms import Norm
from illocute.notation import Frames, Notation
from illocute.prolog.module import Module
from illocute.sources import Clause, Edit, Placed
from illocute.terms import Compound, List, Term, parts

_EDITS_REMEMBERED = 1000


@dataclass(frozen=True, eq=False)
class Era:
    """The theory between two edits. While anyone holds one, Prolog can rewind to it."""

    version: int = 0
    frames: Frames = field(default_factory=Frames)
    loaded: frozenset[Path] = frozenset()
    stated: tuple[int, ...] = ()
    """The numbers of the norms that came from sources."""


class Editor:
    def __init__(
        self,
        *sources: PathLike,
        compile: bool = True,
        time_limit: float = 10,
        trusted: bool = False,
    ) -> None:
        if not isinstance(time_limit, int | float) or not time_limit > 0:
            raise IllocuteError(
                f"time_limit must be a positive number of seconds, not {time_limit}"
            )
        self.time_limit = min(time_limit, 1e9) if math.isfinite(time_limit) else 1e9
        self.trusted = bool(trusted)
        self.module = Module(
            compiles=bool(compile), time_limit=self.time_limit, trusted=self.trusted
        )
        self.norm_table = NormTable()
        self._era = Era()
        self.version = 0
        self._eras = deque([weakref.ref(self._era)])
        self._lock = threading.RLock()
        self._history: deque[Term] = deque(maxlen=_EDITS_REMEMBERED)
        self._filed: dict[Hashable, list[int]] = {}
        self._rules_changed()
        self.load(*sources)

    @property
    def frames(self) -> Frames:
        return self._era.frames

    def load(self, *sources: PathLike) -> None:
        with self._editing() as edit:
            for source in sources:
                edit.load(source)

    def add(self, clauses: Clause, notation: Notation | None = None) -> None:
        with self._editing() as edit:
            edit.change("add", clauses, notation)

    def remove(
        self, clauses: Clause, notation: Notation | None = None, *, missing_ok: bool = False
    ) -> None:
        with self._editing() as edit:
            edit.change("discard" if missing_ok else "remove", clauses, notation)

    def edit(self, add: Iterable[Clause] = (), remove: Iterable[Clause] = ()) -> None:
        with self._editing() as edit:
            for verb, clauses in (("remove", remove), ("add", add)):
                for clause in clauses:
                    edit.change(verb, clause)

    def checkpoint(self) -> Callable[[], None]:
        """A function that takes back every edit made between now and its call."""
        with self._lock:
            before = self._era
            stated = self.norm_table.look_up(before.stated)

        def restore() -> None:
            with self._lock:
                if self._era is before:
                    return
                with self._editing() as edit:
                    edit.frames, edit.loaded = before.frames, set(before.loaded)
                    edit.changes.append(f"revert({before.version})")
                    now = self.norm_table.look_up(self._era.stated)
                    if now != stated:
                        edit.norms["remove"] += [(norm, "nowhere") for norm in now]
                        edit.norms["add"] += [(norm, "nowhere") for norm in stated]

        return restore

    @contextmanager
    def atomically(self) -> Iterator[None]:
        """Keep other threads from editing, and take the block's edits back if it raises."""
        with self._lock:
            restore = self.checkpoint()
            try:
                yield
            except BaseException:
                restore()
                raise

    def edits_since(self, version: int, *, rules: bool = False) -> list[Term] | None:
        """The operational facts added or removed since then, or None if anything else changed.

        A fact with variables stands for many of its predicate. With `rules`, the heads of other
        clauses are listed too.
        """
        with self._lock:
            count = self.version - version
            recent = [self._history[-n] for n in range(1, min(count, len(self._history)) + 1)]
        if rules:
            recent = [each.args[0] if isinstance(each, Compound) else each for each in recent]
        if len(recent) < count or not all(isinstance(each, List) for each in recent):
            return None
        return [head for heads in recent for head in parts(heads)]

    def set_norms(self, key: Hashable, norms: Iterable[Norm]) -> None:
        """Replace the norms filed under `key`. The version stays as it is."""
        with self._lock:
            old = self._filed.get(key, [])
            new, text = self.norm_table.enter((norm, "nowhere") for norm in norms)
            try:
                self.module.ask("norms", old, text)
            except IllocuteError:
                self.norm_table.drop(new)
                raise
            self.norm_table.drop(old)
            self._filed[key] = new
            if not new:
                del self._filed[key]

    @contextmanager
    def _editing(self) -> Iterator[Edit]:
        with self._lock:
            era = self._era
            edit = Edit(self.module, era.frames, set(era.loaded), self.trusted)
            yield edit
            gone = self._stated_numbers(edit.norms["remove"], edit.norms["discard"])
            new, text = self.norm_table.enter(edit.norms["add"])
            if gone or new:
                edit.changes.append(f"norms({gone},{text})")
            self.module.sources |= {key: edit.texts[key] for key in edit.kept}
            while (oldest := self._eras[0]()) is None:
                self._eras.popleft()
            try:
                changes = f"[{','.join(edit.changes)}]"
                reply = self.module.ask("edit", oldest.version, changes, texts=edit.texts)
            except IllocuteError:
                self.norm_table.drop(new)
                for key in edit.kept:
                    del self.module.sources[key]
                raise
            (version, facts, unused), stated = reply.args, era.stated
            edit.loaded -= {Path(path.text) for path in unused}
            if gone or new:
                stated = (*(number for number in stated if number not in gone), *new)
            self._era = Era(version, edit.frames, frozenset(edit.loaded), stated)
            self._eras.append(weakref.ref(self._era))
            self._history.append(facts)
            self.version = version
            self.norm_table.drop(gone)
            if not isinstance(facts, List):
                self._rules_changed()

    def _stated_numbers(self, needed: Placed, optional: Placed) -> list[int]:
        numbers: list[int] = []
        for position, (norm, _) in enumerate(needed + optional):
            left = (number for number in self._era.stated if number not in numbers)
            found = next((n for n in left if self.norm_table.numbered[n] == norm), None)
            if found is not None:
                numbers.append(found)
            elif position < len(needed):
                raise Absent(f"there is no such norm to remove: {norm}")
        return numbers

    def _rules_changed(self) -> None:
        """Operators and frames may be new, so text may now read differently."""
