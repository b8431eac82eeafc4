:- module(illocute_compile,
          [ compile/4,                  % +KB, +Query, +World, -Guards
            learn_from/3                % +Lesson, +KB, +World
          ]).
:- use_module(attempt).
:- use_module(base).
:- use_module(budget).
:- use_module(groups).
:- use_module(limits).
:- use_module(shapes).
:- use_module(solve).
:- use_module(state).
:- use_module(translate).
:- autoload(guard, [outlines/3]).
:- autoload(reduce, [plain_clauses/2]).
:- autoload(unfold, [specialized/4]).

/** <module> Making an example's groups, and keeping those that pay */

longest_search(2 000 000).              % inferences

%!  compile(+KB, +Query, +World, -Guards) is det.
%
%   Guards has the guard and name of the group that now answers the goal, or nothing if none would pay.

compile(KB, Query, World, Guards) :-
    learn_words(KB),
    (   attempt(KB, World, covered(KB, Query, Goal, Id))
    ->  true
    ;   Id = none
    ),
    (   nonvar(Id)
    ->  true
    ;   ( \+ worth_counting(KB, Goal) ; is_barren(KB, Goal) )
    ->  Id = none
    ;   (   trait(Goal, KB, best_proof)
        ->  ( rehearsing(table_of(KB, Query, World, Table)) -> true ; Table = none ),
            kept_table(Table, KB, asked, Id)
        ;   rules_in_time(KB, Goal, World, Id)
        ),
        tried(KB, Goal, Id)
    ),
    findall([Guard, Name], guard_of(KB, Id, Guard, Name), Guards).

covered(KB, Query, Goal, Id, _) :-
    prepared(KB, Query, Goal, Names, _, _),
    values(Names, Values),
    ignore(KB:'$illocute probe'(Goal, Values, use(_, Id, _, _, close))).

%!  learn_from(+Lesson, +KB, +World) is det.
%
%   Compile on the fly what solve.pl found to be due. The caller has its answers whatever happens.

learn_from(Lesson, KB, World) :-
    start_clock(KB),
    (   Lesson == words, \+ setting(KB, had_words)  % this delays no group, unless edits keep undoing it
    ->  Work = ( words_are_paid_for(KB), set(KB, had_words), lesson(Lesson, KB, World) )
    ;   Work = spending(KB, lesson(Lesson, KB, World))
    ),
    catch(ignore(Work), Ball, postponed(Ball)).

% To load a library the bridge would answer the goal again, and its rules might act twice.
postponed(Ball) :-
    (   Ball = illocute_retry(load(Load))
    ->  with_mutex(illocute_libraries, illocute_libraries:Load)
    ;   Ball = illocute(interrupted, _, _)
    ->  throw(Ball)
    ;   Ball = illocute(_, _, _)
    ->  true
    ;   throw(Ball)
    ).

lesson(words, KB, _) :-
    learn_words(KB).
lesson(table(Goal, Table), KB, _) :-
    kept_table(Table, KB, met, Id),
    tried(KB, Goal, Id).
lesson(query(Goal, Query), KB, World) :-
    ( rehearsing(table_of(KB, Query, World, Table)) -> true ; Table = none ),
    lesson(table(Goal, Table), KB, World).
lesson(example(Goal), KB, World) :-
    rules_in_time(KB, Goal, World, Id),
    tried(KB, Goal, Id).

kept_table(none, _, _, none).
kept_table(made(Version, Table, Seconds), KB, Why, Id) :-
    (   exclusively(KB, ( setting(KB, version(Version)), is_current(KB, Table),
                          add_group(KB, Table, Id), offer_group(KB, Id, use(Seconds, close, Why))
                        ))
    ->  true
    ;   Id = none
    ).

% Meanwhile another thread's context may have made a table of facts of some predicate.
is_current(KB, group(_, _, _, Depends)) :-
    forall('$member'(Head, Depends), plain_clauses(KB, Head)).
is_current(KB, Table) :-
    functor(Table, table, _),
    \+ ( trait(Head, KB, supplied), was_fixed(KB, Head) ),
    knows_words(KB).

