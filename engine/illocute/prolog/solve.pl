:- module(illocute_solve,
          [ prepared/6,                 % +KB, +Query, -Goal, -Names, -Code, -Notes
            goal/4,                     % +KB, +Query, +World, -Reply
            answers/5,                  % +KB, +Query, +World, -Answers, -Lesson
            solve/5,                    % +KB, +Query, -Answers, -Lesson, +Layers
            first_answers/5,            % +KB, +Query, +World, +Count, -Answers
            table_of/4,                 % +KB, +Query, +World, -Table
            worth_counting/2,           % +KB, +Goal
            values/2                    % +Names, -Values
          ]).
:- use_module(attempt).
:- use_module(base).
:- use_module(budget).
:- use_module(complete).
:- use_module(faults).
:- use_module(shapes).
:- use_module(sizes).
:- use_module(state).
:- use_module(support).
:- use_module(syntax).
:- use_module(translate).
:- reexport(weighing, [enumerated/5]).
:- use_module(weighing).
:- autoload(tabulate, [tabulated/7]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(solution_sequences), [distinct/2, limit/2]).

/** <module> A goal's distinct answers, by its group or by search

They are answers(Version, Compiled, Labels, Found, Drawn). weighing.pl describes Found. Drawn has what
random numbers and clocks gave, newest first.
*/

%!  prepared(+KB, +Query, -Goal, -Names, -Code, -Notes) is det.
%
%   Query is query(Text, Parameters, Complete), or just the Text if that is shallow and has no
%   full stop.
%   Call it inside an attempt.

prepared(KB, Query, Goal, Names, Code, Notes) :-
    asked(Query, KB, Goal, Names),
    vetted(KB, Goal, Code, Notes).

vetted(KB, Goal, Code, Notes) :-
    (   callable(Goal),
        trait(Goal, KB, defined)
    ->  Code = Goal,
        Notes = [calls(Goal, plain)]
    ;   translate(KB, Goal, Code, Notes),
        forall(member(calls(Called, _), Notes), known(KB, Called, Notes))
    ).

%!  goal(+KB, +Query, +World, -Reply) is det.

goal(KB, Query, World, Reply) :-
    attempt(KB, World, as_read(KB, Query, Reply)).

as_read(KB, Query, read(Goal, Names), _) :-
    asked(Query, KB, Goal, Names).

asked(query(Text, Parameters, Complete), KB, Goal, Names) :- !,
    read_goal(KB, Text, Written, AllNames),
    shallow(Written),
    bind(Parameters, AllNames, Names),
    ( Complete == true -> completed(KB, Written, Goal) ; Goal = Written ),
    set_state(goal, Goal).
asked(Text, KB, Goal, Names) :-
    ( read_unended(KB, Text, Goal, Names) -> true ; read_goal(KB, Text, Goal, Names) ),
    set_state(goal, Goal).

bind([], Names, Names).
bind([Name=Value|Parameters], Names0, Names) :-
    (   append(Before, [Name=Variable|After], Names0)
    ->  Variable = Value,
        append(Before, After, Names1),
        bind(Parameters, Names1, Names)
    ;   fault(error, "the goal has no variable ~w to give a value to", [Name])
    ).

known(KB, Goal, Notes) :-
    skeleton(Goal, Head),
    (   ( trait(Head, KB, defined) ; note(_, KB, calls(Head, _), _) ; note(_, KB, changes(Head), _)
        ; memberchk(changes(Head), Notes)
        )
    ->  true
    ;   functor(Goal, Name, Arity),
        throw(illocute(unknown, Name/Arity, nowhere))
    ).

values(Names, Values) :-
    columns(Names, _, Values).

columns([], [], []).
columns([Label=Value|Names], [Label|Labels], [Value|Values]) :-
    columns(Names, Labels, Values).

%!  answers(+KB, +Query, +World, -Answers, -Lesson) is det.
%!  solve(+KB, +Query, -Answers, -Lesson, +Layers) is det.
%
%   Lesson is `none` if a group answered, `searched` if none is due, and otherwise for compile.pl.

answers(KB, Query, World, Answers, Lesson) :-
    attempt(KB, World, solve(KB, Query, Answers, Lesson)).

solve(KB, Query, answers(Version, Compiled, Labels, Weighed, Drawn), Lesson, Layers) :-
    asked(Query, KB, Goal, Names),
    columns(Names, Labels, Values),
    (   ( Layers == [] -> true ; Layers = [_-memo] ),  % a group is complete only for plain search
        KB:'$illocute probe'(Goal, Values, use(How, _, Account, Saving, Fit)),
        setting(KB, compiles)
    ->  Compiled = true,
        ( How = run(Code) -> found(KB, Goal, Values, Code, Layers, Found) ; Found = How ),
        ( Saving < 0.00001 -> true ; spared(Account, Saving) ),
        ( Fit == close -> Lesson = none ; lesson(KB, Goal, Lesson) )
    ;   Compiled = false,
        vetted(KB, Goal, Code, _),
        ( setting(KB, compiles), worth_counting(KB, Goal) -> lesson(KB, Goal, Due) ; Due = none ),
        search(Due, KB, Query-Goal, Values, Code, Layers, Found, Lesson)
    ),
    ( setting(KB, norms) -> normed(KB, Goal, Values, Found, Weighed) ; Weighed = Found ),
    setting(KB, version(Version)),
    state(drawn, Drawn).

