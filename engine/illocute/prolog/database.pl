:- module(illocute_database, [database/3]).
:- use_module(base).
:- use_module(builtins).
:- use_module(faults).
:- use_module(goals).
:- use_module(graph).
:- use_module(sizes).
:- use_module(state).
:- use_module(support).
:- use_module(theory).
:- use_module(versions).
:- autoload(modules, [foreign/2, home/4, in_module/3, own/4, owner/3]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(error), [must_be/2, permission_error/3]).

/** <module> The database predicates

Clauses are seen as their author wrote them. A call's changes end with its snapshot, so they need no
record. Those of a directive are part of the edit.
*/

database(assert(Clause), Module, KB) :- insert(KB, Module, last, Clause).
database(assertz(Clause), Module, KB) :- insert(KB, Module, last, Clause).
database(asserta(Clause), Module, KB) :- insert(KB, Module, first, Clause).
database(assert(Clause, Handle), Module, KB) :- insert(KB, Module, last, Clause, Ref), handle(KB, Ref, Handle).
database(assertz(Clause, Handle), Module, KB) :- insert(KB, Module, last, Clause, Ref), handle(KB, Ref, Handle).
database(asserta(Clause, Handle), Module, KB) :- insert(KB, Module, first, Clause, Ref), handle(KB, Ref, Handle).
database(retract(Clause), Default, KB) :-
    (   plain_facts(KB, Default, Clause)
    ->  retract(KB:Clause),
        changed(KB, Clause)
    ;   parts(KB, Default, Clause, Module, Plain, _, Body),
        changeable(KB, Module, Plain, Head),
        trait(Head, KB, defined),
        visible_clause(KB, Head, Body, Switch, _, Ref),
        remove(KB, Head, Switch, Ref)
    ).
database(retractall(Clause), Default, KB) :-
    (   plain_facts(KB, Default, Clause)
    ->  retractall(KB:Clause),
        changed(KB, Clause)
    ;   located_head(KB, Default, Clause, Module, Plain),
        changeable(KB, Module, Plain, Head),
        make_dynamic(KB, Head),
        remove_all(KB, Head)
    ).
database(abolish(Qualified), Default, KB) :-
    unqualified(Qualified, Default, Outer, Indicator),
    must_be(ground, Indicator),
    ( Indicator = Name/Arity -> true ; throw(error(type_error(predicate_indicator, Indicator), _)) ),
    database(abolish(Name, Arity), Outer, KB).
database(abolish(Qualified, Arity), Default, KB) :-
    unqualified(Qualified, Default, Outer, Name),
    functor(Any, Name, Arity),
    located_head(KB, Outer, Any, Module, Plain),
    home(KB, Module, Plain, Head),
    (   trait(Head, KB, defined),
        \+ trait(Head, KB, dynamic),
        \+ trait(Head, KB, contextual)
    ->  fault(refused, "abolishing ~w is not supported unless it is dynamic", [name(Plain)])
    ;   changeable(KB, Module, Plain, Head),
        trait(Head, KB, defined)
    ->  remove_all(KB, Head),
        undefine(KB, Head)
    ;   true
    ).
database(clause(Qualified, Body), Default, KB) :-
    located_head(KB, Default, Qualified, Module, Plain),
    seen_clause(KB, Module, Plain, Body, _).
database(clause(Qualified, Body, Handle), Default, KB) :-
    (   nonvar(Handle)
    ->  referred(KB, Handle, Ref, Own, _),
        owner(KB, Own, Module),
        in_module(Own, _, Plain),
        ( Module == Default -> Qualified = Plain ; Qualified = Module:Plain )
    ;   located_head(KB, Default, Qualified, Module, Plain)
    ),
    seen_clause(KB, Module, Plain, Body, Ref),
    handle(KB, Ref, Handle).
database(erase(Handle), _, KB) :-
    referred(KB, Handle, Ref, Head, Switch),
    ( internal(Head) -> true ; changeable(KB, user, Head, _) ),
    remove(KB, Head, Switch, Ref).
database(recorda(Key, Value), _, KB) :- add_record(KB, first, Key, Value, _).
database(recordz(Key, Value), _, KB) :- add_record(KB, last, Key, Value, _).
database(recorda(Key, Value, Handle), _, KB) :- add_record(KB, first, Key, Value, Ref), handle(KB, Ref, Handle).
database(recordz(Key, Value, Handle), _, KB) :- add_record(KB, last, Key, Value, Ref), handle(KB, Ref, Handle).
database(recorded(Given, Value), _, KB) :-
    record_key(Given, Key),
    kept(KB, record(Key, Value)).
