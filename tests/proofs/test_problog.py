"""Annotated disjunctions, computed probabilities, evidence and findall/3."""

import decimal
import itertools
import json
import math

import pytest

import problog_exactness
import problog_tests
from illocute import IllocuteError, KnowledgeBase, Refused
from illocute.cli import main
from illocute.export import program

WEATHER = "0.3::weather(sun); 0.7::weather(rain).\n"
LEAK = "0.1::leak.  0.9::damp :- leak.  0.2::damp :- \\+ leak.\n"
TRUST = "trust(a, b, 0.4).  P::tells(X, Y) :- trust(X, Y, P).\n"
COINS = "coin(1). coin(2). 0.5::side(C, heads); 0.5::side(C, tails) :- coin(C).\n"
SOME = "0.3::a(1). 0.4::a(2).\n"


def weighed(kb, goal, context=()):
    """Each answer's text, with its probability or its pair of bounds."""
    pairs = {str(a): (a.interval.belief, a.interval.plausibility) for a in kb.query(goal, context)}
    return {
        text: pytest.approx(low if low == high else (low, high), rel=1e-9)
        for text, (low, high) in pairs.items()
    }


@pytest.mark.parametrize(
    ("theory", "goal", "expected"),
    [
        (WEATHER + "any :- weather(_).", "any", {"true": 1}),
        (WEATHER + "both :- weather(sun), weather(rain).", "both", {}),
        (WEATHER, "\\+ weather(sun), \\+ weather(rain)", {}),
        ("; ".join(f"1/9::d({n})" for n in range(9)) + ".", "\\+ d(_)", {}),
        ("0.3::a; 0.4::b.", "\\+ a, \\+ b", {"true": 0.3}),
        ("0.3::a; 0.4::a.", "a", {"true": 0.7}),
        (COINS, "side(1, heads), side(2, tails)", {"true": 0.25}),
        ("n(1). n(2). 0.5::a; 0.5::b :- n(_).", "a, b", {"true": 0.5}),
        ("[0.2, 0.4]::a; [0.6, 0.8]::b.", "a ; b", {"true": (0.8, 1)}),
        ("[0.1, 0.2]::a; [0.3, 0.5]::b.", "a ; b", {"true": (0.4, 0.7)}),
        ("0.4::s; 0.6::t --> [x].", "s([x], []) ; t([x], [])", {"true": 1}),
        (":- best_proof r/0. r :- a, b. 0.1::r. 0.5::a; 0.5::b.", "r", {"true": 0.1}),
        (TRUST, "tells(a, Y)", {"Y = b": 0.4}),
        ("1/N::pick(L) :- length(L, N).", "pick([a, b, c, d])", {"true": 0.25}),
        ("[L, H]::a :- L = 0.2, H is 2 * L.", "a", {"true": (0.2, 0.4)}),
        ("P::a(P); 1 - P::b(P).", "a(0.2) ; b(0.2)", {"true": 1}),
        ("P::a(P).", "a(1), !", {"true": 1}),
        ("0.5::a. 0.4::b <- a. c <- b.", "c", {"true": 0.2}),
        (":- op(1200, xfx, <-). a <- b.", "(a <- X)", {"X = b": 1}),
        (LEAK + "evidence(damp, true).", "leak", {"true": 1 / 3}),
        (LEAK + "evidence(\\+ damp).", "leak", {"true": 1 / 73}),
        (LEAK + "evidence(damp, none).", "leak", {"true": 0.1}),
        (LEAK + "seen(leak). evidence(X, false) :- seen(X).", "damp", {"true": 0.2}),
        (LEAK + "evidence(leak, false).", "leak", {}),
        (WEATHER + "evidence(weather(rain), false).", "weather(X)", {"X = sun": 1}),
        ("[0.6, 0.8]::a. 0.5::b. c :- a ; b. evidence(c).", "a", {"true": (0.75, 8 / 9)}),
        ("[0, 0.5]::a. b :- a. evidence(a).", "b", {"true": 1}),
        ("p :- \\+ possible(x).", "p", {"true": 1}),
        ("evidence(knife, kitchen). evidence(rope).", "evidence(X, _)", {"X = knife": 1}),
        (SOME, "findall(X, a(X), [_|L])", {"X = _, L = []": 0.46, "X = _, L = [2]": 0.12}),
        (SOME + "s(S) :- all(x, a(_), S).", "s(S)", {"S = [x]": 0.58}),
    ],
)
@pytest.mark.parametrize("compiled", [False, True])
def test_intervals(rules, theory, goal, expected, compiled):
    kb = rules(theory)
    if compiled:
        kb.compile([goal])
    assert weighed(kb, goal) == expected


