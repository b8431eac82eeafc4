import json
import os
import subprocess
import sys

import pytest

from illocute import __version__
from illocute.cli import main

ILLOCUTE = [sys.executable, "-m", "illocute"]


@pytest.fixture(autouse=True)
def theory(here):
    (here / "t.pl").write_text(
        "[0.6, 0.8] :: wet(X) :- rain(X).\nrain(lawn).\nup(N) :- M is N + 1, up(M).\n"
    )


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["query", "-k", "t.pl", "wet(X)"], 0),
        (["-k", "t.pl", "query", "wet(X)"], 0),
        (["query", "-k", "t.pl", "wet(road)", "-c", "rain(road)"], 0),
        (["query", "-k", "t.pl", "wet(road)"], 1),
        (["query", "-k", "t.pl", "wet("], 2),
        (["query", "-k", "t.pl", "wte(X)"], 2),
        (["query", "-k", "none.pl", "true"], 2),
        (["query", "-k", "t.pl", "up(0)", "--time-limit", "0.1"], 3),
        (["interpret", "Do you have a match?"], 0),
        (["interpret", "the of and"], 1),
        (["interpret", "nonsense(1)"], 1),
        (["express", "request(speaker, hearer, open(hearer, door))"], 0),
        (["check", "-k", "t.pl"], 0),
    ],
)
@pytest.mark.parametrize("output", [[], ["--json"]])
def test_exit_status(arguments, status, output, capsys):
    assert main([*arguments, *output]) == status
    printed = capsys.readouterr()
    assert printed.err.startswith("illocute: ") or status < 2
    if output and "none.pl" not in arguments:
        assert isinstance(json.loads(printed.out), dict)


def test_why_explains_an_answer_or_its_absence(capsys):
    main(["query", "-k", "t.pl", "wet(lawn)", "--why"])
    assert "rain(lawn)   % fact, t.pl:2" in capsys.readouterr().out
    main(["query", "-k", "t.pl", "wet(road)", "--why"])
    assert "there is no fact rain(road)" in capsys.readouterr().out


def test_why_not_is_structured_in_json(here, capsys):
    (here / "club.pl").write_text("ok(P) :- \\+ barred(P).\nbarred(P) :- owes(P).\nowes(a).\n")
    assert main(["query", "-k", "club.pl", "ok(a)", "--why", "--json"]) == 1
    ((fault,),) = json.loads(capsys.readouterr().out)["why_not"]["misses"]
    assert (fault["kind"], fault["term"]) == ("holds", "barred(a)")
    assert fault["rules"] == [{"goal": "ok(a)", "name": "", "place": "club.pl:1"}]
    assert [step["place"] for step in fault["proof"]] == ["club.pl:2", "club.pl:3"]


def test_json_holds_the_reading_and_its_proof(capsys):
    main(["interpret", "-k", "robot", "Find my red mug", "--json", "--why"])
    best = json.loads(capsys.readouterr().out)["readings"][0]
    assert (best["force"], best["interval"]) == ("request", {"belief": 0.95, "plausibility": 1})
    assert best["actions"][0]["roles"]["sought_entity"] == "mug"
    assert best["actions"][0]["modifiers"] == {"sought_entity": ["of(speaker)", "red"]}
    assert best["proof"][0]["premises"] == [1]


def test_standard_input_gives_json_lines_and_a_bad_line_its_number():
    lines = "\ufeffwet(X)\r\n\r\n% a comment\r\nwet(\r\nwet(road)\r\n"
    done = subprocess.run(
        [*ILLOCUTE, "query", "-k", "t.pl"], input=lines.encode(), capture_output=True
    )
    documents = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["line"], len(each["answers"])) for each in documents] == [(1, 1), (4, 0), (5, 0)]
    assert (done.returncode, b"-:4:" in done.stderr) == (2, True)


def test_a_closed_pipe_ends_quietly():
    process = subprocess.Popen(
        [*ILLOCUTE, "query", "-k", "t.pl", "between(1, 100000, X)"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    assert process.stdout.readline() == b"X = 1\n"
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_terminal_that_is_not_utf_8_gets_text():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*ILLOCUTE, "query", "-k", "t.pl", "wet(X)"], env=environment, capture_output=True
    )
    assert (done.returncode, done.stdout.endswith(b"X = lawn\n")) == (0, True)


def test_control_characters_are_spelled_out(capsys):
    main(["interpret", "the of \x1b[2J and"])
    assert "\x1b" not in capsys.readouterr().err


def test_version_and_help(capsys):
    for option, expected in (("--version", __version__), ("--help", "interpret")):
        with pytest.raises(SystemExit) as raised:
            main([option])
        assert (raised.value.code, expected in capsys.readouterr().out) == (0, True)
