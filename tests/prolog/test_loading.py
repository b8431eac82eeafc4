"""Directives, modules, the database and expansion give what stock SWI-Prolog gives, or a refusal."""

import pytest

from illocute import GaveUp, IllocuteError, KnowledgeBase, Refused

ERROR = "t(X) :- catch(({}), error(X, _), true)."
COUNTER = ":- dynamic n/1. n(0). up :- retract(n(A)), B is A+1, assertz(n(B)). "
TAX = "== tax :- module(tax, [tax/2]). tax(A,B) :- rate(R), B is A*R. rate(2). "
FEE = "== fee :- module(fee, [fee/2]). fee(A,B) :- rate(R), B is A+R. rate(5). "

# Each asks t(X). A clause ends at ". ", and "== name" begins another file.
PROGRAMS = {
    "a counter": COUNTER + "t(X) :- up, up, up, n(X).",
    "a counter in directives": COUNTER + ":- up, up. t(X) :- up, n(X).",
    "rules that a call adds": "t(X) :- assertz((p(A) :- succ(0, A))), assertz((p(2) :- true, true)), asserta(p(0)), retract((p(_) :- succ(_, _))), p(X).",
    "the logical update view": ":- dynamic p/1. p(1). p(2). t(X) :- retract(p(X)), retractall(p(_)).",
    "a removed rule is still seen": ":- dynamic p/1. p(1) :- a. p(2) :- b. a. b. t(X-B) :- clause(p(X), B), retractall(p(_)).",
    "references": ":- dynamic p/1. p(0). t(X) :- assertz(p(1), R), assertz(p(2)), clause(p(0), true, S), erase(R), erase(S), p(X).",
    "records": ":- recordz(k, 1). t(X) :- recorda(k, 0), recordz(k, 2, R), erase(R), recorded(k, X).",
    "abolish": ":- dynamic p/1. p(1). t(X) :- abolish(p/1), (current_predicate(p/1) -> X = yes ; X = no).",
    "a static predicate": "p(1). " + ERROR.format("assertz(p(2))"),
    "a built-in": ERROR.format("assertz(atom(2))") + " " + ERROR.format("clause(atom(_), _)"),
    "bad clauses": ERROR.format("assertz(_)") + " " + ERROR.format("assertz((a :- 1))"),
    "a goal that is none": ERROR.format("G = 1, call(G)"),
    "retract declares nothing": "t(X) :- \\+ retract(p(_)), (current_predicate(p/1) -> X = yes ; X = no).",
    "a variable body": "t(X) :- assertz((p(G) :- G)), clause(p(a), X).",
    "declared by a goal": ":- forall(member(P, [a/1, b/1]), dynamic(P)). t(X) :- member(X, [a, b, c]), current_predicate(X/1).",
    "directives in order": ":- dynamic p/1. p(0). :- retractall(p(_)), assertz(p(1)). p(2). :- asserta(p(3)). t(X) :- p(X).",
    "a directive sees what is above it": ":- dynamic p/1, q/1. p(1). :- forall(p(X), assertz(q(X))). p(2). t(X) :- q(X).",
    "initialization": ":- dynamic p/1. :- initialization(assertz(p(1))). :- initialization(assertz(p(2)), now). p(3). t(X) :- p(X).",
    "a name defined after a directive": "t(X) :- shell(X). :- true. shell(mine).",
    "an import after a directive": "t(X) :- #=(X, 1+2). :- true. :- use_module(library(clpfd)).",
    "conditions": "p(1). :- if(p(2)). t(a). :- if(true). t(b b). :- else. t(c). :- endif. :- elif(p(1)). t(d). :- else. t(e). :- endif.",
    "a condition on the system": ":- if((current_prolog_flag(dialect, swi), exists_source(library(lists)), current_predicate(succ/2))). t(swi). :- else. :- use_module(nowhere). :- endif.",
    "term expansion": "term_expansion(pair(A,B), [e(A,B), (e(B,A) :- true)]). pair(a,b). pair(c,d). t(X) :- e(_,X).",
    "expansion at the end": ":- dynamic s/1. term_expansion(n(N), []) :- assertz(s(N)). term_expansion(end_of_file, [t(L), end_of_file]) :- findall(N, s(N), L). n(1). n(2).",
    "goal expansion": "goal_expansion(big(X), X > 2). t(L) :- findall(X, (member(X, [1,5]), \\+ \\+ big(X)), L).",
    "goal expansion of a closure": ":- use_module(library(apply)). goal_expansion(add(N,X,Y), Y is X+N). t(L) :- N = 2, maplist(add(N), [1,2], L).",
    "expand_term": "t(X) :- expand_term((g --> [a]), C), (is_list(C) -> last(C, D) ; D = C), assertz(D), g(X, []).",
    "dicts": "t(X-Y) :- D = _{a:1, b:_{c:2}}, X = D.b.c, forall(member(E, [D]), E.a > 0), Y = D.put(a, 5).get(a).",
    "a dict in a head": "p(D, D.a). t(X) :- p(_{a:1}, X).",
    "single-sided rules": "p(f(A), A) => true. p(g(_), Y) => Y = g. p(_, Y) => Y = no. t(X) :- member(A, [f(1), g(1), _]), p(A, X).",
    "a guard's unification": "p(A, Y), A = f(_) => Y = f. p(_, Y) => Y = no. t(X) :- member(A, [f(1), _]), p(A, X).",
    "no rule matches": "p(a) => true. :- true. p(c) => true. " + ERROR.format("p(c), p(b)"),
    "det": ":- det(p/1). p(1). p(2). " + ERROR.format("p(_)") + " " + ERROR.format("p(3)"),
    "$": "p(X) :- $, X = 1. p(2). t(X) :- p(X), $(true). t(X) :- catch($(member(X, [3,4])), _, X = error).",
    "a cut under a bar": "p(X) :- (X = 1, ! | X = 2). p(3). t(X) :- p(X).",
    "an incremental table": ":- dynamic d/1 as incremental. :- table p/1 as incremental. p(X) :- d(X). t(L) :- \\+ p(_), assertz(d(1)), findall(X, p(X), L).",
    "a plain table": ":- dynamic d/1. :- table p/1. p(X) :- d(X). t(K-L) :- \\+ p(_), assertz(d(1)), findall(X, p(X), K), abolish_all_tables, findall(X, p(X), L).",
    "max_answers": ":- table n/1 as max_answers(2). n(X) :- between(1, 5, X). t(N) :- aggregate_all(count, n(_), N).",
    "a library's lattice": ":- use_module(library(ordsets)). :- table p(lattice(ord_union/3)). p([a]). p([b]). t(X) :- p(X).",
    "double_quotes": ':- dynamic(q/1), set_prolog_flag(double_quotes, codes). t("a"). t(X) :- term_to_atom(X, \'"b"\').',
    "occurs_check": ":- set_prolog_flag(occurs_check, true). e(A, A). t(X) :- (e(Y, f(Y)) -> X = yes ; X = no).",
    "a flag set by a call": "t(X) :- set_prolog_flag(prefer_rationals, true), N = 3, X is 1/N.",
    "a flag of one's own": ":- create_prolog_flag(mine, 1, []). t(X) :- current_prolog_flag(mine, X).",
    "writing operators": ":- op(700, xfx, ===>). t(X) :- T = ('A' ===> b), (format(atom(X), '~w~t~12|~q~*c~p', [T, T, 2, 0'x, T]) ; term_to_atom(T, X) ; with_output_to(string(X), print(T))).",
    "reading operators": "t(X) :- op(200, xfy, ^^), term_to_atom(T, 'a^^b'), T =.. X.",
    "format calls a goal": "p :- write(a). t(X) :- format(atom(X), '<~@~W>', [p, 'B', [quoted(true)]]).",
    "portray": "portray(s(_)) :- write(secret). t(X) :- format(atom(X), '~p', [f(s(1))]).",
    "globals": ":- nb_setval(k, 1). :- flag(f, _, 5). t(A-B-C) :- nb_getval(k, A), flag(f, B, B+1), flag(f, C, C).",
    "gensym": "t(A-B) :- gensym(g, A), gensym(g, B).",
    "cleanup": COUNTER + "t(A-B-C) :- setup_call_cleanup(up, true, up), n(A), once(call_cleanup(member(_, [1,2]), up)), n(B), \\+ call_cleanup(fail, up), catch(call_cleanup(throw(x), up), x, true), n(C).",
    "cleanup after an exception": COUNTER + "t(X) :- catch((call_cleanup(member(_, [1,2]), up), throw(x)), x, n(X)).",
    "cleanup waits": COUNTER + "t(Y-X) :- call_cleanup(member(Y, [1,2]), up), n(X).",
    "cleanup counts once": "t(X) :- once(call_cleanup(member(_, [1,2]), forall(between(1, 99, _), flag(f, N, N+1)))), flag(f, X, X).",
    "attributes": "== m :- module(m, [even/1]). even(X) :- put_attr(X, m, 2). attr_unify_hook(N, V) :- V mod N =:= 0. == main :- use_module(m). t(X) :- even(X), between(1, 4, X).",
    "clpq": ":- use_module(library(clpq)). t(X) :- {2*X = 3}.",
    "clpr": ":- use_module([library(lists), library(clpr)]). t(X) :- {2*X = 3}.",
    "debug": ":- use_module(library(debug)). t(a) :- debug(x, 'y', []), assertion(true), \\+ debugging(x).",
    "a compiled lambda": ":- use_module([library(apply), library(yall)]). t(X) :- N = 1, maplist([Y]>>(Y = f(N, N)), [f(X, 2)]).",
    "unit tests": "t(a). :- begin_tests(x). t(b). test(a) :- shell(ls). :- end_tests(x).",
    "renamed from a library": ":- use_module(library(lists), [append/3 as app]). t(X) :- app([a], [b], X).",
    "an import list": ":- use_module(library(clpfd), [(#=)/2]). t(X) :- transpose_ugraph([a-[b], b-[]], X), #=(1, 1).",
    "user:": "user:p(1). user:(p(X) :- X = 2). t(X) :- user:(p(X), !). t(X) :- G = p(X), user:G.",
    "its own module": ":- module(m, [t/1]). p(1). t(X) :- m:p(X).",
    "private predicates": TAX + FEE + "== main :- use_module(tax), use_module(fee). rate(0). t(A-B-C-D) :- tax(1, A), fee:fee(1, B), rate(C), tax:rate(D).",
    "renamed from a module": TAX + "== main :- use_module(tax, [tax/2 as levy]). tax(_, mine). t(A-B) :- levy(1, A), tax(1, B).",
    "except": TAX + "== main :- use_module(tax, except([tax/2])). tax(_, mine). t(A-B) :- tax:tax(1, A), tax(1, B).",
    "reexport": TAX + "== all :- module(all, []). :- reexport(tax). == main :- use_module(all). t(X) :- tax(1, X).",
    "a cycle of modules": "== a :- module(a, [even/1]). :- use_module(b). even(0). even(s(N)) :- odd(N). == b :- module(b, [odd/1]). :- use_module(a). odd(s(N)) :- even(N). == main :- use_module(a). t(X) :- once(even(s(X))).",
    "a module sees user": "== m :- module(m, [p/1]). p(X) :- hook(X). == main :- use_module(m). hook(1). t(X) :- p(X).",
    "a module's library": "== m :- module(m, [p/1]). :- use_module(library(lists)). p(X) :- last([1,2], X). == main :- use_module(m). last(_, mine). t(X-Y) :- p(X), last([], Y).",
    "goals in a module": ":- module(m, [t/1]). t(X) :- G = p(A), call(G), maplist(q, [A], [B]), maplist([C,D]>>q(C,D), [B], [E]), setof(F, Z^r(F,Z), L), phrase(g, S), X = E-L-S. p(1). q(A, s(A)). r(1, a). r(2, b). g --> [a].",
    "a module's database": "== m :- module(m, [p/1]). p(X) :- maplist(assertz, [f(1), (f(Y) :- g(Y))]), f(X). g(2). == main :- use_module(m). t(X) :- p(X) ; current_predicate(f/1), X = leaked.",
    "a module's clauses": ":- module(m, [t/1]). :- dynamic p/1. p(X) :- q(X). q(1). t(X) :- clause(p(1), X).",
    "a module's directive": ":- module(m, [t/1]). t(X) :- last(X, _). :- true. last(mine, _).",
    "meta_predicate": "== m :- module(m, [both/2]). :- meta_predicate both(1, ?). both(G, G-X) :- call(G, X). p(m). == n :- module(n, [q/1]). :- use_module(m). q(X) :- both(p, X). p(n). == main :- use_module([m, n]). p(user). t(X) :- both(p, X) ; q(X).",
    "a module's operators": "== m :- module(m, [op(200, xfy, ^^)]). :- op(700, xfx, ~~). == main :- use_module(m). t(X) :- a^^b =.. X ; current_op(X, _, ~~).",
    "include": "== part p(2). == main :- dynamic p/1. p(1). :- include(part). p(3). t(X) :- p(X).",
    "multifile": "== part :- multifile p/1. p(2). == main :- multifile p/1. p(1). :- [part]. p(3). t(X) :- p(X).",
}  # fmt: skip

