% SALLY's rules for the Prolog peers. The context is a list, which is quicker than asserting it.

interpretation(s_request(S, H, Surface), request(S, H, Act), Context) :-
    want(S, request(S, H, Surface), Act),
    want_perform(H, S, Act, Context).

want(A, Act, Result) :- effect(Act, Effect), want(A, Effect, Result).
want(A, want(_, Act, _), Result) :- want(A, Act, Result).
want(A, knowif(A, P), Result) :- want(A, P, Result).
want(_, P, Result) :- precondition(P, Result).

effect(request(_, H, Act), want(H, Act, _)).
effect(informif(_, S, P), knowif(S, P)).

precondition(possess(A, O), atrans(A, _, O, A)).
precondition(possess(A, O), use(A, O)).

want_perform(A, For, atrans(A, For, p_obj(_, A, _, cheap), A), Context) :-
    among(relationship(A, For, amicable), Context).
want_perform(A, For, use(A, p_obj(_, A, _, _)), Context) :-
    among(relationship(A, For, amicable), Context).

among(Fact, [Fact | _]).
among(Fact, [_ | Facts]) :- among(Fact, Facts).
