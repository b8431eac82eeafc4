:- module(illocute_prove,
          [ proof/3,                    % +KB, +Goal, -Proof
            shown_proof/3               % +KB, +Goal, -Proof
          ]).
:- use_module(annotations, [turned/3]).
:- use_module(base).
:- use_module(faults).
:- use_module(goals, [closed/2]).
:- use_module(layers).
:- use_module(problog, [findall_code/4]).
:- use_module(support).
:- use_module(theory).
:- use_module(translate).
:- autoload(modules, [resolved/4]).
:- autoload(library(aggregate), [aggregate/3, aggregate/4, aggregate_all/3, aggregate_all/4]).

/** <module> Proofs, built on demand by interpreting the clauses as written

A proof has the shape of the body that it proves:

  - step(Goal, Ref, Body): Goal follows from the clause Ref;
  - test(Goal, AsCalled, Support): a built-in or a negation, run natively;
  - node(Goal, N, Hole): an answer from a table, until best_of/2 fills Hole with shared(Id, Proof);
  - via(Goal, Proof): Goal, such as once/1 or call/2, expanded into what Proof proves;
  - computed(Intervals, Bounds, Proof): the body of a clause that computed its own interval;
  - `true`, (A, B), left(A), right(B), then(If, Then) and else(If, Else).
*/

%!  proof(+KB, +Goal, -Proof) is nondet.

proof(KB, Goal, Proof) :-
    local_cut(Goal, KB, nowhere, Proof).

%!  shown_proof(+KB, +Goal, -Proof) is nondet.
%
%   A proof to read, and not to generalize. An aggregate is via('$illocute counted'(Goal, Count),
%   Rows), where Rows joins a via('$illocute row'(Solution), Proof) for each of its first solutions.

shown_proof(KB, Goal, Proof) :-
    b_setval(illocute_shown, true),
    proof(KB, Goal, Proof).

local_cut(Goal, KB, Place, Proof) :-
    prolog_current_choice(Choice),
    prove(Goal, in(KB, Place, Choice), Proof).

prove(Goal, in(_, Place, _), _) :-
    var(Goal), !,
    located(Place, throw(error(instantiation_error, context(system:call/1, _)))).
prove(true, _, true) :- !.
prove(!, in(_, _, Choice), true) :- !,
    prolog_cut_to(Choice).
prove((A, B), In, (ProofA, ProofB)) :- !,
    (   cuts(B)
    ->  committed(prove(A, In, ProofA))
    ;   prove(A, In, ProofA)
    ),
    prove(B, In, ProofB).
prove((If -> Then ; Else), In, Proof) :- !,
    (   condition(If, In, Held)
    ->  Proof = then(Held, Rest), prove(Then, In, Rest)
    ;   as_called(If, Failed), Proof = else(Failed, Rest), prove(Else, In, Rest)
    ).
prove((If *-> Then ; Else), In, Proof) :- !,
    (   condition(If, In, Held)
    *-> Proof = then(Held, Rest), prove(Then, In, Rest)
    ;   as_called(If, Failed), Proof = else(Failed, Rest), prove(Else, In, Rest)
    ).
prove((A ; B), In, Proof) :- !,
    (   Proof = left(Branch), prove(A, In, Branch)
    ;   Proof = right(Branch), prove(B, In, Branch)
    ).
prove((If -> Then), In, Proof) :- !,
    prove((If -> Then ; fail), In, Proof).
prove((If *-> Then), In, Proof) :- !,
    prove((If *-> Then ; fail), In, Proof).
prove(Goal, in(KB, Place, _), Proof) :-
    (   callable(Goal),
        ( trait(Goal, KB, defined) ; trait(Goal, KB, mentioned), \+ note(_, KB, library(Goal), _) )
    ->  layers(KB, Goal, Layers),
        through(Layers, resolve(KB), Goal, Proof)
    ;   callable(Goal),
        located(Place, unrolled(Goal, KB, Body))
    ->  Proof = via(Body, Inner),
        local_cut(Body, KB, Place, Inner)
    ;   nb_current(illocute_shown, true),
        aggregation(Goal, Generator, Groups, Over, Replay)
    ->  located(Place, counted(Goal, Generator, Groups, Over, Replay, KB, Proof))
    ;   as_called(Goal, Called),
        Proof = test(Goal, Called, Support),
        supported(located(Place, illocute_builtins:meta(KB, Goal)), Support),
        rely_on(Support)
    ).

