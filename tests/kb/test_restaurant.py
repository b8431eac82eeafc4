import pytest

from illocute import Interval, KnowledgeBase

DINING = "in(Y, restaurant), in(X, restaurant), customer(Y), waiter(X)"
GYM = "in(Y, gym), in(X, gym), work_out(Y), work_out(X)"
THIRSTY = "want(speaker,believe(hearer,thirsty(speaker)))"
WATER = "want(speaker,get_for(speaker,hearer,water))"
WILL = "QuestionYN(S, H, will(H, get(X) ∧ noodles(X)))"
NEED = "Stmt(S, H, need(H, get(S, noodles)))"


@pytest.fixture(scope="module")
def kb():
    return KnowledgeBase("restaurant")


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        (DINING, [(WATER, Interval(0.9, 1)), (THIRSTY, Interval(0.2, 0.3))]),
        (GYM, [(THIRSTY, Interval(0.75, 0.95)), (WATER, Interval(0.35, 0.65))]),
    ],
)
def test_the_water_example(kb, context, expected):
    readings = kb.interpret("Stmt(Y, X, could(use(Y, water)))", context)
    assert [(str(each.intent), each.interval) for each in readings[:2]] == expected
    named = context.replace("Y", "speaker").replace("X", "hearer")
    assert kb.interpret("I could use some water", named) == readings
    assert "I could use some water." in map(str, kb.express(readings[0], named))


@pytest.mark.parametrize(
    ("utterance", "context", "interval"),
    [
        (WILL, "", (0.88, 0.96)),
        (WILL, "¬waiter(H)", (0.73, 0.97)),
        (NEED, "waiter(H)", (0.70, 0.99)),
        (WILL, "¬in(H, restaurant)", (0.70, 0.97)),
        ("Stmt(S, H, should(H, get(S, noodles)))", "", (0.79, 0.87)),
        (NEED, "in(H, restaurant)", (0.68, 0.95)),
    ],
)
def test_table_7(kb, utterance, context, interval):
    best = kb.interpret(utterance, context)[0]
    assert (best.force, best.interval) == ("request", Interval(*interval))
