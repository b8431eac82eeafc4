import random

import pytest

from classroom import as_file, simulate
from illocute.demonstrations.reading import read_dialogs, read_start, split_dialogs
from illocute.errors import IllocuteError, ParseError, Refused

SMILE = "ACT(5, :TEACHER, <SMILE>, -)"


def test_figure_1_reads_as_printed(figure_1):
    (dialog,) = read_dialogs(figure_1, "figure")
    assert (len(dialog.percepts), len(dialog.acts)) == (8, 6)
    assert dialog.percepts[1] == (0, "tau801", "col", "green")
    assert [str(act.value.term) for act in dialog.acts[:2]] == ["1,4", "pronounce(sayname)"]
    assert dialog.acts[-1] == (5, "teacher", "smile", "")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (":APPLE", "apple"),
        (":DARK-RED", "dark_red"),
        (":3D", "'3d'"),
        (":12", "12"),
        (":-1.5", "-1.5"),
        (":(1,-2, 3)", "1,-2,3"),
        (":(TRUE, A)", "true,a"),
        (":PRONOUNCE(POINT(1, 4))", "pronounce(point(1,4))"),
        (":ЯБЛОКО", "'яблоко'"),
        (":WHAT'S", r"'what\'s'"),
        (':"Ice ""cream"" // ~w"', """'Ice "cream" // ~w'"""),
    ],
)
def test_values(written, read):
    (act,) = read_start(f"ACT(1, :TEACHER, <SAY>, {written})").acts
    assert str(act.value.term) == read


@pytest.mark.parametrize(
    "respell",
    [
        str.lower,
        lambda text: text.replace("(", " ( ").replace(",", " , "),
        lambda text: text.replace(", ", ","),
        lambda text: text.replace(",\n", "\n"),
        lambda text: text.replace(",\n", ", "),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", ",\n \t\n\n// next (\n\n"),
    ],
)
def test_layout_makes_no_difference(respell):
    text = as_file(simulate("workshop", 10, seed=0))
    assert read_dialogs(respell(text), "x") == read_dialogs(text, "x")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("ACT(1, :TEACHER, <SAY>)", r"expected ','"),
        ("ACT(1, :TEACHER, <SAY>, :A, :B)", r"expected .*'\)'"),
        ("ACT(1, TEACHER, <SAY>, :A)", "expected ':'"),
        ("ACT(ONE, :TEACHER, <SAY>, :A)", "expected a number"),
        ("ACT(1, :TEACHER, SAY, :A)", "expected '<'"),
        ("ACT(1, :TEACHER, <SAY>, :)", "expected a name"),
        ("ACT(1, :TEACHER, <SAY>, :PRONOUNCE(A", "never closed"),
        ("ACT(1, :TEACHER, <SAY>", "never closed"),
        ("SEE(1, :TEACHER, <SAY>, :A)", "expected PER"),
        ("tion", "expected PER"),
    ],
)
def test_a_malformed_dialog_is_an_error_with_its_line(bad, message):
    with pytest.raises(ParseError, match=message) as error:
        read_dialogs(f"{SMILE}\n\nPER(0, :A, <B>, :C),\n{bad},\n{SMILE}\n", "bad.dialogs")
    assert (error.value.place.source, error.value.place.line) == ("bad.dialogs", 4)


def test_a_blank_line_too_many_or_too_few_is_an_error(figure_1):
    with pytest.raises(ParseError, match=r"x:2:1: this dialog has no ACT"):
        read_dialogs(figure_1.replace("ACT(1", "\nACT(1", 1), "x")
    with pytest.raises(ParseError, match="blank line between dialogs"):
        read_dialogs(figure_1.rstrip() + figure_1, "x")
    with pytest.raises(ParseError, match="expected one dialog"):
        read_start(figure_1 * 2)


def test_deep_nesting_is_refused():
    with pytest.raises(Refused, match="nested"):
        read_start(f"ACT(1, :T, <SAY>, :{'F(' * 5000}A{')' * 5000})")


def test_dialogs_are_split_with_their_lines():
    assert split_dialogs(f"// a\n\n{SMILE}\n\n\n{SMILE}", "x") == [(3, SMILE + "\n"), (6, SMILE)]


def test_the_quick_path_agrees_with_the_grammar_on_damaged_text():
    def outcome(text):
        try:
            return read_dialogs(text, "x")
        except IllocuteError as error:
            return error.place.line

    rng = random.Random(0)
    clean = simulate("paper", 1, seed=0)[0].text
    for _ in range(300):
        at = rng.randrange(4, len(clean))
        text = clean[:at] + rng.choice(["", *'(),:<>-./" 1éA']) + clean[at + rng.randrange(2) :]
        assert outcome(text) == outcome("per" + text[3:])  # Lower case goes to the grammar.
