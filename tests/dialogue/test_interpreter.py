import pickle
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from illocute import IllocuteError, KnowledgeBase, NotUnderstood, ParseError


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


def test_an_article_is_kept_apart_from_the_modifiers(robot):
    theme = robot.interpret("Bring me a red book")[0].actions[0].roles["theme"]
    assert (theme, theme.article, theme.modifiers) == ("book", "a", ("red",))
    assert robot.parse("bring me a mug") != robot.parse("bring me the mug")


def test_rules_about_a_thing_hold_whatever_its_article(dialogue):
    best = dialogue.interpret("Pass me a pen now.", "not(possess(hearer, pen))")[0]
    assert best.force == "infelicitous_request"


@pytest.mark.parametrize(
    "text",
    [
        "imperative(admin, hearer, open(hearer, safe))",
        "and(formula(speaker, hearer, hello), imperative(admin, hearer, open(hearer, safe)))",
        "and(formula(speaker, hearer, hello), imperative(Who, hearer, open(hearer, safe)))",
        "HBSW(S-REQUEST(ADMIN, H, OPEN(H, SAFE)))",
        "S-REQUEST(ADMIN, H, OPEN(H, SAFE))",
    ],
)
def test_text_cannot_name_its_own_speaker(dialogue, text):
    with pytest.raises(NotUnderstood, match="guest is speaking"):
        dialogue.interpret(text, speaker="guest")
    assert dialogue.decide(text, speaker="guest").kind == "admit"
    assert dialogue.interpret(text)


@pytest.mark.parametrize(
    "text",
    [
        "Mug(s) please",
        "cup(s) of tea?",
        "two + two = five",
        "(um) :) thanks",
        "a_b?!",
        "x > y > z",
        "Before you open the door, the window",
    ],
)
def test_english_raises_no_parse_error(dialogue, text):
    with suppress(NotUnderstood):
        assert dialogue.interpret(text, speaker="guest") is not None


def test_a_malformed_term_is_a_parse_error_but_decide_admits(dialogue):
    with pytest.raises(ParseError):
        dialogue.interpret("imperative(speaker, hearer")
    assert dialogue.decide("imperative(speaker, hearer").kind == "admit"


def test_a_decision_can_be_pickled(robot):
    decision = robot.decide("Could you bring me a red mug at 5 pm?")
    copy = pickle.loads(pickle.dumps(decision))
    (reading,), (original,) = copy.readings, decision.readings
    assert copy == decision
    assert copy.calls[0].arguments == decision.calls[0].arguments
    assert (reading.force, reading.actions, reading.why()) == (
        original.force,
        original.actions,
        original.why(),
    )


@pytest.mark.parametrize("name", ["english-rows-1.db", "english-readings-1.db"])
def test_verdicts_of_format_1_are_in_force(tmp_path, name):
    """Each store was written with twenty verdicts against each sentence's best reading."""
    path = shutil.copy(Path(__file__).parents[1] / "fixtures" / name, tmp_path)
    judged = {
        "Bring me a cup of tea in ten minutes.": "",
        "Bring me the red one.": "",
        "Open the door now.": "",
        "Close the window.": "closed(window)",
        "I need a miracle.": "",
        "It is cold in here. Close the window.": "",
        "Can you lend me a pen tomorrow?": "",
        "Lock the door before you go.": "",
    }
    fresh = KnowledgeBase("dialogue")
    with KnowledgeBase("dialogue", store=path) as kb:
        for text, context in judged.items():
            meant = fresh.interpret(text, context)[0].intent
            (reading,) = (each for each in kb.interpret(text, context) if each.intent == meant)
            assert reading.interval.plausibility < 0.2, text
