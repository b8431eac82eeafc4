:- module(illocute_budget,
          [ account/2,                  % +KB, -Account
            searched/2,                 % +KB, +Seconds
            spared/2,                   % +Account, +Seconds
            spending/2,                 % +KB, :Goal
            words_are_paid_for/1,       % +KB
            is_due/2,                   % +KB, +Goal
            tried/3,                    % +KB, +Goal, +Outcome
            is_barren/2                 % +KB, +Goal
          ]).
:- use_module(base).
:- use_module(shapes).
:- autoload(library(lists), [sum_list/2]).

/** <module> When to compile on the fly

Compiling may never pay, so it lives on an allowance: a small share of the time that searches take,
and most of the time that groups have saved. Counting shapes is paid from it too. A shape is compiled
once it has been searched a few times, unless the allowance is overdrawn.
*/

:- meta_predicate spending(+, 0).

share(0.015).
overdraft(0.003).                       % seconds
searches(3).
tries(3).

%!  account(+KB, -Account) is det.
%!  searched(+KB, +Seconds) is det.
%!  spared(+Account, +Seconds) is det.
%!  spending(+KB, :Goal) is semidet.
%
%   The balance is a flag, which no snapshot undoes. Threads may lose each other's entries.

account(KB, Account) :-
    atom_concat(KB, ' account', Account).

searched(KB, Seconds) :-
    account(KB, Account),
    share(Share),
    Earned is Seconds * Share,
    enter(Account, Earned).

spared(Account, Seconds) :-
    get_flag(Account, Before),
    ( Before > 5 -> true ; After is Before + Seconds * 0.75, set_flag(Account, After) ).

spending(KB, Goal) :-
    account(KB, Account),
    get_time(Start),
    call_cleanup(once(Goal), ( get_time(End), Cost is Start - End, enter(Account, Cost) )).

enter(Account, Seconds) :-
    get_flag(Account, Before),
    After is min(5, Before + Seconds),
    set_flag(Account, After).

%!  words_are_paid_for(+KB) is semidet.
%
%   Gathering the words of a large theory is paid for in advance, so the first call fails and leaves a
%   debt. Nothing else is spent until that is cleared, so it can be a third of the cost.

words_are_paid_for(KB) :-
    (   setting(KB, paid_for_words)
    ->  true
    ;   findall(Count, ( has_rules(Head, KB), predicate_property(KB:Head, number_of_clauses(Count)) ), Counts),
        sum_list(Counts, Clauses),
        Cost is Clauses * 0.000004,
        (   Cost < 0.01
        ->  true
        ;   set(KB, paid_for_words),
            account(KB, Account),
            Debt is -Cost / 3,
            enter(Account, Debt),
            fail
        )
    ).

%!  is_due(+KB, +Goal) is semidet.
%
%   Count a search for Goal. Until the rules' words are known all goals have one shape, and what falls
%   due is learning them.

is_due(KB, Goal) :-
    account(KB, Account),
    get_flag(Account, Balance),
    overdraft(Overdraft),
    Balance > -Overdraft,
    get_time(Start),
    ( shape(KB, Goal, Shape) -> searches(Enough) ; term_hash(KB, Shape), Enough = 2 ),
    counted(Shape, Count),
    get_time(End),
    Cost is Start - End,
    enter(Account, Cost),
    Count >= Enough,
    \+ barren(KB, Shape).

%!  tried(+KB, +Goal, +Outcome) is det.
%!  is_barren(+KB, +Goal) is semidet.
%
%   The count for Goal's shape starts again. After several tries that gave `none`, it is barren.

tried(KB, Goal, Outcome) :-
    (   shape(KB, Goal, Shape)
    ->  counter(Shape, Table, Slot),
        nb_setarg(Slot, Table, 0),
        ( Outcome == none -> assertz(illocute_shapes:failed(Shape, KB)) ; true )
    ;   true
    ).

is_barren(KB, Goal) :-
    shape(KB, Goal, Shape),
    barren(KB, Shape).

barren(KB, Shape) :-
    findall(x, illocute_shapes:failed(Shape, KB), Failures),
    length(Failures, Count),
    tries(Tries),
    Count >= Tries.

counted(Shape, Count) :-
    counter(Shape, Table, Slot),
    arg(Slot, Table, Entry),
    (   nonvar(Entry), Entry >> 8 =:= Shape
    ->  Count is min(255, Entry /\ 255 + 1)
    ;   Count = 1
    ),
    Next is Shape << 8 \/ Count,
    nb_setarg(Slot, Table, Next).

counter(Shape, Table, Slot) :-
    (   nb_current(illocute_shapes, Table)
    ->  true
    ;   functor(Empty, shapes, 16384),
        nb_setval(illocute_shapes, Empty),
        nb_getval(illocute_shapes, Table)
    ),
    Slot is Shape /\ 16383 + 1.
