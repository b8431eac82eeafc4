import pytest

import exactness
from bench.library import Library, goal

CHAIN = "p(f(X)) :- q(X). q(X) :- r(X). r(X) :- s(X). s(a). s(b)."


def values(answers):
    return [str(answer["X"]) for answer in answers]


def test_one_example_compiles_its_whole_shape(rules):
    kb = rules(CHAIN)
    assert list(map(str, kb.compile(["p(f(a))"]))) == ["p(f(_))"]
    assert kb.query("p(f(b))")[0].compiled


def test_a_goal_more_general_than_the_guard_searches(rules):
    kb = rules(CHAIN + " p(g).")
    kb.compile(["p(f(a))"])
    answers = kb.query("p(X)")
    assert (values(answers), answers[0].compiled) == (["f(a)", "f(b)", "g"], False)


@pytest.mark.parametrize("compiles", [True, False])
def test_a_repeated_shape_compiles_on_the_fly(rules, compiles):
    kb = rules(CHAIN, compile=compiles)
    assert [kb.query("p(f(a))")[0].compiled for _ in range(6)][::5] == [False, compiles]


def test_edits_and_context_take_effect_at_once(rules):
    kb = rules(CHAIN)
    kb.compile(["p(f(a))"])
    kb.add("s(c).")
    assert kb.query("p(f(c))")[0].compiled
    assert values(kb.query("p(f(X))", ["q(d)"])) == ["a", "b", "c", "d"]
    kb.remove("r(X) :- s(X).")
    assert kb.query("p(f(X))") == []


def test_a_group_that_saves_nothing_is_dropped(rules):
    kb = rules("p(X) :- s(X). s(a).")
    assert kb.compile(["p(a)"]) == []
    assert not kb.query("p(a)")[0].compiled


def test_a_plan_library_answers_the_same_about_new_objects(rules):
    library = Library.generate(200)
    kb, plain = rules(library.prolog()), rules(library.prolog(), compile=False)
    kb.compile(library.examples())
    goals = [goal(*request) for request in library.requests(100)]
    found = kb.query_many(goals)
    assert found == plain.query_many(goals)
    assert any(found)
    assert all(answer.compiled for answers in found for answer in answers)


def test_compiling_changes_nothing_in_random_programs():
    compiled = sum(map(exactness.compare_compiling, range(80)))  # It asserts the equality.
    assert compiled > 20


def test_the_order_of_unbound_variables_is_kept(rules):
    kb = rules("p(a) :- q(Z, Z). q(X, _) :- X @< Z, r(Z, Z). r(X, a) :- f(X). f(a).")
    searched = kb.query("p(a)")
    kb.compile(["p(a)"])
    assert kb.query("p(a)") == searched != []


def test_guards_that_differ_in_a_name_or_an_arity_find_their_own_groups(rules):
    heads = ["f(g(X))", "f(h(X))", "e(g(X))", "f(g(X), 1)", "f(g(X, 2))"]
    text = "".join(f"p({head}, {n}) :- q(X). " for n, head in enumerate(heads))
    kb = rules(text + "q(X) :- r(X). r(X) :- s(X). s(X) :- t(X). t(a).")
    goals = [f"p({head.replace('X', 'a')}, X)" for head in heads]
    for count, example in enumerate(goals, 1):
        kb.compile([example])
        found = [
            (answer["X"], answer.compiled) for each in goals[:count] for answer in kb.query(each)
        ]
        assert found == [(n, True) for n in range(count)]
    assert not kb.query("p(f(Y), X)")[0].compiled


def test_a_predicate_is_a_table_of_facts_again_once_its_last_rule_goes(rules):
    kb = rules("p(X) :- q(X). q(a). q(X) :- r(X). q(X) :- s(X). r(b). s(c).")

    def conditions():
        return [str(goal) for rule in kb.generalize("p(a)") for goal in rule.conditions]

    kb.remove("q(X) :- r(X).")
    assert conditions() == []
    kb.remove("q(X) :- s(X).")
    assert conditions() == ["q(X)"]


def test_a_thing_with_several_rows_or_none_answers_as_search_does(rules):
    theory = """
        row(p1, 1, a). row(p2, 5, b). row(p2, 0, a).
        n(P, N) :- row(P, N, _).  k(P, K) :- row(P, _, K).
        big(P) :- n(P, N), N > 2.  small(P) :- n(P, N), N < 2.
        t(P, big) :- big(P), k(P, a).  t(P, K) :- small(P), k(P, K), \\+ k(P, c).
        t(P, any) :- k(P, _).
    """
    kb, plain = rules(theory), rules(theory, compile=False)
    assert kb.compile(["t(p1, X)"])
    for context in ([], ["row(p1, 9, c)"], ["row(p3, 1, _)"]):
        goals = [f"t({thing}, X)" for thing in ("p1", "p2", "p3", "P")]
        assert kb.query_many(goals, context) == plain.query_many(goals, context)
    assert [answer["X"] for answer in kb.query("t(p2, X)")] == ["big", "b", "a", "any"]
