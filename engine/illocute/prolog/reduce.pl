:- module(illocute_reduce,
          [ working/3,                  % +KB, +Open, :Goal
            work/2,                     % ?Key, -Value
            depends/1,                  % ?Head
            unfoldable/2,               % +KB, +Goal
            plain_clauses/2,            % +KB, +Goal
            accessor/3,                 % +KB, +Goal, -Lookup
            choices/2,                  % +Goal, -Choices
            decided/2,                  % +Goal, -Outcome
            goals/3,                    % +Body, -Goals, ?Rest
            slippery/2,                 % +KB, +Goal
            before_cut/3,               % +Goals, -Before, -After
            give_up/0
          ]).
:- use_module(base).
:- use_module(builtins, [meta/2]).
:- use_module(goals, [closed/2, control/1]).
:- use_module(symbolic).
:- use_module(theory).
:- use_module(translate).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(solution_sequences), [limit/2]).
:- autoload(library(lists), [append/3, member/2, nth0/3, nth1/3]).

/** <module> One step of a goal, taken at compile time

A goal is either decided, or replaced by its choices, or else it stays. Each choice is
choice(Id, Equation, Goals, Names): solve the Equation, and then the Goals. These have no conjunction
and no variable among them, and a `!` cuts just this goal's choices.
*/

:- thread_local depends/1, verdict/2.
:- meta_predicate working(+, +, 0).

most_choices(64).                       % more are quicker left to Prolog's index

%!  working(+KB, +Open, :Goal) is semidet.
%
%   Open lists the operational predicates whose clauses may be unfolded all the same. It has `read`
%   if clause/2 may be, and `facts` if any small table may. depends/1 then has those that were.

working(KB, Open, Goal) :-
    retractall(depends(_)),
    retractall(verdict(_, _)),
    b_setval(illocute_work, KB-Open),
    once(Goal).

work(kb, KB) :- b_getval(illocute_work, KB-_).
work(open, Open) :- b_getval(illocute_work, _-Open).

give_up :-
    throw(error(representation_error(group), _)).

%!  unfoldable(+KB, +Goal) is semidet.
%
%   Goal means no more than its clauses do, and they change only by an edit.

unfoldable(KB, Goal) :-
    plain_clauses(KB, Goal),
    \+ trait(Goal, KB, dynamic),
    \+ operational(KB, Goal).

%!  plain_clauses(+KB, +Goal) is semidet.

plain_clauses(KB, Goal) :-
    trait(Goal, KB, defined),
    forall(trait(Goal, KB, Trait), memberchk(Trait, [defined, mentioned, unfold, dynamic, patience(_)])),
    \+ note(Goal, KB, choice, _),
    \+ ( note(Goal, KB, cut, Ref), note(Goal, KB, uncertain, Ref) ),
    skeleton(Goal, Head),
    \+ ( ( Note = cut ; Note = opaque ), note(Head, KB, Note, Ref), source(Ref, _, Body, _), tangled(KB, Body) ).

% A cut inside a branch, or a variable among the goals that are given to a built-in.
tangled(KB, Body) :-
    goals(Body, Goals, []),
    member(Goal, Goals),
    Goal \== !,
    ( cuts(Goal) ; inner_goal(Goal, Inner), slippery(KB, Inner) ),
    !.

inner_goal(Goal, Inner) :-
    (   control(Goal)
    ->  arg(_, Goal, Part), inner_goal(Part, Inner)
    ;   Inner = Goal
    ).

%!  slippery(+KB, +Goal) is semidet.
%
%   An argument of the built-in Goal has a variable among its goals. That could be a cut or an
%   if-then by the time of the call, so the argument means nothing until then.

slippery(KB, Goal) :-
    compound(Goal),
    \+ Goal = (_ = _),
    \+ control(Goal),
    \+ trait(Goal, KB, defined),
    \+ internal(Goal),
    arg(_, Goal, Argument),
    unquantified(Argument, Body),
    control(Body),
    inner_goal(Body, Inner),
    var(Inner),
    !.

