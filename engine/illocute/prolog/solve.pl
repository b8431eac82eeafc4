:- module(illocute_solve,
          [ prepared/6,                 % +KB, +Query, -Goal, -Names, -Code, -Notes
            goal/4,                     % +KB, +Query, +World, -Reply
            answers/5,                  % +KB, +Query, +World, -Reply, -Missed
            first_answers/5,            % +KB, +Query, +World, +Count, -Reply
            enumerated/5,               % +KB, +Goal, +Layers, :Search, -Ways
            values/2                    % +Names, -Values
          ]).
:- use_module(attempt).
:- use_module(base).
:- use_module(complete).
:- use_module(derivations).
:- use_module(faults).
:- use_module(groups).
:- use_module(layers).
:- use_module(limits).
:- use_module(sizes).
:- use_module(state).
:- use_module(support).
:- use_module(syntax).
:- use_module(theory).
:- use_module(translate).
:- autoload(conditioning, [conditioned/5]).
:- autoload(library(lists), [append/3, member/2, reverse/2]).
:- autoload(library(solution_sequences), [distinct/2, limit/2]).

/** <module> A goal's distinct answers, and what each rests on

The reply is answers(Version, Compiled, Labels, Weighing, Rows). A row is the list of an answer's
values, followed by any constraints on them. Weighing is weighing(Weights, Formula, Drawn), or `none`
if all are certain and no number was drawn. Weights is `certain`, or has an element
weighed(Weight, Norms) for each row. Weight is [Belief, Plausibility], or `formula` for the next
root of Formula, or `unproved` when only a norm proposes the answer.
*/

:- meta_predicate enumerated(+, +, +, 1, -).

%!  prepared(+KB, +Query, -Goal, -Names, -Code, -Notes) is det.
%
%   Query is query(Text, Parameters, Complete), or just the Text if that is short and has no full
%   stop. Call it inside an attempt.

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
    ( Complete == true -> completed(KB, Written, Goal) ; Goal = Written ).
asked(Text, KB, Goal, Names) :-
    ( read_unended(KB, Text, Goal, Names) -> true ; read_goal(KB, Text, Goal, Names) ).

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

%!  answers(+KB, +Query, +World, -Reply, -Missed) is det.
%
%   Missed is missed(Goal) if the goal searched for want of a group, and otherwise `no`.

answers(KB, Query, World, Reply, Missed) :-
    attempt(KB, World, solve(KB, Query, Reply, Missed)).

solve(KB, Query, answers(Version, Compiled, Labels, Weighing, Rows), Missed, Layers) :-
    asked(Query, KB, Goal, Names),
    route(KB, Goal, Layers, Run, Compiled, Missed),
    columns(Names, Labels, Values),
    setting(KB, version(Version)),
    (   setting(KB, uncertain)
    ->  enumerated(KB, Goal, Layers, way(Run, Values), Ways),
        weighed(KB, Goal, Values, Ways, Rows, Weights, Formula)
    ;   ( Values == [] -> findall([], once(Run), All) ; findall(Values, Run, All, []) ),
        distinct_rows(All, Distinct),
        (   setting(KB, norms)
        ->  findall(way(Row, []), member(Row, Distinct), Ways),
            weighed(KB, Goal, Values, Ways, Rows, Weights, Formula)
        ;   Rows = Distinct,
            Weights = certain,
            Formula = none
        )
    ),
    state(drawn, Newest),
    (   Newest == [], Weights == certain
    ->  Weighing = none
    ;   reverse(Newest, Drawn),
        Weighing = weighing(Weights, Formula, Drawn)
    ).

% A group is complete only for plain search, so an attempt that needs a new table searches.
route(KB, Goal, Layers, Run, Compiled, Missed) :-
    ( Layers == [], group_for(KB, Goal, Id, Use) -> true ; Use = missing ),
    (   by_group(Use, KB, Id, Goal, Run)
    ->  Compiled = true, Missed = no
    ;   vetted(KB, Goal, Code, _),
        Run = KB:Code, Compiled = false,
        (   Use == missing, Layers == [], Code == Goal, setting(KB, compiles), has_rules(Goal, KB)
        ->  Missed = missed(Goal)
        ;   Missed = no
        )
    ).

%!  enumerated(+KB, +Goal, +Layers, :Search, -Ways) is det.
%
%   Search gives Goal's proofs, which can be exponentially many. If it is not done soon, or gives
%   a run of long proofs for one answer, retry with subgoals remembered. That gives the same answers,
%   in the same order, with an equivalent formula that is far smaller.

enumerated(KB, Goal, Layers, Search, Ways) :-
    (   ( trait(evidence(_, _), KB, defined) ; trait(evidence(_), KB, defined) )
    ->  conditioned(KB, Goal, all_ways(KB, Layers), Search, Ways)
    ;   all_ways(KB, Layers, Goal, Search, Ways)
    ).

