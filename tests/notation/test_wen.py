import pytest

from illocute.errors import ParseError
from illocute.intervals import Interval
from illocute.norms import Counts
from illocute.notation import Frames, read_facts, read_term, write_rule

WATER = (
    "Stmt(Y, X, could(use(Y, water))) & in(Y, restaurant) "
    "=>[0.9, 1.0] want(Y, get_for(Y, X, water))."
)
NOODLES = "question_yn(S,H,will(H,and(get(X),noodles(X))))"


def test_the_water_example(load, frames):
    [statement] = load(WATER, "norms", Frames())
    norm = statement.content
    assert (
        str(norm.head) == "interpretation(stmt(Y,X,could(use(Y,water))),want(Y,get_for(Y,X,water)))"
    )
    assert list(map(str, norm.conditions)) == ["in(Y,restaurant)"]
    assert (norm.interval, norm.proposes, norm.counts) == (Interval(0.9, 1.0), True, None)
    assert write_rule(norm, "norms", frames) == WATER


@pytest.mark.parametrize("arrow", ["⇒[0.73, 0.97]", "=> [.73,.97]", "⇒_{[0.73, 0.97]}"])
@pytest.mark.parametrize("stop", ["", "."])
def test_table_7(load, arrow, stop):
    line = (
        f"QuestionYN(S, H, will(H, get(X) ∧ noodles(X))) ∧ ¬waiter(H) {arrow} want(S, tea){stop}\n"
    )
    first, second = load(line * 2, "norms")
    assert (first.line, second.line) == (1, 2)
    assert first.content == second.content
    assert str(first.content.head) == f"interpretation({NOODLES},want(S,tea))"
    assert list(map(str, first.content.conditions)) == ["denied(waiter(H))"]
    assert first.content.interval == Interval(0.73, 0.97)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ("~a & not b & not(c) & \\+ d", ["denied(a)", "denied(b)", "denied(c)", "\\+ d"]),
        ("{in(Y, gym), ¬tired(Y)}", ["in(Y,gym)", "denied(tired(Y))"]),
        ("{}", []),
        ("a, b & c", ["a", "b", "c"]),
        ("(a ∨ b ∧ c) & \\+ (d & e)", ["a;b,c", "\\+ (d,e)"]),
        (
            'X is Y*2-1 & X \\== "s" & member(X, [1, 2|T])',
            ["X is Y*2-1", 'X\\=="s"', "member(X,[1,2|T])"],
        ),
    ],
)
def test_conditions(load, conditions, expected):
    [statement] = load(f"u & {conditions} =>[0, 1] i.", "norms")
    assert list(map(str, statement.content.conditions)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stmt(bob, ann, could(sip(bob, water)))", "stmt(bob,ann,could(sip(bob,water)))"),
        ("QuestionYN(S, H, will(H, get(X) ∧ noodles(X)), {}).", NOODLES),
        ("QuestionWH(a, b, c, {please, now})", "question_wh(a,b,c,[please,now])"),
        ("Stmt(a, b, want(a, ¬open(door)))", "stmt(a,b,want(a,not(open(door))))"),
        ("Stmt(a, b, atrans(b, a, gum))", "stmt(a,b,atrans(b,a,gum))"),
        ("Stmt(a, b, use(b, gum))", "stmt(a,b,use(b,p_obj(gum,unknown,unknown,unknown)))"),
    ],
)
def test_utterances(frames, text, expected):
    assert str(read_term(text, "norms", frames)) == expected


def test_facts(frames):
    facts = read_facts("in(a, gym) ∧ ¬waiter(a), 0.7::rain", "norms", frames)
    assert list(map(str, facts)) == ["in(a,gym)", "denied(waiter(a))", "::(0.7,rain)"]


def test_a_learned_norm_on_any_goal(load, frames):
    text = (
        "wet(X) & rain(X) =>[0.6, 0.8] holds @ 31 yes, 6 no, 1.5 unknown, from [0.9, 1.0], proved."
    )
    [statement] = load(text, "norms")
    norm = statement.content
    assert (str(norm.head), norm.proposes, norm.unproved) == ("wet(X)", False, False)
    assert (norm.counts, norm.start) == (Counts(31, 6, 1.5), Interval(0.9, 1.0))
    assert write_rule(norm, "norms", frames) == text


def test_facts_rules_and_directives(clauses):
    text = ":- ensure_loaded(dialogue).\n:- dynamic a/1.\nb(c).\n0.5 :: d(X) :- b(X), ¬a(X)."
    assert clauses(text, "norms") == [
        ":- ensure_loaded(dialogue)",
        ":- dynamic(a/1)",
        "b(c)",
        "::(0.5,(d(X):-b(X),denied(a(X))))",
    ]


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("u =>[0.9, 0.1] i.", 1, 5, "is not an interval"),
        ("u =>[0.1, 2] i.", 1, 5, "is not an interval"),
        ("u =>[0.9] i.", 1, 5, "expected an interval of two numbers"),
        ("u =>[0,1, 0,2] i.", 1, 5, "expected an interval of two numbers"),
        ("u =>[0, 1].", 1, 11, "expected a term"),
        ("u & =>[0, 1] i.", 1, 5, "expected a term"),
        ("a.\nStmt(a, b =>[0, 1] i.", 2, 11, "expected ',', ')' or an operator"),
        ("u =>[0, 1] i j.", 1, 14, "a full stop, but found 'j'"),
        ("u =>[0, 1] i @ 3 maybe.", 1, 18, "expected yes, no or unknown"),
        ("u =>[0, 1] i @ -3 yes.", 1, 19, "a count of zero or more"),
        ("u =>[0, 1] i @ 1 no, 2 no.", 1, 24, "only once"),
        ("X =>[0, 1] holds.", 1, 3, "expected a goal"),
        ("u & 3 =>[0, 1] i.", 1, 7, "expected a condition"),
        ("Stmt(a, b, c) & waiter(b).", 1, 1, "expected one fact"),
    ],
)
def test_bad_input(load, text, line, column, message):
    with pytest.raises(ParseError) as raised:
        load(text, "norms")
    assert message in raised.value.message
    assert str(raised.value).startswith(f"file:{line}:{column}: ")
