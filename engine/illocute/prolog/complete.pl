:- module(illocute_complete, [completed/3]).
:- use_module(base).
:- use_module(support).

/** <module> Filling unknown slots from what a knowledge base knows */

%!  completed(+KB, +Term, -Whole) is det.
%
%   Each `unknown` becomes a variable, which the clauses of implied/1 may bind. They are tried on
%   every compound that holds one, outermost first. What is left is `unknown` again.

completed(KB, Term, Whole) :-
    (   trait(implied(_), KB, defined)
    ->  opened(Term, Whole, Frames, []),
        term_variables(Term, Given),
        fill(Frames, KB),
        term_variables(Given-Whole, All),
        close_slots(All, Given)
    ;   Whole = Term
    ).

opened(Term, Open, Frames, Rest) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        opened_all(Arguments, Opened, Inner, Rest),
        compound_name_arguments(Open, Name, Opened),
        (   Opened == Arguments
        ->  Frames = Inner
        ;   Frames = [Open|Inner]
        )
    ;   Frames = Rest,
        ( Term == unknown -> true ; Open = Term )
    ).

opened_all([], [], Frames, Frames).
opened_all([Term|Terms], [Open|Opened], Frames, Rest) :-
    opened(Term, Open, Frames, Between),
    opened_all(Terms, Opened, Between, Rest).

fill([], _).
fill([Frame|Frames], KB) :-
    (   ground(Frame)
    ->  true
    ;   term_variables(Frame, Slots),
        findall(Slots, certainly_implied(KB, Frame), Implied),
        accept(Implied, Slots)
    ),
    fill(Frames, KB).

certainly_implied(KB, Frame) :-
    KB:implied(Frame),
    assuming_nothing("implied/1").

accept([], _).
accept([Values|Implied], Slots) :-
    ignore(Slots = Values),
    accept(Implied, Slots).

close_slots([], _).
close_slots([Variable|Variables], Given) :-
    (   among(Given, Variable)
    ->  true
    ;   Variable = unknown
    ),
    close_slots(Variables, Given).
