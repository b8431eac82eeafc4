"""Where the time goes in the benchmarks that are near or below their targets. Prints Markdown."""

import gc
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from bench import graphs, sally, search
from bench.library import Library, goal
from bench.timing import duration, timed
from illocute import KnowledgeBase
from illocute.prolog.bridge import prolog
from illocute.prolog.decode import Header
from illocute.prolog.module import string
from illocute.proofs.formula import Formula
from illocute.terms import atom_text

CALLS = 2000
type Column = dict[str, float]


def least(work: Callable[[], object], units: int = 1) -> float:
    return min(timeit.repeat(work, gc.enable, number=1, repeat=15)) / units


def in_prolog(name: str, *arguments: str) -> float:
    from pyswip import Prolog

    Prolog.consult(str(Path(search.__file__).with_name("stages.pl")))
    return float(next(iter(list(Prolog.query(f"{name}({','.join(arguments)}, S)"))))["S"])


def exchanges(kb: KnowledgeBase, work: Callable[[], object]) -> list[tuple[str, str]]:
    """The requests that the work makes, each with its reply."""
    module, found = kb.reasoner.module, []

    def recorded(request: str) -> str:
        found.append((request, prolog().call(request)))
        return found[-1][1]

    module._call = recorded
    work()
    module._call = prolog().call
    return found


def compiled_call(kb: KnowledgeBase, work: Callable[[], object]) -> Column:
    whole, call, pairs = least(work, CALLS), prolog().call, exchanges(kb, work)
    crossing = least(lambda: [call("nothing") for _ in pairs], CALLS)
    across = least(lambda: [call(request) for request, _ in pairs], CALLS)
    texts = f"[{','.join(string(request) for request, _ in pairs)}]"
    stage = {
        name: in_prolog("stage_seconds", name, texts)
        for name in ("reading", "finding", "rules", "writing")
    }
    kb.reasoner.module._call = dict(pairs).__getitem__  # type: ignore[assignment]
    python = least(work, CALLS)
    return {
        "Python, on recorded replies": python,
        "The foreign calls": crossing,
        "Reading the request": stage["reading"],
        "Finding the group": stage["finding"],
        "Running its rules": stage["rules"],
        "Writing the answers": stage["writing"],
        "The rest of Prolog's time": across - crossing - sum(stage.values()),
        "Lost when the two sides take turns": whole - across - python,
        "The whole call": whole,
    }


def compiled_calls() -> dict[str, Column]:
    library, friends = Library.generate(1000), [sally.FRIENDS]
    (plans := KnowledgeBase()).add(library.prolog())
    plans.compile(library.examples())
    goals = [goal(*request) for request in library.requests(CALLS)]
    match = (kb := KnowledgeBase("sally")).parse(sally.MATCH)

    def ask() -> object:
        return [[(str(a["Intent"]), a.interval) for a in plans.query(each)] for each in goals]

    def interpret() -> object:
        return [[reading.intent for reading in kb.interpret(match, friends)] for _ in goals]

    return {
        "`kb.query`, 1,000 operators": compiled_call(plans, ask),
        "`kb.interpret`, SALLY": compiled_call(kb, interpret),
    }


def plain_search(path: Path) -> Column:
    arguments, asked = (atom_text(str(path)), path.stem), f"{path.stem}(X)"
    return {
        "The stock `swipl`": min(search.stock_seconds(path, asked) for _ in range(7)),
        "The same program in this process": in_prolog("program_seconds", "static", *arguments),
        "And on dynamic clauses": in_prolog("program_seconds", "dynamic", *arguments),
        "illocute": least(partial(KnowledgeBase(path).query, asked)),
    }


def uncertain_graph(edges: list[tuple[int, int]]) -> Column:
    text, asked = graphs.program(edges)
    (kb := KnowledgeBase()).add(text)
    warm = least(work := partial(kb.query, asked))
    ((request, reply),) = exchanges(kb, work)
    read = partial(Header, reply.partition("\n")[0])
    build = partial(Formula, read().formula, float("inf"))
    return {
        "Prolog's search and its formula": least(partial(prolog().call, request)),
        "Reading the formula": least(read),
        "Building the diagram": least(build),
        "Weighing it": least(build().bounds),
        "The whole call, repeated": warm,
        "One call after other work": median(timed(work)() for _ in range(7)),
    }


def show(columns: dict[str, Column]) -> None:
    print(f"| | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(duration(column[row]) for column in columns.values())} |")
    print(flush=True)


if __name__ == "__main__":
    show(compiled_calls())
    show({path.stem: plain_search(path) for path in (search.QUEENS, search.ZEBRA, search.CLOSURE)})
    show({name: uncertain_graph(edges) for name, edges in graphs.GRAPHS.items()})
