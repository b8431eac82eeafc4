"""Score the `robot` knowledge base on SCOUT's spoken moves and turns."""

import argparse
import hashlib
import json
from collections import Counter
from pathlib import Path
from typing import Any

from illocute import Action, KnowledgeBase

# The robot's action for each of the corpus's tools, the role of its amount, and the amount's unit.
_TOOLS = {
    "move": ("motion", "distance", "foot", "feet"),
    "turn": ("change_direction", "angle", "degree", "degrees"),
}


def is_held_out(text: str) -> bool:
    """A third of the cases, chosen by their words, were not read while writing the grammar."""
    return int(hashlib.sha256(text.encode()).hexdigest(), 16) % 3 == 0


def is_right(call: Action, case: dict[str, Any]) -> bool:
    name, role, unit, key = _TOOLS[case["tool"]]
    given, wanted = call.arguments, case["arguments"]
    amount = given.get(role)
    is_same = isinstance(amount, dict) and (amount["value"], amount["unit"]) == (wanted[key], unit)
    return call.name == name and is_same and given.get("direction") == wanted["direction"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, metavar="CASES.jsonl")
    parser.add_argument("--held-out", action="store_true", help="score the third set aside")
    parser.add_argument("--verbose", action="store_true", help="show each miss")
    arguments = parser.parse_args()
    kb, counts = KnowledgeBase("robot"), Counter[str]()
    for case in map(json.loads, arguments.cases.read_text(encoding="utf-8").splitlines()):
        if case["tool"] in _TOOLS and is_held_out(case["text"]) == arguments.held_out:
            decision = kb.decide(case["text"])
            calls = decision.calls
            outcome = (
                "right" if calls and is_right(calls[0], case) else "wrong" if calls else "idle"
            )
            counts[outcome] += 1
            if arguments.verbose and outcome != "right":
                print(f"{outcome}: {case['text']}\n    {decision}")
    total = counts.total()
    shares = (f"{name} {counts[name] / total:.1%} ({counts[name]})" for name in ("right", "wrong"))
    print(f"{total} moves and turns:", ", ".join(shares))


if __name__ == "__main__":
    main()
