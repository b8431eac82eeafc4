:- module(illocute_loops,
          [ may_loop/2,                 % +KB, +Goal
            watch_all/1,                % +KB
            watched/2,                  % +Goal, :Run
            suspect/3                   % +KB, +Goal, +Rank
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(graph).
:- use_module(sizes).
:- use_module(state).
:- use_module(support).
:- use_module(theory).
:- autoload(library(assoc), [get_assoc/3, put_assoc/4]).

/** <module> Noticing that a search has met a variant of an ancestor goal

Checking every call would make all searches several times slower. So a predicate is always watched
only if it is left-recursive or has looped before. The others are watched in an attempt of their own,
once a plain one has taken long. That starts from the beginning, so it always finds the same loop.
*/

:- meta_predicate watched(+, 0).

% A caller that wants only some solutions may stop a repeating goal, as in once((nat(N), N > 5)).
% Stock Prolog answers that, so the goal gets this many inferences before it counts as a loop.
patience(100 000).

%!  may_loop(+KB, +Goal) is semidet.
%
%   Goal can reach a cycle of calls that nothing is known to end.

may_loop(KB, Goal) :-
    ( trait(Goal, KB, defined) -> cone(KB, [Goal], Heads) ; findall(Own, has_rules(Own, KB), Heads) ),
    setup_call_cleanup(trie_new(Visited),
                       \+ forall('$member'(Head, Heads), acyclic(KB, Visited, Head)),
                       trie_destroy(Visited)).

acyclic(KB, Visited, Head) :-
    (   trie_lookup(Visited, Head, Status)
    ->  Status == done
    ;   trie_insert(Visited, Head, open),
        forall(unguarded_call(KB, Head, Callee), acyclic(KB, Visited, Callee)),
        trie_update(Visited, Head, done)
    ).

unguarded_call(KB, Head, Callee) :-
    layers(KB, Head, Layers),
    \+ memberchk(table(_), Layers),
    \+ memberchk(watch(_), Layers),
    ( progresses(KB, Head) -> Spared = Head ; Spared = [] ),
    calls(KB, Head, Callee),
    Callee \=@= Spared.

% In one argument, each call of the predicate to itself takes a part of a term, or counts.
progresses(KB, Head) :-
    \+ unbounded(KB, Head),
    findall(Own-Body, ( note(Head, KB, calls(Head, _), Ref), source(Ref, Own, Body, _) ), Clauses),
    Clauses \== [],
    arg(N, Head, _),
    '$member'(Way, [shrinks, counts(+), counts(-)]),
    forall('$member'(Own-Body, Clauses),
           ( arg(N, Own, Before),
             once(within(Body, Head, _)),
             forall(within(Body, Head, Call), ( arg(N, Call, After), step(Way, Before, After, Body) ))
           )),
    !.

step(shrinks, Before, After, _) :-
    compound(Before),
    var(After),
    term_variables(Before, Parts),
    among(Parts, After).
step(counts(Sign), Before, After, Body) :-
    within(Body, _ is _, Result is Sum),
    Result == After,
    compound(Sum),
    compound_name_arguments(Sum, Sign, [Counter, Step]),
    Counter == Before,
    integer(Step), Step > 0.

% Part is a subterm of Term with the name and arity of Model.
within(Term, Model, Part) :-
    compound(Term),
    ( subsumes_term(Model, Term), Part = Term ; arg(_, Term, Inner), within(Inner, Model, Part) ).

%!  watch_all(+KB) is det.

watch_all(KB) :-
    forall(( trait(Head, KB, defined), has_rules(Head, KB) ),
           (   once(calls(KB, Head, _)),
               layers(KB, Head, Layers),
               \+ memberchk(watch(_), Layers)
           ->  install_layers(KB, Head, [watch(always)|Layers])
           ;   true
           )).

%!  watched(+Goal, :Run) is nondet.

watched(Goal, Run) :-
    (   \+ state(watch, never)
    ->  state(ancestors, Above),
        descend(Goal, Above, Below),
        set_state(ancestors, Below),
        call(Run),
        set_state(ancestors, Above)
    ;   call(Run)
    ).

descend(Goal, Depth-Ancestors, Deeper-More) :-
    Deeper is Depth + 1,
    ( Deeper /\ Depth =:= 0 -> state(kb, KB), suspect(KB, Goal, Deeper) ; true ),
    (   signature(Goal, Key)
    ->  statistics(inferences, Now),
        (   get_assoc(Key, Ancestors, Since)
        ->  repeated(Goal, Since, Now),
            More = Ancestors
        ;   put_assoc(Key, Ancestors, Now, More)
        )
    ;   More = Ancestors
    ).

% After a side effect the same goal can take another course.
signature(Goal, Key) :-
    state(effects, Effects),
    acyclic_term(Goal),
    term_attvars(Goal, []),
    flattenable(Goal),
    variant_sha1(Effects-Goal, Key).

repeated(Goal, Since, Now) :-
    state(kb, KB),
    (   \+ setting(KB, careful)         % only careful code keeps the scope
    ->  retry(careful)
    ;   ( scope(all) ; scope(table) )
    ->  retry(loop(Goal, certain))
    ;   patience(Patience),
        Now - Since > Patience
    ->  retry(loop(Goal, likely))
    ;   true
    ).

%!  suspect(+KB, +Goal, +Rank) is det.
%
%   If the call gives up, it names the goal of highest rank: one that has met itself, or else about
%   the deepest that was watched.

suspect(KB, Seen, Rank) :-
    b_getval(illocute_clock, Clock),
    (   Clock = clock(_, _, _, Old),
        \+ ( Old = suspect(Higher, _, _), Higher >= Rank )
    ->  Seen =.. [Name|Arguments],
        blanked(Arguments, Shown),
        Goal =.. [Name|Shown],
        shown(Goal, Text),
        (   ( note(Goal, KB, calls(Goal, _), Ref) ; note(Goal, KB, _, Ref) ),
            source(Ref, _, _, about(_, Place, _))
        ->  true
        ;   Place = nowhere
        ),
        nb_setarg(4, Clock, suspect(Rank, Text, Place))
    ;   true
    ).

% A huge argument would take long to print.
blanked([], []).
blanked([Argument|Arguments], [Shown|Rest]) :-
    (   \+ '$term_size'(Argument, 1000, _)
    ->  true
    ;   atom(Argument), atom_length(Argument, Length), Length > 1000
    ->  true
    ;   copy_term_nat(Argument, Shown)
    ),
    blanked(Arguments, Rest).
