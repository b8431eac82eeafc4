:- discontiguous illocute_guard/2, illocute_compiled/2.
:- dynamic illocute_compiled/2.

% Goal is an instance of the group's guard, so the group's rules give all of its answers.
illocute_group(Goal, Group) :-
    copy_term_nat(Goal, Copy),
    illocute_guard(Copy, Group),
    subsumes_term(Copy, Goal).
