:- module(illocute_saved,
          [ groups/2,                   % +KB, -Groups
            adopt/2,                    % +KB, +Text
            examples/2                  % +KB, -Goals
          ]).
:- use_module(base).
:- use_module(groups).
:- use_module(limits).
:- use_module(shapes).
:- use_module(support).
:- use_module(symbolic, [is_type/1]).
:- autoload(residual, [has_goals/4]).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- autoload(library(lists), [member/2, nth1/3]).

/** <module> Groups as data, for an exported file and for the store */

%!  groups(+KB, -Groups) is det.
%
%   Groups is groups(Words, Saved), and each of those is saved(Group, Fit, Plain). adopt/2 takes the
%   first two back. Plain has a group's rules for stock Prolog, as rule(Head, Body, Names, Interval),
%   where Interval is that of the uncertain clauses that all of the rule's branches stand for.

groups(KB, groups(Words, Saved)) :-
    findall(saved(Portable, Fit, Plain),
            ( offered(KB, Id, use(_, Fit, _)),
              compiled(KB, Id, Group),
              with_switches(Group, by_position(KB), Portable),
              findall(Rule, plain_rule(Group, Rule), Plain)
            ),
            Saved),
    (   member(saved(Table, _, _), Saved), functor(Table, table, _)
    ->  findall(Word, known_word(KB, Word), Unordered),
        sort(Unordered, Words)
    ;   Words = []
    ).

plain_rule(group(_, _, Rules, _), rule(Head, Body, Names, [Belief, Plausibility])) :-
    member(rule(Head, Code, Names), Rules),
    phrase(plain(Code, Body), Switches),
    frozen(Head, Switches, Frozen),
    product(Frozen, Belief, Plausibility).

plain('$illocute switch'(Switch), Goal) --> !,
    { Switch = switch(_, _, _, Plausibility), ( Plausibility =:= 0 -> Goal = fail ; Goal = true ) },
    [Switch].
plain((A, B), Body) --> !,
    plain(A, PlainA),
    plain(B, PlainB),
    { PlainA == true -> Body = PlainB ; PlainB == true, PlainA \= (_ -> _) -> Body = PlainA ; Body = (PlainA, PlainB) }.
plain(Goal, Plain) -->
    {   has_goals(Goal, Goals, Plain, New)
    ->  maplist(plain_branch, Goals, New)
    ;   Plain = Goal
    }.

plain_branch(Goal, Plain) :-
    ( var(Goal) -> Plain = Goal ; phrase(plain(Goal, Plain), _) ).

% A switch is numbered when its clause loads, so in a file it goes by the clause's position.
with_switches(Group, Rename, Renamed) :-
    (   Group = group(Guard, Tests, Rules, Depends)
    ->  maplist(rule_with(Rename), Rules, Others),
        Renamed = group(Guard, Tests, Others, Depends)
    ;   Renamed = Group
    ).

rule_with(Rename, rule(Head, Body, Names), rule(Head, Other, Names)) :-
    goal_with(Rename, Body, Other).

goal_with(Rename, Goal, Other) :-
    (   var(Goal)
    ->  Other = Goal
    ;   Goal = '$illocute switch'(switch(Id, Instance, Belief, Plausibility))
    ->  Instance = Head-_,
        skeleton(Head, Predicate),
        call(Rename, Predicate, Id, New),
        Other = '$illocute switch'(switch(New, Instance, Belief, Plausibility))
    ;   has_goals(Goal, Goals, Other, New)
    ->  maplist(goal_with(Rename), Goals, New)
    ;   Other = Goal
    ).

by_position(KB, Head, Id, Position) :-
    findall(Switch, clause_of(KB, Head, _, about(Switch, _, _), _), Switches),
    once(nth1(Position, Switches, switch(Id, _, _))).

by_number(KB, Head, Position, Id) :-
    by_position(KB, Head, Id, Position).

%!  adopt(+KB, +Text) is det.
%
%   Text has a line Group-Fit for each group that was compiled from exactly the theory that KB holds.
%   Its code is vetted like any other.

adopt(KB, Text) :-
    learn_words(KB),
    split_string(Text, "\n", "", Lines),
    exclusively(KB, forall(member(Line, Lines), ignore(rehearsing(adopt_line(KB, Line))))).

adopt_line(KB, Line) :-
    term_string(Portable-Fit, Line),
    with_switches(Portable, by_number(KB), Group),
    forall(( Group = group(_, Tests, _, _), member(Test, Tests) ),
           ( Test =.. [Type, _], is_type(Type) )),
    transaction(( add_group(KB, Group, Id), offer_group(KB, Id, use(0, Fit, asked)) )).

%!  examples(+KB, -Goals) is det.
%
%   Goals that would compile much the same groups, and hold none of the objects that were asked about.

examples(KB, Goals) :-
    findall(Goal, ( offered(KB, Id, use(_, _, asked)), compiled(KB, Id, Group), example(Group, Goal) ), Goals).

example(group(Guard, Tests, _, _), Guard) :-
    maplist(sample, Tests).
example(table(Goal, Values, Objects, _, _, _, _), Goal) :-
    foldl(stranger, Objects, 1, _),
    term_variables(Goal, Values).

sample(atom('$object')).
sample(integer(12)).
sample(float(12.0)).
sample(string("")).

stranger(Object, Number, Next) :-
    atom_concat('$object', Number, Object),
    Next is Number + 1.