@pytest.mark.parametrize(
    ("theory", "error", "reason"),
    [
        ("0.6::p; 0.6::q.", IllocuteError, ":1: .*add up to 1.2"),
        ("P::p; P::q :- P = 0.6.", IllocuteError, ":1: .*add up to 1.2"),
        ("0.5::(p :- a); 0.5::q.", IllocuteError, "share one body"),
        ("0.6::p; q.", IllocuteError, "q has none"),
        ("[0.2, 0.9]::p; 0.5::q.", IllocuteError, "leave at most 0.5"),
        ("[0.2, 0.4]::p; [0.2, 0.4]::q; [0.2, 0.4]::r.", Refused, "no masses"),
        ("P::p.", IllocuteError, "appears nowhere else"),
        ("P::p :- var(P).", IllocuteError, ":1: .*has no value"),
        ("P::p :- P = 2.", IllocuteError, ":1: 2 is not an interval"),
        ("P::p :- P = random_float.", IllocuteError, "not an interval"),
        ("0.5::p; 0.5::q(_).", Refused, "still has a variable"),
        ("0.5::p. 0.5::\\+p.", Refused, "negated head"),
        ("0.5::a; 0.5::b. p :- a, !.", Refused, r"a cut over an uncertain goal \(a\)"),
        ("0.5::a. p :- subquery(a, _).", Refused, "subquery/2"),
        ("0.5::a(_). p :- findall(X, (between(1, 50, X), a(X)), _).", Refused, "50 uncertain"),
        ("0.5::p. evidence(knife, kitchen).", IllocuteError, "neither true nor false.*rename"),
        ("0.5::p. evidence(knife).", IllocuteError, "no predicate.*rename"),
        ("0.5::p. 0.5::a(1). evidence(a(_)).", IllocuteError, "has a variable"),
        ("0.5::p. 0.5::evidence(p).", Refused, "itself uncertain"),
        ("0.5::p. evidence(halt).", Refused, "not allowed"),
        ("0.5::p; 0.5::q. evidence(p). evidence(q).", IllocuteError, "q cannot hold together"),
        ("0.5::p. 0::q. evidence(q).", IllocuteError, "q cannot hold$"),
        (":- best_proof p/0. p :- a. 0.1::p. 0.5::a. evidence(a).", Refused, "best_proof"),
        (
            ":- best_proof p/0. :- table q/0. 0.5::a; 0.4::c. 0.1::b. p :- a, q. q :- c ; b.",
            Refused,
            "a head that excludes it",
        ),
    ],
)
def test_refusals_name_their_cause(rules, theory, error, reason):
    with pytest.raises(error, match=reason):
        rules(theory).query("p")


def test_a_call_has_its_own_evidence_and_disjunctions(rules):
    kb = rules(LEAK)
    kb.compile(["leak", "damp"])
    (answer,) = kb.query("leak", "evidence(damp, true)")
    assert answer.interval.belief == pytest.approx(1 / 3)
    assert weighed(kb, "leak") == {"true": 0.1}
    assert weighed(kb, "damp", "evidence(\\+ leak)") == {"true": 0.2}
    assert weighed(kb, "a ; b", "0.3::a; 0.4::b") == {"true": 0.7}
    assert "Given damp." in answer.why()


def test_the_command_line_takes_evidence(here, capsys):
    (here / "leak.pl").write_text(LEAK)
    assert main(["query", "-k", "leak.pl", "-c", "evidence(damp)", "leak", "--json"]) == 0
    (answer,) = json.loads(capsys.readouterr().out)["answers"]
    assert list(answer["interval"].values()) == pytest.approx([1 / 3, 1 / 3])


