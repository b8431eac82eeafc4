import random
import shutil
from pathlib import Path

import pytest

from illocute import KnowledgeBase
from illocute.intervals import Interval
from illocute.learning.estimators import confidence
from illocute.norms import Counts

IDIOMS = ["Bless you.", "Give me a break.", "Go figure.", "Get well soon.", "Tell me about it."]
COMMANDS = ["Stop.", "Give me the mug.", "Go to the kitchen.", "Get the book.", "Open the door."]
START = Interval(0.6, 0.8)
WET = "[0.6, 0.8] :: wet(X) :- rain(X).\n" + "".join(f"rain({n}).\n" for n in range(60))
ORDERS = "[0.6, 0.8] :: interpretation(order(S, H, Action), request(S, H, Action))."
GREENHOUSE = """
:- slots(plan, water(actor, plant)).
effect(water(_, Plant), be(Plant, wet)).
remedy(be(Plant, dry), be(Plant, wet)).
"""


@pytest.fixture
def robot():
    return KnowledgeBase("robot")


def intervals(kb, sentences):
    return [[reading.interval for reading in kb.interpret(text)] for text in sentences]


def answer_request(kb, sentence, times):
    decision = kb.decide(sentence)
    for _ in range(times):
        kb.clarify(decision, [reading.force for reading in decision.readings].index("request"))


def order(kb, action, context=(), between="speaker, hearer"):
    (reading,) = kb.interpret(f"order({between}, {action})", context)
    return reading


def wet(kb, place, *context):
    return kb.query(f"wet({place})", context)[0]


def test_corrected_idioms_change_only_themselves(robot):
    idioms, commands = intervals(robot, IDIOMS), intervals(robot, COMMANDS)
    for sentence in IDIOMS:
        robot.correct(robot.interpret(sentence)[0])
    assert intervals(robot, COMMANDS) == commands
    assert all(old != new for old, new in zip(idioms, intervals(robot, IDIOMS), strict=True))
    assert robot.decide("Stop.").kind == "act"


@pytest.mark.parametrize("exception", ["Give me a break.", "Bring me the knife."])
def test_an_exception_is_learned_among_many_confirmations(robot, exception):
    commands = intervals(robot, COMMANDS)
    right, wrong = robot.interpret("Bring me the mug.")[0], robot.interpret(exception)[0]
    for _ in range(100):
        robot.confirm(right)
    for _ in range(20):
        robot.correct(wrong)
    assert robot.decide(exception).kind != "act"
    assert robot.decide("Bring me the mug.").kind == "act"
    assert intervals(robot, COMMANDS) == commands


def test_answers_about_one_trouble_leave_other_troubles_alone(robot):
    others = ["My brother is thirsty.", "The door is open."]
    before = intervals(robot, others)
    answer_request(robot, "It is cold in here.", 10)
    assert robot.decide("It is cold in here.").readings[0].force == "request"
    assert intervals(robot, others) == before


def test_the_fern_teaches_the_orchid(open_kb):
    kb = open_kb(GREENHOUSE, "dialogue")
    answer_request(kb, "The fern is dry.", 3)
    fern, orchid, other = intervals(
        kb, ["The fern is dry.", "The orchid is dry.", "My old palm is dry."]
    )
    assert fern == orchid == other
    decision = kb.decide("The orchid is dry.")
    assert (decision.kind, decision.readings[0].force) == ("act", "request")


def test_an_answer_outweighs_an_earlier_correction_of_the_same_words(open_kb):
    kb = open_kb(GREENHOUSE, "dialogue")
    decision = kb.decide("The fern is dry.")
    kb.correct(decision.readings[1])
    for _ in range(9):
        kb.clarify(decision, 1)
    best = kb.interpret("The fern is dry.")[0]
    assert (best.force, best.norm.counts) == ("request", Counts(9, 1))


def test_the_same_words_are_the_same_whoever_says_them(open_kb):
    kb = open_kb(ORDERS)
    kb.correct(order(kb, "give(bob, ann, break)", between="ann, bob"))
    corrected = confidence(Counts(no=1), START)
    assert order(kb, "give(dan, cat, break)", between="cat, dan").interval == corrected
    assert order(kb, "give(cat, dan, break)", between="cat, dan").interval == START


