:- module(illocute_derivations,
          [ derived/5,                  % +Call, +Answer, +Support, +Proof, -Node
            known_node/3,               % +Call, +Answer, -Node
            use_node/3,                 % +Node, +Goal, -Proof
            best_of/2,                  % +Candidates, -Best
            best_of_each/2,             % +Groups, -Bests
            each_resolved/2,            % +Ways, -Resolved
            derivation/3,               % ?N, ?Support, ?Proof
            observe/3,                  % +Goal, +Truth, +Supports
            formula/3,                  % +Roots, -Switches, -Formula
            subproofs/2                 % +Proof, -Parts
          ]).
:- use_module(faults).
:- use_module(state).
:- use_module(support).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- autoload(library(lists), [append/2, append/3, member/2]).

/** <module> How each answer in a table was derived

A table holds an answer once, however many ways lead to it. The ways are kept here, as a graph that
may have cycles. The snapshot around a call removes them.
*/

:- dynamic numbered/2, derivation/3, observed/3.

%!  derived(+Call, +Answer, +Support, +Proof, -Node) is det.
%
%   Record one way to Answer. Node is node(N) if it is uncertain, and otherwise certain(N), or
%   plain `certain` when there is no proof to keep.

derived(_, _, [], untraced, certain) :- !.
derived(Call, Answer, Support, Proof, Node) :-
    ( Support == [] -> Node = certain(N) ; Node = node(N) ),
    key(Call, Answer, Node, Key),
    (   numbered(Key, N)
    ->  true
    ;   next(nodes, N),
        assertz(numbered(Key, N))
    ),
    frozen(Answer, Support, Frozen),
    (   shares_variables(Answer, Support)
    ->  shown(Answer, Text),
        assertz(derivation(N, [open(Text)|Frozen], Proof))
    ;   assertz(derivation(N, Frozen, Proof))
    ).

key(Call, Answer, Node, Key) :-
    functor(Node, Kind, _),
    variant_sha1(Call-Answer-Kind, Key).

shares_variables(Answer, Support) :-
    term_variables(Answer, Own),
    Own \== [],
    term_variables(Support, Others),
    \+ \+ ( numbervars(Own, 0, _), member(Variable, Others), nonvar(Variable) ).

%!  known_node(+Call, +Answer, -Node) is det.

known_node(Call, Answer, Node) :-
    key(Call, Answer, certain(N), Key),
    (   numbered(Key, N)
    ->  Node = certain(N)
    ;   Node = certain
    ).

%!  use_node(+Node, +Goal, -Proof) is det.

use_node(certain, Goal, test(Goal, Goal, [])).
use_node(certain(N), Goal, node(Goal, N, _)).
use_node(node(N), Goal, node(Goal, N, _)) :-
    switch(node(N)).

%!  subproofs(+Proof, -Parts) is det.
%
%   The forms of a proof are listed in prove.pl.

subproofs((A, B), [A, B]) :- !.
subproofs(then(A, B), [A, B]) :- !.
subproofs(step(_, _, Body), [Body]) :- !.
subproofs(left(A), [A]) :- !.
subproofs(right(A), [A]) :- !.
subproofs(else(_, A), [A]) :- !.
subproofs(via(_, A), [A]) :- !.
subproofs(computed(_, _, A), [A]) :- !.
subproofs(_, []).

%!  best_of(+Candidates, -Best) is det.
%
%   Candidates are the terms way(Answer, Support, Proof) of one answer. Best is the one with most
%   belief, then most plausibility, or the first of those that tie. Each node in it is replaced by
%   its own best derivation: in Support by the literals, and in Proof by filling the hole.

best_of(Candidates, Best) :-
    choices(Candidates, Choices),
    best_of(Choices, Candidates, Best).

best_of(t, [Way], Way) :- !.
best_of(Choices, Candidates, Best) :-
    foldl(better_way(Choices), Candidates, none, _-Best).

