"""Run the programs in the folder `test` of ProbLog's repository, against their stated outcomes."""

import argparse
import math
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from illocute import IllocuteError, KnowledgeBase
from illocute.rules import Rule, lettered
from illocute.terms import Term, canonical

_BLOCK = re.compile(r"(?m)^\s*%Expected outcome:.*\n((?:[ \t]*% .*\n)*)")
_INLINE = re.compile(r"(?m)^query\((.*)\)\.\s*% outcome:(.*)")
_ERROR = re.compile(r"(?m)^% ERROR (\w+)")
_CONSULTS = re.compile(r":-\s*consult\(")


def stated(text: str) -> Iterator[tuple[str, float]]:
    """Each goal with its probability."""
    for line in "".join(_BLOCK.findall(text)).splitlines():
        goal, probability = line.strip().removeprefix("%").rsplit(None, 1)
        yield goal, float(probability)
    yield from ((goal, float(probability)) for goal, probability in _INLINE.findall(text))


def _key(goal: Term) -> str:
    return canonical(lettered(Rule(goal)).head)


def computed(kb: KnowledgeBase) -> dict[str, float]:
    """The probability of each answer to each of the program's `query/1` goals."""
    if not kb.reasoner.defines("query", 1):
        return {}
    # Every variable gets a name, since answers that differ only under `_` are one answer.
    named = kb.query('query(G), numbervars(G, 0, _), format(atom(Text), "~q", [G])')
    goals = [str(answer.to_python()["Text"]) for answer in named]
    answers = (answer for goal in goals for answer in kb.query(f"Goal = ({goal}), ({goal})"))
    return {_key(answer["Goal"]): answer.interval.belief for answer in answers}


def judged(path: Path) -> tuple[str, str]:
    """The verdict, and its reason."""
    text = path.read_text(encoding="utf-8")
    error = _ERROR.search(text)
    try:
        kb = KnowledgeBase(path, trusted=bool(_CONSULTS.search(text)))
        found = computed(kb)
    except IllocuteError as refusal:
        return "error in both" if error else "refused", refusal.message
    if error:
        return "error in ProbLog only", error[1]
    expected = {_key(kb.reasoner.read(goal)): probability for goal, probability in stated(text)}
    differences = [
        f"{goal} is {ours}, not {theirs}"
        for goal in sorted(expected | found)
        if not math.isclose(
            ours := found.get(goal, 0), theirs := expected.get(goal, 0), rel_tol=1e-7
        )
    ]
    return "wrong" if differences else "right", "; ".join(differences)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    verdicts: Counter[str] = Counter()
    for path in sorted(parser.parse_args().folder.glob("*.pl")):
        verdict, reason = judged(path)
        verdicts[verdict] += 1
        if verdict != "right":
            print(f"{path.name}: {verdict}: {reason}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    raise SystemExit(bool(verdicts["wrong"]))


if __name__ == "__main__":
    main()
