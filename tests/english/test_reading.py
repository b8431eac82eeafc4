import pytest

import everyday
from illocute import NotUnderstood, Refused

SAME = [
    "Open the door.",
    "OPEN THE DOOR",
    "um open uh the door",
    "Robot, please open the door!",
    "Open the door, will you?",
    "could you like open the door",
    "Can’t you open the door?",
    "I wonder if you could open the door.",
    "Would you mind opening the door?",
    "I'd like you to open the door.",
    "It would be great if you could open the door.",
    "Don't forget to open the door.",
    "I want the door open.",
    "I need the door opened.",
]
NO_COMMAND = [
    "Don't open the door.",
    "dont open the door",
    "Never open the door.",
    "Please do not open the door.",
    "Could you not open the door?",
    "I don't want you to open the door.",
    "You mustn't open the door.",
    "You don't need to open the door.",
    "Don't open the door and don't close the window.",
    "Don't go to the hall and open the door.",
    "Open no doors.",
    "I opened the door.",
    "Did you open the door?",
    "Have you opened the door?",
    "You opened the door.",
    "He said open the door.",
    'She said, "Open the door."',
    "Open the door, she said.",
    "She told me to open the door.",
    "John will open the door.",
    "John opens the door.",
    "Can he open the door?",
    "I saw you open the door.",
    "Shall I open the door?",
    "Let me open the door.",
    "Do you want me to open the door?",
    "I can open the door for you.",
    "If it rains, open the door.",
    "Who opened the door?",
    "Open the door. Never mind.",
    "Thank you for opening the door while I was away.",
]
COMMANDS = {
    "go to the kitchen take the mug and put it in the sink": "motion taking placing",
    "please go get my coat": "taking",
    "take this letter to the study": "bringing",
    "hand me the salt": "giving",
    "look for my keys in the hall": "locating",
    "check whether the oven is off": "inspecting",
    "turn the lamp off and then turn left": "change_operational_state change_direction",
    "follow me slowly": "cotheme",
    "enter the garage and drop the box": "arriving releasing",
    "unplug the kettle": "attaching",
    "grasp the handle and look at me": "manipulation perception_active",
    "there is a cup on the desk can you bring it here": "being_located bringing",
    "i need a towel can you get me one": "bringing",
    "open the window but don't open the door": "closure",
}


@pytest.mark.parametrize("text", SAME)
def test_many_wordings_of_one_request(dialogue, text):
    assert str(dialogue.interpret(text)[0].intent) == "request(speaker,hearer,open(hearer,door))"


@pytest.mark.parametrize("text", NO_COMMAND)
@pytest.mark.parametrize("name", ["dialogue", "robot"])
def test_no_false_commands(request, name, text):
    assert request.getfixturevalue(name).interpret(text)[0].force != "request"


@pytest.mark.parametrize("text", COMMANDS)
def test_the_robots_frames(robot, text):
    best = robot.interpret(text)[0]
    assert (best.force, [action.name for action in best.actions]) == (
        "request",
        COMMANDS[text].split(),
    )


def test_roles_and_unknown_nouns(robot):
    (action,) = robot.interpret("Bring me the zorble from the attic")[0].actions
    roles = {"agent": "hearer", "beneficiary": "speaker", "theme": "zorble", "source": "attic"}
    assert action.roles == roles


def test_other_forces_list_what_they_mention(robot):
    best = robot.interpret("This is the kitchen.")[0]
    assert (best.force, best.actions[0].name) == ("inform", "being_in_category")


@pytest.mark.parametrize(("text", "word"), [("the of and", "of"), ("Could you the", "the")])
def test_not_understood_names_the_word(dialogue, text, word):
    with pytest.raises(NotUnderstood, match=f'"{word}"'):
        dialogue.interpret(text)


def test_a_text_past_the_limit_is_refused(dialogue):
    with pytest.raises(Refused, match="400 words"):
        dialogue.interpret("Open the door and " * 200)


@pytest.mark.parametrize("table", ["everyday-a.tsv", "everyday-b.tsv"])
def test_model_labelled_everyday_sentences(dialogue, table):
    count, wrong = everyday.mistakes(dialogue, everyday.SETS / table)
    assert len(wrong) <= count // 10
