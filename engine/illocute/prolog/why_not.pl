:- module(illocute_why_not, [why_not/4]).
:- use_module(attempt).
:- use_module(base).
:- use_module(builtins).
:- use_module(explain, [grounds/3]).
:- use_module(faults).
:- use_module(limits).
:- use_module(load, [index_facts/1]).
:- use_module(solve).
:- use_module(support).
:- use_module(translate).
:- autoload(library(apply), [foldl/4, maplist/2]).
:- autoload(library(lists), [append/3, member/2, reverse/2]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> The nearest misses of a goal that fails

The search is run again, and may now excuse a few faults. An attempt that gets through is nearer
the fewer it needed, and then the more conditions it met. A fault is fault(What, Trail), where
Trail lists the Goal-Place of the rules above it, innermost first, and What is one of:

  - missing(Fact, Nearest): no such fact, though Nearest, a list of at most one, is like it;
  - clash(Within, Position, Has, Needs): a value differs from the one in a rule's head;
  - false(Test, Written): a built-in fails; Written has the rule's own variable names;
  - holds(Goal, Steps): a negated goal is true, by these steps, which are `none` if too dear;
  - unmatched(Goal): no rule's head is near it;
  - blocked(Goal): an earlier clause cut off the one that would prove it;
  - impossible(Goal): it has proofs, but they hold under no fall of the switches that evidence allows.
*/

%!  why_not(+KB, +Query, +World, -Reply) is det.
%
%   The goal has no answer. Reply is misses(Goal, Misses), with a list of faults for each, nearest first.

why_not(KB, Query, World, Reply) :-
    index_facts(KB),
    attempt(KB, World, diagnose(KB, Query, Reply)).

diagnose(KB, Query, Reply, _) :-
    prepared(KB, Query, Goal, _, Code, _),
    (   \+ \+ KB:Code
    ->  Reply = misses(Goal, [[fault(impossible(Goal), [])]])
    ;   nearest([1, 2, 3, 5, 9, 30], KB, Goal, Found),
        ( Found == [] -> Misses = [[fault(unmatched(Goal), [])]] ; described(Found, KB, Misses) ),
        Reply = misses(Goal, Misses)
    ).

shown_misses(3).

% Allow more faults until some attempt gets through, and then one round more.
nearest([Allowed|Larger], KB, Goal, Nearest) :-
    attempts(Allowed, KB, Goal, Found),
    shown_misses(Most),
    (   Larger == []
    ->  Nearest = Found
    ;   Found == []
    ->  nearest(Larger, KB, Goal, Nearest)
    ;   length(Found, Most)
    ->  Nearest = Found
    ;   Larger = [Next|_],
        attempts(Next, KB, Goal, More),
        foldl(insert, More, Found, Nearest)
    ).

attempts(Allowed, KB, Goal, Found) :-
    duplicate_term(best([]), Best),
    within_inferences(
        forall(near(Goal, Goal, at(KB, []), state(Allowed, [], 0), state(_, Faults, Met)),
               keep(Faults, Met, Best)),
        400 000, _),
    arg(1, Best, Found).

keep([], _, _) :- !.
keep(Reversed, Met, Best) :-
    reverse(Reversed, Ordered),
    copy_term_nat(Ordered, Faults),
    foldl(distance, Faults, 0, Count),
    Unmet is -Met,
    arg(1, Best, Old),
    insert(rank(Count, Unmet)-Faults, Old, New),
    ( New == Old -> true ; nb_setarg(1, Best, New) ).

% A fact is easily added, but a goal that no rule is about is a long way off.
distance(fault(What, _), Before, After) :-
    ( What = unmatched(_) -> After is Before + 3 ; After is Before + 1 ).

% An attempt adds nothing if one that is as near needs only some of the same faults.
insert(Rank-Faults, Old, New) :-
    (   member(Other-Fewer, Old), Other @=< Rank, included(Fewer, Faults)
    ->  New = Old
    ;   findall(R-F, ( member(R-F, Old), \+ included(Faults, F) ), Others, [Rank-Faults]),
        keysort(Others, Sorted),
        shown_misses(Most),
        findall(Entry, limit(Most, member(Entry, Sorted)), New)
    ).

included(Some, All) :-
    forall(member(fault(What, _), Some), ( member(fault(Same, _), All), Same =@= What )).

% near(+Goal, +Written, +At)//: the state is state(FaultsLeft, Faults, ConditionsMet).
near(Goal, _, _) --> { var(Goal) ; Goal == true ; Goal == ! }, !.
near((A, B), (WrittenA, WrittenB), At) --> !,
    near(A, WrittenA, At),
    near(B, WrittenB, At).
near((If -> Then ; Else), (WrittenIf -> WrittenThen ; WrittenElse), At) --> !,
    (   { solution(If, At) }
    ->  near(Then, WrittenThen, At)
    ;   near(Else, WrittenElse, At)
    ;   near(If, WrittenIf, At), near(Then, WrittenThen, At)
    ).
near((A ; B), (WrittenA ; WrittenB), At) --> !,
    ( near(A, WrittenA, At) ; near(B, WrittenB, At) ).
near((If -> Then), (WrittenIf -> WrittenThen), At) --> !,
    near((If, Then), (WrittenIf, WrittenThen), At).
near(\+ Goal, _, At) --> !,
    (   undetermined(Goal)
    ->  []
    ;   { copy_term(Goal, Instance), solution(Instance, At) }
    ->  refuted(Instance, At)
    ;   met
    ).
near(Goal, _, At) -->
    { At = at(KB, _), own(KB, Goal) }, !,
    (   { solution(Goal, At) }, met
    ;   { has_rules(Goal, KB) ; trait(Goal, KB, unfold) }
    ->  by_rules(Goal, At)
    ;   { \+ solution(Goal, At) },
        excuse(missing(Goal, _), At)
    ).
near(Goal, _, At) -->
    { expansion(Goal, Body) }, !,
    near(Body, Body, At).
near(Goal, Written, At) -->
    (   { Goal \= (_ = _) }, undetermined(Goal)
    ->  []
    ;   { solution(Goal, At) }
    *-> met
    ;   { Goal = given(Fact) }
    ->  excuse(missing(Fact, _), At)
    ;   { Goal = (Has = Needs), compound(Has), compound(Needs) }
    ->  reconcile(Has, Needs, At)
    ;   excuse(false(Goal, Written), At)
    ).

% A double negation, which is also what forall/2 is, fails because its inner goal does.
refuted(Instance, At) -->
    (   { Instance = (\+ Needed) ; Instance = (call(_), \+ Needed) },
        near(Needed, Needed, At)
    *-> []
    ;   excuse(holds(Instance, _), At)
    ).

own(KB, Goal) :-
    callable(Goal),
    ( trait(Goal, KB, defined) ; note(_, KB, calls(Goal, _), _) ),
    !.

solution(Goal, at(KB, _)) :-
    catch(meta(KB, Goal), error(Error, Context), ( Error = resource_error(_), throw(error(Error, Context)) )).

% A test cannot be judged when an excused fact was to give it a value.
undetermined(Goal, State, State) :-
    State = state(_, Faults, _),
    term_variables(Goal, Own),
    member(fault(missing(Fact, _), _), Faults),
    term_variables(Fact, Unknown),
    member(Variable, Own), among(Unknown, Variable),
    !.
undetermined(Goal, State, State) :-
    State = state(_, [_|_], _),
    Goal =.. [Name, Left, Right],
    memberchk(Name, [is, <, >, =<, >=, =:=, =\=]),
    ( Name == (is) -> \+ ground(Right) ; \+ ground(Left-Right) ).

met(state(Left, Faults, Met0), state(Left, Faults, Met)) :-
    Met is Met0 + 1.

excuse(What, at(_, Trail), state(Left0, Faults, Met), state(Left, [fault(What, Trail)|Faults], Met)) :-
    distance(fault(What, Trail), 0, Distance),
    Left is Left0 - Distance,
    Left >= 0.

by_rules(Goal, At, State0, State) :-
    At = at(KB, Trail),
    State0 = state(Left0, _, _),
    Left0 > 0,
    length(Trail, Depth), Depth < 25,
    \+ ( member(Above-_, Trail), Above =@= Goal ),
    ( \+ solution(Goal, At) -> Fails = true ; \+ ground(Goal), Fails = false ),
    (   candidate(Goal, KB, Head, Body, Written, Place)
    *-> Inside = at(KB, [Goal-Place|Trail]),
        reconcile(Goal, Head, Inside, State0, State1),
        near(Body, Written, Inside, State1, State2),
        (   State2 = state(Left, _, _), Left < Left0
        ->  State = State2
        ;   Fails == true,
            note(Goal, KB, cut, _),
            excuse(blocked(Goal), Inside, State2, State)
        )
    ;   Fails == true,
        excuse(unmatched(Goal), At, State0, State)
    ).

% A head may differ from the goal in a value. If that value is a whole argument, the rule is about
% something else, and is worth showing only when no rule is about the goal itself.
candidate(Goal, KB, Head, Body, Written, Place) :-
    ( \+ \+ clause_of(KB, Goal, _, _, _) -> Exact = true ; Exact = false ),
    (   copy_term(Goal, Pattern), Differs = false
    ;   outline(Goal, Exact, Pattern), Differs = true
    ),
    clause_of(KB, Pattern, _, _, Ref),
    illocute_theory:written(KB, Ref, clause(Head, Body, about(_, Place, Names))),
    ( Head \= Goal -> Differs = true ; Differs = false ),
    \+ \+ reconcile(Goal, Head, at(KB, []), state(2, [], 0), _),
    copy_term(Body-Names, Written-Named),
    maplist(name_variable, Named).

outline(Goal, Exact, Pattern) :-
    Goal =.. [Name|Arguments],
    findall(Outline, ( member(Argument, Arguments), outline_of(Argument, Exact, Outline) ), Outlines),
    Pattern =.. [Name|Outlines].

outline_of(Argument, Exact, Outline) :-
    (   compound(Argument)
    ->  skeleton(Argument, Outline)
    ;   Exact == true
    ->  Outline = Argument
    ;   true
    ).

name_variable(Name=Variable) :-
    ignore(Variable = '$VAR'(Name)).

% Unify, excusing each place where a plain value differs. Only the first such place counts when one
% variable brings the same clash to several.
reconcile(Has, Needs, At) -->
    (   { Has = Needs }
    ->  []
    ;   { compound(Has), compound(Needs),
          compound_name_arguments(Has, Name, Have), compound_name_arguments(Needs, Name, Need)
        },
        reconcile_all(Have, Need, 1, Has, At)
    ).

reconcile_all([], [], _, _, _) --> [].
reconcile_all([Has|Have], [Needs|Need], Position, Within, At) -->
    (   { ( atomic(Has), nonvar(Needs) ; atomic(Needs), nonvar(Has) ), Has \== Needs }
    ->  clash(clash(Within, Position, Has, Needs), At)
    ;   reconcile(Has, Needs, At)
    ),
    { Next is Position + 1 },
    reconcile_all(Have, Need, Next, Within, At).

clash(Clash, At, State0, State) :-
    (   State0 = state(_, Faults, _), member(fault(Same, _), Faults), Same == Clash
    ->  State = State0
    ;   excuse(Clash, At, State0, State)
    ).

described(Found, KB, Misses) :-
    findall(Faults, ( member(_-Faults, Found), maplist(describe(KB), Faults) ), Misses).

describe(KB, fault(What, _)) :-
    (   What = missing(Fact, Nearest)
    ->  findall(Other, once(neighbour(KB, Fact, Other)), Nearest)
    ;   What = holds(Goal, Steps)
    ->  within_inferences(ignore(grounds(KB, Goal, Steps)), 5 000 000, _),
        ignore(Steps = none)
    ;   true
    ).

% A fact about the same first argument that differs in one of the others.
neighbour(KB, Fact, Other) :-
    compound(Fact),
    trait(Fact, KB, defined),
    Fact =.. [Name, Subject|Rest],
    nonvar(Subject),
    reverse(Rest, Backwards),
    append(After, [_|Before], Backwards),
    append(After, [_|Before], Loosened),
    reverse(Loosened, Arguments),
    Other =.. [Name, Subject|Arguments],
    clause_of(KB, Other, true, _, _).
