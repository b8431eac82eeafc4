import pytest

from illocute.errors import ParseError
from illocute.notation import Frames, read_facts, read_term, write_term

MATCH = (
    "s_request(speaker,hearer,informif(hearer,speaker,"
    "possess(hearer,p_obj(match,hearer,here,cheap))))"
)
APPENDIX = """
(s-request (speaker *speaker*)
  (hearer *hearer*)
  (act (type informif)
    (actor *hearer*)
    (to *speaker*)
    (state (type possess)
      (object (p-obj (type match)
        (owner *hearer*)
        (loc *here*)
        (value cheap))){}
      (actor *hearer*))){}"""
FIGURE_2 = """
(<- (INTERPRETATION (S-REQUEST (SPEAKER ?S) (HEARER ?H)
      (ACT (TYPE INFORMIF) (ACTOR ?h) (TO ?S)
        (STATE (TYPE POSSESS)
          (OBJECT (P-OBJ (TYPE ?T) (OWNER ?H) (LOC ?L) (VALUE CHEAP)))
          (ACTOR ?h'))))
    (REQUEST (SPEAKER ?S) (HEARER ?H)
      (ACT (TYPE ATRANS) (ACTOR ?H)
        (OBJECT (P-OBJ (TYPE ?T) (OWNER ?H) (LOC ?L) (VALUE CHEAP)))
        (TO ?S) (FROM ?H))))
    (RELATIONSHIP ?H ?S AMICABLE))"""


@pytest.mark.parametrize("closing", [("", ")"), (")", "")], ids=["inside", "after"])
@pytest.mark.parametrize("declared", [True, False])
def test_appendix_a_reads_wherever_its_last_actor_lands(frames, closing, declared):
    text = APPENDIX.format(*closing)
    assert str(read_term(text, "cd", frames if declared else Frames())) == MATCH


def test_figure_2(clauses):
    thing = "p_obj(T,H,L,cheap)"
    assert clauses(FIGURE_2, "cd") == [
        f"interpretation(s_request(S,H,informif(H,S,possess(H,{thing}))),"
        f"request(S,H,atrans(H,S,{thing},H))):-relationship(H,S,amicable)"
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "(← (want ?a (knowif ?a ?p) ?res) (want ?a ?p ?res))",
            "want(A,knowif(A,P),Res):-want(A,P,Res)",
        ),
        (
            "(<- (effect (act (type informif) (actor ?a) (to ?s) ?p) (knowif ?s ?p)))",
            "effect(informif(A,S,P),knowif(S,P))",
        ),
        ("(<- (p (request (speaker ?s) (hearer ?l) ?a1)))", "p(request(S,L,A1))"),
        ("(<- (p (act (type informif) (to ?s) ?p)))", "p(informif(_,S,P))"),
        ("(<- (p (request (plan (type use) (actor ?a)) (hearer ?h))))", "p(request(_,H,use(A,_)))"),
        ("(<- (p (atrans ?a (object gum))))", "p(atrans(A,_,p_obj(gum,_,_,_),_))"),
        ("(<- (p (request (act (open door)))))", "p(request(_,_,open(door)))"),
        ("(p (act (type atrans) (to bob)))", "p(atrans(unknown,bob,unknown,unknown))"),
        ("(p (act (type atrans)))", "p(atrans(unknown,unknown,unknown,unknown))"),
        ("(possess ann gum)", "possess(ann,p_obj(gum,unknown,unknown,unknown))"),
        ("(use it)", "use(it)"),
        ("(effect (buy ?x) (owner ?x))", "effect(buy(X),owner(X))"),
        ("(rain)", "rain"),
        (
            "(p 'Ann Lee' \"text\" -1 2.5 1r3 [a b | ?t] () ? 2nd)",
            "p('Ann Lee',\"text\",-1,2.5,1r3,[a,b|T],[],_,'2nd')",
        ),
        ("(<- (p ?x) (not (q ?x)) (or (a) (and (b) (c))))", "p(X):- \\+ q(X),(a;b,c)"),
        (
            "(<- (p ?x) (if (<= ?x 1) (a) (/= ?x 2)) (is ?y (+ ?x 1)))",
            "p(X):-(X=<1->a;X\\=2),Y is X+1",
        ),
        ("(<- (p ?l) (findall ?x (and (a ?x) (b ?x)) ?l))", "p(L):-findall(X,(a(X),b(X)),L)"),
        ("(wants ann (and (not tea) milk))", "wants(ann,and(not(tea),milk))"),
        ("[0.6, 0.8] :: (<- (wet ?x) (rain ?x))", "::([0.6,0.8],(wet(X):-rain(X)))"),
        ("0.5::(heads c)", "::(0.5,heads(c))"),
        ("(:- ensure-loaded dialogue/plans)", ":- ensure_loaded(dialogue/plans)"),
        ("(:- ensure-loaded 'My Rules/a.cd')", ":- ensure_loaded('My Rules/a.cd')"),
        ("(:- use-module (library lists))", ":- use_module(library(lists))"),
    ],
)
def test_clauses(clauses, text, expected):
    assert clauses(text, "cd") == [expected]


