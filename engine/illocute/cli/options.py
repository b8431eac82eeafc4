"""The options that every command on a knowledge base shares."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from illocute.errors import IllocuteError, Place
from illocute.knowledge_base import KnowledgeBase


def add_knowledge_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-k", dest="knowledge", action="append", default=[], metavar="KB", help="a name or a file")
    add("--store", metavar="FILE", help="keep edits and evidence in this SQLite file")
    add("--time-limit", type=float, default=10, metavar="SECONDS", help="for one call")
    add("--trusted", action="store_true", help="let rules reach files and processes")


def open_knowledge_base(
    arguments: argparse.Namespace, default: str | None = "dialogue"
) -> KnowledgeBase:
    return KnowledgeBase(
        *(arguments.knowledge or ([default] if default else [])),
        store=arguments.store,
        time_limit=arguments.time_limit,
        trusted=arguments.trusted,
    )


def spare(inputs: Iterable[str | None], output: str | None) -> None:
    """Refuse to write over a file that the command reads."""
    if output and Path(output).is_file():
        for name in inputs:
            if name and Path(name).is_file() and Path(name).samefile(output):
                raise IllocuteError("this file is also an input; write to another", Place(output))
