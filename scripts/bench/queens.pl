% Count the ways to place nine queens.

queens(Count) :- numlist(1, 9, Rows), aggregate_all(count, place(Rows, [], _), Count).

place([], Placed, Placed).
place(Rows, Placed, All) :-
    select(Row, Rows, Rest),
    \+ attacks(Row, 1, Placed),
    place(Rest, [Row | Placed], All).

attacks(Row, Gap, [Other | Others]) :-
    (   abs(Row - Other) =:= Gap -> true ;   Next is Gap + 1, attacks(Row, Next, Others) ).
