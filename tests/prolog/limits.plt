% An inference limit may strike at any step, and must leave Prolog as it found it.

:- use_module('../../engine/illocute/prolog/libraries').
:- use_module('../../engine/illocute/prolog/limits').

:- begin_tests(limits).
:- autoload(library(heaps), [empty_heap/1]).

:- table reach/1.
reach(Y) :- reach(X), Y is (X + 1) mod 3.
reach(0).

test(tables_still_complete, [forall(between(1, 120, Limit)), Found == [0, 1, 2]]) :-
    abolish_all_tables,
    within_inferences(forall(reach(_), true), Limit, _),
    setof(X, reach(X), Found).

test(libraries_still_load) :-
    start_clock(none),
    forall(between(1, 300, Limit), catch(within_inferences(empty_heap(_), Limit, _), error(_, _), true)),
    empty_heap(_).

:- end_tests(limits).
