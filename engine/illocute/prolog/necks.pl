:- module(illocute_necks,
          [ matching/3,                 % +Rule, -Head, -Body
            no_match/3,                 % +KB, +Head, -Body
            qualifying/3                % +Kinds, +Clause, -Qualifying
          ]).
:- use_module(base).
:- use_module(goals).
:- use_module(modules).

/** <module> What Prolog does between a call and a clause's body, spelled out as goals */

%!  matching(+Rule, -Head, -Body) is det.
%
%   Head :- Body does what the single-sided Rule does. As in Prolog, an argument that the guard begins
%   by unifying is part of the pattern.

matching((Left => Then), Head, Body) :-
    ( nonvar(Left), Left = (Qualified, Written) -> true ; Qualified = Left, Written = true ),
    unqualified(Qualified, _, Module, Pattern),
    ( var(Module) -> Head = Plain ; Head = Module:Plain ),
    (   compound(Pattern)
    ->  compound_name_arguments(Pattern, Name, Parts),
        moved(Written, Parts, Guard),
        tests(Parts, Arguments, [], _, Body, Rest),
        compound_name_arguments(Plain, Name, Arguments)
    ;   Plain = Pattern, Guard = Written, Body = Rest
    ),
    ( Guard == true -> Rest = (!, Then) ; Rest = (Guard, !, Then) ).

moved(Written, Parts, Guard) :-
    ( nonvar(Written), Written = (First, Later) -> true ; First = Written, Later = true ),
    (   nonvar(First), First = (A = B)
    ->  (   ( Variable-Value = A-B ; Variable-Value = B-A ),
            var(Variable), nonvar(Value), among(Parts, Variable),
            unify_with_occurs_check(Variable, Value)
        ->  moved(Later, Parts, Guard)
        ;   moved(Later, Parts, Others),
            Guard = (First, Others)
        )
    ;   Guard = Written
    ).

% The goals before Rest hold if Arguments are instances of Patterns. They bind none of Arguments.
tests([], [], Seen, Seen, Rest, Rest).
tests([Pattern|Patterns], [Argument|Arguments], Seen0, Seen, Body, Rest) :-
    (   var(Pattern), \+ among(Seen0, Pattern)
    ->  Argument = Pattern, Seen1 = [Pattern|Seen0], Body = Later
    ;   ( var(Pattern) ; ground(Pattern) )
    ->  Seen1 = Seen0, Body = (Argument == Pattern, Later)
    ;   is_dict(Pattern)
    ->  term_variables(Seen0-Pattern, Seen1),
        Body = (subsumes_term(Pattern-Seen0, Argument-Seen0), Argument = Pattern, Later)
    ;   compound_name_arguments(Pattern, Name, Parts),
        tests(Parts, Inner, Seen0, Seen1, Inside, Later),
        compound_name_arguments(Shape, Name, Inner),
        Body = (nonvar(Argument), Argument = Shape, Inside)
    ),
    tests(Patterns, Arguments, Seen1, Seen, Later, Rest).

%!  no_match(+KB, +Head, -Body) is det.

no_match(KB, Head, throw(error(existence_error(matching_rule, Goal), context(Culprit, _)))) :-
    owner(KB, Head, Module),
    in_module(Head, _, Plain),
    functor(Plain, Name, Arity),
    (   Module == user
    ->  Goal = Plain, Culprit = Name/Arity
    ;   Goal = Module:Plain, Culprit = Module:Name/Arity
    ).

%!  qualifying(+Kinds, +Clause, -Qualifying) is det.
%
%   A meta-predicate sees each of its goals as Module:Goal. Callers in `user` give no module.

qualifying(Kinds, Head-Body, General-Whole) :-
    Head =.. [Name|Patterns],
    qualified(Kinds, Patterns, Arguments, Whole, Body),
    General =.. [Name|Arguments].

qualified([], [], [], Body, Body).
qualified([Kind|Kinds], [Pattern|Patterns], [Argument|Arguments], Whole, Body) :-
    (   Kind == (?)
    ->  Argument = Pattern, Whole = Rest
    ;   Whole = (strip_module(Argument, Module, Plain), Pattern = Module:Plain, Rest)
    ),
    qualified(Kinds, Patterns, Arguments, Rest, Body).
