import pytest

from illocute import KnowledgeBase
from illocute.cli import main
from illocute.norms import subsumes
from illocute.notation import read_program
from illocute.rules import Rule
from illocute.terms import conjuncts

FRIENDS = ["relationship(hearer, speaker, amicable)"]
AP = "HBSW(S-REQUEST(S, H, INFORMIF(H, S, POSSESS(H, {}))))"
CD = """(s-request (speaker *speaker*) (hearer *hearer*)
  (act (type informif) (actor *hearer*) (to *speaker*)
    (state (type possess) (actor *hearer*)
      (object (p-obj (type {}) (owner *hearer*) (loc *here*) (value {}))))))"""
FIGURE = """(<- (interpretation
  (s-request (speaker ?s) (hearer ?h) (act (type informif) (actor ?h) (to ?s)
    (state (type possess) (actor ?h) (object (p-obj (type ?t) (owner ?h) (loc ?l) (value {0}))))))
  (request (speaker ?s) (hearer ?h)
    ({1} (actor ?h) (object (p-obj (type ?t) (owner ?h) (loc ?l) (value {0}))))))
  (relationship ?h ?s amicable))"""


@pytest.fixture
def kb():
    return KnowledgeBase("sally")


def names(readings):
    return [reading.actions[0].name for reading in readings]


def figure(kb, *blanks):
    (statement,) = read_program(FIGURE.format(*blanks), "cd", "", lambda: kb.reasoner.frames)
    return Rule(statement.content.args[0], conjuncts(statement.content.args[1]))


def test_the_match_is_a_request_in_every_notation(kb):
    texts = [AP.format("MATCH"), CD.format("match", "cheap"), "Do you have a match?"]
    ap, cd, english = (kb.interpret(text, FRIENDS) for text in texts)
    assert ap == cd == english
    assert kb.parse(texts[0]) == kb.parse(texts[1])
    assert (ap[0].force, names(ap), ap[0].actions[0].roles["to"]) == (
        "request",
        ["atrans", "use"],
        "speaker",
    )


def test_the_proof_is_the_papers_chain(kb):
    proof = kb.interpret(AP.format("MATCH"), FRIENDS)[0].proof
    assert [step.name for step in proof.steps() if step.goal.name == "want"] == [
        *("action_effect", "want_action", "action_effect", "know_positive", "precondition_action")
    ]


def test_the_learned_rules_subsume_the_figures(kb):
    gives, uses = kb.generalize(AP.format("MATCH"), FRIENDS)
    assert subsumes(gives, figure(kb, "cheap", "act (type atrans) (to ?s) (from ?h)"))
    assert subsumes(uses, figure(kb, "?v", "plan (type use)"))
    assert kb.generalize(CD.format("car", "expensive"), FRIENDS) == [uses]


def test_gum_then_takes_two_steps(kb):
    kb.compile([AP.format("MATCH")], FRIENDS)
    gum = kb.interpret(AP.format("GUM"), FRIENDS)[0]
    assert gum.compiled
    assert len(list(gum.proof.condensed().steps())) == 2


@pytest.mark.parametrize(("thing", "context"), [("BMW", FRIENDS), ("ZORK", FRIENDS), ("MATCH", [])])
def test_no_atrans(kb, thing, context):
    assert "atrans" not in names(kb.interpret(AP.format(thing), context))


def test_context_can_say_what_a_thing_is_worth(kb):
    assert "atrans" in names(kb.interpret(AP.format("ZORK"), [*FRIENDS, "value(zork, cheap)"]))


def test_why_the_bmw_is_not_given(kb):
    told = kb.why_not_meant(AP.format("BMW"), "request(_, _, atrans(_, _, _, _))", FRIENDS)
    assert "the bmw's value is expensive, and this rule needs cheap" in str(told)


def test_the_car_does_not_hide_the_match(kb):
    kb.compile([CD.format("car", "expensive")], FRIENDS)
    assert names(kb.interpret(CD.format("match", "cheap"), FRIENDS)) == ["atrans", "use"]


def test_evidence_about_three_things_weighs_a_stamp(here):
    rows = [
        f'"{AP.format(thing)}","REQUEST(S, H, ATRANS(H, S, {thing}, H))","{FRIENDS[0]}",{verdict}'
        for thing in ("MATCH", "GUM", "PEN")
        for verdict in ("yes", "yes", "yes", "no")
    ]
    (here / "e.csv").write_text("\n".join(["utterance,intention,context,verdict", *rows]))
    (here / "examples").write_text(AP.format("MATCH"))
    assert main(["compile", "-k", "sally", "examples", "-o", "out.pl", "--evidence", "e.csv"]) == 0
    readings = KnowledgeBase("out.pl").interpret(AP.format("STAMP"), FRIENDS)
    (stamp,) = (reading for reading in readings if names([reading]) == ["atrans"])
    assert str(stamp.norm.counts) == "9 yes, 3 no"
    written = f"% [{stamp.interval.belief}, {stamp.interval.plausibility}] ::\nillocute_compiled(1,"
    assert written in (here / "out.pl").read_text()
