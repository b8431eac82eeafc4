"""The cue-based model: the act that a turn's surface makes most probable."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, get_args

import numpy as np

from illocute.cues import archive
from illocute.cues.corpus import Corpus, read_corpus
from illocute.cues.decisions import Cue, Decision
from illocute.cues.evaluation import Evaluation
from illocute.cues.styles import Styles, punctuated
from illocute.cues.tree import Tree
from illocute.cues.turns import Batch, Measures, Turn, listed
from illocute.errors import IllocuteError, Place
from illocute.extras import needs
from illocute.files import PathLike
from illocute.rules import Rule

type Method = Literal["context", "bayes", "tree"]


@dataclass(frozen=True, slots=True, eq=False)
class CueModel:
    """Tags each turn of a dialogue from that turn and the ones before it.

    Make one with `train` or `load`. It never changes, so threads can share it.
    """

    method: str
    acts: tuple[str, ...]
    cues: tuple[str, ...]
    """The names of the numeric cues that it reads."""
    _fitted: archive.Fitted = field(repr=False)

    @classmethod
    def train(
        cls,
        path: PathLike,
        method: Method = "context",
        *,
        cues: Sequence[str] = (),
        punctuation: bool = True,
        progress: Callable[[str], object] = lambda stage: None,
    ) -> CueModel:
        """Learn from a table with the columns `dialogue`, `speaker`, `text` and `act`.

        `cues` names further columns that hold numbers; a tree reads those and `act` alone.
        The model reads text with punctuation and without, as a recognizer gives it. Turn
        `punctuation` off for one that always ignores marks and capitals, in half the time and room.
        """
        names = _cue_names(method, cues)
        with needs("cues"):
            from threadpoolctl import threadpool_limits

            from illocute.cues import growing, training
        progress("reading the table")
        corpus = read_corpus(path, names, speech=method != "tree")
        acts, labels = corpus.labels()
        for name, column in zip(names, corpus.batch.measures.T, strict=True):
            if np.isnan(column).all():
                raise IllocuteError(f"the column {name!r} has no numbers", Place(corpus.source))
        if method == "tree":
            return cls(method, acts, names, growing.grow(corpus.batch.measures, labels))
        fit = training.naive_bayes if method == "bayes" else training.context_model
        # The matrices are small: more threads only wait for each other, and change the rounding.
        with threadpool_limits(1):
            spoken = fit(corpus.batch, labels, False, progress)
            if not (punctuation and punctuated(corpus.batch).any()):
                return cls(method, acts, names, spoken)
            written = fit(corpus.batch, labels, True, progress)
        return cls(method, acts, names, Styles(written, spoken))

    @classmethod
    def load(cls, path: PathLike) -> CueModel:
        """Read a file that `save` wrote. Anything else is refused, and nothing in it is run."""
        return cls(*archive.read(path))

    def save(self, path: PathLike) -> None:
        archive.write(path, (self.method, self.acts, self.cues, self._fitted))

    def tag(self, turns: Iterable[Turn]) -> list[str]:
        """One act for each `(speaker, text)` of one dialogue."""
        return self._tag(self._batch([turns]))

    def tag_many(self, dialogues: Iterable[Iterable[Turn]]) -> list[list[str]]:
        """`tag` for each dialogue, which is quicker when they are short."""
        given = listed(dialogues, "the batch", "dialogues")
        whole = [list(listed(turns, "a dialogue", "(speaker, text) pairs")) for turns in given]
        acts = self._tag(self._batch(whole))
        return [acts[a:b] for a, b in pairwise(np.cumsum([0, *map(len, whole)]))]

    def explain(self, turns: Iterable[Turn]) -> list[Decision]:
        """`tag`, with each act's probability, its rival, and the cues that decided."""
        return list(self.decide(self._batch([turns])))

    def probabilities(self, text: str, cues: Measures | None = None) -> dict[str, float]:
        """Every act's probability for a sentence on its own, the most probable first."""
        (shares,) = next(self._fitted.probabilities(self._batch([[_lone(text, cues)]])))
        return {self.acts[act]: float(shares[act]) for act in np.argsort(-shares, kind="stable")}

    def why(self, text: str, cues: Measures | None = None) -> Decision:
        """`explain` for a sentence on its own."""
        return self.explain([_lone(text, cues)])[0]

    def evaluate(self, path: PathLike) -> Evaluation:
        """Tag a table, and compare with its `act` column, which the tagging never sees."""
        corpus = self.read(path, labelled=True)
        return Evaluation.of(corpus.acts, self._tag(corpus.batch))

    def rules(self) -> list[Rule]:
        """A tree's leaves, as rules for `act/1` over facts `cue(Name, Value)`."""
        if not isinstance(self._fitted, Tree):
            raise IllocuteError(f"only a tree has rules, and this model's method is {self.method}")
        return self._fitted.rules(self.acts, self.cues)

    def read(self, path: PathLike, *, labelled: bool = False) -> Corpus:
        """A table with the columns that this model needs."""
        corpus = read_corpus(path, self.cues, labelled=labelled, speech=self.method != "tree")
        if stray := self._stray(corpus.batch):
            raise IllocuteError(stray[1], Place(corpus.source, corpus.lines[stray[0]]))
        return corpus

    def decide(self, batch: Batch, *, grounds: bool = True) -> Iterator[Decision]:
        """A decision for each turn of a table that `read` gave, with its cues if `grounds`."""
        if not len(batch):
            return
        ranked = [
            (top := np.argsort(-block, kind="stable")[:, :2], np.take_along_axis(block, top, 1))
            for block in self._fitted.probabilities(batch)
        ]
        contests, shares = (np.concatenate(part) for part in zip(*ranked, strict=True))
        reasons = self._fitted.grounds(batch, contests, self.acts, self.cues)
        for (act, rival), (first, second) in zip(contests.tolist(), shares.tolist(), strict=True):
            found = sorted(next(reasons), key=lambda cue: -cue[1]) if grounds else ()
            cues = tuple(Cue(*cue) for cue in found)
            yield Decision(self.acts[act], first, self.acts[rival], second, cues)

    def _tag(self, batch: Batch) -> list[str]:
        blocks = self._fitted.probabilities(batch)
        return [self.acts[act] for block in blocks for act in block.argmax(1).tolist()]

    def _batch(self, dialogues: Iterable[Iterable[Turn]]) -> Batch:
        batch = Batch.of(dialogues, self.cues)
        if stray := self._stray(batch):
            raise IllocuteError(f"turn {batch.depths[stray[0]] + 1}: {stray[1]}")
        return batch

    def _stray(self, batch: Batch) -> tuple[int, str] | None:
        if isinstance(self._fitted, Tree) and (stray := self._fitted.stray(batch, self.cues)):
            return stray[0], f"the tree needs a number for the cue {stray[1]!r}"
        return None


def _lone(text: str, cues: Measures | None) -> Turn:
    return ("speaker", text) if cues is None else ("speaker", text, cues)


def _cue_names(method: str, cues: Sequence[str]) -> tuple[str, ...]:
    if method not in get_args(Method.__value__):
        raise IllocuteError(
            f"{method!r} is not a method: use {', '.join(get_args(Method.__value__))}"
        )
    given = listed(cues, "cues", "column names")
    names = tuple(dict.fromkeys(str(name).strip().lower() for name in given))
    if method == "tree" and not names:
        raise IllocuteError("a tree needs numeric cues: name the columns that hold them")
    if taken := [name for name in names if name in ("dialogue", "speaker", "text", "act")]:
        raise IllocuteError(f"the column {taken[0]!r} cannot be a numeric cue")
    return names
