% Solve the zebra puzzle a hundred times.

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
