:- module(illocute_directives,
          [ while_reading/2,            % +Directive, +KB
            declaration/2,              % +Directive, +KB
            goal_of/2,                  % +Directive, -Goal
            for_python/1                % +Directive
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(layers).
:- use_module(libraries).
:- use_module(safety).
:- use_module(theory).

/** <module> What each directive does, and at which stage of a load */

%!  for_python(+Directive) is semidet.
%
%   Python finds other files, and keeps the slots for the notations.

for_python(Directive) :-
    callable(Directive),
    (   functor(Directive, slots, _)
    ->  true
    ;   ( Directive = [File|_] ; Directive =.. [Name, File|_], loader(Name) ),
        \+ subsumes_term(library(_), File)
    ->  true
    ).

loader(ensure_loaded).
loader(use_module).
loader(consult).
loader(include).

%!  while_reading(+Directive, +KB) is det.
%
%   Operators change how the rest of the text reads.

while_reading(Directive, KB) :-
    forall(( nonvar(Directive), part(Directive, Part), operator(Part, KB, op(Priority, Type, Names)),
             ( is_list(Names) -> '$member'(Name, Names) ; Name = Names )
           ),
           (   atom(Name)
           ->  op(Priority, Type, KB:Name)
           ;   fault(refused, "~w cannot be an operator", [term(Name)])
           )).

part(Term, Part) :-
    (   nonvar(Term),
        ( Term = (A, B) ; Term = [A|B] )
    ->  ( part(A, Part) ; part(B, Part) )
    ;   Term \== [],
        Part = Term
    ).

operator(Directive, _, _) :- var(Directive), !, fail.
operator(op(P, T, Names), _, op(P, T, Names)).
operator(module(_, Exports), _, op(P, T, Names)) :-
    part(Exports, Export),
    nonvar(Export),
    Export = op(P, T, Names).
operator(Directive, KB, Operator) :-
    imported(Directive, KB, Module),
    module_property(Module, exported_operators(Operators)),
    '$member'(Operator, Operators).

imported(Directive, KB, Module) :-
    Directive =.. [Name, Spec|_],
    loader(Name),
    subsumes_term(library(_), Spec),
    Spec = library(Library),
    (   ( setting(KB, trusted) ; ground(Library), pure_library(Library) )
    ->  library_module(Spec, Module)
    ;   fault(refused, "~w is not allowed: only trusted rules may load that library", [term(Spec)])
    ).

%!  declaration(+Directive, +KB) is det.

declaration(Directive, KB) :-
    forall(( part(Directive, Part), nonvar(Part) ), declare_part(Part, KB)).

declare_part(Directive, KB) :-
    Directive =.. [Trait, Specs],
    memberchk(Trait, [dynamic, discontiguous, multifile, thread_local, table, operational, unfold,
                      best_proof]),
    !,
    ( subsumes_term(_ as _, Specs) -> Specs = (Plain as _) ; Plain = Specs ),
    forall(part(Plain, Spec), declare_spec(Trait, Spec, KB)).
declare_part(Directive, KB) :-
    callable(Directive),
    imported(Directive, KB, Module),
    !,
    arg(1, Directive, Library),
    set(KB, Library),
    set(KB, imports(Module)).
declare_part(_, _).

declare_spec(Trait, Spec, KB) :-
    subsumes_term(_ as _, Spec),
    !,
    Spec = (Plain as _),
    forall(part(Plain, Part), declare_spec(Trait, Part, KB)).
declare_spec(Directive, Spec, KB) :-
    indicated(Spec, Head),
    !,
    define(KB, Head),
    (   Directive == (table)
    ->  declare(KB, Head, table(variant))
    ;   Directive == (thread_local)
    ->  declare(KB, Head, dynamic)
    ;   memberchk(Directive, [discontiguous, multifile])
    ->  true
    ;   declare(KB, Head, Directive)
    ).
declare_spec(table, Spec, KB) :-
    compound(Spec),
    Spec =.. [Name|Written],
    \+ memberchk(Name, [/, //]),
    !,
    define(KB, Spec),
    findall(Mode, ( '$member'(Given, Written), mode(Given, KB, Mode) ), Modes),
    Vetted =.. [Name|Modes],
    declare_moded(KB, Vetted, Table),
    declare(KB, Spec, table(moded(Spec, Table))).
declare_spec(Directive, Spec, _) :-
    fault(error, "~w expects Name/Arity, but found ~w", [Directive, term(Spec)]).

indicated(Spec, Head) :-
    ground(Spec),
    (   Spec = Name/Arity, integer(Arity)
    ;   Spec = Name//Given, integer(Given), Arity is Given + 2
    ),
    atom(Name),
    between(0, 255, Arity),
    functor(Head, Name, Arity).

mode(Mode, _, Mode) :-
    ( var(Mode) ; memberchk(Mode, [index, +, -, first, last, min, max, sum]) ),
    !.
mode(Mode, KB, Vetted) :-
    (   Mode =.. [Kind, Spec],
        memberchk(Kind-Arity, [lattice-3, po-2]),
        ( atom(Spec) -> Name = Spec ; ground(Spec), Spec = Name/Arity, atom(Name) )
    ->  functor(Head, Name, Arity),
        ( logical(Head) -> true ; define(KB, Head) ),
        Vetted =.. [Kind, Name/Arity]
    ;   fault(error, "~w is not a mode of a table", [term(Mode)])
    ).

%!  goal_of(+Directive, -Goal) is semidet.
%
%   Directive declares nothing, and is to be run once the clauses are loaded.

goal_of(Directive, Goal) :-
    (   nonvar(Directive),
        ( Directive = initialization(Inner) ; Directive = initialization(Inner, _) )
    ->  Goal = Inner
    ;   \+ for_python(Directive),
        \+ forall(part(Directive, Part), declares(Part)),
        Goal = Directive
    ).

declares(Directive) :-
    callable(Directive),
    functor(Directive, Name, _),
    (   Name == set_prolog_flag
    ->  arg(1, Directive, Flag),
        memberchk(Flag, [double_quotes, optimise, verbose, generate_debug_info, answer_write_options,
                         toplevel_print_options, stack_limit, table_space, encoding])
    ;   loader(Name)
    ->  true
    ;   memberchk(Name, [ dynamic, discontiguous, multifile, thread_local, table, operational, unfold,
                          best_proof, op, module, meta_predicate, style_check, encoding, det, public
                        ])
    ).
