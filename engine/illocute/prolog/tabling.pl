:- module(illocute_tabling, [declare_table/4]).
:- use_module(faults).
:- use_module(goals).
:- use_module(layers).
:- use_module(theory).

/** <module> The modes and options of table/1 */

%!  declare_table(+KB, +Module, +Head, +Options) is det.
%
%   The arguments of Head are its modes. The trait keeps a declaration that stock Prolog understands.

declare_table(KB, Module, Head, Options) :-
    forall('$member'(Option, Options), option(Option, KB, Head)),
    Head =.. [Name|Written],
    findall(Mode-Shown, ( '$member'(Given, Written), mode(Given, KB, Module, Mode, Shown) ), Pairs),
    findall(Mode, '$member'(Mode-_, Pairs), Modes),
    findall(Shown, '$member'(_-Shown, Pairs), Stock),
    Spec =.. [Name|Stock],
    Vetted =.. [Name|Modes],
    (   memberchk(max_answers(Most), Options)
    ->  declare_moded(KB, Vetted, Table),
        bound(Table, Head, Most),
        functor(Head, _, Arity),
        ( term_variables(Stock, Stock) -> Whole = Name/Arity ; Whole = Spec ),
        declare(KB, Head, table(moded(Whole as max_answers(Most), Table)))
    ;   term_variables(Modes, Modes)
    ->  declare(KB, Head, table(variant))
    ;   declare_moded(KB, Vetted, Table),
        declare(KB, Head, table(moded(Spec, Table)))
    ).

bound(KB:Name, Head, Most) :-
    Head =.. [_|Arguments],
    Lookup =.. [Name, _|Arguments],
    '$set_predicate_attribute'(KB:Lookup, max_answers, Most).

option(Option, KB, Head) :-
    (   \+ ground(Option)
    ->  throw(error(instantiation_error, _))
    ;   memberchk(Option, [incremental, monotonic])
    ->  declare(KB, Head, incremental)
    ;   Option == (dynamic)
    ->  declare(KB, Head, dynamic)
    ;   memberchk(Option, [variant, subsumptive, shared, private, lazy, max_answers(_)])
    ->  true
    ;   fault(refused, "the table option ~w is not supported", [term(Option)])
    ).

mode(Mode, _, _, Mode, Mode) :-
    ( var(Mode) ; memberchk(Mode, [index, +, -, first, last, min, max, sum]) ),
    !.
mode(Mode, KB, Default, Vetted, Shown) :-
    (   Mode =.. [Kind, Qualified],
        memberchk(Kind-Arity, [lattice-3, po-2]),
        unqualified(Qualified, Default, Outer, Spec),
        nonvar(Spec),
        ( Spec = Inner/Arity -> true ; functor(Spec, Inner, Arity) -> true ; Inner = Spec ),
        unqualified(Inner, Outer, Module, Name),
        atom(Name)
    ->  ( Module == user -> Closure = Name ; Closure = Module:Name ),
        Shown =.. [Kind, Closure/Arity],
        vetted(KB, Closure, Arity, Own),
        Vetted =.. [Kind, Own/Arity]
    ;   fault(error, "~w is not a mode of a table", [term(Mode)])
    ).

% Prolog calls the predicate by name, so it is given one whose only clause has been translated.
vetted(KB, Closure, Arity, Name) :-
    format(atom(Name), "$illocute mode ~q", [Closure]),
    length(Arguments, Arity),
    Head =.. [Name|Arguments],
    extended(Closure, Arguments, Goal),
    dynamic(KB:Name/Arity),
    ( clause(KB:Head, _) -> true ; add_clause(KB, last, Head, Goal, about(certain, nowhere, [])) ).
