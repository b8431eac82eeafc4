"""Every call ends, and the knowledge base still answers afterwards."""

import psutil
import pytest

from illocute import GaveUp, IllocuteError, KnowledgeBase, Refused

DOUBLED = "length(L, 80), foldl([_, S, f(S, S)]>>true, L, a, T)"
RING = "".join(f"e({n},{(n + 1) % 50}). " for n in range(50))


@pytest.mark.parametrize(
    "recursion",
    ["path(X,Y), e(Y,Z)", "e(X,Y), path(Y,Z)", "path(X,Y), path(Y,Z)"],
    ids=["left", "right", "double"],
)
def test_cycles_end_with_proofs(rules, recursion):
    answers = rules(f"{RING} path(X,Z) :- {recursion}. path(X,Y) :- e(X,Y).").query("path(0,Y)")
    assert [answer["Y"] for answer in answers] == list(range(50))
    assert str(answers[3].proof.goal) == "path(0,3)"


@pytest.mark.parametrize(
    ("theory", "named"),
    [
        ("p :- up(0). up(N) :- M is N + 1, up(M).", "up("),
        ("p :- grow(a). grow(X) :- grow(f(X, X)).", "grow("),
        (f"p :- {DOUBLED}, assertz(kept(T)).", ""),
        (f":- table q/1. q(T) :- {DOUBLED}. p :- q(_).", ""),
        ("p :- repeat, catch(spin(0), _, true), fail. spin(N) :- M is N + 1, spin(M).", "spin("),
        ("p :- nat(N), N < 0. nat(0). nat(N) :- nat(M), N is M + 1.", "nat("),
        ("p :- between(1, inf, _), fail.", "p"),
        ("p :- X is 9 ** (9 ** 99), X > 0.", ""),
    ],
)
def test_gives_up_and_names_the_goal(rules, theory, named):
    kb = rules(theory + " ok.", time_limit=0.3)
    with pytest.raises(GaveUp) as raised:
        kb.query("p")
    assert named in str(raised.value)
    assert len(kb.query("ok")) == 1


def test_an_answer_too_large_to_write_gives_up():
    with pytest.raises(GaveUp):
        KnowledgeBase(time_limit=0.3).query(DOUBLED)


def test_a_directive_that_never_ends_loads_nothing(rules):
    kb = rules("ok.", time_limit=0.2)
    with pytest.raises(GaveUp):
        kb.add("new. :- repeat, fail.")
    assert not kb.reasoner.defines("new", 0)


@pytest.mark.parametrize(
    "goal",
    [
        "X = " + "f(" * 50_000 + "a" + ")" * 50_000,
        "X = f(X)",
        "numlist(1, 100000, L), foldl([_,T,f(T)]>>true, L, a, X)",
    ],
    ids=["deep text", "cyclic", "deep answer"],
)
def test_terms_past_the_limits_are_refused(goal):
    with pytest.raises(Refused):
        KnowledgeBase().query(goal)


@pytest.mark.parametrize("operator", ["-", "^", ",", "\\+"])
def test_a_long_chain_of_operators_does_not_crash(python, operator):
    chain = (
        f"'{operator} ' * 300000 + 'a'" if operator == "\\+" else f"'a{operator}' * 300000 + 'a'"
    )
    done = python(
        "import illocute\nkb = illocute.KnowledgeBase()\n"
        f"for call in (kb.query, kb.add):\n"
        f"    try: call('p(X) :- X = (' + {chain.replace(chr(92), chr(92) * 2)} + ')')\n"
        "    except illocute.IllocuteError: pass\n"
        "print(kb.query('true')[0])"
    )
    assert (done.returncode, done.stdout) == (0, "true\n")


def test_ctrl_c_stops_a_query_and_keeps_the_state(python):
    done = python(
        "import os, signal, threading, illocute\n"
        "kb = illocute.KnowledgeBase()\n"
        "kb.add('ok. p :- repeat, catch(fail, _, true).')\n"
        "threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()\n"
        "try: kb.query('p')\n"
        "except KeyboardInterrupt: print(kb.query('ok')[0])"
    )
    assert done.stdout == "true\n"


def test_use_after_fork_is_a_clear_error(python):
    done = python(
        "import os, illocute\n"
        "kb = illocute.KnowledgeBase()\n"
        "if os.fork(): os.wait()\n"
        "else:\n"
        "    try: kb.query('true')\n"
        "    except illocute.IllocuteError as error: print(error, flush=True)\n"
        "    os._exit(0)"
    )
    assert "fork" in done.stdout


def test_without_prolog_the_error_says_how_to_get_it(python):
    done = python(
        "import sys, illocute\nsys.modules['pyswip'] = None\n"
        "try: illocute.KnowledgeBase()\n"
        "except illocute.IllocuteError as error: print(error)"
    )
    assert "apt install swi-prolog-nox" in done.stdout


@pytest.mark.parametrize("limit", [0, -1, "1", float("nan")])
def test_a_time_limit_is_a_positive_number(limit):
    with pytest.raises(IllocuteError, match="time_limit"):
        KnowledgeBase(time_limit=limit)


def test_a_tick_may_come_at_any_moment(rules, monkeypatch):
    monkeypatch.setattr("illocute.prolog.watchdog.TICK_SECONDS", 0.0001)
    # Two cycles, so the call starts again with layers on top of layers.
    theory = """
        a(X) :- b(_), f(X).  b(_) :- a(_).  b(Y) :- c(Y).  b(0).
        c(_) :- f(3).  c(X) :- f(2), d(X).  d(X) :- c(X).  f(2).
    """
    for _ in range(150):
        assert [answer["X"] for answer in rules(theory).query("a(X)", ["f(1)"])] == [1, 2]


@pytest.mark.parametrize("fact", ["q(_).", "0.5 :: q(_)."])
def test_a_tabled_answer_that_contains_itself_is_refused(rules, fact):
    with pytest.raises(Refused, match="a term contains itself"):
        rules(f":- table p/1. p(X) :- q(X), X = f(X). {fact}").query("p(_)")


def test_large_theories_of_awkward_shapes_load(rules):
    chain = "".join(f"p{n}(X) :- p{n + 1}(X).\n" for n in reversed(range(3000)))
    facts = "".join(f"0.5 :: q({n}).\n" for n in range(3000))
    kb = rules("p3000(a).\n" + chain)
    kb.add(facts)
    assert [answer["X"] for answer in kb.query("p0(X)")] == ["a"]
    assert kb.query("q(2999)")[0].interval.belief == 0.5


def test_a_deep_search_gives_its_memory_back(rules):
    kb = rules("down(0). down(N) :- N > 0, M is N - 1, down(M), atom(a), done. done.")
    before = psutil.Process().memory_info().rss
    assert kb.query("down(3000000)")
    assert psutil.Process().memory_info().rss - before < 100 * 2**20
