"""The options that every command on a knowledge base shares."""

import argparse
from collections.abc import Iterator
from typing import Any

from illocute.display import error_kind
from illocute.errors import IllocuteError
from illocute.files import STANDARD_INPUT, PathLike, read_lines
from illocute.knowledge_base import KnowledgeBase
from illocute.table_files import loadable, source_file

STATUSES = {"not_understood": 1, "bad_input": 2, "gave_up": 3}


def add_knowledge_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    meaning = "a file, [NAME=]TABLE, or sally, dialogue (the default), station, restaurant or robot"
    many: dict[str, Any] = {"action": "append", "default": []}
    add("-k", "--kb", dest="knowledge", type=source_file, metavar="KB", help=meaning, **many)
    meaning = "text, integer, float, date, or a format such as %%d/%%m/%%Y"
    add("--type", dest="types", metavar="COLUMN=TYPE", help=meaning, **many)
    add("--store", metavar="FILE", help="keep edits and evidence in this SQLite file")
    add("--time-limit", type=float, default=10, metavar="SECONDS", help="for one call")
    add("--trusted", action="store_true", help="let rules reach files and processes")


def sources(arguments: argparse.Namespace, default: str | None = "dialogue") -> list[PathLike]:
    return loadable(arguments.knowledge or ([default] if default else []), arguments.types)


def open_knowledge_base(
    arguments: argparse.Namespace, default: str | None = "dialogue"
) -> KnowledgeBase:
    return KnowledgeBase(
        *sources(arguments, default),
        store=arguments.store,
        time_limit=arguments.time_limit,
        trusted=arguments.trusted,
    )


def add_context_option(parser: argparse.ArgumentParser) -> None:
    meaning = "a fact that holds for this call"
    parser.add_argument(
        "-c", "--context", action="append", default=[], metavar="FACT", help=meaning
    )


def read_input(name: str) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`."""
    return read_lines(STANDARD_INPUT if name == "-" else name)


def status(error: IllocuteError) -> int:
    return STATUSES[error_kind(error)]
