"""The student: learns from files of demonstrations into a knowledge base, and predicts from it.

Facts in the knowledge base name the files that it has read and the rules that it drew from them,
so that a later lesson, even in another process, can revise those rules. The store has the texts.
"""

import base64
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike as OsPathLike
from pathlib import Path
from typing import Final, Protocol

from illocute.answers import Answer
from illocute.demonstrations import parametrized, propositional
from illocute.demonstrations.episodes import Dialog, context, episodes
from illocute.demonstrations.lessons import Lesson, imitation
from illocute.errors import Absent, IllocuteError
from illocute.files import MAX_FILE_BYTES, PathLike, read_text
from illocute.intervals import Interval
from illocute.proofs.proof import Proof
from illocute.reasoner import Reasoner
from illocute.store import Store
from illocute.terms import String, Term, Var, term, to_python
lazy from illocute.demonstrations.reading import read_dialogs, read_start

LEARNERS: Final = {"parametrized": parametrized.learn, "propositional": propositional.learn}

_FILE, _RULE = "$demonstration file", "$demonstration rule"

_NEXT_ACT = term("next_act", Var("Act"))


class Edit(Protocol):
    def __call__(self, *, add: Sequence[str | Term], remove: Sequence[str | Term]) -> object: ...


@dataclass(frozen=True, slots=True)
class Prediction:
    """An act that the student expects to earn a smile."""

    answer: Answer

    @property
    def act(self) -> Term:
        return self.answer["Act"]

    @property
    def interval(self) -> Interval:
        return self.answer.interval

    @property
    def proof(self) -> Proof:
        return self.answer.proof

    def __str__(self) -> str:
        return str(self.act)

    def __repr__(self) -> str:
        return f"<Prediction {self} {self.interval}>"


class Lessons(list[Lesson]):
    """Everything learned so far, with what it was learned from."""

    dialogs = 0
    smiles = 0
    skipped: tuple[str, ...] = ()
    """The files of this call whose content was already known."""

    def __str__(self) -> str:
        return "".join(f"{lesson.text}\n" for lesson in self)


class Student:
    """`texts` holds files by digest between calls. They go into `store` if the edit is `stored`."""

    def __init__(
        self, reasoner: Reasoner, edit: Edit, texts: dict[str, str], store: Store, *, stored: bool
    ) -> None:
        self._reasoner = reasoner
        self._edit = edit
        self._texts = texts
        self._store = store
        self._stored = stored

    def imitate(
        self, paths: PathLike | Iterable[PathLike], learner: str = "parametrized"
    ) -> Lessons:
        """Learn from these files and all earlier ones. The rules replace those learned before.

        A file whose content is known is skipped, and a changed file replaces its earlier version.
        """
        if learner not in LEARNERS:
            raise IllocuteError(f"there is no learner {learner!r}; choose {' or '.join(LEARNERS)}")
        lessons = Lessons()
        remembered = {row[0]: row[1] for row in self._records(_FILE, 2)}
        texts = {path: self._text(digest) for path, digest in remembered.items()}
        read: dict[str, list[Dialog]] = {}
        for path in [paths] if isinstance(paths, str | OsPathLike) else paths:
            text = read_text(path)
            if text in texts.values():
                lessons.skipped += (str(path),)
            read[text] = read_dialogs(text, str(path))
            texts[str(Path(path).resolve())] = text

        # Sorted, so that the order of the calls makes no difference.
        distinct = sorted(set(texts.values()))
        dialogs = [d for text in distinct for d in read.get(text) or read_dialogs(text, "<store>")]
        seen = [episode for dialog in dialogs for episode in episodes(dialog)]
        lessons += LEARNERS[learner](seen) + imitation(seen)
        lessons.dialogs, lessons.smiles = len(dialogs), sum(bool(e.rewarded) for e in seen)

        digests = {path: sha256(text.encode()).hexdigest() for path, text in texts.items()}
        old, new = remembered.items() - digests.items(), digests.items() - remembered.items()
        files = {digest: texts[path] for path, digest in new}
        self._texts |= files
        if self._stored and files:  # First, so that no stored fact names a text that is missing.
            self._store.write("files", files.items())
        self._replace(lessons, *([_record(_FILE, *f) for f in sorted(each)] for each in (old, new)))
        for digest in {digest for _, digest in old if self._stored}.difference(digests.values()):
            self._store.delete("files", digest)
        return lessons

    def predict(self, dialog: str) -> list[Prediction]:
        """The acts that should answer the dialog's open request, best first."""
        if not isinstance(dialog, str):
            raise IllocuteError(f"expected the text of a dialog, but found {dialog!r}")
        so_far = episodes(read_start(dialog))
        if not so_far or so_far[-1].rewarded or not self._reasoner.defines("next_act", 1):
            return []
        answers = self._reasoner.query(_NEXT_ACT, context(so_far[-1]), complete=False)
        return [Prediction(answer) for answer in answers]

    def _text(self, digest: str) -> str:
        if digest in self._texts:
            return self._texts[digest]
        if found := self._store.read("files", key=digest):
            return str(found[0][1])
        try:  # In format 1 of the store, the fact held the packed text itself.
            packed = base64.b64decode(digest)
            return zlib.decompressobj().decompress(packed, MAX_FILE_BYTES * 4).decode()
        except ValueError, zlib.error:
            raise IllocuteError(f"a {_FILE} fact names a text that is not in the store") from None

    def _records(self, name: str, arity: int) -> list[tuple[str, ...]]:
        if not self._reasoner.defines(name, arity):
            return []
        goal = term(name, *(Var(f"Text{number}") for number in range(arity)))
        answers = self._reasoner.query(goal, complete=False)
        return [tuple(str(to_python(answer[key])) for key in answer) for answer in answers]

    def _replace(self, lessons: Lessons, old: list[Term], new: list[Term]) -> None:
        """Swap the rules learned before for these, and `old` records for `new`, in one edit."""
        before = [text for (text,) in self._records(_RULE, 1)]
        after = [lesson.text for lesson in lessons]
        if before == after:
            before = after = []
        remove = old + [_record(_RULE, text) for text in before]
        add = [*new, *(_record(_RULE, text) for text in after), *(["\n".join(after)] * bool(after))]
        if not (add or remove):
            return
        try:
            self._edit(add=add, remove=[*remove, *before])
        except Absent:
            self._edit(add=add, remove=[*remove, *self._still_there(before)])

    def _still_there(self, clauses: list[str]) -> list[str]:
        """Those that the user has not removed, found by removing them and taking that back."""
        found = []
        with suppress(_Undo), self._reasoner.atomically():
            for clause in clauses:
                with suppress(Absent):
                    self._reasoner.remove(clause)
                    found.append(clause)
            raise _Undo
        return found


class _Undo(Exception):
    pass


def _record(name: str, *texts: str) -> Term:
    return term(name, *map(String, texts))
