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
    if named := re.fullmatch(r"(\w+)=(.+)", text):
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
    wanted = {
        column.strip().lower(): type_ for column, _, type_ in (t.partition("=") for t in types)
    }
    unused = set(wanted)

    def facts(table: TableFile) -> Copy:
        own = {
            name: wanted[name] for name in wanted and read_table(table).columns if name in wanted
        }
        unused.difference_update(own)
        return Copy(f"{table}.{table.predicate}.pl", as_facts(table.predicate, table, own))

    found = [facts(each) if isinstance(each, TableFile) else each for each in sources]
    if unused:
        raise IllocuteError(f"no table has a column {min(unused)}")
    return list(found)
