:- module(illocute_layers,
          [ through/4,                  % +Layers, :Runner, +Goal, -Proof
            by_answer/2,                % +Ways, -Groups
            declare_moded/3             % +KB, +Modes, -Table
          ]).
:- use_module(base).
:- use_module(derivations).
:- use_module(faults).
:- use_module(loops).
:- use_module(sizes).
:- use_module(state).
:- use_module(support).
:- use_module(theory, [layers/3]).

/** <module> What happens between a call and a predicate's clauses

A predicate can be watched for loops, remembered, tabled, or reduced to each answer's best proof.
The clauses are run by a Runner, called as call(Runner, Goal, Proof): natively, by a compiled
group, or by the prover. So all three see the same answers in the same order.
*/

:- meta_predicate through(+, 2, +, -).
:- dynamic remembered/2.

% The first clause of a predicate with layers calls these two. native/3 steps past that clause.
intercepts :-
    (   state(bypass, true)
    ->  set_state(bypass, false),
        fail
    ;   true
    ).

enter(KB, Goal) :-
    layers(KB, Goal, Layers),
    through(Layers, native(KB), Goal, _).

native(KB, Goal, untraced) :-
    ( trait(Goal, KB, layers(_)) -> set_state(bypass, true) ; true ),
    KB:Goal.

%!  through(+Layers, :Runner, +Goal, -Proof) is nondet.

through([], Runner, Goal, Proof) :-
    call(Runner, Goal, Proof).
through([Layer|Layers], Runner, Goal, Proof) :-
    layer(Layer, Layers, Runner, Goal, Proof).

layer(watch(_), Layers, Runner, Goal, Proof) :-
    watched(Goal, through(Layers, Runner, Goal, Proof)).
layer(spy, Layers, Runner, Goal, Proof) :-
    looked_up(Goal),
    through(Layers, Runner, Goal, Proof).
layer(best, Layers, Runner, Goal, Proof) :-
    (   scope(table),
        Layers = [table(_)]             % the call that completes the table will choose
    ->  through(Layers, Runner, Goal, Proof)
    ;   findall(Way, ( set_state(choosing, true), way(Layers, Runner, Goal, Way) ), Ways),
        by_answer(Ways, Groups),
        best_of_each(Groups, Bests),
        '$member'(Best, Bests),
        take(Best, Goal, Proof)
    ).
layer(memo, Layers, Runner, Goal, Proof) :-
    (   ( scope(first) ; state(choosing, true), Layers == [] ; \+ term_attvars(Goal, []) )
    ->  through(Layers, Runner, Goal, Proof)
    ;   memo(Layers, Runner, Goal, Ways),
        '$member'(Way, Ways),
        take(Way, Goal, Proof)
    ).
layer(table(Modes), _, Runner, Goal, Proof) :-
    state(ancestors, Above),
    (   Above = Depth-t(_, _, _, _, _)  % a goal that comes again inside a table is no loop: the table ends it
    ->  set_state(ancestors, Depth-t)
    ;   true
    ),
    tabled(Modes, Runner, Goal, Proof),
    set_state(ancestors, Above).

tabled(Modes, Runner, Goal, Proof) :-
    flattenable(Goal),
    (   scope(table)
    ->  Source = open
    ;   Source = complete,
        set_state(tabled, true)
    ),
    (   Modes \== variant
    ->  from_table(Source, Goal, moded_answer(Modes, Runner, Goal, Node), Node),
        use_node(Node, Goal, Proof)
    ;   Runner = _:native(KB),
        \+ setting(KB, uncertain)
    ->  (   Source == open
        ->  plain_answer(KB, Goal)
        ;   ground(Goal)
        ->  completed(plain_answer(KB, Goal), Goal)
        ;   from_table(complete, Goal, plain_answer(KB, Goal), none)
        )
    ;   from_table(Source, Goal, answer(Runner, Goal, Node), Node),
        use_node(Node, Goal, Proof)
    ).

% An answer is the list of its call's variables, which is cheaper to copy than the whole goal.
way(Layers, Runner, Goal, way(Answer, Support, Proof)) :-
    term_variables(Goal, Answer),
    ( scope(table) -> within(all) ; true ),
    supported(through(Layers, Runner, Goal, Traced), Support),
    ( Runner = _:native(_) -> Proof = untraced ; Proof = Traced ).

take(way(Answer, Support, Proof), Goal, Proof) :-
    term_variables(Goal, Answer),
    rely_on(Support).

%!  by_answer(+Ways, -Groups) is det.
%
%   Group the terms whose first arguments are variants, in order of first appearance.

by_answer([], []) :- !.
by_answer([Way], [[Way]]) :- !.
by_answer(Ways, Groups) :-
    keyed(Ways, 0, Keyed),
    keysort(Keyed, Sorted),
    runs(Sorted, Runs),
    keysort(Runs, Ordered),
    values(Ordered, Groups).

keyed([], _, []).
keyed([Way|Ways], I, [Key-(I-Way)|Keyed]) :-
    arg(1, Way, Answer),
    order_key(Answer, Key),
    Next is I + 1,
    keyed(Ways, Next, Keyed).

order_key(Answer, Key) :-
    (   ground(Answer)
    ->  Key = Answer
    ;   copy_term_nat(Answer, Key),
        numbervars(Key, 0, _, [functor_name('$illocute variable')])
    ).

