:- module(illocute_witness,
          [ checkable_formula/5,        % +Supports, +Answer, +Best, -Switches, -Formula
            ways_in_world/3             % +World, +Ways, -Possible
          ]).
:- use_module(derivations).
:- use_module(state).
:- use_module(support).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [member/2]).

/** <module> Showing only a proof that can hold

A best proof is chosen by an estimate. Its parts may yet exclude each other, or the evidence. Only the
formula can tell, so Python checks it. If it cannot hold, Python finds a world in which the answer does,
and asks for the best proof there. A world is the list of the keys of the switches that are on.
*/

:- dynamic on/1.

%!  checkable_formula(+Supports, +Answer, +Best, -Switches, -Formula) is det.
%
%   Formula is that of Supports. If the support Best is in doubt, it is a second root, and Formula has
%   each switch's key.

checkable_formula(Supports, Answer, Best, Switches, Formula) :-
    frozen(Answer, Best, Frozen),
    (   product(Frozen, _, Plausibility),
        Plausibility > 0
    ->  formula([Supports], Switches, Formula)
    ;   formula([Supports, [Frozen]], Switches, formula(Intervals, Nodes, Roots, Choices, Given, [])),
        maplist(key, Switches, Keys),
        Formula = formula(Intervals, Nodes, Roots, Choices, Given, Keys)
    ).

% A context's clauses are numbered anew in each call. Two that differ only by number say the same.
key(switch(Number-Place, Instance, B, P), Key) :-
    ( Place == context -> Clause = context ; Clause = Number ),
    variant_sha1(switch(Clause, Instance, B, P), Key).

%!  ways_in_world(+World, +Ways, -Possible) is det.
%
%   Keep the ways that hold in World, and only such derivations of the nodes that do. World can be `any`.

ways_in_world(any, Ways, Ways) :- !.
ways_in_world(Keys, Ways, Possible) :-
    set_state(tabled, true),
    forall(member(Key, Keys), assertz(on(Key))),
    include(way_holds, Ways, Possible),
    findall(Ref, ( clause(derivation(N, Support, _), true, Ref), node_holds(N), \+ holds(Support) ), Refs),
    forall(member(Ref, Refs), erase(Ref)).

way_holds(way(_-Answer, Support, _)) :-
    frozen(Answer, Support, Frozen),
    holds(Frozen).

:- table node_holds/1.

node_holds(N) :-
    derivation(N, Support, _),
    holds(Support).

holds([]).
holds([Literal|Literals]) :-
    (   Literal = node(N)
    ->  node_holds(N)
    ;   Literal = not(Supports)
    ->  \+ ( member(Support, Supports), holds(Support) )
    ;   as_switch(Literal, Switch)
    ->  key(Switch, Key),
        on(Key)
    ;   true
    ),
    holds(Literals).
