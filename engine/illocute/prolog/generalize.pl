:- module(illocute_generalize, [generalize/6]).
:- use_module(annotations, [general_turn//2]).
:- use_module(base).
:- use_module(safety).
:- use_module(support).
:- use_module(theory).
:- use_module(translate).

/** <module> Explanation-based generalization, after Mooney and Bennett's EGGS

The proof already holds the specific substitution. Here its steps are taken again with fresh copies
of the same clauses and a goal with no argument bound, which builds the general substitution.
*/

%!  generalize(+KB, +Goal, +Proof, -Head, -Conditions, -Interval) is det.
%
%   Head :- Conditions is the most general rule that Proof justifies. Interval is that of the
%   uncertain clauses it stands for.

generalize(KB, Goal, Proof, Head, Conditions, [Belief, Plausibility]) :-
    blank(Goal, KB, Head),
    phrase(regress(Proof, Head, KB, top), Steps),
    settle(Steps, [], Conditions, Switches),
    frozen([], Switches, Frozen),
    product(Frozen, Belief, Plausibility).

% A query of several goals keeps its connectives.
blank(Goal, KB, General) :-
    (   Goal =.. [Name, A, B], memberchk(Name, [',', ;])
    ->  blank(A, KB, GeneralA), blank(B, KB, GeneralB),
        General =.. [Name, GeneralA, GeneralB]
    ;   trait(Goal, KB, defined)
    ->  skeleton(Goal, General)
    ;   copy_term_nat(Goal, General)
    ).

regress(_, Goal, _, _) -->
    { var(Goal) }, !,
    [condition(call(Goal), call(_))].
regress(true, _, _, _) --> [].
regress((ProofA, ProofB), (A, B), KB, _) -->
    regress(ProofA, A, KB, inner),
    regress(ProofB, B, KB, inner).
regress(left(Proof), (A ; _), KB, _) --> regress(Proof, A, KB, inner).
regress(right(Proof), (_ ; B), KB, _) --> regress(Proof, B, KB, inner).
regress(then(Held, Proof), Goal, KB, _) -->
    { branches(Goal, If, Then, _) },
    (   { only_tests(Held) }
    ->  regress(Held, If, KB, inner)
    ;   [condition(once(If), settled)]
    ),
    regress(Proof, Then, KB, inner).
regress(else(Failed, Proof), Goal, KB, _) -->
    { branches(Goal, If, _, Else) },
    [condition(\+ If, \+ Failed)],
    regress(Proof, Else, KB, inner).
regress(via(_, Proof), Goal, KB, _) -->
    (   { expansion(Goal, Body), \+ cuts(Body), \+ subsumes_term((_ -> _), Body) }
    ->  regress(Proof, Body, KB, inner)
    ;   [condition(Goal, settled)]
    ).
regress(test(_, Called, _), Goal, _, _) -->
    (   { Goal = (A = B) }
    ->  [unify(A, B)]
    ;   { Goal = not(Inner) }
    ->  [condition(\+ Inner, settled)]
    ;   { logical(Goal) }
    ->  [condition(Goal, settled)]
    ;   [condition(Goal, Called)]
    ).
regress(computed(_, _, Proof), Goal, KB, Level) -->
    regress(Proof, Goal, KB, Level).
regress(node(_, _, shared(_, Proof)), Goal, KB, Level) -->
    regress(Proof, Goal, KB, Level).
regress(step(Specific, Ref, Proof), Goal, KB, Level) -->
    (   { note(Goal, KB, cut, _)
        ; trait(Goal, KB, table(moded(_, _)))
        ; Level == inner, ( operational(KB, Goal) ; note(Goal, KB, choice, _) )
        }
    ->  [condition(Goal, settled)]
    ;   { source(Ref, Head, Body, about(Switch, _, _)) }
    ->  { switch_goal(Switch, Head, Body, Turn) },
        [unify(Goal, Head)],
        regress(Proof, Body, KB, inner),
        general_turn(Turn, Proof)
    ;   [unify(Goal, Specific)]
    ).

branches((If -> Then ; Else), If, Then, Else).
branches((If *-> Then ; Else), If, Then, Else).
branches((If -> Then), If, Then, fail).
branches((If *-> Then), If, Then, fail).

% A condition that was ground when called had no solutions to choose among.
only_tests(test(_, Called, _)) :- ground(Called).
only_tests(step(_, _, true)).
only_tests(via(_, Proof)) :- only_tests(Proof).
only_tests((A, B)) :- only_tests(A), only_tests(B).

% Apply the unifications. One stays a goal if it binds a variable that an earlier condition, such as
% var/1 or a negation, saw unbound.
settle([], _, [], []).
settle([unify(A, B)|Steps], Unbound, Conditions, Switches) :-
    (   term_variables(Unbound, Before),
        A = B,
        term_variables(Before, After),
        After == Before
    ->  Conditions = Rest
    ;   equations(A, B, Conditions, Rest)
    ),
    settle(Steps, Unbound, Rest, Switches).
settle([condition(Goal, Called)|Steps], Unbound, [Goal|Conditions], Switches) :-
    term_variables(Goal, Variables),
    (   Called \== settled,
        copy_term(Goal-Variables, Called-Values)
    ->  unbound(Variables, Values, More, Unbound)
    ;   More = Unbound
    ),
    settle(Steps, More, Conditions, Switches).
settle([Switch|Steps], Unbound, Conditions, [Switch|Switches]) :-
    Switch = switch(_, _, _, _),
    settle(Steps, Unbound, Conditions, Switches).

unbound([], [], Rest, Rest).
unbound([Variable|Variables], [Value|Values], Unbound, Rest) :-
    ( ground(Value) -> Unbound = More ; Unbound = [Variable|More] ),
    unbound(Variables, Values, More, Rest).

equations(A, B, Equations, Rest) :-
    unifiable(A, B, Needed),
    '$append'(Needed, Rest, Equations).
