"""What `decide` does with each kind of sentence. All the sentences are model-labelled."""

from datetime import datetime

import pytest

import everyday

NOW = datetime(2027, 1, 5, 22)  # A Tuesday.
OPEN = ("closure", {"container_portal": "door", "state": "open"})
CLOSE = ("closure", {"container_portal": "window", "state": "closed"})


def bring(theme, **others):
    return "bringing", {"beneficiary": "speaker", "theme": theme, **others}


def switch(device, state="off", **others):
    return "change_operational_state", {"device": device, "operational_state": state, **others}


def move(direction, value, unit="foot", **others):
    return "motion", {"direction": direction, "distance": {"value": value, "unit": unit, **others}}


def turn(direction, value):
    return "change_direction", {"direction": direction, "angle": {"value": value, "unit": "degree"}}


CALLS = {
    # Self-repairs and false starts.
    "bring me the red mug, no, the blue one": [bring("blue mug")],
    "bring me the red mug no the blue one": [bring("blue mug")],
    "bring me two mugs, sorry, three": [bring("3 mugs")],
    "go to the kitchen, I mean the bedroom": [("motion", {"goal": "bedroom"})],
    "go to the kitchen, no wait, go to the hall": [("motion", {"goal": "hall"})],
    "Go to the kitchen. Go to the hall instead.": [("motion", {"goal": "hall"})],
    "close the door, no, open it": [OPEN],
    "turn right ten degrees or rather left": [turn("left", 10)],
    "move back three no four feet": [move("back", 4)],
    "op open the the door": [OPEN],
    "go to the go to the hall": [("motion", {"goal": "hall"})],
    "can you move um can you turn left fif ninety degrees": [turn("left", 90)],
    # Exceptions and coordination.
    "turn off all the lights but the kitchen light": [switch("all lights except kitchen light")],
    "bring me everything apart from the knife": [bring("everything apart from knife")],
    "bring me the red mug, not the blue one": [bring("red mug except blue one")],
    "turn off the kitchen and bedroom lights": [switch(["kitchen light", "bedroom light"])],
    "bring me the red and blue mugs": [bring(["red mug", "blue mug"])],
    "bring me the mug and the plate": [bring(["mug", "plate"])],
    # Order.
    "open the door after you close the window": [CLOSE, OPEN],
    "Can you open the door after you have closed the window?": [CLOSE, OPEN],
    "After closing the window, open the door.": [CLOSE, OPEN],
    "close the window before you open the door": [CLOSE, OPEN],
    "Before opening the door, close the window.": [CLOSE, OPEN],
    # Reasons and courtesies leave a request standing.
    "Close the window, it's cold in here.": [CLOSE],
    "It is hot in here. Open the door.": [OPEN],
    "Perfect, now open the door, thanks.": [OPEN],
    "open the door but don't open the window": [OPEN],
    # Determiners, pronouns and verbs stay apart.
    "bring me a mug": [bring("a mug")],
    "I need a mug": [bring("a mug")],
    "bring me the mug": [bring("mug")],
    "bring me every mug": [bring("every mug")],
    "bring me the red one": [bring("red one")],
    "give her the coke": [("giving", {"recipient": "her", "theme": "coke"})],
    "take her keys": [("taking", {"theme": "her keys"})],
    "lock the door": [("closure", {"container_portal": "door", "state": "locked"})],
    "unlock the door": [("closure", {"container_portal": "door", "state": "unlocked"})],
    "put it under the bed": [("placing", {"theme": "it", "goal": "under bed"})],
    "Mug(s) please": [bring("mug")],
    # Moves and turns.
    "move twenty five degrees left": [turn("left", 25)],
    "turn to your right another ninety degrees": [turn("right", 90)],
    "make a thirty degree turn to the left": [turn("left", 30)],
    "one eighty degrees to the right": [turn("right", 180)],
    "turn left -30°": [turn("left", -30)],
    "move back three feet": [move("back", 3)],
    "back up a foot and a half": [move("back", 1.5)],
    "forward two and a half metres": [move("forward", 2.5, "meter")],
    "go straight ahead 50cm": [move("forward", 50, "centimeter")],
    "move backwards at least two feet": [move("back", 2, bound="at_least")],
    # Times.
    "turn on the oven at 7 am": [switch("oven", "on", time="07:00:00")],
    "turn off the fan now": [switch("fan")],
    "bring me two cups of tea in ten minutes": [bring("2 cups of tea", time="2027-01-05T22:10:00")],
    "I need a towel at 5 pm": [bring("a towel", time="17:00:00")],
    "Tomorrow, can you turn off the fan?": [switch("fan", time="2027-01-06")],
    # Stopping and waiting.
    "Stop.": [("stop", {})],
    "halt": [("stop", {})],
    "no no no, stop right there!": [("stop", {})],
    "Wait, stop!": [("stop", {})],
    "wait for five minutes": [("wait", {"duration": "PT5M"})],
}
# Each has the force `partial_request`, and these words unexplained.
PARTIAL = {
    "Mom, can you bring the salt?": "Mom",
    "Open the door, Rex.": "Rex",
    "open the door Tom": "Tom",
    "go forward until you reach the wall": "until you reach the wall",
    "Turn off the light before you leave.": "before you leave",
    "turn on the light later": "later",
    "turn on the oven tomorrow morning": "tomorrow morning",
    "leave the door open": "open",
    "turn left 45": "left 45",
    "move forward three feet left": "left",
    "stop at the table": "at the table",
    "Pick up.": "Pick",
    "Take a nap.": "a nap",
    "put the mug on the table, no, the shelf": "the shelf",
    "turn off the desk and floor lamps": "the desk and floor lamps",
    "Open that door and I'll scream.": "and I'll scream",
    "Open the door. But only if it rains.": "But only if it rains",
    "Bring me the mug. I don't want it.": "I don't want it",
    "Turn off all the lights. Don't turn off the hall light.": "turn off the hall light",
}
FORCES = {
    "In case of fire, open the door.": "conditional_request",
    "Open the door on my signal.": "conditional_request",
    "Should the alarm ring, open the door.": "conditional_request",
    "Open the door provided that it is Anna.": "conditional_request",
    "Close the window when you hear the bell.": "conditional_request",
    "Close the blinds if necessary.": "conditional_request",
    "Turn on the lamp after dinner.": "conditional_request",
    "Always lock the door.": "conditional_request",
    "Open the door, no wait, don't.": "reject",
    "Open the door, actually no.": "reject",
    "Left the stove on again.": "inform",
    "Read that book last year.": "inform",
    "Clean towels are in the cupboard.": "inform",
    "Give me a break.": "remark",
    "Could you juggle the oranges?": "infelicitous_request",
    "guide Anna to the kitchen": "infelicitous_request",
}


