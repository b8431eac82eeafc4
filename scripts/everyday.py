"""Score a knowledge base on model-labelled everyday requests and non-requests."""

import argparse
from pathlib import Path

from illocute import KnowledgeBase, NotUnderstood

SETS = Path(__file__).parent.parent / "tests" / "fixtures"
REQUESTS = ("request", "partial_request", "infelicitous_request")


def obeyed(kb: KnowledgeBase, path: Path) -> tuple[int, list[str]]:
    """How many sentences the file has, and those for which `decide` gives calls."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return len(lines), [line for line in lines if kb.decide(line).calls]


def mistakes(kb: KnowledgeBase, table: Path) -> tuple[int, list[tuple[str, str, str]]]:
    """How many sentences there are, and the label, text and best reading of each wrong one."""
    rows = [line.split("\t") for line in table.read_text(encoding="utf-8").splitlines()[1:]]
    wrong = []
    for label, text in rows:
        try:
            best = kb.interpret(text)[:1]
            force, said = (best[0].force, str(best[0])) if best else ("", "no reading")
        except NotUnderstood as error:
            force, said = "", error.message
        if (force in REQUESTS) != (label == "yes"):
            wrong.append((label, text, said))
    return len(rows), wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", type=Path, default=sorted(SETS.glob("everyday-*.tsv")))
    parser.add_argument("--verbose", action="store_true", help="show each mistake")
    arguments = parser.parse_args()
    for name in ("dialogue", "robot"):
        for table in arguments.tables:
            count, wrong = mistakes(KnowledgeBase(name), table)
            false = sum(label == "no" for label, _, _ in wrong)
            print(f"{name}, {table.name}: {1 - len(wrong) / count:.1%} right of {count};", end=" ")
            print(f"{false} taken for requests")
            for label, text, said in wrong if arguments.verbose else ():
                print(f"  {label}: {text}\n      {said}")
        count, acted = obeyed(KnowledgeBase(name), SETS / "non-commands.txt")
        print(f"{name}: obeys {len(acted) / count:.1%} of {count} non-commands")
        for text in acted if arguments.verbose else ():
            print(f"  {text}")


if __name__ == "__main__":
    main()
