:- module(illocute_directives,
          [ is_directive/2,             % +Term, -Directive
            loads/4,                    % +Directive, -Verb, -Specs, -Which
            for_python/2,               % +Directive, -Part
            is_declaration/1,           % +Directive
            declaration/3,              % +Directive, +Module, +KB
            declaring/3,                % +Goal, +Module, +KB
            declare_kinds/3,            % +KB, +Head, +Kinds
            indicated/2,                % +Spec, -Head
            part/2                      % +Term, -Part
          ]).
:- use_module(base).
:- use_module(environment).
:- use_module(faults).
:- use_module(goals).
:- use_module(theory).
:- use_module(versions).
:- autoload(importing, [add_exports/3, defined_in/4, import_library/5]).
:- autoload(tabling, [declare_table/4]).

/** <module> The directives that declare something */

is_directive(Term, Directive) :-
    nonvar(Term),
    ( Term = (:- Directive) -> true ; Term = (?- Directive) ).

%!  loads(+Directive, -Verb, -Specs, -Which) is semidet.
%
%   Verb is `import`, `reexport` or `include`. Which is as in importing.pl.

loads(Directive, Verb, Specs, Which) :-
    callable(Directive),
    (   Directive = [_|_]
    ->  Verb = import, Specs = Directive, Rest = []
    ;   Directive =.. [Name, Specs|Rest],
        memberchk(Name-Verb-Rest,
                  [ use_module-import-[], use_module-import-[_], autoload-import-[], autoload-import-[_],
                    ensure_loaded-import-[], consult-import-[], reexport-reexport-[],
                    reexport-reexport-[_], include-include-[]
                  ])
    ),
    ( Rest = [Which] -> true ; Which = except([]) ).

%!  for_python(+Directive, -Part) is nondet.
%
%   Python finds other files, given as file(Spec) or include(Spec), and keeps the notations' slots.

for_python(Directive, Part) :-
    callable(Directive),
    (   loads(Directive, Verb, Specs, _)
    ->  part(Specs, Spec),
        ground(Spec),
        Spec \= library(_),
        ( Verb == include -> Part = include(Spec) ; Part = file(Spec) )
    ;   functor(Directive, slots, _)
    ->  Part = Directive
    ;   ( Directive = (Inner, _) ; Directive = (_, Inner) ; Directive = initialization(Inner) ),
        for_python(Inner, Part)
    ).

part(Term, Part) :-
    (   nonvar(Term),
        ( Term = (A, B) ; Term = [A|B] )
    ->  ( part(A, Part) ; part(B, Part) )
    ;   Term \== [],
        Part = Term
    ).

%!  is_declaration(+Directive) is semidet.
%!  declaration(+Directive, +Module, +KB) is det.
%
%   A declaration runs no rule, so clauses need not be linked for it.

is_declaration(Directive) :-
    callable(Directive),
    functor(Directive, Name, Arity, _),
    (   ( on_predicates(Name), Arity == 1 ; inert(Directive) )
    ->  true
    ;   memberchk(Name/Arity, [op/3, set_prolog_flag/2, create_prolog_flag/3, (meta_predicate)/1, export/1])
    ).

on_predicates(Name) :-
    memberchk(Name, [ dynamic, thread_local, discontiguous, multifile, table, det, operational, unfold,
                      best_proof
                    ]).

% No answer depends on it.
inert(Directive) :-
    functor(Directive, Name, Arity, _),
    (   Directive == unknown(fail)
    ->  true
    ;   memberchk(Name/Arity, [ slots/_, style_check/1, encoding/1, (public)/1, (volatile)/1, mode/1,
                                non_terminal/1, noprofile/1, license/_, predicate_options/3, require/1,
                                set_test_options/1
                              ])
    ).

declaration(Directive, _, _) :-
    inert(Directive),
    !.
declaration(op(Priority, Type, Names), Module, KB) :- !,
    set_operator(KB, Module, Priority, Type, Names).
declaration(set_prolog_flag(Flag, Value), Module, KB) :- !,
    set_own_flag(KB, Module, Flag, Value).
declaration(create_prolog_flag(Flag, Value, Options), Module, KB) :- !,
    (   memberchk(keep(true), Options), kept(KB, flag(_, _, Flag, _))
    ->  true
    ;   set_own_flag(KB, Module, Flag, Value)
    ).
declaration(export(Exports), Module, KB) :- !,
    findall(Export, part(Exports, Export), List),
    add_exports(KB, Module, List).
