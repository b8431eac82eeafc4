import pickle

import networkx
import pytest

from bench.library import Library, goal
from illocute import KnowledgeBase

THEORY = """% soaked: What is rained on gets wet.
[0.9, 1] :: wet(X) :- rain(X), \\+ covered(X).
[0.6, 0.8] :: rain(lawn).
rain(porch).
covered(porch).
adult(X) :- age(X, N), N >= 18.
age(kid, 9).
"""


@pytest.fixture
def kb(tmp_path):
    (path := tmp_path / "wet.pl").write_text(THEORY)
    return KnowledgeBase(path)


def test_why_names_rules_lines_and_the_weakest_premise(kb):
    assert kb.query("wet(X)")[0].why().splitlines() == [
        "wet(lawn)   % soaked [0.9, 1], wet.pl:2",
        "├─ rain(lawn)   % fact [0.6, 0.8], wet.pl:3",
        "└─ \\+ covered(lawn)   % cannot be proved",
        "Limited most by rain(lawn) (fact [0.6, 0.8], wet.pl:3).",
    ]


def test_a_proof_is_a_graph(kb):
    graph = kb.query("wet(lawn)")[0].proof.graph()
    assert networkx.is_arborescence(graph)
    assert [graph.nodes[node]["kind"] for node in graph] == ["rule", "fact", "negation"]


def test_a_proof_is_that_of_the_time_of_the_query(kb):
    (answer,) = kb.query("wet(roof)", ["rain(roof)"])
    kb.remove("wet(X) :- rain(X), \\+ covered(X).")
    kb.add("covered(roof).")
    assert [str(step.goal) for step in answer.proof.premises] == ["rain(roof)", "\\+ covered(roof)"]


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("wet(road)", "there is no fact rain(road)"),
        ("wet(porch)", "covered(porch) holds, and this rule needs it not to"),
        ("adult(kid)", "9 >= 18 is false"),
        ("wet(lawn)", "does hold"),
    ],
)
def test_why_not(kb, asked, said):
    assert said in str(kb.why_not(asked))


def test_why_not_fits_on_a_screen(rules):
    told = str(rules(Library.generate(1000).prolog()).why_not(goal("s0_3", "new")))
    assert "there is no fact has(new," in told
    assert len(told.splitlines()) <= 24


def test_html_keeps_text_as_text(rules):
    (answer,) = rules("p('<script>&').").query("p(X)")
    assert "<script>" not in answer._repr_html_()
    assert "&lt;script&gt;&amp;" in answer.proof._repr_html_()


CLUB = """ok(P) :- person(P), \\+ barred(P).
barred(P) :- owes(P, N), N > 10.
person(a). person(b).
owes(a, 30).
owes(a, 5).
owes(b, 1).
all_small(P) :- forall(owes(P, N), small(N)).
small(N) :- N < 10.
"""


def test_why_not_goes_on_under_a_negation(rules):
    assert str(rules(CLUB).why_not("ok(a)")).replace("<added>", "").splitlines() == [
        "Why not ok(a)?",
        "1. barred(a) holds, and this rule needs it not to",
        "     in ok (:1)",
        "     because barred(a)   % rule, :2",
        "             ├─ owes(a, 30)   % fact",
        "             └─ 30 > 10   % built in",
    ]


def test_why_not_finds_the_counterexample_to_forall(rules):
    assert "30 < 10 is false" in str(rules(CLUB).why_not("all_small(a)"))


@pytest.mark.parametrize(
    ("asked", "rows"),
    [
        ("aggregate_all(sum(N), owes(a, N), 35)", ["owes(a, 30)", "owes(a, 5)"]),
        ("aggregate_all(count, owes(c, _), 0)", []),
        ("findall(P, (owes(P, N), N < 5), _)", ["owes(b, 1), 1 < 5"]),
        ("bagof(N, owes(P, N), _), P == b", ["owes(b, 1)"]),
        ("setof(P, N^owes(P, N), [a, b])", ["owes(a, 30)", "owes(a, 5)", "owes(b, 1)"]),
        ("aggregate(max(N), owes(P, N), 30)", ["owes(a, 30)", "owes(a, 5)"]),
        ("findall(Y, reach(a, Y), [_, _])", ["reach(a, a)", "reach(a, b)"]),
        ("findall(N, retract(owes(b, N)), [1])", ["retract(owes(b, 1))"]),
    ],
)
def test_an_aggregate_shows_its_rows(rules, asked, rows):
    kb = rules(f""":- dynamic owes/2. :- table reach/2. {CLUB} e(a, b). e(b, a).
        reach(X, Y) :- e(X, Y) ; reach(X, Z), e(Z, Y).""")
    (step,) = (s for s in kb.query(asked)[0].proof.steps() if s.kind == "aggregate")
    assert (sorted(row.label for row in step.premises), step.rows) == (rows, len(rows))


def test_a_proof_over_a_long_list_holds_it_once(rules):
    kb = rules("len([], 0). len([_ | T], N) :- ( T == x -> true ; len(T, M) ), N is M + 1.")
    (answer,) = kb.query("len(L, N)", values={"L": list(range(5000))})
    steps = [step for step in answer.proof.steps() if step.goal.name == "len"]
    assert answer.why().startswith("len([0, 1, 2, 3, 4, 5, 6, 7, 8, 9|...], 5000)")
    assert sum(len(str(part)) for part in steps[0].goal.parts.values()) < 200_000
    assert steps[4000].goal.args == (tuple(range(4000, 5000)), 1000)
    assert str(pickle.loads(pickle.dumps(steps[-3].goal))) == "len([4998,4999],2)"
