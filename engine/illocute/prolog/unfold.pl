:- module(illocute_unfold,
          [ guard/4,                    % +KB, +Example, +Effort, -Guard
            group/4,                    % +KB, +Guard, -Rules, -Unfolded
            unfoldable/2                % +KB, +Goal
          ]).
:- use_module(base).
:- use_module(sizes).
:- use_module(theory).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [member/2, nth1/3]).
:- autoload(library(solution_sequences), [distinct/2]).

/** <module> Partial deduction

group/4 specializes the theory for every instance of a guard. It unfolds from left to right, and
keeps each goal that it cannot unfold where it stood. Nothing to the right of such a goal is moved
to its left, so the rules give the same solutions as search, in the same order, with the same
errors and side effects.
*/

% Past any of these, calls are left in place.
limit(depth, 40).
limit(steps, 20 000).
limit(rules, 400).
limit(choices, 16).                     % a longer disjunction is slower than an indexed call

%!  guard(+KB, +Example, +Effort, -Guard) is det.
%
%   Guard has the parts of Example that the search looks at, on failing branches too. The goal is
%   unfolded with every part hidden behind a variable, and a part is revealed when a clause head
%   would bind that variable. Taking more than Effort steps is a representation error.

guard(KB, Example, Effort, Guard) :-
    copy_term_nat(Example, Copy),
    parts(Copy, Part),
    put_attr(Goal, illocute_unfold, Part),
    reveal(Goal),
    duplicate_term(work(0, 0, [], Effort), Work),
    forall(rule(KB, Goal, Work, _), true),
    revealed(Part, Guard).

parts(Term, part(Seen, Term, Parts)) :-
    Seen = hidden,
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        maplist(parts, Arguments, Parts)
    ;   Parts = []
    ).

attr_unify_hook(_, _).

reveal(Variable) :-
    get_attr(Variable, illocute_unfold, Part),
    nb_setarg(1, Part, seen),
    Part = part(_, Term, Parts),
    maplist(hide, Parts, Arguments),
    rebuilt(Term, Arguments, Variable).

hide(Part, Variable) :-
    (   arg(2, Part, Term), var(Term)
    ->  true
    ;   put_attr(Variable, illocute_unfold, Part)
    ).

revealed(part(Seen, Term, Parts), Guard) :-
    (   Seen == seen
    ->  maplist(revealed, Parts, Arguments),
        rebuilt(Term, Arguments, Guard)
    ;   true
    ).

rebuilt(Model, Arguments, Term) :-
    (   compound(Model)
    ->  compound_name_arity(Model, Name, _),
        compound_name_arguments(Term, Name, Arguments)
    ;   Term = Model
    ).

:- meta_predicate look(?, 0).

look(Goal, Match) :-
    term_attvars(Goal, Hidden),
    (   Hidden \== [],
        findall(N, once(( Match, first_bound(Hidden, 1, N) )), [N])
    ->  nth1(N, Hidden, Variable),
        reveal(Variable),
        look(Goal, Match)
    ;   true
    ).

first_bound([Variable|Variables], Count, N) :-
    (   nonvar(Variable)
    ->  N = Count
    ;   Next is Count + 1,
        first_bound(Variables, Next, N)
    ).

%!  group(+KB, +Guard, -Rules, -Unfolded) is det.
%
%   Rules is a list of Head-Body. Unfolded lists the predicates whose clauses they depend on. If the
%   rules only look facts up, a repeated one can give no new answer, and is left out.

group(KB, Guard, Rules, Unfolded) :-
    duplicate_term(work(0, 0, [], inf), Work),
    findall(Guard-Body, rule(KB, Guard, Work, Body), Found),
    (   forall(member(_-Body, Found), harmless(Body, KB, Work))
    ->  findall(Rule, distinct(Rule, member(Rule, Found)), Rules)
    ;   Rules = Found
    ),
    arg(3, Work, Unfolded).

rule(KB, Goal, Work, Body) :-
    examined(KB, Goal, Key),
    resolve(Goal, [Key], [], at(KB, Work, [], Goal), Body),
    count(Work, 2, _).

