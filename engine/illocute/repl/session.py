"""What the REPL remembers between entries."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from illocute.answers import Answer
from illocute.dialogue.readings import Reading
from illocute.errors import IllocuteError
from illocute.knowledge_base import KnowledgeBase
from illocute.notation import Notation
from illocute.table_files import loadable
from illocute.terms import Term
lazy from illocute.dialogue.decisions import Decision

type Undo = Callable[[], object]
type Change = Callable[[KnowledgeBase], Undo]


@dataclass
class Step:
    """A change, which can be taken back, and made again on a reloaded knowledge base."""

    title: str
    change: Change
    undo: Undo
    is_stored: bool


@dataclass
class Session:
    opener: Callable[[], KnowledgeBase]
    sources: list[str]
    stored: bool
    """Whether a store keeps the edits and the evidence."""
    context: tuple[Term, ...] = ()
    notation: Notation = "prolog"
    timing: bool = False
    asked: str = ""
    results: Sequence[Answer | Reading] = ()
    question: Decision | None = None
    steps: list[Step] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.kb = self.opener()

    def result(self, number: str) -> Answer | Reading:
        if not self.results:
            raise IllocuteError("there is no answer or reading to refer to; ask something first")
        count = len(self.results)
        if number and not (number.isdecimal() and len(number) < 10 and 1 <= int(number) <= count):
            raise IllocuteError(f"expected a number from 1 to {count}, but found {number}")
        return self.results[int(number or 1) - 1]

    def make(self, title: str, change: Change, *, storable: bool = True) -> None:
        self.steps.append(Step(title, change, change(self.kb), storable and self.stored))

    def edit(self, verb: str, text: str) -> None:
        """`add` or `remove`."""

        def change(kb: KnowledgeBase) -> Undo:
            restore = kb.reasoner.checkpoint()
            getattr(kb, verb)(text)
            if not self.stored:
                return restore
            # Other processes may have read the edit, so a store can only record its opposite.
            return lambda: (self.kb.remove if verb == "add" else self.kb.add)(text)

        self.make(f"{verb} {text}", change)

    def load(self, source: str, types: Sequence[str]) -> None:
        def change(kb: KnowledgeBase) -> Undo:
            restore = kb.reasoner.checkpoint()
            kb.load(*loadable([source], types))
            return restore

        self.make(f"load {source}", change, storable=False)
        self.sources.append(source)

    def judge(self, title: str, record: Callable[[KnowledgeBase, str], object]) -> None:
        """`record` gets a name for its source, by which the verdicts can be withdrawn."""
        source = f"repl {os.urandom(4).hex()}"

        def change(kb: KnowledgeBase) -> Undo:
            record(kb, source)
            return lambda: self.kb.withdraw(source)

        self.make(title, change)

    def suppose(self, title: str, facts: tuple[Term, ...]) -> None:
        before = self.context

        def change(_: KnowledgeBase) -> Undo:
            self.context = facts
            return lambda: setattr(self, "context", before)

        self.make(title, change, storable=False)

    def undo(self) -> str:
        if not self.steps:
            raise IllocuteError("there is nothing to undo")
        self.steps[-1].undo()
        return self.steps.pop().title

    def reload(self) -> None:
        """Read the files again and repeat the changes. If that fails, nothing changes."""
        kb, context = self.opener(), self.context
        try:
            undos = [step.undo if step.is_stored else step.change(kb) for step in self.steps]
        except BaseException:
            kb.close()
            raise
        finally:
            self.context = context
        self.kb.close()
        self.kb = kb
        for step, undo in zip(self.steps, undos, strict=True):
            step.undo = undo
