% These rules were not trusted, so a goal that they build at run time is vetted when it is called.
:- use_module(library(sandbox), [safe_goal/1]).
:- multifile sandbox:safe_meta/2.

sandbox:safe_meta(user:Goal, []) :-
    ( illocute_own(Goal) ; memberchk(Goal, [illocute_vet(_), given(_), denied(_)]) ).
sandbox:safe_meta(system:Goal, []) :-
    memberchk(Goal, [nl, tab(_), write(_), writeln(_), writeq(_), write_canonical(_)]).

illocute_vet(Goal) :-
    (   Goal =.. [Name, Clause],
        memberchk(Name, [assert, asserta, assertz, retract, retractall])
    ->  ( Clause = (Head :- Body) -> true ; Head = Clause, Body = true ),
        ( illocute_local(Head) -> true ; permission_error(modify, procedure, Head) ),
        ( Name == retract -> true ; safe_goal(user:Body) )
    ;   Goal = clause(Head, _)
    ->  ( illocute_local(Head) -> true ; permission_error(access, procedure, Head) )
    ;   safe_goal(user:Goal)
    ).

illocute_local(Head) :-
    callable(Head),
    Head \= _:_,
    \+ ( functor(Head, Name, _), sub_atom(Name, 0, _, _, illocute_) ),
    ( illocute_own(Head) -> true ; \+ predicate_property(user:Head, dynamic) ).

illocute_unsettled(_:_).
illocute_unsettled(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [write_term, apply]).
illocute_unsettled(Goal) :-
    predicate_property(user:Goal, meta_predicate(Modes)),
    arg(Position, Modes, Mode),
    arg(Position, Goal, Argument),
    (   Mode == 0
    ->  var(Argument)
    ;   ( integer(Mode) ; memberchk(Mode, [:, ^, //]) )
    ).

illocute_explicit(Goal, Explicit) :-
    ( var(Goal) -> Explicit = call(Goal) ; Explicit = Goal ).

goal_expansion(Goal, Expanded) :-
    prolog_load_context(module, user),
    Goal =.. [Name|Arguments],
    (   memberchk(Name, [',', ;, ->, *->, \+])
    ->  maplist(illocute_explicit, Arguments, Explicit),
        Explicit \== Arguments,
        Expanded =.. [Name|Explicit]
    ;   Name \== op,
        \+ illocute_own(Goal),
        \+ \+ illocute_unsettled(Goal),
        Expanded = (illocute_vet(Goal), Goal)
    ).
