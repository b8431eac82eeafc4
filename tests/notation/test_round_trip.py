"""Whatever is written in a notation reads back as the same term."""

import random
from fractions import Fraction

import pytest

from illocute.errors import IllocuteError, Refused
from illocute.files import MAX_NESTING
from illocute.intervals import Interval
from illocute.norms import Counts, Norm
from illocute.notation import UNKNOWN, Frames, read_program, read_term, write_rule, write_term
from illocute.rules import Rule
from illocute.terms import ANY, Atom, Compound, List, String, Var, from_python, term

ROUNDS = 1000
NOTATIONS = ["cd", "ap", "norms"]
NAMES = [
    *"a b_c s h hb hbsw speaker hearer here unknown believe want interpretation holds from".split(),
    *"type act state actor to object p_obj atrans possess request stmt question_yn".split(),
    *"and or not if denied is mod IS findall Ann getFor a__b a_ a_1 _x x-y 1a 007 *a* yes".split(),
    *r"+ - * / = \= <= /= < <- ← => :- :: : ; , | & ∧ ¬ \+ -> ! . .. ? @ % {} [] ( ' \ ~w".split(),
    *[
        "",
        " ",
        "Ann Lee",
        "a\nb",
        "\x07",
        '"',
        "é",
        "straße",
        "İ",
        "ǅ",
        "水",
        "नमस्ते",
        "²",
        "a²",
        "🙂",
    ],
]
VARIABLES = ["X", "H", "S", "ToWhom", "AB", "Ab", "A_b", "A1", "A_1", "_", "_G1", "_x", "__", "Été"]
NUMBERS = [
    0,
    7,
    -7,
    10**30,
    -(2**12000),
    0.5,
    -0.0,
    1e-7,
    1e22,
    Fraction(-1, 3),
    float("inf"),
    float("nan"),
]


def any_term(chance, depth=4):
    roll = chance.random()
    if depth == 0 or roll < 0.3:
        kind, pool = chance.choice(
            [
                (Atom, NAMES),
                (Atom, NAMES),
                (Var, VARIABLES),
                (String, NAMES),
                (from_python, NUMBERS),
            ]
        )
        return kind(chance.choice(pool))
    args = tuple(any_term(chance, depth - 1) for _ in range(chance.choice([1, 1, 2, 2, 2, 3, 4])))
    if roll < 0.38:
        return List(args[1:])
    if roll < 0.42:
        return Compound("[|]", (args[0], Var("T")))
    if roll < 0.48:
        return term(
            chance.choice(["believe", "want"]), chance.choice(["speaker", "hearer"]), args[0]
        )
    return Compound(chance.choice(NAMES), args)


def any_goal(chance, depth=2):
    """A goal as a proof leaves it: conjunctions are only inside other goals."""
    if depth and chance.random() < 0.3:
        name, arity = chance.choice([("\\+", 1), (";", 2), ("->", 2), ("forall", 2)])
        inside = term(",", any_goal(chance, depth - 1), any_goal(chance, depth - 1))
        return term(name, *[inside, any_goal(chance, depth - 1)][:arity])
    while not isinstance(goal := any_term(chance, 3), Atom | Compound) or goal.name in (",", "not"):
        pass
    return goal


def any_head(chance):
    while (head := any_goal(chance, 0)).name in (":-", "::", "[|]"):
        pass
    return head


@pytest.fixture(params=["declared", "none"])
def known(request, frames):
    return frames if request.param == "declared" else Frames()


@pytest.mark.parametrize("notation", NOTATIONS)
def test_terms(notation, known):
    chance = random.Random(1)
    for _ in range(ROUNDS):
        value = known.expand(any_term(chance), pad=notation == "ap")
        text = write_term(value, notation, known)
        assert str(read_term(text, notation, known)) == str(value), text


@pytest.mark.parametrize("notation", NOTATIONS)
def test_rules(notation, known):
    chance = random.Random(2)
    for _ in range(ROUNDS // 2):
        goals = [any_goal(chance) for _ in range(chance.randrange(3))]
        head, *goals = (
            known.expand(part, ANY if goals else UNKNOWN, pad=notation == "ap")
            for part in [any_head(chance), *goals]
        )
        rule = Rule(head, tuple(goals), chance.choice([Interval(1, 1), Interval(0.25, 0.5)]))
        text = write_rule(rule, notation, known)
        [statement] = read_program(text, notation, "", lambda: known)
        expected = (
            rule.clause if rule.interval.belief == 1 else term("::", [0.25, 0.5], rule.clause)
        )
        assert str(statement.content) == str(expected), text


def test_norms():
    chance = random.Random(3)
    for _ in range(ROUNDS // 2):
        utterance = term("interpretation", any_term(chance, 3), any_term(chance, 3))
        norm = Norm(
            chance.choice([utterance, any_head(chance)]),
            tuple(any_goal(chance) for _ in range(chance.randrange(3))),
            Interval(*sorted([chance.random() ** 9, chance.random()])),
            proposes=chance.random() < 0.5,
            counts=chance.choice([None, Counts(), Counts(3, 1e-9, chance.random()), Counts(1e20)]),
            start=chance.choice([Interval(0, 1), Interval(1, 1)]),
            unproved=chance.random() < 0.5,
        )
        text = write_rule(norm, "norms", Frames())
        [statement] = read_program(text, "norms", "", Frames)
        assert statement.content == norm, text


NESTED = {"cd": "(f ", "ap": "F(", "norms": "f("}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_nesting_up_to_the_limit_is_read_and_written(notation, frames):
    value = read_term(NESTED[notation] * MAX_NESTING + "1" + ")" * MAX_NESTING, notation, frames)
    assert str(value) == "f(" * MAX_NESTING + "1" + ")" * MAX_NESTING
    assert read_term(write_term(value, notation, frames), notation, frames) == value


@pytest.mark.parametrize("notation", [*NOTATIONS, "pddl"])
@pytest.mark.parametrize("opener", ["(", "[", "(a 'b)' "])
def test_nesting_past_the_limit_is_refused(notation, opener):
    with pytest.raises(Refused, match=f"file:1:{MAX_NESTING * len(opener) + 1}: .* nested deeper"):
        list(read_program(opener * 1_000_000, notation, "file", Frames))


def test_a_run_of_prefix_operators_counts_as_nesting():
    with pytest.raises(Refused, match="nested deeper"):
        read_term("¬" * 5000 + "a", "norms", Frames())


@pytest.mark.parametrize(
    ("notation", "text"),
    [("norms", "p :- " + "q & " * 3000 + "q."), ("cd", "(<- (p) (and " + "(q) " * 3001 + "))")],
    ids=["norms", "cd"],
)
def test_a_long_rule_is_not_nesting(clauses, notation, text):
    assert clauses(text, notation) == ["p:-" + "q," * 3000 + "q"]


def test_prolog_is_written_with_its_interval():
    rule = Rule(term("wet", Var("X")), (term("rain", Var("X")),), Interval(0.6, 0.8))
    assert write_rule(rule, "prolog", Frames()) == "[0.6, 0.8] :: wet(X) :-\n    rain(X)."


def test_an_unknown_notation_lists_the_known_ones():
    with pytest.raises(IllocuteError, match="'lisp'; choose from prolog, cd, ap, norms"):
        read_term("(a)", "lisp", Frames())


@pytest.mark.parametrize(("notation", "text"), [("cd", "(p \ud800)"), ("ap", 'P("\ud800")')])
def test_a_lone_surrogate_is_refused(notation, text):
    with pytest.raises(IllocuteError, match=":1:4: this is a lone surrogate"):
        read_term(text, notation, Frames())