UNPROVED = {"dicts", "a dict in a head", "occurs_check"}
UNEXPORTED = {
    *("dicts", "a dict in a head", "attributes", "a module's database", "a module's clauses"),
    *("a static predicate", "retract declares nothing"),
    *(name for name in PROGRAMS if "expansion" in name),
}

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
    TAX + "== main :- use_module(tax). tax(1, 1).": "tax/2 is imported from tax",
    TAX + "== b :- module(b, [tax/2]). tax(0, 0). == main :- use_module([tax, b]).": "tax/2 cannot be imported",
}  # fmt: skip


def saved(program, folder):
    """The path of the main file."""
    files = program.split("== ")[1:] if "== " in program else [f"main {program}"]
    for name, _, text in (file.partition(" ") for file in files):
        (folder / f"{name}.pl").write_text(text.replace(". ", ".\n") + "\n")
    return folder / "main.pl"


def values(kb, goal="t(X)"):
    return [str(answer["X"]) for answer in kb.query(goal)]


@pytest.mark.parametrize("name", PROGRAMS)
def test_answers_as_stock_prolog(name, tmp_path, stock):
    path = saved(PROGRAMS[name], tmp_path)
    kb = KnowledgeBase(path, trusted="== " in PROGRAMS[name])
    lines = stock(path, "t(X)")
    expected = [str(KnowledgeBase().parse(line, "prolog")) for line in lines]
    assert expected
    for _ in ("searched", "compiled"):
        assert values(kb) == expected
        assert name in UNPROVED or all(str(answer.proof) for answer in kb.query("t(X)"))
        kb.reasoner.cover("t(X)")
    if name not in UNEXPORTED:
        KnowledgeBase(path, trusted=True).export(exported := tmp_path / "exported.pl")
        assert stock(exported, "t(X)") == lines
        assert values(KnowledgeBase(exported)) == expected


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
