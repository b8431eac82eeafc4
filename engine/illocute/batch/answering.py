"""One JSON document for each goal or utterance."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Literal

from illocute.batch import chunks
from illocute.batch.recipe import Recipe
from illocute.contexts import Goal
from illocute.display import (
    Document,
    answer_document,
    decision_document,
    error_kind,
    reading_document,
    why_not_document,
)
from illocute.errors import IllocuteError
from illocute.knowledge_base import KnowledgeBase
lazy from illocute.cues import CueModel
lazy from illocute.notation import Notation

# A dataclass evaluates its annotations, which would load SciPy. An alias stays lazy.
type Cues = CueModel


@dataclass(frozen=True)
class Task:
    """What to do with each line."""

    verb: Literal["query", "interpret"]
    context: tuple[str, ...] = ()
    why: bool = False
    notation: Notation | None = None
    cues: Cues | None = None

    def document(self, kb: KnowledgeBase, text: str) -> Document:
        """An error is part of the document, with its kind."""
        key = "answers" if self.verb == "query" else "readings"
        try:
            if self.verb != "query":
                return {"input": text} | self._interpreted(kb, text)
            answers = kb.query(self._goal(kb, text), self.context)
            found = [answer_document(answer, why=self.why) for answer in answers]
            document: Document = {"input": text, key: found}
            if self.why and not found:
                misses = kb.reasoner.why_not(self._goal(kb, text), self.context)
                document["why_not"] = why_not_document(misses)
            return document
        except IllocuteError as error:
            fault = {"kind": error_kind(error), "message": str(error)}
            return {"input": text, key: [], "error": fault}

    def _goal(self, kb: KnowledgeBase, text: str) -> Goal:
        return kb.reasoner.parse(text, self.notation, goal=True) if self.notation else text

    def _interpreted(self, kb: KnowledgeBase, text: str) -> Document:
        readings = kb.interpret(text, self.context, notation=self.notation, cues=self.cues)
        found = [reading_document(reading, why=self.why) for reading in readings]
        return {"readings": found, "decision": decision_document(kb.decide(readings))}


def answer_lines(
    recipe: Recipe, task: Task, lines: Iterable[str], executor: Executor | None = None
) -> Iterator[Document]:
    """Without an executor each line is answered as it arrives, so a pipe can be a dialogue."""
    size = chunks.SIZE if executor else 1
    for found in chunks.run(partial(_answer, recipe, task), chunks.numbered(lines), executor, size):
        yield from found


def _answer(recipe: Recipe, task: Task, chunk: list[chunks.Line]) -> list[Document]:
    kb = recipe.shared()
    return [{"line": number} | task.document(kb, text) for number, text in chunk]
