import json
import tracemalloc

import pytest

from illocute.errors import IllocuteError
from illocute.learning.evidence import Case, read_file, read_rows
from illocute.terms import Atom, term

CLEAN = (
    "goal,context,verdict,weight,source\n"
    'wet(a),"rain(a), out(a)",yes,0.5,ann\n'
    "wet(b),,no,,bob\n"
    'wet(a),"rain(a), out(a)",yes,0.5,ann\n'
)
RAINY = Case("", "", "wet(a)", ("rain(a), out(a)",))
EXPECTED = [(RAINY, "yes", 0.5, "ann", 2), (Case("", "", "wet(b)", ()), "no", 1, "bob", 1)]
WET = {"goal": "wet(a)", "context": "rain(a), out(a)", "weight": 0.5, "source": "ann"}
ROWS = [
    {**WET, "verdict": True},
    {"Goal": "wet(b)", "verdict": False, "source": "bob", "weight": None},
    {**WET, "verdict": True},
]


def quiet(*_):
    pass


def summary(batch):
    return [(r.case, r.verdict, r.weight, r.source, r.count) for r in batch.judgements]


def saved(tmp_path, text, name="e.csv"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_file(tmp_path / name, quiet)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("e.csv", CLEAN),
        ("e.csv", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("e.csv", "Pilot study\n\n" + CLEAN.replace("bob\n", "bob\n,,,,\n\n")),
        (
            "e.csv",
            "GOAL;Context; Verdict ;Weight;Source\nwet(a);rain(a), out(a);TRUE;0,5;ann\n"
            " wet(b) ;; No ;;bob\nwet(a);rain(a), out(a);TRUE;0,5;ann",
        ),
        (
            "e.tsv",
            "id\tsource\tverdict\tgoal\tcontext\tweight\n1\tann\t1\twet(a)\train(a), out(a)\t50%\n"
            "2\tbob\t0\twet(b)\t\t\n3\tann\t1\twet(a)\train(a), out(a)\t50%\n",
        ),
        ("e.jsonl", "\n".join(map(json.dumps, ROWS))),
    ],
)
def test_files_as_people_save_them(tmp_path, name, text):
    assert summary(saved(tmp_path, text, name)) == EXPECTED


def test_rows_as_dicts():
    assert summary(read_rows(iter(ROWS), quiet)) == EXPECTED


def test_terms_in_rows_stay_terms():
    row = {"goal": Atom("It's wet"), "context": [term("at", "Ann Lee"), "rain"], "verdict": "?"}
    (judgement,) = read_rows([row], quiet).judgements
    assert judgement.case == Case("", "", r"'It\'s wet'", ("at('Ann Lee')", "rain"))
    assert judgement.verdict == "unknown"


def test_line_ends_do_not_make_a_file_new(tmp_path):
    windows = saved(tmp_path, "\ufeff" + CLEAN.replace("\n", "\r\n"))
    assert windows.digest == saved(tmp_path, CLEAN).digest
    assert windows.digest != saved(tmp_path, CLEAN.replace("bob", "cat")).digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("goal,verdict\np,yes\np,yse\n", "e.csv:3: 'yse' is not a verdict"),
        ("goal,verdict\np,\n", "e.csv:2: this row has no verdict"),
        ("goal,verdict\n,yes\n", "e.csv:2: this row has no utterance or goal"),
        ("utterance,intention,verdict\nu,,yes\n", "e.csv:2: this row has no intention"),
        ("utterance,intention,goal,verdict\nu,i,p,yes\n", "e.csv:2: .* not both"),
        ("goal,verdict,weight\np,yes,5\n", "e.csv:2: a weight is a reliability from 0 to 1"),
        ("goal,verdict,weight\np,yes,high\n", "e.csv:2: .* not a number"),
        ("goal,verdict,contexts\np,yes,a\n", "'contexts' looks like 'context'"),
        ("goal,verdict\np(a, b),yes\n", "e.csv:2: this row has 3 cells"),
        ("goal,answer\np,yes\n", "verdict"),
        (b"goal,verdict\ncaf\xe9,yes\n", "e.csv:2: this is not UTF-8"),
    ],
)
def test_bad_files(tmp_path, text, message):
    with pytest.raises(IllocuteError, match=message):
        saved(tmp_path, text)


@pytest.mark.parametrize(
    "rows",
    [
        None,
        {"goal": "p", "verdict": "yes"},
        ["p,yes"],
        [{"goal": "p", "verdict": "yes", "weight": "nan"}],
        [{"goal": object(), "verdict": "yes"}],
    ],
)
def test_bad_rows(rows):
    with pytest.raises(IllocuteError):
        read_rows(rows, quiet)


def test_memory_grows_with_distinct_rows_only(tmp_path):
    def peak(rows):
        path = tmp_path / "e.csv"
        path.write_text("id,goal,verdict\n" + "".join(f"{n},p({n % 3}),no\n" for n in range(rows)))
        tracemalloc.start()
        try:
            assert read_file(path, quiet).rows == rows
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10_000)  # Python's free lists fill up once.
    assert peak(40_000) < peak(10_000) + 20_000
