"""The dialogue so far, as numbers: what earlier turns looked like, and who has held the floor.

Row i is computed from rows before i alone, and from the model's own view of them, never a label.
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from illocute.cues.turns import Batch, Floats, Ints

WINDOW = 24
"""How many turns back the model looks."""

_FLOOR = 8
_FADING = 0.88
_VIEWS = (
    "the speaker's last turn",
    "the speaker's last turn but one",
    "the last turn by another",
    "the last turn but one by another",
    "the speaker's recent turns",
    "others' recent turns",
)
_FLOOR_WIDTH = 4 * _FLOOR + 2 * len(_VIEWS) + 1


def width(acts: int) -> int:
    return len(_VIEWS) * acts + _FLOOR_WIDTH


def history(batch: Batch, looks: Floats, lengths: Ints) -> Floats:
    """A row for each turn. `looks` says how much each turn looks like each act, from 0 to 1."""
    ago = np.arange(1, WINDOW + 1, dtype=np.float32)
    speakers = _earlier(batch.speakers)
    within = ago <= batch.depths[:, None]
    own = within & (speakers == batch.speakers[:, None])
    other = within & ~own
    mine, theirs = own.cumsum(1, dtype=np.int8), other.cumsum(1, dtype=np.int8)
    fading = (2 * (1 - _FADING) * _FADING ** np.arange(-1, WINDOW)).astype(np.float32)
    views = [
        *(own & (mine == nth) for nth in (1, 2)),
        *(other & (theirs == nth) for nth in (1, 2)),
        own * fading[mine],
        other * fading[theirs],
    ]
    attention = np.stack(views, axis=1, dtype=np.float32)

    size = (np.log1p(lengths) / 3).astype(np.float32)
    # BLAS takes its windows oldest first.
    seen = np.ascontiguousarray(attention[:, :, ::-1]) @ _windows(looks).transpose(0, 2, 1)
    sizes = _earlier(size)
    recent = [own, own * sizes, other * sizes, within & (speakers == speakers[:, :1])]
    parts = [
        seen.reshape(len(batch), -1),
        *(part[:, :_FLOOR] for part in recent),
        np.einsum("tvw,tw->tv", attention, sizes),
        attention @ (1 / ago),
        size[:, None],
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def named(values: Floats, effects: Floats, acts: Sequence[str]) -> list[tuple[str, float]]:
    """One row's effects on a decision, summed into parts that a person can follow."""
    views = slice(len(_VIEWS) * len(acts))
    shape = (len(_VIEWS), len(acts))
    parts = zip(_VIEWS, values[views].reshape(shape), effects[views].reshape(shape), strict=True)
    return [
        *(
            (f"{view} looked like {acts[int(looks.argmax())]}", float(effect.sum()))
            for view, looks, effect in parts
            if looks.any()
        ),
        ("who has spoken lately, and at what length", float(effects[views.stop :].sum())),
    ]


def _windows(values: Floats | Ints) -> Floats:
    """For each row, the rows before it along a new last axis, oldest first."""
    blank = np.zeros((WINDOW, *values.shape[1:]), values.dtype)
    return sliding_window_view(np.concatenate([blank, values[:-1]]), WINDOW, axis=0)


def _earlier(values: Floats | Ints) -> Floats:
    return _windows(values)[:, ::-1]
