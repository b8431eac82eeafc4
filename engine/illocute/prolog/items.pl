:- module(illocute_items,
          [ new_queue/3,                % +KB, +Verb, -Queue
            enqueue/2,                  % +Queue, +Item
            enqueue_clause/6,           % +Queue, +Module, +Origin, +Clause, +Switch, +Where
            flush/1,                    % +Queue
            finish/2,                   % +Queue, -Items
            running/4,                  % +KB, +Place, ?Template, :Goal
            set_norms/3,                % +KB, +Removed, +Added
            provided/2                  % +KB, +Head
          ]).
:- use_module(annotations).
:- use_module(base).
:- use_module(complete).
:- use_module(faults).
:- use_module(goals).
:- use_module(groups).
:- use_module(limits).
:- use_module(places).
:- use_module(safety).
:- use_module(stand_ins).
:- use_module(state).
:- use_module(theory).
:- use_module(translate).
:- autoload(globals, [keep_globals/1]).
:- autoload(importing, [defined_in/4]).
:- autoload(necks, [matching/3, no_match/3, qualifying/3]).

/** <module> Clauses that have been read, and wait to be linked

Heads are defined at once, but bodies are translated only when a goal must run, or the edit ends. So
a rule can call a predicate that is defined further down, even one that has a library's name.

An item is data(Head, Place, Facts), clause(Head, Body, About), single_sided(Head, Place),
incomplete(Partial, Place), remove(Items, Need), norms(Removed, Added), revert(Version),
keep(Source, Text), fact_at(Fact, Place), or `directive` to say that one has run.
*/

:- meta_predicate running(+, +, ?, 0).

%!  new_queue(+KB, +Verb, -Queue) is det.
%
%   Verb is `add`, or `remove` for clauses that are only to be looked for. A queue is changed by
%   setarg/3, so it must not be filled inside forall/2.

new_queue(KB, Verb, queue(KB, Verb, Origins, Waiting, Linked)) :-
    Waiting = [], Linked = [],
    trie_new(Origins).

enqueue(Queue, Item) :-
    arg(4, Queue, Waiting),
    setarg(4, Queue, [Item|Waiting]).

%!  enqueue_clause(+Queue, +Module, +Origin, +Clause, +Switch, +Where) is det.
%
%   Clause was read in Module. Origin is from(Source, Path) for a file of the user's, which the caller's
%   Source has led to, or else an atom. Where is at(Place, Names, Run). If Clause is a ground fact, Run is
%   run(Head, More), where More can be bound to further facts of Head's predicate, or to [].

enqueue_clause(Queue, Default, Origin, Qualified, Switch, at(Place, Names, Run)) :-
    Queue = queue(KB, Verb, _, _, _),
    unqualified(Qualified, Default, Context, Clause),
    neck(Clause, Neck, Named, Written),
    unqualified(Named, Context, Module, Plain),
    (   Module == user, \+ kept(KB, module(_))
    ->  Head = Plain
    ;   defined_in(KB, Module-Origin, Plain, Head)
    ),
    ( Verb == add -> claim(Queue, Origin, Neck, Head, Switch, Place) ; true ),
    (   Written == true, Switch == certain, ground(Head)
    ->  ( callable(Head) -> skeleton(Head, Predicate) ; Predicate = Head ),
        Run = run(Predicate, More),
        enqueue(Queue, data(Predicate, Place, [Head|More]))
    ;   Run = none,
        ( ( Context == user ; Written == true ) -> Body = Written ; Body = Context:Written ),
        (   callable(Head), trait(Head, KB, meta_predicate(Kinds))
        ->  qualifying(Kinds, Head-Body, General-Whole)
        ;   General = Head, Whole = Body
        ),
        still_variables(Names, Variables),
        enqueue(Queue, clause(General, Whole, about(Switch, Place, Variables)))
    ).

neck(Clause, Neck, Head, Body) :-
    (   nonvar(Clause), Clause = (Head :- Body)
    ->  Neck = (:-)
    ;   nonvar(Clause), Clause = (_ => _)
    ->  Neck = (=>),
        matching(Clause, Head, Body)
    ;   Neck = (:-), Head = Clause, Body = true
    ).

still_variables([], []).
still_variables([Name=Value|Names], Variables) :-
    ( var(Value) -> Variables = [Name=Value|Rest] ; Variables = Rest ),
    still_variables(Names, Rest).

