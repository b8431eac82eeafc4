:- module(illocute_load,
          [ create/4,                   % +KB, +Compiles, +Limit, +Trusted
            destroy/1,                  % +KB
            declarations/3,             % +KB, +Text, -Declarations
            edit/4,                     % +KB, +Oldest, +Changes, -Reply
            set_norms/3,                % +KB, +Removed, +Added
            provided/2,                 % +KB, +Head
            index_facts/1,              % +KB
            fact_place/3                % +KB, +Fact, -Place
          ]).
:- use_module(annotations).
:- use_module(attempt).
:- use_module(base).
:- use_module(builtins).
:- use_module(complete).
:- use_module(directives).
:- use_module(faults).
:- use_module(groups).
:- use_module(limits).
:- use_module(sizes).
:- use_module(state).
:- use_module(syntax).
:- use_module(theory).
:- use_module(versions).
:- autoload(library(lists), [nth0/3]).

/** <module> Loading and editing

An edit reads all of its text, then defines every head, and only then translates. So a rule can
call a predicate that is defined further down, even one that shares its name with a library's.
*/

:- dynamic unindexed/3, fact_line/4.

create(KB, Compiles, Limit, Trusted) :-
    set_module(KB:base(system)),
    op(700, xfx, KB:(::)),
    dynamic([KB:'$illocute denied'/1, KB:'$illocute given'/1, KB:'$illocute norm'/3,
             KB:'$illocute probe'/3, KB:'$illocute guard'/5, KB:'$illocute group'/2
            ]),
    set(KB, version(0)),
    set(KB, time_limit(Limit)),
    forall(( Compiles == true, Setting = compiles ; Trusted == true, Setting = trusted ),
           set(KB, Setting)).

destroy(KB) :-
    drop_groups(KB),
    forall(( current_predicate(KB:Name/Arity), functor(Head, Name, Arity),
             predicate_property(KB:Head, dynamic), \+ predicate_property(KB:Head, imported_from(_)),
             clause(KB:Head, _, Ref)
           ),
           ( retractall(source(Ref, _, _, _)), erase(Ref) )),
    forall('$member'(Table, [ setting(KB, _), trait(_, KB, _), note(_, KB, _, _),
                              has_rules(_, KB), unindexed(KB, _, _), fact_line(_, KB, _, _),
                              undo(KB, _, _, _)
                            ]),
           retractall(Table)).

%!  declarations(+KB, +Text, -Declarations) is det.
%
%   The Line-Directive pairs that Python must act on before Text can be loaded.

declarations(KB, Text, Declarations) :-
    setup_call_cleanup(open_string(Text, Stream),
                       findall(Found, declaration(Stream, KB, Found), Declarations),
                       close(Stream)).

declaration(Stream, KB, Line-Directive) :-
    repeat,
    catch(read_term(Stream, Term, [module(KB)]), error(syntax_error(_), _), fail),
    (   Term == end_of_file
    ->  !, fail
    ;   subsumes_term((:- _), Term),
        Term = (:- Directive),
        for_python(Directive),
        source_line(Stream, Line)
    ).

source_line(Stream, Line) :-
    ( source_location(_, Line) -> true ; line_count(Stream, Line) ).

%!  edit(+KB, +Oldest, +Changes, -Reply) is det.
%
%   Apply all of Changes or none. Each is add(Input), remove(Input), discard(Input),
%   rows(Facts, Place, Keep), norms(Removed, Added) or revert(Version). Input is
%   text(Source, Text, Keep) or statement(Place, Term, Names). Keep says that the text is a file,
%   whose lines are worth finding again. Reply is edited(Version, Facts), with the operational
%   facts that changed if nothing else did. Otherwise Facts is rules(Heads), with the heads of the
%   clauses that changed, or rules(unknown) if a directive or a norm did.

edit(KB, Oldest, Changes, edited(Version, Facts)) :-
    findall(op(P, T, Name), current_op(P, T, KB:Name), Operators),
    catch(( statements(Changes, KB, Items, []),
            exclusively(KB, editing(KB, Oldest, apply_items(Items, KB, Facts, Version)))
          ),
          Ball,
          ( restore_operators(KB, Operators), throw(Ball) )).

restore_operators(KB, Operators) :-
    forall(( current_op(P, T, KB:Name), \+ memberchk(op(P, T, Name), Operators) ), op(0, T, KB:Name)),
    forall(( '$member'(op(P, T, Name), Operators), \+ current_op(P, T, KB:Name) ), op(P, T, KB:Name)).

