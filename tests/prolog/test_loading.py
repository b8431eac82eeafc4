"""Directives, modules, the database and expansion answer as in stock Prolog, or are refused."""

import re
from pathlib import Path

import pytest

import differential
from illocute import GaveUp, IllocuteError, KnowledgeBase

_, *SECTIONS = re.split(r"\n=== (.*)\n", Path(__file__).with_name("programs.txt").read_text())
PROGRAMS = dict(zip(SECTIONS[::2], SECTIONS[1::2], strict=True))
DICTS = {name for name in PROGRAMS if "dict" in name}
PACKAGES = {"clpq": "clpq", "clpr": "clpr", "unit tests": "plunit"}
UNPROVED = {*DICTS, "occurs_check", "a plain table"}
UNEXPORTED = {
    *DICTS,
    *("attributes", "a module's database", "a module's clauses"),
    *("a static predicate", "retract declares nothing"),
    *(name for name in PROGRAMS if "expansion" in name),
}

MODULE = "== a :- module(a, [p/1]). p(1). "
REFUSALS = {
    "v(1).v(2).": "main.pl:1: .* put a space after a full stop",
    "p. :- if(true). q.": "main.pl:2: this block is never closed",
    ":- endif.": "there is no if/1",
    ":- coinductive(p/1).": "coinductive",
    ":- nonsense(1).": "there is no predicate nonsense/1",
    ":- use_module(library(chr)).": r"library\(chr\) is not supported",
    ":- table p/1 as answer_abstract(1).": r"answer_abstract\(1\) is not supported",
    ":- module_transparent(p/1).": "module_transparent",
    ":- set_prolog_flag(iso, true).": "the flag iso",
    "p(a) => true. p(b).": "main.pl:2: p/1 cannot have rules with => beside",
    "p(b). p(a) => true.": "main.pl:2: p/1 cannot have rules with => beside",
    "lists:append(a, b, c).": "belongs to another module",
    "== part p(2). == main p(1). :- consult(part).": "p/1 has clauses in main.pl too",
    "== main :- include(part). == part :- include(part).": "includes itself",
    MODULE + "== main :- use_module(a). p(2).": "p/1 is imported from a",
    MODULE + "== b :- module(b, [p/1]). p(2). == main :- [a, b].": "p/1 cannot be imported",
}


def saved(program, folder):
    """The path of the main file."""
    files = program.split("== ")[1:] if "== " in program else [f"main {program}"]
    for name, _, text in (re.split(r"(\s)", file, maxsplit=1) for file in files):
        (folder / f"{name}.pl").write_text(text.replace(". ", ".\n") + "\n")
    return folder / "main.pl"


def values(kb, goal="t(X)"):
    return [str(answer["X"]) for answer in kb.query(goal)]


@pytest.mark.parametrize("name", PROGRAMS)
def test_answers_as_stock_prolog(name, tmp_path, stock):
    if name in PACKAGES and not KnowledgeBase().query(f"exists_source(library({PACKAGES[name]}))"):
        pytest.skip("this SWI-Prolog was built without its packages")
    path = saved(PROGRAMS[name], tmp_path)
    kb = KnowledgeBase(path, trusted="== " in PROGRAMS[name])
    lines = stock(path, "t(X)")
    expected = [str(KnowledgeBase().parse(line, "prolog")) for line in lines]
    assert expected
    for _ in ("searched", "compiled"):
        assert values(kb) == expected
        assert name in UNPROVED or all(str(answer.proof) for answer in kb.query("t(X)"))
        kb.reasoner.group_for("t(X)")
    if name not in UNEXPORTED:
        KnowledgeBase(path, trusted=True).export(exported := tmp_path / "exported.pl")
        assert stock(exported, "t(X)") == lines
        assert values(KnowledgeBase(exported)) == expected


def test_random_programs_answer_as_stock_prolog():
    assert [differential.compare(seed) for seed in range(30)] == ["same"] * 30


@pytest.mark.parametrize("program", REFUSALS)
def test_a_refusal_names_the_construct(program, tmp_path):
    with pytest.raises(IllocuteError, match=REFUSALS[program]):
        KnowledgeBase(saved(program, tmp_path), trusted=True)


def test_a_counter_starts_from_its_context(rules):
    kb = rules("pay(N) :- retract(balance(A)), B is A + N, assertz(balance(B)).")
    (answer,) = kb.query("pay(10), pay(20), pay(30), balance(X)", ["balance(100)"])
    assert answer["X"] == 160


