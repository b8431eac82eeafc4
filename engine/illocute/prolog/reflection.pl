:- module(illocute_reflection, [reflection/3]).
:- use_module(base).
:- use_module(faults).
:- use_module(goals).
:- use_module(modules).
:- use_module(safety).
:- autoload(expand, [expanded/4, goal_expanded/4]).
:- autoload(library(lists), [member/2]).

/** <module> What a program can ask about itself */

reflection(current_predicate(Qualified), Default, KB) :-
    scoped(KB, Default, Qualified, Outer, Indicator),
    (   nonvar(Indicator), Indicator = Inner//Less
    ->  reflection(current_predicate(Inner/Arity), Outer, KB),
        Arity >= 2,
        Less is Arity - 2
    ;   Indicator = Inner/Arity
    ->  scoped(KB, Outer, Inner, Module, Name),
        ( atom(Name), integer(Arity) -> functor(Goal, Name, Arity) ; true ),
        (   defined(KB, Module, Goal, _),
            functor(Goal, Name, Arity)
        ;   atom(Name),
            current_predicate(system:Name/Arity),
            functor(Goal, Name, Arity),
            \+ defined(KB, Module, Goal, _)
        ;   nonvar(Goal),
            imports(KB, Module, Goal, _),
            \+ defined(KB, Module, Goal, _)
        )
    ;   throw(error(type_error(predicate_indicator, Indicator), _))
    ).
reflection(current_predicate(Name, Qualified), Default, KB) :-
    scoped(KB, Default, Qualified, Module, Goal),
    defined(KB, Module, Goal, _),
    functor(Goal, Name, _).
reflection(predicate_property(Qualified, Property), Default, KB) :-
    scoped(KB, Default, Qualified, Module, Goal),
    (   nonvar(Property),
        \+ memberchk(Property, [ defined, visible, dynamic, static, built_in, system, iso, foreign,
                                 tabled, multifile, det, ssu, number_of_clauses(_), number_of_rules(_),
                                 meta_predicate(_), imported_from(_), exported
                               ])
    ->  fault(refused, "predicate_property/2 does not support ~w", [term(Property)])
    ;   defined(KB, Module, Goal, Own)
    *-> skeleton(Own, Head),
        ( var(Property) -> property(Property, KB, Module, Head) ; once(property(Property, KB, Module, Head)) )
    ;   callable(Goal),
        ( imports(KB, Module, Goal, Library) -> true ; provider(KB, Goal, Library) ),
        (   predicate_property(Library:Goal, Property)
        ;   Library \== system,
            Property = imported_from(Library)
        )
    ).
reflection(context_module(Module), Module, _).
reflection(strip_module(Term, Module, Plain), Default, _) :-
    unqualified(Term, Default, Module, Plain).
reflection(expand_term(Term, Expanded), Module, KB) :-
    expanded(KB, Module, Term, Terms),
    ( Terms = [Only] -> Expanded = Only ; Expanded = Terms ).
reflection(expand_goal(Goal, Expanded), Module, KB) :-
    goal_expanded(KB, Module, Goal, Expanded).
reflection(current_module(Module), _, KB) :-
    (   known_module(KB, Module)
    ;   Module = system
    ;   setof(Library, Importer^Spec^Which^kept(KB, imports(Importer, Library, Spec, Which)), Libraries),
        member(Module, Libraries)
    ).
reflection(exists_source(Spec), _, KB) :-
    (   ( setting(KB, trusted) ; ground(Spec), Spec = library(Name), plain_path(Name) )
    ->  exists_source(Spec)
    ;   fault(refused, "only trusted rules may look for the file ~w", [term(Spec)])
    ).
reflection(prolog_load_context(Key, Value), _, _) :-
    nb_current(illocute_loading, loading(Module, Names)),
    (   atom(Key),
        memberchk(Key-Found, [module-Module, dialect-swi, variable_names-Names])
    ->  Value = Found
    ;   fault(refused, "prolog_load_context/2 does not support ~w", [term(Key)])
    ).

plain_path(Path) :-
    (   Path = Folder/File
    ->  plain_path(Folder), plain_path(File)
    ;   atom(Path), \+ sub_atom(Path, _, _, _, '..'), \+ sub_atom(Path, 0, _, _, /)
    ).

scoped(KB, Default, Qualified, Module, Plain) :-
    unqualified(Qualified, Default, Outer, Term),
    (   nonvar(Term), Term = Module:Plain
    ->  known_module(KB, Module)
    ;   Module = Outer,
        Plain = Term
    ).

known_module(KB, Module) :-
    ( Module = user ; kept(KB, module(Module)) ).

% Goal, in Module, is the knowledge base's predicate Own. Only a given name is looked for in `user`.
defined(KB, Module, Goal, Own) :-
    (   nonvar(Goal)
    ->  callable(Goal),
        once(( ( Scope = Module ; Scope = user ), home(KB, Scope, Goal, Own), trait(Own, KB, defined) ))
    ;   (   trait(Name, KB, defined)
        ;   ( trait(Name, KB, exported(_)) ; trait(Name, KB, imported(_)) ),
            \+ trait(Name, KB, defined)
        ),
        in_module(Name, Module, Goal),
        home(KB, Module, Goal, Own)
    ).

property(Property, KB, _, Head) :-
    (   member(Property, [defined, visible])
    ;   member(Property-Trait, [ (dynamic)-(dynamic), (dynamic)-contextual, tabled-table(_),
                                 det-det, ssu-single_sided
                               ]),
        trait(Head, KB, Trait)
    ;   member(Property-Item, [(multifile)-multifile(Head), exported-exporter(Head, _)]),
        kept(KB, Item)
    ;   Property = static,
        \+ property(dynamic, KB, _, Head)
    ).
property(Property, KB, _, Head) :-
    member(Property-Counted, [number_of_clauses(Count)-true, number_of_rules(Count)-(Body \== true)]),
    findall(x, ( clause_of(KB, Head, Body, _, _), Counted ), Clauses),
    length(Clauses, Length),
    ( trait(Head, KB, single_sided) -> Count is Length - 1 ; Count = Length ).
property(meta_predicate(Spec), KB, _, Head) :-
    trait(Head, KB, meta_predicate(Kinds)),
    in_module(Head, _, Goal),
    functor(Goal, Name, _),
    Spec =.. [Name|Kinds].
property(imported_from(Owner), KB, Module, Head) :-
    owner(KB, Head, Owner),
    Owner \== Module.
