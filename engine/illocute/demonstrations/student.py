"""The student: learns from files of demonstrations into a knowledge base, and predicts from it.

It keeps nothing itself. The files that it has read and the rules that it drew from them are facts
in the knowledge base, so that a later lesson, even in another process, can revise those rules.
"""

import base64
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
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
RECORDS: Final = ((_FILE, 2), (_RULE, 1))
"""The predicates in which a knowledge base remembers its demonstrations and what came of them."""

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
    def __init__(
        self,
        reasoner: Reasoner,
        edit: Edit,
        texts: dict[str, str] | None = None,
        store: Store | None = None,
        *,
        stored: bool = True,
    ) -> None:
        self._reasoner = reasoner
        self._edit = edit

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
        texts = {path: _unpack(packed) for path, packed in remembered.items()}
        changed: dict[str, str] = {}
        read: dict[str, list[Dialog]] = {}
        for path in [paths] if isinstance(paths, str | OsPathLike) else paths:
            text, key = read_text(path), str(Path(path).resolve())
            if text in texts.values():
                lessons.skipped += (str(path),)
            read[text] = read_dialogs(text, str(path))
            if texts.get(key) != text:
                texts[key], changed[key] = text, _pack(text)

        # Sorted, so that the order of the calls makes no difference.
        distinct = sorted(set(texts.values()))
        dialogs = [d for text in distinct for d in read.get(text) or read_dialogs(text, "<store>")]
        seen = [episode for dialog in dialogs for episode in episodes(dialog)]
        lessons += LEARNERS[learner](seen) + imitation(seen)
        lessons.dialogs, lessons.smiles = len(dialogs), sum(bool(e.rewarded) for e in seen)
        self._replace(
            lessons,
            old=[_record(_FILE, path, remembered[path]) for path in changed if path in remembered],
            new=[_record(_FILE, *file) for file in changed.items()],
        )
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


def _pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _unpack(packed: str) -> str:
    try:
        return (
            zlib.decompressobj().decompress(base64.b64decode(packed), MAX_FILE_BYTES * 4).decode()
        )
    except ValueError, zlib.error:
        raise IllocuteError(f"a {_FILE} fact of this knowledge base is damaged") from None
