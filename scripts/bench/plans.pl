% Plan inference over a library of operators, which bench/library.py generates.

% Asking whether a state holds can be a request for any action that the state leads to.
interpretation(question(Speaker, Hearer, State), request(Speaker, Hearer, Action)) :-
    leads_to(State, Action),
    service(Action, Object, Property),
    has(Object, Property),
    amicable(Hearer, Speaker).

leads_to(State, Action) :-
    enables(State, Next),
    chain(Next, Action).

chain(Action, Action).
chain(Action, Last) :-
    effect(Action, State),
    leads_to(State, Last).
