"""Check and time indirect requests about every action of some PDDL domains.

For each action, the speaker wants each of its effects and asks about each of its changeable
preconditions. The action must be requested, and no action that is further off may outrank it.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

from illocute import Atom, Compound, KnowledgeBase, Reading, Term, term
from illocute.norms import match
from illocute.terms import parts, substitute, variables


def cases(kb: KnowledgeBase) -> Iterator[tuple[Term, Term, list[Term]]]:
    """Each utterance, the action that it is about, and all the actions that are just as near."""
    table = kb.reasoner.table
    effects = [fact.args[:2] for arity in (2, 3, 4) for fact in table("effect", arity)]
    needs = [fact.args for fact in table("needs", 2)]
    own = {_predicate(fact.args[0]) for fact in table("parameters", 2)}
    changed = {_predicate(state) for action, state in effects if _predicate(action) in own}
    for action, state in (pair for pair in effects if _predicate(pair[0]) in own):
        names = _names(action, state)
        wish = term("want", "speaker", wanted := substitute(state, names))
        nearest = [other for other, result in effects if match(result, wanted) is not None]
        yield term("stmt", "speaker", "hearer", wish), substitute(action, names), nearest
    for action, state in needs:
        if _predicate(state) in changed and _predicate(action) in own:
            asked = substitute(state, names := _names(action, state))
            nearest = [other for other, need in needs if match(need, asked) is not None]
            yield (
                term("question_yn", "speaker", "hearer", asked),
                substitute(action, names),
                nearest,
            )


def _names(*values: Term) -> dict[str, Term]:
    found = variables(Compound("all", values))
    return {variable.name: Atom(f"o{number}") for number, variable in enumerate(found)}


def _predicate(state: Term) -> tuple[str, int]:
    name = getattr(state, "name", "")
    return _predicate(parts(state)[0]) if name == "not" else (name, len(parts(state)))


def fault(readings: list[Reading], action: Term, nearest: list[Term]) -> str:
    """What is wrong with the readings, if anything."""
    names = {getattr(other, "name", "") for other in nearest}
    requests = [(parts(r.intent)[2], r.interval) for r in readings if r.force == "request"]
    for asked, interval in requests:
        if match(asked, action) is not None:
            higher = (other for other, rival in requests if rival > interval)
            further = [other for other in higher if getattr(other, "name", "") not in names]
            return f"{further[0]} outranks {action}" if further else ""
    return f"{action} is not requested"


def run(domain: Path, *, compiled: bool) -> tuple[int, float, list[str]]:
    """How many utterances there are, the slowest call in seconds, and the faults."""
    kb = KnowledgeBase("dialogue", domain, compile=compiled)
    every = list(cases(kb))
    if compiled:
        kb.compile([utterance for utterance, _, _ in every])
    slowest, faults = 0.0, []
    for utterance, action, nearest in every:
        start = time.perf_counter()
        readings = kb.interpret(utterance)
        slowest = max(slowest, time.perf_counter() - start)
        if problem := fault(readings, action, nearest):
            faults.append(f"{utterance}: {problem}")
    return len(every), slowest, faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domains", nargs="+", type=Path, metavar="DOMAIN.pddl")
    for domain in parser.parse_args().domains:
        count, searched, faults = run(domain, compiled=False)
        _, compiled, more = run(domain, compiled=True)
        print(f"{domain}: {count} utterances, {len(faults + more)} faults;", end=" ")
        print(f"slowest {searched * 1e3:.1f} ms searched, {compiled * 1e3:.1f} ms compiled")
        print(*(f"  {each}\n" for each in dict.fromkeys(faults + more)), sep="", end="", flush=True)


if __name__ == "__main__":
    main()
