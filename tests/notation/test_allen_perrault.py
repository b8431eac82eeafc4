import pytest

from illocute.errors import ParseError
from illocute.notation import Frames, read_facts, read_term, write_term

MATCH = "p_obj(match,unknown,unknown,unknown)"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "HBSW (S-REQUEST (S, H,\n   INFORMIF (H, S,\n     POSSESS (H, MATCH))))",
            f"s_request(speaker,hearer,informif(hearer,speaker,possess(hearer,{MATCH})))",
        ),
        ("HBSW (ATrans (H, S, MATCH)).", f"atrans(hearer,speaker,{MATCH},unknown)"),
        ("HBSW (HW (LEAVE (H)))", "want(hearer,leave(hearer))"),
        ("HB(SW(LEAVE(H)))", "leave(hearer)"),
        ("HBSWHB(RAIN)", "believe(hearer,rain)"),
        ("SBHW(RAIN)", "believe(speaker,want(hearer,rain))"),
        ("BELIEVE(H, SW(RAIN))", "believe(hearer,want(speaker,rain))"),
        ("KNOWIF(S, OPEN(A) ∧ ¬OPEN(B) ∨ C)", "knowif(speaker,or(and(open(a),not(open(b))),c))"),
        ("AT(TRAIN-1, 'Gate 7', 15.15, ?to-whom, _)", "at(train_1,'Gate 7',15.15,ToWhom,_)"),
    ],
)
def test_utterances(frames, text, expected):
    assert str(read_term(text, "ap", frames)) == expected


def test_the_prefix_is_kept_where_it_is_not_an_utterance(frames):
    kept = "believe(hearer,want(speaker,rain))"
    assert str(read_term("HBSW(RAIN)", "ap", frames, goal=True)) == kept
    assert list(map(str, read_facts("HBSW(RAIN) & ¬DRY", "ap", frames))) == [kept, "denied(dry)"]


def test_the_utterance_in_an_interpretation_loses_its_prefix(frames):
    goal = read_term("INTERPRETATION(HBSW(GO(H)), ?i)", "ap", frames, goal=True)
    assert str(goal) == "interpretation(go(hearer),I)"


def test_a_file(load):
    text = """% Full stops are optional before an unindented line.
:- dynamic RAIN/1, DRY/1
HBSW(KNOWIF(S, RAIN(HERE)))
/* Plausible,
   not certain. */
[0.6, 0.8] :: WET(?x) <- RAIN(?x) ∧ ¬DRY(?x),
    \\+ (SIZE(?x, ?n) & ?n >= -1).
GIVES(?a) ← ATRANS(?a, S). ATRANS(ANN)
"""
    assert [(each.line, str(each.content)) for each in load(text, "ap")] == [
        (2, ":- dynamic((rain/1,dry/1))"),
        (3, "believe(hearer,want(speaker,knowif(speaker,rain(here))))"),
        (6, "::([0.6,0.8],(wet(X):-(rain(X),denied(dry(X))),\\+ (size(X,N),N>= -1)))"),
        (8, "gives(A):-atrans(A,speaker,_,_)"),
        (8, "atrans(ann,unknown,unknown,unknown)"),
    ]


@pytest.mark.parametrize("text", ["S-REQUEST(S, H, HWSB(OPEN(FRONT-DOOR)))", "F('s', 'Ann', ?x)"])
def test_writing(text):
    assert write_term(read_term(text, "ap", Frames()), "ap", Frames()) == text


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("HBSW(A(B,", 1, 10, "expected a term, but the text ends here"),
        ("A(B C)", 1, 5, "expected ',', ')' or an operator, but found 'C'"),
        ("A()", 1, 3, "expected a term, but found ')'"),
        ("A(B))", 1, 5, "a full stop, but found ')'"),
        ("A.\nB(C,\n  D", 2, 2, "this '(' is never closed"),
        ("A(B\nC(D).", 2, 1, "but found 'C'"),
        ("A <- B\n     C.", 2, 6, "but found 'C'"),
        ("A(#)", 1, 3, "expected a term, but found '#'"),
        ('A("b)', 1, 3, 'expected a closing "'),
        ("A <- ?x = ?y = ?z.", 1, 14, "expected parentheses"),
        ("A.\n?x <- B.", 2, 1, "expected a fact or a rule"),
        ("A, B.", 1, 1, "expected one fact"),
    ],
)
def test_bad_input(load, text, line, column, message):
    with pytest.raises(ParseError) as raised:
        load(text, "ap")
    assert message in raised.value.message
    assert str(raised.value).startswith(f"file:{line}:{column}: ")