% unfold(+Goals, +At, -Body): Goals are Goal-Ancestors. At is at(KB, Work, Open, Outer). Open lists
% the goals that have been left in place to the left, and Outer holds the head and the switches.
unfold([], _, true).
unfold([Goal-Ancestors|Goals], At, Body) :-
    At = at(KB, Work, Open, Outer),
    (   var(Goal)
    ->  keep(call(Goal), Goals, At, Body)
    ;   Goal = (A, B)
    ->  unfold([A-Ancestors, B-Ancestors|Goals], At, Body)
    ;   Goal = (A ; B), \+ subsumes_term((_ -> _), A), \+ subsumes_term((_ *-> _), A),
        within_limits(At)
    ->  ( Branch = A ; Branch = B ),
        unfold([Branch-Ancestors|Goals], At, Body)
    ;   Goal = illocute_support:switch(_), Ancestors == own
    ->  unfold(Goals, at(KB, Work, Open, Outer-Goal), Rest),
        and('$illocute switch'(Goal), Rest, Body)
    ;   simplified(Goal, Ancestors, At, Simpler)
    ->  unfold([Simpler-Ancestors|Goals], At, Body)
    ;   decided(Goal, KB, Outcome)
    ->  call(Outcome),
        unfold(Goals, At, Body)
    ;   unfoldable(KB, Goal),
        \+ trait(Goal, KB, best_proof),
        worth_unfolding(Goal, Ancestors, At, Key)
    ->  resolve(Goal, [Key|Ancestors], Goals, At, Body)
    ;   keep(Goal, Goals, At, Body)
    ).

resolve(Goal, Ancestors, Goals, At, Body) :-
    At = at(KB, Work, _, _),
    depend_on(Goal, Work),
    clause_of(KB, Goal, Clause, about(Switch, _, _), Ref),
    count(Work, 1, Steps),
    arg(4, Work, Effort),
    ( Steps =< Effort, acyclic_term(Goal) -> true ; give_up ),
    (   Switch \== certain
    ->  source(Ref, Head, Fresh, _),
        switch_goal(Switch, Head, Fresh, Turn),
        Head-Fresh = Goal-Clause,
        unfold([Clause-Ancestors, Turn-own|Goals], At, Body)
    ;   Clause == true
    ->  unfold(Goals, At, Body)
    ;   unfold([Clause-Ancestors|Goals], At, Body)
    ).

tame_or_give_up(Term) :-
    (   acyclic_term(Term),
        lightly_shared(Term)
    ->  true
    ;   give_up
    ).

give_up :-
    throw(error(representation_error(group), _)).

% Reveal what the clauses' heads look at. Key is the same for variants of the goal.
examined(KB, Goal, Key) :-
    look(Goal, clause_of(KB, Goal, _, _, _)),
    copy_term_nat(Goal, Copy),
    tame_or_give_up(Copy),
    variant_sha1(Copy, Key).

decided(true, _, true).
decided(fail, _, fail).
decided(false, _, fail).
decided(A = B, _, ( A = B, tame_or_give_up(A) )) :-
    look(A-B, A = B).
decided(A == B, _, A == B) :- ?=(A, B).
decided(A \== B, _, A \== B) :- ?=(A, B).
decided(A \= B, _, A \= B) :- ?=(A, B).
decided(nonvar(A), _, true) :- nonvar(A).
decided(var(A), _, fail) :- nonvar(A).
decided(atom(A), _, atom(A)) :- nonvar(A).
decided(compound(A), _, compound(A)) :- nonvar(A).
decided(ground(A), _, true) :- ground(A).
decided(memberchk(A, List), KB, memberchk(A, List)) :-
    is_list(List),
    ( List == [] ; ground(A-List) ),
    \+ trait(memberchk(_, _), KB, defined).

% Simpler has the same solutions and effects as Goal, for every instance.
simplified(\+ Goal, Ancestors, At, Outcome) :-
    foregone(Goal, Ancestors, At, Verdict),
    ( Verdict == holds -> Outcome = fail ; Outcome = true ).
simplified(Conditional, Ancestors, At, Else) :-
    subsumes_term((_ -> _ ; _), Conditional),
    Conditional = (If -> _ ; Else),
    foregone(If, Ancestors, At, fails).
simplified(member(Item, List), _, at(KB, _, _, _), Choice) :-
    is_list(List),
    ground(List),
    length(List, Length),
    limit(choices, Most),
    Length =< Most,
    \+ trait(member(_, _), KB, defined),
    one_of(List, Item, Choice).

one_of([], _, fail).
one_of([Value|Values], Item, (Item = Value ; Others)) :-
    one_of(Values, Item, Others).

% Goal `fails` if no branch gets as far as a call that stays. It `holds` if its first branch ends
% without one, and binds nothing that its caller could have bound. No part is revealed to show it.
foregone(Goal, Ancestors, at(KB, Work, Open, Outer), Verdict) :-
    visible(Goal, Open-Outer, Given),
    copy_term_nat(Goal-Given, Copy-Free),
    (   unfold([Copy-Ancestors], at(KB, Work, [], Copy), Body)
    ->  Body == true,
        term_variables(Free, Still),
        Still == Free,
        Verdict = holds
    ;   Verdict = fails
    ).

