import os
import sys
from pathlib import Path

import pexpect
import pytest

from illocute import KnowledgeBase
from illocute.cli import main

EVIDENCE = "goal,verdict,source\n" + "wet(a),yes,ann\n" * 9 + "dry(a),no,bob\n" * 3


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wet.pl").write_text("wet(X) :- rain(X).\nrain(a). rain(b).\n")
    Path("e.csv").write_text(EVIDENCE)


def learn(*arguments):
    return main(["learn", "-k", "wet.pl", *arguments])


def test_writes_the_selected_norms(capsys):
    assert learn("e.csv", "-o", "out.norms", "--threshold", "0.5", "--plot", "plots") == 0
    assert capsys.readouterr().out == "wrote 1 of 2 norms to out.norms\n"
    assert len(list(Path("plots").glob("*.png"))) == 3
    with KnowledgeBase("wet.pl", "out.norms") as kb:
        assert kb.query("wet(b)")[0].norm.counts.yes == 9
    assert "dry" not in Path("out.norms").read_text()


def test_says_when_a_file_was_already_learned(capsys):
    learn("e.csv", "--store", "s.db")
    first = capsys.readouterr()
    assert learn("e.csv", "--store", "s.db") == 0
    second = capsys.readouterr()
    assert "learned 12 rows" in first.err
    assert "already learned" in second.err
    assert "9 yes, 0 no" in first.out
    assert second.out == first.out


def test_withdraws_from_a_store(capsys):
    learn("e.csv", "--store", "s.db", "-o", "out.norms")
    assert learn("--store", "s.db", "--withdraw", "bob", "-o", "out.norms") == 0
    assert "bob: withdrew 3 rows" in capsys.readouterr().err
    assert "dry" not in Path("out.norms").read_text()


def test_bad_evidence_leaves_the_output_and_the_store(capsys):
    Path("out.norms").write_text("old")
    Path("bad.csv").write_text(EVIDENCE + "wet(,yes,cat\n")
    assert learn("bad.csv", "-o", "out.norms", "--store", "s.db") == 2
    assert "bad.csv:14" in capsys.readouterr().err
    assert Path("out.norms").read_text() == "old"
    assert learn("--store", "s.db") == 1


@pytest.mark.parametrize("name", ["e.csv", "wet.pl", "s.db"])
def test_never_writes_over_an_input(name):
    assert learn("e.csv", "--store", "s.db", "-o", name) == 2
    assert Path("e.csv").read_text() == EVIDENCE


def test_shows_a_progress_bar_on_a_terminal():
    command = f"{sys.executable} -m illocute learn -k wet.pl e.csv -o out.norms"
    screen = pexpect.run(command, env={**os.environ, "TERM": "xterm"}, encoding="utf-8")
    assert "proving" in screen
    assert "100%" in screen


def test_survey_tallies_and_asks(capsys):
    Path("r.tsv").write_text("utterance\tintention\nHi\tb\nHi\tf(a, 1)\nHi\tf(a,1)\n")
    assert main(["survey", "-k", "wet.pl", "r.tsv", "-o", "q.csv", "-c", "day"]) == 0
    assert capsys.readouterr().out == "Hi\n     2  f(a, 1)\n     1  b\n"
    assert Path("q.csv").read_text().splitlines()[1:] == ['Hi,"f(a, 1)",day,,', "Hi,b,day,,"]
