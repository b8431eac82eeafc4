:- module(illocute_importing,
          [ begin_module/5,             % +KB, +Name, +Exports, +Importer, +Which
            add_exports/3,              % +KB, +Module, +Exports
            import_module/5,            % +KB, +Importer, +Module, +Which, +Place
            import_library/5,           % +KB, +Importer, +Spec, +Which, -From
            exported/4,                 % +KB, +From, +Which, -Exports
            defined_in/4                % +KB, +Module-Origin, +Goal, -Own
          ]).
:- use_module(base).
:- use_module(directives, [declare_kinds/3, indicated/2]).
:- use_module(environment).
:- use_module(faults).
:- use_module(goals).
:- use_module(libraries).
:- use_module(modules).
:- use_module(safety).
:- use_module(theory).

/** <module> What modules export and import

Which is the second argument of use_module/2, and except([]) for everything. A name that is imported
stands for another, and also has a rule that calls it, for whoever does not resolve names.
*/

%!  begin_module(+KB, +Name, +Exports, +Importer, +Which) is det.

begin_module(KB, Name, Exports, Importer, Which) :-
    (   atom(Name), \+ sub_atom(Name, _, _, _, :), \+ memberchk(Name, [user, system]),
        \+ sub_atom(Name, 0, _, _, illocute_), is_list(Exports)
    ->  keep(KB, module(Name))
    ;   fault(error, "~w cannot begin a module", [term(module(Name, Exports))])
    ),
    add_exports(KB, Name, Exports),
    forall(( Importer == user,
             selected(KB, Name, Which, Head, Local), Local == Head,
             \+ trait(Head, KB, defined), \+ taken(KB, Head), \+ own(KB, Name, Head, _)
           ),
           ( prefixed(Name, Head, Prefixed),
             functor(Head, Plain, _),
             declare(KB, Prefixed, exported(Plain)),
             keep(KB, exporter(Head, Name))
           )).

taken(KB, Own) :-
    ( kept(KB, exporter(Own, _)) ; trait(Own, KB, imported(_)) ),
    !.

add_exports(KB, Module, Exports) :-
    forall('$member'(Export, Exports),
           (   subsumes_term(op(_, _, _), Export)
           ->  Export = op(Priority, Type, Names),
               set_operator(KB, Module, Priority, Type, Names),
               keep(KB, exports(Module, Export))
           ;   indicator(Export, Indicator),
               keep(KB, exports(Module, Indicator))
           )).

indicator(Spec, Name/Arity) :-
    (   indicated(Spec, Head)
    ->  functor(Head, Name, Arity)
    ;   fault(error, "expected Name/Arity, but found ~w", [term(Spec)])
    ).

% From is one of the knowledge base's modules, or library(Module).
export(KB, From, Export) :-
    (   From = library(Module)
    ->  ( module_property(Module, exports(Exports)) ; module_property(Module, exported_operators(Exports)) ),
        '$member'(Export, Exports)
    ;   kept(KB, exports(From, Export))
    ).

% Head is imported by the name that Local has. They share their arguments.
selected(KB, From, Which, Head, Local) :-
    (   subsumes_term(except(_), Which)
    ->  Which = except(Others),
        export(KB, From, Name/Arity),
        ( listed(Others, Name/Arity, As) -> As \== Name ; As = Name )
    ;   listed(Which, Name/Arity, As)
    ),
    functor(Head, Name, Arity),
    Head =.. [_|Arguments],
    Local =.. [As|Arguments].

listed(List, Indicator, As) :-
    ( is_list(List) -> true ; fault(error, "expected a list of imports, but found ~w", [term(List)]) ),
    '$member'(Entry, List),
    \+ subsumes_term(op(_, _, _), Entry),
    ( nonvar(Entry), Entry = (Spec as As), atom(As) -> true ; Spec = Entry, Indicator = As/_ ),
    indicator(Spec, Found),
    Indicator = Found.

selected_operator(KB, From, Which, op(Priority, Type, Name)) :-
    export(KB, From, op(Priority, Type, Names)),
    ( is_list(Names) -> '$member'(Name, Names) ; Name = Names ),
    (   Which = except(Others)
    ->  \+ memberchk(op(Priority, Type, Name), Others)
    ;   \+ \+ memberchk(op(Priority, Type, Name), Which)
    ).

import_operators(KB, Importer, From, Which) :-
    forall(selected_operator(KB, From, Which, op(Priority, Type, Name)),
           set_operator(KB, Importer, Priority, Type, Name)).

%!  exported(+KB, +From, +Which, -Exports) is det.
%
%   What reexport/2 adds to a module's exports.

