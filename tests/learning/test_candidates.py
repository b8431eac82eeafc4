from illocute.intervals import CERTAIN, Interval
from illocute.learning.estimators import confidence
from illocute.norms import Counts

ASK = "question_yn({0}, {1}, can({1}, get(noodles)))"
GET = "want({0}, get_for({1}, {0}, noodles))"
WATER = """
Stmt(Y, X, could(use(Y, water))) =>[0.2, 0.3] want(Y, get_for(Y, X, water)).
Stmt(Y, X, could(use(Y, water))) & waiter(X) =>[0.9, 1.0] want(Y, get_for(Y, X, water)).
"""


def rows(yes, no, **columns):
    return [{**columns, "verdict": verdict} for verdict in ["yes"] * yes + ["no"] * no]


def noodles(speaker, hearer, yes, no, context=""):
    said = {"utterance": ASK.format(speaker, hearer), "intention": GET.format(speaker, hearer)}
    return rows(yes, no, context=context, **said)


def heard(kb, *context):
    (reading,) = kb.interpret(ASK.format("eve", "fay"), context)
    assert reading.intent == kb.parse(GET.format("eve", "fay"))
    return reading.interval


def test_an_unproved_intention_is_general_over_who_speaks_and_hears(open_kb):
    kb = open_kb()
    (norm,) = kb.learn(noodles("ann", "bob", 3, 1) + noodles("bob", "cat", 4, 2))
    assert norm.counts == Counts(7, 3)
    assert heard(kb) == norm.interval
    assert kb.interpret("question_yn(eve, fay, can(eve, get(noodles)))") == []
    assert kb.interpret("question_yn(eve, fay, can(fay, get(rice)))") == []


def test_context_is_about_roles_and_absence_is_not_negation(open_kb):
    kb = open_kb()
    kb.learn(
        noodles("ann", "bob", 19, 1, "waiter(bob)") + noodles("cat", "dan", 2, 18, "¬waiter(dan)")
    )
    assert heard(kb, "waiter(fay)") == confidence(Counts(19, 1))
    assert heard(kb, "not(waiter(fay))") == confidence(Counts(2, 18))
    assert heard(kb) == heard(kb, "waiter(eve)") == confidence(Counts(21, 19))


def test_a_context_that_makes_no_difference_backs_off(open_kb):
    kb = open_kb()
    norms = kb.learn(noodles("a", "b", 7, 3, "sunny") + noodles("a", "b", 12, 8))
    assert [norm.counts for norm in norms] == [Counts(19, 11), Counts(7, 3)]
    assert heard(kb, "sunny") == norms[0].interval


def test_rows_may_be_written_with_wens_variables(open_kb):
    kb = open_kb()
    written = {
        "utterance": "QuestionYN(A, B, can(B, get(noodles)))",
        "intention": "want(A, get_for(B, A, noodles))",
    }
    kb.learn(rows(20, 0, context="waiter(B)", **written) + noodles("ann", "bob", 0, 20))
    assert heard(kb) == confidence(Counts(20, 20))
    assert heard(kb, "waiter(fay)") == confidence(Counts(20, 0))


def test_a_row_counts_once_for_each_distinct_rule(open_kb):
    kb = open_kb("p(X) :- q(X, _).\np(X) :- r(X).\nq(a, 1). q(a, 2). r(a). r(b).")
    norms = kb.learn(rows(2, 0, goal="p(a)") + rows(0, 1, goal="p(b)"))
    assert {norm.conditions[0].name: norm.counts for norm in norms} == {
        "q": Counts(2, 0),
        "r": Counts(2, 1),
    }


def test_a_fact_that_the_proof_used_is_not_a_frame(open_kb):
    kb = open_kb("armed(X) :- buy(X, Y), gun(Y).")
    norms = kb.learn(rows(1, 0, goal="armed(jo)", context="buy(jo, g), gun(g), sad(jo)"))
    assert [[goal.name for goal in norm.conditions] for norm in norms] == [
        ["buy", "gun"],
        ["buy", "gun", "sad"],
    ]


def test_rows_without_a_proof_do_not_overrule_one(open_kb):
    kb = open_kb("wet :- rain.")
    kb.learn(rows(0, 30, goal="wet"))
    assert kb.query("wet")[0].interval == confidence(Counts(no=30))
    assert kb.query("wet", ["rain"])[0].interval == CERTAIN


def test_slots_left_out_of_an_intention_match_any_value(open_kb):
    kb = open_kb("interpretation(ask(X), give(X, Colour)) :- colour(X, Colour).\ncolour(pen, red).")
    (norm,) = kb.learn(rows(0, 4, utterance="ask(pen)", intention="give(pen, unknown)"))
    (reading,) = kb.interpret("ask(cup)", ["colour(cup, blue)"])
    assert reading.interval == norm.interval == confidence(Counts(no=4), CERTAIN)


def test_feedback_revises_a_handwritten_norm_from_its_own_interval(open_kb):
    kb = open_kb(WATER, suffix=".norms")
    said = "stmt(ann, bob, could(use(ann, water)))"
    kb.correct(kb.interpret(said, ["waiter(bob)"])[0], "thirsty(ann)")
    asked, thirsty = kb.interpret(said, ["waiter(bob)"])
    assert asked.interval == confidence(Counts(no=1), Interval(0.9, 1))
    assert (str(thirsty.intent), thirsty.interval) == ("thirsty(ann)", confidence(Counts(yes=1)))
    assert kb.interpret(said)[0].interval == confidence(Counts(no=1), Interval(0.2, 0.3))
