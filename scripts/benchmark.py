"""Time illocute beside its peers, and check that their answers agree. Prints a Markdown table."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench import bulk, costs, domains, graphs, interpreters, plans, policy, sally, search
from bench.timing import Row

# Each part, with the option that names the outside files that it needs.
PARTS: dict[str, tuple[Callable[..., Iterator[Row]], str | None]] = {
    "domains": (domains.rows, "domains"),
    "interpreters": (interpreters.rows, "dppd"),
    "programs": (costs.programs, "dppd"),
    "sentences": (costs.sentences, "huric"),
    "policy": (policy.rows, None),
    "plans": (plans.rows, None),
    "sally": (sally.rows, None),
    "search": (search.rows, None),
    "graphs": (graphs.rows, None),
    "bulk": (bulk.rows, None),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    add = partial(parser.add_argument, type=Path, action="append", default=[])
    add("--domains", metavar="FOLDER", help="of .pddl files, or like classical-domains' classical")
    add("--dppd", metavar="FOLDER", help="ecce's ecce_benchmarks")
    add("--huric", metavar="FILE", help="JSON Lines, with a `text` in each")
    arguments = parser.parse_args()
    print("| Work | Against | illocute | The other | Times as fast |")
    print("| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.parts or PARTS:
            rows, option = PARTS[name]
            paths = getattr(arguments, option) if option else []
            if option and not paths:
                print(f"{name} is left out: it needs --{option}", file=sys.stderr)
                continue
            for row in rows(Path(folder), *paths):
                print(row, flush=True)


if __name__ == "__main__":
    main()
