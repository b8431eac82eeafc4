:- module(illocute_generalize,
          [ rules/4,                    % +KB, +Query, +World, -Rules
            generalized/3,              % +KB, +Query, -Rules
            generalize/6                % +KB, +Goal, +Proof, -Head, -Conditions, -Interval
          ]).
:- use_module(annotations, [general_turn//2]).
:- use_module(attempt).
:- use_module(base).
:- use_module(builtins, [meta/2]).
:- use_module(derivations).
:- use_module(layers).
:- use_module(prove).
:- use_module(reduce, [accessor/3]).
:- use_module(solve).
:- use_module(safety).
:- use_module(support).
:- use_module(theory).
:- use_module(translate).
:- autoload(library(apply), [foldl/4, partition/4]).
:- autoload(library(solution_sequences), [limit/2]).
:- autoload(library(lists), [append/3, member/2]).

/** <module> Explanation-based generalization, after Mooney and Bennett's EGGS

The proof already holds the specific substitution. Here its steps are taken again with fresh copies
of the same clauses and a goal with no argument bound, which builds the general substitution.
*/

%!  rules(+KB, +Query, +World, -Rules) is det.
%!  generalized(+KB, +Query, -Rules) is det.
%
%   Rules has rule(Answer, Head, Conditions, Interval)-Names for every proof of the goal. A tabled
%   answer has endlessly many proofs, so its best one stands for them.

rules(KB, Query, World, Rules) :-
    attempt(KB, World, generalized(KB, Query, Rules)).

generalized(KB, Query, Rules, _) :-
    generalized(KB, Query, Rules).

generalized(KB, Query, Rules) :-
    prepared(KB, Query, Goal, _, _, _),
    copy_term(Goal, Asked),
    (   layers(KB, Goal, Layers),
        append(Outer, [best|Inner], Layers)
    ->  append(Outer, Inner, Others),
        Search = through(Others, illocute_prove:resolve(KB), Goal, Traced)
    ;   Search = proof(KB, Goal, Traced)
    ),
    findall(way(Goal, Support, Traced), supported(Search, Support), Ways),
    each_resolved(Ways, Resolved),
    findall(rule(Answer, Head, Conditions, Interval)-Names,
            ( member(way(Answer, _, Proof), Resolved),
              once(generalize(KB, Asked, Proof, Head, Conditions, Interval, Names))
            ),
            Found),
    copy_term_nat(Found, Rules).

%!  generalize(+KB, +Goal, +Proof, -Head, -Conditions, -Interval) is det.
%
%   Head :- Conditions is the most general rule that Proof justifies. Interval is that of the
%   uncertain clauses it stands for.

generalize(KB, Goal, Proof, Head, Conditions, Interval) :-
    generalize(KB, Goal, Proof, Head, Conditions, Interval, _).

generalize(KB, Goal, Proof, Head, Conditions, [Belief, Plausibility], Names) :-
    blank(Goal, KB, Head),
    phrase(regress(Proof, Head, KB, top), All),
    partition(is_name, All, Named, Steps),
    settle(Steps, [], Settled, Switches),
    said_once(Settled, KB, Head, [], Conditions),
    foldl(names, Named, Names, []),
    frozen([], Switches, Frozen),
    product(Frozen, Belief, Plausibility).

is_name(names(_)).

names(names(Pairs), Names, Rest) :-
    foldl(name_of_variable, Pairs, Names, Rest).

name_of_variable(Name = Term, Names, Rest) :-
    ( var(Term) -> Names = [Name = Term|Rest] ; Names = Rest ).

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
        ; Level == inner, ( operational(KB, Goal) ; note(Goal, KB, choice, _) ; is_accessor(KB, Goal) )
        }
    ->  [condition(Goal, found(Specific))]
    ;   { source(Ref, Head, Body, about(Switch, _, Names)) }
    ->  { switch_goal(Switch, Head, Body, Turn) },
        [names(Names), unify(Goal, Head)],
        regress(Proof, Body, KB, inner),
        general_turn(Turn, Proof)
    ;   [unify(Goal, Specific)]
    ).

is_accessor(KB, Goal) :-
    skeleton(Goal, Head),
    accessor(KB, Head, _).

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
settle([condition(Goal, Called)|Steps], Unbound, [Condition|Conditions], Switches) :-
    term_variables(Goal, Variables),
    ( subsumes_term(found(_), Called) -> Called = found(Fact), Condition = '$found'(Goal, Fact) ; Condition = Goal ),
    (   Called \== settled, Condition == Goal,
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

% A condition is not said twice. Nor is a lookup that asks again for a value which has only one, as
% in age(P, A), A >= 18, age(P, B), B < 65. Bound has the variables that earlier goals may have bound.
said_once([], _, _, _, []).
said_once([Condition|Settled], KB, Bound, Earlier, Conditions) :-
    ( subsumes_term('$found'(_, _), Condition) -> Condition = '$found'(Goal, Fact) ; Goal = Condition ),
    (   member(Same-Its, Earlier),
        ( Same == Goal, \+ changes(KB), \+ volatile_goal(Goal) ; nonvar(Fact), Its == Fact, asks_again(KB, Bound, Goal, Fact, Same) )
    ->  said_once(Settled, KB, Bound, Earlier, Conditions)
    ;   Conditions = [Goal|Rest],
        said_once(Settled, KB, Bound-Goal, [Goal-Fact|Earlier], Rest)
    ).

changes(KB) :-
    ( note(_, KB, changes(_), _) ; note(_, KB, mutates, _) ),
    !.

asks_again(KB, Bound, Goal, Fact, Same) :-
    \+ changes(KB),
    ( \+ has_rules(Goal, KB) -> true ; is_accessor(KB, Goal) ),
    term_variables(Bound, Given),
    copy_term(Given-Goal, Inputs-Question),
    \+ \+ ( copy_term(Given-Goal, Values-Fact), Inputs = Values, findall(x, limit(2, meta(KB, Question)), [_]) ),
    Goal = Same,
    term_variables(Given, Still),
    Still == Given.
