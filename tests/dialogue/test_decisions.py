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
