% Wen, Siddiqui and Williams's norms. The theory of speech acts reads whatever they do not cover.

:- ensure_loaded(dialogue).
:- ensure_loaded(restaurant/water).
:- ensure_loaded(restaurant/noodles).

:- dynamic in/2, customer/1, waiter/1, work_out/1.

word(waiter, address).

% dining: In a restaurant, the norms say what "I could use some water" means.
normed(form(statement, Y, X, could(use(Y, water)), [])) :-
    in(Y, restaurant), in(X, restaurant), customer(Y), waiter(X).
% exercising: In a gym they do too.
normed(form(statement, Y, X, could(use(Y, water)), [])) :-
    in(Y, gym), in(X, gym), work_out(Y), work_out(X).
% ordering: So they do for the utterances of Table 7.
normed(form(question, _, H, will(H, and(get(X), noodles(X))), [])).
normed(form(statement, S, H, should(H, get(S, noodles)), [])).
normed(form(statement, S, H, need(H, get(S, noodles)), [])) :-
    (   waiter(H) ;   in(H, restaurant) ).
