:- module(illocute_foresee,
          [ foreseen/3,                 % +Goals, +Steps, -Verdict
            solved/1,                   % +Equation
            inspections/2               % +Goal, -Inspections
          ]).
:- use_module(builtins, [meta/2]).
:- use_module(reduce).
:- use_module(sizes).
:- use_module(symbolic).
:- autoload(library(apply), [maplist/2]).
:- autoload(library(lists), [member/2]).

/** <module> Running goals at compile time

One small interpreter serves twice. It looks ahead for the unfolder, and stops at the first goal that
depends on what is unknown. And it follows an example, to see which of its parts are read again.
*/

%!  foreseen(+Goals, +Steps, -Verdict) is det.
%
%   For every instance, Goals `fail`, or they `hold` and their first solution is the one that this
%   leaves bound. Otherwise, or if that takes more than Steps, it is `open`.

foreseen(Goals, Steps, Verdict) :-
    term_attvars(Goals, Unknown),
    duplicate_term(ahead(Steps), Run),
    catch(( run(Goals, Run) -> settled(Unknown), Verdict = hold ; Verdict = fail ),
          illocute_open,
          Verdict = open).

settled(Unknown) :-
    ( untouched(Unknown) -> true ; throw(illocute_open) ).

%!  solved(+Equation) is semidet.

solved(A = B) :-
    look(A-B, A = B),
    A = B,
    ( acyclic_term(A), lightly_shared(A) -> true ; give_up ).

% The parts that an unknown variable is found to have are unknown too.
supposed(Equation) :-
    term_attvars(Equation, Unknown),
    solved(Equation),
    term_variables(Unknown, Parts),
    maplist(made_unknown, Parts).

made_unknown(Variable) :-
    ( attvar(Variable) -> true ; unknown(Variable, _, any) ).

%!  inspections(+Goal, -Inspections) is det.
%
%   Inspections has By-Term for each compound that a clause or a built-in took apart on the way to
%   Goal's first solution, or else to its deepest failure, and fact(Clause)-Fact for each fact used.

inspections(Goal, Inspections) :-
    Steps = 1500,
    duplicate_term(example(Steps, [], 0, 0, 0), Run),
    (   run([call(Goal)], Run)
    ->  arg(2, Run, Inspections)
    ;   Run = example(_, _, _, _, LeftAtDeepest),
        Taken is Steps - LeftAtDeepest,
        duplicate_term(example(Taken, [], 0, 0, 0), Again),
        run([call(Goal)], Again)
    ->  arg(2, Again, Inspections)
    ;   Inspections = []
    ).

run([], _).
run([Goal|Goals], Run) :-
    arg(1, Run, Left),
    (   Left > 0
    ->  Fewer is Left - 1,
        nb_setarg(1, Run, Fewer),
        step(Goal, Run),
        run(Goals, Run)
    ;   Run = ahead(_)
    ->  throw(illocute_open)
    ;   true
    ).

step(Goal, Run) :-
    Run = ahead(_),
    decided(Goal, Outcome),
    !,
    ( Outcome = (_ = _) -> supposed(Outcome) ; Outcome == true ).
step(\+ Goal, Run) :-
    Run = ahead(_),
    !,
    term_attvars(Goal, Unknown),
    \+ ( step(call(Goal), Run), settled(Unknown) ).
step(Goal, Run) :-
    choices(Goal, Choices),
    !,
    ( Run = ahead(_) -> term_attvars(Goal, Unknown) ; Unknown = [] ),
    member(choice(Id, Equation, Goals, _), Choices),
    entered(Run, Id, Equation, Goals),
    (   before_cut(Goals, Before, After)
    ->  run(Before, Run),
        settled(Unknown),
        !,
        past_cut(After, Run)
    ;   run(Goals, Run)
    ).
step(_, ahead(_)) :- !,
    throw(illocute_open).
step('$illocute switch'(_), _) :- !.
step(Goal, Run) :-
    ( compound(Goal) -> Goal =.. [Name|Arguments], taken_apart(Arguments, Arguments, Name, shallow, Run) ; true ),
    work(kb, KB),
    meta(KB, Goal).

past_cut(Goals, Run) :-
    (   before_cut(Goals, Before, After)
    ->  ( Run = ahead(_) -> term_attvars(Before, Unknown) ; Unknown = [] ),
        run(Before, Run),
        settled(Unknown),
        !,
        past_cut(After, Run)
    ;   run(Goals, Run)
    ).

entered(ahead(_), _, Equation, _) :- !,
    supposed(Equation).
entered(Run, Id, Goal = Head, Goals) :-
    (   compound(Goal), compound(Head), Goal =.. [Name|Given], Head =.. [Name|Wanted]
    ->  taken_apart(Given, Wanted, Id, deep, Run)
    ;   true
    ),
    ( Goals == [], ground(Head) -> noted(fact(Id)-Head, Run) ; true ),
    Goal = Head.

taken_apart([], _, _, _, _).
taken_apart([Term|Terms], [Pattern|Patterns], By, How, Run) :-
    (   compound(Term), compound(Pattern)
    ->  noted(By-Term, Run),
        (   How == deep,
            compound_name_arguments(Term, Name, Parts),
            compound_name_arguments(Pattern, Name, Wanted)
        ->  ignore(taken_apart(Parts, Wanted, By, How, Run))
        ;   true
        )
    ;   true
    ),
    taken_apart(Terms, Patterns, By, How, Run).

noted(Inspection, Run) :-
    Run = example(Left, Earlier, Count, Most, _),
    More is Count + 1,
    setarg(2, Run, [Inspection|Earlier]),
    setarg(3, Run, More),
    ( More > Most -> nb_setarg(4, Run, More), nb_setarg(5, Run, Left) ; true ).
