:- module(illocute_weighing,
          [ enumerated/5,               % +KB, +Goal, +Layers, :Search, -Ways
            observes/1,                 % +KB
            weighed/4,                  % +KB, +Goal, +Ways, -Found
            normed/5,                   % +KB, +Goal, +Values, +Found, -Normed
            row/2                       % +Values, -Row
          ]).
:- use_module(base).
:- use_module(derivations).
:- use_module(faults).
:- use_module(layers).
:- use_module(limits).
:- use_module(support).
:- autoload(conditioning, [conditioned/5]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(occurs), [sub_term/2]).

/** <module> What each of a goal's answers rests on

The result is found(Rows, Weights, Formula). A row is the list of an answer's values, followed by any
constraints on them. Weights is `certain`, or has an element for each row: [Belief, Plausibility], or
`formula` for the next root of Formula. Where norms cover a row it has normed(Weight, Norms) instead,
and Weight is `unproved` if only a norm proposes it.
*/

:- meta_predicate enumerated(+, +, +, 1, -).

%!  enumerated(+KB, +Goal, +Layers, :Search, -Ways) is det.
%
%   Search gives Goal's proofs, which can be exponentially many. If it is not done soon, or gives
%   a run of long proofs for one answer, retry with subgoals remembered. That gives the same answers,
%   in the same order, with an equivalent formula that is far smaller.

enumerated(KB, Goal, Layers, Search, Ways) :-
    (   observes(KB)
    ->  conditioned(KB, Goal, all_ways(KB, Layers), Search, Ways)
    ;   all_ways(KB, Layers, Goal, Search, Ways)
    ).

%!  observes(+KB) is semidet.
%
%   KB has evidence, which conditions every interval. A context can bring it.

observes(KB) :-
    ( trait(evidence(_, _), KB, defined) ; trait(evidence(_), KB, defined) ),
    !.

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

%!  weighed(+KB, +Goal, +Ways, -Found) is det.

weighed(KB, Goal, Ways, found(Rows, Weights, Formula)) :-
    by_answer(Ways, Groups),
    weigh(Groups, KB, Goal, Rows, Weights, Roots),
    (   Roots == []
    ->  Formula = none
    ;   formula(Roots, _, Formula)
    ).

weigh([], _, _, [], [], []).
weigh([Group|Groups], KB, Goal, [Row|Rows], [Weight|Weights], Roots) :-
    (   Group = [way(Row, Support)]
    ->  Supports = [Support]
    ;   Group = [way(Row, _)|_],
        findall(Support, member(way(_, Support), Group), Found),
        sort(Found, Supports)
    ),
    weight(Supports, KB, Goal, Weight, Roots, More),
    weigh(Groups, KB, Goal, Rows, Weights, More).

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

%!  normed(+KB, +Goal, +Values, +Found, -Normed) is det.
%
%   Add the answers that norms propose, and say which norms cover each.

normed(KB, Goal, Values, found(Proved, Weights, Formula), found(Rows, Normed, Formula)) :-
    paired(Proved, Weights, Ways, Proposed),
    findall(way(Row, unproved), proposed(KB, Goal, Values, Row), Proposed),
    ( Proposed == [] -> All = Ways ; by_answer(Ways, Groups), findall(Way, member([Way|_], Groups), All) ),
    covered(All, KB, Goal-Values, Rows, Normed).

paired([], _, Ways, Ways).
paired([Row|Rows], Weights, [way(Row, Weight)|Ways], Rest) :-
    ( Weights = [Weight|Others] -> true ; Weight = [1.0, 1.0], Others = Weights ),
    paired(Rows, Others, Ways, Rest).

covered([], _, _, [], []).
covered([way(Row, Weight)|Ways], KB, Template, [Row|Rows], [Normed|Rest]) :-
    findall(Id, covers(KB, Template, Row, Id), Ids),
    sort(Ids, Norms),
    ( Norms == [] -> Normed = Weight ; Normed = normed(Weight, Norms) ),
    covered(Ways, KB, Template, Rows, Rest).

proposed(KB, Goal, Values, Row) :-
    KB:'$illocute norm'(Goal, _, true),
    row(Values, Row).

% Freezing the answer's variables turns unification with a norm's head into subsumption. A norm that
% proposes nothing is filed under `false`, or under an atom in its head: there can be thousands.
covers(KB, Goal-Values, Row, Id) :-
    append(Values, _, Row),
    numbervars(Goal, 0, _, [functor_name('$illocute variable')]),
    (   ( Key = true ; Key = false )
    ;   sub_term(Key, Goal), atom(Key), Key \== true, Key \== false
    ),
    KB:'$illocute norm'(Goal, Id, Key).

%!  row(+Values, -Row) is det.

row(Values, Row) :-
    (   term_attvars(Values, [])
    ->  Row = Values
    ;   copy_term(Values, Plain, Constraints),
        append(Plain, Constraints, Row)
    ).
