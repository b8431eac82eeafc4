"""Tables of dialogues: one turn a row, in the order spoken."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from illocute.cues.turns import Batch, Ints
from illocute.errors import IllocuteError, Place, Refused
from illocute.files import PathLike
from illocute.tables import Table, read_table

MAX_ACTS = 500

_SPEECH = ("dialogue", "speaker", "text")
_NOT_MEASURED = {"", "na", "n/a", "nan", "null", "none", "#n/a", "--undefined--"}


@dataclass(frozen=True, slots=True)
class Corpus:
    """A table's turns, grouped by dialogue. Each list has an item for each row of the batch."""

    source: str
    batch: Batch
    lines: list[int]
    dialogues: list[str]
    speakers: list[str]
    acts: list[str]

    def labels(self) -> tuple[tuple[str, ...], Ints]:
        """The acts there are to learn, and the index of each turn's."""
        acts = tuple(sorted(set(self.acts)))
        if len(acts) < 2:
            message = f"every turn has the act {acts[0]!r}; a model needs at least two acts"
            raise IllocuteError(message, Place(self.source))
        if len(acts) > MAX_ACTS:
            message = f"the table has {len(acts):,} different acts, past the limit of {MAX_ACTS}"
            raise Refused(message, Place(self.source))
        index = {act: number for number, act in enumerate(acts)}
        return acts, np.array([index[act] for act in self.acts], np.int64)


def read_corpus(
    path: PathLike, cues: Sequence[str] = (), *, labelled: bool = True, speech: bool = True
) -> Corpus:
    """Read the columns that `cues` names, `act` if `labelled`, and the words if `speech`."""
    required = (*(_SPEECH if speech else ()), *(("act",) if labelled else ()), *cues)
    table = read_table(path, required=[required], optional=() if speech else _SPEECH)
    columns = [table.columns.index(name) if name in table.columns else -1 for name in _SPEECH]
    act = table.columns.index("act") if labelled else -1
    filled = [name for name in ("dialogue", "speaker", "act") if name in required]
    needed = [table.columns.index(name) for name in filled]
    numeric = [table.columns.index(cue) for cue in cues]

    groups: dict[str, list[tuple[int, str, str, str, str, list[float]]]] = {}
    for line, cells in table.rows:
        for column in needed:
            if not cells[column]:
                raise IllocuteError(f"this row has no {table.columns[column]}", table.place(line))
        cells.append("")  # What an absent column reads.
        dialogue, speaker, text = cells[columns[0]], cells[columns[1]], cells[columns[2]]
        measures = [_measure(table, cells, line, column) for column in numeric]
        row = (line, dialogue, speaker, text, cells[act], measures)
        groups.setdefault(dialogue.casefold(), []).append(row)
    if not groups:
        raise IllocuteError("the table has no rows", Place(table.source))

    rows = (row for group in groups.values() for row in group)
    lines, dialogues, speakers, texts, acts, numbers = map(list, zip(*rows, strict=True))
    voices: dict[str, int] = {}
    batch = Batch(
        texts,
        np.array([voices.setdefault(name.casefold(), len(voices)) for name in speakers], np.int64),
        np.concatenate([np.arange(len(group)) for group in groups.values()]),
        np.array(numbers, np.float64),
    )
    return Corpus(table.source, batch, lines, dialogues, speakers, _one_spelling(acts))


def _measure(table: Table, cells: list[str], line: int, column: int) -> float:
    if cells[column].lower() in _NOT_MEASURED:
        return math.nan
    number = table.number(cells[column], line, table.columns[column])
    if not abs(number) < 1e300:
        raise IllocuteError(f"the {table.columns[column]} is too large", table.place(line))
    return float(number)


def _one_spelling(acts: list[str]) -> list[str]:
    """Acts that differ only in letter case are one act, spelled the commonest way."""
    counts = Counter(acts)
    usual = {act.casefold(): act for act in sorted(counts, key=lambda act: (counts[act], act))}
    return [usual[act.casefold()] for act in acts]
