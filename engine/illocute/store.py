"""One SQLite file that keeps edits, evidence and guards. docs/store.md gives its format."""

import json
import os
import threading
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
lazy import sqlite3

from illocute.errors import IllocuteError, Place, Refused
from illocute.files import PathLike

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"ILOC")

type Record = tuple[Any, ...]

_PATIENCE = 60
"""Seconds to wait for another process's write."""

_TABLES = {
    "edits": "step INTEGER, action TEXT, notation TEXT, clause TEXT",
    "batches": "key TEXT UNIQUE, place INTEGER, path TEXT, digest TEXT, whole INTEGER",
    "judgements": (
        "batch TEXT, utterance TEXT, intention TEXT, goal TEXT, context TEXT, verdict TEXT, "
        "weight REAL, source TEXT, line INTEGER, count INTEGER, recent TEXT"
    ),
    "settings": "name TEXT UNIQUE, value TEXT",
    "guards": "goal TEXT UNIQUE",
    "kinds": "batch TEXT UNIQUE, kind TEXT",
    "files": "digest TEXT UNIQUE, content TEXT",
}
_SINCE = {"kinds": 2, "files": 2}
"""The format that brought each later table."""
_INDEXED = {"edits": "step", "judgements": "batch"}
_COLUMNS = {
    table: [column.split()[0] for column in columns.split(", ")]
    for table, columns in _TABLES.items()
}


