% What a planning problem adds: its facts are the whole truth about its objects.
%
%   problem_name(Name)
%   problem_goal(Condition)            One for each part of the goal.
%   function_value(Function, Number)   A value that the cost of an action may name.

:- ensure_loaded(dialogue/theory).

:- dynamic signature/2, derived_predicate/3.

% closed_world: A fact about a problem's objects is false unless it is stated.
holds(not(State)) :-
    ground(State),
    signature(State, Arguments),
    \+ derived_predicate(State, _, _),
    \+ given(State),
    \+ ( member(Thing-_, Arguments), \+ isa(Thing, _) ).
