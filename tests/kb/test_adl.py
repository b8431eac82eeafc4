"""What PDDL's conditions, conditional effects and derived predicates mean to the theory."""

import itertools
import random

import pytest

from illocute import KnowledgeBase

HOUSE = """(define (domain house) (:requirements :adl :derived-predicates)
  (:types lamp parcel - thing room)
  (:predicates (key) (axe) (open) (broken) (mended) (aired) (pass) (badge) (inside)
    (in-bag ?p - parcel) (lies ?t - thing ?r - room) (on ?l - lamp) (fixed ?l - lamp ?r - room)
    (lit ?r - room) (gone))
  (:derived (lit ?r - room) (exists (?l - lamp) (and (fixed ?l ?r) (on ?l))))
  (:action enter :precondition (key) :effect (open))
  (:action enter :precondition (axe) :effect (broken))
  (:action get-key :effect (key))
  (:action get-axe :effect (axe))
  (:action mend :precondition (broken) :effect (mended))
  (:action air :precondition (open) :effect (aired))
  (:action get-pass :effect (pass))
  (:action check-in :precondition (or (pass) (badge)) :effect (inside))
  (:action pack :parameters (?p - parcel) :effect (in-bag ?p))
  (:action carry :parameters (?r - room)
    :effect (forall (?p - parcel) (when (in-bag ?p) (lies ?p ?r))))
  (:action switch-on :parameters (?l - lamp) :effect (on ?l))
  (:action switch-off :parameters (?l - lamp) :effect (not (on ?l)))
  (:action read :parameters (?r - room) :precondition (lit ?r) :effect ())
  (:action leave :precondition (forall (?l - lamp) (not (on ?l))) :effect (gone)))"""

EVENING = """(define (problem evening) (:domain house)
  (:objects l1 l2 - lamp hall den - room p1 p2 - parcel)
  (:init (fixed l1 hall) (fixed l2 den) (on l2) (in-bag p1) (lies p1 den) (badge))
  (:goal (gone)))"""


def loaded(*texts, compile=False):
    kb = KnowledgeBase("dialogue", compile=compile)
    for text in texts:
        kb.add(text)
    return kb


@pytest.fixture(scope="module", params=[False, True], ids=["searched", "compiled"])
def house(request):
    return loaded(HOUSE, compile=request.param)


@pytest.fixture(scope="module")
def evening():
    return loaded(HOUSE, EVENING)


def requested(kb, utterance, context=()):
    readings = kb.interpret(utterance, context)
    return [str(each.actions[0].term) for each in readings if each.force == "request"]


def wish(state):
    return f"stmt(speaker, hearer, want(speaker, {state}))"


def question(state):
    return f"question_yn(speaker, hearer, {state})"


@pytest.mark.parametrize(
    ("utterance", "context", "actions"),
    [
        (wish("broken"), "", ["enter", "get_axe"]),
        (wish("broken"), "key, not(axe)", ["get_axe"]),
        (wish("open"), "key, not(axe)", ["enter"]),
        (wish("inside"), "", ["check_in", "get_pass"]),
        (wish("inside"), "badge, not(pass)", ["check_in"]),
        (wish("inside"), "not(badge), not(pass)", ["get_pass"]),
        (wish("lies(p1, hall)"), "in_bag(p1)", ["carry(hall)"]),
        (wish("lies(p1, hall)"), "not(in_bag(p1))", ["pack(p1)"]),
        (wish("lies(l1, hall)"), "isa(l1, lamp)", []),
    ],
)
def test_a_wish_asks_for_what_could_grant_it(house, utterance, context, actions):
    assert requested(house, utterance, context) == actions


@pytest.mark.parametrize(
    ("state", "hinted", "unrelated"),
    [
        ("key", ["enter", "air"], ["mend"]),
        ("axe", ["enter", "mend"], ["air"]),
        ("badge", ["check_in"], ["enter"]),
        ("in_bag(p1)", ["carry"], ["leave"]),
        ("on(l1)", ["read", "leave"], ["carry"]),
    ],
)
def test_a_question_hints_at_what_its_state_serves(house, state, hinted, unrelated):
    names = {action.partition("(")[0] for action in requested(house, question(state))}
    assert names >= set(hinted)
    assert names.isdisjoint(unrelated)


