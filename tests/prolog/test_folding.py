"""Rules generalize over recursion: compiled on a short input, they serve a long one."""

import pytest

from illocute import KnowledgeBase

MATCHER = """
m(none, T, T).
m(one(X), [X|T], T).
m(either(A, _), S, T) :- m(A, S, T).
m(either(_, B), S, T) :- m(B, S, T).
m(then(A, B), S, T) :- m(A, S, U), m(B, U, T).
m(many(_), T, T).
m(many(A), S, T) :- m(A, S, U), m(many(A), U, T).
"""
MACHINE = """
value(N, _, N) :- number(N), !.
value(Name, Env, V) :- atom(Name), !, memberchk(Name-V, Env).
value(A + B, Env, V) :- value(A, Env, X), value(B, Env, Y), V is X + Y.
put(K, V, [], [K-V]).
put(K, V, [J-W|T], Out) :- ( K == J -> Out = [K-V|T] ; Out = [J-W|U], put(K, V, T, U) ).
exec([], Env, Env).
exec([S|Ss], Env0, Env) :- do(S, Env0, Env1), exec(Ss, Env1, Env).
do(set(K, E), Env0, Env) :- value(E, Env0, V), put(K, V, Env0, Env).
do(while(A < B, Body), Env0, Env) :-
    value(A, Env0, X), value(B, Env0, Y),
    ( X < Y -> exec(Body, Env0, Env1), do(while(A < B, Body), Env1, Env) ; Env = Env0 ).
"""
VANILLA = """
:- dynamic len/2.
len([], 0).
len([_|T], N) :- len(T, M), N is M + 1.
prove(true) :- !.
prove((A, B)) :- !, prove(A), prove(B).
prove(X is E) :- !, X is E.
prove(G) :- clause(G, B), prove(B).
"""
HIGHER = """
double(X, Y) :- Y is 2 * X.
add(X, A, B) :- B is A + X.
total(F, G, L, S) :- maplist(F, L, M), foldl(G, M, 0, S).
"""
STORED = """
rule(len([], z), []).
rule(twice(L, M), [len(L, N), plus(N, N, M)]).
rule(len([_|T], s(N)), [len(T, N)]).
rule(plus(z, N, N), []).
rule(plus(s(A), B, s(C)), [plus(A, B, C)]).
all([]).
all([G|Gs]) :- rule(G, Body), all(Body), all(Gs).
go(L, yes) :- all([twice(L, _)]).
"""
LOOP = "[set(n, {0}), set(i, 0), set(s, 0), while(i < n, [set(s, s + i), set(i, i + 1)])]"
CASES = {
    "a matcher": (
        MATCHER,
        lambda n: (
            f"m(many(then(either(one(a), one(b)), one(c))), [{'a,c,b,c,' * n}a,c], []), X = 1"
        ),
    ),
    "a machine": (MACHINE, lambda n: f"exec({LOOP.format(4 * n)}, [], X)"),
    "clause/2": (VANILLA, lambda n: f"prove(len({list(range(4 * n))}, X))"),
    "closures": (HIGHER, lambda n: f"total(double, add, {list(range(4 * n))}, X)"),
    "rules as facts": (STORED, lambda n: f"go({list(range(4 * n))}, X)"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_short_example_serves_a_long_input(name, rules, tmp_path, stock):
    theory, goal = CASES[name]
    kb, plain = rules(theory), rules(theory, compile=False)
    assert kb.compile([goal(3)])
    (answer,) = kb.query(goal(200))
    assert answer.compiled
    assert [answer] == plain.query(goal(200))
    kb.export(path := tmp_path / "out.pl")
    assert list(map(kb.reasoner.read, stock(path, goal(20)))) == [kb.query(goal(20))[0]["X"]]
    assert KnowledgeBase(path).query(goal(50))[0].compiled


@pytest.mark.parametrize("name", ["a machine", "clause/2", "closures", "rules as facts"])
def test_the_exported_rules_do_less_work_in_stock_prolog(name, rules, tmp_path, stock):
    theory, goal = CASES[name]
    (before := tmp_path / "before.pl").write_text(":- style_check(-singleton).\n" + theory)
    (kb := rules(theory)).compile([goal(3)])
    kb.export(after := tmp_path / "after.pl")
    counted = (
        f"statistics(inferences, A), once(({goal(50)})), statistics(inferences, B), C is B - A"
    )
    searched, compiled = (int(stock(path, counted, "C")[0]) for path in (before, after))
    assert compiled < searched * 0.7


def test_the_rules_are_the_object_program(rules, tmp_path):
    theory, goal = CASES["clause/2"]
    (kb := rules(theory)).compile([goal(3)])
    kb.export(path := tmp_path / "out.pl")
    text = path.read_text().partition("% Group 1")[2].partition("illocute_guard(_, _)")[0]
    assert "clause(" not in text
    assert text.count(":-") == 2


def test_a_program_in_a_fact_is_unfolded_until_it_is_edited(rules):
    kb = rules(MATCHER + "pattern(many(one(a))). fits(L) :- pattern(P), m(P, L, []).")
    kb.compile(["fits([a, a, a, a, a, a])"])
    assert kb.query("fits([a, a])")[0].compiled
    kb.remove("pattern(many(one(a))).")
    kb.add("pattern(many(one(b))).")
    assert (len(kb.query("fits([a, a])")), len(kb.query("fits([b, b])"))) == (0, 1)


@pytest.mark.parametrize(
    ("theory", "expected"),
    [
        ("all([]). all([G|T]) :- G, all(T). t(X) :- all([item(X), !]).", [1, 2]),
        ("or(A, B) :- (A ; B). t(X) :- or((item(X) -> true), X = 3).", [1, 3]),
        ("both(A, B) :- A, B. t(X) :- G = (item(X), C), both(C = !, G).", [1]),
    ],
)
def test_a_variable_goal_never_becomes_a_control_construct(rules, theory, expected):
    kb = rules("item(1). item(2). " + theory)
    searched = [answer["X"] for answer in kb.query("t(X)")]
    kb.compile(["t(X)"])
    assert searched == [answer["X"] for answer in kb.query("t(X)")] == expected
    assert all(answer.proof for answer in kb.query("t(X)"))


def test_the_parts_of_an_unknown_term_are_unknown(rules):
    kb = rules("p(L) :- q(L). q(L) :- r(L). r([A, B]) :- A \\= B. r([_]).")
    kb.compile(["p(_)"])
    assert len(kb.query("p([a, b])")) == 1
