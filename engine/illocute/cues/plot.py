"""A picture of one utterance's course: the acts' probabilities, the entropy, the divergence."""

import warnings
from pathlib import Path

lazy from matplotlib.figure import Figure

from illocute.errors import IllocuteError, Place, Refused
from illocute.extras import needs
from illocute.files import PathLike, replacing
lazy from illocute.cues.course import Course

_FORMATS = ("png", "svg", "pdf")
_MOST_WORDS = 200
_INKS = ("#0072b2", "#e69f00", "#cc79a7", "#56b4e9", "#777777")
_REPLY, _REPAIR, _PLAIN = "#009e73", "#d55e00", "#444444"
_NOTICEABLE = 0.05


def plot_course(course: Course, path: PathLike) -> None:
    if (kind := Path(path).suffix.lower()[1:]) not in _FORMATS:
        raise IllocuteError("a plot's name must end in .png, .svg or .pdf", Place(str(path)))
    if course.words > _MOST_WORDS:
        raise Refused(f"a plot shows at most {_MOST_WORDS} words, and this has {course.words:,}")
    drawn = figure(course)
    with replacing(path) as draft, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        drawn.savefig(draft, format=kind, dpi=130)


def figure(course: Course) -> Figure:
    with needs("plot"):
        from matplotlib.figure import Figure
    steps, places = course.steps, range(len(course.steps))
    drawn = Figure(figsize=(max(7, 2.6 + 0.5 * len(steps)), 5.4), layout="constrained")
    acts, entropy, divergence = drawn.subplots(3, sharex=True, height_ratios=(5, 2, 2))

    peaks = {act: max(step.probabilities[act] for step in steps) for act in steps[0].probabilities}
    ranked = sorted(peaks, key=lambda act: (act != course.act, -peaks[act]))
    shown = [act for act in ranked[: len(_INKS)] if peaks[act] >= _NOTICEABLE or act == course.act]
    lines = [
        acts.plot(places, [step.probabilities[act] for step in steps], "o-", color=ink, ms=4)[0]
        for act, ink in zip(shown, _INKS, strict=False)
    ]
    legend = acts.legend(lines, map(_label, shown), loc="upper left", bbox_to_anchor=(1, 1))
    legend.set_frame_on(False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    acts.set(ylabel="probability", ylim=(-0.03, 1.05))

    entropy.plot(places, [step.entropy for step in steps], "o-", color=_PLAIN, ms=4)
    inks = [_REPAIR if step.needs_repair else _PLAIN for step in steps]
    divergence.bar(places, [step.divergence for step in steps], width=0.35, color=inks)
    for axes, name, level, meaning, ink in [
        (entropy, "entropy", course.reply_below, "reply below", _REPLY),
        (divergence, "divergence", course.repair_above, "repair above", _REPAIR),
    ]:
        axes.axhline(level, color=ink, linestyle="--", linewidth=1, label=f"{meaning} {level:g}")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        axes.set(ylabel=f"{name}\n(bits)", ylim=(0, 1.1 * axes.get_ylim()[1]))

    words = [_label(step.word) for step in steps]
    tilt = 45 if max(map(len, words)) > 8 else 0
    divergence.set_xticks(places, words, rotation=tilt, parse_math=False)
    for axes in acts, entropy, divergence:
        axes.spines[["top", "right"]].set_visible(False)
        if course.reply_at is not None:
            axes.axvline(course.reply_at, color=_REPLY, alpha=0.2, linewidth=10, zorder=0)
    if course.reply_at is not None:
        acts.text(course.reply_at, 1.07, "a reply can start", color=_REPLY, ha="center")
    return drawn


def _label(text: str) -> str:
    printable = "".join(char if char.isprintable() else "?" for char in text)
    return printable if len(printable) <= 24 else f"{printable[:23]}…"
