"""Rules, their evidence and their store behind one object, which knows nothing about speech."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, Self

from illocute.contexts import Context, Goal, Question, several
from illocute.errors import IllocuteError
from illocute.files import PathLike
from illocute.reasoner import Reasoner, Values
from illocute.rows import Row, as_facts
lazy from illocute import pictures
lazy from illocute.answers import Answer
lazy from illocute.demonstrations import Lessons, Prediction, Student
lazy from illocute.export import program
lazy from illocute.files import write_text
lazy from illocute.journal import Journal
lazy from illocute.learning.evidence import Evidence, Progress
lazy from illocute.learning.learner import Judged, Learned, Learner
lazy from illocute.learning.selection import Measure, Method
lazy from illocute.norms import Norm
lazy from illocute.notation import Notation
lazy from illocute.proofs.misses import WhyNot
lazy from illocute.proofs.proof import Proof
lazy from illocute.review import Finding, review
lazy from illocute.rules import Rule
lazy from illocute.sources import Clause
lazy from illocute.store import Store
lazy from illocute.tables import Types
lazy from illocute.terms import Term


class Explained(Protocol):
    """An answer or a reading."""

    @property
    def goal(self) -> Term: ...
    @property
    def context(self) -> Sequence[Term]: ...
    @property
    def proof(self) -> Proof: ...
    @property
    def norm(self) -> Norm | None: ...


class RuleBase(ABC):
    """Parts that a program may never use are imported and built when they are first needed."""

    def __init__(
        self,
        *sources: PathLike,
        compile: bool = True,
        store: PathLike | None = None,
        time_limit: float = 10,
        trusted: bool = False,
    ) -> None:
        lessons = [source for source in sources if _suffix(source) == ".dialogs"]
        theories = [source for source in sources if source not in lessons]
        self._reasoner = Reasoner(
            *theories, compile=compile, time_limit=time_limit, trusted=trusted
        )
        self._journal: Journal | None = None
        self._learner: Learner | None = None
        self._building = threading.RLock()
        self._closed = False
        self._dialogs: dict[str, str] = {}
        if lessons:
            self._student(stored=False).imitate(lessons)
        if store is not None:
            self._journal = Journal(self._reasoner, Store(store))
            try:
                self.learner.refresh()
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the store. Answers that were already given still have their proofs."""
        self._closed = True
        if self._journal is not None:
            self._journal.close()

    @property
    def reasoner(self) -> Reasoner:
        """The core, brought up to date with the store and the evidence."""
        self.catch_up()
        return self._reasoner

    def catch_up(self) -> None:
        """Take in other processes' writes to the store, and weigh the evidence after an edit."""
        if self._closed:
            raise IllocuteError("this knowledge base is closed")
        if self._learner is not None:
            if self._journal is not None:
                self._journal.catch_up()
            self._learner.refresh()

    # Editing

    def load(self, *sources: PathLike) -> None:
        """Load more files or bundled knowledge bases. A store does not record this."""
        lessons = [source for source in sources if _suffix(source) == ".dialogs"]
        with self.reasoner.atomically():
            self._reasoner.load(*(source for source in sources if source not in lessons))
            if lessons:
                self._student(stored=False).imitate(lessons)

    def add(self, text: Clause, notation: Notation | None = None) -> None:
        """Add facts and rules, all or none."""
        self._editor().add(text, notation)

    def remove(self, text: Clause, notation: Notation | None = None) -> None:
        """Remove facts and rules, all or none."""
        self._editor().remove(text, notation)

    def add_facts(
        self, name: str, rows: PathLike | Iterable[Row], types: Types | None = None
    ) -> None:
        """Add a fact `name(...)` for each row of Python values, or of a table's file.

        `types` gives columns' types, by name or by position, where the values should not decide.
        """
        self._editor().add(as_facts(name, rows, types), "prolog")

    # Asking

    def query(self, goal: Question, context: Context = (), values: Values = None) -> list[Answer]:
        """The distinct answers, best first. `values` binds the goal's variables by name.

        So does a t-string: in `t"age({name}, Years)"`, `name` is a value and never code.
        """
        self.catch_up()
        return self._reasoner.query(goal, context, values)

    def query_many(self, goals: Iterable[Question], context: Context = ()) -> list[list[Answer]]:
        return self.reasoner.query_many(goals, context)

    def iterate(
        self, goal: Question, context: Context = (), values: Values = None
    ) -> Iterator[Answer]:
        """The answers of `query`, found as they are needed. It is safe to stop early."""
        return self.reasoner.iterate(goal, context, values)

    def why_not(self, goal: Goal, context: Context = (), values: Values = None) -> WhyNot:
        """The nearest misses, down to the missing fact or the clashing value."""
        return self.reasoner.why_not(self.as_goal(goal, context), context, values)

    def generalize(self, goal: Goal, context: Context = ()) -> list[Rule]:
        """The EGGS rule of each proof."""
        return self.reasoner.generalize(self.as_goal(goal, context), context)

    @abstractmethod
    def as_goal(self, example: Goal, context: Context = ()) -> Goal:
        """The goal that an example stands for."""

    # The theory as a whole

    def compile(self, goals: Iterable[Goal], context: Context = ()) -> list[Term]:
        """Compile each example's group now. Returns the guards of the groups that save work."""
        return self._editor().compile((self.as_goal(e, context) for e in several(goals)), context)

    def export(self, path: PathLike) -> None:
        """Write one Prolog file in which stock SWI-Prolog gives the same answers."""
        write_text(path, program(self.reasoner))

    def draw(self, path: PathLike, result: Explained | None = None) -> None:
        """Draw a result's proof beside the rule made from it, or else the predicates' graph."""
        if result is None:
            pictures.draw_predicates(self.reasoner, path)
            return
        rules = self.reasoner.generalize(result.goal, result.context)
        best = result.norm or max(rules, key=lambda rule: rule.interval, default=None)
        pictures.draw_proof(result.proof, best, path)

    def check(self) -> list[Finding]:
        """Undefined predicates, likely typos, singleton variables and loops through negation."""
        return review(self.reasoner)

    # Learning

    @property
    def learner(self) -> Learner:
        with self._building:
            if self._learner is None:
                self._learner = self._new_learner(self._journal.store if self._journal else Store())
            return self._learner

    def learn(
        self,
        evidence: Evidence,
        method: Method = "confidence",
        threshold: float | None = None,
        *,
        select: Measure = "centre",
        progress: Progress | None = None,
    ) -> Learned:
        """Add a file or rows of judgements to the evidence. Returns the norms."""
        return self._current_learner().learn(evidence, method, threshold, select, progress)

    def confirm(self, answer: Judged, source: str = "", weight: float = 1.0) -> list[Norm]:
        """Record that an answer or a reading was right. Returns the norms that it bears on."""
        return self._current_learner().confirm(answer, source, weight)

    def correct(
        self,
        answer: Judged,
        meant: Judged | Goal | None = None,
        source: str = "",
        weight: float = 1.0,
    ) -> list[Norm]:
        """Record that it was wrong, and optionally what was right."""
        return self._current_learner().correct(answer, meant, source, weight)

    def withdraw(self, source: str | PathLike) -> int:
        """Drop the evidence of a source or a file. Returns how many rows that was."""
        return self._current_learner().withdraw(source)

    def imitate(
        self, path: PathLike | Iterable[PathLike], learner: str = "parametrized"
    ) -> Lessons:
        """Learn rules from files of demonstration dialogs."""
        return self._student(stored=True).imitate(path, learner)

    def predict(self, dialog: str) -> list[Prediction]:
        """The student's next acts, best first, given the start of a dialog."""
        return self._student(stored=True).predict(dialog)

    @abstractmethod
    def _new_learner(self, store: Store) -> Learner:
        """A learner that knows how to make a goal of an utterance and an intention."""

    def _current_learner(self) -> Learner:
        self.catch_up()
        return self.learner

    def _editor(self) -> Reasoner | Journal:
        if self._closed:
            raise IllocuteError("this knowledge base is closed")
        return self._journal or self._reasoner

    def _student(self, *, stored: bool) -> Student:
        edit = (self._editor() if stored else self._reasoner).edit
        store = self._journal.store if self._journal else Store()
        return Student(self.reasoner, edit, self._dialogs, store, stored=stored)


def _suffix(source: PathLike) -> str:
    if not isinstance(source, str | os.PathLike):
        raise IllocuteError(f"a source is a bundled name or a path, not {source!r}")
    return os.path.splitext(source)[1].lower()  # noqa: PTH122
