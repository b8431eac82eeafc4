% Derived predicates: states that no action changes, and that follow from other states.
%
%   derived_predicate(State, Arguments, Condition)   State holds where Condition does, for
%                                                    Arguments that are listed as Thing-Type.
%
% A definition may recur, but not through a negation. A state holds only if it has a derivation
% that does not rest on itself, which is what the tables compute.

:- ensure_loaded(dialogue/adl).

:- table derivable/2, instance_holds/2, serves_definition/3.

% by_definition: A derived state holds, surely or possibly, as its definition does.
derivable(How, State) :-
    derived_predicate(State, Arguments, Condition),
    satisfied(How, definition, and([and(Arguments), Condition])).
% stated_outright: It is also possible if it is stated.
derivable(possibly, State) :-
    given(State).

% underivable: A derived state is false if its definition cannot be met.
holds(not(State)) :-
    ground(State),
    \+ \+ derived_predicate(State, _, _),
    \+ derivable(possibly, State).

% open_definition: A derived state is possible if it is not denied, and its definition is possible.
within_reach(possibly, Who, State) :-
    \+ \+ derived_predicate(State, _, _),
    (   ground(State)
    ->  \+ denied(State),
        \+ attitude(Who, not(State)),
        derivable(possibly, State)
    ;   true
    ).

% indirectly_changed: Actions may bear on a derived state through its definition.
changeable(State) :-
    defined_state(State).

% recurring_instance: Within a definition, an instance may rest on the state that is being defined.
may_hold(How, definition, Condition) :-
    instance_holds(How, Condition).

instance_holds(How, Condition) :-
    copy_term(Condition, Own),
    satisfied(How, definition, Own).


% defined_parts: A derived state, or its denial, has the parts of its definition.
has_parts(State) :-
    defined_state(State).

defined_state(State) :-
    (   State = Derived ;   State = not(Derived) ),
    signature(Derived, _),
    \+ \+ derived_predicate(Derived, _, _).

% defining_part: A state serves a derived one if it serves its definition.
serves(S, State, Derived) :-
    defined_state(Derived),
    serves_definition(S, State, Derived).

% part_of_part: Or the part is derived, and the state serves it.
helpful_part(S, State, Derived, Provisos) :-
    defined_state(Derived),
    provisos_met(S, Provisos, Derived),
    serves_definition(S, State, Derived).

serves_definition(S, State, Derived) :-
    derived_predicate(Derived, _, Condition),
    serves(S, State, and([Condition])).
serves_definition(S, State, not(Derived)) :-
    derived_predicate(Derived, _, Condition),
    negated_condition(Condition, Negation),
    serves(S, State, and([Negation])).

% derived_goal: Whoever wants a derived state wants what makes it hold.
underlies(S, Goal, Action, Reach) :-
    defined_state(Goal),
    achieves(S, Goal, Action, Reach).

% negated_condition(Condition, Negation), by De Morgan's laws.
negated_condition(and(Conditions), or(Negations)) :-
    maplist(negated_condition, Conditions, Negations).
negated_condition(or(Conditions), and(Negations)) :-
    maplist(negated_condition, Conditions, Negations).
negated_condition(exists(Typed, Condition), forall(Typed, Negation)) :-
    negated_condition(Condition, Negation).
negated_condition(forall(Typed, Condition), exists(Typed, Negation)) :-
    negated_condition(Condition, Negation).
negated_condition(State, Opposite) :-
    simple_state(State),
    opposite(State, Opposite).