rules_in_time(KB, Goal, World, Id) :-
    catch(kept_rules(KB, Goal, World, Id), illocute(gave_up, _, _), ( Id = none, start_clock(KB) )).

% Id is the first group that pays. A wider one is kept beside it, in case its guard is too narrow.
kept_rules(KB, Goal, World, Id) :-
    (   \+ resists_unfolding(KB),
        rehearsing(attempt(KB, World, measured(KB, Goal, Searched))),
        rehearsing(attempt(KB, World, drafted(KB, Goal, Version, Groups)))
    ->  findall(Kept, paying(Groups, KB, Goal-World, Version, Searched, Kept), Ids)
    ;   Ids = []
    ),
    ( Ids = [Id|_] -> true ; Id = none ).

% A flag can change what unification does, and copying a term what setarg/3 does. A frozen goal can
% tell the order of bindings.
resists_unfolding(KB) :-
    kept(KB, flag(thread, _, _, _)),
    !.
resists_unfolding(KB) :-
    '$member'(Note, [mutates, library(freeze(_, _)), library(when(_, _)), library(put_attr(_, _, _))]),
    note(_, KB, Note, _),
    !.

drafted(KB, Goal, Version, Groups, _) :-
    setting(KB, version(Version)),
    within_reason(outlines(KB, Goal, Outlines)),
    findall(Group,
            ( '$append'(Narrower, [Outline|_], Outlines),
              ( Narrower == [] -> Fit = close ; Fit = wide ),
              within_reason(specialized(KB, Outline, Fit, Group))
            ),
            Groups).

within_reason(Goal) :-
    catch(Goal, error(representation_error(_), _), fail).

paying(Groups, KB, Goal-World, Version, Searched, Id) :-
    '$append'(Narrower, [Group|_], Groups),
    Group = group(Guard, Tests, _, _),
    \+ ( '$member'(group(Same, Alike, _, _), Narrower), Same-Alike =@= Guard-Tests ),
    ( Narrower == [] -> Fit = close ; Fit = wide, \+ has_group(KB, Guard, Tests) ),
    rehearsing(exclusively(KB, ( setting(KB, version(Version)), is_current(KB, Group), add_group(KB, Group, Id) ))),
    (   saving(KB, Id, Goal, World, Searched, Seconds)
    ->  exclusively(KB, offer_group(KB, Id, use(Seconds, Fit, asked)))
    ;   exclusively(KB, drop_group(KB, Id)),
        fail
    ).

% A group pays if it spares a tenth of the inferences. They are counted, and not timed, so that the
% same examples always give the same groups.
saving(KB, Id, Goal, World, cost(Inferences, Seconds), Saving) :-
    entry(KB, Id, Goal, Code),
    catch(rehearsing(attempt(KB, World, cost(KB:Code, Inferences, cost(Fewer, _)))), illocute(gave_up, _, _), fail),
    Fewer < Inferences * 9 / 10,
    Saving is Seconds * (1 - Fewer / Inferences).

% A goal that needs a table, or remembered subgoals, would never use its group.
measured(KB, Goal, Cost, Layers) :-
    only_watches(Layers),
    set_state(goal, Goal),
    translate(KB, Goal, Code, _),
    longest_search(Limit),
    cost(KB:Code, Limit, Cost, []).

% A short run is made twice, since the first may load a library.
cost(Run, Limit, Cost, []) :-
    snapshot(run(Run, Limit, First)),
    ( First = cost(Count, _), Count < 20 000 -> snapshot(run(Run, Limit, Cost)) ; Cost = First ).

run(Run, Limit, cost(Inferences, Seconds)) :-
    idle(Overhead),
    get_time(Start),
    Room is Limit + 100,
    counted(Run, Room, Count),
    get_time(End),
    Inferences is min(Limit, Count - Overhead),
    Seconds is End - Start.

idle(Count) :-
    counted(fail, 100, Count).

counted(Run, Limit, Count) :-
    statistics(inferences, Before),
    within_inferences(\+ ( Run, fail ), Limit, _),
    statistics(inferences, After),
    Count is After - Before.