@pytest.mark.parametrize(
    ("action", "context", "is_felicitous"),
    [
        ("check_in", "not(pass)", True),
        ("check_in", "not(pass), not(badge)", False),
        ("check_in", "not(pass), believe(speaker, not(badge))", False),
        ("leave", "not(on(l1))", True),
        ("leave", "on(l1)", False),
        ("read(hall)", "fixed(l1, hall), not(on(l1))", True),  # There may be another lamp.
        ("read(hall)", "not(lit(hall))", False),
        ("enter", "open", True),
        ("enter", "open, not(axe)", False),
    ],
)
def test_only_what_is_known_makes_a_request_misfire(house, action, context, is_felicitous):
    goal = f"felicitous(request(speaker, hearer, {action}))"
    assert bool(house.query(goal, context)) is is_felicitous


@pytest.mark.parametrize(
    ("action", "reasons"),
    [
        ("leave", ["on(l2)"]),
        ("enter", ["not(key)", "not(axe)"]),
        ("read(hall)", ["not(lit(hall))"]),
        ("check_in", []),
    ],
)
def test_the_reason_is_a_fact(evening, action, reasons):
    assert [
        str(each["R"]) for each in evening.query(f"impossible(speaker, {action}, R)")
    ] == reasons


def test_a_problem_is_the_whole_truth(evening):
    assert [answer["R"] for answer in evening.query("lit(R)")] == ["den"]
    assert requested(evening, wish("lit(hall)")) == ["switch_on(l1)"]
    assert requested(evening, wish("not(lit(den))")) == ["switch_off(l2)"]
    assert requested(evening, wish("gone")) == ["switch_off(l2)"]
    assert evening.query("done(speaker, carry(den), _)")
    assert not evening.query("done(speaker, carry(hall), _)")
    assert [reply.fact for reply in evening.reply(question("lit(den)"))] == [
        evening.parse("lit(den)")
    ]


def test_one_of_two_types_is_neither_for_sure():
    kb = loaded("""(define (domain d) (:types a b c) (:constants k - (either a b))
      (:action use-a :parameters (?x - a)) (:action use-c :parameters (?x - c)))""")
    assert not kb.query("isa(k, a)")
    assert not kb.query("mistyped(use_a(k), _, _)")
    assert kb.query("mistyped(use_c(k), _, _)")


def test_a_problem_spells_names_as_its_domain_does():
    kb = loaded(
        "(define (domain d) (:predicates (on-a) (on_a)))", "(define (problem p) (:init (on-a)))"
    )
    assert kb.query("holds('on-a'), holds(not(on_a))")


GRAPH = """(define (domain graph) (:predicates (edge ?x ?y) (path ?x ?y) (safe ?x) (stuck ?x))
  (:derived (path ?x ?y) (or (edge ?x ?y) (exists (?z) (and (path ?x ?z) (edge ?z ?y)))))
  (:derived (safe ?x) (forall (?y) (imply (edge ?x ?y) (safe ?y))))
  (:derived (stuck ?x) (and (not (safe ?x)) (not (path ?x ?x)))))"""


@pytest.mark.parametrize("seed", range(5))
def test_recursive_definitions_have_their_least_model(seed):
    nodes = "abcde"
    edges = set(random.Random(seed).sample(list(itertools.product(nodes, nodes)), 6))
    paths, safe = set(edges), set()
    for _ in nodes:
        paths |= {(x, z) for x, y in paths for w, z in edges if y == w}
        safe |= {x for x in nodes if all(y in safe for w, y in edges if w == x)}
    true = {f"path({x},{y})" for x, y in paths} | {f"safe({x})" for x in safe}
    true |= {f"stuck({x})" for x in nodes if x not in safe and (x, x) not in paths}
    facts = " ".join(f"(edge {x} {y})" for x, y in edges)
    kb = loaded(GRAPH, f"(define (problem p) (:objects {' '.join(nodes)}) (:init {facts}))")
    for x, y in itertools.product(nodes, nodes):
        for state in (f"path({x},{y})", f"safe({x})", f"stuck({y})"):
            verdicts = bool(kb.query(f"holds({state})")), bool(kb.query(f"holds(not({state}))"))
            assert verdicts == (state in true, state not in true), state
