"""The command line. Each command is a few lines over the Python API."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from illocute import __version__
from illocute.cli import ask, compile, cues, imitate, learn, theory
from illocute.cli.options import add_knowledge_options, open_knowledge_base, status
from illocute.display import printable
from illocute.errors import IllocuteError
lazy from illocute.repl import run

_INTERRUPTED, _CLOSED_PIPE = 130, 141
_EPILOG = """With no command, illocute starts the REPL.
Exit status: 0 with answers, 1 with none, 2 for bad input, 3 on giving up."""


def main(argv: Sequence[str] | None = None) -> int:
    parser, commands = _parser()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = parser.parse_args(
            _command_first(sys.argv[1:] if argv is None else argv, commands)
        )
        result = int(arguments.run(arguments))
        sys.stdout.flush()
        return result
    except IllocuteError as error:
        print(f"illocute: {printable(str(error))}", file=sys.stderr)
        return status(error)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes standard output again as it exits, which must not fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _CLOSED_PIPE
        print(f"illocute: {error.strerror or error}", file=sys.stderr)
        return 2


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="illocute",
        description="Work out what a speaker wants, and show why.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"illocute {__version__}")
    add_knowledge_options(parser)
    parser.set_defaults(run=_repl)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (ask, compile, learn, theory, imitate, cues):
        module.declare(commands)
    return parser, list(commands.choices)


def _command_first(words: Sequence[str], commands: list[str]) -> list[str]:
    """Options before a command are the command's own: `illocute -k x query g`."""
    for index, word in enumerate(words):
        if word in commands and (not index or words[index - 1] not in ("-k", "--kb", "--store")):
            return [word, *words[:index], *words[index + 1 :]]
    return list(words)


def _repl(arguments: argparse.Namespace) -> int:
    return run(
        lambda: open_knowledge_base(arguments), arguments.knowledge, stored=bool(arguments.store)
    )
