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
