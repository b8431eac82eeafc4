"""The SALLY match example, already parsed, with its context given on each call."""

import importlib
import importlib.util
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from bench.timing import Row, agree, compare, timed
from illocute import Compound, KnowledgeBase, Term
from illocute.terms import atom_text

MATCH = "HBSW(S-REQUEST(S, H, INFORMIF(H, S, POSSESS(H, MATCH))))"
FRIENDS = "relationship(hearer,speaker,amicable)"
RULES = Path(__file__).with_name("sally.pl")
type Call = Callable[[], list[Any]]


def by_pyswip(utterance: Term, _: Path) -> Call:
    from pyswip import Prolog

    list(Prolog.query(f"consult(sally:{atom_text(str(RULES))})"))
    query = f"sally:interpretation({utterance}, I, [{FRIENDS}])"
    return lambda: [found["I"] for found in Prolog.query(query)]


def by_clingo(utterance: Term, _: Path) -> Call:
    import clingo
    from clingo import ast

    statements: list[ast.AST] = []
    ast.parse_files([str(RULES.with_suffix(".lp"))], statements.append)
    facts = [clingo.parse_term(text) for text in (f"said({utterance})", FRIENDS)]

    def call() -> list[Any]:
        control = clingo.Control(logger=lambda code, message: None)
        with control.backend() as backend:
            for fact in facts:
                backend.add_rule([backend.add_atom(fact)])
        with ast.ProgramBuilder(control) as builder:
            for statement in statements:
                builder.add(statement)
        control.ground([("base", [])])
        # The program is stratified, so grounding has found the answers without a solve.
        return [
            atom.symbol.arguments[0] for atom in control.symbolic_atoms.by_signature("reading", 1)
        ]

    return call


def by_problog(utterance: Term, _: Path) -> Call:
    from problog.engine import DefaultEngine
    from problog.logic import Term as Their
    from problog.program import PrologFile

    engine = DefaultEngine()
    database = engine.prepare(PrologFile(str(RULES)))
    said, context = Their.from_string(str(utterance)), Their.from_string(f"[{FRIENDS}]")
    query = Their("interpretation", said, None, context)
    return lambda: [found[1] for found in engine.query(database, query)]


def clausal_solver(path: Path, name: str) -> Callable[..., list[Any]]:
    """Calls `name(First, Answer, Others...)`, and returns each answer."""
    from clausal.import_hook import NativePrologLoader
    from clausal.logic.solve import call
    from clausal.logic.variables import Var, walk

    # Python 3.15 passes the module's name as well, which clausal's loader does not expect.
    translate = NativePrologLoader.source_to_code
    NativePrologLoader.source_to_code = lambda self, data, at, *_: translate(self, data, at)
    sys.path.append(str(path.parent))
    module = importlib.import_module(path.stem)

    def solve(first: Any, *others: Any) -> list[Any]:
        answer = Var()
        return [walk(answer) for _ in call(name, first, answer, *others, module=module)]

    return solve


def by_clausal(utterance: Term, folder: Path) -> Call:
    solve = clausal_solver(Path(shutil.copy(RULES, folder / "sally_rules.pl")), "interpretation")
    return partial(solve, _tuples(utterance), [("relationship", "hearer", "speaker", "amicable")])


def _tuples(value: Term) -> Any:
    return (value.name, *map(_tuples, value.args)) if isinstance(value, Compound) else str(value)


def as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return f"{value[0]}({','.join(map(as_text, value[1:]))})"
    return str(value).replace(" ", "")


def rows(folder: Path) -> Iterator[Row]:
    kb = KnowledgeBase("sally")
    utterance, context = kb.parse(MATCH), [FRIENDS]

    def ours() -> list[Any]:
        return [reading.intent for reading in kb.interpret(utterance, context)]

    def repeated(call: Call, times: int) -> Callable[[], float]:
        return timed(lambda: [call() for _ in range(times)], times)

    peers = {
        "clausal": by_clausal,
        "pyswip": by_pyswip,
        "clingo": by_clingo,
        "ProbLog": by_problog,
    }
    for name, prepare in peers.items():
        if importlib.util.find_spec(name.lower()) is None:
            print(f"{name} is not installed, and is left out", file=sys.stderr)
            continue
        theirs = prepare(utterance, folder)
        agree(sorted(map(as_text, ours())), sorted(map(as_text, theirs())))
        yield compare(
            "SALLY's ten rules", name, repeated(ours, 2000), repeated(theirs, 200), warm_up=2
        )
