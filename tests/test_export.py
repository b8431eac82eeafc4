from pathlib import Path

import pytest

from illocute import Interval, KnowledgeBase, Refused


def test_intervals_are_comments_that_illocute_reads_back(rules, tmp_path, stock):
    kb = rules("[0.6, 0.8] :: wet(X) :- damp(X). damp(X) :- rain(X). rain(lawn).")
    kb.compile(["wet(lawn)"])
    kb.export(path := tmp_path / "out.pl")
    assert "% [0.6, 0.8] ::\nillocute_compiled(1, wet(X)) :-\n    rain(X)." in path.read_text()
    assert stock(path, "wet(X)") == ["lawn"]
    assert KnowledgeBase(path).query("wet(X)")[0].interval == Interval(0.6, 0.8)


def test_left_recursion_is_tabled(rules, tmp_path, stock):
    kb = rules("e(a,b). e(b,a). p(X,Z) :- p(X,Y), e(Y,Z). p(X,Y) :- e(X,Y).")
    kb.export(path := tmp_path / "out.pl")
    assert sorted(stock(path, "p(a,X)")) == ["a", "b"]


def test_a_negated_uncertain_goal_is_refused_and_the_old_file_stays(rules, tmp_path):
    (path := tmp_path / "out.pl").write_text("old")
    with pytest.raises(Refused, match="negates the uncertain a/0"):
        rules("0.5::a. p :- \\+ a.").export(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["dialogue", "robot", "station", "restaurant"])
def test_a_bundled_theory_answers_the_same_in_stock_prolog(name, tmp_path, stock):
    kb = KnowledgeBase(name)
    for text in ("Do you have a match?", "Can you pass the salt?"):
        kb.compile([text])
        kb.export(path := tmp_path / "out.pl")
        found = stock(path, f"interpretation({kb.parse(text)}, X)")
        assert set(map(kb.parse, found)) == {reading.intent for reading in kb.interpret(text)}


@pytest.mark.parametrize(("format_", "compiled"), [(1, False), (2, True)])
def test_each_format_opens(format_, compiled):
    kb = KnowledgeBase(Path(__file__).parent / "fixtures" / f"exported-{format_}.pl")
    (answer,) = kb.query("wet(X)")
    assert (answer["X"], answer.interval) == ("lawn", Interval(0.6, 0.8))
    assert answer.compiled == compiled


def test_a_group_is_not_used_once_its_facts_are_changed_in_stock_prolog(rules, tmp_path, stock):
    kb = rules(":- unfold k/1. k(a). k(b). p(X) :- q(X). q(X) :- r(X). r(X) :- k(X).")
    assert kb.compile(["p(X)"])
    kb.export(path := tmp_path / "out.pl")
    assert stock(path, "assertz(k(c)), p(X)") == ["a", "b", "c"]
