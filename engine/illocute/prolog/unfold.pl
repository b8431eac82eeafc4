:- module(illocute_unfold,
          [ guard/3,                    % +KB, +Example, -Guard
            group/4,                    % +KB, +Guard, -Rules, -Unfolded
            unfoldable/2                % +KB, +Goal
          ]).
:- use_module(base).
:- use_module(theory).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3]).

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

%!  guard(+KB, +Example, -Guard) is det.
%
%   Guard has the parts of Example that the search looks at, on failing branches too. The goal is
%   unfolded with every part hidden behind a variable, and a part is revealed when a clause head
%   would bind that variable.

guard(KB, Example, Guard) :-
    copy_term_nat(Example, Copy),
    parts(Copy, Part),
    put_attr(Goal, illocute_unfold, Part),
    reveal(Goal),
    forall(rule(KB, Goal, _, _), true),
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
        findall(N, once(( Match, nth1(N, Hidden, Bound), nonvar(Bound) )), [N])
    ->  nth1(N, Hidden, Variable),
        reveal(Variable),
        look(Goal, Match)
    ;   true
    ).

%!  group(+KB, +Guard, -Rules, -Unfolded) is det.
%
%   Rules is a list of Head-Body. Unfolded lists the predicates whose clauses they depend on.

group(KB, Guard, Rules, Unfolded) :-
    Work = work(0, 0, []),
    findall(Guard-Body, rule(KB, Guard, Work, Body), Rules),
    arg(3, Work, Unfolded).

rule(KB, Goal, Work, Body) :-
    ( var(Work) -> duplicate_term(work(0, 0, []), Work) ; true ),
    resolve(Goal, [], [], at(KB, Work, []), Body),
    count(Work, 2, _).

% unfold(+Goals, +At, -Body): Goals are Goal-Ancestors. At is at(KB, Work, Open), and Open lists
% the goals that have been left in place to the left.
unfold([], _, true).
unfold([Goal-Ancestors|Goals], At, Body) :-
    At = at(KB, _, _),
    (   var(Goal)
    ->  keep(call(Goal), Goals, At, Body)
    ;   Goal = (A, B)
    ->  unfold([A-Ancestors, B-Ancestors|Goals], At, Body)
    ;   Goal = (A ; B), \+ subsumes_term((_ -> _), A), \+ subsumes_term((_ *-> _), A),
        within_limits(At)
    ->  ( Branch = A ; Branch = B ),
        unfold([Branch-Ancestors|Goals], At, Body)
    ;   Goal = illocute_support:switch(_), Ancestors == own
    ->  unfold(Goals, At, Rest),
        and('$illocute switch'(Goal), Rest, Body)
    ;   decided(Goal, KB, Outcome)
    ->  call(Outcome),
        unfold(Goals, At, Body)
    ;   unfoldable(KB, Goal),
        \+ trait(Goal, KB, best_proof),
        worth_unfolding(Goal, Ancestors, At)
    ->  resolve(Goal, Ancestors, Goals, At, Body)
    ;   keep(Goal, Goals, At, Body)
    ).

resolve(Goal, Ancestors, Goals, At, Body) :-
    At = at(KB, Work, _),
    depend_on(Goal, Work),
    look(Goal, clause_of(KB, Goal, _, _, _)),
    signature(Goal, Key),
    clause_of(KB, Goal, _, _, Ref),
    count(Work, 1, _),
    (   source(Ref, Head, Clause, about(Switch, _, _))
    ->  switch_goal(Switch, Head, Clause, Turn),
        Head = Goal,
        acyclic_or_give_up(Goal),
        unfold([Clause-[Key|Ancestors], Turn-own|Goals], At, Body)
    ;   unfold(Goals, At, Body)
    ).

acyclic_or_give_up(Term) :-
    (   acyclic_term(Term)
    ->  true
    ;   throw(error(representation_error(acyclic_term), _))
    ).

signature(Goal, Key) :-
    copy_term_nat(Goal, Copy),
    variant_sha1(Copy, Key).

decided(true, _, true).
decided(fail, _, fail).
decided(false, _, fail).
decided(A = B, _, ( A = B, acyclic_or_give_up(A) )) :-
    look(A-B, A = B).
decided(A == B, _, A == B) :- ?=(A, B).
decided(A \== B, _, A \== B) :- ?=(A, B).
decided(A \= B, _, A \= B) :- ?=(A, B).
decided(nonvar(A), _, true) :- nonvar(A).
decided(var(A), _, fail) :- nonvar(A).

%!  unfoldable(+KB, +Goal) is semidet.

unfoldable(KB, Goal) :-
    trait(Goal, KB, defined),
    \+ operational(KB, Goal),
    \+ note(Goal, KB, cut, _),
    \+ ( trait(Goal, KB, Trait), memberchk(Trait, [dynamic, supplied, loops, table(_)]) ).

worth_unfolding(Goal, Ancestors, At) :-
    within_limits(At),
    length(Ancestors, Depth),
    limit(depth, MaxDepth),
    Depth < MaxDepth,
    At = at(KB, _, Open),
    look(Goal, clause_of(KB, Goal, _, _, _)),
    signature(Goal, Key),
    \+ memberchk(Key, Ancestors),
    \+ ( awaits_input(Goal, Open),
         limit(choices, Most),
         Seen = seen(0),
         clause_of(KB, Goal, _, _, _),
         count(Seen, 1, Count),
         Count > Most
       ).

awaits_input(Goal, Open) :-
    term_variables(Goal, Own),
    term_variables(Open, Computed),
    member(A, Own), member(B, Computed), A == B,
    !.

within_limits(at(_, work(Steps, Rules, _), _)) :-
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
keep(Goal, Goals, at(KB, Work, Open), Body) :-
    term_variables(Goals, Variables),
    findall(Variables-Rest,
            ( unfold(Goals, at(KB, Work, [Goal|Open]), Rest), count(Work, 2, _) ),
            Found),
    copy_term_nat(Found, Branches),
    (   lookup(KB, Goal, Work),
        ( Branches == [] ; Branches = [_-Only], harmless(Only, KB, Work) )
    ->  Branches = [Variables-Rest]
    ;   maplist(branch(Variables), Branches, Codes),
        any(Codes, Rest)
    ),
    and(Goal, Rest, Body).

lookup(KB, Goal, _) :-
    ( trait(Goal, KB, defined) ; trait(Goal, KB, mentioned) ),
    \+ note(Goal, KB, rule, _),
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
        \+ ( member(Other, All), Other == Value )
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
