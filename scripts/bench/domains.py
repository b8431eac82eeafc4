"""Plan inference on planning domains, compiled against searched, through `interpret`.

A shape is a wish for an effect, or a question about a precondition. Up to six of a domain's shapes
are compiled on one utterance each, and then asked about other objects. Each reading is read.
"""

import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from bench.timing import Row, agree, compare, mean_of, timed
from illocute import Atom, GaveUp, KnowledgeBase, Term
from illocute.terms import rewrite
from pddl_collection import pairs
from pddl_requests import cases

SHAPES = 6
SHOWN = ("tidybot", "barman", "depot", "rovers", "gripper", "assembly")
LEAST_SECONDS = 0.001
MOST_SECONDS = 10
ROUNDS_ON_THE_FLY = 30


def domains(folders: list[Path]) -> dict[str, Path]:
    """One file for each family of domains, so that those of several competitions count once."""
    found: dict[str, Path] = {}
    for folder in folders:
        listed = (pairs(path.parent) for path in sorted(folder.glob("*/api.py")))
        for path in [*(each[0][0] for each in listed if each), *sorted(folder.glob("*.pddl"))]:
            name = path.stem if path.parent == folder else path.parent.name
            found.setdefault(re.sub(r"-(opt|sat|strips|\d).*|\d+$", "", name), path)
    return found


def _about(name: str, utterance: Term) -> Term:
    def renamed(part: Term) -> Term:
        is_object = type(part) is Atom and re.fullmatch(r"o\d+", part)
        return Atom(f"{name}_{part}") if is_object else part

    return rewrite(utterance, renamed)


def _read(kb: KnowledgeBase, utterances: list[Term]) -> list[list[object]]:
    return [[(str(r.intent), r.interval) for r in kb.interpret(each)] for each in utterances]


def _rows(name: str, path: Path) -> tuple[Row, Row] | None:
    plain = KnowledgeBase("dialogue", path, compile=False, time_limit=MOST_SECONDS)
    every = list(dict.fromkeys(utterance for utterance, _, _ in cases(plain)))
    examples = every[:: max(1, -(-len(every) // SHAPES))]
    asked = [_about("new", each) for each in examples]
    expected = _read(plain, asked)
    search = timed(partial(_read, plain, asked), len(asked) or 1)
    if not asked or search() < LEAST_SECONDS:
        return None
    ahead, flying = KnowledgeBase("dialogue", path), KnowledgeBase("dialogue", path)
    ahead.compile(examples)
    for number in range(ROUNDS_ON_THE_FLY):
        _read(flying, [_about(f"round{number}", each) for each in examples])
    agree([_read(ahead, asked), _read(flying, asked)], [expected] * 2)
    sides = [timed(partial(_read, kb, asked), len(asked)) for kb in (ahead, flying)]
    first = compare(f"`{name}`", "search", sides[0], search, 3, warm_up=0)
    return first, Row(name, "search", [sides[1]() for _ in first.theirs], first.theirs)


def rows(_: Path, *folders: Path) -> Iterator[Row]:
    found = []
    for name, path in domains(list(folders)).items():
        try:
            pair = _rows(name, path)
        except GaveUp:
            print(f"{name} is left out: a search takes over {MOST_SECONDS} s", file=sys.stderr)
            continue
        if pair:
            found.append(pair)
            print(*pair, file=sys.stderr, flush=True)
            yield from pair[: name in SHOWN]
    least = min((ahead for ahead, _ in found), key=lambda row: median(row.ratios))
    yield Row(f"The least gain, {least.work}", least.against, least.ours, least.theirs)
    yield mean_of(f"{len(found)} domains after `compile`", [ahead for ahead, _ in found])
    yield mean_of(f"{len(found)} domains on the fly", [flying for _, flying in found])