def test_evidence_is_ordinary_once_the_probabilities_are_gone(rules):
    kb = rules("0.5::a. evidence(knife, kitchen).")
    kb.remove("a.")
    assert weighed(kb, "evidence(knife, X)") == {"X = kitchen": 1}


def test_evidence_too_unlikely_for_a_float(rules):
    seen = "".join(f"evidence(seen({n}))." + " " for n in range(200))
    kb = rules("0.5::a. 0.001::seen(_) :- a. 0.00101::seen(_) :- \\+ a. " + seen)
    with decimal.localcontext(prec=2):
        assert weighed(kb, "a") == {"true": 1 / (1 + 1.01**200)}


def test_a_hidden_markov_model_agrees_with_the_forward_algorithm(rules):
    moves, shows = [[0.7, 0.2, 0.1], [0.1, 0.6, 0.3], [0.4, 0.1, 0.5]], [0.9, 0.5, 0.2]
    text, seen = "s(0, 0).\n", [time % 3 == 0 for time in range(1, 31)]
    for old, row in enumerate(moves):
        heads = "; ".join(f"{chance}::s({new}, T)" for new, chance in enumerate(row))
        text += f"{heads} :- T > 0, U is T - 1, s({old}, U). {shows[old]}::o(T) :- s({old}, T).\n"
    forward = [1, 0, 0]
    for shown in seen:
        forward = [
            math.sumprod(forward, column) * (chance if shown else 1 - chance)
            for column, chance in zip(zip(*moves, strict=True), shows, strict=True)
        ]
    context = [f"evidence(o({time}), {shown})".lower() for time, shown in enumerate(seen, 1)]
    expected = {f"X = {state}": mass / sum(forward) for state, mass in enumerate(forward)}
    assert weighed(rules(text), "s(X, 30)", context[::-1]) == expected


def test_a_list_counts_every_proof_though_subgoals_are_remembered(rules):
    kb = rules(
        "0.5::a. 0.5::b. c :- a ; b. 0.5::x(_). y(N) :- x(N) ; x(-N).\n"
        "n(N) :- findall(c, c, L), length(L, N), maplist(y, [1, 2, 3, 4, 5, 6, 7])."
    )
    assert weighed(kb, "n(2)") == {"true": 0.25 * 0.75**7}


@pytest.mark.parametrize(
    ("theory", "context"),
    [
        ("0.9::a. 0.1::b. p :- a. p :- b.", "evidence(a, false)"),
        ("0.5::a; 0.4::c. 0.1::b. p :- a, q. q :- c. q :- b. :- table q/0.", ()),
        ("p :- a. p :- b.", ["0.9::a; 0.1::b", "evidence(a, false)"]),
        ("0.5::a. 0.1::b. p :- a, \\+ a. p :- b.", ()),
    ],
)
def test_the_proof_shown_can_hold(rules, theory, context):
    (answer,) = rules(theory).query("p", context)
    assert "b" in [step.goal for step in answer.proof.steps()]


def test_the_proof_of_a_list_shows_the_solutions_in_it(rules):
    (answer,) = rules(SOME + "only(X) :- findall(Y, a(Y), [X]).").query("only(2)")
    assert [str(step.goal) for step in answer.proof.steps() if step.kind == "fact"] == ["a(2)"]


def test_proofs_and_rules_have_the_heads_own_interval(rules):
    kb = rules(TRUST + COINS + "same(A, B) :- side(A, S), side(B, S).")
    assert "tells(a, b)   % rule [0.4, 0.4]" in kb.query("tells(a, b)")[0].why()
    general = [kb.generalize(goal)[0] for goal in ("tells(a, b)", "side(1, tails)", "same(1, 2)")]
    assert [(" ".join(str(rule).split()), rule.interval.belief) for rule in general] == [
        ("tells(X, Y) :- trust(X, Y, 0.4).", 0.4),
        ("side(C, tails) :- coin(C).", 0.5),
        ("same(A, B) :- side(A, S), side(B, S).", 1),
    ]