database(recorded(Given, Value, Handle), _, KB) :-
    record_key(Given, Key),
    clause(KB:'$illocute kept'(record(Key, Value)), _, Ref),
    handle(KB, Ref, Handle).
database(abolish_all_tables, Module, KB) :-
    database(abolish_private_tables, Module, KB).
database(abolish_private_tables, _, KB) :-
    forall(tabled(KB, Head), forget_table(KB, Head)).

% The commonest case: Fact is of a dynamic predicate whose clauses are just as they were written.
plain_facts(KB, user, Fact) :-
    nonvar(Fact),
    trait(Fact, KB, dynamic),
    \+ has_rules(Fact, KB),
    \+ setting(KB, uncertain),
    \+ editing.

insert(KB, Module, End, Clause) :-
    (   '$term_size'(Clause, 48, _),    % too small to be deep, or to stand for a huge tree
        plain_facts(KB, Module, Clause),
        ( End == last -> assertz(KB:Clause) ; layers(KB, Clause, []), asserta(KB:Clause) )
    ->  changed(KB, Clause)
    ;   insert(KB, Module, End, Clause, _)
    ).

insert(KB, Default, End, Clause, Ref) :-
    shallow(Clause),
    flattenable(Clause),
    parts(KB, Default, Clause, Module, Plain, Context, Given),
    changeable(KB, Module, Plain, Head),
    must_be_body(Given, Written),
    ( ( Context == user ; Written == true ) -> Body = Written ; Body = Context:Written ),
    assuming_nothing("changing the database"),
    make_dynamic(KB, Head),
    add_clause(KB, End, Head, Body, about(certain, nowhere, []), Ref),
    changed(KB, Head).

% As Prolog stores a body: a variable in the place of a goal is a call.
must_be_body(Body, Stored) :-
    (   var(Body)
    ->  Stored = call(Body)
    ;   Body =.. [Name|Parts],
        memberchk(Name-Parts, [(',')-[_, _], (;)-[_, _], (->)-[_, _], (*->)-[_, _], (\+)-[_]])
    ->  maplist(must_be_body, Parts, Inner),
        Stored =.. [Name|Inner]
    ;   must_be(callable, Body),
        Stored = Body
    ).

% Clause has the head Plain in Module, and a body that runs in Context.
parts(KB, Default, Qualified, Module, Plain, Context, Body) :-
    unqualified(Qualified, Default, Context, Clause),
    (   nonvar(Clause), Clause = (Head :- Body)
    ->  true
    ;   Head = Clause,
        Body = true
    ),
    (   subsumes_term((_ => _), Head)
    ->  fault(refused, "asserting or retracting a rule with => is not supported", [])
    ;   located_head(KB, Context, Head, Module, Plain)
    ).

located_head(KB, Default, Qualified, Module, Plain) :-
    unqualified(Qualified, Default, Module, Plain),
    ( callable(Plain) -> true ; must_be(callable, Plain) ),
    (   ( Plain = _:_ ; Module \== user, foreign(KB, Module) )
    ->  fault(refused, "~w belongs to another module", [term(Qualified)])
    ;   true
    ).

