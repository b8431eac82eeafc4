import csv
import random
import tracemalloc
from collections import deque

import pytest

from illocute.errors import IllocuteError
from illocute.tables import read_table, read_values

REQUIRED = [("utterance", "intention", "verdict"), ("goal", "verdict")]
CLEAN = 'goal,verdict,weight\n"p(a, b)",yes,0.5\nq,no,1.125\n'


@pytest.fixture
def save(tmp_path):
    def write(content, name="table.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def cells(path, *args):
    return [row for _, row in read_table(path, *args).rows]


SAVED = {
    "clean": CLEAN,
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac line ends, and none at the end": CLEAN.strip().replace("\n", "\r"),
    "semicolons and decimal commas": "goal;verdict;weight\np(a, b);yes;0,5\nq;no;1,125\n",
    "quoted decimal commas": 'goal,verdict,weight\n"p(a, b)",yes,"0,5"\nq,no,"1,125"\n',
    "tabs": "goal\tverdict\tweight\np(a, b)\tyes\t0.5\nq\tno\t1.125\n",
    "quoted tabs": '"goal"\t"verdict"\t"weight"\n"p(a, b)"\t"yes"\t"0.5"\n"q"\tno\t1.125\n',
    "title": "Kitchen survey\n" + CLEAN,
    "padded title": 'Kitchen survey,,\n"Ann\'s rows, 2024",,\n,,\n' + CLEAN,
    "title with a delimiter and a quote": '"Best" rows, March\n\n' + CLEAN,
    "Excel's hint": "sep=;\ngoal;verdict;weight\np(a, b);yes;0.5\nq;no;1.125\n",
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n\n ,, \n"),
    "stray spaces and capitals": " Goal , VERDICT,Weight\xa0\n"
    ' "p(a, b)" , yes , 0.5\nq ,no,1.125 \n',
    "margins": ',goal,verdict,weight,\n,"p(a, b)",yes,0.5,\n,q,no,1.125\n',
    "joined files": CLEAN.replace("q,", "goal,verdict,weight\nq,"),
    "exponents": CLEAN.replace("0.5", "5.000E-01").replace("1.125", "1.125E+00"),
    "JSON Lines": '{"goal": "p(a, b)", "verdict": "yes", "weight": 0.5}\n\n'
    '{"Weight": 1.125, "goal": "q", "verdict": "no"}',
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(save, content):
    expected = [("p(a, b)", "yes", 0.5), ("q", "no", 1.125)]
    table = read_table(save(content), REQUIRED)
    assert table.columns == ("goal", "verdict", "weight")
    rows = [
        (goal, said, table.number(weight, line, "weight"))
        for line, (goal, said, weight) in table.rows
    ]
    assert rows == expected
    assert [values for _, values in read_values(save(content))] == expected


def test_rows_know_the_line_that_they_start_on(save):
    table = read_table(save('Title\n\ngoal,verdict\n"a\n\nb",yes\n\nc,no\n'), REQUIRED)
    assert list(table.rows) == [(4, ["a\n\nb", "yes"]), (8, ["c", "no"])]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_whatever_csv_writes_is_read_back(tmp_path, delimiter, quoting):
    chance = random.Random(1)
    # A tab inside a cell of a tab-separated file can look like an unquoted row.
    pieces = ["a", "é", '"', ",", ";", "\n", " ", "\\", "'", *("\t" if delimiter != "\t" else "")]
    rows = [
        [
            f"x{''.join(chance.choices(pieces, k=4))}x".lstrip(chance.choice("x ")).strip()
            for _ in "ab"
        ]
        for _ in range(500)
    ]
    with (tmp_path / "t.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(
            [["goal", "verdict"], *rows]
        )
    assert cells(tmp_path / "t.csv", REQUIRED) == rows


def test_unescaped_quotes_in_a_tab_separated_file_are_text(save):
    rows = [['"I said', "a"], ['no," he said', 'b"c'], ['"So" it is', '"d'], ["e", 'f"']]
    path = save("text\tact\n" + "".join(f"{text}\t{act}\n" for text, act in rows))
    assert cells(path, [("text", "act")]) == rows


def test_json_values_are_cells_and_optional_columns_may_start_late(save):
    path = save(
        '{"goal": "a", "verdict": true}\n'
        '{"goal": 7, "verdict": null, "context": ["b", "c"], "id": 1}'
    )
    assert cells(path, REQUIRED, ["context"]) == [["a", "true", ""], ["7", "", "b, c"]]


def test_json_keeps_its_own_types(save):
    path = save('{"a": "7", "b": 7, "c": [true, null], "d": {"e": 1.5}}', "t.jsonl")
    assert list(read_values(path)) == [(1, ("7", 7, [True, ""], {"e": 1.5}))]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("name\nAnn\n\nBob\n", [("Ann",), ("Bob",)]),
        ('name\n"Lee, Ann"\nBob\n', [("Lee, Ann",), ("Bob",)]),
        (",name\n0,Ann\n1,Bob\n", [(0, "Ann"), (1, "Bob")]),
        ("name,age,town\n\nAnn,,\nBob,,\n", [("Ann", "", ""), ("Bob", "", "")]),
        ("name;size\nAnn;1,5\n", [("Ann", 1.5)]),
        ("name,age\n", []),
        ("goal;n\np(a,'b',c);1\nq;2\n", [("p(a,'b',c)", 1), ("q", 2)]),
        ("note\nyes, no\n" + "a\n" * 6, [("yes, no",), *[("a",)] * 6]),
    ],
)
def test_tables_with_any_columns(save, content, expected):
    assert [values for _, values in read_values(save(content))] == expected


