:- module(illocute_base,
          [ setting/2,                  % ?KB, ?Setting
            trait/3,                    % ?Head, ?KB, ?Trait
            note/4,                     % ?Head, ?KB, ?Note, ?Ref
            has_rules/2,                % ?Head, ?KB
            source/4,                   % ?Ref, ?Head, ?Body, ?About
            kept/2,                     % +KB, ?Item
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
            built_in/1,                 % +Head
            forget_tables/0,
            exclusively/2,              % +KB, :Goal
            in_isolation/3,             % +KB, :Goal, -Ball
            mind_flags/1,               % +KB
            with_flags/2,               % +KB, :Goal
            borrow_flag/2               % +Flag, +Value
          ]).
:- set_module(base(system)).

/** <module> What is known about each knowledge base

A knowledge base is a module, named by KB, that holds vetted code and nothing else. The tables
here describe it. A Head with no argument bound stands for a predicate, so any goal finds its own.
*/

%!  setting(?KB, ?Setting)
%
%   Setting is `trusted`, `compiles`, `had_words` (see compile.pl), `paid_for_words` (see budget.pl),
%   time_limit(Seconds), version(N), `norms`, forgotten(N) (no edit up to that version can be undone),
%   `uncertain` (some clause is), `uncertain_context` (only this call's context is),
%   `careful` (its code minds intervals and tables), or `expands` (it has had a hook for expansion).

%!  trait(?Head, ?KB, ?Trait)
%
%   Trait is `defined`, `mentioned`, one that a directive declares (`dynamic`, table(Modes),
%   `incremental`, `det`, meta_predicate(Kinds), `best_proof`, `operational`, `unfold`),
%   `single_sided`, one of those in modules.pl, or one that only changes speed: `supplied` by some
%   context, `loops` in some search, or patience(Seconds) that a search may take unwatched.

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
:- meta_predicate exclusively(+, 0), in_isolation(+, 0, -), with_flags(+, 0).

%!  kept(+KB, ?Item) is nondet.
%
%   What directives have left behind, apart from clauses and traits. It has versions, as clauses do.
%   Item is loaded(Path, Into), module(Name), module_file(Path, Name), exports(Module, Export),
%   exporter(Head, Module), imports(Module, Library, Spec, Which), multifile(Head),
%   op(Module, Name, Place, Priority, Type), flag(Kind, Module, Flag, Value), global(Key, Value),
%   record(Key, Value) or debugging(Topic).

kept(KB, Item) :-
    KB:'$illocute kept'(Item).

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

%!  built_in(+Head) is semidet.
%
%   No program may define Head.

built_in(Head) :-
    functor(Head, Name, Arity, _),
    (   memberchk(Name/Arity, [(*->)/2, (:-)/1, (:-)/2, (?-)/1, (-->)/2, (=>)/2, (::)/2, '|'/2, ($)/0,
                               ($)/1, (@)/2, call/_])
    ->  true
    ;   current_predicate(system:Name/Arity),
        predicate_property(system:Head, iso)
    ).

%!  exclusively(+KB, :Goal) is semidet.
%
%   Make lasting changes, all or none. Calls in other threads go on seeing the old state.

exclusively(KB, Goal) :-
    current_prolog_flag(optimise, Old),
    setup_call_cleanup(set_prolog_flag(optimise, true),
                       with_mutex(KB, committing(KB, Goal)),
                       set_prolog_flag(optimise, Old)).

% The flag named KB is odd during a commit, and differs after each. Its second bit is mind_flags/1's.
committing(KB, Goal) :-
    call_cleanup(transaction(( call(Goal), flag(KB, Before, Before \/ 1) )),
                 flag(KB, During, (During \/ 1) + 3)).

%!  in_isolation(+KB, :Goal, -Ball) is semidet.
%
%   Call Goal once in a snapshot. Ball is what it threw, if anything. A snapshot can lose a clause
%   that another thread's commit erases, so a call that overlaps one is run again, holding edits off.

in_isolation(KB, Goal, Ball) :-
    get_flag(KB, Before),
    ( Before /\ 2 =:= 0 -> Run = Goal ; Run = with_flags(KB, Goal) ),
    (   Before /\ 1 =:= 0,
        ( catch(snapshot(Run), Ball, true) -> true ; Failed = true ),
        ( get_flag(KB, Before) -> true ; final(Ball) )
    ->  var(Failed)
    ;   forget_tables,
        with_mutex(KB, catch(snapshot(with_flags(KB, Goal)), Ball, true))
    ).

final(Ball) :-
    nonvar(Ball),
    Ball = illocute(Kind, _, _),
    memberchk(Kind, [gave_up, interrupted]).

%!  mind_flags(+KB) is det.
%!  with_flags(+KB, :Goal) is semidet.
%!  borrow_flag(+Flag, +Value) is semidet.
%
%   Flags such as `occurs_check` belong to a thread. Goal runs with those of KB, and may borrow more,
%   which fails anywhere else. Only the calls of a knowledge base that minds its flags pay for this.

mind_flags(KB) :-
    flag(KB, Before, Before \/ 2).

with_flags(KB, Goal) :-
    duplicate_term(borrowed([]), Borrowed),
    b_setval(illocute_flags, Borrowed),
    call_cleanup(( forall(kept(KB, flag(thread, _, Flag, Value)), borrow_flag(Flag, Value)),
                   once(Goal)
                 ),
                 ( arg(1, Borrowed, Old), forall('$member'(F-V, Old), set_prolog_flag(F, V)) )),
    b_setval(illocute_flags, none).

borrow_flag(Flag, Value) :-
    nb_current(illocute_flags, Borrowed),
    Borrowed = borrowed(Old),
    current_prolog_flag(Flag, Before),
    ( memberchk(Flag-_, Old) -> true ; nb_setarg(1, Borrowed, [Flag-Before|Old]) ),
    set_prolog_flag(Flag, Value).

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