statements([], _) --> [].
statements([Change|Changes], KB) -->
    change(Change, KB),
    statements(Changes, KB).

change(add(Input), KB) --> input(Input, KB).
change(remove(Input), KB) --> { input(Input, KB, Items, []) }, [remove(Items, needed)].
change(discard(Input), KB) --> { input(Input, KB, Items, []) }, [remove(Items, optional)].
change(rows(Facts, Place, Keep), _) -->
    { Facts = [Fact|_], skeleton(Fact, Head) },
    [data(Head, Place, Facts)],
    ( { Keep == true } -> [keep(Place, Facts)] ; [] ).
change(norms(Removed, Added), _) --> [norms(Removed, Added)].
change(revert(Version), _) --> [revert(Version)].

input(statement(Place, Shared, SharedNames), KB) -->
    { copy_term(Shared-SharedNames, Term-Names) },
    (   { subsumes_term('$illocute incomplete'(_), Term) }
    ->  { arg(1, Term, Partial) },
        [incomplete(Partial, Place)]
    ;   item(Term, Names, Place, KB),
        ( { Place \= line(_, 0), ground(Term), Term \= (:- _) } -> [fact_at(Term, Place)] ; [] )
    ).
input(text(Source, Text, Keep), KB, Items, Rest) :-
    ( Keep == true -> Items = [keep(Source, Text)|Read] ; Items = Read ),
    setup_call_cleanup(open_text(Text, Stream),
                       read_items(Stream, from(KB, Source, []), Read, Rest),
                       close(Stream)).