def test_a_directive_applies_to_each_argument(clauses):
    assert clauses("(:- dynamic a/1 b-c/2)", "cd") == [":- dynamic(a/1)", ":- dynamic(b_c/2)"]


def test_statements_know_their_lines(load):
    text = "; (a comment\n(a)\n\n[0.1 0.2] ::\n(<- (b) ; why\n  (a)) (c)"
    assert [statement.line for statement in load(text, "cd")] == [2, 4, 6]


def test_left_out_slots_match_anything_in_a_goal(frames):
    assert str(read_term("(p-obj (type ?t))", "cd", frames, goal=True)) == "p_obj(T,_,_,_)"


def test_several_facts(frames):
    facts = read_facts("(a b), (not (c)) (and (d) (e))", "cd", frames)
    assert list(map(str, facts)) == ["a(b)", "\\+ c", "d", "e"]


def test_a_file_declares_its_undeclared_frames_from_all_their_uses(clauses):
    text = """
    (saw (act (type throw) (object ball) (actor ann)))
    (<- (far ?a) (saw (act (actor ?a) (speed fast) (type throw))))"""
    assert clauses(text, "cd", Frames()) == [
        ":- slots(act,throw(actor,object,speed))",
        "saw(throw(ann,ball,unknown))",
        "far(A):-saw(throw(A,_,fast))",
    ]


def test_an_undeclared_frame_does_not_depend_on_the_order_of_its_slots(frames):
    one = read_term("(act (type dance) (with bob) (actor ann))", "cd", frames)
    other = read_term("(act (actor ann) (type dance) (with bob))", "cd", frames)
    assert str(one) == str(other) == "dance(ann,bob)"


def test_writing_follows_the_paper(frames):
    text = (
        "(request (speaker *speaker*) (hearer *hearer*)"
        " (act (type atrans) (actor *hearer*) (object (p-obj (type match)))))"
    )
    assert write_term(read_term(text, "cd", frames), "cd", frames) == text


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("(a (b)", 1, 7, "')', but the text ends here"),
        ("(a)\n(<- (b)\n  (c)\n(d)", 2, 1, "this '(' is never closed"),
        ("(a))", 1, 4, "but found ')'"),
        ("(a)\nb", 2, 1, "expected '(', but found 'b'"),
        ("(a {b})", 1, 4, "but found '{'"),
        ("(a 'b)", 1, 4, "expected a closing '"),
        ("(a 'b\\q')", 1, 4, "\\q is not an escape"),
        ("(a 1r0)", 1, 4, "divides by zero"),
        ("(a 1e999)", 1, 4, "too large"),
        ("(?p a)", 1, 2, "expected a name at the start"),
        ("(<-)", 1, 2, "expected a fact or a conclusion"),
        ("(<- ?x (a))", 1, 5, "expected a fact or a conclusion"),
        ("(<- (a) (not (b) (c)))", 1, 9, "expected one goal after not"),
        ("(:-)", 1, 1, "expected a directive"),
        ("(p (p-obj (type a) (valu b)))", 1, 20, "no slot called valu; its slots are type, owner"),
        ("(p (p-obj (type a) (type b)))", 1, 20, "expected the type of p_obj only once"),
        ("(p (possess (actor a) b c))", 1, 25, "possess has no slot left"),
        ("(p (act (type ?t)))", 1, 15, "a variable can only stand for the whole act"),
    ],
)
def test_bad_input(load, text, line, column, message):
    with pytest.raises(ParseError) as raised:
        load(text, "cd")
    assert message in raised.value.message
    assert str(raised.value).startswith(f"file:{line}:{column}: ")
