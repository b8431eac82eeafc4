:- module(illocute_expand,
          [ expanded/4,                 % +KB, +Module, +Term, -Terms
            term_expanded/4,            % +KB, +Module, +Term, -Terms
            body_expanded/4,            % +KB, +Module, +Clause, -Expanded
            goal_expanded/4,            % +KB, +Module, +Goal, -Expanded
            functions_expanded/3        % +KB, +Goal, -Expanded
          ]).
:- use_module(base).
:- use_module(goals).
:- use_module(modules).
:- use_module(safety).
:- use_module(syntax).
:- autoload(library(apply), [foldl/4, maplist/3, maplist/4]).
:- autoload(library(lists), [flatten/2]).

/** <module> Term and goal expansion, and functions on dicts

Prolog's expand_term/2 would also run the hooks of every library that any knowledge base has loaded.
They rewrite goals into calls of their own private predicates, which could be neither vetted nor
shown in a proof. So only the program's hooks run here, and Prolog's own rewriting of dicts.
*/

%!  expanded(+KB, +Module, +Term, -Terms) is det.
%
%   All that expand_term/2 does.

expanded(KB, Module, Term, Terms) :-
    term_expanded(KB, Module, Term, Parts),
    maplist(grammar_translated, Parts, Clauses),
    maplist(body_expanded(KB, Module), Clauses, Terms).

%!  term_expanded(+KB, +Module, +Term, -Terms) is det.
%
%   The hook of Module goes first, and that of `user` is given what it makes.

term_expanded(KB, Module, Term, Terms) :-
    findall(Scope, scope(Module, Scope), Scopes),
    foldl(each_expanded(KB), Scopes, [Term], Hooked),
    maplist(function_defined, Hooked, Terms).

scope(Module, Scope) :-
    ( Scope = Module ; Module \== user, Scope = user ).

each_expanded(KB, Scope, Terms, Expanded) :-
    maplist(hooked(KB, Scope), Terms, Nested),
    flatten(Nested, Expanded).

hooked(KB, Scope, Term, Expanded) :-
    ( nonvar(Term), hook(KB, Scope, term_expansion, Term, Found) -> Expanded = Found ; Expanded = Term ).

hook(KB, Scope, Name, Term, Expanded) :-
    ( Goal =.. [Name, Term, _, Expanded, _] ; Goal =.. [Name, Term, Expanded] ),
    home(KB, Scope, Goal, Own),
    trait(Own, KB, defined),
    KB:Own.

function_defined(Term, Clause) :-
    ( nonvar(Term), '$dicts':expand_dict_function(Term, Found) -> Clause = Found ; Clause = Term ).

%!  body_expanded(+KB, +Module, +Clause, -Expanded) is det.

body_expanded(KB, Default, Qualified, Expanded) :-
    unqualified(Qualified, Default, Module, Clause),
    ( Module == Default -> Expanded = Result ; Expanded = Module:Result ),
    (   \+ compound(Clause)
    ->  Result = Clause
    ;   Clause = (:- Goal)
    ->  goal_expanded(KB, Module, Goal, Inner),
        Result = (:- Inner)
    ;   Clause = (Left => Body)
    ->  (   nonvar(Left), Left = (Head, Guard)
        ->  goal_expanded(KB, Module, Guard, Test),
            Result = (Head, Test => Inner)
        ;   Result = (Left => Inner)
        ),
        goal_expanded(KB, Module, Body, Inner)
    ;   ( Clause = (Head :- Body) -> true ; Head = Clause, Body = true ),
        goal_expanded(KB, Module, Body, Inner),
        (   compound(Head), compound_name_arity(Head, '.', 2)
        ->  Result = Clause             % it is refused as a head
        ;   evaluated(Head, Plain, Inner, Whole),
            ( Whole == true, Clause == Head -> Result = Clause ; Result = (Plain :- Whole) )
        )
    ).

% Whole finds the values of Term's functions, which Plain has in their place, and then calls Goal.
evaluated(Term, Plain, Goal, Whole) :-
    '$expand':replace_functions(Term, Evaluation, Plain, user),
    ( Evaluation == true -> Whole = Goal ; Whole = (Evaluation, Goal) ).

%!  goal_expanded(+KB, +Module, +Goal, -Expanded) is det.
%!  functions_expanded(+KB, +Goal, -Expanded) is det.
%
%   The second runs no hook.

