:- module(illocute_batch, [many/5]).
:- use_module(attempt).
:- use_module(base).
:- use_module(faults).
:- use_module(limits).
:- use_module(solve).
:- use_module(state).

/** <module> Many goals in one crossing, one snapshot and one context */

%!  many(+KB, +Lines, +World, -Answers, -Lessons) is det.
%
%   Answers are those of the first goals of Lines. They stop after a goal that leaves a trace or has
%   a lesson, and before one that raises an error or is still running after a twentieth of a second.
%   Python asks that one alone.

many(KB, Lines, World, Answers, Lessons) :-
    split_string(Lines, "\n", "", Queries),
    start_clock(KB),
    attempt(KB, World, solved(Queries, KB, Answers, Lessons)).

solved(Queries, KB, Answers, Lessons, Layers) :-
    (   Layers == []
    ->  set_state(watch, until(0.05)),
        b_getval(illocute_state, State),
        solved(Queries, KB, State, none, Answers, Lessons)
    ;   Answers = [], Lessons = []
    ).

solved([], _, _, Last, [], Lessons) :-
    lessons(Last, Lessons).
solved([Query|Queries], KB, State, Last, Answers, Lessons) :-
    (   catch(solve(KB, Query, Reply, Lesson, []), Ball, alone(Ball))
    ->  Answers = [Reply|More],
        ( Lesson == none -> Next = Last ; Next = Lesson ),
        (   unchanged(State), ( Lesson == none ; Lesson == searched )
        ->  solved(Queries, KB, State, Next, More, Lessons)
        ;   solved([], KB, State, Next, More, Lessons)
        )
    ;   Answers = [],
        lessons(Last, Lessons)
    ).

lessons(none, []) :- !.
lessons(Lesson, [Lesson]).

alone(Ball) :-
    (   Ball = illocute(interrupted, _, _)
    ->  throw(Ball)
    ;   set_state(tabled, true),
        fail
    ).
