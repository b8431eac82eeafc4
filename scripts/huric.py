"""Score the `robot` knowledge base on HuRIC commands."""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any

from illocute import Compound, KnowledgeBase, NotUnderstood, Term

_CORPUS_PRONOUNS = {"speaker": "i", "hearer": "you"}


def is_held_out(identifier: str) -> bool:
    """A third of the commands, chosen by id, are never read while writing the lexicon."""
    return int(hashlib.sha256(identifier.encode()).hexdigest(), 16) % 3 == 0


def words(value: Term) -> str:
    """The head of a role, as the corpus would give it."""
    while isinstance(value, Compound) and value.name in ("and", "or", "np"):
        value = value.args[0]
    head = getattr(value, "name", str(value))
    return _CORPUS_PRONOUNS.get(head, head).replace("_", "-")


def score(kb: KnowledgeBase, commands: list[dict[str, Any]], *, verbose: bool) -> str:
    exact = heads = roles = 0
    for command in commands:
        try:
            actions = [a for reading in kb.interpret(command["text"])[:1] for a in reading.actions]
        except NotUnderstood:
            actions = []
        frames = command["frames"]
        is_exact = [action.name for action in actions] == [frame["name"] for frame in frames]
        exact += is_exact
        wrong, left = [], list(actions)
        for frame in frames:
            action = next((action for action in left if action.name == frame["name"]), None)
            left = [other for other in left if other is not action]
            for role, filler in frame["roles"].items():
                if "head" in filler:
                    value = action.roles.get(role) if action else None
                    roles += 1
                    if value is not None and words(value) == filler["head"].lower():
                        heads += 1
                    else:
                        wrong.append(f"{role}={filler['head']}")
        if verbose and (wrong or not is_exact):
            expected = "" if is_exact else " ".join(frame["name"] for frame in frames)
            print(command["text"], "|", expected, *wrong, "\n   ", *actions)
    count = len(commands)
    return (
        f"{count} commands: exact sequence {exact / count:.1%} ({exact}), "
        f"role heads {heads / roles:.1%} ({heads} of {roles})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", type=Path, metavar="COMMANDS.jsonl")
    parser.add_argument("--held-out", action="store_true", help="score the third set aside")
    parser.add_argument("--verbose", action="store_true", help="show each mistake")
    arguments = parser.parse_args()
    commands = map(json.loads, arguments.commands.read_text(encoding="utf-8").splitlines())
    chosen = [each for each in commands if is_held_out(each["id"]) == arguments.held_out]
    print(score(KnowledgeBase("robot"), chosen, verbose=arguments.verbose))


if __name__ == "__main__":
    main()
