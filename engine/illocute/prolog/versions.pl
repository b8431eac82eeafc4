:- module(illocute_versions,
          [ editing/3,                  % +KB, +Oldest, :Goal
            editing/0,
            record/3,                   % +KB, +Goal, +Change
            recording/0,
            unrecorded/1,               % :Goal
            undo/4,                     % ?KB, ?Version, ?Head, ?Change
            undone/3                    % +Changes, +After, -Before
          ]).
:- use_module(base).
:- autoload(library(lists), [append/3, nth1/4]).

/** <module> The log of what each edit changed, from which earlier versions can be made again */

:- dynamic undo/4.                      % newest first
:- meta_predicate editing(+, +, 0), unrecorded(0).

%!  editing(+KB, +Oldest, :Goal) is semidet.
%
%   Goal makes the next version. Nobody will ask to rewind to one before Oldest, so the
%   first is not recorded. editing/0 tells whether such a Goal is running.

editing(KB, Oldest, Goal) :-
    forget_until(KB, Oldest),
    retract(setting(KB, version(Last))),
    Version is Last + 1,
    assertz(setting(KB, version(Version))),
    ( Last == 0 -> Recording = first ; Recording = version(Version) ),
    b_setval(illocute_editing, Recording),
    once(Goal),
    b_setval(illocute_editing, none).

editing :-
    nb_current(illocute_editing, Recording),
    ( Recording == first -> true ; Recording = version(_) ).

forget_until(KB, Oldest) :-
    ( setting(KB, forgotten(Before)) -> true ; Before = 0 ),
    (   Before < Oldest
    ->  First is Before + 1,
        forall(between(First, Oldest, Old), retractall(undo(KB, Old, _, _))),
        retractall(setting(KB, forgotten(_))),
        set(KB, forgotten(Oldest))
    ;   true
    ).

record(KB, Goal, Change) :-
    (   nb_current(illocute_editing, version(Version)),
        Goal \= '$illocute norm'(_, _, _)
    ->  skeleton(Goal, Head),
        asserta(undo(KB, Version, Head, Change))
    ;   true
    ).

recording :-
    nb_current(illocute_editing, version(_)).

unrecorded(Goal) :-
    b_getval(illocute_editing, Recording),
    b_setval(illocute_editing, first),
    call(Goal),
    b_setval(illocute_editing, Recording).

%!  undone(+Changes, +After, -Before) is det.
%
%   Before lists a predicate's clauses as they were, given its Changes since then, newest first.

undone([], Clauses, Clauses).
undone([added(last, A), added(last, B)|Changes], After, Before) :- !,
    Both is A + B,
    undone([added(last, Both)|Changes], After, Before).
undone([Change|Changes], After, Before) :-
    once(undo_change(Change, After, Between)),
    undone(Changes, Between, Before).

undo_change(declared(_), Clauses, Clauses).
undo_change(undeclared(_), Clauses, Clauses).
undo_change(replaced(Before), _, Before).
undo_change(removed(Nth, Clause), After, Before) :-
    nth1(Nth, Before, Clause, After).
undo_change(added(first, 1), [_|Before], Before).
undo_change(added(last, Count), After, Before) :-
    length(After, Length),
    Kept is Length - Count,
    length(Before, Kept),
    append(Before, _, After).