unquantified(Term, Body) :-
    ( nonvar(Term), Term = _^Inner -> unquantified(Inner, Body) ; Body = Term ).

%!  accessor(+KB, +Goal, -Lookup) is semidet.
%
%   Goal's only clause picks some columns of a table of facts. Its name says more than the row would.

accessor(KB, Goal, Lookup) :-
    skeleton(Goal, Head),
    \+ trait(Head, KB, unfold),
    \+ \+ ( note(Head, KB, calls(Table, _), _), \+ has_rules(Table, KB) ),
    predicate_property(KB:Head, number_of_clauses(1)),
    clause_of(KB, Head, Lookup, about(certain, _, _), _),
    compound(Lookup),
    \+ control(Lookup),
    note(Head, KB, calls(Lookup, _), _),
    Head =.. [_|Arguments],
    untouched(Arguments),
    term_variables(Head-Lookup, Variables),
    Variables \== Arguments,
    Head = Goal.

%!  goals(+Body, -Goals, ?Rest) is det.
%
%   Each is closed/2.

goals(Body, Goals, Rest) :-
    (   Body == true
    ->  Goals = Rest
    ;   nonvar(Body), Body = (A, B)
    ->  goals(A, Goals, Between),
        goals(B, Between, Rest)
    ;   closed(Body, Goal),
        Goals = [Goal|Rest]
    ).

%!  before_cut(+Goals, -Before, -After) is semidet.
%
%   The first cut of Goals stands between Before and After.

before_cut([Goal|Goals], Before, After) :-
    (   Goal == !
    ->  Before = [], After = Goals
    ;   Before = [Goal|More],
        before_cut(Goals, More, After)
    ).

%!  choices(+Goal, -Choices) is semidet.

choices(Goal, Choices) :-
    callable(Goal),
    work(kb, KB),
    (   trait(Goal, KB, defined)
    ->  skeleton(Goal, Head),
        may_unfold(KB, Head),
        look(Goal, clause_of(KB, Goal, _, _, _)),
        few(Ref, clause_of(KB, Goal, _, _, Ref), Refs),
        maplist(clause_choice(KB, Goal), Refs, Choices),
        depend_on(Head)
    ;   Goal = clause(Head, Body)
    ->  reveal(Head),
        read_choices(KB, Head, Body, Choices)
    ;   \+ slippery(KB, Goal),
        branches(Goal, Branches),
        maplist(branch_choice(Goal), Branches, Choices)
    ).

may_unfold(KB, Head) :-
    (   verdict(Head, Verdict)
    ->  true
    ;   (   unfoldable(KB, Head)
        ->  ( accessor(KB, Head, _) -> Verdict = false ; Verdict = true )
        ;   work(open, Open),
            ( memberchk(facts, Open) ; \+ \+ memberchk(Head, Open) ),
            \+ trait(Head, KB, dynamic),
            small_table(KB, Head)
        ->  Verdict = true
        ;   Verdict = false
        ),
        skeleton(Head, Predicate),
        assertz(verdict(Predicate, Verdict))
    ),
    Verdict == true.

small_table(KB, Head) :-
    plain_clauses(KB, Head),
    predicate_property(KB:Head, number_of_clauses(Count)),
    Count =< 200,
    \+ ( clause_of(KB, Head, Body, _, _), \+ '$term_size'(Head-Body, 5000, _) ).

few(Template, Goal, Found) :-
    most_choices(Most),
    TooMany is Most + 1,
    findall(Template, limit(TooMany, Goal), Found),
    \+ length(Found, TooMany).

depend_on(Goal) :-
    skeleton(Goal, Head),
    ( depends(Head) -> true ; assertz(depends(Head)) ).

clause_choice(KB, Goal, Ref, choice(Ref, Goal = Head, Goals, Names)) :-
    written(KB, Ref, clause(Head, Body, about(Switch, _, Names))),
    switch_goal(Switch, Head, Body, Turn),
    ( Turn = _:switch(Literal) -> Last = ['$illocute switch'(Literal)] ; Last = [] ),
    goals(Body, Goals, Last).

