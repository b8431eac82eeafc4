"""A best-proof goal compiles to its answers, and to the tests under which they stay right."""

import random

import pytest

from illocute import KnowledgeBase

DOMAIN = """
(define (domain store) (:requirements :strips :typing) (:types box shelf)
  (:predicates (on ?b - box ?s - shelf) (held ?b - box) (free) (near ?s - shelf))
  (:action lift :parameters (?b - box ?s - shelf)
    :precondition (and (on ?b ?s) (free) (near ?s))
    :effect (and (held ?b) (not (free)) (not (on ?b ?s))))
  (:action place :parameters (?b - box ?s - shelf)
    :precondition (and (held ?b) (near ?s))
    :effect (and (on ?b ?s) (free) (not (held ?b)))))
"""
WISH = "stmt(speaker, hearer, want(speaker, on({}, {})))"


@pytest.fixture
def pair(tmp_path):
    (path := tmp_path / "store.pddl").write_text(DOMAIN)
    kb, plain = (KnowledgeBase("dialogue", path, compile=each) for each in (True, False))
    kb.compile([WISH.format("b1", "s1")])
    return kb, plain


def same(pair, utterance, context=()):
    """Whether a table gave the readings, which must be those of search."""
    found, expected = (kb.interpret(utterance, context) for kb in pair)
    assert found == expected != []
    return found[0].compiled


def test_other_objects_get_the_same_readings_and_proofs(pair):
    said = WISH.format("crate", "'Top shelf'")
    assert same(pair, said)
    assert str(pair[0].interpret(said)[0].proof) == str(pair[1].interpret(said)[0].proof)


@pytest.mark.parametrize("objects", [("b2", "b2"), ("hearer", "s2"), ("f(b)", "s2"), ("1", "s2")])
def test_what_is_not_a_new_object_searches(pair, objects):
    assert not same(pair, WISH.format(*objects))


def test_only_facts_that_the_search_looks_at_matter(pair):
    assert same(pair, WISH.format("b2", "s2"), ["on(other, s2)", "colour(b2, red)"])
    assert not same(pair, WISH.format("b2", "s2"), ["not(held(b2))"])
    for kb in pair:
        kb.add("isa(b2, shelf).")
    assert not same(pair, WISH.format("b2", "s2"))
    assert same(pair, WISH.format("b3", "s2"))


def test_changing_contexts_compile_on_the_fly_and_change_nothing(pair):
    draw, compiled = random.Random(1), 0
    facts = ["held({0})", "not(held({0}))", "on({0}, {1})", "not(near({1}))", "isa({0}, shelf)"]
    for turn in range(5000):  # How soon depends on the allowance, which is time.
        objects = f"b{turn}", f"s{turn}"
        context = [fact.format(*objects) for fact in draw.sample(facts, draw.choice((0, 1, 1)))]
        compiled += same(pair, WISH.format(*objects), context) and bool(context)
        if turn >= 120 and compiled > 10:
            break
    assert compiled > 10


def test_evidence_weighs_a_compiled_reading(pair):
    for kb in pair:
        kb.correct(kb.interpret(WISH.format("b2", "s2"))[0])
    assert same(pair, WISH.format("b2", "s2"))


@pytest.mark.parametrize(
    "rule",
    [
        "p(A, B, X) :- msort([A, B], [X|_]).",
        "p(A, _, X) :- atom_length(A, X).",
        "p(A, B, X) :- t(A, B, X). :- table t/3. t(A, _, A). t(_, B, B).",
    ],
)
def test_rules_that_read_names_are_asked_again(rules, rule):
    kb, plain = (rules(f":- best_proof p/3. {rule}", compile=each) for each in (True, False))
    kb.compile(["p(ab, cd, X)"])
    for goal in ("p(ef, gh, X)", "p(zzz, y, X)"):
        assert kb.query(goal) == plain.query(goal)


def test_an_exported_file_is_compiled_from_its_first_call(pair, tmp_path, stock):
    kb, plain = pair
    kb.export(path := tmp_path / "out.pl")
    said = WISH.format("b2", "s2")
    assert same((KnowledgeBase(path), plain), said)
    goal = f"interpretation({said}, X)"
    assert stock(path, f"illocute_group({goal}, G)", "G") == ["1"]
    assert len(stock(path, goal)) == len(plain.interpret(said))
    assert stock(path, f"assertz(denied(held(b2))), illocute_group({goal}, G)", "G") == []


def test_an_edited_export_is_searched(pair, tmp_path):
    pair[0].export(path := tmp_path / "out.pl")
    path.write_text(path.read_text().replace("reach(s(s(s(0)))).", "reach(s(0))."))
    readings = KnowledgeBase(path).interpret(said := WISH.format("b2", "s2"))
    assert not readings[0].compiled
    assert len(readings) < len(pair[1].interpret(said))
