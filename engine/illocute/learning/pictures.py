"""Wen's two figures, and a chart of intervals by context."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

lazy from matplotlib.figure import Figure

from illocute.errors import IllocuteError, Place
from illocute.extras import needs
from illocute.files import PathLike, replacing
from illocute.intervals import Interval
from illocute.learning.selection import MEASURES, Measure
from illocute.norms import Norm, prevailing, subsumes
from illocute.terms import Compound, Term, write

type History = Callable[[Norm], Sequence[tuple[int, Interval]]]

_INK = {"belief": "#0072b2", "centre": "#222222", "plausibility": "#d55e00"}
_FAINT = "#b0b7bd"
_PANELS = 6
_BARS = 48


def draw(
    folder: PathLike,
    norms: Sequence[Norm],
    history: History,
    threshold: float | None = None,
    select: Measure = "centre",
) -> list[Path]:
    """Write the three pictures into `folder`, and return their paths."""
    figures = {
        "threshold.png": against_threshold(norms, threshold, select),
        "convergence.png": convergence(norms, history, select),
        "contexts.png": by_context(norms),
    }
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot make this folder: {error.strerror}"
        raise IllocuteError(message, Place(str(folder))) from None
    for name, figure in figures.items():
        with replacing(Path(folder, name)) as draft:
            figure.savefig(draft, dpi=130)
    return [Path(folder, name) for name in figures]


def against_threshold(
    norms: Sequence[Norm], threshold: float | None = None, select: Measure = "centre"
) -> Figure:
    """How many norms each threshold selects, by each measure."""
    figure = _figure(6.4, 4)
    axes = figure.subplots()
    for name, measure in MEASURES.items():
        values = sorted(measure(norm.interval) for norm in norms)
        left = [*range(len(values), -1, -1), 0]
        style = "-" if name == select else ":"
        axes.step([0, *values, 1], left, style, where="post", color=_INK[name], label=f"by {name}")
    if threshold is not None:
        chosen = sum(MEASURES[select](norm.interval) > threshold for norm in norms)
        axes.plot(threshold, chosen, "o", color="#cc0000", label=f"{chosen} at {threshold:g}")
    axes.set(xlabel="threshold", ylabel="norms selected", xlim=(0, 1), ylim=(0, None))
    axes.locator_params(axis="y", integer=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return figure


def convergence(norms: Sequence[Norm], history: History, select: Measure = "centre") -> Figure:
    """The bounds of the strongest norms as their rows came in. The dot is the share of yes."""
    ranked = sorted(norms, key=lambda norm: -MEASURES[select](norm.interval))[:_PANELS]
    rows = max(1, (len(ranked) + 1) // 2)
    figure = _figure(10, 2.7 * rows + 0.4)
    for index, norm in enumerate(ranked, 1):
        axes = figure.add_subplot(rows, min(2, len(ranked)), index)
        seen, intervals = zip(*history(norm), strict=True)
        lower = [interval.belief for interval in intervals]
        upper = [interval.plausibility for interval in intervals]
        axes.fill_between(seen, lower, upper, color=_FAINT, alpha=0.35, linewidth=0)
        axes.plot(seen, upper, color=_INK["plausibility"], label="plausibility")
        axes.plot(seen, lower, color=_INK["belief"], label="belief")
        if (share := _share(norm)) is not None:
            axes.plot(seen[-1], share, "o", color=_INK["centre"], label="share of yes")
        title = f"{_shorten(_claim(norm), 68, 2)}\n{_shorten(_context(norm.conditions), 68, 1)}"
        axes.set_title(title, fontsize=8, loc="left", parse_math=False)
        axes.set(xlabel="rows", ylim=(-0.03, 1.03))
        axes.locator_params(axis="x", integer=True)
        axes.spines[["top", "right"]].set_visible(False)
        if index == 1:
            figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def by_context(norms: Sequence[Norm]) -> Figure:
    """Each claim's interval in each context, for the claims with the most evidence."""
    claims: dict[Term, list[Norm]] = defaultdict(list)
    for norm in norms:
        claims[norm.head].append(norm)
    ranked = sorted(claims.values(), key=lambda group: -max(map(_evidence, group)))
    shown: list[list[Norm]] = []
    for group in ranked:
        if shown and sum(map(len, shown)) + len(group) > _BARS:
            break
        shown.append(group[:_BARS])
    heights = [len(group) + 0.6 for group in shown]
    figure = _figure(9, 1.2 + 0.2 * sum(heights) + 0.42 * len(shown))
    grid = figure.add_gridspec(len(shown) or 1, 1, height_ratios=heights or [1])
    for index, group in enumerate(shown):
        axes = figure.add_subplot(grid[index])
        for row, norm in enumerate(group):
            stands = prevailing([other for other in group if subsumes(other, norm)]) == norm
            bounds = (norm.interval.belief, norm.interval.plausibility)
            axes.plot(bounds, (row, row), linewidth=5, color=_INK["belief"] if stands else _FAINT)
            if (share := _share(norm)) is not None:
                axes.plot(share, row, "o", markersize=3.5, color=_INK["centre"])
        shared = set(group[0].conditions).intersection(*(norm.conditions for norm in group))
        labels = [
            f"{_shorten(_context([c for c in norm.conditions if c not in shared]), 48, 1)}"
            f"  ({_evidence(norm):,.0f})"
            for norm in group
        ]
        axes.set_yticks(range(len(group)), labels, fontsize=8, parse_math=False)
        axes.set_title(_shorten(_claim(group[0]), 84, 2), fontsize=8, loc="left", parse_math=False)
        axes.set(xlim=(-0.01, 1.01), ylim=(len(group) - 0.2, -0.8))
        axes.tick_params(labelbottom=index == len(shown) - 1, length=0)
        axes.grid(axis="x", color="#e6e6e6")
        axes.spines[:].set_visible(False)
    figure.supxlabel(
        "Bar: belief to plausibility. Dot: share of yes. In brackets: rows.\n"
        "Grey: no real difference, so a more general norm is used. "
        f"Showing {sum(map(len, shown))} of {len(norms)} norms.",
        fontsize=8,
    )
    return figure


def _figure(width: float, height: float) -> Figure:
    with needs("plot"):
        from matplotlib.figure import Figure
    return Figure(figsize=(width, height), layout="constrained")


def _claim(norm: Norm) -> str:
    match norm.head:
        case Compound("interpretation", (utterance, intention)):
            return f"{write(utterance, spaced=True)} ⇒ {write(intention, spaced=True)}"
    return write(norm.head, spaced=True)


def _context(conditions: Sequence[Term]) -> str:
    def condition(goal: Term) -> str:
        if isinstance(goal, Compound) and goal.name == "denied":
            return f"¬{write(goal.args[0], spaced=True)}"
        return write(goal, spaced=True)

    return " ∧ ".join(map(condition, conditions)) or "any context"


def _shorten(text: str, width: int, lines: int) -> str:
    wrapped = textwrap.wrap(text, width)
    return "\n".join(wrapped[:lines]) + (" …" if len(wrapped) > lines else "")


def _evidence(norm: Norm) -> float:
    return norm.counts.total if norm.counts else 0


def _share(norm: Norm) -> float | None:
    counts = norm.counts
    return counts.yes / (counts.yes + counts.no) if counts and counts.yes + counts.no else None
