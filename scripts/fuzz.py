"""Mutate well-formed input for each parser. Only a result or an IllocuteError may come of it.

python scripts/fuzz.py --seconds 600 --seed 1 [TARGET...]
"""

import argparse
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from classroom import as_file, simulate
from everyday import SETS
from illocute import KnowledgeBase
from illocute.demonstrations.reading import read_dialogs
from illocute.english.writing import Writer
from illocute.errors import IllocuteError, Refused
from illocute.norms import Norm
from illocute.notation import (
    Frames,
    Notation,
    detect,
    read_program,
    read_term,
    write_rule,
    write_term,
)
from illocute.tables import read_table, read_values
from illocute.terms import Compound, canonical

PATIENCE = 10
"""Seconds after which one input counts as a hang."""

ODD = [
    *"()[]{}<>,;.:|'\"`\\?*%#@&~!=+-_/ \t\r\n\0\x1b∧∨¬⇒←é水²٣İßǅ\u0301\xa0\u2028\ufeff\ud800🙂",
    *[
        "=>",
        "<-",
        ":-",
        "::",
        "\\+",
        "/*",
        "*/",
        "''",
        '""',
        "\\x",
        "\\xd800\\",
        "\\ud800",
        "~w",
        "%p",
    ],
    *["0", "-1", "0.5", "1,234", "1e999", "1r0", "0x", "0'", "1.5NaN", "9" * 5000, "a" * 5000],
]
SLOTS = """
:- slots(s_request(speaker, hearer, act)).
:- slots(act, informif(actor, to, state)).
:- slots(act, atrans(actor, to, object:p_obj, from)).
:- slots(state, possess(actor, object:p_obj)).
:- slots(p_obj(type, owner, loc, value)).
"""
CD = [
    "(s-request (speaker *speaker*) (hearer *hearer*) (act (type informif) (actor *hearer*)\n"
    "  (state (type possess) (object (p-obj (type match) (value cheap)))) (actor *hearer*)))",
    "[0.6, 0.8] :: (<- (want ?a ?act ?h') ; why\n (not (and (<= ?a 1) (or (b) (if (c) (d) (e))))))",
    "(:- slots act (give actor object:p-obj)) (:- dynamic a/1)\n(p (act (type give) (object gum)))",
    "(p 'Ann Lee' \"text\" -1.5 [a b | ?t] () (plan (type cook) (with ?x) ?y)"
    " (gift (to a) (from b)))",
]
AP = [
    "HBSW (S-REQUEST(S, H, INFORMIF(H, S, POSSESS(H, MATCH) ∧ ¬P(?x))))",
    ":- dynamic RAIN/1.\n[0.6, 0.8] :: WET(?x) <- RAIN(?x), \\+ (A ; B), ?x >= -1. % why\nSW(A)",
    "INTERPRETATION(HBSW(F('a b', \"c\", [1, 2.5 | ?t], {X})), ?'Who')",
]
NORMS = [
    "QuestionYN(S, H, can(H, get(X) ∧ noodles(X)), {}) ∧ ¬waiter(H) ⇒[0.73, 0.97] want(S, tea)",
    "wet(X) & {rain(X), not dry} & X \\= 'a' =>[0.6, 0.8] holds"
    " @ 3 yes, 1 no, from [0, 1], proved.",
    ":- slots(act, go(actor, to:p_obj)).\n/* why */ 0.5 :: p(X) :- go(X, a), Y is X * 2 - 1.",
    'Stmt(bob, ann, could(use(bob, [water, "ice" | T])), {please})',
]
PDDL = [
    """(define (domain d) (:requirements :strips :typing) (:types a b - c) (:constants k - a)
    (:predicates (p ?x - a) (q)) (:functions (total-cost) - number) ; why
    (:action go-on :parameters (?x ?y - (either a b))
      :precondition (and (p ?x) (not (= ?x ?y))) :effect (and (q) (increase (total-cost) 1)))
    (:action go-on :parameters (?a ?b) :effect (and (not (p k)) (increase (total-cost) (f ?a)))))"""
]
TABLES = [
    'goal,verdict,weight\n"p(a, ""b""\n)",yes,0.5\n\nq,no,80%\n',
    "sep=;\nA title;;\n;;\nGoal;Verdict;Weight\r\np(a, b);yes;0,5\r\nq;no;1.234,5\r\n",
    'goal\tverdict\tweight\n"I said\tyes\t"1\nno"\tno\t007\n',
    '{"goal": "a", "verdict": true, "weight": 0.5}\n'
    '{"goal": ["b", {"c": null}], "verdict": "\\u00e9"}',
]


@cache
def frames() -> Frames:
    return load(SLOTS, "norms", Frames())


def load(text: str, notation: Notation, known: Frames) -> Frames:
    for statement in read_program(text, notation, "fuzz", lambda: known):  # noqa: B023
        match statement.content:
            case Compound(":-", (Compound("slots") as declaration,)):
                known = known.declare(declaration)
            case Norm() as norm:
                write_rule(norm, notation, known)
    return known


def try_notation(notation: Notation, text: str) -> None:
    """As a term, which must also print and read back the same, or else as a file."""
    try:
        value = read_term(text, notation, frames())
    except IllocuteError:
        load(text, notation, frames())
        return
    written = write_term(value, notation, frames())
    try:
        again = read_term(written, notation, frames())
    except Refused:
        return  # Brackets that the text left out can take the written term past the limit.
    except IllocuteError as error:
        raise AssertionError(f"{written} does not read back") from error
    assert str(again) == str(value), f"{written} reads back as {again}"
    with suppress(IllocuteError):
        read_term(text, notation, frames(), goal=True)
    with suppress(IllocuteError):
        load(text, notation, frames())


