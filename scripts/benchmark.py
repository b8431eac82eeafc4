"""Time illocute beside its peers, and check that their answers agree. Prints a Markdown table."""

import argparse
import tempfile
from pathlib import Path
from statistics import median

from bench import bulk, examples, graphs, plans, sally, search
from bench.timing import Row

PARTS = {
    module.__name__.removeprefix("bench."): module
    for module in (plans, sally, search, graphs, bulk, examples)
}


def plot(rows: list[Row], path: str) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8.5, 0.8 + 0.3 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for place, row in enumerate(rows):
        ratio = median(row.ratios)
        axes.plot(
            [1, ratio],
            [place] * 2,
            color="#0072b2" if ratio >= 1 else "#d55e00",
            linewidth=8,
            solid_capstyle="butt",
        )
        axes.plot([min(row.ratios), max(row.ratios)], [place] * 2, color="#222222", linewidth=1)
        if row.target:
            axes.plot(row.target, place, "|", color="#222222", markersize=13, markeredgewidth=2)
    labels = [f"{row.work.replace('`', '')} / {row.against}" for row in rows]
    axes.set_yticks(range(len(rows)), labels, fontsize=8)
    axes.set(xscale="log", xlabel="Times as fast (upright marks are targets)")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.axvline(1, color="#888888", linewidth=0.8)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    matplotlib.rcParams["svg.fonttype"] = "none"
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--plot", metavar="FILE")
    arguments = parser.parse_args()
    print("| Work | Against | illocute | The other | Times as fast | Target |")
    print("| --- | --- | --- | --- | --- | --- |")
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.parts or list(PARTS)[:-1]:
            for row in PARTS[name].rows(Path(folder)):
                rows.append(row)
                print(row, flush=True)
    if arguments.plot:
        plot(rows, arguments.plot)


if __name__ == "__main__":
    main()
