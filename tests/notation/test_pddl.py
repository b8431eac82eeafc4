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


def test_a_domain_becomes_a_plan_library(load):
    pour = "pour_out(FromPot,To)"
    assert [(each.line, str(each.content)) for each in load(DOMAIN, "pddl")] == [
        (2, ":- ensure_loaded(dialogue/theory)"),
        (4, "subtype(cup,vessel)"),
        (4, "subtype(pot,vessel)"),
        (5, "isa(pantry,room)"),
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
        (13, "way(fetch(V),[in(V,pantry)])"),
        (13, "effect(fetch(V),full(V))"),
        (14, "way(fetch(V),[])"),
        (14, "cost(fetch(V),distance(pantry))"),
    ]


def domain(section):
    return f"(define (domain d) (:predicates (p ?x) (q))\n{section})"


def action(parts):
    return domain(f"(:action a :parameters (?x) {parts})")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (action(":precondition (or (p ?x) (q))"), "or (PDDL's :disjunctive-preconditions)"),
        (action(":precondition (imply (p ?x) (q))"), "imply (PDDL's :disjunctive-preconditions)"),
        (action(":precondition (not (and (p ?x) (q)))"), ":disjunctive-preconditions"),
        (action(":precondition (not (exists (?y) (p ?y)))"), ":existential-preconditions"),
        (action(":precondition (forall (?y) (p ?y))"), "forall (PDDL's :universal-preconditions)"),
        (action(":precondition (>= (fuel ?x) 1)"), ">= (PDDL's :numeric-fluents)"),
        (action(":precondition (= (fuel ?x) 1)"), ":numeric-fluents"),
        (action(":precondition (p (owner ?x))"), ":object-fluents"),
        (action(":effect (when (q) (p ?x))"), "when (PDDL's :conditional-effects)"),
        (action(":effect (forall (?y) (p ?y))"), "forall (PDDL's :conditional-effects)"),
        (action(":effect (increase (fuel ?x) 1)"), "increase (PDDL's :numeric-fluents)"),
        (action(":effect (decrease (total-cost) 1)"), "decrease (PDDL's :numeric-fluents)"),
        (action(":effect (probabilistic 0.5 (q))"), ":probabilistic-effects"),
        (action(":vars (?y)"), "PDDL's :vars"),
        (domain("(:durative-action a :duration (= ?duration 1))"), ":durative-actions"),
        (domain("(:derived (q) (p a))"), ":derived-predicates"),
        (domain("(:functions (owner ?x) - person)"), ":object-fluents"),
        (domain("(:requirements :strips :ADL)"), "PDDL's :adl"),
        ("(define\n(problem p) (:domain d))", "a PDDL problem"),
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
        ("", 1, 1, "expected '(', but the text ends here"),
        ("(domain d)", 1, 1, "expected (define (domain name) ...)"),
        ("(define (domain d)\n(:types a)", 1, 1, "this '(' is never closed"),
        ("(define (domain d)))", 1, 20, "expected nothing more, but found ')'"),
        (domain("(:acton a)"), 2, 1, "expected a section"),
        (domain("(:types a -)"), 2, 11, "a type after it"),
        (domain("(:action)"), 2, 1, "expected an action with a name"),
        (domain("(:action a :parameters (x))"), 2, 25, "expected a variable"),
        (domain("(:action a :parameters (?x ?X))"), 2, 28, "only once"),
        (action(":effects (q)"), 2, 29, "expected :parameters, :precondition, :effect"),
        (action(":effect"), 2, 29, "expected something after :effect"),
        (action(":effect (p ?y)"), 2, 40, "expected one of the action's parameters"),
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
