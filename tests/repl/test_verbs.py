import subprocess
import sys

import pytest

from illocute import IllocuteError, KnowledgeBase
from illocute.repl.entries import is_complete, is_rule
from illocute.repl.session import Session
from illocute.repl.verbs import respond


@pytest.fixture(params=[None, "s.db"], ids=["plain", "stored"])
def say(here, request):
    (here / "t.pl").write_text("wet(X) :- rain(X).\nrain(lawn).\n")
    sources, store = ["dialogue", "t.pl"], request.param
    session = Session(lambda: KnowledgeBase(*sources, store=store), [*sources], stored=bool(store))
    return lambda *entries: ["\n".join(respond(session, entry)) for entry in entries][-1]


@pytest.mark.parametrize(
    ("entry", "complete", "rule"),
    [
        ("wet(X)", True, False),
        ("wet(X) :-", False, True),
        ("wet(X) :- rain(X),", False, True),
        ("wet(X) :- rain(X).", True, True),
        ("(<- (wet ?x)", False, True),
        ("0.5 :: heads", True, True),
        ("assertz((a :- b))", True, False),
        ("X = ':-('", True, False),
        ("Well, (um, open it,", True, False),
    ],
)
def test_entries(entry, complete, rule):
    assert (is_complete(entry), is_rule(entry)) == (complete, rule)


def test_a_bare_term_asks_and_undo_takes_back_each_change(say):
    assert say("rain(road).") == "false; :whynot says why"
    assert "no fact rain(road)" in say(":whynot")
    assert say(":add rain(road)", ":remove rain(lawn)", ":context rain(roof)", "wet(X)") == (
        "1. X = road\n2. X = roof"
    )
    assert say(":undo", ":undo", ":undo", "wet(X)") == "X = lawn"
    with pytest.raises(IllocuteError, match="nothing to undo"):
        say(":undo")


def test_confirm_and_correct_change_the_ranking_until_undone(say):
    before = say("Are you able to pass the salt?")
    assert "request" in say(":confirm 2").splitlines()[1]
    assert "1 yes, 0 no" in say(":rule")
    assert "1 yes, 1 no" in say(":correct 2", ":rule 2") + say(":rule 1")
    assert say(":undo", ":undo", "Are you able to pass the salt?") == before


def test_reload_reads_the_files_and_keeps_the_session(say, here):
    say(":add rain(road)")
    (here / "t.pl").write_text("wet(X) :- rain(X).\nrain(roof).\n")
    assert say(":reload", "wet(X)") == "1. X = roof\n2. X = road"
    (here / "t.pl").write_text("wet(")
    with pytest.raises(IllocuteError):
        say(":reload")
    assert say(":undo", "wet(X)") == "X = roof"


def test_save_keeps_any_theory_and_spares_its_sources(say):
    say("0.4 :: cloudy", "dry :- \\+ cloudy.", ":save all.pl")
    assert KnowledgeBase("all.pl").query("dry")[0].interval.belief == 0.6
    with pytest.raises(IllocuteError, match="also an input"):
        say(":save t.pl")


def test_rules_print_in_the_chosen_notation(say):
    assert say("wet(lawn)", ":notation cd", ":rule") == "(<- (wet ?x)\n    (rain ?x))"


def test_mistakes_get_suggestions(say):
    with pytest.raises(IllocuteError, match="did you mean wet/1"):
        say("wett(X)")
    with pytest.raises(IllocuteError, match="did you mean :undo"):
        say(":undoo")


def test_a_table_loads_again_and_is_taken_back(say, here):
    (here / "my ages.csv").write_text("name,age\nann,41\n")
    assert say(":load age=my ages.csv age=text", "age(ann, X)") == "X = '41'"
    assert say(":why") == "age(ann, '41')   % fact, my ages.csv:2"
    (here / "my ages.csv").write_text("name,age\nann,42\n")
    assert say(":reload", "age(ann, X)") == "X = '42'"
    assert say(":undo", ":load my ages.csv", "my_ages(ann, X)") == "X = 42"


def test_a_piped_script_prints_plain_text_and_outlives_an_error():
    script = "p(X) :-\n  q(X).\np(a b)\n:add q(1)\np(X)\n:quit\np(X)\n"
    done = subprocess.run(
        [sys.executable, "-m", "illocute"], input=script, text=True, capture_output=True
    )
    assert (done.stdout, done.returncode) == ("added\nadded\nX = 1\n", 2)
    assert done.stderr.startswith("error: ")