def test_a_disjunction_is_removed_whole_and_the_store_agrees(tmp_path):
    def state(kb):
        return weighed(kb, "weather(X)"), weighed(kb, "tells(a, b)")

    with KnowledgeBase(store=tmp_path / "kept.db") as kb:
        kb.add(WEATHER + "0.3::weather(sun). 0.5::weather(fog); 0.5::weather(hail).\n" + TRUST)
        earlier = kb.query("weather(rain)")[0]
        with pytest.raises(IllocuteError, match="no clause"):
            kb.remove("weather(rain).")
        kb.remove(WEATHER + "Q::tells(A, B) :- trust(A, B, Q).")
        assert state(kb) == ({"X = fog": 0.5, "X = hail": 0.5, "X = sun": 0.3}, {})
        assert earlier.proof.interval.belief == 0.7
        left = state(kb)
    with KnowledgeBase(store=tmp_path / "kept.db") as kb:
        assert state(kb) == left


@pytest.mark.parametrize(
    ("theory", "reason"),
    [
        (WEATHER, "annotated disjunction"),
        (TRUST, "computed probability"),
        ("0.5::a. evidence(a).", "evidence/1"),
        ("a(1). b(L) :- all(X, a(X), L).", "all/3"),
    ],
)
def test_export_refuses_what_plain_prolog_cannot_do(rules, tmp_path, theory, reason):
    with pytest.raises(Refused, match=reason):
        rules(theory).export(tmp_path / "out.pl")


def test_a_saved_theory_reads_back(rules, tmp_path):
    kb = rules(
        WEATHER + TRUST + COINS + LEAK + "evidence(damp). 0.5::l(X); 0.5::r(Y) :- X-Y = 1-2."
    )
    (tmp_path / "saved.pl").write_text(program(kb.reasoner, faithful=False))
    saved = KnowledgeBase(tmp_path / "saved.pl")
    for goal in ("weather(_)", "tells(X, Y)", "side(C, _)", "leak", "l(X) ; r(X)"):
        assert saved.query(goal) == kb.query(goal) != []
    assert kb.check() == []


def test_a_program_in_two_files_adds_up(here):
    (here / "first.pl").write_text("0.5::a. 0.5::b. evidence(a).")
    (here / "main.pl").write_text(":- consult(first). evidence(b).")
    assert weighed(KnowledgeBase("main.pl", trusted=True), "a, b") == {"true": 1}


def test_random_programs_agree_with_enumeration():
    assert sum(map(problog_exactness.compare, range(15))) > 30  # It asserts the equality.


def test_a_disjunction_is_refused_only_if_it_has_no_masses():
    kb, choices = KnowledgeBase(), [(0.2, 0.2), (0.1, 0.2), (0.1, 0.4), (0.1, 0.6), (0.1, 0.7)]
    for bounds in itertools.combinations_with_replacement(choices, 4):
        if any(high - low > 1 - sum(low for low, _ in bounds) + 1e-9 for low, high in bounds):
            continue
        text = "; ".join(f"{list(pair)}::h({n})" for n, pair in enumerate(bounds))
        if min(problog_exactness.masses(bounds).values()) < 0:
            with pytest.raises(Refused):
                kb.query("true", text)
        else:
            most = min(sum(high for _, high in bounds[1:]), 1 - bounds[0][0])
            (answer,) = kb.query("h(1) ; h(2) ; h(3)", text)
            assert answer.interval.plausibility == pytest.approx(most)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("%Expected outcome:\n% a(1) 0.3\n% a(2) 0.4\n" + SOME + "query(a(_)).", "right"),
        (SOME + "query(a(1)). % outcome: 0.5", "wrong"),
        (":- use_module(library(db)).", "refused"),
    ],
)
def test_the_script_judges_a_program_by_its_stated_outcome(tmp_path, text, verdict):
    (tmp_path / "case.pl").write_text(text)
    assert problog_tests.judged(tmp_path / "case.pl")[0] == verdict
