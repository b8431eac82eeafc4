import json
from pathlib import Path

import pytest

from classroom import as_file, simulate
from illocute.cli import main

DIALOGS = simulate("workshop", 153, seed=0)
EXAM = DIALOGS[150:]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("lessons.dialogs").write_text(as_file(DIALOGS[:150]))
    Path("exam.dialogs").write_text("\n\n".join(dialog.start for dialog in EXAM))

    def imitate(arguments):
        return main(["imitate", *arguments.split()]), *capsys.readouterr()

    return imitate


def test_rules_are_printed_or_written(run):
    status, printed, report = run("lessons.dialogs")
    assert (status, report) == (0, "dialogs: 150, smiles: 150, rules: 6, associations: 24\n")
    assert run("lessons.dialogs -o rules.pl")[:2] == (0, "")
    assert Path("rules.pl").read_text() == printed


@pytest.mark.parametrize("source", ["lessons.dialogs", "-k rules.pl", "--store robot.db"])
def test_predictions_come_from_dialogs_rules_or_a_store(run, source):
    run("lessons.dialogs -o rules.pl --store robot.db")
    status, printed, _ = run(f"{source} --predict exam.dialogs --json")
    documents = [json.loads(line) for line in printed.splitlines()]
    assert status == 0
    assert [document["line"] for document in documents] == [1, 16, 31]
    assert [d["predictions"][0]["act"] for d in documents] == [dialog.answer for dialog in EXAM]


def test_silence_has_status_one(run):
    Path("exam.dialogs").write_text("ACT(1, :TEACHER, <SAY>, :WHAT)")
    assert run("lessons.dialogs --predict exam.dialogs")[:2] == (1, "line 1: no rule applies\n")


def test_why_shows_the_associations(run):
    assert "heard(say(" in run("lessons.dialogs --predict exam.dialogs --why")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name a file"),
        ("missing.dialogs", "cannot read"),
        ("bad.dialogs -o rules.pl", "bad.dialogs:3:"),
        ("lessons.dialogs --predict bad.dialogs -o rules.pl", "bad.dialogs:3:"),
        ("lessons.dialogs -o lessons.dialogs", "also an input"),
    ],
)
def test_bad_input_has_status_two_and_loses_nothing(run, arguments, message):
    Path("bad.dialogs").write_text("ACT(1, :TEACHER, <SAY>, :A)\n\nACT(1, :TEACHER)\n")
    Path("rules.pl").write_text("old.")
    status, _, report = run(arguments)
    assert (status, message in report) == (2, True)
    assert Path("rules.pl").read_text() == "old."
    assert Path("lessons.dialogs").read_text() == as_file(DIALOGS[:150])
