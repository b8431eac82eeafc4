import pytest

from illocute import IllocuteError, KnowledgeBase

SALT = "request(speaker, hearer, atrans(hearer, speaker, salt, hearer))"


@pytest.mark.parametrize(
    "text",
    [
        "Pass the salt",
        "Turn off the light",
        "Don't open the window",
        "Water the big plants",
        "Take my bag to the car",
        "Tell me the time",
        "Shall I close the door?",
        "I will get you some tea",
        "Do you have a BMW?",
        "Where is the station?",
        "The door is open",
    ],
)
@pytest.mark.parametrize("name", ["dialogue", "robot"])
def test_every_expression_reads_back_best_first(request, name, text):
    kb = request.getfixturevalue(name)
    intent = kb.interpret(text)[0].intent
    ways = kb.express(intent)
    assert {kb.interpret(str(way))[0].intent for way in ways} == {intent}
    beliefs = [way.interval.belief for way in ways]
    assert beliefs == sorted(beliefs, reverse=True)


@pytest.mark.parametrize(
    ("politeness", "text"),
    [
        ("direct", "Give me the salt."),
        ("polite", "Could you give me the salt, please?"),
        ("indirect", "Do you have some salt?"),
    ],
)
def test_politeness(dialogue, politeness, text):
    ways = dialogue.express(SALT, politeness=politeness)
    assert text in map(str, ways)
    assert {way.politeness for way in ways} == {politeness}
    with pytest.raises(IllocuteError, match="not a politeness"):
        dialogue.express(SALT, politeness="rude")


def test_context_and_evidence_change_what_is_worth_saying():
    kb, hint = KnowledgeBase("dialogue"), "Do you have some salt?"
    assert hint not in map(str, kb.express(SALT, "relationship(hearer, speaker, hostile)"))
    kb.learn([{"utterance": hint, "intention": SALT, "verdict": "no"}] * 20)
    assert hint not in map(str, kb.express(SALT))