def test_modules_named_as_sources_need_no_trust(tmp_path):
    main = saved(PROGRAMS["private predicates"], tmp_path)
    kb = KnowledgeBase(tmp_path / "tax.pl", tmp_path / "fee.pl", main)
    assert values(kb) == ["2-6-0-2"]
    assert kb.check() == []
    kb.add("tax:rate(3).")
    kb.remove("tax:rate(2).")
    assert values(kb, "tax(1, X)") == ["3"]


def test_a_file_that_a_condition_skipped_loads_later(tmp_path):
    main = saved("== part t(2). == main t(1). :- if(fail). :- [part]. :- endif.", tmp_path)
    kb = KnowledgeBase(main, trusted=True)
    assert values(kb) == ["1"]
    kb.load(tmp_path / "part.pl")
    assert values(kb) == ["1", "2"]


def test_a_script_does_not_start(rules):
    assert values(rules(":- initialization(main, main). main :- fail. t(1).")) == ["1"]


def test_a_query_can_call_functions_on_dicts(rules):
    assert values(rules("p(_{a:1})."), "p(_), X = _{a:2}.a") == ["2"]


def test_a_proof_gives_the_line_of_a_modules_fact(tmp_path):
    kb = KnowledgeBase(saved(":- module(m, [t/1]). t(X) :- p(X). p(1). p(2).", tmp_path))
    assert "main.pl:4" in str(kb.query("t(2)")[0].proof)


CHANGES = {
    "op(200, xfy, ^^)": "current_op(_, _, ^^)",
    "set_prolog_flag(occurs_check, true)": "functor(T, f, 1), arg(1, T, A), A \\= T",
    "set_prolog_flag(double_quotes, atom)": "term_to_atom(a, '\"a\"')",
    "nb_setval(k, 1)": "nb_current(k, _)",
    "flag(k, _, 1)": "flag(k, 1, 1)",
    "recordz(k, 1)": "recorded(k, _)",
    "assertz(user:met)": "current_predicate(met/0)",
    "debug(k)": "debugging(k)",
}


@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_stays_in_its_call_or_its_knowledge_base(change, trusted):
    kb, other = KnowledgeBase(trusted=trusted), KnowledgeBase()
    shows = f"\\+ \\+ ({CHANGES[change]})"
    assert kb.query(f"{change}, {shows}")
    assert not kb.query(shows)
    with pytest.raises(IllocuteError):
        kb.add(f":- {change}. :- fail.")
    assert not kb.query(shows)
    undo = kb.reasoner.checkpoint()
    kb.add(f":- {change}.")
    assert kb.query(shows)
    assert not other.query(shows)
    undo()
    assert not kb.query(shows)


def test_a_failed_edit_leaves_no_declaration(rules):
    kb = rules("t(1). t(2).")
    with pytest.raises(IllocuteError):
        kb.add(":- det(t/1). :- op(700, xfx, is_a). :- fail.")
    assert values(kb) == ["1", "2"]
    with pytest.raises(IllocuteError):
        kb.query("X = (a is_a b)")


@pytest.mark.parametrize(
    "goal",
    [
        "setup_call_cleanup(spin, true, true)",
        "call_cleanup(true, spin)",
        "call_cleanup(fail, spin)",
        "call_cleanup(throw(x), spin)",
        "call_cleanup(spin, spin)",
        "once(call_cleanup(member(_, [1, 2]), spin))",
        "once(call_cleanup(member(_, [1, 2]), (repeat, length(_, 1000000), fail)))",
        "catch((call_cleanup(member(_, [1, 2]), spin), throw(x)), x, true)",
    ],
)
def test_setup_and_cleanup_obey_the_time_limit(rules, goal):
    with pytest.raises(GaveUp):
        rules("spin :- repeat, fail.", time_limit=0.1).query(goal)


def test_a_trusted_directive_acts_once(python, tmp_path):
    main = saved(
        f":- open('{tmp_path}/log', append, S), write(S, x), close(S). "
        ":- use_module(library(heaps)). t(X) :- ord_union([], [], X).",
        tmp_path,
    )
    python(f"import illocute; illocute.KnowledgeBase({str(main)!r}, trusted=True)", check=True)
    assert (tmp_path / "log").read_text() == "x"
