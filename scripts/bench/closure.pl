% Count the pairs in the transitive closure of a cyclic graph.

closure(Count) :- aggregate_all(count, reaches(_, _), Count).

:- table reaches/2.
reaches(X, Y) :- link(X, Y).
reaches(X, Z) :- reaches(X, Y), link(Y, Z).

link(X, Y) :- between(0, 299, X), member(Step, [1, 7]), Y is (X + Step) mod 300.