exported(KB, From, Which, Exports) :-
    findall(Export,
            (   selected(KB, From, Which, _, Local), functor(Local, Name, Arity), Export = Name/Arity
            ;   selected_operator(KB, From, Which, Export)
            ),
            Exports).

%!  import_module(+KB, +Importer, +Module, +Which, +Place) is det.

import_module(KB, Importer, Module, Which, Place) :-
    import_operators(KB, Importer, Module, Which),
    forall(selected(KB, Module, Which, Head, Local),
           (   imports(KB, Module, Head, Library), \+ defines(KB, Module, Head)
           ->  bridge(KB, Importer, Which, Local, Library:Head, Place)
           ;   home(KB, Module, Head, Own),
               bridge(KB, Importer, Which, Local, Own, Place)
           )).

defines(KB, Module, Head) :-
    home(KB, Module, Head, Own),
    trait(Own, KB, defined).

bridge(KB, Importer, Which, Local, Target, Place) :-
    home(KB, Importer, Local, Own),
    (   ( Own == Target ; clause_of(KB, Own, Same, _, _), Same == Target )
    ->  true
    ;   \+ trait(Own, KB, defined),
        owner(KB, Own, Importer)
    ->  (   Target = Library:Goal
        ->  ( argument_kinds(Library, Goal, Kinds) -> declare_kinds(KB, Own, Kinds) ; true )
        ;   functor(Target, Name, _),
            declare(KB, Own, imported(Name))
        ),
        (   Target == Local             % a module sees user's predicates anyway
        ->  true
        ;   define(KB, Own),
            add_clause(KB, last, Own, Target, about(certain, Place, []))
        )
    ;   Which = except(_),
        owner(KB, Own, Importer)
    ->  true                            % its own definition comes first
    ;   owner(KB, Own, Owner),
        fault(refused, "~w cannot be imported, since ~w already has one from ~w",
              [name(Local), term(Importer), term(Owner)])
    ).

%!  import_library(+KB, +Importer, +Spec, +Which, -From) is det.

import_library(KB, Importer, library(Name), Which, From) :-
    (   ground(Name), expands_terms(Name)
    ->  fault(refused, "~w is not supported: it rewrites the program as it loads", [term(library(Name))])
    ;   ( setting(KB, trusted) ; ground(Name), importable(Name) )
    ->  library_module(library(Name), Module)
    ;   fault(refused, "~w is not allowed: only trusted rules may load that library", [term(library(Name))])
    ),
    From = library(Module),
    ( Module == yall -> set(KB, expands) ; true ),
    findall(Indicator, ( Which = except(List), listed(List, Indicator, _) ), Others),
    findall(N/A, ( is_list(Which), listed(Which, N/A, As), As == N ), Own),
    ( is_list(Which) -> Kept = Own ; Kept = except(Others) ),
    keep(KB, imports(Importer, Module, library(Name), Kept)),
    import_operators(KB, Importer, From, Which),
    forall(selected(KB, From, Which, Head, Local),
           (   Head == Local
           ->  seen_anew(KB, Importer, Head)
           ;   bridge(KB, Importer, [], Local, Module:Head, nowhere)
           )).

% Clauses that are already linked took the name for something else.
seen_anew(KB, Importer, Head) :-
    prefixed(Importer, Head, Prefixed),
    relink_where(KB, assumes(Prefixed)),
    (   Importer == user, \+ trait(Head, KB, defined)
    ->  relink_where(KB, calls(Head, _))
    ;   true
    ).

expands_terms(Name) :-
    ( Name = Folder/_ -> expands_terms(Folder) ; memberchk(Name, [chr, macros, dialect]) ).

%!  defined_in(+KB, +Module-Origin, +Goal, -Own) is det.
%
%   A clause or a declaration for Goal in Module belongs to Own. Only a file has an Origin.

defined_in(KB, Module-Origin, Goal, Own) :-
    definable(Goal),
    (   foreign(KB, Module), \+ inert_hook(Module, Goal)
    ->  fault(refused, "~w belongs to another module", [term(Module:Goal)])
    ;   ( Module == user ; foreign(KB, Module) )
    ->  true
    ;   keep(KB, module(Module))
    ),
    home(KB, Module, Goal, Own),
    owner(KB, Own, Owner),
    (   ( Owner == Module ; Origin \= from(_, _) ; kept(KB, multifile(Own)) )
    ->  true
    ;   fault(refused, "~w is imported from ~w, so it cannot be defined here too: rename it, or leave it \c
                        out with except/1", [name(Goal), term(Owner)])
    ).

% Nothing calls these here, and no answer depends on them.
inert_hook(Module, Goal) :-
    functor(Goal, Name, _),
    (   Module == prolog
    ->  memberchk(Name, [message, error_message, message_context, message_location])
    ;   memberchk(Module, [sandbox, prolog_colour, license])
    ).
