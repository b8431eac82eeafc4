"""Time each notation's start-up and reading, and the reading of a million-row table."""

import os
import resource
import subprocess
import sys
import tempfile
import time
import timeit
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from illocute.notation import Frames, Notation, detect, read_program, read_term
from illocute.tables import read_table, read_values

ROWS = 1_000_000

SLOTS = """
:- slots(s_request(speaker, hearer, act)).
:- slots(act, informif(actor, to, state)).
:- slots(state, possess(actor, object:p_obj)).
:- slots(p_obj(type, owner, loc, value)).
"""
UTTERANCES: dict[Notation, str] = {
    "cd": """(s-request (speaker *speaker*) (hearer *hearer*)
        (act (type informif) (actor *hearer*) (to *speaker*)
          (state (type possess) (actor *hearer*)
            (object (p-obj (type match) (owner *hearer*) (loc *here*) (value cheap))))))""",
    "ap": "HBSW(S-REQUEST(S, H, INFORMIF(H, S, POSSESS(H, MATCH))))",
    "norms": "QuestionYN(speaker, hearer, possess(hearer, match))",
}
FIRST_READ = """
import sys, time
from illocute.notation import Frames, read_program
start = time.perf_counter()
import lark
imported = time.perf_counter()
list(read_program(sys.argv[2], sys.argv[1], "", Frames))
print(imported - start, time.perf_counter() - imported)
"""
PROGRAMS = {"cd": "(a b)", "ap": "A(B).", "norms": "a(b).", "pddl": "(define (domain d))"}
TABLES = {
    "plain.csv": ("goal,verdict,weight,source\n", "wet(a{}),yes,0.8,ann\n"),
    "quoted.csv": ("goal,verdict,weight,source\n", '"likes(a{}, b)",yes,0.8,ann\n'),
    "rows.jsonl": ("", '{{"goal": "wet(a{})", "verdict": "yes", "weight": 0.8}}\n'),
}


def microseconds(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=50, repeat=40)) / 50 * 1e6


def time_start_up(folder: str) -> None:
    # An installed package has its bytecode, whatever this shell says.
    cached = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
    for notation, text in PROGRAMS.items():
        command = [sys.executable, "-c", FIRST_READ, notation, text]
        runs = [subprocess.check_output(command, text=True, env=cached).split() for _ in range(7)]
        lark, parser = (min(float(run[index]) for run in runs) * 1e3 for index in (0, 1))
        print(f"{notation:6} import Lark {lark:.0f} ms, build the parser {parser:.0f} ms")


def time_reading() -> None:
    frames = Frames()
    for statement in read_program(SLOTS, "norms", "", Frames):
        frames = frames.declare(statement.content.args[0])  # type: ignore[union-attr]
    for notation, text in UTTERANCES.items():
        reading = microseconds(partial(read_term, text, notation, frames))
        detecting = microseconds(partial(detect, text))
        print(f"{notation:6} read the match utterance {reading:.0f} µs, detect {detecting:.1f} µs")
    print(f"detect English {microseconds(partial(detect, 'Can you pass the salt?')):.1f} µs")


def time_tables(folder: str) -> None:
    print(f"{ROWS:,} rows")
    for name, (header, row) in TABLES.items():
        path = Path(folder, name)
        with path.open("w") as file:
            file.write(header)
            file.writelines(map(row.format, range(ROWS)))
        seconds = []
        for rows in (read_table(path, [("goal", "verdict")]).rows, read_values(path)):
            start = time.process_time()
            deque(rows, maxlen=0)
            seconds.append(time.process_time() - start)
        print(f"{name:10} as text {seconds[0]:.1f} s, as values {seconds[1]:.1f} s")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        time_start_up(scratch)
        time_reading()
        time_tables(scratch)
