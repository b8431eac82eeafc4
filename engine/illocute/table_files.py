"""Tables among the sources that a command or the REPL names."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from illocute.errors import IllocuteError
from illocute.files import PathLike
from illocute.rows import as_facts
from illocute.sources import Copy
lazy from illocute.tables import read_table

_SUFFIXES = (".csv", ".tsv")


class TableFile(str):
    """A table's path."""

    predicate: str


def source_file(text: str) -> str:
    """`NAME=FILE` is a table, and so is a `.csv` or `.tsv` file, which is named after itself."""
    if named := re.fullmatch(r"(\w+)=(.+\.(?:[ct]sv|jsonl?|ndjson|txt))", text, re.IGNORECASE):
        predicate, text = named[1], os.path.expanduser(named[2])  # noqa: PTH111 (Path may raise)
    elif Path(text).suffix.lower() in _SUFFIXES:
        predicate = re.sub(r"\W+", "_", Path(text).stem.lower())
    else:
        return text
    table = TableFile(text)
    table.predicate = predicate
    return table


def loadable(sources: Sequence[str], types: Sequence[str]) -> list[PathLike]:
    """The sources, with each table as Prolog text. Each `COLUMN=TYPE` is for all that have it."""
    pairs = (each.partition("=") for each in types)
    wanted = {column.strip().lower(): type_ for column, _, type_ in pairs}
    unused = set(wanted)

    def facts(table: TableFile) -> Copy:
        typed = wanted.keys() & read_table(table).columns if wanted else set()
        unused.difference_update(typed)
        text = as_facts(table.predicate, table, {name: wanted[name] for name in typed})
        return Copy(f"{table}.{table.predicate}.pl", text)

    found: list[PathLike] = [facts(s) if isinstance(s, TableFile) else s for s in sources]
    if unused:
        raise IllocuteError(f"no table has a column {min(unused)}")
    return found
