"""The figures in docs/cues.md: accuracy and speed of the cue models, and AIRBUS's anticipation.

Each FOLDER holds train.tsv and dev.tsv. Models learn from train.tsv and are scored on dev.tsv.
With --tuning, every fifth dialogue of train.tsv is scored instead, and dev.tsv is never opened.
"""

import argparse
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from illocute.cues import Airbus, CueModel
from illocute.cues.corpus import read_corpus

type Row = tuple[str, str, str]
"""Speaker, text and act."""
type Dialogue = list[tuple[str, str]]
type Tagger = Callable[[list[Dialogue]], list[list[str]]]

_TIMED_TURNS = 30_000
_RUNS = 5


def read(path: Path) -> list[list[Row]]:
    corpus = read_corpus(path)
    dialogues: dict[str, list[Row]] = {}
    for name, *row in zip(
        corpus.dialogues, corpus.speakers, corpus.batch.texts, corpus.acts, strict=True
    ):
        dialogues.setdefault(name, []).append((row[0], row[1], row[2]))
    return list(dialogues.values())


def write(path: Path, dialogues: list[list[Row]]) -> Path:
    lines = ("\t".join([str(n), *row]) for n, rows in enumerate(dialogues) for row in rows)
    path.write_text("\n".join(["dialogue\tspeaker\ttext\tact", *lines, ""]), encoding="utf-8")
    return path


def spoken(dialogues: list[list[Row]]) -> list[list[Row]]:
    """As a speech recognizer would give them."""
    marks = re.compile(r"[^\w\s'-]")
    return [[(who, marks.sub(" ", text.lower()), act) for who, text, act in d] for d in dialogues]


def unlabelled(dialogues: list[list[Row]]) -> list[Dialogue]:
    return [[(speaker, text) for speaker, text, _ in rows] for rows in dialogues]


def linear_baseline(dialogues: list[list[Row]]) -> Tagger:
    """A support-vector machine on word n-grams and the previous turn, as a user might write it."""

    def terms(pair: tuple[tuple[str, str], tuple[str, str]]) -> Iterable[str]:
        (other, before), (speaker, text) = pair
        now, then = (["^", *re.findall(r"[\w'-]+|\S", t.lower()), "$"] for t in (text, before))
        own = speaker == other
        yield from now
        for size in 2, 3:
            yield from map(" ".join, zip(*(now[n:] for n in range(size)), strict=False))
        yield from (f"{own}", f"{own}<{then[1]}", f"{own}>{then[-2]}", f"{own} {then[-2]} {now[1]}")

    def pairs(given: list[Dialogue]) -> list[Any]:
        return [pair for turns in given for pair in zip([("", ""), *turns], turns, strict=False)]

    vectorizer = TfidfVectorizer(analyzer=terms, min_df=2, binary=True, use_idf=False)
    model = make_pipeline(vectorizer, LinearSVC(C=0.5, tol=0.01, random_state=0))
    model.fit(pairs(unlabelled(dialogues)), [act for rows in dialogues for *_, act in rows])
    return lambda given: [list(model.predict(pairs(given)))]


def accuracy(tagger: Tagger, dialogues: list[list[Row]]) -> str:
    """With the half-width of a 95% interval, from resampling whole dialogues."""
    chosen = iter([act for acts in tagger(unlabelled(dialogues)) for act in acts])
    right = np.array([sum(next(chosen) == act for *_, act in rows) for rows in dialogues])
    sizes = np.array([len(rows) for rows in dialogues])
    draws = np.random.default_rng(0).integers(len(sizes), size=(2000, len(sizes)))
    spread = 1.96 * np.std(right[draws].sum(1) / sizes[draws].sum(1))
    return f"{right.sum() / sizes.sum():.2%} ± {100 * spread:.1f}"


def speed(tagger: Tagger, dialogues: list[Dialogue]) -> str:
    """Turns for each second of processor time: the median run, and the range."""
    turns = sum(map(len, dialogues))
    repeats = -(-_TIMED_TURNS // turns)
    rates = []
    for _ in range(_RUNS):
        start = time.process_time()
        tagger(dialogues * repeats)
        rates.append(turns * repeats / (time.process_time() - start))
    return f"{statistics.median(rates):,.0f} a second ({min(rates):,.0f} to {max(rates):,.0f})"


def report(train: list[list[Row]], test: list[list[Row]], folder: Path) -> None:
    table = write(folder / "train.tsv", train)
    start = time.process_time()
    model = CueModel.train(table)
    print(f"  training: {time.process_time() - start:.0f} s")
    model.save(folder / "model")
    print(f"  file: {(folder / 'model').stat().st_size / 1e6:.0f} MB")
    taggers = {"context": model.tag_many, "bayes": CueModel.train(table, "bayes").tag_many}
    for marks, seen, unseen in (True, train, test), (False, spoken(train), spoken(test)):
        print("  as transcribed" if marks else "  without punctuation or capitals")
        for name, tagger in (taggers | {"linear baseline": linear_baseline(seen)}).items():
            print(f"    {name}: {accuracy(tagger, unseen)}, {speed(tagger, unlabelled(unseen))}")
        scores = Airbus.train(table, punctuation=marks).evaluate(write(folder / "test.tsv", unseen))
        print("    AIRBUS:", str(scores).replace("\n", "\n      "), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--tuning", action="store_true")
    arguments = parser.parse_args()
    for source in arguments.folders:
        train = read(source / "train.tsv")
        if arguments.tuning:
            train, test = [rows for n, rows in enumerate(train) if n % 5], train[::5]
        else:
            test = read(source / "dev.tsv")
        with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
            print(source.name)
            report(train, test, Path(folder))


if __name__ == "__main__":
    main()
