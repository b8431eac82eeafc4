import random

import pytest

from illocute import IllocuteError, KnowledgeBase
from illocute.fact_tables import WORTHWHILE_LENGTH, fact_tables

PADDING = "\n" * WORTHWHILE_LENGTH
VALUES = ["a", "n_1", "-3", "007", "2.50", "'x. y'", "'é, 日'", '"s"', "mod", "dynamic", "''"]
ODD = ["X", "f(a)", "'a''b'", "1.0e3", "- 1", "0'a", "'\\n'", "[]"]


def listed(kb):
    goals = [f"{name}({names})" for name in "pq" for names in ("A", "A, B")]
    return [[str(answer) for answer in kb.query(goal)] for goal in goals]


@pytest.mark.parametrize("seed", range(20))
def test_a_table_reads_as_the_same_clauses_do(rules, seed):
    draw = random.Random(seed)
    values = VALUES + ODD * (seed % 2)
    lines = ["p(z).", "q(z).", "p(z, z).", "q(z,z).", "", "% p(no)."]
    for _ in range(12):
        arguments = draw.choice([",", ", "]).join(draw.choices(values, k=draw.randint(1, 2)))
        lines.append(f"{draw.choice('pq')}({arguments}).")
    draw.shuffle(lines)
    text = PADDING + "\n".join(lines)
    assert fact_tables(text) or seed % 2
    assert listed(rules(text)) == listed(rules(text + "\nother :- true."))


def test_a_proof_gives_a_facts_line(tmp_path):
    (path := tmp_path / "data.pl").write_text(
        "% Sizes.\np(a).\np(b).\n\nq(c, 1).\nq(d, 2)." + PADDING
    )
    kb = KnowledgeBase(path)
    assert [kb.query(goal)[0].proof.place.line for goal in ("p(b)", "q(d, _)")] == [3, 6]


def test_an_error_in_a_table_names_its_line_and_adds_nothing(rules):
    kb = rules("p(z).")
    with pytest.raises(IllocuteError, match=r":3: atom/1 is built into Prolog"):
        kb.add("p(a).\np(b).\natom(c)." + PADDING)
    assert len(kb.query("p(X)")) == 1
