import pytest

from illocute import IllocuteError, KnowledgeBase, NotUnderstood


def test_every_notation_gets_the_same_readings(dialogue):
    texts = [
        "Do you have a match?",
        "question_yn(speaker, hearer, possess(hearer, match))",
        "QuestionYN(S, H, possess(H, match), {})",
        "HBSW(S-REQUEST(S, H, INFORMIF(H, S, POSSESS(H, MATCH))))",
        "(s-request *speaker* *hearer* (act (type informif) (actor *hearer*) (to *speaker*) "
        "(state (type possess) (actor *hearer*) (object (p-obj (type match) (value cheap))))))",
    ]
    first, *others = map(dialogue.interpret, texts)
    assert others == [first] * 4
    assert dialogue.interpret(dialogue.parse(texts[0])) == first


def test_the_caller_can_name_the_parties(dialogue):
    best = dialogue.interpret("Can you pass me the salt?", speaker="Ann", hearer="r2")[0]
    assert best.actions[0].roles == {"actor": "r2", "to": "Ann", "object": "salt", "from": "r2"}


def test_a_word_added_later_is_read_at_once():
    kb = KnowledgeBase("dialogue")
    with pytest.raises(NotUnderstood):
        kb.interpret("Could you the zibble?")
    kb.add("verb(zibble, open(subject, object)).")
    assert kb.interpret("Could you zibble the door?")[0].actions[0].name == "open"


def test_a_theory_without_interpretation_says_what_to_load(rules):
    with pytest.raises(IllocuteError, match="load `dialogue`"):
        rules("p.").interpret("Open the door")


def test_a_role_is_its_head_word_and_keeps_its_modifiers(robot):
    theme = robot.interpret("Bring me the red book")[0].actions[0].roles["theme"]
    assert (theme, theme.modifiers) == ("book", ("red",))
