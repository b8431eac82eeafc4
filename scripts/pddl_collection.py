"""Load a collection of PDDL domains, each with a problem, and count those that load.

FOLDER has a folder for each domain, with an api.py that pairs domain and problem files, as in
AI-Planning/classical-domains. Each domain's smallest pair is loaded, or with --all, every pair.
"""

import argparse
import ast
import time
from pathlib import Path

from illocute import IllocuteError, KnowledgeBase


def pairs(folder: Path) -> list[tuple[Path, Path]]:
    """The domain and problem files that the folder's api.py lists, and that are there."""
    listing = ast.literal_eval((folder / "api.py").read_text().partition("=")[2].strip())
    listed = [pair for domain in listing for pair in domain["problems"]]
    paths = [(folder.parent / domain, folder.parent / problem) for domain, problem in listed]
    present = [pair for pair in paths if all(path.is_file() for path in pair)]
    return sorted(present, key=lambda pair: sum(path.stat().st_size for path in pair))


def fault(domain: Path, problem: Path) -> str:
    """What is wrong with the pair, if anything."""
    try:
        with KnowledgeBase("dialogue", domain, problem) as kb:
            return "" if kb.query("parameters(_, _), problem_name(_)") else "nothing was loaded"
    except IllocuteError as error:
        return str(error).splitlines()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--all", action="store_true")
    arguments = parser.parse_args()
    folders = sorted(path.parent for path in arguments.folder.glob("*/api.py"))
    loaded, start = 0, time.process_time()
    for folder in folders:
        chosen = pairs(folder)[: None if arguments.all else 1]
        faults = [found for pair in chosen if (found := fault(*pair))]
        loaded += bool(chosen) and not faults
        for found in faults if chosen else ["its files are missing"]:
            print(f"{folder.name}: {found}", flush=True)
    print(f"{loaded} of {len(folders)} load, in {time.process_time() - start:.0f} CPU seconds")


if __name__ == "__main__":
    main()
