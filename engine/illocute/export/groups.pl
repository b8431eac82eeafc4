:- discontiguous illocute_guard/2, illocute_compiled/2.
:- dynamic illocute_compiled/2, illocute_fixed/1, illocute_loaded/2, illocute_word/1.
:- initialization forall(illocute_generation(Head, Now), assertz(illocute_loaded(Head, Now))).

% Goal is an instance of the group's guard, and the clauses that the group was made from are as they
% were. So its rules give all of Goal's answers.
illocute_group(Goal, Group) :-
    illocute_guard(Goal, Group),
    forall(illocute_generation(Head, Now), illocute_loaded(Head, Now)).

illocute_generation(Head, Generation) :-
    illocute_fixed(Head),
    predicate_property(Head, last_modified_generation(Generation)).

% These are different atoms, which mean nothing to the rules and are none of the Others.
illocute_objects(Objects, Others) :-
    forall(member(Object, Objects), ( atom(Object), \+ illocute_word(Object), \+ memberchk(Object, Others) )),
    is_set(Objects).

illocute_unbound(Variables) :-
    term_variables(Variables, Distinct),
    Distinct == Variables,
    term_attvars(Variables, []).

illocute_gives(Call, Solutions) :-
    findall(Call, Call, Found),
    Found =@= Solutions.