all_ways(KB, Layers, Goal, Search, Ways) :-
    (   ( memberchk(_-memo, Layers) ; trait(Goal, KB, best_proof) ; trait(Goal, KB, table(_)) )
    ->  findall(Way, call(Search, Way), Ways)
    ;   duplicate_term(run(none, 0), Run),
        within_inferences(findall(Way, ( call(Search, Way), counted(Way, Run, Goal) ), Ways),
                          10 000, Result),
        ( Result == inference_limit_exceeded -> retry(many_proofs(Goal)) ; true )
    ).

counted(Way, Run, Goal) :-
    (   arg(2, Way, [_, _, _|_])
    ->  arg(1, Way, Answer),
        term_hash(Answer, Hash),
        (   Run = run(Last, Count), Last == Hash
        ->  ( Count < 24 -> Next is Count + 1 ; retry(many_proofs(Goal)) )
        ;   nb_setarg(1, Run, Hash),
            Next = 1
        ),
        nb_setarg(2, Run, Next)
    ;   true
    ).

way(Run, Values, way(Row, Frozen)) :-
    call(Run),
    row(Values, Row),
    b_getval(illocute_support, Support),
    frozen(Values, Support, Frozen).

row(Values, Row) :-
    (   term_attvars(Values, [])
    ->  Row = Values
    ;   copy_term(Values, Plain, Constraints),
        append(Plain, Constraints, Row)
    ).

distinct_rows(All, Rows) :-
    (   ground(All),
        sort(All, Sorted),
        (   as_long(Sorted, All)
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

as_long([], []).
as_long([_|A], [_|B]) :-
    as_long(A, B).

first_of_each([], _, []).
first_of_each([Row|All], Seen, Rows) :-
    (   memberchk(Row, Seen)
    ->  first_of_each(All, Seen, Rows)
    ;   Rows = [Row|Rest],
        first_of_each(All, [Row|Seen], Rest)
    ).

weighed(KB, Goal, Values, Proved, Rows, Weights, Formula) :-
    (   setting(KB, norms)
    ->  findall(way(Row, unproved), proposed(KB, Goal, Values, Row), Proposed),
        append(Proved, Proposed, Ways)
    ;   Ways = Proved
    ),
    by_answer(Ways, Groups),
    weigh(Groups, KB, Goal-Values, Rows, Weights, Roots),
    (   Roots == []
    ->  Formula = none
    ;   formula(Roots, _, Formula)
    ).

weigh([], _, _, [], [], []).
weigh([Group|Groups], KB, Template, [Row|Rows], [weighed(Weight, Norms)|Weights], Roots) :-
    Group = [way(Row, _)|_],
    Template = Goal-_,
    (   Group = [way(_, Support)],
        product(Support, Belief, Plausibility)
    ->  Weight = [Belief, Plausibility],
        Roots = More
    ;   findall(Support, ( member(way(_, Support), Group), Support \== unproved ), Found),
        sort(Found, Supports),
        weight(Supports, KB, Goal, Weight, Roots, More)
    ),
    (   setting(KB, norms)
    ->  findall(Id, covers(KB, Template, Row, Id), Ids),
        sort(Ids, Norms)
    ;   Norms = []
    ),
    weigh(Groups, KB, Template, Rows, Weights, More).

weight([], _, _, unproved, Roots, Roots) :- !.
weight([[]|_], _, _, [1.0, 1.0], Roots, Roots) :- !.
weight([Support], _, _, [Belief, Plausibility], Roots, Roots) :-
    product(Support, Belief, Plausibility),
    !.
weight(Supports, KB, Goal, Weight, Roots, More) :-
    Supports = [_, _|_],
    trait(Goal, KB, best_proof),        % answers that differ only under `_`
    !,
    findall(way([], Support, untraced), member(Support, Supports), Ways),
    best_of(Ways, way(_, Best, _)),
    weight([Best], KB, Goal, Weight, Roots, More).
weight(Supports, _, _, formula, [Supports|Roots], Roots).

proposed(KB, Goal, Values, Row) :-
    KB:'$illocute norm'(Goal, _, true),
    row(Values, Row).

% Freezing the answer's variables turns unification with a norm's head into subsumption.
covers(KB, Goal-Values, Row, Id) :-
    append(Values, _, Row),
    numbervars(Goal, 0, _, [functor_name('$illocute variable')]),
    KB:'$illocute norm'(Goal, Id, _).

%!  first_answers(+KB, +Query, +World, +Count, -Reply) is det.
%
%   Like answers/4, but a certain goal stops after Count answers.

first_answers(KB, Query, World, Count, Reply) :-
    attempt(KB, World, solve_some(KB, Query, Count, Reply)).

solve_some(KB, Query, Count, Reply, Layers) :-
    (   ( setting(KB, uncertain) ; setting(KB, norms) )
    ->  solve(KB, Query, Reply, _, [none|Layers])
    ;   prepared(KB, Query, _, Names, Code, _),
        columns(Names, Labels, Values),
        setting(KB, version(Version)),
        within(first),
        findall(Row, limit(Count, distinct(Row, ( KB:Code, row(Values, Row) ))), Rows),
        Reply = answers(Version, false, Labels, none, Rows)
    ).