runs([], []).
runs([Key-(I-Way)|Keyed], [I-[Way|Same]|Runs]) :-
    same_key(Keyed, Key, Same, Rest),
    runs(Rest, Runs).

same_key([Other-(_-Way)|Keyed], Key, [Way|Same], Rest) :-
    Other == Key,
    !,
    same_key(Keyed, Key, Same, Rest).
same_key(Rest, _, [], Rest).

values([], []).
values([_-Value|Pairs], [Value|Values]) :-
    values(Pairs, Values).

% Remembering merges the many ways to an uncertain answer, and unlike a table keeps Prolog's order.
memo(Layers, Runner, Goal, Ways) :-
    flattenable(Goal),
    variant_sha1(Runner-Goal, Key),
    (   remembered(Key, Found)
    ->  ( Found == pending -> retry(loop(Goal, certain)) ; Ways = Found )
    ;   assertz(remembered(Key, pending), Ref),
        findall(Way, merged_way(Layers, Runner, Key, Goal, Way), Ways),
        erase(Ref),
        assertz(remembered(Key, Ways))
    ).

merged_way(Layers, Runner, Key, Goal, Merged) :-
    way(Layers, Runner, Goal, Way),
    Way = way(Answer, Support, Proof),
    (   ( Support == [] ; Layers \== [] ; \+ ground(Answer) )
    ->  Merged = Way
    ;   state(nodes, Before),
        derived(Key, Answer, Support, Proof, node(N)),
        N > Before,
        ( Proof == untraced -> Hole = untraced ; Hole = node(Goal, N, _) ),
        Merged = way(Answer, [node(N)], Hole)
    ).

% Past this many nodes an answer is an error, and not a trie that takes for ever to build.
:- table (plain_answer/2, answer/3) as answer_abstract(10 000 000).

plain_answer(KB, Goal) :-
    native(KB, Goal, _).

answer(Runner, Goal, Node) :-
    variant_sha1(Runner-Goal, Call),
    supported(call(Runner, Goal, Proof), Support),
    flattenable(Goal),
    derived(Call, Goal, Support, Proof, Node).

% A table's order differs from run to run, so callers outside it get the standard order.
from_table(open, _, Lookup, _) :-
    b_getval(illocute_support, Support),
    call(Lookup),                       % may resume later, in another branch's support
    b_setval(illocute_support, Support),
    within(table).
from_table(complete, Goal, Lookup, Node) :-
    term_variables(Goal, Variables),
    ( Variables = [Only] -> Answer = Only ; Answer =.. [answer|Variables] ),
    ( Node == none -> Entry = Answer ; Entry = Answer-Node ),
    completed(Lookup, Goal),
    findall(Entry, Lookup, Found),
    (   Node == none,
        ground(Found)
    ->  sort(Found, Answers),
        compared(Answers),
        '$member'(Answer, Answers)
    ;   ( Node == none -> findall(Each-none, '$member'(Each, Found), Nodes) ; Nodes = Found ),
        keyed(Nodes, 0, Keyed),
        findall(Key-Pair, '$member'(Key-(_-Pair), Keyed), Pairs),
        sort([2, 2], @=<, Pairs, CertainFirst),
        sort(1, @<, CertainFirst, Answers),
        compared(Answers),
        '$member'(_-(Answer-Node), Answers)
    ).

% The table is complete and has an answer. A lookup that suspends is waiting for a table that is
% itself waiting for this lookup. It is failed before the fault, since Prolog complains otherwise.
completed(Lookup, Goal) :-
    duplicate_term(waits(false), Waits),
    (   \+ \+ ( within(table),
                reset(Lookup, _, Continuation),
                ( Continuation == 0 -> true ; nb_setarg(1, Waits, true), fail )
              ),
        Waits = waits(false)
    ->  true
    ;   Waits = waits(true),
        fault(refused, "~w depends on itself through negation, a cut or an aggregate, so it has \c
                        no exact meaning", [term(Goal)])
    ).

%!  declare_moded(+KB, +Modes, -Table) is det.
%
%   Table names a predicate that Prolog tables with Modes, such as path(_, _, min).

declare_moded(KB, Modes, KB:Name) :-
    variant_sha1(Modes, Hash),
    atom_concat('$illocute table ', Hash, Name),
    Modes =.. [Predicate|Kinds],
    length(Kinds, Arity),
    length(Arguments, Arity),
    Goal =.. [Predicate|Arguments],
    Head =.. [Name, Runner|Arguments],
    Spec =.. [Name, _|Kinds],
    (   clause(KB:Head, _)
    ->  true
    ;   table(KB:Spec),
        functor(Head, _, Width),
        dynamic(KB:Name/Width),
        assertz(KB:(Head :- illocute_layers:moded_derivation(Runner, Goal)))
    ).

moded_answer(moded(_, KB:Name), Runner, Goal, Node) :-
    Goal =.. [_|Arguments],
    Lookup =.. [Name, Runner|Arguments],
    KB:Lookup,
    known_node(moded, Goal, Node).

moded_derivation(Runner, Goal) :-
    supported(( call(Runner, Goal, Proof), assuming_nothing("a table with modes") ), []),
    derived(moded, Goal, [], Proof, _).
