"""The command line."""

import argparse
import sys
from collections.abc import Sequence

from illocute.cli import cues, imitate, learn
from illocute.errors import IllocuteError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="illocute")
    commands = parser.add_subparsers(required=True)
    for module in (learn, imitate, cues):
        module.declare(commands)
    arguments = parser.parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except IllocuteError as error:
        print(f"illocute: {error}", file=sys.stderr)
        return 2
