import pytest

import pddl_requests
from illocute import KnowledgeBase, Var, term
from illocute.norms import match

TABLE_1 = {
    ("question", "preparatory"): [
        "Could you get some noodles?",
        "Can you get some noodles?",
        "Could I have some noodles?",
        "Could I get some noodles?",
        "Can I have some noodles?",
        "Can I get some noodles?",
    ],
    ("question", "sincerity"): [
        "Were you going to get me the noodles?",
        "Will you get me some noodles?",
        "Would you mind getting me some noodles?",
    ],
    ("statement", "sincerity"): [
        "I need you to get me some noodles.",
        "I would like you to get me some noodles.",
        "I hope that you could get me some noodles.",
        "I need some noodles.",
        "I would like to order noodles.",
        "I could use some noodles.",
        "I hope I can get some noodles.",
    ],
    ("statement", "preparatory"): [
        "You can bring me some noodles.",
        "You could bring me some noodles.",
    ],
    ("suggestion", "preparatory"): ["You should get me some noodles."],
}
SALT = "can(hearer, atrans(hearer, speaker, salt, hearer))"
QUALM = {
    "atrans": ("Do you have a match?", "possess(H, X)", "atrans(H, S, X, H)"),
    "function": ("Do you have a light?", "possess(H, X)", "use(H, X)"),
    "performance": ("Can you pass the salt?", "can(H, A)", "A"),
    "permission": ("Can I have a cookie?", "can(S, possess(S, X))", "atrans(H, S, X, H)"),
    "simple request": ("Would you pass the salt?", "would(H, A)", "A"),
}
LIFT = """(define (domain lift) (:requirements :strips :typing :negative-preconditions)
  (:types floor) (:predicates (at ?f - floor) (doors-open))
  (:action ride :parameters (?a ?b - floor)
    :precondition (and (at ?a) (not (doors-open))) :effect (and (at ?b) (not (at ?a))))
  (:action open-doors :parameters () :precondition (not (doors-open)) :effect (doors-open))
  (:action shut-doors :parameters () :precondition (doors-open) :effect (not (doors-open))))"""


def forces(kb, text, context=()):
    return [reading.force for reading in kb.interpret(text, context)]


@pytest.mark.parametrize(
    ("category", "text"), [(key, text) for key, texts in TABLE_1.items() for text in texts]
)
def test_wens_sentences_request_noodles(dialogue, category, text):
    best = dialogue.interpret(text)[0]
    assert (best.force, best.actions[0].roles["object"]) == ("request", "noodles")
    found = dialogue.query(term("category", dialogue.parse(text), Var("Mood"), Var("Kind")))
    assert [(answer["Mood"], answer["Kind"]) for answer in found] == [category]


@pytest.mark.parametrize(
    ("text", "context", "force"),
    [
        ("Do you have a match?", "", "request"),
        ("Do you have a BMW?", "", "question"),
        ("Do you have your car here?", "", "request"),
        ("Can you pass the salt?", "", "request"),
        ("Are you able to pass the salt?", "", "question"),
        ("Are you able to pass the salt, please?", "", "request"),
        ("Can you swim?", "", "question"),
        ("Shall I open the door?", "", "offer"),
        ("I will open the door.", "", "promise"),
        ("You should sleep.", "", "suggest"),
        ("May I use your phone?", "", "ask_permission"),
        ("Do you have a match?", "relationship(hearer, speaker, hostile)", "question"),
        ("Are you able to pass the salt?", f"know(speaker, {SALT})", "request"),
        ("It is cold in here.", "", "inform"),
        ("It is cold in here.", "open(window)", "request"),
    ],
)
def test_the_best_reading(dialogue, text, context, force):
    assert forces(dialogue, text, context)[0] == force


def test_the_literal_reading_is_always_there(dialogue):
    assert "question" in forces(dialogue, "Could you please pass the salt?")
    assert forces(dialogue, "Do you have a BMW?") == ["question"]


@pytest.mark.parametrize(
    ("text", "context", "failing"),
    [
        ("Can you open the door?", "open(door)", ("preparatory", "should")),
        ("Can you pass the salt?", "not(possess(hearer, salt))", ("preparatory", "can")),
        (
            "Will you open the door?",
            "not(want(speaker, open(hearer, door)))",
            ("sincerity", "want"),
        ),
    ],
)
def test_an_infelicitous_request_is_dropped_and_its_condition_named(
    dialogue, text, context, failing
):
    assert "request" not in forces(dialogue, text, context)
    failed = [each for each in dialogue.felicity(text, context) if not each.holds]
    assert [(each.kind, each.proposition.name) for each in failed] == [failing]


@pytest.mark.parametrize("name", QUALM)
def test_qualms_conversions_are_derived(dialogue, name):
    text, content, action = QUALM[name]
    conversion = dialogue.parse(
        f"interpretation(question_yn(S,H,{content}), request(S,H,{action}))"
    )
    assert any(match(rule.head, conversion) is not None for rule in dialogue.generalize(text))


def test_the_salt_reads_like_the_slides(dialogue):
    story = dialogue.interpret("Can you pass the salt?")[0].story()
    marks = ["has asked me", "cooperative", "theoretical", "ulterior", "preparatory"]
    assert all(mark in step for mark, step in zip(marks, story, strict=False))
    assert story[-1] == "So the speaker is probably asking me to give the speaker the salt."


def test_a_users_action_gets_its_indirect_requests():
    kb = KnowledgeBase("dialogue")
    kb.add(
        "precondition(possess(A, hose), water(A, _)). effect(water(_, P), be(P, wet)). "
        "body(tend(A, P), water(A, P))."
    )
    for text in ("Could you water the fern?", "I want the fern wet.", "Water the fern"):
        assert str(kb.interpret(text)[0].intent) == "request(speaker,hearer,water(hearer,fern))"
    asked = [each.actions[0].name for each in kb.interpret("Do you have a hose?")[1:]]
    assert asked == ["water", "tend"]


def test_a_cyclic_pddl_domain_ranks_nearer_actions_first(tmp_path):
    (path := tmp_path / "lift.pddl").write_text(LIFT)
    for compiled in (False, True):
        count, _, faults = pddl_requests.run(path, compiled=compiled)
        assert (count, faults) == (8, [])
    best = KnowledgeBase("dialogue", path).interpret("stmt(speaker,hearer,want(speaker,at(roof)))")
    assert best[0].actions[0].roles == {"b": "roof"}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("When does the Montreal train leave?", ["at 3:15", "from gate 7"]),
        ("The train to Windsor?", ["at 4:30", "from gate 10"]),
        ("The train from Ottawa?", ["at 1:05", "at gate 8"]),
        ("Does the Windsor train leave at 4:00?", ["at 4:30", "from gate 10"]),
        ("When does the Paris train leave?", []),
    ],
)
def test_the_clerk_removes_the_obstacles(text, told):
    replies = KnowledgeBase("station").reply(text)
    assert len(replies) == len(told)
    assert all(reply.text.endswith(f"{end}.") for reply, end in zip(replies, told, strict=True))
