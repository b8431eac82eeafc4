:- module(illocute_rows, [with_row_shared/3]).
:- use_module(base).
:- use_module(residual, [has_goals/4]).
:- autoload(library(apply), [foldl/5, maplist/3]).
:- autoload(library(lists), [append/2, append/3, clumped/2, member/2]).
:- autoload(library(occurs), [occurrences_of_var/3]).

/** <module> Looking a row up once

Rules about one thing look up its row again for each column. If it turns out to have exactly one row,
a second copy of the rules is given the columns instead.
*/

%!  with_row_shared(+KB, +Clauses, -Shared) is semidet.
%
%   Clauses are the Head-Body pairs of one predicate, which looks a table up again and again by one of
%   its arguments. Shared has the same solutions. Its clauses that are written with `:-` need no vetting.

with_row_shared(KB, Clauses, Shared) :-
    \+ setting(KB, uncertain),
    \+ ( note(_, KB, changes(_), _) ; note(_, KB, opaque, _) ),
    findall(Name/Arity-N, ( member(Clause, Clauses), keyed_lookup(KB, Clause, N, Name, Arity) ), Found),
    msort(Found, Sorted),
    clumped(Sorted, Counts),
    sort(2, @>=, Counts, [Name/Arity-N-Count|_]),
    Count >= 4,
    functor(Table, Name, Arity),
    Clauses = [First-_|_],
    skeleton(First, Head),
    copy_term(Table, Row),
    arg(N, Head, Key),
    Row =.. [_, Key|Columns],
    renamed(Head, ' only', Columns, Only),
    renamed(Head, ' row', Columns, Given),
    renamed(Head, ' any', [], Any),
    maplist(given_row(Table, N), Clauses, WithRow),
    maplist(any_rows, Clauses, Without),
    append([ [ ( Head :- atomic(Key), Only -> Given ; Any ),
               ( Only :- Row, deterministic(Last), !, Last == true, ground(Columns) )
             ],
             WithRow, Without
           ],
           Shared).

keyed_lookup(KB, Head-Body, N, Name, Arity) :-
    goal_in(Body, Goal),
    compound(Goal),
    trait(Goal, KB, defined),
    \+ has_rules(Goal, KB),
    \+ trait(Goal, KB, layers(_)),
    arg(1, Goal, Key), var(Key),
    compound(Head),
    arg(N, Head, Same), Same == Key,
    functor(Goal, Name, Arity).

goal_in(Body, Goal) :-
    ( has_goals(Body, Goals, _, _) -> member(Inner, Goals), goal_in(Inner, Goal) ; Goal = Body ).

renamed(Head, Suffix, Extra, Renamed) :-
    Head =.. [Name|Arguments],
    atom_concat(Name, Suffix, Longer),
    append(Arguments, Extra, All),
    Renamed =.. [Longer|All].

any_rows(Head-Body, Any-Body) :-
    renamed(Head, ' any', [], Any).

given_row(Table, N, Clause, Given-Body) :-
    copy_term(Table-Clause, Row-(Head-Looking)),
    arg(N, Head, Key),
    Row =.. [_, Key|Columns],
    renamed(Head, ' row', Columns, Given),
    from_row(Row, Head-Looking, Looking, Body).

from_row(Row, Whole, Goal, Code) :-
    (   has_goals(Goal, Goals, Code, New)
    ->  maplist(from_row(Row, Whole), Goals, New)
    ;   compound(Goal), Row =.. [Name, Key|Columns], Goal =.. [Name, Same|Values], Same == Key,
        foldl(column(Whole), Columns, Values, true, Equations)
    ->  Code = Equations
    ;   Code = Goal
    ).

column(Whole, Column, Value, Earlier, Code) :-
    (   var(Value), occurrences_of_var(Value, Whole, 1)
    ->  Code = Earlier
    ;   Earlier == true
    ->  Code = ( Value = Column )
    ;   Code = ( Earlier, Value = Column )
    ).