def try_table(text: str) -> None:
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        Path(file.name).write_bytes(text.encode(errors="surrogatepass"))
        with suppress(IllocuteError):
            deque(read_values(file.name), maxlen=0)
        table = read_table(file.name, [("goal", "verdict")], ["weight"])
        for line, cells in table.rows:
            assert len(cells) == len(table.columns)
            with suppress(IllocuteError):
                table.number(cells[-1], line, "weight")


@cache
def knowledge(name: str) -> KnowledgeBase:
    return KnowledgeBase(name, time_limit=2)


def try_english(text: str) -> None:
    """Whatever parses must have a reading, which can be shown and put back into words."""
    for kb in map(knowledge, ("dialogue", "robot")):
        readings = kb.interpret(text, notation="english")
        assert readings, "no reading"
        assert readings[0].force and readings[0].actions is not None
        writer = Writer(kb.interpreter.vocabulary.lexicon, {})
        assert writer.utterance(readings[0].utterance)


def try_prolog(text: str) -> None:
    """Prolog's reader parses it, but the reply is read and written here."""
    reasoner = knowledge("sally").reasoner
    value = reasoner.read(text)
    with suppress(Refused):
        assert canonical(reasoner.read(str(value))) == canonical(value), f"{value} reads back wrong"


@dataclass(frozen=True)
class Target:
    attempt: Callable[[str], object]
    seeds: Sequence[str]


ENGLISH = [
    line.partition("\t")[2] for line in (SETS / "everyday-a.tsv").read_text("utf-8").splitlines()
]
PROLOG = [
    "p(X, [a, 'B c'|T], \"s\\n\", -1.5e3, 1r3, - 1, {x}) :- \\+ q(X), (a -> b ; X is -Y mod 3)",
    "f(-(1), 1 - -1, -(-(a)), [-], (:-), 'é'(0'a), a:b^c, dynamic, (a, b), '[]', [], 1.0Inf)",
]
TARGETS = {
    "cd": Target(partial(try_notation, "cd"), CD),
    "ap": Target(partial(try_notation, "ap"), AP),
    "norms": Target(partial(try_notation, "norms"), NORMS),
    "pddl": Target(lambda text: load(text, "pddl", Frames()), PDDL),
    "tables": Target(try_table, TABLES),
    "dialogs": Target(lambda text: read_dialogs(text, ""), [as_file(simulate("paper", 2, seed=0))]),
    "english": Target(try_english, ENGLISH),
    "prolog": Target(try_prolog, PROLOG),
    "detect": Target(detect, [*CD, *AP, *NORMS, "Can't you (please) pass it?", "X is 1 + 2"]),
}


def mutate(text: str, seeds: Sequence[str], chance: random.Random) -> str:
    """One change to a run of tokens. Whole tokens get further into a parser than bytes do."""
    tokens, donor = (re.findall(r"\w+|\W", each) for each in (text, chance.choice(seeds)))
    start = chance.randint(0, len(tokens))
    end = start + chance.choice([0, 1, 1, 1, 2, 5, 20])
    run = "".join(tokens[start:end])
    taken = chance.randrange(len(donor))
    changes = [
        "",
        chance.choice(ODD),
        donor[taken],
        chance.choice([token for token in donor if token.isalnum()]),
        "".join(donor[taken : taken + chance.randint(2, 12)]),
        run.swapcase(),
        run * chance.choice([2, 2, 2, 3, 199, 3000]),
    ]
    return "".join([*tokens[:start], chance.choice(changes), *tokens[end:]])[:50_000]


def hang(*_: object) -> None:
    raise TimeoutError(f"no outcome after {PATIENCE} seconds")


def fuzz(target: Target, seed: int, keep_going: Callable[[int], bool]) -> Counter[str]:
    """Count the outcomes, and print the first input behind each distinct fault."""
    chance = random.Random(seed)
    outcomes: Counter[str] = Counter()
    accepted = deque(target.seeds, maxlen=200)
    faults: set[tuple[str, int | None]] = set()
    while keep_going(outcomes.total()):
        text = chance.choice(chance.choice([target.seeds, accepted]))
        for _ in range(chance.choice([1, 1, 2, 4])):
            text = mutate(text, target.seeds, chance)
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        try:
            target.attempt(text)
            outcomes["results"] += 1
            if len(text) < 1000:
                accepted.append(text)
        except IllocuteError as error:
            outcomes["refusals" if str(error) else "faults"] += 1
        except Exception as error:
            outcomes["faults"] += 1
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (frame.filename, frame.lineno) not in faults:
                faults.add((frame.filename, frame.lineno))
                print(f"{frame.filename}:{frame.lineno}: {error!a:.300}\n    on {text!a:.2000}")
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=10, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if unknown := set(arguments.targets).difference(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    signal.signal(signal.SIGVTALRM, hang)
    faults = 0
    for name in arguments.targets or TARGETS:
        deadline = time.monotonic() + arguments.seconds
        outcomes = fuzz(TARGETS[name], arguments.seed, lambda _: time.monotonic() < deadline)  # noqa: B023
        print(
            name,
            *(f"{outcomes[kind]:,} {kind}" for kind in ("results", "refusals", "faults")),
            sep="\t",
        )
        faults += outcomes["faults"]
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
