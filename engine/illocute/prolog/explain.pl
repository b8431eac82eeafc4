:- module(illocute_explain,
          [ explanation/5,              % +KB, +Query, +World, +Answer, -Reply
            grounds/3,                  % +KB, +Goal, -Steps
            blame/3,                    % +KB, +Query, +World
            place_of/4                  % +KB, +Goal, +Ref, -Place
          ]).
:- use_module(attempt).
:- use_module(base).
:- use_module(derivations).
:- use_module(graph).
:- use_module(layers).
:- use_module(limits).
:- use_module(load).
:- use_module(modules).
:- use_module(prove).
:- use_module(solve).
:- use_module(state).
:- use_module(support).
:- use_module(theory).
:- use_module(witness).
:- autoload(library(apply), [foldl/4]).
:- autoload(library(assoc), [get_assoc/3, put_assoc/4]).
:- autoload(library(lists), [append/3, member/2, reverse/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).

/** <module> The proof of one answer, and the rules that a goal's proofs generalize to */

%!  explanation(+KB, +Query, +World, +Answer, -Reply) is semidet.
%
%   Answer is proved(Values), proved(Values, World) as witness.pl explains, or
%   proposed(Values, Head, Conditions) by a norm. Reply is
%   explanation(Steps, Switches, Formula), with Steps as steps/5 gives them. Switches describes the
%   uncertain clauses behind all of the answer's proofs.

explanation(KB, Query, World, Answer, Reply) :-
    index_facts(KB),
    attempt(KB, World, explain(KB, Query, Answer, Reply)).

explain(KB, Query, proposed(Wanted, Head, Conditions), explanation(Steps, [], none), _) :-
    prepared(KB, Query, Goal, Names, _, _),
    values(Names, Wanted),
    Goal = Head,
    once(( supported(shown_proof(KB, Conditions, Traced), Support) ; Traced = true, Support = [] )),
    best_of([way([], Support, Traced)], way(_, _, Proof)),
    steps(KB, Goal, Proof, norm, Steps).
explain(KB, Query, proved(Wanted), Reply, Layers) :-
    explain(KB, Query, proved(Wanted, any), Reply, Layers).
explain(KB, Query, proved(Wanted, World), explanation(Steps, Switches, Formula), Layers) :-
    prepared(KB, Query, Goal, Names, _, Notes),
    values(Names, Values),
    ( pure(KB, Notes) -> copy_term(Wanted, Values) ; true ),
    Search = way_to(KB, Goal, Values, Wanted),
    (   setting(KB, uncertain)
    ->  enumerated(KB, Goal, Layers, Search, Every),
        ways_in_world(World, Every, Ways)
    ;   findall(Way, once(call(Search, Way)), Ways)
    ),
    Ways \== [],
    findall(Frozen, ( member(way(_-Bound, Support, _), Ways), frozen(Bound, Support, Frozen) ), All),
    best_of(Ways, way(Proved-Answer, Flat, Proof)),
    ( trait(Goal, KB, best_proof) -> frozen(Proved, Flat, Only), Supports = [Only] ; sort(All, Supports) ),
    checkable_formula(Supports, Answer, Flat, Found, Formula),
    findall(switch(Head, Place), member(switch(_-Place, Head-_, _, _), Found), Switches),
    steps(KB, Proved, Proof, query, Steps).

way_to(KB, Goal, Values, Wanted, way(Goal-Values, Support, Proof)) :-
    supported(shown_proof(KB, Goal, Proof), Support),
    copy_term_nat(Values, Plain),
    Plain =@= Wanted.

% In pure code the answer can be bound first, which spares searching for all the others.
pure(KB, Notes) :-
    \+ ( member(Note, Notes), impure(Note) ),
    findall(Called, member(calls(Called, _), Notes), Goals),
    cone(KB, Goals, Heads),
    \+ ( member(Head, Heads), ( impure(Note), note(Head, KB, Note, _) ; trait(Head, KB, table(moded(_, _))) ) ).

impure(sensitive).
impure(opaque).
impure(cut).

%!  grounds(+KB, +Goal, -Steps) is semidet.
%
%   The steps of Goal's first proof, within the call that is running.

grounds(KB, Goal, Steps) :-
    once(supported(shown_proof(KB, Goal, Traced), Support)),
    best_of([way(Goal, Support, Traced)], way(_, _, Proof)),
    steps(KB, Goal, Proof, query, Steps).

%!  steps(+KB, +Goal, +Proof, +Kind, -Steps) is det.
%
%   Steps is steps(List, Goals, Parts). Each step comes after its premises, which it names by
%   position. What several of their Goals share is there once, in Parts, as Variable=Part.

steps(KB, Goal, Proof, Kind, steps(List, Outlines, Parts)) :-
    concluded(Goal, Kind, Proof, KB, _, seen(0, t, []), seen(_, _, Done)),
    reverse(Done, Pairs),
    pairs_keys_values(Pairs, Goals, List),
    (   acyclic_term(Goals)
    ->  duplicate_term(Goals, Copy),
        '$factorize_term'(Copy, Outlines, Parts)
    ;   Outlines = Goals, Parts = []    % and the bridge refuses it
    ).

% One step for Goal, which may be its proof's only one.
concluded(Goal, Kind, Proof, KB, Position, Seen0, Seen) :-
    premises(Proof, KB, Premises, [], Seen0, Seen1),
    (   Kind == query, Premises = [Position], Seen1 = seen(_, _, [Same-_|_]), Same == Goal
    ->  Seen = Seen1
    ;   emit(Goal-step(Kind, nowhere, [1.0, 1.0], Premises), Position, Seen1, Seen)
    ).

% premises(+Proof, +KB, -Positions, ?Rest, +Seen0, -Seen)
premises(node(_, _, shared(Id, Proof)), KB, Positions, Rest, Seen0, Seen) :- !,
    (   Seen0 = seen(_, Known, _), get_assoc(Id, Known, Own)
    ->  Seen = Seen0
    ;   premises(Proof, KB, Own, [], Seen0, seen(Count, Known0, Done)),
        put_assoc(Id, Known0, Own, Known),
        Seen = seen(Count, Known, Done)
    ),
    append(Own, Rest, Positions).
premises(step(Goal, Ref, Body), KB, [Position|Rest], Rest, Seen0, Seen) :- !,
    premises(Body, KB, Own, [], Seen0, Seen1),
    place_of(KB, Goal, Ref, Place),
    (   Body = computed(_, Interval, _)
    ->  true
    ;   source(Ref, _, _, about(switch(_, B, P), _, _))
    ->  Interval = [B, P]
    ;   Interval = [1.0, 1.0]
    ),
    ( operational(KB, Goal) -> Kind = fact ; Kind = rule ),
    emit(Goal-step(Kind, Place, Interval, Own), Position, Seen1, Seen).
premises(test(Goal, _, _), _, [Position|Rest], Rest, Seen0, Seen) :- !,
    ( ( Goal = (\+ _) ; Goal = not(_) ) -> Kind = negation ; Kind = builtin ),
    emit(Goal-step(Kind, nowhere, [1.0, 1.0], []), Position, Seen0, Seen).
premises(via('$illocute counted'(Goal, Count), Rows), KB, [Position|Rest], Rest, Seen0, Seen) :- !,
    premises(Rows, KB, Own, [], Seen0, Seen1),
    emit(Goal-step(aggregate(Count), nowhere, [1.0, 1.0], Own), Position, Seen1, Seen).
premises(via('$illocute row'(Goal), Proof), KB, [Position|Rest], Rest, Seen0, Seen) :- !,
    concluded(Goal, query, Proof, KB, Position, Seen0, Seen).
premises(else(Failed, Proof), KB, Positions, Rest, Seen0, Seen) :- !,
    premises((test(\+ Failed, _, _), Proof), KB, Positions, Rest, Seen0, Seen).
premises(Proof, KB, Positions, Rest, Seen0, Seen) :-
    subproofs(Proof, Parts),
    foldl(part_premises(KB), Parts, Positions-Seen0, Rest-Seen).

part_premises(KB, Part, Positions-Seen0, Rest-Seen) :-
    premises(Part, KB, Positions, Rest, Seen0, Seen).

emit(Own-Step, Position, seen(Position, Known, Done), seen(Count, Known, [Goal-Step|Done])) :-
    by_own_name(Own, Goal),
    Count is Position + 1.

%!  place_of(+KB, +Goal, +Ref, -Place) is det.

place_of(KB, Goal, Ref, Place) :-
    (   source(Ref, _, _, about(_, Found, _))
    ->  Place = Found
    ;   fact_place(KB, Goal, Found)
    ->  Place = Found
    ;   Place = nowhere
    ).

%!  blame(+KB, +Query, +World) is det.
%
%   Native code raised an error. Raise it again from the prover, which knows the rule's line.

blame(KB, Query, World) :-
    attempt(KB, World, replayed(KB, Query)).

replayed(KB, Query, _) :-
    prepared(KB, Query, Goal, _, _, _),
    with_output_to(string(_), within_inferences(forall(proof(KB, Goal, _), true), 2 000 000, _)).