def calls(kb, text):
    return [(call.name, call.arguments) for call in kb.decide(text, now=NOW).calls]


@pytest.mark.parametrize("text", CALLS)
def test_the_robots_calls(robot, text):
    assert calls(robot, text) == CALLS[text]


@pytest.mark.parametrize("text", PARTIAL)
def test_words_that_nothing_accounts_for_are_asked_about(robot, text):
    best, decision = robot.interpret(text)[0], robot.decide(text)
    assert (best.force, " ".join(best.unexplained)) == ("partial_request", PARTIAL[text])
    assert best.actions
    assert (decision.kind, decision.calls) == ("ask", [])
    assert PARTIAL[text] in decision.text


@pytest.mark.parametrize("text", FORCES)
def test_other_forces_give_no_calls(robot, text):
    assert (robot.interpret(text)[0].force, calls(robot, text)) == (FORCES[text], [])


@pytest.mark.parametrize(
    ("text", "name", "arguments"),
    [
        ("juggle the oranges", "juggle", {"object": "oranges"}),
        ("Unbolt the hatch", "unbolt", {"object": "hatch"}),
        ("Got a pen", "atrans", {"to": "speaker", "object": "pen", "from": "hearer"}),
        (
            "Any chance of a drink?",
            "atrans",
            {"to": "speaker", "object": "a drink", "from": "hearer"},
        ),
        (
            "Would you happen to have a pencil?",
            "atrans",
            {"to": "speaker", "object": "pencil", "from": "hearer"},
        ),
        (
            "bring me a tea in ten minutes",
            "get_for",
            {"to": "speaker", "object": "a tea", "time": "2027-01-05T22:10:00"},
        ),
        ("put a mug by the mug", "put", {"object": "a mug", "by": "mug"}),
    ],
)
def test_dialogue_takes_any_verb(dialogue, text, name, arguments):
    assert calls(dialogue, text) == [(name, arguments)]


