:- module(illocute_base,
          [ setting/2,                  % ?KB, ?Setting
            trait/3,                    % ?Head, ?KB, ?Trait
            note/4,                     % ?Head, ?KB, ?Note, ?Ref
            has_rules/2,                % ?Head, ?KB
            source/4,                   % ?Ref, ?Head, ?Body, ?About
            skeleton/2,                 % +Goal, -Head
            predicates_of/2,            % +Goals, -Heads
            among/2,                    % +List, @Term
            set/2,                      % +KB, +Setting
            mark/3,                     % +KB, +Goal, +Trait
            clause_of/5,                % +KB, +Head, -Body, -About, -Ref
            rule_of/4,                  % +KB, +Head, -Body, -About
            is_rule/2,                  % +Head, +Body
            operational/2,              % +KB, +Goal
            internal/1,                 % +Head
            forget_tables/0,
            exclusively/2,              % +KB, :Goal
            in_isolation/3              % +KB, :Goal, -Ball
          ]).
:- set_module(base(system)).

/** <module> What is known about each knowledge base

A knowledge base is a module, named by KB, that holds vetted code and nothing else. The tables
here describe it. A Head with no argument bound stands for a predicate, so any goal finds its own.
*/

%!  setting(?KB, ?Setting)
%
%   Setting is `trusted`, `compiles`, time_limit(Seconds), version(N), imports(Module), `norms`,
%   forgotten(N) (no edit up to that version can be undone), `uncertain` (some clause is), or
%   `careful` (its code minds intervals and tables).

%!  trait(?Head, ?KB, ?Trait)
%
%   Trait is `defined`, `mentioned`, one that a directive declares (`dynamic`, table(Modes),
%   `best_proof`, `operational`, `unfold`), or one that only changes speed: `supplied` by some
%   context, `uncertain` in some context, or `loops` in some search.

%!  note(?Head, ?KB, ?Note, ?Ref)
%
%   What translate.pl found in the clause Ref.

%!  source(?Ref, ?Head, ?Body, ?About)
%
%   The clause as written. About is about(Switch, Place, VariableNames), and Switch is `certain`
%   or switch(Id, Belief, Plausibility). Ground certain facts, which can be many, have no entry.

%!  has_rules(?Head, ?KB)
%
%   Some clause of the predicate is not a ground fact.

:- dynamic setting/2, trait/3, note/4, source/4, has_rules/2.
:- meta_predicate exclusively(+, 0), in_isolation(+, 0, -).

skeleton(Goal, Head) :-
    functor(Goal, Name, Arity, _),
    functor(Head, Name, Arity).

%!  predicates_of(+Goals, -Heads) is det.
%
%   Heads stand for the distinct predicates of Goals. What is not callable has none.

predicates_of(Goals, Heads) :-
    findall(Name/Arity, ( '$member'(Goal, Goals), callable(Goal), functor(Goal, Name, Arity, _) ), Found),
    sort(Found, Indicators),
    findall(Head, ( '$member'(Name/Arity, Indicators), functor(Head, Name, Arity) ), Heads).

set(KB, Setting) :-
    (   setting(KB, Setting)
    ->  true
    ;   assertz(setting(KB, Setting))
    ).

mark(KB, Goal, Trait) :-
    skeleton(Goal, Head),
    (   trait(Head, KB, Trait)
    ->  true
    ;   assertz(trait(Head, KB, Trait))
    ).

%!  clause_of(+KB, +Head, -Body, -About, -Ref) is nondet.
%
%   The clauses that unify with Head, in order and as their author wrote them.

clause_of(KB, Head, Body, About, Ref) :-
    clause(KB:Head, Code, Ref),
    (   source(Ref, Head, Body0, About0)
    ->  Body = Body0,
        About = About0
    ;   Code == true,
        Body = true,
        About = about(certain, nowhere, [])
    ).

rule_of(KB, Head, Body, About) :-
    clause(KB:Head, _, Ref),
    source(Ref, Head, Body, About),
    is_rule(Head, Body).

is_rule(Head, Body) :-
    \+ ( Body == true, ground(Head) ).

%!  operational(+KB, +Goal) is semidet.
%
%   Goal stays as a condition in a generalized or compiled rule.

operational(KB, Goal) :-
    (   trait(Goal, KB, operational)
    ->  true
    ;   trait(Goal, KB, unfold)
    ->  fail
    ;   trait(Goal, KB, dynamic)
    ->  true
    ;   \+ has_rules(Goal, KB)
    ).

%!  internal(+Head) is semidet.
%
%   Head is one of the predicates that illocute itself keeps in a knowledge base's module.

internal(Head) :-
    functor(Head, Name, _),
    sub_atom(Name, 0, _, _, '$illocute').

%!  exclusively(+KB, :Goal) is semidet.
%
%   Make lasting changes, all or none. Calls in other threads go on seeing the old state.

exclusively(KB, Goal) :-
    current_prolog_flag(optimise, Old),
    setup_call_cleanup(set_prolog_flag(optimise, true),
                       with_mutex(KB, committing(KB, Goal)),
                       set_prolog_flag(optimise, Old)).

% The flag named KB is odd during a commit, and differs after each.
committing(KB, Goal) :-
    get_flag(KB, Before),
    During is Before + 1,
    After is Before + 2,
    call_cleanup(transaction(( call(Goal), set_flag(KB, During) )), set_flag(KB, After)).

%!  in_isolation(+KB, :Goal, -Ball) is semidet.
%
%   Call Goal once in a snapshot. Ball is what it threw, if anything. A snapshot can lose a clause
%   that another thread's commit erases, so a call that overlaps one is run again, holding edits off.

in_isolation(KB, Goal, Ball) :-
    get_flag(KB, Before),
    (   Before /\ 1 =:= 0,
        ( catch(snapshot(Goal), Ball, true) -> true ; Failed = true ),
        ( get_flag(KB, Before) -> true ; final(Ball) )
    ->  var(Failed)
    ;   forget_tables,
        with_mutex(KB, catch(snapshot(Goal), Ball, true))
    ).

final(Ball) :-
    nonvar(Ball),
    Ball = illocute(Kind, _, _),
    memberchk(Kind, [gave_up, interrupted]).

%!  among(+List, @Term) is semidet.
%
%   List holds Term itself, and not just something that unifies with it.

among(List, Term) :-
    '$member'(Other, List),
    Other == Term,
    !.

%!  forget_tables is det.
%
%   A limit can stop Prolog after it has begun a table and before it has arranged to clean up. Later
%   tables would join that one, and never complete.

forget_tables :-
    (   '$tbl_scc'(Component)
    ->  '$tbl_table_discard_all'(Component),
        forget_tables
    ;   abolish_private_tables
    ).