@pytest.mark.parametrize(
    ("column", "type_", "expected"),
    [
        ("a 03597 76179", None, ["03597", "76179"]),
        ("a 1.10 1.1 1.2.3", None, ["1.10", "1.1", "1.2.3"]),
        ("Version 1.10 1.1", None, ["1.10", "1.1"]),
        ("home_zip 76179", None, ["76179"]),
        ("a 1 2.5", None, [1.0, 2.5]),
        (f"a {2**53 + 1} 2.5", None, [str(2**53 + 1), "2.5"]),
        ("a 1  N/A", None, [1, "", ""]),
        ("a EU NA", None, ["EU", "NA"]),
        ("a 1,234 many", None, ["1,234", "many"]),
        ("a 2024-01-02  2024-12-31", None, ["2024-01-02", "", "2024-12-31"]),
        ("a 1/2/2024 12/31/2024", None, ["2024-01-02", "2024-12-31"]),
        ("a 02.01.2024", None, ["2024-01-02"]),
        ("a 1 2", "text", ["1", "2"]),
        ("zip 007 ", int, [7, ""]),
        ("a 1.10 1.1 80%", "float", [1.1, 1.1, 0.8]),
        ("a 01/02/24", "%d/%m/%y", ["2024-02-01"]),
    ],
)
def test_a_column_has_one_type(save, column, type_, expected):
    path = save("".join(f"row{n};{cell}\n" for n, cell in enumerate(column.split(" "))))
    found = [values[1] for _, values in read_values(path, [None, type_])]
    assert (found, list(map(type, found))) == (expected, list(map(type, expected)))


def test_a_json_column_has_one_type(save):
    path = save('{"a": 1, "b": 76179}\n{"a": 2.5, "b": "03597"}\n{"a": null}', "t.jsonl")
    assert repr([row for _, row in read_values(path)]) == repr(
        [(1.0, "76179"), (2.5, "03597"), ("", "")]
    )


@pytest.mark.parametrize(
    ("types", "message"),
    [
        ({"Age": int}, "table.csv:3: '1.5' is not an integer (column age)"),
        ({"age": "date"}, "table.csv:2: '4' is not a date"),
        ({"size": int}, "there is no column size; the columns are name, age"),
        ({"age": "whole"}, "whole is not a type"),
        ([int], "there are 2 columns, but 1 types"),
    ],
)
def test_types_that_do_not_fit(save, types, message):
    with pytest.raises(IllocuteError) as raised:
        read_values(save("name,age\na,4\nb,1.5\n"), types)
    assert message in str(raised.value)


TEXT = [
    "007",
    "+4930123",
    "12E3",
    "555 123 456",
    "192.168.100.200",
    "1.2.3",
    "2024-01-02",
    "80%",
    "NaN",
    "1_000",
    "٣",
    "1e999",
    "-",
    "",
    "9" * 5000,
]
NUMBERS = {
    "0": 0,
    "-7": -7,
    "−7": -7,
    ".5": 0.5,
    "0,875": 0.875,
    "1e-05": 1e-5,
    "1,234,567": 1234567,
    "1,234.5": 1234.5,
    "1.234,5": 1234.5,
    "1\xa0234,5": 1234.5,
    "1" * 30: int("1" * 30),
}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [*zip(TEXT, TEXT, strict=True), *NUMBERS.items()],
    ids=lambda value: str(value)[:20],
)
def test_values(save, cell, expected):
    [(_, (_, value))] = read_values(save(f"a;b\nx;{cell}\n"))
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a,b\nx,1.234", 1.234),
        ('a,b\n"1,2",1.234\nred,2', 1.234),
        ("a;b\n0,5;1.234", 1234),
        ("a;b\n0.5;1,234", 1234),
        ("a;b\nx;1,234\ny;0,5", 1.234),
    ],
)
def test_other_cells_settle_a_doubtful_separator(save, content, expected):
    assert next(read_values(save(content)))[1][1] == expected