% The search that answers a best-proof goal can make its table too, unless it has started again.
search(Due, KB, Query-Goal, Values, Code, Layers, Found, Lesson) :-
    (   Due = example(_), trait(Goal, KB, best_proof)
    ->  (   Layers == []
        ->  trie_new(Calls),
            tabulating(KB, Calls, Goal, Values, Code, Found, Table),
            Lesson = table(Goal, Table)
        ;   found(KB, Goal, Values, Code, Layers, Found),
            Lesson = query(Goal, Query)
        )
    ;   found(KB, Goal, Values, Code, Layers, Found),
        Lesson = Due
    ).

%!  worth_counting(+KB, +Goal) is semidet.

worth_counting(KB, Goal) :-
    ( has_rules(Goal, KB) -> true ; \+ trait(Goal, KB, defined) ).

lesson(KB, Goal, Lesson) :-
    (   is_due(KB, Goal)
    ->  ( knows_words(KB) -> Lesson = example(Goal) ; Lesson = words )
    ;   Lesson = searched
    ).

%!  table_of(+KB, +Query, +World, -Table) is semidet.

table_of(KB, Query, World, Table) :-
    trie_new(Calls),
    attempt(KB, World, tabulation(KB, Calls, Query, Table)).

tabulation(KB, Calls, Query, Table, _) :-
    prepared(KB, Query, Goal, Names, Code, _),
    values(Names, Values),
    tabulating(KB, Calls, Goal, Values, Code, _, Table).

tabulating(KB, Calls, Goal, Values, Code, Found, Table) :-
    setting(KB, version(Version)),
    tabulated(KB, Calls, Goal, Values, Found, found(KB, Goal, Values, Code, [], Found), Made),
    ( Made = Compiled-Seconds -> Table = made(Version, Compiled, Seconds) ; Table = none ).

found(KB, Goal, Values, Code, Layers, Found) :-
    (   setting(KB, uncertain)
    ->  enumerated(KB, Goal, Layers, way(KB:Code, Values), Ways),
        weighed(KB, Goal, Ways, Found)
    ;   Found = found(Rows, certain, none),
        (   Values == []
        ->  ( \+ KB:Code -> Rows = [] ; Rows = [[]] )
        ;   findall(Values, KB:Code, All, []),
            distinct_rows(All, Rows)
        )
    ).

way(Run, Values, way(Row, Frozen)) :-
    call(Run),
    row(Values, Row),
    b_getval(illocute_support, Support),
    frozen(Values, Support, Frozen).

distinct_rows([], []) :- !.
distinct_rows(All, Rows) :-
    (   ground(All),
        (   ( All = [_] -> true ; sort(All, Sorted), length(All, Length), length(Sorted, Length) )
        ->  Rows = All
        ;   length(All, Count), Count < 40, first_of_each(All, [], Rows)
        )
    ->  true
    ;   acyclic_term(All)
    ->  flattenable(All),
        setup_call_cleanup(trie_new(Seen),
                           findall(Row, ( member(Values, All), row(Values, Row), trie_insert(Seen, Row) ), Rows),
                           trie_destroy(Seen))
    ;   Rows = All                      % the bridge refuses to write it
    ).

first_of_each([], _, []).
first_of_each([Row|All], Seen, Rows) :-
    (   memberchk(Row, Seen)
    ->  first_of_each(All, Seen, Rows)
    ;   Rows = [Row|Rest],
        first_of_each(All, [Row|Seen], Rest)
    ).

%!  first_answers(+KB, +Query, +World, +Count, -Reply) is det.
%
%   Like answers/4, but a certain goal stops after Count answers.

first_answers(KB, Query, World, Count, Reply) :-
    attempt(KB, World, solve_some(KB, Query, Count, Reply)).

solve_some(KB, Query, Count, Reply, Layers) :-
    (   ( setting(KB, uncertain) ; setting(KB, norms) )
    ->  solve(KB, Query, Reply, _, [all-searched|Layers])
    ;   prepared(KB, Query, _, Names, Code, _),
        columns(Names, Labels, Values),
        setting(KB, version(Version)),
        within(first),
        findall(Row, limit(Count, distinct(Row, ( KB:Code, row(Values, Row) ))), Rows),
        Reply = answers(Version, false, Labels, found(Rows, certain, none), [])
    ).
