import subprocess
import sys

import pytest

from illocute.notation import detect, detect_formal

TEXTS = {
    "english": r"""
        Can you pass the salt?
        can you pass the salt
        CAN YOU PASS THE SALT
        I want (some) tea
        I want (some)
        I (really) want tea
        Bring (only) the red cup(s)
        Pass (please) the salt, Bob (thanks)
        Salt (please)
        (Please) pass the salt.
        (quietly) Stop!
        Stop
        STOP
        Yes.
        OK!
        stop!
        why?
        coffee, please
        Can't you be friendly?
        don't
        it is cold
        It is 5
        What is 2+2?
        Where is Bob
        This is ice-cold
        It is hot/cold
        The train to Windsor?
        "Pass the salt."
        'Tis cold, isn't it
        I'd like Bob's and Ann's cups
        5 apples, please
        50% off, please
        tea & milk
        Is 3 < 5?
        Give me the file a_b.txt
        Wait: stop
        S-bahn to Berlin?
        Où est la gare ?
        ...
    """,
    "prolog": r"""
        opens(can_you)
        rain
        rain.
        is_raining
        X = 1
        X=1
        X is 1+2
        Sum is 1 + 2
        X is pi
        Total is Price*2
        1 < 2
        X \= Y, Y > 2
        (a ; b)
        (a, b)
        (rain)
        (p(X) -> q ; r)
        (X is 1)
        (p(X), q(X)) ; r
        a ; b
        rain, wet(X)
        \+ rain
        'Ann Lee'(X)
        'Ann Lee'
        [a, b] = [X, Y]
        [0.6, 0.8] :: wet(X) :- rain(X).
        0.5::heads
        says(ann, "Do you have a match? ∧ ?x")
        says(ann, 'it''s (not) so')
        X = 0'a
        not(rain)
        p(X) :- q(X).
        p(a b
        :- dynamic p/1.
        lists:append(X, Y, Z)
        /* why */ p(X) % because it's so
        水(X)
    """,
    "cd": r"""
        (s-request (speaker *speaker*) (hearer *hearer*))
        (S-REQUEST(SPEAKER *SPEAKER*))
        (s-request (speaker
        (<- (a) (b))
        (←(a))
        (want ?a ?b)
        (relationship *hearer* *speaker* amicable)
        (likes ann 'Bob Lee')
        (age ann 41)
        (size -1)
        (is ?x (+ 1 2))
        (< 1 2)
        (a b) (c d)
        (a b), (c d)
        (is-raining)
        (RAIN)
        (:- dynamic p/1)
        [0.6, 0.8] :: (<- (a) (b))
    """,
    "ap": r"""
        HBSW(S-REQUEST(S, H, INFORMIF(H, S, POSSESS(H, MATCH))))
        HBSW (S-REQUEST (S, H,
        S-REQUEST (S, H, GO (H))
        POSSESS (H, MATCH)
        ATrans(H, S, MATCH)
        ATrans (H, S, MATCH)
        P(?x)
        P(H)
        ¬POSSESS(H, MATCH)
        ?x = 1
        0.5 :: RAIN(HERE)
    """,
    "norms": r"""
        Stmt(bob, ann, could(use(bob, water)))
        Stmt (bob, ann, cold)
        QuestionYN(S, H, can(H, get(X) ∧ noodles(X)), {})
        Stmt(a, b
        question_yn(S, H, can(H, get(X) & noodles(X)))
        stmt(a, b, cold, {})
        stmt(a, b, cold, {please})
        ¬waiter(ann)
        ¬rain
        ~waiter(ann)
        u & c =>[0.1, 0.2] i.
        u =>[0.1, 0.2] i.
    """,
    "pddl": "(define (domain ferry))",
}
CASES = [
    (text.strip(), notation)
    for notation, texts in TEXTS.items()
    for text in texts.strip().splitlines()
]


@pytest.mark.parametrize(("text", "notation"), CASES)
def test_detect(text, notation):
    assert detect(text) == detect(f"\n  {text}\n") == notation
    assert detect_formal(text) == notation.replace("english", "prolog")


def test_comments_are_passed_over():
    assert detect("; it's SALLY's\n(a b) ; isn't it") == "cd"
    assert detect("% it's Wen's\nStmt(a, b, c)") == "norms"


def test_nothing_is_english():
    assert detect("") == detect(" \n") == "english"


def test_detecting_does_not_import_lark():
    code = "import sys, illocute.notation as n; n.detect('(a b)'); print('lark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
