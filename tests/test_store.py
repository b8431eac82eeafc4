import os
import resource
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from illocute.errors import IllocuteError, Refused
from illocute.store import APPLICATION_ID, FORMAT_VERSION, Store

AWKWARD = '\'); DROP TABLE edits; -- "~w" %p \\ \n <b>水</b> \0 ?'


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "robot ?#%.db"
    with closing(Store(path)) as store:
        store.write("edits", [(n, "add", "", f"seen(cup{n}).") for n in range(1, 500)])
    return path


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def overwrite(path, old, new):
    path.write_bytes(path.read_bytes().replace(old, new, 1))


def foreign(script):
    return lambda path: (path.unlink(), sql(path, script))


def test_text_stays_text(path):
    with closing(Store(path)) as store:
        store.write("edits", [(500, "add", "007", AWKWARD)])
    with closing(Store(path)) as store:
        assert store.read("edits", after=499) == [(500, "add", "007", AWKWARD)]


def test_is_one_file_that_says_what_it_is(path):
    assert list(path.parent.iterdir()) == [path]
    header = path.read_bytes()
    assert int.from_bytes(header[60:64]) == FORMAT_VERSION
    assert int.from_bytes(header[68:72]) == APPLICATION_ID


def test_without_a_path_nothing_is_kept():
    store = Store()
    with store.transaction():
        store.write("guards", [("p(_)",)])
    assert store.read("guards") == []


def test_an_empty_file_becomes_a_store(tmp_path):
    (tmp_path / "new.db").touch()
    with closing(Store(tmp_path / "new.db")) as store:
        store.write("guards", [("p(_)",), ("p(_)",)])
        assert store.read("guards") == [("p(_)",)]


def test_only_another_connections_write_is_news(path):
    with closing(Store(path)) as mine, closing(Store(path)) as theirs:
        before = mine.revision()
        mine.write("guards", [("p(_)",)])
        assert mine.revision() == before
        theirs.write("guards", [("q(_)",)])
        assert mine.revision() != before


def test_an_interrupted_transaction_writes_nothing(path):
    with closing(Store(path)) as store:
        with pytest.raises(KeyboardInterrupt), store.transaction():
            store.write("guards", [("p(_)",)])
            raise KeyboardInterrupt
        assert store.read("guards") == []


def test_a_full_disk_loses_nothing(path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    before = path.read_bytes()
    with closing(Store(path)) as store:
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), limits[1]))
        try:
            with pytest.raises(IllocuteError, match="cannot use this store"):
                store.write("guards", [("p" * 100_000,)])
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert store.read("guards") == []
        assert path.read_bytes() == before
        store.write("guards", [("p",)])
        assert store.read("guards") == [("p",)]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_text("utterance,verdict\n" * 99), "not an illocute store"),
        (lambda path: path.write_text("\n"), "not an illocute store"),
        (foreign("CREATE TABLE t (x)"), "not an illocute store"),
        (foreign("PRAGMA journal_mode = WAL; CREATE TABLE t (x)"), "not an illocute store"),
        (lambda path: sql(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}"), "newer version"),
        (lambda path: sql(path, "DROP TABLE judgements"), "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size - 10), "damaged"),
        (lambda path: os.truncate(path, 50), "damaged|not an illocute store"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (lambda path: overwrite(path, b"cup300", b"cap300"), "damaged"),
        (lambda path: overwrite(path, b"cup300", b"c\xffp300"), "damaged"),
        (lambda path: overwrite(path, b"CREATE TABLE", b"CREATE T\xffBLE"), "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_left_alone(path, spoil, reason):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refused, match=reason):
        Store(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("name", [".", "missing/robot.db"])
def test_a_bad_path_is_an_error(tmp_path, name):
    with pytest.raises(IllocuteError, match="store"):
        Store(tmp_path / name)


def test_a_commit_waits_for_the_drive_itself(path):
    with closing(Store(path)) as store:
        assert store._run("PRAGMA fullfsync") + store._run("PRAGMA synchronous") == [(1,), (3,)]


def test_an_older_format_is_left_alone_until_its_first_write(tmp_path):
    original = Path(__file__).parent / "fixtures" / "store-1.db"
    path = original.copy_into(tmp_path)
    with closing(Store(path)) as store, closing(Store(path)) as other:
        judgements = store.read("judgements")
        assert (store.read("kinds"), path.read_bytes()) == ([], original.read_bytes())
        with pytest.raises(KeyboardInterrupt), store.transaction():
            raise KeyboardInterrupt
        assert path.read_bytes() == original.read_bytes()
        store.write("kinds", [("key", "asked")])
        assert (other.read("kinds"), other.read("judgements")) == ([("key", "asked")], judgements)
    assert int.from_bytes(path.read_bytes()[60:64]) == FORMAT_VERSION


def test_a_closed_store_says_so(path):
    store = Store(path)
    store.close()
    with pytest.raises(IllocuteError, match="closed"):
        store.write("guards", [("p",)])