%!  unfoldable(+KB, +Goal) is semidet.

unfoldable(KB, Goal) :-
    trait(Goal, KB, defined),
    \+ operational(KB, Goal),
    \+ note(Goal, KB, cut, _),
    \+ note(Goal, KB, choice, _),
    \+ ( trait(Goal, KB, Trait), memberchk(Trait, [dynamic, supplied, loops, table(_)]) ).

worth_unfolding(Goal, Ancestors, At, Key) :-
    within_limits(At),
    length(Ancestors, Depth),
    limit(depth, MaxDepth),
    Depth < MaxDepth,
    At = at(KB, _, Open, _),
    examined(KB, Goal, Key),
    \+ memberchk(Key, Ancestors),
    \+ ( awaits_input(Goal, Open),
         limit(choices, Most),
         Seen = seen(0),
         clause_of(KB, Goal, _, _, _),
         count(Seen, 1, Count),
         Count > Most
       ).

awaits_input(Goal, Open) :-
    Open \== [],
    term_variables(Goal, Own),
    term_variables(Open, Computed),
    member(Variable, Own), among(Computed, Variable),
    !.

within_limits(at(_, work(Steps, Rules, _, _), _, _)) :-
    limit(steps, MaxSteps), Steps < MaxSteps,
    limit(rules, MaxRules), Rules < MaxRules.

count(Work, Slot, Count) :-
    arg(Slot, Work, Last),
    Count is Last + 1,
    nb_setarg(Slot, Work, Count).

depend_on(Goal, Work) :-
    skeleton(Goal, Head),
    arg(3, Work, Known),
    (   \+ \+ memberchk(Head, Known)
    ->  true
    ;   nb_setarg(3, Work, [Head|Known])
    ).

% What follows a goal that stays is unfolded apart. Its bindings become explicit unifications, and
% its choices a disjunction. A lookup of facts is pure, so one binding may still move across it.
keep(Goal, Goals, at(KB, Work, Open, Outer), Body) :-
    ( orders_variables(Goal) -> give_up ; true ),
    visible(Goals, [Goal, Open, Outer], Variables),
    findall(Variables-Rest,
            ( unfold(Goals, at(KB, Work, [Goal|Open], Outer), Rest), count(Work, 2, _) ),
            Found),
    copy_term_nat(Found, Branches),
    (   lookup(KB, Goal, Work),
        ( Branches == [] ; Branches = [_-Only], harmless(Only, KB, Work) )
    ->  Branches = [Variables-Rest]
    ;   maplist(branch(Variables), Branches, Codes),
        any(Codes, Rest)
    ),
    and(Goal, Rest, Body).

% Unbound variables are ordered by where they are stored, and unfolding changes that.
orders_variables(Goal) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    (   memberchk(Name, [@<, @>, @=<, @>=, compare])
    ->  '$append'(_, [Left, Right], Arguments),
        \+ ground(Left),
        \+ ground(Right)
    ;   memberchk(Name, [',', ;, ->, *->, \+, call, once]),
        member(Part, Arguments),
        orders_variables(Part)
    ).

% The variables of Goals that something to their left can see. The others are each branch's own.
visible(Goals, Left, Variables) :-
    term_variables(Left, Seen),
    term_variables(Goals, All),
    include(among(Seen), All, Variables).

lookup(KB, Goal, _) :-
    ( trait(Goal, KB, defined) ; trait(Goal, KB, mentioned) ),
    \+ has_rules(Goal, KB),
    \+ ( trait(Goal, KB, Trait), memberchk(Trait, [best_proof, table(_)]) ),
    \+ ( note(_, KB, changes(Goal), Ref), note(_, KB, opaque, Ref) ),
    !.

harmless(true, _, _) :- !.
harmless((A, B), KB, Work) :- !,
    harmless(A, KB, Work),
    harmless(B, KB, Work).
harmless('$illocute switch'(_), _, _) :- !.
harmless(Goal, KB, Work) :-
    lookup(KB, Goal, Work).

branch(Variables, Values-Rest, Code) :-
    bindings(Variables, Values, Variables, Rest, Code).

bindings([], [], _, Code, Code).
bindings([Variable|Variables], [Value|Values], All, Rest, Code) :-
    (   var(Value),
        \+ among(All, Value)
    ->  Value = Variable,
        Code = More
    ;   Code = (Variable = Value, More)
    ),
    bindings(Variables, Values, All, Rest, More).

any([], fail).
any([Code], Code) :- !.
any([Code|Codes], (call(Code) ; Rest)) :-
    any(Codes, Rest).

and(Goal, true, Goal) :- !.
and(Goal, Rest, (Goal, Rest)).