resolve(KB, Goal, step(Goal, Ref, Proof)) :-
    prolog_current_choice(Choice),
    clause(KB:Goal, Code, Ref),
    (   source(Ref, Head, Body, about(Switch, Place, _))
    ->  switch_goal(Switch, Head, Body, Turn),
        ( \+ \+ note(Goal, KB, opaque, Ref) -> closed(Body, Goals) ; Goals = Body ),
        Head = Goal,
        prove(Goals, in(KB, Place, Choice), Inner),
        turned(Turn, Inner, Proof)
    ;   Code == true,
        Proof = true
    ).

% Copying a long list at each step along it would take quadratic time, and only a rule needs it.
as_called(Goal, Called) :-
    (   nb_current(illocute_shown, true),
        \+ '$term_size'(Goal, 500, _)
    ->  Called = Goal
    ;   copy_term_nat(Goal, Called)
    ).

condition(If, in(KB, Place, _), Proof) :-
    committed(local_cut(If, KB, Place, Proof)).

committed(Goal) :-
    begin_commit(first, Saved),
    call(Goal),
    end_commit(Saved, "a cut").

% aggregation(+Goal, -Generator, -Groups, -Over, -Replay): Replay is Goal with Over for Generator.
% Groups says whether it has a solution for each value of Generator's free variables.
aggregation(findall(T, G, R), G, false, O, findall(T, O, R)).
aggregation(findall(T, G, R, Tail), G, false, O, findall(T, O, R, Tail)).
aggregation(aggregate_all(S, G, R), G, false, O, aggregate_all(S, O, R)).
aggregation(aggregate_all(S, D, G, R), G, false, O, aggregate_all(S, D, O, R)).
aggregation(bagof(T, G, R), G, true, O, bagof(T, O, R)).
aggregation(setof(T, G, R), G, true, O, setof(T, O, R)).
aggregation(aggregate(S, G, R), G, true, O, aggregate(S, O, R)).
aggregation(aggregate(S, D, G, R), G, true, O, aggregate(S, D, O, R)).

% The generator runs once, since it may have effects, and the aggregate then reads its solutions.
counted(Goal, Generator, Groups, Over, Replay, KB, via('$illocute counted'(Goal, Count), Shown)) :-
    unquantified(Generator, Hidden, Inner),
    (   Goal = findall(_, _, _),
        setting(KB, uncertain)
    ->  findall_code(Inner-Proof, local_cut(Inner, KB, nowhere, Proof), All, Findall),
        call(Findall)
    ;   findall(Inner-Proof, committed(local_cut(Inner, KB, nowhere, Proof)), All)
    ),
    Row = '$member'(Inner-Unused, All),
    ( Groups == true -> Over = [Hidden, Unused, All]^Row ; Over = Row ),
    call(Replay),
    ( Groups == true -> findall(Inner-Unused, Row, Rows) ; Rows = All ),
    length(Rows, Count),
    first_rows(Rows, 10 000, Shown).

unquantified(Goal, Hidden, Inner) :-
    (   nonvar(Goal), Goal = Variables^Rest
    ->  Hidden = [Variables|More],
        unquantified(Rest, More, Inner)
    ;   Hidden = [], Inner = Goal
    ).

first_rows(Rows, Room, Shown) :-
    (   Room > 0, Rows = [Solution-Proof|Rest]
    ->  Shown = (via('$illocute row'(Solution), Proof), More),
        Less is Room - 1,
        first_rows(Rest, Less, More)
    ;   Shown = true
    ).

% The library predicates whose inner goals are worth showing.
unrolled(Goal, _, Body) :-
    expansion(Goal, Body),
    Body \= (\+ _),
    !.
unrolled(Module:Goal, KB, Body) :-
    resolved(KB, Module:Goal, Body, _),
    \+ subsumes_term(_:_, Body),
    !.
unrolled(given(Fact), KB, Fact) :-
    callable(Fact),
    trait(Fact, KB, defined),
    \+ internal(Fact).
unrolled(Goal, _, Body) :-
    Goal =.. [maplist, Closure, First|Others],
    is_list(First),
    (   First == []
    ->  findall([], '$member'(_, Others), Empties),
        Others = Empties,
        Body = true
    ;   firsts([First|Others], Heads, Tails),
        Call =.. [call, Closure|Heads],
        Rest =.. [maplist, Closure|Tails],
        Body = (Call, Rest)
    ).

firsts([], [], []).
firsts([[Head|Tail]|Lists], [Head|Heads], [Tail|Tails]) :-
    firsts(Lists, Heads, Tails).
