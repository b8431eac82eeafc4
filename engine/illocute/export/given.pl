% Fact holds, whether or not any rule knows its predicate.
given(Fact) :-
    callable(Fact),
    Fact \= _:_,
    current_predicate(_, user:Fact),
    \+ predicate_property(user:Fact, imported_from(_)),
    \+ predicate_property(user:Fact, multifile),
    call(Fact).