class Store:
    """Tables of plain records. With no path it keeps nothing, and every table is empty."""

    def __init__(self, path: PathLike | None = None) -> None:
        self.path = None if path is None else Path(path).absolute()
        self.lock = threading.RLock()
        """Held through each transaction, and by whoever mirrors the store in memory."""
        self._connection: sqlite3.Connection | None = None
        self._process = os.getpid()
        if self.path is not None:
            try:
                self._open(self.path)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        with self.lock:
            if self._connection is not None:
                self._connection.close()
            self._connection = None

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    def image(self) -> bytes:
        """The whole file at one moment. The store is then closed."""
        with closing(self), self.transaction(writing=False), self._explaining():
            return self._connected().serialize()

    def revision(self) -> int:
        """A number that changes when another connection writes, and only then."""
        return 0 if self.path is None else int(self._run("PRAGMA data_version")[0][0])

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        """A block that sees one state of the file. Its writes reach the disk whole, or not."""
        with self.lock:
            if self._connection is not None and self._connection.in_transaction:
                yield
                return
            try:
                self._run("BEGIN IMMEDIATE" if writing else "BEGIN")
                if writing and self.path is not None:
                    self._upgrade()
                yield
                self._run("COMMIT")
            finally:
                if self._connection is not None and self._connection.in_transaction:
                    self._run("ROLLBACK")

    def read(
        self, table: str, *, key: object = None, after: int | None = None, skip: int = 0
    ) -> list[Record]:
        """A table's records in the order written, or those by the value of their first column."""
        if table in _SINCE and self._format() < _SINCE[table]:
            return []
        columns = _COLUMNS[table]
        query = f"SELECT {', '.join(columns)} FROM {table}"
        if key is not None:
            return self._run(f"{query} WHERE {columns[0]} = ? ORDER BY rowid", key)
        if after is not None:
            return self._run(f"{query} WHERE {columns[0]} > ? ORDER BY {columns[0]}, rowid", after)
        return self._run(f"{query} ORDER BY rowid LIMIT -1 OFFSET ?", skip)

    def setting(self, name: str) -> str | None:
        return next((value for _, value in self.read("settings", key=name)), None)

    def write(self, table: str, records: Iterable[Record]) -> None:
        """Add records. One with the name, key or goal of an older one takes its place."""
        if self.path is None:
            return
        marks = ", ".join("?" * (len(_COLUMNS[table]) + 1))
        sealed = ((*record, _checksum(record)) for record in records)
        with self.transaction(), self._explaining():
            self._connected().executemany(f"REPLACE INTO {table} VALUES ({marks})", sealed)

    def delete(self, table: str, key: object = None) -> None:
        """Drop a table's records, or those whose first column is `key`."""
        with self.transaction():
            if key is None:
                self._run(f"DELETE FROM {table}")
            else:
                self._run(f"DELETE FROM {table} WHERE {_COLUMNS[table][0]} = ?", key)

    def _run(self, statement: str, *values: object) -> list[Record]:
        if self.path is None:
            return []
        with self.lock:
            connection = self._connected()
            try:
                return connection.execute(statement, values).fetchall()
            except connection.Error, UnicodeError:
                with self._explaining():  # Entered late: `revision` runs before every call.
                    raise

    def _connected(self) -> sqlite3.Connection:
        if self._connection is None:
            raise IllocuteError("this store is closed", self._place)
        if self._process != os.getpid():
            raise IllocuteError("a store does not survive fork; open it again", self._place)
        return self._connection

    @property
    def _place(self) -> Place:
        return Place(str(self.path))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name == "SQLITE_NOTADB":
                raise self._refusal("is damaged, or is not an illocute store") from None
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_ERROR")):
                raise self._refusal(f"is damaged ({error})") from None
            if isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode"):
                raise self._refusal("is damaged (it holds text that is not UTF-8)") from None
            raise IllocuteError(f"cannot use this store: {error}", self._place) from None

    def _refusal(self, reason: str) -> Refused:
        return Refused(f"this file {reason}; it was left as it is", self._place)

    def _open(self, path: Path) -> None:
        with self._explaining():
            if path.exists() and not path.is_file():
                raise self._refusal("is not an illocute store")
            if path.exists() and path.stat().st_size:
                self._glance(path)
            self._connection = sqlite3.connect(
                path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
        self._run("PRAGMA trusted_schema = OFF")
        # A commit is the deletion of the journal, and only EXTRA waits until that is on disk.
        self._run("PRAGMA synchronous = EXTRA")
        self._run("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
        if self._run("PRAGMA page_count") == [(0,)]:
            with self.transaction():
                pass  # The first write makes the tables.
        with self.transaction(writing=False):
            self._verify()

    def _glance(self, path: Path) -> None:
        """Check whose file it is first: merely opening a database lets SQLite tidy it up."""
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
            try:
                owner = connection.execute("PRAGMA application_id").fetchone()[0]
                version = connection.execute("PRAGMA user_version").fetchone()[0]
            except sqlite3.DatabaseError:
                return  # It may be in the middle of a write; the real connection will tell.
        self._check_identity(owner, version)

    def _check_identity(self, owner: int, version: int) -> None:
        if owner != APPLICATION_ID:
            raise self._refusal("is not an illocute store")
        if version > FORMAT_VERSION:
            raise self._refusal(
                f"is from a newer version of illocute (store format {version}; "
                f"this one reads up to {FORMAT_VERSION})"
            )
        if version < 1:
            raise self._refusal("is damaged (it has no format version)")

    def _format(self) -> int:
        return int(self._run("PRAGMA user_version")[0][0]) if self.path else FORMAT_VERSION

    def _upgrade(self) -> None:
        """Add the tables that the file's format lacks. Until its first write, it stays as it is."""
        if (version := self._format()) == FORMAT_VERSION:
            return
        if self._run("SELECT name FROM sqlite_master"):
            self._check_identity(self._run("PRAGMA application_id")[0][0], version)
        self._run(f"PRAGMA application_id = {APPLICATION_ID}")
        self._run(f"PRAGMA user_version = {FORMAT_VERSION}")
        for table, columns in _TABLES.items():
            if version < _SINCE.get(table, 1):
                self._run(f"CREATE TABLE {table} ({columns}, checksum INTEGER)")
                if column := _INDEXED.get(table):
                    self._run(f"CREATE INDEX {table}_by_{column} ON {table} ({column})")

    def _verify(self) -> None:
        self._check_identity(self._run("PRAGMA application_id")[0][0], self._format())
        ((verdict,),) = self._run("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise self._refusal(f"is damaged ({verdict.splitlines()[-1]})")
        # SQLite checks its own structure, but would not notice a changed letter in a clause.
        for table, columns in _COLUMNS.items():
            if self._format() < _SINCE.get(table, 1):
                continue
            records = self._run(f"SELECT {', '.join(columns)}, checksum FROM {table}")
            if any(record[-1] != _checksum(record[:-1]) for record in records):
                raise self._refusal(f"is damaged (a record in {table} fails its checksum)")


def _checksum(record: Sequence[object]) -> int:
    return zlib.crc32(json.dumps(record, default=repr).encode())
