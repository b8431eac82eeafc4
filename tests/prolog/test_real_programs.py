"""Ordinary Prolog answers as stock SWI-Prolog does, searched and compiled, and has proofs."""

import pytest

from illocute import KnowledgeBase, Refused
from illocute.terms import canonical

PROGRAMS = {
    "cut": ("max(A,B,A) :- A >= B, !. max(_,B,B). p(X) :- member(Y,[1,5]), max(Y,3,X).", "p(X)"),
    "negation": ("n(1). n(2). n(3). odd(1). odd(3). p(X) :- n(X), \\+ odd(X).", "p(X)"),
    "if-then-else": (
        "s(N,S) :- ( N > 0 -> S = pos ; N < 0 -> S = neg ; S = zero ).",
        "member(N,[2,-1,0]), s(N,X)",
    ),
    "soft cut": ("n(1). n(2). p(X) :- ( n(X) *-> true ; X = none ).", "p(X)"),
    "big integers": ("f(0,1) :- !. f(N,F) :- M is N-1, f(M,G), F is N*G.", "f(40,X)"),
    "rationals and floats": ("p(X) :- member(E,[1r3+1, 2**0.5, 7/2, -7//2]), X is E.", "p(X)"),
    "findall": ("n(3). n(1). p(X) :- findall(Y-Y,n(Y),L), msort(L,X).", "p(X)"),
    "bagof": ("a(x,1). a(y,2). a(x,3). p(K-L) :- bagof(V,a(K,V),L).", "p(X)"),
    "setof with ^": ("a(x,1). a(y,2). p(L) :- setof(K,V^a(K,V),L).", "p(X)"),
    "aggregate": (
        "n(3). n(4). p(S-M) :- aggregate_all(sum(Y),n(Y),S), aggregate_all(max(Y),n(Y),M).",
        "p(X)",
    ),
    "call/N": ("add(A,B,C) :- C is A+B. p(X) :- G = add(1), call(G,2,X).", "p(X)"),
    "lambdas": (
        "p(X) :- maplist([A,B]>>(B is A*2),[1,2],L), foldl([E,S,T]>>(T is S+E),L,0,X).",
        "p(X)",
    ),
    "meta-interpreter": (
        ":- dynamic e/2, t/2. e(a,b). e(b,c). t(A,B) :- e(A,B). t(A,C) :- e(A,B), t(B,C). "
        "s(true) :- !. s((A,B)) :- !, s(A), s(B). s(H) :- clause(H,B), s(B).",
        "s(t(a,X))",
    ),
    "strings": ('p(X) :- split_string("a b"," ","",L), member(S,L), string_upper(S,X).', "p(X)"),
    "operators": (":- op(700,xfx,likes). ann likes tea. p(X) :- ann likes X.", "p(X)"),
    "grammar rules": (
        "s(0) --> []. s(N) --> [a], s(M), [b], {N is M+1}.",
        "phrase(s(X),[a,a,b,b])",
    ),
    "assert": (
        ":- dynamic c/1. c(0). p(X) :- retract(c(N)), M is N+1, assertz(c(M)), c(X).",
        "p(X)",
    ),
    "discontiguous": (":- discontiguous p/1. p(1). q(2). p(X) :- q(X).", "p(X)"),
    "own append": (
        "append(_,_,mine). member(mine,_). p(X) :- append([],[],X), member(X,[]).",
        "p(X)",
    ),
    "catch": ("p(X) :- catch(X is 1/0, error(E,_), X = E).", "p(X)"),
    "assoc": (
        ":- use_module(library(assoc)). p(X) :- list_to_assoc([a-1,b-2],A), get_assoc(b,A,X).",
        "p(X)",
    ),
    "clpfd": (":- use_module(library(clpfd)). p(X) :- X in 1..9, X*X #< 10, label([X]).", "p(X)"),
    "moded table": (
        ":- table d(_,_,min). e(a,b,1). e(b,c,1). e(a,c,5). e(c,a,1). "
        "d(A,B,W) :- e(A,B,W). d(A,C,W) :- d(A,B,U), e(B,C,V), W is U+V.",
        "d(a,c,X)",
    ),
    "answer order": ("i(1). i(2). q(Y) :- Y = a. q(Y) :- Y = b. p(A-B) :- i(A), q(B).", "p(X)"),
    "var tests": ("q(X) :- X = 1. p(X) :- var(X), q(X), nonvar(X).", "p(X)"),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_answers_as_stock_prolog(name, tmp_path, stock):
    text, goal = PROGRAMS[name]
    (path := tmp_path / "program.pl").write_text(text.replace(". ", ".\n") + "\n")
    kb, expected = KnowledgeBase(path), stock(path, goal)
    assert expected
    for _ in ("searched", "compiled"):
        answers = kb.query(goal)
        assert [canonical(answer["X"]) for answer in answers] == [
            canonical(kb.parse(line, "prolog")) for line in expected
        ]
        assert all(str(answer.proof) for answer in answers)
        kb.compile([goal])
    kb.export(exported := tmp_path / "exported.pl")
    assert stock(exported, goal) == expected


def test_var_of_a_new_variable(rules):
    kb = rules(
        "f(a, c). p(Y) :- (f(Y, Y) ; var(X)), X \\= Y. q(Z) :- (var(X) -> true ; f(X, X)), X = Z."
    )
    assert (kb.query("p(c)"), len(kb.query("q(c)"))) == ([], 1)


@pytest.mark.parametrize("declared", [":- table p/2.", ""])
def test_counting_a_tables_answers_leaves_their_order_alone(rules, declared):
    edges = "e(c, b). e(b, a). e(a, c)."
    kb = rules(f"{declared} p(X, Y) :- e(X, Y). p(X, Z) :- p(X, Y), e(Y, Z). {edges}")
    (answer,) = kb.query("aggregate_all(count, p(a, Y), N), findall(Y, p(a, Y), L)")
    assert (answer["N"], str(answer["L"])) == (3, "[a,b,c]")
    (inner,) = kb.query("aggregate_all(count, (findall(Y, p(c, Y), L), L == [a, b, c]), N)")
    assert inner["N"] == 1


def test_a_loop_through_negation_is_refused_and_prolog_prints_nothing(rules, capfd):
    kb = rules(":- table p/1, q/1. p(a) :- \\+ q(_). q(X) :- p(X).")
    with pytest.raises(Refused, match="depends on itself through negation"):
        kb.query("p(X)")
    assert capfd.readouterr().err == ""