%!  best_of_each(+Groups, -Bests) is det.
%!  each_resolved(+Ways, -Resolved) is det.
%
%   The same for many answers, whose derivations are relaxed once.

best_of_each(Groups, Bests) :-
    best_of_each(Groups, Choices, Bests),
    (   Choices \== t,
        member(way(Answer, Flat, _), Bests),
        memberchk(choice(_, _, _, _, _, _, _), Flat),
        frozen(Answer, Flat, Frozen),
        append(_, [Literal|Later], Frozen),
        excluded(Literal, Later)
    ->  as_switch(Literal, switch(_-Place, Head-_, _, _)),
        located(Place, fault(refused, "best_proof has no exact interval here: the best proofs of its parts \c
                                       need both ~w and a head that excludes it", [term(Head)]))
    ;   true
    ).

each_resolved(Ways, Resolved) :-
    findall([Way], member(Way, Ways), Groups),
    best_of_each(Groups, _, Resolved).

best_of_each(Groups, Choices, Bests) :-
    append(Groups, Ways),
    choices(Ways, Choices),
    maplist(best_of(Choices), Groups, Bests).

better_way(Choices, way(Answer, Support, Proof), Sofar, Best) :-
    flattened(Support, Choices, Flat),
    frozen(Answer, Flat, Frozen),
    estimate(Frozen, Choices, score(1.0, 1.0, 0), score(Belief, Plausibility, _)),
    (   Sofar = Score-_,
        Score @>= Belief-Plausibility
    ->  Best = Sofar
    ;   fill(Proof, Choices),
        Best = (Belief-Plausibility)-way(Answer, Flat, Proof)
    ).

uses(Support, _, N) :-
    literal_node(Support, N).
uses(_, Proof, N) :-
    proof_node(Proof, N).

literal_node(Support, N) :-
    member(Literal, Support),
    (   Literal = node(N)
    ;   Literal = not(Supports), member(Inner, Supports), literal_node(Inner, N)
    ).

proof_node(node(_, N, Hole), N) :- !,
    var(Hole).
proof_node(Proof, N) :-
    subproofs(Proof, Parts),
    member(Part, Parts),
    proof_node(Part, N).

% Choices maps each node to choice(Score, Support, Proof, Children). Derivations are relaxed until
% none improves. A choice holds its children's choices as they then stood, so it has no cycle.
choices(Ways, Choices) :-
    (   state(nodes, 0)
    ->  Choices = t
    ;   findall(N, ( member(way(_, Support, Proof), Ways), uses(Support, Proof, N) ), Roots),
        reachable(Roots, Nodes),
        empty_assoc(Empty),
        relax(Nodes, Empty, Choices)
    ).

reachable(Roots, Nodes) :-
    setup_call_cleanup(trie_new(Seen),
                       ( visit(Roots, Seen), findall(N, trie_gen(Seen, N), Found) ),
                       trie_destroy(Seen)),
    sort(Found, Nodes).

visit([], _).
visit([N|Rest], Seen) :-
    (   trie_insert(Seen, N)
    ->  findall(Next, ( derivation(N, Support, Proof), uses(Support, Proof, Next) ), Queue, Rest),
        visit(Queue, Seen)
    ;   visit(Rest, Seen)
    ).

relax(Nodes, Choices0, Choices) :-
    foldl(relax_node, Nodes, Choices0, Choices1),
    (   same_term(Choices0, Choices1)
    ->  Choices = Choices1
    ;   relax(Nodes, Choices1, Choices)
    ).

relax_node(N, Choices0, Choices) :-
    findall(Support-Proof, derivation(N, Support, Proof), Found),
    msort(Found, Derivations),          % tables fill in no fixed order
    compared(Derivations),
    foldl(relax_derivation(N), Derivations, Choices0, Choices).

relax_derivation(N, Support-Proof, Choices0, Choices) :-
    findall(Child, proof_node(Proof, Child), Premises),
    (   estimate(Support, Choices0, score(1.0, 1.0, -1), Partial),
        foldl(count_steps(Choices0), Premises, Partial, Score),
        \+ ( get_assoc(N, Choices0, choice(Old, _, _, _)), Old @>= Score )
    ->  fill(Proof, Choices0),
        children(Support, Choices0, Own, Children),
        next(nodes, Id),
        put_assoc(N, Choices0, choice(Score, Own, shared(Id, Proof), Children), Choices)
    ;   Choices = Choices0
    ).

count_steps(Choices, N, score(B, P, Steps0), score(B, P, Steps)) :-
    get_assoc(N, Choices, choice(score(_, _, More), _, _, _)),
    Steps is Steps0 + More.

% Multiplying the parts is exact unless they share a switch. It only has to rank the derivations.
estimate([], _, Score, Score).
estimate([Literal|Literals], Choices, score(B0, P0, S0), Score) :-
    (   Literal = choice(_, _, _, _, _, _, _),
        excluded(Literal, Literals)
    ->  B = 0, P = 0, S = 0
    ;   literal_score(Literal, Choices, score(B, P, S))
    ),
    B1 is B0 * B, P1 is P0 * P, S1 is S0 + S,
    estimate(Literals, Choices, score(B1, P1, S1), Score).

literal_score(switch(_, _, B, P), _, score(B, P, 0)).
literal_score(choice(_, _, _, _, B, P, _), _, score(B, P, 0)).
literal_score(given, _, score(1, 1, 0)).
literal_score(open(_), _, score(1, 1, 0)).
literal_score(node(N), Choices, Score) :-
    get_assoc(N, Choices, choice(Score, _, _, _)).
literal_score(not(Supports), Choices, Score) :-
    foldl(without(Choices), Supports, score(1, 1, 0), Score).

without(Choices, Support, score(B0, P0, S), score(B, P, S)) :-
    estimate(Support, Choices, score(1, 1, 0), score(Belief, Plausibility, _)),
    B is B0 * (1 - Plausibility),
    P is P0 * (1 - Belief).

fill(node(_, N, Hole), Choices) :- !,
    (   var(Hole)
    ->  get_assoc(N, Choices, choice(_, _, Hole, _))
    ;   true
    ).
fill(Proof, Choices) :-
    subproofs(Proof, Parts),
    fill_all(Parts, Choices).

fill_all([], _).
fill_all([Part|Parts], Choices) :-
    fill(Part, Choices),
    fill_all(Parts, Choices).

children([], _, [], []).
children([Literal|Literals], Choices, Own, Children) :-
    (   Literal = node(N)
    ->  get_assoc(N, Choices, Child),
        Own = Rest, Children = [Child|More]
    ;   Literal = open(_)
    ->  Own = Rest, Children = More
    ;   Own = [Literal|Rest], Children = More
    ),
    children(Literals, Choices, Rest, More).

flattened(Support, t, Support) :- !.
flattened(Support, Choices, Flat) :-
    children(Support, Choices, Own, Children),
    empty_assoc(Seen),
    gather(Children, Seen, Lists),
    append([Own|Lists], Flat).

gather([], _, []).
gather([choice(_, Own, shared(Id, _), Children)|Rest], Seen, Lists) :-
    (   get_assoc(Id, Seen, _)
    ->  gather(Rest, Seen, Lists)
    ;   put_assoc(Id, Seen, true, Seen1),
        append([Children, Rest], Queue),
        Lists = [Own|More],
        gather(Queue, Seen1, More)
    ).

%!  observe(+Goal, +Truth, +Supports) is det.
%
%   Condition this call's formulas on Goal, which has those Supports, being `true` or `false`.

observe(Goal, Truth, Supports) :-
    assertz(observed(Goal, Truth, Supports)).

%!  formula(+Roots, -Switches, -Formula) is det.
%
%   Roots has a list of frozen supports for each answer. In Formula a switch or a choice has become
%   its position in Switches and Intervals. It is formula(Intervals, Nodes, Roots, Choices, Given, []),
%   where Choices has [Position, First, Slack] for each choice, and First is the position of the
%   first head met of the same instance. Given has [Goal, Truth, Supports] for each observation.

formula(Roots, Switches, formula(Intervals, Nodes, Numbered, Choices, Given, [])) :-
    findall([Goal, Truth, Supports], observed(Goal, Truth, Supports), Observed),
    Seen = seen(Trie, 0),               % and how many switches it holds
    setup_call_cleanup(trie_new(Trie),
                       ( roots(Roots, Seen, Numbered, Met, Later),
                         observations(Observed, Seen, Given, Later, Queue),
                         described(Met, Queue, Seen, Switches, Intervals, Choices, Found)
                       ),
                       trie_destroy(Trie)),
    sort(Found, Nodes).

% Each literal joins the queue when it is first met. A node's turn brings the literals behind it.
described(Met, Queue, _, [], [], [], []) :-
    Met == Queue,
    !.
described([node(N)|Met], Queue, Seen, Switches, Intervals, Choices, [[N, Numbered]|Nodes]) :- !,
    findall(Support, derivation(N, Support, _), Found),
    sort(Found, Supports),
    supports(Supports, Seen, Numbered, Queue, Longer),
    described(Met, Longer, Seen, Switches, Intervals, Choices, Nodes).
described([Item|Met], Queue, Seen, [Switch|Switches], [[B, P]|Intervals], Choices, Nodes) :-
    ( Item = head(Switch, Choice) -> Choices = [Choice|Rest] ; Switch = Item, Choices = Rest ),
    Switch = switch(_, _, B, P),
    described(Met, Queue, Seen, Switches, Intervals, Rest, Nodes).

observations([], _, []) --> [].
observations([[Goal, Truth, Supports]|Observed], Seen, [[Goal, Truth, Numbered]|Given]) -->
    supports(Supports, Seen, Numbered),
    observations(Observed, Seen, Given).

roots([], _, []) --> [].
roots([Supports|Roots], Seen, [Numbered|Rest]) -->
    supports(Supports, Seen, Numbered),
    roots(Roots, Seen, Rest).

supports([], _, []) --> [].
supports([Support|Supports], Seen, [Numbered|Rest]) -->
    literals(Support, Seen, Numbered),
    supports(Supports, Seen, Rest).

literals([], _, []) --> [].
literals([Literal|Literals], Seen, Numbered) -->
    ( { Literal == given } -> { Numbered = Rest } ; literal(Literal, Seen, First), { Numbered = [First|Rest] } ),
    literals(Literals, Seen, Rest).

literal(node(N), seen(Trie, _), node(N)) -->
    ( { trie_insert(Trie, node(N), N) } -> [node(N)] ; [] ).
literal(not(Supports), Seen, not(Numbered)) -->
    supports(Supports, Seen, Numbered).
literal(open(Text), _, _) -->
    { fault(refused, "~w is an uncertain answer of a table and still has a variable, so it has no \c
                      exact interval; bind its arguments first", [Text]) }.
literal(switch(Id, Instance, B, P), Seen, I) -->
    (   { Seen = seen(Trie, _), trie_lookup(Trie, Id-Instance, I) }
    ->  []
    ;   { positioned(Seen, Id-Instance, I) },
        [switch(Id, Instance, B, P)]
    ).
literal(choice(Id, Instance, Index, Head, B, P, Slack), Seen, I) -->
    (   { Seen = seen(Trie, _), trie_lookup(Trie, Id-Instance-Index, I) }
    ->  []
    ;   { positioned(Seen, Id-Instance-Index, I),
          Seen = seen(Trie, _),
          ( trie_lookup(Trie, Id-Instance, First) -> true ; First = I, trie_insert(Trie, Id-Instance, I) ),
          as_switch(choice(Id, Instance, Index, Head, B, P, Slack), Switch)
        },
        [head(Switch, [I, First, Slack])]
    ).

positioned(Seen, Key, I) :-
    Seen = seen(Trie, I),
    trie_insert(Trie, Key, I),
    Next is I + 1,
    setarg(2, Seen, Next).
