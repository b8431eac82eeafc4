import pytest

from illocute.errors import ParseError, Refused

DOMAIN = """; A kitchen (with a comment
(DEFINE (DOMAIN kitchen)
  (:requirements :strips :typing :equality :negative-preconditions :action-costs)
  (:types cup pot - vessel vessel room)
  (:constants PANTRY - room)
  (:predicates (full ?v - vessel) (in ?v ?r) (light-on))
  (:functions (total-cost) - number (distance ?r - room))
  (:action POUR-OUT
    :parameters (?from-pot -pot ?To - (either cup pot))
    :precondition (and (full?from-pot) (and (not (= ?from-pot ?to)) (not (FULL ?to))))
    :effect (and (full ?to) (not (full ?from-pot)) (increase (total-cost) 2)))
  (:action switch :precondition () :effect (light-on))
  (:action fetch :parameters (?v - cup) :precondition (in ?v pantry) :effect (full ?v))
  (:action fetch :parameters (?w - pot) :precondition (and)
    :effect (and (full ?w) (increase (total-cost) (distance pantry)))))
"""


def listed(statements):
    return [(each.line, str(each.content)) for each in statements if each.line]


def test_a_domain_becomes_a_plan_library(load):
    pour = "pour_out(FromPot,To)"
    assert listed(load(DOMAIN, "pddl")) == [
        (2, ":- ensure_loaded(dialogue/adl)"),
        (4, "subtype(cup,vessel)"),
        (4, "subtype(pot,vessel)"),
        (5, "isa(pantry,room)"),
        (6, "signature(full(X1),[X1-vessel])"),
        (6, "signature(in(X1,X2),[X1-object,X2-object])"),
        (6, "signature(light_on,[])"),
        (
            8,
            f"parameters({pour},[parameter(from_pot,FromPot,pot),parameter(to,To,either([cup,pot]))])",
        ),
        (8, f"precondition(full(FromPot),{pour})"),
        (8, f"precondition(not(FromPot=To),{pour})"),
        (8, f"precondition(not(full(To)),{pour})"),
        (8, f"effect({pour},full(To))"),
        (8, f"effect({pour},not(full(FromPot)))"),
        (8, f"cost({pour},2)"),
        (12, "parameters(switch,[])"),
        (12, "effect(switch,light_on)"),
        (13, "parameters(fetch(V),[parameter(v,V,either([cup,pot]))])"),
        (13, "way(fetch(V),[V-cup,in(V,pantry)])"),
        (13, "effect(fetch(V),full(V))"),
        (14, "way(fetch(V),[V-pot])"),
        (14, "cost(fetch(V),distance(pantry),[V-pot],2)"),
    ]


def domain(section):
    return f"(define (domain d) (:predicates (p ?x) (q))\n{section})"


def action(parts):
    return domain(f"(:action a :parameters (?x) {parts})")


@pytest.mark.parametrize(
    ("parts", "clause"),
    [
        (":precondition (imply (p ?x) (q))", "precondition(or([not(p(X)),q]),a(X))"),
        (":precondition (not (and (p ?x) (not (q))))", "precondition(or([not(p(X)),q]),a(X))"),
        (
            ":precondition (not (exists (?x - t) (p ?x)))",
            "precondition(forall(X_2-t,not(p(X_2))),a(X))",
        ),
        (
            ":effect (forall (?y) (when (and (q) (p ?x)) (not (p ?y))))",
            "effect(a(X),not(p(Y)),[Y-object,q,p(X)])",
        ),
        (":effect (when (q) (increase (total-cost) 2))", "cost(a(X),2,[q])"),
    ],
)
def test_conditions_keep_their_structure(clauses, parts, clause):
    assert clause in clauses(action(parts), "pddl")


def test_distinct_names_stay_distinct(clauses):
    found = clauses(
        """(in-package "PDDL")
        (define (domain d) (:constants k - (either a b) no-one) (:predicates (on-a) (on_a) (p-))
          (:action on-a :parameters (?a-b ?a_b- t) :effect (and (ON-A) (not (on_a)) (p-))))""",
        "pddl",
    )
    head = "on_a(AB,AB_2)"
    assert found[1:3] == ["isa(k,either([a,b]))", "isa(no_one,object)"]
    assert found[6:10] == [
        f"parameters({head},[parameter('a-b',AB,t),parameter(a_b,AB_2,t)])",
        *(f"effect({head},{state})" for state in ("'on-a'", "not(on_a)", "p_")),
    ]


