"""The default learner, in worlds that differ from the simulation in `scripts/`."""

import random
from itertools import count, islice

import pytest

from classroom import as_file, simulate

ATTRIBUTES = ("FORM", "HUE", "GRAIN")
PLACES = [f"({row}, {column})" for row in range(2) for column in range(3)]
SMILE = ("TEACHER", "SMILE", None)
BABBLE = ("STUDENT", "SAY", "PRONOUNCE(BABBLING)")

# Each gives the meanings that the teacher utters, or its acts, and then the answer. `it` is the
# object in question, `a` and `b` are attributes, and `place` is any place, perhaps an empty one.
REQUESTS = {
    "name": lambda it, a, b, place: [("POINT", it["LOC"]), f"ask {a}", it[a]],
    "name by id": lambda it, a, b, place: [("TOUCH", it["id"]), f"ask {a}", it[a]],
    "name the only": lambda it, a, b, place: [f"ask {a}", it[a]],
    "name the described": lambda it, a, b, place: [f"tell {b}", it[a], it[b]],
    "in two words": lambda it, a, b, place: [("POINT", it["LOC"]), "what", a, it[a]],
    "in one of them": lambda it, a, b, place: [("POINT", it["LOC"]), "what", it["FORM"]],
    "in French": lambda it, a, b, place: [("POINT", it["LOC"]), "quoi", f"le {it['FORM']}"],
    "by kind": lambda it, a, b, place: [("POINT", it["LOC"]), "odd?", str(it["HUE"][-1] in "13")],
    "find": lambda it, a, b, place: ["find", it[a], ("POINT", it["LOC"])],
    "find bare": lambda it, a, b, place: [it[a], ("POINT", it["LOC"])],
    "find fused": lambda it, a, b, place: [f"find {it[a]}", ("POINT", it["LOC"])],
    "find by two": lambda it, a, b, place: ["find", it[a], it[b], ("POINT", it["LOC"])],
    "take": lambda it, a, b, place: ["take", it[a], ("GRASP", it["id"])],
    "place": lambda it, a, b, place: ["find", place, ("POINT", place)],
    "copy": lambda it, a, b, place: ["here", ("POINT", place), ("POINT", place)],
    "repeat": lambda it, a, b, place: ["repeat", it["id"], it["id"]],
    "greet": lambda it, a, b, place: ["hello", ("WAVE", None)],
}

# The turns after the request, given the right answer and a wrong one.
MANNERS = {
    "imitates": lambda right, wrong: [BABBLE, ("TEACHER", *right), ("STUDENT", *right), SMILE],
    "right at once": lambda right, wrong: [("STUDENT", *right), SMILE],
    "waits": lambda right, wrong: MANNERS["imitates"](right, wrong)[1:],
    "guesses": lambda right, wrong: [("STUDENT", *wrong), *MANNERS["waits"](right, wrong)],
    "smile missing": lambda right, wrong: MANNERS["imitates"](right, wrong)[:-1],
    "smile at babble": lambda right, wrong: [BABBLE, SMILE],
    "smile too soon": lambda right, wrong: [BABBLE, SMILE, *MANNERS["waits"](right, wrong)],
    "teacher slips": lambda right, wrong: MANNERS["imitates"](wrong, right),
}


def lessons(kinds, manners=("imitates",), objects=3, tied=0.0, homonym=False, chatter=0.0):
    """Endless triples of a dialog's start, its whole text and the right act."""
    rng, words, serial, answers = random.Random(1), {}, count(), []

    def act(meaning):
        if isinstance(meaning, tuple):
            return meaning
        meaning = "FORM0" if homonym and meaning == "HUE0" else meaning
        return "SAY", f"PRONOUNCE({words.setdefault(meaning, f'W{rng.randrange(10**9)}')})"

    def thing(place):
        values = {name: f"{name}{rng.randrange(4)}" for name in ATTRIBUTES}
        if rng.random() < tied:
            values["HUE"] = "HUE" + values["FORM"][-1]
        return values | {"LOC": place, "id": f"O{next(serial)}"}

    def written(time, agent, verb, value):
        return f"ACT({time}, :{agent}, <{verb}>, {':' + value if value else '-'})"

    while True:
        it, *others = scene = [thing(place) for place in rng.sample(PLACES, objects)]
        a, b = rng.sample(ATTRIBUTES, 2)
        if any(act(it[a]) == act(other[name]) for other in others for name in ATTRIBUTES):
            continue
        *request, right = map(act, REQUESTS[rng.choice(kinds)](it, a, b, rng.choice(PLACES)))
        request += [act(f"um {rng.randrange(3)}")] * (rng.random() < chatter)
        answers.append(right)
        rng.shuffle(scene)
        start = [f"PER(0, :{o['id']}, <{k}>, :{o[k]})" for o in scene for k in (*ATTRIBUTES, "LOC")]
        start += [written(1, "TEACHER", *one) for one in request]
        turns = MANNERS[rng.choice(manners)](right, rng.choice(answers))
        rest = [written(time, *turn) for time, turn in enumerate(turns, 2)]
        printed = f"{right[0]}({right[1]})" if right[1] else right[0]
        yield ", ".join(start), ", ".join(start + rest), printed.lower().replace(" ", "")


