"""Measure learning from demonstrations: Modayil's Figure 2, a new world, and speed.

python scripts/imitation.py figure docs/demonstrations.svg
python scripts/imitation.py accuracy
python scripts/imitation.py speed
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median, stdev
from tempfile import TemporaryDirectory

from classroom import Demonstration, as_file, simulate
from illocute import KnowledgeBase
from illocute.demonstrations import LEARNERS
from illocute.files import replacing

FOLDS = 5
SIZES = (10, 25, 50, 75, 100, 150, 200, 300, 400, 500)


def taught(dialogs: Sequence[Demonstration], learner: str) -> tuple[KnowledgeBase, float]:
    """A knowledge base that has seen the dialogs, and the seconds that learning took."""
    kb = KnowledgeBase()
    with TemporaryDirectory() as folder:
        path = Path(folder, "lessons.dialogs")
        path.write_text(as_file(dialogs), encoding="utf-8")
        start = time.perf_counter()
        kb.imitate(path, learner)
        return kb, time.perf_counter() - start


def examine(
    lessons: Sequence[Demonstration], exam: Sequence[Demonstration], learner: str
) -> tuple[float, float]:
    """The shares of first predictions that are right and wrong. The rest are silence."""
    with taught(lessons, learner)[0] as kb:
        firsts = [(kb.predict(dialog.start)[:1], dialog.answer) for dialog in exam]
    marks = [str(first[0]) == answer for first, answer in firsts if first]
    return marks.count(True) / len(exam), marks.count(False) / len(exam)


def cross_validate(dialogs: Sequence[Demonstration], learner: str) -> list[float]:
    """The accuracy on each fold."""
    return [
        examine(
            [dialog for index, dialog in enumerate(dialogs) if index % FOLDS != fold],
            dialogs[fold::FOLDS],
            learner,
        )[0]
        for fold in range(FOLDS)
    ]


def figure(output: str) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    dialogs = simulate("paper", max(SIZES), seed=0)
    picture = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = picture.subplots()
    for learner, style in zip(LEARNERS, ("o-", "s--"), strict=True):
        folds = [cross_validate(dialogs[:size], learner) for size in SIZES]
        means, spreads = [mean(fold) for fold in folds], [stdev(fold) for fold in folds]
        axes.errorbar(SIZES, means, spreads, fmt=style, label=learner, capsize=3, markersize=4)
        for size, centre, spread in zip(SIZES, means, spreads, strict=True):
            print(f"{learner:14}{size:4} dialogs  {centre:.2f} ± {spread:.2f}")
    axes.set(xlabel="Number of dialogs", ylabel="Accuracy", xlim=(0, None), ylim=(0, 1.05))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(loc="lower right", frameon=False)
    matplotlib.rcParams["svg.fonttype"] = "none"
    matplotlib.rcParams["svg.hashsalt"] = ""  # The same file each time.
    with replacing(output) as draft:
        picture.savefig(draft, metadata={"Date": None})


def accuracy(seeds: int) -> None:
    print("dialogs  wrong smiles  learner         right  (lowest)   wrong")
    for size, wrong_smiles in ((50, 0), (50, 0.1), (200, 0), (200, 0.1)):
        runs = [simulate("workshop", size + 200, seed, wrong_smiles) for seed in range(seeds)]
        for learner in LEARNERS:
            marks = [examine(run[:size], run[size:], learner) for run in runs]
            right, wrong = zip(*marks, strict=True)
            print(
                f"{size:7}  {wrong_smiles:12.0%}  {learner:14}"
                f"{mean(right):7.1%}  ({min(right):6.1%}) {mean(wrong):7.1%}"
            )


def speed() -> None:
    taught(simulate("workshop", 10, seed=0), "parametrized")  # Imports are not what is timed.
    for size in (1_000, 10_000, 100_000):
        dialogs = simulate("workshop", size + 500, seed=0)
        for learner in LEARNERS:
            kb, seconds = taught(dialogs[:size], learner)
            times = []
            for dialog in dialogs[size:]:
                start = time.perf_counter()
                kb.predict(dialog.start)
                times.append(time.perf_counter() - start)
            print(
                f"{size:7,} dialogs  {learner:14} imitate {seconds:6.2f} s"
                f"   predict {median(times) * 1e3:.2f} ms"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure learning from demonstrations.")
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("figure", help="cross-validate both learners, and draw that")
    command.add_argument("output", help="an SVG or PNG file")
    command.set_defaults(run=figure)
    command = commands.add_parser("accuracy", help="in a new world, with and without wrong smiles")
    command.add_argument("--seeds", type=int, default=50)
    command.set_defaults(run=accuracy)
    commands.add_parser("speed", help="time learning and predicting").set_defaults(run=speed)
    arguments = vars(parser.parse_args())
    arguments.pop("run")(**arguments)


if __name__ == "__main__":
    main()
