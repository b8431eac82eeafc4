"""ProbLog's side of graphs.py. It runs in an environment of its own, which has PySDD.

Each line of input is a program and a goal. Each line of output is the probability, and the seconds
that the quicker back end took.
"""

import gc
import json
import sys
import time
from functools import cache
from typing import Any

from problog import get_evaluatable
from problog.engine import DefaultEngine
from problog.logic import Term
from problog.program import PrologString


def solved(database: Any, goal: str, backend: str) -> tuple[float, float]:
    gc.collect()
    start = time.perf_counter()
    ground = DefaultEngine().ground_all(database, queries=[Term.from_string(goal)])
    (probability,) = get_evaluatable(backend).create_from(ground).evaluate().values()
    return float(probability), time.perf_counter() - start


@cache
def prepared(text: str, goal: str) -> tuple[Any, str]:
    database = DefaultEngine().prepare(PrologString(text))
    return database, min(("sdd", "ddnnf"), key=lambda backend: solved(database, goal, backend)[1])


if __name__ == "__main__":
    for line in sys.stdin:
        text, goal = json.loads(line)
        database, backend = prepared(text, goal)
        print(json.dumps(solved(database, goal, backend)), flush=True)