def mistakes(taught, source, size):
    kb = taught("\n\n".join(text for _, text, _ in islice(source, size)))
    exam = [(kb.predict(start)[:1], right) for start, _, right in islice(source, 30)]
    return [(first, right) for first, right in exam if list(map(str, first)) != [right]]


@pytest.mark.parametrize("kind", [kind for kind in REQUESTS if kind != "name the only"])
def test_each_kind_of_request_is_learned_beside_another(taught, kind):
    assert mistakes(taught, lessons([kind, "find" if kind == "name" else "name"]), 160) == []


@pytest.mark.parametrize(
    "world",
    [
        {"kinds": ["find"]},
        {"kinds": ["name the described"]},
        {"kinds": ["name the only"], "objects": 1},
        {"kinds": ["in two words", "in one of them"]},
        {"kinds": ["find", "place", "take", "find by two"]},
        {"kinds": ["name", "find"], "objects": 6},
        {"kinds": ["name", "find"], "tied": 0.8},
        {"kinds": ["name", "find"], "tied": 1.0},
        {"kinds": ["name", "find"], "homonym": True},
        {"kinds": ["find"], "homonym": True},
        {"kinds": ["name", "find"], "chatter": 0.5},
    ],
    ids=str,
)
def test_awkward_worlds(taught, world):
    assert mistakes(taught, lessons(**world), 160) == []


@pytest.mark.parametrize("manner", ["right at once", "waits", "guesses"])
def test_other_students(taught, manner):
    assert mistakes(taught, lessons(["name", "find"], [manner]), 100) == []


@pytest.mark.parametrize("slip", [manner for manner in MANNERS if "s" in manner and " " in manner])
def test_one_dialog_in_ten_goes_wrong(taught, slip):
    assert mistakes(taught, lessons(["name", "find"], ["imitates"] * 9 + [slip]), 160) == []


def test_fifty_demonstrations_suffice_in_a_new_world(taught):
    marks = []
    for seed in range(10):
        dialogs = simulate("workshop", 90, seed)
        kb = taught(as_file(dialogs[:50]))
        marks += [list(map(str, kb.predict(d.start)[:1])) == [d.answer] for d in dialogs[50:]]
    assert sum(marks) / len(marks) >= 0.95


def test_wrong_smiles_leave_no_rules_of_their_own_and_show_in_the_interval(taught):
    dialogs = simulate("workshop", 1510, seed=3, wrong_smiles=0.1)
    kb = taught(as_file(dialogs[:1500]))
    for dialog in dialogs[1500:]:
        (only,) = kb.predict(dialog.start)
        assert str(only) == dialog.answer
        assert 0.7 < only.interval.belief < 0.9 < only.interval.plausibility < 1


def test_a_word_that_was_only_heard_can_be_said(taught):
    source = lessons(["name", "find"])
    dialogs = list(islice(source, 200))
    start, _, right = next(d for d in source if d[2].startswith("say"))
    kb = taught("\n\n".join(text for _, text, answer in dialogs if answer != right))
    assert list(map(str, kb.predict(start))) == [right]


def test_one_demonstration_does_not_settle_which_attribute_was_named(taught, figure_1):
    kb = taught(figure_1)
    start = figure_1[: figure_1.index("ACT(2")]
    assert list(map(str, kb.predict(start))) == ["say(pronounce(apple))"]
    assert list(map(str, kb.predict(start.replace("(1, 4)", "(2, 2)")))) == [
        "say(pronounce(apple))"
    ]
    assert kb.predict(start.replace("<POINT>, :(1, 4)", "<POINT>, :(1, 3)")) == []


def test_answers_that_follow_no_rule_teach_nothing(taught):
    source = lessons(["name"], ["teacher slips"])
    kb = taught("\n\n".join(text for _, text, _ in islice(source, 400)))
    assert [kb.predict(start) for start, _, _ in islice(source, 20)] == [[]] * 20
