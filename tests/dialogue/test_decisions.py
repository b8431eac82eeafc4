import pytest

from illocute import IllocuteError, KnowledgeBase

ABLE = "Are you able to pass the {}?"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Can you pass the salt?", "act"),
        ("Do you have a match?", "act"),
        (ABLE.format("salt"), "ask"),
        ("the of and", "admit"),
        ("nonsense(1)", "admit"),
    ],
)
def test_act_ask_or_admit(dialogue, text, kind):
    assert dialogue.decide(text).kind == kind


def test_readings_in_hand_give_the_same_decision(dialogue):
    text = "Can you pass the salt?"
    assert dialogue.decide(dialogue.interpret(text)) == dialogue.decide(text)
    assert dialogue.decide([]).kind == "admit"


def test_the_question_names_the_rivals_and_its_answer_is_evidence():
    kb = KnowledgeBase("dialogue")
    assert kb.decide(ABLE.format("salt")).text == (
        "Are you asking whether I am able to give you the salt, or asking me to give you the salt?"
    )
    for _ in range(10):
        if (decision := kb.decide(ABLE.format("salt"))).kind == "ask":
            kb.clarify(decision, [each.force for each in decision.readings].index("request"))
    unseen = kb.decide(ABLE.format("pepper"))
    assert (unseen.kind, unseen.readings[0].force) == ("act", "request")
    with pytest.raises(IllocuteError, match="no reading 5"):
        kb.clarify(unseen, 5)


@pytest.mark.parametrize(
    ("text", "context", "reason"),
    [
        ("Open the door.", "open(door)", "The door is already open."),
        ("Can you open the door?", "open(door)", "The door is already open."),
        ("Open the box.", "open(box)", "The box is already open."),
        ("Go to the hall and open the door.", "open(door)", "The door is already open."),
        ("Open the door.", "locked(door)", "I cannot, because the door is locked."),
        ("Juggle the oranges.", "", "I cannot juggle the oranges."),
        ("Go to the hall and wash a cup.", "", "I cannot wash a cup."),
    ],
)
def test_a_refusal_gives_its_reason(robot, text, context, reason):
    decision = robot.decide(text, context)
    assert (decision.kind, decision.text, decision.calls) == ("refuse", reason, [])


def test_a_command_that_fails_keeps_its_actions(robot):
    best = robot.interpret("Open the door.", "open(door)")[0]
    assert (best.force, best.actions[0].name) == ("infelicitous_request", "closure")


def test_an_earlier_step_may_clear_the_way(robot):
    decision = robot.decide("Unlock the door and open the door.", "locked(door)")
    assert [call.arguments["state"] for call in decision.calls] == ["unlocked", "open"]


def test_calls_leave_out_descriptions(robot):
    decision = robot.decide("There is a cup on the desk. Bring it here.")
    assert [call.name for call in decision.calls] == ["bringing"]


def test_the_robot_can_do_what_a_user_adds():
    kb = KnowledgeBase("robot")
    kb.add("effect(water(_, Plant), be(Plant, wet)).")
    assert [call.arguments for call in kb.decide("Water the fern.").calls] == [{"arg2": "fern"}]


def test_a_wish_to_do_an_errand_asks_for_it():
    kb = KnowledgeBase("dialogue")
    kb.add("action(book(_, _)).")
    assert [call.name for call in kb.decide("I'd like to book a table.").calls] == ["book"]
    assert kb.decide("I'd like to open the window.").calls == []


@pytest.mark.parametrize(("text", "kind"), [("I need a pen.", "act"), ("I need a miracle.", "ask")])
def test_a_wish_for_an_unknown_thing_is_asked_about(dialogue, text, kind):
    assert (dialogue.interpret(text)[0].force, dialogue.decide(text).kind) == ("request", kind)


def test_the_hearer_answers_to_its_own_name(robot):
    assert robot.decide("Rosie, follow me.").kind == "ask"
    assert robot.decide("Rosie, follow me.", hearer="Rosie").calls[0].name == "cotheme"


def test_no_evidence_makes_a_partial_request_whole():
    kb, text = KnowledgeBase("robot"), "go forward until you reach the wall"
    for _ in range(20):
        kb.confirm(kb.interpret(text)[0])
    assert kb.decide(text, threshold=0).calls == []


def test_now_must_be_a_datetime(robot):
    with pytest.raises(IllocuteError, match="now must be a datetime"):
        robot.decide("Stop.", now="today")
