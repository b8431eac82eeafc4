"""The published examples of explanation-based generalization."""

import pytest

EXAMPLES = {
    "kill": (
        """kill(A, B) :- hate(A, B), possess(A, C), weapon(C).
        hate(W, W) :- depressed(W).
        possess(U, V) :- buy(U, V).
        weapon(Z) :- gun(Z).
        depressed(john). buy(john, obj1). gun(obj1).""",
        "kill(john, john)",
        "kill(A, A) :- depressed(A), buy(A, C), gun(C).",
    ),
    "safe to stack": (
        """safe_to_stack(X, Y) :- lighter(X, Y).
        lighter(X, Y) :- weight(X, A), weight(Y, B), A < B.
        weight(X, W) :- volume(X, V), density(X, D), W is V * D.
        weight(X, 5) :- isa(X, endtable).
        volume(obj1, 1). density(obj1, 0.1). isa(obj2, endtable).""",
        "safe_to_stack(obj1, obj2)",
        "safe_to_stack(X, Y) :- volume(X, V), density(X, D), A is V*D, isa(Y, endtable), A < 5.",
    ),
    "cup": (
        """cup(X) :- liftable(X), stable(X), open_vessel(X).
        liftable(X) :- light(X), part_of(X, Y), isa(Y, handle).
        stable(X) :- part_of(X, Y), isa(Y, bottom), flat(Y).
        open_vessel(X) :- part_of(X, Y), isa(Y, concavity), upward(Y).
        light(o). part_of(o, h). part_of(o, b). part_of(o, c). colour(o, red).
        isa(h, handle). isa(b, bottom). isa(c, concavity). flat(b). upward(c).""",
        "cup(o)",
        "cup(X) :- light(X), part_of(X, Y), isa(Y, handle), part_of(X, Y1), isa(Y1, bottom), "
        "flat(Y1), part_of(X, Y2), isa(Y2, concavity), upward(Y2).",
    ),
    "a negation is kept": (
        "flies(X) :- bird(X), \\+ penguin(X). bird(X) :- robin(X). robin(r). penguin(p).",
        "flies(r)",
        "flies(X) :- robin(X), \\+ penguin(X).",
    ),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_gives_the_published_rule(name, rules):
    theory, goal, expected = EXAMPLES[name]
    assert [" ".join(str(rule).split()) for rule in rules(theory).generalize(goal)] == [expected]


def test_declarations_override_what_is_operational(rules):
    theory = "p(X) :- q(X). q(X) :- r(X). r(a)."
    assert str(rules(":- operational q/1. " + theory).generalize("p(a)")[0].conditions[0]) == "q(X)"
    assert str(rules(":- unfold r/1. " + theory).generalize("p(a)")[0]) == "p(a)."


PEOPLE = """
person(p1, 30, north, 9000). person(p2, 70, south, 100).
age(Who, Years) :- person(Who, Years, _, _).
region(Who, Where) :- person(Who, _, Where, _).
adult(Person) :- age(Person, Age), Age >= 18, local(Person).
young(Person) :- age(Person, Age), Age < 65, local(Person).
local(Person) :- region(Person, north).
working(Person) :- adult(Person), young(Person).
"""


def test_a_rule_keeps_names_and_accessors_and_says_each_thing_once(rules):
    (rule,) = rules(PEOPLE).generalize("working(p1)")
    assert " ".join(str(rule).split()) == (
        "working(Person) :- age(Person, Age), Age >= 18, region(Person, north), Age < 65."
    )


def test_a_lookup_with_several_values_is_made_again(rules):
    kb = rules("p(X) :- q(X, A), A > 0, q(X, B), B < 2. q(a, 1). q(a, 5).")
    assert [len(rule.conditions) for rule in kb.generalize("p(a)")] == [4]