goal_expanded(KB, Module, Goal, Expanded) :-
    goal(in(KB, Module, []), Goal, Expanded).

functions_expanded(KB, Goal, Expanded) :-
    goal(in(KB, user, unhooked), Goal, Expanded).

% Done lists the goals that this one came from, which are not expanded again.
goal(In, Goal, Expanded) :-
    In = in(KB, Module, Done),
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   Goal = Other:Inner, atom(Other)
    ->  goal(in(KB, Other, Done), Inner, Result),
        Expanded = Other:Result
    ;   is_list(Done),
        \+ among(Done, Goal),
        scope(Module, Scope),
        hook(KB, Scope, goal_expansion, Goal, Next),
        Next \== Goal
    ->  goal(in(KB, Module, [Goal|Done]), Next, Expanded)
    ;   is_list(Done),
        compiled_lambda(KB, Goal, Lambda)
    ->  Expanded = Lambda
    ;   known_kinds(KB, Module, Goal, Kinds)
    ->  Goal =.. [Name|Arguments],
        maplist(argument(In), Kinds, Arguments, Pairs),
        unzipped(Pairs, Inner, Data, Slots),
        Result =.. [Name|Inner],
        evaluated(Data, Slots, Result, Whole),
        kept_apart(Goal, Whole, Expanded)
    ;   evaluated(Goal, Plain, Plain, Expanded)
    ).

% A goal that has become an if-then must not take the next branch for its else.
kept_apart(Goal, Whole, Expanded) :-
    (   Goal = (Old ; _), Whole = (New ; Else),
        \+ subsumes_term((_ -> _), Old), subsumes_term((_ -> _), New)
    ->  Expanded = (New, true ; Else)
    ;   Expanded = Whole
    ).

% Prolog looks inside a library's meta-predicate only if it has been imported.
known_kinds(KB, Module, Goal, Kinds) :-
    scope(Module, Scope),
    (   home(KB, Scope, Goal, Own), trait(Own, KB, meta_predicate(Kinds))
    ;   ( imports(KB, Scope, Goal, Library) ; Scope == user, provider(KB, Goal, system), Library = system ),
        \+ trait(Goal, KB, defined),
        argument_kinds(Library, Goal, Kinds)
    ),
    !.

argument(In, 0, Goal, goal(Expanded)) :- !,
    goal(In, Goal, Expanded).
argument(In, ^, Quantified, goal(Rebuilt)) :- !,
    unquantified(Quantified, Goal, Slot, Rebuilt),
    goal(In, Goal, Expanded),
    new_variables(Goal, Expanded, New),
    ( New == [] -> Slot = Expanded ; Slot = New^Expanded ).
argument(In, Count, Closure, goal(Expanded)) :-
    integer(Count),
    callable(Closure),
    \+ '$expand':contains_functions(Closure),
    !,
    length(Extra, Count),
    extended(Closure, Extra, Goal),
    goal(In, Goal, Whole),
    (   shortened(Whole, Extra, Short)
    ->  Expanded = Short
    ;   term_variables(Closure, Shared),
        Expanded = {Shared}/Extra>>Whole
    ).
argument(_, _, Argument, data(Argument)).

new_variables(Old, New, Variables) :-
    term_variables(Old, Known),
    term_variables(Known-New, All),
    '$append'(Known, Variables, All).

unzipped([], [], [], []).
unzipped([goal(Goal)|Pairs], [Goal|Arguments], Data, Slots) :-
    unzipped(Pairs, Arguments, Data, Slots).
unzipped([data(Term)|Pairs], [Slot|Arguments], [Term|Data], [Slot|Slots]) :-
    unzipped(Pairs, Arguments, Data, Slots).

% Once library(yall) is imported, Prolog compiles a lambda to a predicate. It then shares only the
% variables before its `/` with the clause, even where others have values when it is called.
compiled_lambda(KB, Goal, Lambda) :-
    Goal =.. [>>, Parameters, Body|Extra],
    kept(KB, imports(_, yall, _, _)),
    callable(Body),
    lambda_rest(Parameters, 0, _),
    ( Parameters = Free/_ -> true ; Free = [] ),
    copy_term(Free-Parameters-Body, Free-Own-Copy),
    Lambda =.. [>>, Own, Copy|Extra].