open_text(Text, Stream) :-
    open_string(Text, Stream),
    ( peek_string(Stream, 2, "#!") -> skip(Stream, 0'\n) ; true ).

read_items(Stream, From, Items, Rest) :-
    From = from(KB, Source, Options),
    read_statement(Stream, KB, Source, [term_position(Position)|Options], Term, Names),
    (   Term == end_of_file
    ->  Items = Rest
    ;   stream_position_data(line_count, Position, Line),
        item(Term, Names, line(Source, Line), KB, Items, More),
        (   Items = [data(Head, _, [_|Facts])|_], Options == []
        ->  more_data(Stream, KB, Head, Facts)
        ;   Items = [data(_, _, [_|Facts])|_]
        ->  Facts = []
        ;   true
        ),
        (   subsumes_term((:- set_prolog_flag(double_quotes, _)), Term)
        ->  Term = (:- set_prolog_flag(_, Meaning)),
            Next = from(KB, Source, [double_quotes(Meaning)])
        ;   Next = from(KB, Source, Options)
        ),
        read_items(Stream, Next, More, Rest)
    ).

% Tables of facts are the bulk of large files, so a run of them is read with nothing else noted.
% Positions are slow to take, and so the run is read in blocks and only the last is read twice.
more_data(Stream, KB, Head, Facts) :-
    more_data(1, Stream, [module(KB), syntax_errors(quiet)], Head, Facts).

more_data(Size, Stream, Options, Head, Facts) :-
    stream_property(Stream, position(Start)),
    (   functor(Head, Name, Arity),
        block(Size, Stream, Options, Name, Arity, Facts, More)
    ->  Larger is min(Size * 2, 256),
        more_data(Larger, Stream, Options, Head, More)
    ;   set_stream_position(Stream, Start),
        ( Size > 1 -> more_data(1, Stream, Options, Head, Facts) ; Facts = [] )
    ).

block(0, _, _, _, _, Facts, Facts) :- !.
block(Size, Stream, Options, Name, Arity, [Fact|Facts], Rest) :-
    read_term(Stream, Fact, Options),
    ground(Fact),
    '$term_size'(Fact, 4000, _),
    functor(Fact, Name, Arity, _),
    Less is Size - 1,
    block(Less, Stream, Options, Name, Arity, Facts, Rest).

item(Term, Names, Place, KB, Items, Rest) :-
    located(Place, ( shallow(Term), classified(Term, Names, Place, KB, Items, Rest) )).

classified(Term, _, Place, KB, [directive(Directive, Place)|Rest], Rest) :-
    nonvar(Term),
    ( Term = (:- Directive) ; Term = (?- Directive) ),
    !,
    while_reading(Directive, KB).
classified(Term, Names, Place, _, Items, Rest) :-
    annotated(Term, Place, Clauses),
    clause_items(Clauses, Term, Names, Place, Items, Rest).

clause_items([], _, _, _, Rest, Rest).
clause_items([Plain-Switch|Clauses], Term, Names, Place, [Item|Items], Rest) :-
    head_and_body(Plain, Head, Body),
    (   Body == true, Switch == certain, ground(Head), Head == Term
    ->  Item = data(Predicate, Place, [Head|_]),
        ( callable(Head) -> skeleton(Head, Predicate) ; Predicate = Head )
    ;   Item = clause(Head, Body, about(Switch, Place, Names))
    ),
    clause_items(Clauses, Term, Names, Place, Items, Rest).

head_and_body(Term, Head, Body) :-
    (   var(Term)
    ->  Head = Term, Body = true
    ;   Term = (_ --> _)
    ->  dcg_translate_rule(Term, Clause),
        head_and_body(Clause, Head, Body)
    ;   Term = (Left => Then)
    ->  ( nonvar(Left), Left = (Pattern, Guard) -> true ; Pattern = Left, Guard = true ),
        skeleton(Pattern, Head),
        Body = (subsumes_term(Pattern, Head), Pattern = Head, Guard, !, Then)
    ;   Term = (Head :- Body)
    ->  true
    ;   Head = Term, Body = true
    ).

apply_items(Items, KB, Facts, Version) :-
    close_runs(Items),
    forall('$member'(Item, Items), declare_item(Item, KB)),
    (   ( '$member'(Weighed, Items), uncertain_item(Weighed), Setting = uncertain
        ; trait(_, KB, table(_)), Setting = careful
        ),
        \+ setting(KB, Setting)
    ->  make_careful(KB, Setting),
        drop_groups(KB)
    ;   true
    ),
    forall('$member'(Item, Items), apply_item(Item, KB)),
    forall('$member'(Item, Items), run_item(Item, KB)),
    (   changed_facts(Items, KB, Changed)
    ->  Facts = Changed
    ;   drop_groups(KB),
        ( phrase(heads(Items), Heads) -> Facts = rules(Heads) ; Facts = rules(unknown) )
    ),
    setting(KB, version(Version)).

uncertain_item(clause(_, _, about(switch(_, _, _), _, _))).
uncertain_item(incomplete(::(_, _), _)).

close_runs([]).
close_runs([Item|Items]) :-
    (   Item = data(_, _, [_|Facts]), var(Facts)
    ->  Facts = []
    ;   Item = remove(Inner, _)
    ->  close_runs(Inner)
    ;   true
    ),
    close_runs(Items).

declare_item(data(Head, Place, _), KB) :- !,
    located(Place, define(KB, Head)).
declare_item(clause(Head, _, about(_, Place, _)), KB) :- !,
    located(Place, define(KB, Head)).
declare_item(incomplete(Partial, Place), KB) :-
    Partial \= ::(_, _),
    !,
    located(Place, define(KB, Partial)).
declare_item(directive(Directive, Place), KB) :- !,
    located(Place, declaration(Directive, KB)).
declare_item(_, _).

apply_item(data(Head, _, Facts), KB) :- !,
    add_data(KB, Head, Facts).
apply_item(clause(Head, Body, About), KB) :- !,
    add_clause(KB, last, Head, Body, About).
apply_item(remove(Items, Need), KB) :- !,
    findall(removal(Head-Body, Switch, Place),
            ( '$member'(Item, Items), removal(Item, KB, Head, Body, Switch, Place) ),
            Removals),
    findall(Clause, '$member'(removal(Clause, _, _), Removals), Clauses),
    erasing(KB, Clauses,
            forall('$member'(removal(Head-Body, Switch, Place), Removals),
                   located(Place, remove_clause(KB, Head, Body, Switch, Need)))).
apply_item(norms(Removed, Added), KB) :- !,
    set_norms(KB, Removed, Added).
apply_item(revert(Version), KB) :- !,
    rewind(KB, Version).
apply_item(keep(Source, Text), KB) :- !,
    assertz(unindexed(KB, Source, Text)).
apply_item(fact_at(Fact, Place), KB) :- !,
    remember_line(KB, Fact, Place).
apply_item(_, _).

% These run rules, so they wait until every clause is in place.
run_item(incomplete(Partial, Place), KB) :- !,
    running(KB, Place, completed(KB, Partial, Fact)),
    item(Fact, [], Place, KB, Items, []),
    close_runs(Items),
    forall('$member'(Item, [fact_at(Fact, Place)|Items]), ( declare_item(Item, KB), apply_item(Item, KB) )).
run_item(directive(Directive, Place), KB) :-
    goal_of(Directive, Goal),
    !,
    (   running(KB, Place, meta(KB, Goal))
    ->  true
    ;   located(Place, fault(error, "the directive ~w failed", [term(Goal)]))
    ).
run_item(_, _).

running(KB, Place, Goal) :-
    begin(KB, []),
    start_clock(KB),
    located(Place, call_cleanup(once(Goal), forget_tables)),
    b_setval(illocute_clock, stopped).

removal(data(_, Place, Facts), _, Fact, true, certain, Place) :-
    '$member'(Fact, Facts).
removal(clause(Head, Body, about(Switch, Place, _)), _, Head, Body, Switch, Place).
removal(incomplete(Partial, Place), KB, Fact, true, certain, Place) :-
    running(KB, Place, completed(KB, Partial, Fact)).
removal(directive(_, Place), _, _, _, _, _) :-
    located(Place, fault(error, "a directive cannot be removed", [])).

% A clause written without an interval matches one that has any.
remove_clause(KB, Head, Body, Switch, Need) :-
    copy_term(Head, Pattern),
    (   callable(Head),
        trait(Head, KB, defined),
        ( Has = Switch, Switch == certain ; true ),
        clause_of(KB, Pattern, _, _, Ref),
        written(KB, Ref, clause(Found, Its, about(Has, _, _))),
        Found-Its =@= Head-Body,
        matches_switch(Switch, Has)
    ->  erase_clause(KB, Head, Ref)
    ;   Need == optional
    ->  true
    ;   ( Body == true -> Clause = Head ; Clause = (Head :- Body) ),
        fault(absent, "there is no clause ~w to remove", [term(Clause)])
    ).

% Groups never unfold an operational fact, so they outlive such an edit.
changed_facts(Items, KB, Changed) :-
    phrase(facts(Items), Facts),
    predicates_of(Facts, Heads),
    forall('$member'(Head, Heads), is_fact_table(KB, Head)),
    ( length(Facts, Count), Count > 256 -> Changed = Heads ; Changed = Facts ).

facts([]) --> [].
facts([Item|Items]) -->
    facts_of(Item),
    facts(Items).

facts_of(data(Head, _, Facts), Changed, Rest) :-
    ( Facts = [_, _, _, _, _, _, _, _|_] -> Changed = [Head|Rest] ; '$append'(Facts, Rest, Changed) ).
facts_of(clause(Head, Body, _)) -->
    { \+ is_rule(Head, Body) },
    [Head].
facts_of(remove(Items, _)) --> facts(Items).
facts_of(fact_at(_, _)) --> [].
facts_of(keep(_, _)) --> [].

heads([]) --> [].
heads([Item|Items]) -->
    (   { Item = clause(Head, _, _) }
    ->  [Head]
    ;   { Item = remove(Inner, _) }
    ->  heads(Inner)
    ;   facts_of(Item)
    ),
    heads(Items).

is_fact_table(KB, Head) :-
    operational(KB, Head),
    setting(KB, version(Version)),
    \+ ( undo(KB, Version, Head, declared(defined)), provided(KB, Head) ).

provided(KB, Head) :-
    ( illocute_safety:provider(KB, Head, _) ; stands_in(Head, KB, _) ; illocute_translate:expansion(Head, _)
    ; Head = given(_) ; Head = denied(_)
    ).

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

%!  index_facts(+KB) is det.
%!  fact_place(+KB, +Fact, -Place) is semidet.
%
%   Noting each fact's line would slow every load, so files are read again for the first proof.

index_facts(KB) :-
    (   unindexed(KB, _, _)
    ->  exclusively(KB, forall(retract(unindexed(KB, Source, Text)), index_text(KB, Source, Text)))
    ;   true
    ).

index_text(KB, line(Source, First), Facts) :- !,
    forall(nth0(Nth, Facts, Fact), ( Line is First + Nth, remember_line(KB, Fact, line(Source, Line)) )).
index_text(KB, Source, Text) :-
    setup_call_cleanup(open_text(Text, Stream), index_stream(Stream, KB, Source), close(Stream)).

index_stream(Stream, KB, Source) :-
    repeat,
    read_term(Stream, Term, [module(KB), syntax_errors(quiet), term_position(Position)]),
    (   Term == end_of_file
    ->  !
    ;   ground(Term),
        stream_position_data(line_count, Position, Line),
        remember_line(KB, Term, line(Source, Line)),
        fail
    ).

remember_line(KB, Fact, Place) :-
    term_hash(Fact, Hash),
    assertz(fact_line(Hash, KB, Fact, Place)).

fact_place(KB, Fact, Place) :-
    ground(Fact),
    term_hash(Fact, Hash),
    fact_line(Hash, KB, Fact, Place),
    !.
