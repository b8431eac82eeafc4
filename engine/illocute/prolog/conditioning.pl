:- module(illocute_conditioning,
          [ conditioned/5               % +KB, +Goal, :Enumerate, :Search, -Ways
          ]).
:- use_module(base).
:- use_module(builtins, [meta/2]).
:- use_module(derivations).
:- use_module(faults).
:- use_module(graph).
:- use_module(load, [provided/2]).
:- use_module(support).
:- use_module(theory, [built_in/1]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2, nth1/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).

/** <module> What evidence/1 and evidence/2 say was observed

Each observed goal is proved like any other. Python then conditions the answers' formula on theirs.
*/

:- meta_predicate conditioned(+, +, 3, 1, -).

%!  conditioned(+KB, +Goal, :Enumerate, :Search, -Ways) is det.
%
%   Ways are those of call(Enumerate, Goal, Search, Ways). If the theory has probabilities and
%   evidence, each also rests on the literal `given`.

conditioned(KB, Goal, Enumerate, Search, Ways) :-
    (   note(_, KB, uncertain, _),
        findall(Observed-Truth, stated(KB, Observed, Truth), Observations),
        Observations \== []
    ->  no_rival_proofs(KB, Goal, Observations),
        % These go first and stand for any goal, so if their proofs are many, all are remembered.
        call(Enumerate, true, illocute_conditioning:way(KB, Observations), Proofs),
        record(Observations, Proofs),
        call(Enumerate, Goal, Search, Found),
        maplist(given, Found, Ways)
    ;   call(Enumerate, Goal, Search, Ways)
    ).

stated(KB, Observed, Truth) :-
    ( Fact = evidence(Stated, Value) ; Fact = evidence(Stated), Value = true ),
    trait(Fact, KB, defined),
    supported(KB:Fact, Support),
    Value \== none,
    (   Support \== []
    ->  fault(refused, "~w is itself uncertain, and evidence must be certain", [term(Fact)])
    ;   \+ ground(Fact)
    ->  misused(Fact, "has a variable")
    ;   \+ memberchk(Value, [true, false])
    ->  misused(Fact, "says neither true nor false")
    ;   unnegated(Stated, Value, Observed, Truth),
        ( is_goal(KB, Observed) -> true ; misused(Fact, "is about no predicate of this knowledge base") )
    ).

unnegated(Stated, Value, Observed, Truth) :-
    (   ( Stated = (\+ Goal) ; Stated = not(Goal) )
    ->  ( Value == true -> Opposite = false ; Opposite = true ),
        unnegated(Goal, Opposite, Observed, Truth)
    ;   Observed = Stated, Truth = Value
    ).

is_goal(KB, Goal) :-
    callable(Goal),
    ( trait(Goal, KB, defined) ; trait(Goal, KB, mentioned) ; built_in(Goal) ; provided(KB, Goal) ),
    !.

misused(Fact, Fault) :-
    fault(error, "~w ~w. In a theory with probabilities, ~w states an observation; if the predicate \c
                  is your own, rename it.", [term(Fact), Fault, name(Fact)]).

% A best proof is chosen before the evidence is weighed, and the evidence might favour another.
no_rival_proofs(KB, Goal, Observations) :-
    (   trait(_, KB, best_proof),
        below(KB, [Goal], Asked),
        findall(Each, member(Each-_, Observations), Goals),
        below(KB, Goals, Observed),
        member(Best, Asked), trait(Best, KB, best_proof),
        cone(KB, [Best], Weighed),
        member(Shared, Weighed), note(Shared, KB, uncertain, _), memberchk(Shared, Observed)
    ->  fault(refused, "evidence that bears on the best_proof predicate ~w has no exact interval",
              [name(Best)])
    ;   true
    ).

below(KB, Goals, Heads) :-
    (   forall(member(Goal, Goals), trait(Goal, KB, defined))
    ->  cone(KB, Goals, Heads)
    ;   findall(Head, trait(Head, KB, defined), Heads)
    ).

way(KB, Observations, way(Number, Frozen)) :-
    nth1(Number, Observations, Observed-_),
    supported(meta(KB, Observed), Support),
    frozen([], Support, Frozen).

record(Observations, Proofs) :-
    findall(Number-Support, member(way(Number, Support), Proofs), Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    record(Observations, 1, Groups).

record([], _, _).
record([Observed-Truth|Observations], Number, Groups) :-
    ( Groups = [Number-Supports|Rest] -> true ; Supports = [], Rest = Groups ),
    observe(Observed, Truth, Supports),
    Next is Number + 1,
    record(Observations, Next, Rest).

given(Way, Given) :-
    Way =.. [way, Answer, Support|Proof],
    Given =.. [way, Answer, [given|Support]|Proof].