read_choices(KB, Head, Body, Choices) :-
    callable(Head),
    work(open, Open),
    memberchk(read, Open),
    skeleton(Head, Predicate),
    small_table(KB, Predicate),
    \+ note(Predicate, KB, uncertain, _),
    look(Head, clause_of(KB, Head, _, _, _)),
    findall(choice(clause, _ = Predicate-Its, [], []), meta(KB, clause(Predicate, Its)), All),
    matching(All, Head-Body, Choices),
    depend_on(Predicate).

matching([], _, []).
matching([Choice|All], Clause, Choices) :-
    Choice = choice(_, Clause = Own, _, _),
    ( Clause \= Own -> Choices = Rest ; Choices = [Choice|Rest] ),
    matching(All, Clause, Rest).

branch_choice(Goal, Branch, choice(Name, Equation, Goals, [])) :-
    functor(Goal, Name, _),
    ( Branch = when(Equation, Body) -> true ; Equation = (0 = 0), Branch = do(Body) ),
    goals(Body, Goals, []).

% branches(+Goal, -Branches): each is do(Body) or when(Equation, Body).
branches((Left ; Else), Branches) :- !,
    (   Left = (If -> Then)
    ->  local_cut(If, Test),
        Branches = [do((Test, !, Then)), do(Else)]
    ;   Left \= (_ *-> _),
        Branches = [do(Left), do(Else)]
    ).
branches((If -> Then), [do((Test, !, Then))]) :- !,
    local_cut(If, Test).
branches(call(Goal), [do(Goal)]) :- !,
    reveal(Goal),
    callable(Goal),
    Goal \= _:_,
    work(kb, KB),
    \+ tangled(KB, Goal).
branches(Goal, Branches) :-
    Goal =.. [Name, Closure|Arguments],
    walks(Name, Arguments, Lists, Extra, Stop, Next),
    !,
    reveal(Closure),
    callable(Closure),
    \+ memberchk(Closure, [_:_, _>>_]),
    cells(Lists, Ends, Cells, Heads, Tails),
    append(Heads, Extra, Given),
    Call =.. [call, Closure|Given],
    append(Tails, Next, Others),
    Again =.. [Name, Closure|Others],
    Branches = [when(Lists = Ends, Stop), when(Lists = Cells, (Call, Again))].
branches(member(Item, List), Branches) :- !,
    short_list(List),
    maplist(equal_to(Item), List, Branches).
branches(memberchk(Item, List), [do((member(Item, List), !))]) :- !,
    short_list(List),
    work(kb, KB),
    \+ trait(member(_, _), KB, defined).
branches(append(List, Tail, Whole), [when(Whole = Joined, true)]) :- !,
    short_list(List),
    append(List, Tail, Joined).
branches(Goal, [do(Body)]) :-
    ( compound(Goal), compound_name_arguments(Goal, call, [Closure|_]) -> reveal(Closure) ; true ),
    catch(expansion(Goal, Body), illocute(_, _, _), fail),
    work(kb, KB),
    \+ tangled(KB, Body).

local_cut(Goal, Test) :-
    ( cuts(Goal) -> Test = call(Goal) ; Test = Goal ).

% walks(+Name, +Arguments, -Lists, -Extra, -Stop, -Next)
walks(maplist, Lists, Lists, [], true, []) :-
    Lists = [_|_],
    \+ Lists = [_, _, _, _, _|_].
walks(foldl, Arguments, Lists, [Start, Between], Start = End, [Between, End]) :-
    append(Lists, [Start, End], Arguments),
    Lists = [_|_],
    \+ Lists = [_, _, _, _|_].

cells([], [], [], [], []).
cells([_|Lists], [[]|Ends], [[Head|Tail]|Cells], [Head|Heads], [Tail|Tails]) :-
    cells(Lists, Ends, Cells, Heads, Tails).

short_list(List) :-
    spine_revealed(List),
    is_list(List),
    length(List, Length),
    most_choices(Most),
    Length =< Most.

spine_revealed(List) :-
    reveal(List),
    ( nonvar(List), List = [_|Tail] -> spine_revealed(Tail) ; true ).

