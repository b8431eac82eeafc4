:- module(illocute_attempt, [attempt/3, only_watches/1]).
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
first runs as plain Prolog. If that takes long, loops, or enumerates very many uncertain proofs, it
starts again with a new plan(Layers, Watch). Watch says what happens at a time on the call's clock:

  - after(Due): plain search, until it is due to be watched for loops;
  - until(Due): every call is watched, until plain search is due to have its turn again;
  - hurried(Due, Watch): a loop that is only likely is tabled, until that is given up for `never`;
  - last(Due, Resource): plain search ran out of it, and a watched one may yet find the cause.
*/

:- meta_predicate attempt(+, +, 1).

%!  attempt(+KB, +World, :Action) is semidet.
%
%   Call call(Action, Layers), where Layers lists the Head-Layer pairs added for this attempt.
%   World is now(Facts), or past(Version, Facts, Drawn) to repeat an earlier call.

attempt(KB, World, Action) :-
    attempt(KB, World, plan([], after(0)), Action).

attempt(KB, World, Plan, Action) :-
    (   in_isolation(KB, run(World, KB, Plan, Action, Tabled), Ball)
    ->  ( Tabled == false -> true ; forget_tables )
    ;   forget_tables,
        fail
    ),
    (   var(Ball)
    ->  true
    ;   reason(Ball, Reason),
        revised(Reason, KB, Plan, Next)
    ->  attempt(KB, World, Next, Action),
        ( Reason = overdue(Head), Plan = plan([], until(_)) -> be_patient(KB, Head) ; true )
    ;   throw(Ball)
    ).

%!  only_watches(+Layers) is semidet.
%
%   An attempt with these layers takes the same course as plain search.

only_watches(Layers) :-
    forall('$member'(_-Layer, Layers), Layer = watch(_)).

reason(illocute_retry(Reason), Reason).
reason(error(resource_error(_), _), spent(memory)).
reason(error(existence_error(procedure, Module:Indicator), _), unloaded) :-
    \+ setting(Module, version(_)),     % a limit stopped the autoloader; this is not a rule's fault
    autoloaded(Module:Indicator).

run(World, KB, plan(Layers, Watch), Action, Tabled) :-
    (   World = now(Facts)
    ->  begin(KB, [], Watch)
    ;   World = past(Version, Facts, Drawn),
        begin(KB, Drawn, Watch),
        (   setting(KB, version(Version))
        ->  true
        ;   rewind(KB, Version),
            retractall(setting(KB, version(_))),
            set(KB, version(Version))
        )
    ),
    (   Layers == [], Watch = after(_)
    ->  Added = []
    ;   add_layers(Layers, KB),
        ( watching(Watch) -> watch_all(KB), Added = [all-watch(always)|Layers] ; Added = Layers )
    ),
    ( Facts == [] -> true ; suppose(KB, Facts) ),
    call(Action, Added),
    state(tabled, Tabled),
    b_setval(illocute_state, none).

watching(until(_)).
watching(last(_, _)).
watching(hurried(_, until(_))).

add_layers([], _).
add_layers([Head-Layer|Rest], KB) :-
    layers(KB, Head, Present),
    install_layers(KB, Head, [Layer|Present]),
    add_layers(Rest, KB).

revised(Reason, KB, plan(Layers0, hurried(Due, Watch0)), Next) :- !,
    (   ( Reason == impatient ; Reason == spent(memory) )  % the table of a likely loop does not end
    ->  Next = plan([], never)
    ;   revised(Reason, KB, plan(Layers0, Watch0), plan(Layers, Found)),
        ( Found = hurried(_, Watch) -> true ; Watch = Found ),
        Next = plan(Layers, hurried(Due, Watch))
    ).
revised(welcome(Fact), KB, Plan, Plan) :-
    exclusively(KB, welcome(KB, Fact)).
revised(careful, KB, plan(Layers, Watch0), plan(Layers, Watch)) :-
    exclusively(KB, ( make_careful(KB, careful), forget_groups(KB, _) )),
    prolonged(Watch0, Watch).
revised(loop(Goal, Certainty), KB, plan(Layers0, _), plan(Layers, Watch)) :-
    suspect(KB, Goal, inf),
    ( trait(Goal, KB, loops) -> true ; exclusively(KB, loops(KB, Goal)) ),
    component(KB, Goal, Cycle),
    findall(Head-table(variant), '$member'(Head, Cycle), Layers, Layers0),
    elapsed(Now),
    setting(KB, time_limit(Limit)),
    Due is (Now + Limit) / 2,
    ( Certainty == likely -> Watch = hurried(Due, after(Now)) ; Watch = after(Now) ).
revised(many_proofs(Goal), KB, plan(Layers0, Watch), plan([Mark|Layers], Watch)) :-
    Mark = '$illocute patient'-memo,
    findall(Head-memo, worth_remembering(KB, Goal, Head), Layers, Layers0).
revised(unloaded, _, Plan, Plan).
revised(overdue(_), _, plan(Layers, Watch), Next) :-
    elapsed(Now),
    (   Watch = after(_)
    ->  Due is Now + Now / 2,
        Next = plan(Layers, until(Due))
    ;   Due is Now * 8,
        Next = plan(Layers, after(Due))
    ).
revised(spent(Resource), _, plan(Layers, Watch), Next) :-
    (   Watch = after(_), Layers == [], \+ reached_outside
    ->  elapsed(Now),
        ( Resource == memory -> Due is Now + min(Now, 1) ; Due is Now + 0.02 ),
        Next = plan([], last(Due, Resource))
    ;   out_of(Resource)
    ).

% Making the code careful took time that the watch was to have.
prolonged(Watch, Longer) :-
    (   Watch = until(_)
    ->  elapsed(Now),
        Due is Now * 2,
        Longer = until(Due)
    ;   Longer = Watch
    ).

% A search ended that had been watched in vain, so others like it may take as long unwatched.
be_patient(KB, Head) :-
    elapsed(Now),
    Seconds is Now * 1.5,
    retractall(trait(Head, KB, patience(_))),
    assertz(trait(Head, KB, patience(Seconds))).

loops(KB, Goal) :-
    (   trait(Goal, KB, loops)
    ->  true
    ;   mark(KB, Goal, loops),
        install_layers(KB, Goal, []),
        forget_groups(KB, Goal)
    ).

% Not a predicate with side effects below it, nor one that shares a cycle with a declared table.
worth_remembering(KB, Goal, Head) :-
    findall(P, note(P, KB, uncertain, _), Uncertain),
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
