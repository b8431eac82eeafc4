:- module(illocute_attempt, [attempt/3]).
:- use_module(base).
:- use_module(context).
:- use_module(faults).
:- use_module(graph).
:- use_module(groups).
:- use_module(libraries).
:- use_module(limits).
:- use_module(loops).
:- use_module(state).
:- use_module(theory).

/** <module> Running one call in a world of its own

A call runs in a snapshot, which holds its context and hides its changes from everyone else. It
first runs as plain Prolog. If that turns out to loop, or to enumerate very many uncertain proofs,
it starts again with a new plan(Layers, Watch, Hurry).
*/

:- meta_predicate attempt(+, +, 1).

%!  attempt(+KB, +World, :Action) is semidet.
%
%   Call call(Action, Layers), where Layers lists the Head-Layer pairs added for this attempt.
%   World is now(Facts), or past(Version, Facts, Drawn) to repeat an earlier call.

attempt(KB, World, Action) :-
    attempt(KB, World, plan([], sampled, false), Action).

attempt(KB, World, Plan, Action) :-
    (   in_isolation(KB, run(KB, World, Plan, Action, Tabled), Ball)
    ->  ( Tabled == false -> true ; forget_tables )
    ;   forget_tables,
        fail
    ),
    (   var(Ball)
    ->  true
    ;   reason(Ball, Reason),
        revised(Reason, KB, Plan, Next)
    ->  attempt(KB, World, Next, Action)
    ;   reason(Ball, overflow)
    ->  out_of(memory)
    ;   throw(Ball)
    ).

reason(illocute_retry(Reason), Reason).
reason(error(resource_error(_), _), overflow).
reason(error(existence_error(procedure, Module:Indicator), _), unloaded) :-
    \+ setting(Module, version(_)),     % a limit stopped the autoloader; this is not a rule's fault
    autoloaded(Module:Indicator).

run(KB, World, plan(Layers, Watch, Hurry), Action, Tabled) :-
    (   World = now(Facts)
    ->  begin(KB, [])
    ;   World = past(Version, Facts, Drawn),
        begin(KB, Drawn),
        (   setting(KB, version(Version))
        ->  true
        ;   rewind(KB, Version),
            retractall(setting(KB, version(_))),
            set(KB, version(Version))
        )
    ),
    add_layers(Layers, KB),
    ( Watch == always -> watch_all(KB, always) ; true ),
    suppose(KB, Facts),
    set_state(watch, Watch),            % no window may open on a world that is half made,
    (   Hurry == false
    ->  call(Action, Layers)
    ;   with_half_the_time(call(Action, Layers))
    ),
    state(tabled, Tabled),
    b_setval(illocute_state, none).     % nor once the snapshot has ended

add_layers([], _).
add_layers([Head-Layer|Rest], KB) :-
    layers(KB, Head, Present),
    install_layers(KB, Head, [Layer|Present]),
    add_layers(Rest, KB).

revised(welcome(Fact, Switch), KB, Plan, Plan) :-
    exclusively(KB, welcome(KB, Fact, Switch)).
revised(careful, KB, plan(Layers, _, Hurry), plan(Layers, sampled, Hurry)) :-
    exclusively(KB, ( make_careful(KB, careful), forget_groups(KB, _) )).
revised(loop(Goal, Certainty), KB, plan(Layers0, Watch, Hurry0), plan(Layers, Watch, Hurry)) :-
    looping(KB, Goal),
    ( trait(Goal, KB, loops) -> true ; exclusively(KB, loops(KB, Goal)) ),
    component(KB, Goal, Cycle),
    findall(Head-table(variant), '$member'(Head, Cycle), Layers, Layers0),
    ( Certainty == likely -> Hurry = true ; Hurry = Hurry0 ).
revised(many_proofs(Goal), KB, plan(Layers0, Watch, Hurry), plan([Mark|Layers], Watch, Hurry)) :-
    Mark = '$illocute patient'-memo,
    findall(Head-memo, worth_remembering(KB, Goal, Head), Layers, Layers0).
revised(suspect(Head), _, plan(Layers, Watch, Hurry), plan([Head-watch(always)|Layers], Watch, Hurry)).
revised(unloaded, _, Plan, Plan).
revised(impatient, _, _, plan([], never, false)).
revised(overflow, _, plan(Layers, Watch, Hurry), Next) :-
    (   Hurry == true                   % the loop was only likely, and its table does not end
    ->  Next = plan([], never, false)
    ;   Watch == sampled,
        Layers == [],
        get_time(Now),
        b_getval(illocute_clock, clock(_, Start, _, _)),
        Now - Start < 1                 % too soon for the windows to have seen much
    ->  Next = plan(Layers, always, false)
    ).

loops(KB, Goal) :-
    (   trait(Goal, KB, loops)
    ->  true
    ;   mark(KB, Goal, loops),
        install_layers(KB, Goal, []),
        forget_groups(KB, Goal)
    ).

% Not a predicate with side effects below it, nor one that shares a cycle with a declared table.
worth_remembering(KB, Goal, Head) :-
    findall(P, ( note(P, KB, uncertain, _) ; trait(P, KB, uncertain) ), Uncertain),
    findall(P, ( note(P, KB, changes(_), _) ; note(P, KB, mutates, _) ), Changing),
    callers(KB, Uncertain, Weighed),
    ( Changing == [] -> Impure = [] ; callers(KB, Changing, Impure) ),
    findall(P, ( trait(Tabled, KB, table(_)), component(KB, Tabled, Ps), '$member'(P, Ps) ), Cyclic),
    ( trait(Goal, KB, defined) -> cone(KB, [Goal], Reached) ; Reached = Weighed ),
    '$member'(Head, Reached),
    has_rules(Head, KB),
    \+ \+ memberchk(Head, Weighed),
    \+ memberchk(Head, Impure),
    \+ memberchk(Head, Cyclic).