def test_loose_spellings_read_as_they_are_meant(clauses):
    found = clauses(
        """(define (domain d) (:types car- vehicle) (:constants a- b -vehicle c- car)
          (:predicates (is-on ?x) (or ?x ?y))
          (:action go :precondition (and (is_on c) (or b c))))""",
        "pddl",
    )
    assert found[1:5] == ["subtype(car,vehicle)", "isa(a_,vehicle)", "isa(b,vehicle)", "isa(c,car)"]
    assert found[8:10] == ["precondition(is_on(c),go)", "precondition(or(b,c),go)"]


def test_a_problem_becomes_facts(load):
    text = """(define (problem P-1) (:domain d) (:objects A b - block)
      (:init (on a b) (not (on b a)) (= (far-from a b) 2.5))
      (:goal (and (on b a) (forall (?x) (clear ?x)))) (:metric minimize (total-cost)))"""
    assert listed(load(text, "pddl"))[1:] == [
        (1, "problem_name('p-1')"),
        (1, "isa(a,block)"),
        (1, "isa(b,block)"),
        (2, "on(a,b)"),
        (2, "function_value(far_from(a,b),2.5)"),
        (3, "problem_goal(on(b,a))"),
        (3, "problem_goal(forall(X-object,clear(X)))"),
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (action(":precondition (>= (fuel ?x) 1)"), ">= (PDDL's :numeric-fluents)"),
        (action(":precondition (= (fuel ?x) 1)"), ":numeric-fluents"),
        (action(":precondition (p (owner ?x))"), ":object-fluents"),
        (action(":effect (increase (fuel ?x) 1)"), "increase (PDDL's :numeric-fluents)"),
        (action(":effect (decrease (total-cost) 1)"), "decrease (PDDL's :numeric-fluents)"),
        (action(":effect (probabilistic 0.5 (q))"), ":probabilistic-effects"),
        (action(":vars (?y)"), "PDDL's :vars"),
        (domain("(:durative-action a :duration (= ?duration 1))"), ":durative-actions"),
        (domain("(:derived (q) (not (p a))) (:derived (p ?x) (q))"), "itself through not"),
        (domain("(:functions (owner ?x) - person)"), ":object-fluents"),
        (domain("(:requirements :strips :OPEN-WORLD)"), "PDDL's :open-world"),
        ("(define (problem p)\n(:init (member a b)))", "member/2 is a predicate of the theory"),
        (domain("(:derived (holds ?x) (p ?x))"), "holds/1 is a predicate of the theory"),
        ("(define (problem p)\n(:init (at 10 (q))))", ":timed-initial-literals"),
        ("(define (problem p)\n(:metric maximize (fuel)))", ":numeric-fluents"),
    ],
)
def test_other_features_are_refused_by_name(load, text, name):
    with pytest.raises(Refused) as raised:
        load(text, "pddl")
    assert name in raised.value.message
    assert raised.value.place.line == 2


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("", 1, 1, "expected (define (domain name) ...)"),
        ("(domain d)", 1, 1, "expected (define (domain name) ...)"),
        ("(define (domain d)\n(:types a)", 1, 1, "this '(' is never closed"),
        ("(define (domain d)))", 1, 20, "but found ')'"),
        (domain("(:acton a)"), 2, 1, "expected a section"),
        (domain("(:types a -)"), 2, 11, "a type after this dash"),
        (domain("(:action)"), 2, 1, "expected an action with a name"),
        (domain("(:action a :parameters (x))"), 2, 25, "expected a variable"),
        (domain("(:action a :parameters (?x ?X))"), 2, 28, "only once"),
        (action(":effects (q)"), 2, 29, "expected :parameters, :precondition, :effect"),
        (action(":effect"), 2, 29, "expected something after :effect"),
        (action(":effect (p ?y)"), 2, 40, "expected a parameter or a quantified variable"),
        (action(":effect (r ?x)"), 2, 38, "expected a predicate from :predicates, but found r"),
        (action(":effect (p)"), 2, 38, "expected 1 argument after p, but found 0"),
        (action(":effect (not)"), 2, 37, "expected one condition"),
    ],
)
def test_bad_input(load, text, line, column, message):
    with pytest.raises(ParseError) as raised:
        load(text, "pddl")
    assert message in raised.value.message
    assert str(raised.value).startswith(f"file:{line}:{column}: ")