def test_a_percentage_is_a_number_where_one_is_expected(save):
    table = read_table(save(CLEAN), REQUIRED)
    assert [table.number(cell, 2, "weight") for cell in ("7%", "12,5 %", "1")] == [0.07, 0.125, 1]
    with pytest.raises(IllocuteError, match=r"table\.csv:2: the weight 'nan' is not a number"):
        table.number("nan", 2, "weight")


@pytest.mark.parametrize(
    ("content", "required", "message"),
    [
        (" \n", REQUIRED, ": the file is empty"),
        ("goal,verdict\ncaf\xe9,yes\n".encode("latin-1"), REQUIRED, ":2: this is not UTF-8"),
        (CLEAN.encode("utf-16"), REQUIRED, ":1: this is not UTF-8"),
        ("Title\ngoal,verdikt\na,yes\n", REQUIRED, ":2: there is no verdict column"),
        ("a,yes\ngoal,verdict\nb,no\n", REQUIRED, ":1: this looks like a row of data"),
        ("goal,verdict,Goal\n", REQUIRED, ":1: the header has two columns called goal"),
        (
            "goal,verdict\na,yes\np(a,b),yes\n",
            REQUIRED,
            ":3: this row has 3 cells, and the header has 2; put",
        ),
        ("goal,verdict\na\n", REQUIRED, ":2: this row has 1 cell, and the header has 2"),
        (
            "goal,,verdict\n" + "a,,no\n" * 300 + "a,b,no",
            REQUIRED,
            ":302: cell 2 of this row has no column name",
        ),
        (
            'goal,verdict\n"a,yes\nb,no\n',
            REQUIRED,
            ':2: a " that opens a cell of this row is never',
        ),
        ('goal,verdict\n"a,yes\n"b",no\n', REQUIRED, ":2: a cell of this row goes on after its"),
        ('{"goal": "a"}', REQUIRED, ":1: there is no verdict column"),
        ('{"a": 1}\n{"a": 1 2}', (), ":2:9: expected one JSON object a line"),
        ('{"a": 1}\n[1]', (), ":2:1: expected one JSON object a line"),
        ('{"a": 1} {"a": 2}', (), ":1:9: expected one JSON object a line"),
        ('{"a": 1, "A": 2}', (), ":1: this row has the same key twice"),
        ('{"a": 1}\n{"b": 2}', (), ":2: this row has b, which the first row lacks"),
        ('{"a": "\\ud800"}', (), ":1: a \\u escape is only half"),
        ('{"a": ' + "[" * 300 + "]" * 300 + "}", (), ":1: the row is nested deeper"),
        ('{"a": ' + "[" * 100_000, (), ":1: the row is nested deeper"),
        ("ann,41\nbob,7\n", (), ":1: expected a header of column names, but found the number 41"),
        ("a,b\nx,y,z\nx,y,z\n", (), ":2: this row has 3 cells"),
        ("name\nLee, Ann\nRay, Bob\n", (), ":1: this could be a title or the only column's name"),
        ("My friends\n\nname\nAnn\n", (), ":1: this could be a title or the only column's name"),
        (";\ufeff\nx;y\n", (), ":1: the header names no column"),
        ("from,to\na,b\nFrom,To\n", (), ":3: this could be a row, or the header again"),
        ("```\na,b\nx,y\n```\n", (), ":4: this row has 1 cell"),
        ('sep="\na,b\nx\n', (), ":3: this row has 1 cell"),
        ("a,b\nx,y\nx\nx,y,z\n", (), ":3: this row has 1 cell"),
        ("v\n1.10\n1.1\n", (), ":3: 1.10 and 1.1 are one number but two versions"),
        ("a\n01/01/2024\n01/02/2024\n", (), ":3: 01/02/2024 could be 2024-02-01 or 2024-01-02"),
        ("a;b\nx;1,234\n", (), ":2: 1,234 could be 1.234 or 1234"),
        ("a;b\nx;1.234\n", (), ":2: 1.234 could be 1.234 or 1234"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input(save, content, required, message):
    path = save(content)
    with pytest.raises(IllocuteError) as raised:
        list(read_table(path, required).rows if required else read_values(path))
    assert str(raised.value).startswith(f"{path}{message}")


def test_memory_does_not_grow_with_the_file(save):
    path = save("goal,verdict\n" + '"p(a, b)",yes\n' * 50_000)
    tracemalloc.start()
    try:
        deque(read_table(path, REQUIRED).rows, maxlen=0)
        assert tracemalloc.get_traced_memory()[1] < 500_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("cell", "number"),
    [("80%", 0.8), ("0.7 %", 0.007), ("1e-30%", 1e-32), ("80" * 200 + "%", None)],
)
def test_percentages(save, cell, number):
    assert read_table(save(CLEAN), REQUIRED).numerals.number(cell) == number
