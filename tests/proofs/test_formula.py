import random

import pytest

import exactness
from bench import graphs
from illocute import IllocuteError, Interval, Refused

DIAMOND = """0.5::e(a,b). 0.5::e(b,a). 0.5::e(b,c). 0.5::e(a,c).
path(X,Y) :- e(X,Y). path(X,Z) :- path(X,Y), e(Y,Z)."""


@pytest.mark.parametrize(
    ("theory", "goal", "expected"),
    [
        ("[0.6,0.8]::p. [0.9,1]::q :- p. [0.9,1]::q :- p.", "q", (0.594, 0.8)),
        ("[0.6,0.9]::a. [0.3,0.8]::b. c :- a, \\+ b.", "c", (0.12, 0.63)),
        ("[0.6,0.8]::a. c :- a, a.", "c", (0.6, 0.8)),
        ("[0.6,0.8]::a. c :- a. c :- \\+ a.", "c", (1, 1)),
        ("0.5::h(X) :- coin(X). coin(1). coin(2). both :- h(1), h(2).", "both", (0.25, 0.25)),
        (DIAMOND, "path(a,c)", (0.625, 0.625)),
        (":- best_proof r/0. 0.5::r. 0.4::r.", "r", (0.5, 0.5)),
    ],
)
@pytest.mark.parametrize("compiled", [False, True])
def test_exact_intervals(rules, theory, goal, expected, compiled):
    kb = rules(theory)
    if compiled:
        kb.compile([goal])
    (answer,) = kb.query(goal)
    assert (answer.interval.belief, answer.interval.plausibility) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("p :- a, !.", "a cut"),
        ("p :- bagof(x, a, [_]).", "bagof/3"),
        ("p :- ( a -> true ; true ).", "if-then-else"),
        ("p :- \\+ q. q :- \\+ p.", "negation"),
    ],
)
def test_refuses_what_has_no_exact_meaning(rules, rule, reason):
    with pytest.raises(Refused, match=reason):
        rules("0.5::a. " + rule).query("p")


def test_dempsters_rule():
    fused = Interval(0.6, 0.9).combine(Interval(0.3, 0.8))
    assert (fused.belief, fused.plausibility) == pytest.approx((0.670588, 0.847059), abs=1e-6)
    with pytest.raises(IllocuteError, match="total conflict"):
        Interval(1, 1).combine(Interval(0, 0))


def test_random_programs_agree_with_brute_force():
    compared = sum(map(exactness.compare_intervals, range(150)))  # It asserts the equality.
    assert compared > 100


@pytest.mark.parametrize("edges", [graphs.grid(3), graphs.tangle(6, 11)], ids=["grid", "cyclic"])
def test_the_bounds_are_problogs_results(rules, edges):
    problog = pytest.importorskip("problog")
    from problog.program import PrologString

    draw = random.Random(3)
    bounds = [sorted(round(draw.uniform(0.1, 1), 2) for _ in "ab") for _ in edges]
    shared = graphs.RULES + "both(Y) :- path(0, Y), path(1, Y).\n"

    def program(weights):
        return shared + "".join(f"{w}::edge{e}.\n" for w, e in zip(weights, edges, strict=True))

    answers = rules(program(bounds)).query("both(Y)")
    for side, name in enumerate(("belief", "plausibility")):
        text = program(pair[side] for pair in bounds) + "query(both(_))."
        found = problog.get_evaluatable("ddnnf").create_from(PrologString(text)).evaluate()
        ours = {str(answer.goal): getattr(answer.interval, name) for answer in answers}
        assert ours == pytest.approx({str(goal): p for goal, p in found.items() if p}, abs=1e-9)


@pytest.mark.parametrize("goal", ["path(0, 4)", "path(0, X)", "path(X, 0), \\+ path(X, 3)"])
def test_every_way_to_write_a_closure_gives_the_same_intervals(rules, goal):
    edges = "".join(f"[0.{n % 5 + 2}, 0.8]::edge{e}.\n" for n, e in enumerate(graphs.tangle(5, 11)))
    found = []
    for step in ("path(X, Y), path(Y, Z)", "edge(X, Y), path(Y, Z)", "path(X, Y), edge(Y, Z)"):
        kb = rules(f":- table path/2. path(X, Y) :- edge(X, Y). path(X, Z) :- {step}.\n{edges}")
        bounds = {str(a): (a.interval.belief, a.interval.plausibility) for a in kb.query(goal)}
        found.append([bound for _, pair in sorted(bounds.items()) for bound in pair])
    assert found[0] == pytest.approx(found[1]) == found[2] != []


def test_a_grid_of_two_way_edges_is_weighed(rules):
    edges = [*graphs.grid(5), *(edge[::-1] for edge in graphs.grid(5))]
    (answer,) = rules(graphs.RULES + "".join(f"0.6::edge{e}.\n" for e in edges)).query(
        "path(0, 24)"
    )
    assert answer.interval.belief == pytest.approx(0.3906339229292, abs=1e-12)
