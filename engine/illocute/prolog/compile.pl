:- module(illocute_compile,
          [ compile/5,                  % +KB, +Query, +World, +Mode, -Outcome
            saving/4,                   % +KB, +Query, +World, -Inferences
            compile_if_repeated/3       % +KB, +Goal, +World
          ]).
:- use_module(attempt).
:- use_module(base).
:- use_module(faults).
:- use_module(groups).
:- use_module(limits).
:- use_module(solve).
:- autoload(unfold, [unfoldable/2]).

/** <module> When to compile a group, and whether it pays */

%!  compile(+KB, +Query, +World, +Mode, -Outcome) is det.
%
%   Outcome is group(Guard, Saving) or `none`. With the Mode `paying`, a group keeps its rules only
%   if it saves inferences on its first example. With `always` it keeps them, and with `guard` it
%   does too, and the goal is taken as the guard.

compile(KB, Query, World, Mode, Outcome) :-
    attempt(KB, World, example(KB, Query, Goal)),
    compile_goal(KB, Goal, World, Mode, inf, Outcome).

example(KB, Query, Goal, _) :-
    prepared(KB, Query, Goal, _, _, _).

%!  compile_if_repeated(+KB, +Goal, +World) is det.

compile_if_repeated(KB, Goal, World) :-
    (   repeats(KB, Goal, Effort)
    ->  catch(compile_goal(KB, Goal, World, paying, Effort, Outcome), illocute(gave_up, _, _),
              Outcome = none),
        ( unfoldable(KB, Goal) -> tried(KB, Effort, Outcome) ; true )
    ;   true
    ).

compile_goal(KB, Goal, World, Mode, Effort, Outcome) :-
    ( Mode == guard -> Given = Goal ; true ),
    (   callable(Goal),
        (   group_for(KB, Goal, Id, _)
        ->  true
        ;   exclusively(KB, once(( group_for(KB, Goal, Id, _)
                                 ; new_group(KB, Goal, Given, Effort, Id), New = true
                                 )))
        )
    ->  (   New == true
        ->  ( Mode == paying -> saved(KB, Id, Goal, World, Saving) ; Saving = 1 ),
            exclusively(KB, keep_group(KB, Id, Saving))
        ;   true
        ),
        ( compiled(KB, Id, Guard, Saved) -> Outcome = group(Guard, Saved) ; Outcome = none )
    ;   Outcome = none
    ).

%!  saving(+KB, +Query, +World, -Inferences) is det.
%
%   How many fewer inferences the goal takes by its group than by search.

saving(KB, Query, World, Saving) :-
    attempt(KB, World, example(KB, Query, Goal)),
    (   group_for(KB, Goal, Id, _),
        compiled(KB, Id, _, Kept), Kept > 0
    ->  saved(KB, Id, Goal, World, Saving)
    ;   Saving = 0
    ).

saved(KB, Id, Goal, World, Saving) :-
    use_of(KB, Goal, Use),
    by_group(Use, KB, Id, Goal, Run),
    steady_cost(KB, World, KB:Goal, Searched),
    steady_cost(KB, World, Run, Spent),
    Saving is Searched - Spent.

% A run may also pay for loading a library, or for a check for loops that the clock sets off. So runs
% go on until the least count has come twice.
steady_cost(KB, World, Run, Inferences) :-
    steady_cost(6, KB, World, Run, inf, Inferences).

steady_cost(Tries, KB, World, Run, Before, Inferences) :-
    attempt(KB, World, cost(Run, Count)),
    Least is min(Before, Count),
    (   ( Count == Before ; Tries =:= 1 )
    ->  Inferences = Least
    ;   Fewer is Tries - 1,
        steady_cost(Fewer, KB, World, Run, Least, Inferences)
    ).

cost(Run, Inferences, Layers) :-
    Limit = 200 000,
    statistics(inferences, Before),
    (   Layers == [],
        with_output_to(string(_), within_inferences(quietly(Run), Limit, Result)),
        Result \== inference_limit_exceeded
    ->  statistics(inferences, After),
        Inferences is min(Limit, After - Before)
    ;   Inferences = Limit
    ).

quietly(Run) :-
    catch(forall(Run, true),
          Ball,
          ( Ball = illocute(error, _, _) ; \+ reserved(Ball) ; throw(Ball) )).
