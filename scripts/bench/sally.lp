% SALLY's rules for clingo, run forwards from what was said.

want(S, request(S, H, A)) :- said(s_request(S, H, A)).
want(S, want(H, A)) :- want(S, request(_, H, A)).
want(S, A) :- want(S, want(_, A)).
want(S, knowif(T, P)) :- want(S, informif(_, T, P)).
want(S, P) :- want(S, knowif(S, P)).

reading(request(S, H, atrans(H, S, p_obj(T, H, L, cheap), H))) :-
    said(s_request(S, H, _)), want(S, possess(H, p_obj(T, H, L, cheap))),
    relationship(H, S, amicable).
reading(request(S, H, use(H, p_obj(T, H, L, V)))) :-
    said(s_request(S, H, _)), want(S, possess(H, p_obj(T, H, L, V))),
    relationship(H, S, amicable).

#show reading/1.
