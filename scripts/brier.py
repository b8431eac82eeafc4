"""Cross-validate learned intervals by source, beside each utterance's plain frequency."""

import argparse
import csv
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from illocute import KnowledgeBase
from illocute.learning.selection import METHODS, Method

type Row = dict[str, str]


def frequencies(train: list[Row], test: list[Row]) -> list[float]:
    said = defaultdict(list)
    for row in train:
        said[row["utterance"], row["intention"]].append(row["verdict"] == "yes")
    return [fmean(said[row["utterance"], row["intention"]] or [0.5]) for row in test]


def midpoints(train: list[Row], test: list[Row], method: Method) -> list[float]:
    def midpoint(row: Row) -> float:
        intention = kb.parse(row["intention"])
        readings = kb.interpret(row["utterance"], [row["context"]] if row["context"] else [])
        return next((r.interval.centre for r in readings if r.intent == intention), 0.5)

    with KnowledgeBase() as kb:
        kb.learn(train, method=method)
        return [midpoint(row) for row in test]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evidence", type=Path, help="a CSV file of yes and no, with sources")
    parser.add_argument("--folds", type=int, help="(default: leave one source out)")
    arguments = parser.parse_args()
    with arguments.evidence.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    sources = sorted({row["source"] for row in rows})
    folds = arguments.folds or len(sources)
    errors: dict[str, list[float]] = defaultdict(list)
    for fold in range(folds):
        held_out = set(sources[fold::folds])
        train = [row for row in rows if row["source"] not in held_out]
        test = [row for row in rows if row["source"] in held_out]
        forecasts: dict[str, list[float]] = {
            "plain frequency": frequencies(train, test),
            **{method: midpoints(train, test, method) for method in METHODS},
            "confidence, no context": midpoints(
                [{**row, "context": ""} for row in train], test, "confidence"
            ),
        }
        for name, forecast in forecasts.items():
            pairs = zip(forecast, test, strict=True)
            errors[name] += [(p - (row["verdict"] == "yes")) ** 2 for p, row in pairs]
    print(f"{len(rows):,} rows, {len(sources)} sources, {folds} folds")
    for name, squares in errors.items():
        change = fmean(squares) / fmean(errors["plain frequency"]) - 1
        print(f"{name:24}{fmean(squares):.4f}  {change:+.1%}")


if __name__ == "__main__":
    main()