def test_repeats_are_one_case_and_varied_cases_move_the_rule(open_kb):
    kb = open_kb(WET)
    for place in [0, 1] * 20:
        kb.correct(wet(kb, place))
    assert wet(kb, 59).interval == START
    for place in range(2, 14):
        kb.correct(wet(kb, place), source="log")
    assert wet(kb, 59).interval == confidence(Counts(no=4), START)
    kb.withdraw("log")
    assert wet(kb, 59).interval == START


def test_varied_objects_move_their_action_and_only_varied_actions_move_the_rule(open_kb):
    kb = open_kb(ORDERS)
    for verb in range(40):
        kb.correct(order(kb, f"do(hearer, idiom{verb}, [object-it])"))
        kb.correct(order(kb, f"idiom{verb}"))
    for verb in range(12):
        assert (order(kb, "stop").interval == START) == (verb <= 8)
        for thing in range(5):
            kb.correct(order(kb, f"do(hearer, verb{verb}, [object-np(t{thing}, [])])"))
        moved = order(kb, f"do(hearer, verb{verb}, [object-mug])").interval
        assert moved == confidence(Counts(no=1), START)


def test_an_exception_to_a_table_is_learned_and_leaves_the_table_alone(open_kb):
    kb = open_kb(WET)
    (norm,) = kb.learn([{"goal": f"wet({n})", "verdict": n % 10 > 0} for n in range(50)])
    for _ in range(4):
        kb.correct(wet(kb, 55))
    assert (wet(kb, 55).norm.counts, wet(kb, 56).norm) == (Counts(no=4), norm)


def test_more_corrections_outweigh_a_table_that_agrees_with_them(open_kb):
    kb = open_kb(WET)
    kb.learn([{"goal": "wet(0)", "verdict": "no"}])
    for _ in range(20):
        kb.correct(wet(kb, 1))
    assert wet(kb, 1).norm.counts == Counts(no=20)


def test_on_every_rung_a_yes_lowers_nothing_a_no_raises_nothing_and_order_is_nothing(open_kb):
    draw, kb, other = random.Random(3), open_kb(ORDERS), open_kb(ORDERS)
    given = [
        (f"verb{draw.randrange(2)}(t{draw.randrange(12)})", draw.random() < 0.6, draw.random())
        for _ in range(90)
    ]

    def judge(kb, action, is_right, weight):
        (kb.confirm if is_right else kb.correct)(order(kb, action), weight=round(weight, 2))
        return {norm.head: norm.interval for norm in kb.learner.norms()}

    before = {}
    for action, is_right, weight in given:
        after = judge(kb, action, is_right, weight)
        for head in before | after:
            low, high = before.get(head, START), after.get(head, START)
            low, high = (low, high) if is_right else (high, low)
            assert low.belief <= high.belief
            assert low.plausibility <= high.plausibility
        before = after
    for verdict in draw.sample(given, len(given)):
        judge(other, *verdict)
    assert other.learner.norms() == kb.learner.norms()


def test_rungs_are_stored_and_written(open_kb, tmp_path):
    kb = open_kb(ORDERS, store=tmp_path / "s.db")
    for thing in range(6):
        kb.correct(order(kb, f"take(t{thing})"))
    kb.learner.write(tmp_path / "out.norms")
    actions = ["take(t0)", "take(mug)", "stop"]
    expected = [order(kb, action).interval for action in actions]
    assert len(set(expected)) == 2
    for again in open_kb(ORDERS, store=tmp_path / "s.db"), open_kb(ORDERS, tmp_path / "out.norms"):
        assert [order(again, action).interval for action in actions] == expected


def test_every_verdict_in_a_store_of_format_1_is_in_force(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "fixtures" / "verdicts-1.db", tmp_path)
    for _ in "as it was", "after the first write":
        with KnowledgeBase("robot", store=path) as kb:
            assert kb.interpret("Take the knife.")[0].norm.counts.no >= 4
            assert kb.interpret("It is cold in here.")[0].norm.counts == Counts(yes=4)
            surveyed = [r for r in kb.interpret("Can you close the window?") if r.norm]
            assert [reading.norm.counts for reading in surveyed] == [Counts(no=9)]
            assert kb.interpret("Stop.")[0].norm is None
            kb.confirm(kb.interpret("Open the door.")[0])