@pytest.mark.parametrize(
    ("words", "role", "value"),
    [
        ("$50", "object", {"value": 50, "unit": "dollar"}),
        ("-50 dollars", "object", {"value": -50, "unit": "dollar"}),
        ("minus fifty dollars", "object", {"value": -50, "unit": "dollar"}),
        ("-$1,250.50", "object", {"value": -1250.5, "unit": "dollar"}),
        ("3,50€", "object", {"value": 3.5, "unit": "euro"}),
        ("a hundred and five pounds", "object", {"value": 105, "unit": "pound"}),
        ("1,200 kg", "object", {"value": 1200, "unit": "kilogram"}),
        ("half a dozen eggs", "object", "6 eggs"),
        ("it to Bob_Ray@example.com", "to", "Bob_Ray@example.com"),
        ("https://example.org/a?b=1", "object", "https://example.org/a?b=1"),
        ("it to 555-0123", "to", "555-0123"),
        ("it at half past six", "time", "06:30:00"),
        ("it at eleven", "time", "23:00:00"),
        ("it at ten to one", "time", "00:50:00"),
        ("it at six thirty in the evening", "time", "18:30:00"),
        ("it at 7:05 p.m.", "time", "19:05:00"),
        ("it at noon", "time", "12:00:00"),
        ("it by 5pm", "deadline", "17:00:00"),
        ("it on Friday", "time", "2027-01-08"),
        ("it tomorrow at a quarter to eight", "time", "2027-01-06T07:45:00"),
        ("it tomorrow evening at eight", "time", "2027-01-06T20:00:00"),
        ("it on the twenty first of March", "time", "2027-03-21"),
        ("it on March 3rd, 2028 at 14:00", "time", "2028-03-03T14:00:00"),
        ("it on 2027-02-01", "time", "2027-02-01"),
        ("it in half an hour", "time", "2027-01-05T22:30:00"),
        ("it for an hour and a half", "duration", "PT1H30M"),
        ("it for two hours ten minutes", "duration", "PT2H10M"),
        ("it for three months", "duration", "P3M"),
    ],
)
def test_values(dialogue, words, role, value):
    ((_, arguments),) = calls(dialogue, f"send {words}")
    assert arguments[role] == value


@pytest.mark.parametrize(
    "words", ["on February 30th", "in 99999999999 years", "at 5 pm at 6 pm", "for a few minutes"]
)
def test_a_time_that_cannot_be_settled_is_asked_about(dialogue, words):
    assert dialogue.decide(f"send it {words}").kind == "ask"


def test_rival_parses_share_belief(dialogue):
    readings = dialogue.interpret("Paint chips easily.")
    assert {"request", "inform"} <= {reading.force for reading in readings}
    assert all(reading.mass < 1 for reading in readings)
    assert sum(reading.interval.belief for reading in readings) <= 1
    assert "mass of" in readings[0].why()
    assert dialogue.interpret("Paint the fence.")[0].mass == 1


def test_nonsense_is_admitted(dialogue):
    assert dialogue.decide("blorp fnord wibble").kind == "admit"


@pytest.mark.parametrize(("name", "share"), [("robot", 0.02), ("dialogue", 0.04)])
def test_non_commands(request, name, share):
    count, acted = everyday.obeyed(
        request.getfixturevalue(name), everyday.SETS / "non-commands.txt"
    )
    assert len(acted) <= share * count, acted
