from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import pytest

from illocute import IllocuteError, KnowledgeBase
from illocute.cli import main

PEOPLE = 'People\n\nname,born,id\nann,1/2/1990,7\n\n"bob\nlee",3/4/1985,8\ncy,5/6/2001,9\n'


def loaded(rows, types=None):
    kb = KnowledgeBase()
    kb.add_facts("t", rows, types)
    return [tuple(answer.to_python().values()) for answer in kb.query("t(A, B)")]


@pytest.mark.parametrize("kind", [dict, frozendict])
def test_dict_rows_are_read_by_key(kind):
    rows = [{"debtor": "a", "creditor": "b"}, {"creditor": "b", "debtor": "c"}, {"creditor": "d"}]
    assert loaded(map(kind, rows)) == [("a", "b"), ("c", "b"), ("", "d")]


def test_dates_decimals_and_blanks_load():
    rows = [
        (date(2024, 1, 2), Decimal("19.99")),
        (datetime(2024, 1, 2, 3, 4), Decimal("1.00000000000000000001")),
        (None, Decimal(42)),
        ([None], Decimal("-Infinity")),
    ]
    assert loaded(rows) == [
        ("2024-01-02", 19.99),
        ("2024-01-02T03:04:00", Fraction(10**20 + 1, 10**20)),
        ("", 42),
        ([""], float("-inf")),
    ]


def test_the_caller_names_types_by_key_or_position():
    assert loaded([{"a": 7, "B": "41"}], {"a": str, "B": int}) == [("7", 41)]
    assert loaded([(7, "2 Jan 2024")], [None, date]) == [(7, "2024-01-02")]


@pytest.mark.parametrize(
    ("rows", "types", "message"),
    [
        ([{"a": 1}, {"b": 2}], None, "row 2 has b, which row 1 lacks"),
        ([{"a": 1}, (2,)], None, "row 2 has no keys"),
        ([(1,), {"a": 2}], None, "row 2 has keys"),
        ([{1, 2}], None, "row 1 is a set"),
        ({"a": [1], "b": [2]}, None, "expected a file or rows, but found a dict"),
        ([(1,), (object(),)], None, "row 2: a value of type object"),
        ([("1",), ("x",)], [int], "row 2: 'x' is not an integer"),
        ([(1,)], {"a": int}, "give a list of types"),
    ],
)
def test_bad_rows(rows, types, message):
    with pytest.raises(IllocuteError, match=message):
        loaded(rows, types)


@pytest.mark.parametrize("more", [0, 5000])
def test_a_proof_cites_the_row_even_from_a_store(here, more):
    (here / "people.csv").write_text(PEOPLE + "".join(f"p{n},,{n}\n" for n in range(more)))
    with KnowledgeBase(store="kb.db") as kb:
        kb.add_facts("person", "people.csv", {"born": "%d/%m/%Y"})
        assert str(kb.query("person(cy, '2001-06-05', _)")[0].proof.place) == "people.csv:8"
    with KnowledgeBase(store="kb.db") as kb:
        assert str(kb.query("person(N, _, 8)")[0].proof.place) == "people.csv:6"


def test_a_table_with_no_rows_adds_nothing(here):
    (here / "none.csv").write_text("a,b\n")
    kb = KnowledgeBase()
    kb.add("t(1, 2).")
    kb.add_facts("t", "none.csv")
    assert len(kb.query("t(A, B)")) == 1


@pytest.mark.parametrize(
    ("source", "name"), [("My People.csv", "my_people"), ("p=My People.csv", "p")]
)
def test_a_command_loads_a_table(here, capsys, source, name):
    (here / "My People.csv").write_text(PEOPLE)
    types = ["--type", "born=%d/%m/%Y", "--type", "ID=text"]
    assert main(["query", "-k", source, *types, f"{name}(N, _, '7')", "--why"]) == 0
    assert "% fact, My People.csv:4" in capsys.readouterr().out
    assert main(["query", "-k", source, *types, "--type", "age=text", "true"]) == 2
    assert "no table has a column age" in capsys.readouterr().err


def test_a_table_reaches_a_batch(here, capsys):
    (here / "ages.csv").write_text("name,age\nann,41\n")
    (here / "goals").write_text("ages(ann, X)\n")
    assert main(["query", "-k", "ages.csv", "-f", "goals", "--why"]) == 0
    assert '"place": "ages.csv:2"' in capsys.readouterr().out
