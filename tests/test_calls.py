"""What a call takes, and what it leaves behind."""

from fractions import Fraction

import pytest

from illocute import IllocuteError, KnowledgeBase

PEOPLE = "age('O\\'Neil', 41). age(kid, 9). age(unknown, 0)."


@pytest.mark.parametrize("name", ["O'Neil", "kid", "unknown"])
def test_a_template_takes_values(rules, name):
    assert len(rules(PEOPLE).query(t"age({name}, Years)")) == 1


@pytest.mark.parametrize("text", ["_", "X", "kid, 9) ; age(_", "halt"])
def test_a_templates_values_are_never_code(rules, text):
    assert rules(PEOPLE).query(t"age({text}, Years)") == []


def test_a_template_can_be_context_and_can_format(rules):
    who, years = "Ann Lee", [1, 2.5]
    (answer,) = rules(PEOPLE).query(t"age({who}, X), Y = {3:03d}", t"age({who}, {years})")
    assert answer.to_python() == {"X": years, "Y": "003"}


@pytest.mark.parametrize("template", [t"age('{'kid'}', X)", t"true, {'halt'}", t"\\+ {'halt'}"])
def test_a_value_stands_only_for_an_argument(rules, template):
    with pytest.raises(IllocuteError, match="must stand for a whole argument"):
        rules(PEOPLE).query(template)


def test_many_goals_answer_as_each_would_alone(rules):
    kb = rules(
        ":- dynamic seen/1. e(a, b). e(b, a). n(1). n(2). 0.5 :: coin(h). same(X, X). "
        "see(X) :- assertz(seen(X)). path(X, Y) :- e(X, Y). path(X, Z) :- e(X, Y), path(Y, Z)."
    )
    kinds = ["n(X)", "n(3)", "see(1)", "seen(X)", "path(a, Y)", "coin(C)", "same(A, B)", "X = 1.5"]
    goals = [*kinds, "N(?x)", kb.parse("n(1)"), "same('é\\n', X)", "given(c)"] * 5
    assert kb.query_many(goals, "c") == [kb.query(goal, "c") for goal in goals]


@pytest.mark.parametrize("bad", ["", "n(", "n(1), X is foo + 1", None])
def test_one_bad_goal_of_many_is_named(rules, bad):
    with pytest.raises(IllocuteError, match=r"goal 41, "):
        rules("n(1).").query_many(["n(X)"] * 40 + [bad, "n(X)"])


def test_an_uncertain_context_leaves_no_trace(rules):
    kb = rules("ok(X) :- thing(X), \\+ bad(X). thing(a).")

    def inferences():
        (answer,) = kb.query("statistics(inferences, A), ok(a), statistics(inferences, B)")
        return answer["B"] - answer["A"]

    before = min(inferences(), inferences())
    assert kb.query("ok(a)", "0.25::bad(a)")[0].interval.belief == 0.75
    assert min(inferences(), inferences()) == before


def test_a_search_that_starts_again_prints_once(rules, capfd):
    kb = rules("e(a, b). e(b, a). p(X, Y) :- e(X, Y). p(X, Z) :- e(X, Y), p(Y, Z).")
    assert len(kb.query("write(once), p(a, Y)")) == 2
    assert capfd.readouterr().err == "once"


def test_compiling_never_makes_trusted_rules_act_again(rules, tmp_path):
    log = tmp_path / "log"
    write = f"open('{log}', append, S), write(S, X), close(S)"
    kb = rules(f"p(X) :- q(X). q(X) :- r(X). r(X) :- {write}.", trusted=True)
    kb.compile(["p(x)"])
    for _ in range(12):
        kb.query("p(x)")
    assert log.read_text() == "x" * 12


def test_a_loop_behind_a_table_is_found(rules):
    kb = rules("p(1). p(X) :- p(X). p(X) :- q(X, c). q(_, b). q(Y, _) :- q(Y, a).", time_limit=3)
    assert [answer["X"] for answer in kb.query("p(X)")] == [1]


def test_a_goal_that_comes_again_inside_a_table_keeps_prologs_order(rules):
    kb = rules("""
        :- table t/1.
        t(X) :- p(X), X == z.
        p(X) :- t(X).  p(b).  p(a).
        p(X) :- q(X).  q(X) :- X == z, p(X).
        spin(0).  spin(N) :- N > 0, M is N - 1, again(M).  again(N) :- spin(N).
    """)
    for goal in ("p(X)", "(p(X) ; spin(1000000), fail)", "p(X)"):
        assert [str(answer["X"]) for answer in kb.query(goal)] == ["b", "a"]


def test_answers_after_a_nul_arrive(rules):
    kb = rules("p(a). p('b\\0\\c'). p(y).")
    assert [answer["X"] for answer in kb.query("p(X)")] == ["a", "b\0c", "y"]


def test_a_fraction_formats_as_prolog_text():
    value = KnowledgeBase().query("X is 1r3")[0]["X"]
    assert (f"{value}", f"{value:.2f}", value) == ("1r3", "0.33", Fraction(1, 3))


def test_the_users_init_file_is_not_loaded(python, tmp_path, monkeypatch):
    (tmp_path / "swi-prolog").mkdir()
    (tmp_path / "swi-prolog" / "init.pl").write_text(":- writeln(hello).\n")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    done = python("import illocute; print(illocute.KnowledgeBase().query('X = 1')[0])")
    assert done.stdout == "X = 1\n"
