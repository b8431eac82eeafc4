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
        "kill(A, A) :- depressed(A), buy(A, B), gun(B).",
    ),
    "safe to stack": (
        """safe_to_stack(X, Y) :- lighter(X, Y).
        lighter(X, Y) :- weight(X, A), weight(Y, B), A < B.
        weight(X, W) :- volume(X, V), density(X, D), W is V * D.
        weight(X, 5) :- isa(X, endtable).
        volume(obj1, 1). density(obj1, 0.1). isa(obj2, endtable).""",
        "safe_to_stack(obj1, obj2)",
        "safe_to_stack(A, B) :- volume(A, C), density(A, D), E is C*D, isa(B, endtable), E < 5.",
    ),
    "cup": (
        """cup(X) :- liftable(X), stable(X), open_vessel(X).
        liftable(X) :- light(X), part_of(X, Y), isa(Y, handle).
        stable(X) :- part_of(X, Y), isa(Y, bottom), flat(Y).
        open_vessel(X) :- part_of(X, Y), isa(Y, concavity), upward(Y).
        light(o). part_of(o, h). part_of(o, b). part_of(o, c). colour(o, red).
        isa(h, handle). isa(b, bottom). isa(c, concavity). flat(b). upward(c).""",
        "cup(o)",
        "cup(A) :- light(A), part_of(A, B), isa(B, handle), part_of(A, C), isa(C, bottom), "
        "flat(C), part_of(A, D), isa(D, concavity), upward(D).",
    ),
    "a negation is kept": (
        "flies(X) :- bird(X), \\+ penguin(X). bird(X) :- robin(X). robin(r). penguin(p).",
        "flies(r)",
        "flies(A) :- robin(A), \\+ penguin(A).",
    ),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_gives_the_published_rule(name, rules):
    theory, goal, expected = EXAMPLES[name]
    assert [" ".join(str(rule).split()) for rule in rules(theory).generalize(goal)] == [expected]


def test_declarations_override_what_is_operational(rules):
    theory = "p(X) :- q(X). q(X) :- r(X). r(a)."
    assert str(rules(":- operational q/1. " + theory).generalize("p(a)")[0].conditions[0]) == "q(A)"
    assert str(rules(":- unfold r/1. " + theory).generalize("p(a)")[0]) == "p(a)."