declaration(Directive, Default, KB) :-
    Directive =.. [Name, Specs],
    forall(spec(Specs, Default, [], Module, Spec, Options), declare_spec(Name, Spec, Options, Module, KB)).

spec(Qualified, Default, Given, Module, Spec, Options) :-
    unqualified(Qualified, Default, Outer, Specs),
    part(Specs, Part),
    (   nonvar(Part), Part = (Inner as More)
    ->  findall(Option, part(More, Option), All, Given),
        spec(Inner, Outer, All, Module, Spec, Options)
    ;   subsumes_term(_:_, Part), Part = Named:_, atom(Named)
    ->  spec(Part, Outer, Given, Module, Spec, Options)
    ;   compound(Part), Part =.. [Slash, Inner, Arity], memberchk(Slash, [/, //])
    ->  unqualified(Inner, Outer, Module, Name),
        Spec =.. [Slash, Name, Arity],
        Options = Given
    ;   Module = Outer, Spec = Part, Options = Given
    ).

declare_spec(meta_predicate, Spec, _, Module, KB) :-
    compound(Spec),
    !,
    Spec =.. [_|Kinds],
    declared(KB, Module, Spec, Head),
    declare_kinds(KB, Head, Kinds).
declare_spec(table, Spec, Options, Module, KB) :-
    (   indicated(Spec, Goal)
    ->  true
    ;   compound(Spec), Spec \= _/_, Spec \= _//_,
        Goal = Spec
    ),
    !,
    declared(KB, Module, Goal, Head),
    declare_table(KB, Module, Head, Options).
declare_spec(Directive, Spec, Options, Module, KB) :-
    indicated(Spec, Goal),
    !,
    declared(KB, Module, Goal, Head),
    (   Directive == (multifile)
    ->  keep(KB, multifile(Head))
    ;   Directive == (discontiguous)
    ->  true
    ;   Directive == (thread_local)
    ->  declare(KB, Head, dynamic)
    ;   declare(KB, Head, Directive)
    ),
    forall('$member'(Option, Options), option(Option, KB, Head)).
declare_spec(Directive, Spec, _, _, _) :-
    fault(error, "~w expects Name/Arity, but found ~w", [Directive, term(Spec)]).

declared(KB, Module, Goal, Head) :-
    (   Module == user, \+ kept(KB, module(_))
    ->  Head = Goal
    ;   defined_in(KB, Module-none, Goal, Head)
    ),
    define(KB, Head).

option(Option, KB, Head) :-
    (   \+ ground(Option)
    ->  throw(error(instantiation_error, _))
    ;   memberchk(Option, [incremental, monotonic])
    ->  declare(KB, Head, incremental)
    ;   Option == (multifile)
    ->  keep(KB, multifile(Head))
    ;   memberchk(Option, [abstract(_), discontiguous, volatile, shared, local, private, opaque])
    ->  true
    ;   fault(refused, "the option ~w is not supported", [term(Option)])
    ).

%!  declare_kinds(+KB, +Head, +Kinds) is det.
%
%   Arguments that are not goals all have the kind `?`.

declare_kinds(KB, Head, Written) :-
    findall(Kind,
            ( '$member'(Given, Written),
              ( ( integer(Given) ; among([:, ^, //], Given) ) -> Kind = Given ; Kind = (?) )
            ),
            Kinds),
    declare(KB, Head, meta_predicate(Kinds)).

indicated(Spec, Head) :-
    ground(Spec),
    (   Spec = Name/Arity, integer(Arity)
    ;   Spec = Name//Given, integer(Given), Arity is Given + 2
    ),
    atom(Name),
    between(0, 255, Arity),
    functor(Head, Name, Arity).

%!  declaring(+Goal, +Module, +KB) is det.
%
%   A rule has called Goal. What Prolog itself would remember must wait for an edit.

declaring(Goal, Module, KB) :-
    (   loads(Goal, _, Specs, Which)
    ->  forall(part(Specs, Spec),
               (   subsumes_term(library(_), Spec)
               ->  import_library(KB, Module, Spec, Which, _)
               ;   fault(refused, "~w is not supported inside a goal: load the file by a directive of \c
                                   its own", [term(Goal)])
               ))
    ;   ( Goal = table(_) ; Goal = det(_) ), \+ editing
    ->  fault(refused, "~w is supported only as a directive", [name(Goal)])
    ;   declaration(Goal, Module, KB),
        ( Goal = table(_) -> make_careful(KB, careful) ; true )
    ).
