:- module(illocute_listing,
          [ predicates/2,               % +KB, -Predicates
            calls/2,                    % +KB, -Calls
            clauses/3,                  % +KB, +Which, -Clauses
            declarations/2              % +KB, -Directives
          ]).
:- use_module(annotations, [written_heads/2]).
:- use_module(base).
:- use_module(explain).
:- use_module(modules).
:- use_module(places).
:- use_module(stand_ins).
:- use_module(syntax).
:- autoload(library(lists), [member/2]).

/** <module> A knowledge base as data, for checking, drawing and exporting it */

%!  predicates(+KB, -Predicates) is det.
%
%   Each is predicate(Name, Arity, Clauses, Traits), in order of first appearance.

predicates(KB, Predicates) :-
    findall(predicate(Name, Arity, Count, Traits),
            ( known(KB, Head),
              functor(Head, Name, Arity),
              findall(x, clause_of(KB, Head, _, _, _), Clauses),
              length(Clauses, Count),
              findall(Trait, property(KB, Head, Trait), All),
              sort(All, Traits)
            ),
            Predicates).

known(KB, Head) :-
    (   trait(Head, KB, defined)
    ;   trait(Head, KB, mentioned),
        \+ trait(Head, KB, defined),
        \+ \+ ( note(_, KB, calls(Head, _), _) ; note(_, KB, changes(Head), _) )
    ),
    \+ internal(Head).

property(KB, Head, Property) :-
    trait(Head, KB, Trait),
    (   memberchk(Trait, [defined, dynamic, best_proof, operational, unfold, loops, supplied])
    ->  Property = Trait
    ;   Trait = table(_),
        Property = (table)
    ).
property(KB, Head, rule) :-
    has_rules(Head, KB).
property(KB, Head, Note) :-
    member(Note, [uncertain, choice, cut, opaque, blind, reflects, sensitive, modular]),
    once(note(Head, KB, Note, _)).
property(KB, Head, modular) :-
    once(( kept(KB, module(_)), member(Note, [reflects, library(put_attr(_, _, _))]), note(Head, KB, Note, _) )).
property(KB, Head, asserted) :-
    once(note(_, KB, changes(Head), _)).
property(KB, Head, changes) :-
    once(note(Head, KB, changes(_), _)).

%!  calls(+KB, -Calls) is det.
%
%   Each is call(Caller, Callee, How, Place, By). How is `library` for a predicate of Prolog's own.
%   By is `given`, `name`, or `unsupported` if the call would be refused.

calls(KB, Calls) :-
    findall(call(Name/Arity, Other/Width, How, Place, By),
            ( edge(Note, Callee, How, Way),
              note(Head, KB, Note, Ref),
              ( How == library, stand_in(Callee, unsupported, _) -> By = unsupported ; By = Way ),
              source(Ref, Written, _, about(_, Place, _)),
              ( Written = '$illocute norm'(Caller, _, _) -> true ; Caller = Head ),
              functor(Caller, Name, Arity),
              functor(Callee, Other, Width)
            ),
            Calls).

edge(calls(Callee, How), Callee, How, name).
edge(asks(Callee, How), Callee, How, given).
edge(library(Callee), Callee, library, name).

%!  clauses(+KB, +Which, -Clauses) is det.
%
%   Each is clause(Head, Body, Interval, Place, Names, Heads). Heads lists what written_heads/2 gives,
%   if anything. Which is `all`, `rules`, of(Head) or first(Head). Only `all` keeps dicts as they are.

clauses(KB, Which, Clauses) :-
    ( Which = first(_) -> index_facts(KB) ; true ),
    findall(Clause,
            ( selected(Which, KB, Head, Body, about(Switch, Place, Names)),
              ( Switch = switch(_, B, P) -> Interval = [B, P] ; Interval = [1.0, 1.0] ),
              ( written_heads(Switch, Written) -> Heads = [Written] ; Heads = [] ),
              Found = clause(Head, Body, Interval, Place, Names, Heads),
              ( Which == all -> Clause = Found ; without_dicts(Found, Clause) )
            ),
            Clauses).

selected(all, KB, Head, Body, About) :-
    known(KB, Head),
    clause_of(KB, Head, Body, About, _).
selected(of(Predicate), KB, Predicate, Body, About) :-
    clause_of(KB, Predicate, Body, About, _).
selected(rules, KB, Head, Body, About) :-
    has_rules(Head, KB),
    \+ internal(Head),
    rule_of(KB, Head, Body, About).
selected(first(Head), KB, Head, Body, about(Switch, Place, Names)) :-
    once(clause_of(KB, Head, Body, about(Switch, _, Names), Ref)),
    place_of(KB, Head, Ref, Place).

%!  declarations(+KB, -Directives) is det.
%
%   What stock Prolog must be told about libraries, tables, operators, flags and global variables.

declarations(KB, Directives) :-
    findall(Directive, declaration(KB, Directive), Directives).

declaration(KB, Directive) :-
    kept(KB, imports(Importer, _, Spec, Which)),
    (   Importer \== user
    ->  Directive = use_module(Spec, [])
    ;   Which == except([])
    ->  Directive = use_module(Spec)
    ;   Directive = use_module(Spec, Which)
    ).
declaration(KB, Directive) :-
    trait(Head, KB, Trait),
    functor(Head, Name, Arity),
    (   Trait = table(Modes)
    ->  ( Modes = moded(Spec, _) -> true ; Spec = Name/Arity ),
        ( trait(Head, KB, incremental) -> Directive = table(Spec as incremental) ; Directive = table(Spec) )
    ;   Trait == incremental, \+ trait(Head, KB, table(_))
    ->  Directive = dynamic(Name/Arity as incremental)
    ;   Trait == det
    ->  Directive = det(Name/Arity)
    ).
declaration(KB, Directive) :-
    kept(KB, Item),
    restores(Item, Directive).
declaration(KB, ( current_prolog_flag(illocute, true) -> true ; assertz(Module:(Goal :- user:Own)) )) :-
    kept(KB, module(Module)),           % so that stock Prolog can find Module:Goal too
    known(KB, Own),
    in_module(Own, Module, Goal).

restores(global(Key, Value), Directive) :-
    (   Key = flag(Name/Arity)
    ->  functor(Counter, Name, Arity),
        Directive = set_flag(Counter, Value)
    ;   Key = flag(Counter)
    ->  Directive = set_flag(Counter, Value)
    ;   Directive = nb_setval(Key, Value)
    ).
restores(record(Key, Value), recordz(Key, Value)).
restores(op(user, Name, _, Priority, Type), op(Priority, Type, Name)).
restores(flag(Kind, user, Flag, Value), Directive) :-
    (   Kind \== inert                  % the file's own text must read without it
    ->  Directive = initialization(set_prolog_flag(Flag, Value))
    ;   \+ current_prolog_flag(Flag, _),
        Directive = create_prolog_flag(Flag, Value, [])
    ).
