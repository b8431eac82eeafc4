"""Kill two processes while they write to one store, and check that nothing acknowledged is lost."""

import argparse
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from illocute import KnowledgeBase

ROWS = 5


@dataclass
class Outcome:
    acknowledged: set[tuple[str, str]] = field(default_factory=set)
    lost: set[tuple[str, str]] = field(default_factory=set)
    torn: set[str] = field(default_factory=set)
    kills: int = 0
    hot_journals: int = 0


def write_forever(path: Path, writer: str) -> None:
    """Write edits of two facts and batches of several rows, and say so once each has returned."""
    kb = KnowledgeBase(store=path)
    for number in itertools.count():
        name = f"{writer}_{number}"
        kb.add(f"first({name}). second({name}).")
        os.write(1, f"edit {name}\n".encode())
        kb.learn([{"goal": f"good({name})", "verdict": "yes", "source": n} for n in range(ROWS)])
        os.write(1, f"rows {name}\n".encode())


def kill_writers(path: Path, names: list[str], delay: float, outcome: Outcome) -> None:
    writers = [
        subprocess.Popen([sys.executable, __file__, "--write", path, name], stdout=subprocess.PIPE)
        for name in names
    ]
    said = []
    try:
        for writer in writers:
            assert writer.stdout is not None
            said += [writer.stdout.readline(), writer.stdout.readline()]
        time.sleep(delay)
        if any(writer.poll() is not None for writer in writers):
            raise RuntimeError("a writer stopped by itself")
    finally:
        for writer in writers:
            writer.kill()
    for writer in writers:
        assert writer.stdout is not None
        with writer:
            said += writer.stdout.readlines()
    outcome.kills += len(writers)
    outcome.hot_journals += Path(f"{path}-journal").exists()
    outcome.acknowledged |= {(kind, name) for kind, name in (s.decode().split() for s in said)}


def audit(path: Path, prefix: str, outcome: Outcome) -> None:
    with KnowledgeBase(store=path) as kb:
        first, second = ({str(a["X"]) for a in kb.query(f"{p}(X)")} for p in ("first", "second"))
        rows = {
            str(a["X"]): a.norm.counts.yes for a in kb.query("good(X)") if a.norm and a.norm.counts
        }
    found = {("edit", name) for name in first} | {("rows", name) for name in rows}
    outcome.lost |= {w for w in outcome.acknowledged if w[1].startswith(prefix)} - found
    outcome.torn |= (first ^ second) | {name for name, count in rows.items() if count != ROWS}


def trial(folder: Path, kills: int) -> Outcome:
    """Each store takes ten kills, so that writers start on what the last kill left behind."""
    draw = random.Random(0)
    outcome = Outcome()
    for turn in range(kills // 2):
        prefix = f"s{turn // 5}_"
        path = folder / f"{prefix}.db"
        kill_writers(path, [f"{prefix}{turn}{side}" for side in "ab"], draw.random() / 10, outcome)
        if turn % 5 == 4 or turn == kills // 2 - 1:
            audit(path, prefix, outcome)
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--write", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.write:
        write_forever(Path(arguments.write[0]), arguments.write[1])
    with tempfile.TemporaryDirectory() as folder:
        outcome = trial(Path(folder), arguments.kills)
    print(
        f"{outcome.kills} kills; {outcome.hot_journals} pairs left a transaction half done; "
        f"{len(outcome.acknowledged):,} writes acknowledged, "
        f"{len(outcome.lost)} lost, {len(outcome.torn)} kept in part"
    )
    return bool(outcome.lost or outcome.torn)


if __name__ == "__main__":
    sys.exit(main())