% A source with probabilities is ProbLog's, where the clauses of several files add up.
claim(Queue, Origin, Neck, Head, Switch, Place) :-
    Queue = queue(KB, _, Origins, _, _),
    define(KB, Head),
    (   trait(Head, KB, single_sided)
    ->  ( Neck == (=>) -> sided(Queue, Head, Place) ; mixed(Head) )
    ;   Neck == (=>)
    ->  ( has_clauses(Queue, Head) -> mixed(Head) ; sided(Queue, Head, Place) )
    ;   true
    ),
    (   Origin = from(Source, Path)
    ->  skeleton(Head, Predicate),
        ( Switch == certain -> true ; trie_update(Origins, Source, uncertain) ),
        (   \+ trie_lookup(Origins, Source-Predicate, _)
        ->  trie_insert(Origins, Source-Predicate, Path)
        ;   ( trie_lookup(Origins, Source-Predicate, Path) ; kept(KB, multifile(Predicate))
            ; trie_lookup(Origins, Source, uncertain)
            )
        ->  true
        ;   trie_lookup(Origins, Source-Predicate, Other),
            file_base_name(Other, File),
            fault(refused, "~w has clauses in ~w too, which Prolog would erase: declare it multifile \c
                            to keep both", [name(Head), File])
        )
    ;   true
    ).

sided(Queue, Head, Place) :-
    arg(1, Queue, KB),
    declare(KB, Head, single_sided),
    skeleton(Head, Predicate),
    enqueue(Queue, single_sided(Predicate, Place)).

mixed(Head) :-
    fault(error, "~w cannot have rules with => beside other clauses", [name(Head)]).

has_clauses(queue(KB, _, _, Waiting, _), Goal) :-
    skeleton(Goal, Head),
    \+ \+ ( clause_of(KB, Head, _, _, _) ; memberchk(clause(Head, _, _), Waiting)
          ; memberchk(data(Head, _, _), Waiting)
          ).

%!  flush(+Queue) is det.
%!  finish(+Queue, -Items) is det.
%
%   Link what is waiting. Items is all that was ever queued.

flush(Queue) :-
    Queue = queue(KB, Verb, _, Waiting, Linked),
    reversed(Waiting, [], Items),
    ( Verb == add -> link_items(Items, KB) ; true ),
    '$append'(Waiting, Linked, All),
    setarg(4, Queue, []),
    setarg(5, Queue, All).

finish(Queue, Items) :-
    flush(Queue),
    arg(5, Queue, Linked),
    reversed(Linked, [], Items).

reversed([], Items, Items).
reversed([Item|Earlier], Later, Items) :-
    reversed(Earlier, [Item|Later], Items).

link_items(Items, KB) :-
    (   ( '$member'(Weighed, Items), uncertain_item(Weighed), Setting = uncertain
        ; trait(_, KB, table(_)), Setting = careful
        ),
        \+ setting(KB, Setting)
    ->  make_careful(KB, Setting),
        drop_groups(KB)
    ;   true
    ),
    findall(Name/Arity-Place, ( '$member'(single_sided(Head, Place), Items), functor(Head, Name, Arity) ), Found),
    sort(1, @<, Found, Sided),
    forall(fallback(Sided, KB, Head, Body, _), remove_clause(KB, Head, Body, certain, optional)),
    forall(( '$member'(incomplete(Partial, Place), Items), Partial \= ::(_, _) ),
           located(Place, define(KB, Partial))),
    forall('$member'(Item, Items), link_item(Item, KB)),
    forall(fallback(Sided, KB, Head, Body, Place), add_clause(KB, last, Head, Body, about(certain, Place, []))),
    forall('$member'(incomplete(Partial, Place), Items), complete_item(KB, Partial, Place)).

% The last clause of a predicate with single-sided rules says that none has matched.
fallback(Sided, KB, Head, Body, Place) :-
    '$member'(Name/Arity-Place, Sided),
    functor(Head, Name, Arity),
    no_match(KB, Head, Body).

uncertain_item(clause(_, _, about(switch(_, _, _), _, _))).
uncertain_item(incomplete(::(_, _), _)).

link_item(data(Head, _, Facts), KB) :-
    add_data(KB, Head, Facts).
link_item(clause(Head, Body, About), KB) :-
    add_clause(KB, last, Head, Body, About).
link_item(remove(Items, Need), KB) :-
    findall(removal(Head-Body, Switch, Place),
            ( '$member'(Item, Items), removal(Item, KB, Head, Body, Switch, Place) ),
            Removals),
    findall(Clause, '$member'(removal(Clause, _, _), Removals), Clauses),
    erasing(KB, Clauses,
            forall('$member'(removal(Head-Body, Switch, Place), Removals),
                   located(Place, remove_clause(KB, Head, Body, Switch, Need)))).
link_item(norms(Removed, Added), KB) :-
    set_norms(KB, Removed, Added).
link_item(revert(Version), KB) :-
    rewind(KB, Version).
link_item(keep(Source, Text), KB) :-
    keep_text(KB, Source, Text).
link_item(fact_at(Fact, Place), KB) :-
    remember_line(KB, Fact, Place).
link_item(incomplete(_, _), _).
link_item(single_sided(_, _), _).
link_item(directive, _).

% This runs rules, so it waits until the other clauses are in place.
complete_item(KB, Partial, Place) :-
    running(KB, Place, Fact, completed(KB, Partial, Fact)),
    remember_line(KB, Fact, Place),
    located(Place, annotated(Fact, Place, Clauses)),
    forall('$member'(Clause-Switch, Clauses),
           (   neck(Clause, _, Head, Body),
               located(Place, define(KB, Head)),
               add_clause(KB, last, Head, Body, about(Switch, Place, []))
           )).

%!  running(+KB, +Place, ?Template, :Goal) is semidet.
%
%   Call Goal once, as part of an edit and within the time limit. It binds only Template.

running(KB, Place, Template, Goal) :-
    begin(KB, []),
    start_clock(KB),
    located(Place,
            ( call_cleanup(with_flags(KB, findall(Template, once(Goal), Found)), forget_tables),
              ( state(globals, []) -> true ; keep_globals(KB) )
            )),
    b_setval(illocute_clock, stopped),
    Found = [Template].

removal(data(_, Place, Facts), _, Fact, true, certain, Place) :-
    '$member'(Fact, Facts).
removal(clause(Head, Body, about(Switch, Place, _)), _, Head, Body, Switch, Place).
removal(incomplete(Partial, Place), KB, Fact, true, certain, Place) :-
    running(KB, Place, Fact, completed(KB, Partial, Fact)).

% A clause written without an interval matches one that has any.
remove_clause(KB, Head, Body, Switch, Need) :-
    copy_term(Head, Pattern),
    (   callable(Head),
        trait(Head, KB, defined),
        ( Has = Switch, Switch == certain ; true ),
        clause_of(KB, Pattern, _, _, Ref),
        written(KB, Ref, clause(Found, Resolved, about(Has, _, _))),
        as_written(KB, Found, Resolved, Its),
        ( Found-Its =@= Head-Body ; Found-Resolved =@= Head-Body ),
        matches_switch(Switch, Has)
    ->  erase_clause(KB, Head, Ref)
    ;   Need == optional
    ->  true
    ;   ( Body == true -> Clause = Head ; Clause = (Head :- Body) ),
        fault(absent, "there is no clause ~w to remove", [term(Clause)])
    ).

%!  provided(+KB, +Head) is nondet.
%
%   Prolog or illocute would supply Head's predicate.

provided(KB, Head) :-
    ( stand_in(Head, _, _) ; provider(KB, Head, _) ; expansion(Head, _) ).

%!  set_norms(+KB, +Removed, +Added) is det.
%
%   Norms are clauses of one hidden predicate, so that they are vetted and indexed like any others.

set_norms(KB, Removed, Added) :-
    forall(( '$member'(Id, Removed), clause_of(KB, '$illocute norm'(_, Id, _), _, _, Ref) ),
           erase_clause(KB, '$illocute norm'(_, _, _), Ref)),
    forall('$member'(norm(Id, Head, Conditions, Proposes, Place), Added),
           located(Place, add_norm(KB, Id, Head, Conditions, Proposes, Place))),
    (   clause(KB:'$illocute norm'(_, _, _), _)
    ->  set(KB, norms)
    ;   retractall(setting(KB, norms))
    ).

add_norm(KB, Id, Head, Conditions, Proposes, Place) :-
    (   callable(Head),
        ( trait(Head, KB, defined) ; built_in(Head) ; provided(KB, Head) )
    ->  true
    ;   define(KB, Head)
    ),
    add_clause(KB, last, '$illocute norm'(Head, Id, Proposes), Conditions, about(certain, Place, [])).
