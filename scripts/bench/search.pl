% Search-heavy plain Prolog. Each of queens/1, zebra/1 and closure/1 does one run's work.

queens(Count) :- numlist(1, 9, Rows), aggregate_all(count, place(Rows, [], _), Count).

place([], Placed, Placed).
place(Rows, Placed, All) :-
    select(Row, Rows, Rest),
    \+ attacks(Row, 1, Placed),
    place(Rest, [Row | Placed], All).

attacks(Row, Gap, [Other | Others]) :-
    (   abs(Row - Other) =:= Gap -> true ;   Next is Gap + 1, attacks(Row, Next, Others) ).

zebra(Owner) :- forall(between(1, 99, _), owner(_)), owner(Owner).

owner(Owner) :-
    Houses = [h(_, norwegian, _, _, _), _, h(_, _, _, milk, _), _, _],
    member(h(red, english, _, _, _), Houses),
    member(h(_, spanish, dog, _, _), Houses),
    member(h(green, _, _, coffee, _), Houses),
    member(h(_, ukrainian, _, tea, _), Houses),
    left_of(h(ivory, _, _, _, _), h(green, _, _, _, _), Houses),
    member(h(_, _, snails, _, winston), Houses),
    member(h(yellow, _, _, _, kools), Houses),
    beside(h(_, _, _, _, chesterfield), h(_, _, fox, _, _), Houses),
    beside(h(_, _, _, _, kools), h(_, _, horse, _, _), Houses),
    member(h(_, _, _, juice, lucky), Houses),
    member(h(_, japanese, _, _, parliament), Houses),
    beside(h(_, norwegian, _, _, _), h(blue, _, _, _, _), Houses),
    member(h(_, Owner, zebra, _, _), Houses).

left_of(A, B, [A, B | _]).
left_of(A, B, [_ | Houses]) :- left_of(A, B, Houses).

beside(A, B, Houses) :- left_of(A, B, Houses).
beside(A, B, Houses) :- left_of(B, A, Houses).

closure(Count) :- aggregate_all(count, reaches(_, _), Count).

:- table reaches/2.
reaches(X, Y) :- link(X, Y).
reaches(X, Z) :- reaches(X, Y), link(Y, Z).

link(X, Y) :- between(0, 299, X), member(Step, [1, 7]), Y is (X + Step) mod 300.