equal_to(Item, Value, when(Item = Value, true)).

%!  decided(+Goal, -Outcome) is semidet.
%
%   For every instance, the built-in Goal does what Outcome does: `true`, `fail` or an equation.

decided(Goal, Outcome) :-
    callable(Goal),
    work(kb, KB),
    \+ trait(Goal, KB, defined),
    outcome(Goal, Outcome),
    !.

outcome(true, true).
outcome(fail, fail).
outcome(false, fail).
outcome(A = B, A = B).
outcome(A == B, Outcome) :-
    look(A-B, A = B),
    ( A == B -> Outcome = true ; A \= B, Outcome = fail ).
outcome(A \== B, Outcome) :-
    outcome(A == B, Opposite),
    opposite(Opposite, Outcome).
outcome(A \= B, Outcome) :-
    look(A-B, A = B),
    term_attvars(A-B, Unknown),
    ( A \= B -> Outcome = true ; \+ \+ ( A = B, untouched(Unknown) ), Outcome = fail ).
outcome(Test, Outcome) :-
    Test =.. [Type, Term],
    memberchk(Type, [var, nonvar, atom, number, integer, float, atomic, compound, callable, string]),
    inspect(Term),
    ( attvar(Term) -> type_of(Term, _), about(Term, _, part(_, _, Value, _)) ; Value = Term ),
    truth(call(Type, Value), Outcome).
outcome(is_list(Term), Outcome) :-
    '$skip_list'(_, Term, End),
    \+ attvar(End),
    truth(End == [], Outcome).
outcome(ground(Term), true) :-
    ground(Term).
outcome(Result is Sum, Result = Value) :-
    whole(Sum, Value).
outcome(Test, Outcome) :-
    Test =.. [Name, Left, Right],
    memberchk(Name, [<, >, =<, >=, =:=, =\=]),
    whole(Left, A),
    whole(Right, B),
    truth(call(Name, A, B), Outcome).
outcome(Term =.. List, Outcome) :-
    reveal(Term),
    (   nonvar(Term)
    ->  surely(Term =.. Parts),
        ( var(List) ; List = [_|_] ),
        Outcome = (List = Parts)
    ;   \+ attvar(Term),
        is_list(List),
        List = [Name|_],
        reveal(Name),
        surely(Built =.. List),
        Outcome = (Term = Built)
    ).
outcome(functor(Term, Name, Arity), Name/Arity = Own/Count) :-
    reveal(Term),
    nonvar(Term),
    surely(functor(Term, Own, Count)).
outcome(arg(N, Term, Argument), Outcome) :-
    reveal(Term),
    integer(N), N >= 0,
    compound(Term),
    ( arg(N, Term, Own) -> Outcome = (Argument = Own) ; Outcome = fail ).
outcome(length(List, Length), Length = Count) :-
    is_list(List),
    ( var(Length), \+ attvar(Length) ; integer(Length), Length >= 0 ),
    length(List, Count).
outcome(Goal, Outcome) :-
    Goal =.. [Name, N, List, Item],
    memberchk(Name, [nth0, nth1]),
    integer(N), N >= 0,
    is_list(List),
    ( call(Name, N, List, Own) -> Outcome = (Item = Own) ; Outcome = fail ).

opposite(true, fail).
opposite(fail, true).

truth(Test, Outcome) :-
    ( call(Test) -> Outcome = true ; Outcome = fail ).

surely(Goal) :-
    catch(Goal, error(Error, Context), ( Error = resource_error(_), throw(error(Error, Context)) )).

% Only small whole numbers, whose arithmetic no flag can change.
whole(Sum, Value) :-
    (   integer(Sum)
    ->  Value = Sum
    ;   compound(Sum),
        compound_name_arguments(Sum, Name, Operands),
        memberchk(Name, [+, -, *, //, mod, min, max, abs]),
        maplist(whole, Operands, Values),
        Known =.. [Name|Values],
        surely(Value is Known),
        abs(Value) < 1 << 60
    ).