% In Prolog a module changes user's predicate if it has happened to call it, and otherwise its own.
changeable(KB, Module, Plain, Head) :-
    ( Module == user, \+ trait(Plain, KB, imported(_)) -> Head = Plain ; home(KB, Module, Plain, Head) ),
    (   trait(Head, KB, dynamic)
    ->  true
    ;   ( built_in(Plain) ; trait(Head, KB, defined), \+ trait(Head, KB, contextual) )
    ->  functor(Head, Whole, Arity),
        in_module(Whole, Owner, Name),
        ( Owner == user -> Culprit = Name/Arity ; Culprit = Owner:Name/Arity ),
        permission_error(modify, static_procedure, Culprit)
    ;   Head \== Plain,
        trait(Plain, KB, defined),
        \+ trait(Head, KB, defined)
    ->  fault(refused, "the module ~w changes ~w, which is user's: write user: before it, or declare \c
                        it dynamic in the module", [term(Module), name(Plain)])
    ;   true
    ).

make_dynamic(KB, Head) :-
    define(KB, Head),
    declare(KB, Head, dynamic).

seen_clause(KB, Module, Plain, Body, Ref) :-
    (   ( Module \== user ; trait(Plain, KB, imported(_)) ), own(KB, Module, Plain, Head)
    ->  true
    ;   Head = Plain
    ),
    (   trait(Head, KB, defined)
    ->  visible_clause(KB, Head, Body, _, Turn, Ref),
        call(Turn)
    ;   functor(Head, Name, Arity),
        current_predicate(system:Name/Arity)
    ->  permission_error(access, private_procedure, Name/Arity)
    ).

visible_clause(KB, Head, Body, Switch, Turn, Ref) :-
    (   ( trait(Head, KB, single_sided) ; trait(Head, KB, meta_predicate(_)) )
    ->  fault(refused, "reading the clauses of ~w is not supported: it has => or meta_predicate/1",
              [name(Head)])
    ;   true
    ),
    clause_of(KB, Head, Source, about(Switch, _, _), Ref),
    switch_goal(Switch, Head, Source, Turn),
    (   note(Head, KB, resolves, Ref),
        source(Ref, General, Resolved, _),
        as_written(KB, General, Resolved, Qualified)
    ->  General-Resolved = Head-Source,
        owner(KB, Head, Owner),
        ( Qualified = Owner:Written -> Body = Written ; Body = Qualified )
    ;   Body = Source
    ).

% Prolog's own references cannot be written in a proof, so rules are given numbers for them.
handle(KB, Ref, '$ref'(Number)) :-
    (   KB:'$illocute reference'(Known, Ref)
    ->  true
    ;   flag(illocute_references, Known, Known + 1),
        assertz(KB:'$illocute reference'(Known, Ref))
    ),
    Number = Known.

referred(KB, Handle, Ref, Head, Switch) :-
    must_be(ground, Handle),
    (   Handle = '$ref'(Number),
        KB:'$illocute reference'(Number, Ref)
    ->  clause(KB:Head, _, Ref),
        ( source(Ref, _, _, about(Found, _, _)) -> Switch = Found ; Switch = certain )
    ;   throw(error(existence_error(db_reference, Handle), _))
    ).

remove_all(KB, Head) :-
    findall(Head-Body, clause_of(KB, Head, Body, _, _), Clauses),
    Erase = forall(clause_of(KB, Head, _, about(Switch, _, _), Ref), remove(KB, Head, Switch, Ref)),
    ( editing -> erasing(KB, Clauses, Erase) ; call(Erase) ).

% A search that began before a clause was removed still sees it, and so may remove it again.
remove(KB, Head, Switch, Ref) :-
    (   Switch = switch(_-Place, _, _)
    ->  located(Place, fault(refused, "retracting the uncertain ~w has no exact interval", [term(Head)]))
    ;   assuming_nothing("changing the database"),
        (   \+ clause(_, _, Ref)
        ->  true
        ;   editing
        ->  erase_clause(KB, Head, Ref)
        ;   erase(Ref)
        ),
        changed(KB, Head)
    ).

add_record(KB, End, Given, Value, Ref) :-
    must_be(nonvar, Given),
    record_key(Given, Key),
    shallow(Value),
    flattenable(Value),
    effect("changing the database"),
    add_clause(KB, End, '$illocute kept'(record(Key, Value)), true, about(certain, nowhere, []), Ref).

record_key(Given, Key) :-
    ( compound(Given) -> skeleton(Given, Key) ; Key = Given ).

% A declared table keeps its answers, as in Prolog, unless both it and Head are incremental.
changed(KB, Head) :-
    next(effects, _),
    (   state(tabled, true)
    ->  forall(( tabled(KB, Table),
                 (   trait(Table, KB, table(_))
                 ->  trait(Table, KB, incremental), trait(Head, KB, incremental)
                 ;   true
                 ),
                 cone(KB, [Table], Reached),
                 \+ \+ memberchk(Head, Reached)
               ),
               forget_table(KB, Table))
    ;   true
    ).

tabled(KB, Head) :-
    trait(Head, KB, layers(Layers)),
    memberchk(table(_), Layers).

forget_table(KB, Head) :-
    (   setting(KB, uncertain), state(tabled, true)
    ->  fault(refused, "with intervals, the table of ~w cannot change during a call", [name(Head)])
    ;   trait(Head, KB, table(moded(_, KB:Name)))
    ->  Head =.. [_|Arguments],
        Moded =.. [Name, _|Arguments],
        abolish_table_subgoals(KB:Moded)
    ;   abolish_table_subgoals(illocute_layers:plain_answer(KB, Head)),
        abolish_table_subgoals(illocute_layers:answer(_, Head, _))
    ).
