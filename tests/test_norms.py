from dataclasses import replace
from itertools import permutations

import pytest

from illocute.intervals import Interval
from illocute.learning.estimators import confidence
from illocute.norms import Counts, Norm, chance, match, prevailing, subsumes
from illocute.terms import ANY, Var, term

X, Y = Var("X"), Var("Y")


def learned(facts, yes, no, **fields):
    counts = Counts(yes, no)
    conditions = tuple(term(fact, X) for fact in facts)
    return Norm(term("p", X), conditions, confidence(counts), counts=counts, **fields)


def written(facts, belief, plausibility):
    conditions = tuple(term(fact, Y) for fact in facts)
    return Norm(term("p", Y), conditions, Interval(belief, plausibility))


@pytest.mark.parametrize(
    ("winner", "others"),
    [
        pytest.param(learned("a", 18, 2), [learned("", 22, 18)], id="a real difference"),
        pytest.param(learned("", 22, 18), [learned("a", 12, 8)], id="no real difference"),
        pytest.param(learned("", 5, 5), [learned("a", 5, 5)], id="the same rows"),
        pytest.param(learned("", 6, 5), [learned("a", 1, 0)], id="one row"),
        pytest.param(
            learned("a", 90, 10),
            [learned("", 100, 100), learned("b", 51, 49), learned("ab", 46, 4)],
            id="an idle second fact",
        ),
        pytest.param(
            learned("ab", 48, 2),
            [learned("", 100, 100), learned("a", 50, 50), learned("b", 50, 50)],
            id="facts that matter only together",
        ),
        pytest.param(
            learned("a", 180, 20), [learned("", 300, 300), learned("b", 2, 28)], id="narrowest"
        ),
        pytest.param(learned("a", 18, 2), [learned("", 22, 18), learned("b", 18, 2)], id="order"),
        pytest.param(written("ab", 0, 1), [written("a", 0.5, 0.5), written("", 1, 1)], id="hand"),
        pytest.param(written("a", 0.5, 0.6), [written("bc", 0.2, 0.9)], id="hand, incomparable"),
        pytest.param(written("a", 0, 1), [learned("", 500, 500)], id="hand under learned"),
        pytest.param(learned("a", 0, 1), [written("a", 1, 1)], id="revised by evidence"),
        pytest.param(learned("a", 9, 9), [learned("a", 0, 12)], id="the same norm twice"),
        pytest.param(
            learned("a", 1, 0, start=Interval(0.9, 1)), [learned("", 1, 0)], id="another start"
        ),
    ],
)
def test_prevailing(winner, others):
    assert {prevailing(order) for order in permutations([winner, *others])} == {winner}


def test_a_narrower_head_is_more_specific():
    ground = Norm(term("p", "ann"), (), Interval(0, 1))
    assert prevailing([written("", 1, 1), ground]) == ground


def test_a_norm_learned_without_proofs_does_not_overrule_one():
    own = replace(learned("", 0, 30), unproved=True)
    assert prevailing([own], proved=False) == own
    assert prevailing([own], proved=True) is None


def test_subsumption_keeps_variables_linked():
    linked = Norm(term("p", X, Y), (term("q", X),))
    assert subsumes(linked, Norm(term("p", Y, X), (term("q", X), term("q", Y))))
    assert not subsumes(linked, Norm(term("p", X, Y), (term("q", Y),)))


def test_match():
    assert match(term("p", X, [X, ANY]), term("p", "a", ["a", 1])) == {"X": "a"}
    assert match(term("p", X, X), term("p", 1, 1.0)) is None
    assert match(term("p", X, X), term("p", ANY, ANY)) is None
    assert match(term("p", "a"), term("p", X)) is None


@pytest.mark.parametrize(
    ("part", "whole", "fisher"),
    [((4, 0), (4, 4), 0.029), ((9, 1), (12, 8), 0.020), ((30, 20), (50, 50), 0.071)],
)
def test_chance_is_near_fishers_exact_test(part, whole, fisher):
    assert chance(Counts(*part), Counts(*whole)) == pytest.approx(fisher, abs=0.005)
