:- module(illocute_modules,
          [ resolved/4,                 % +KB, +Body, -Resolved, -Notes
            home/4,                     % +KB, +Module, +Goal, -Own
            own/4,                      % +KB, +Module, +Goal, -Own
            prefixed/3,                 % +Module, +Goal, -Prefixed
            in_module/3,                % +Own, -Module, -Goal
            by_own_name/2,              % +Own, -Shown
            owner/3,                    % +KB, +Own, -Module
            foreign/2                   % +KB, +Module
          ]).
:- use_module(base).
:- use_module(goals).
:- use_module(safety).
:- use_module(stand_ins).

/** <module> The modules of a program, kept apart by name

All of a knowledge base's predicates are in one Prolog module. Those of `user` have their own names,
and rate/1 of the module `tax` is 'tax:rate'/1. A predicate that `user` imports as its module loads
keeps its plain name, so a program in one module runs as it would without one.

The trait exported(Name) or imported(Name) says that a name stands for another.
*/

prefixed(Module, Goal, Prefixed) :-
    (   Module == user
    ->  Prefixed = Goal
    ;   functor(Goal, Name, _, _),
        atomic_list_concat([Module, Name], :, Whole),
        renamed(Goal, Whole, Prefixed)
    ).

renamed(Goal, Name, Renamed) :-
    (   compound(Goal)
    ->  compound_name_arguments(Goal, _, Arguments),
        compound_name_arguments(Renamed, Name, Arguments)
    ;   Renamed = Name
    ).

%!  in_module(+Own, -Module, -Goal) is det.
%!  by_own_name(+Own, -Shown) is det.
%
%   The reverse of prefixed/3. Shown is the goal as its author would write it in `user`.

in_module(Own, Module, Goal) :-
    (   callable(Own),
        functor(Own, Whole, _, _),
        once(sub_atom(Whole, Before, 1, After, :)),
        Before > 0, After > 0
    ->  sub_atom(Whole, 0, Before, _, Module),
        sub_atom(Whole, _, After, 0, Name),
        renamed(Own, Name, Goal)
    ;   Module = user,
        Goal = Own
    ).

by_own_name(Own, Shown) :-
    in_module(Own, Module, Goal),
    ( Module == user -> Shown = Goal ; Shown = Module:Goal ).

%!  home(+KB, +Module, +Goal, -Own) is det.
%!  own(+KB, +Module, +Goal, -Own) is semidet.
%
%   Own is Goal by the name of the predicate that its clauses in Module belong to. own/4 requires
%   that Module has or imports such a predicate.

home(KB, Module, Goal, Own) :-
    prefixed(Module, Goal, Prefixed),
    followed(KB, Prefixed, Own).

followed(KB, Goal, Own) :-
    (   ( trait(Goal, KB, exported(Name)) ; trait(Goal, KB, imported(Name)) )
    ->  renamed(Goal, Name, Next),
        followed(KB, Next, Own)
    ;   Own = Goal
    ).

own(KB, Module, Goal, Own) :-
    prefixed(Module, Goal, Prefixed),
    (   trait(Prefixed, KB, Trait),
        memberchk(Trait, [defined, mentioned, exported(_), imported(_)])
    ->  followed(KB, Prefixed, Own)
    ).

%!  owner(+KB, +Own, -Module) is det.

owner(KB, Own, Module) :-
    ( kept(KB, exporter(Own, Found)) -> true ; in_module(Own, Found, _) ),
    Module = Found.

%!  foreign(+KB, +Module) is semidet.
%
%   Module is one of Prolog's or of illocute's. Any other name is the knowledge base's to use.

foreign(KB, Module) :-
    Module \== user,
    \+ kept(KB, module(Module)),
    (   sub_atom(Module, 0, _, _, illocute_)
    ;   pure_library(Module)
    ;   current_module(Module),
        \+ module_property(Module, class(user))
    ),
    !.

%!  resolved(+KB, +Body, -Resolved, -Notes) is det.
%
%   Resolved means in `user` what Body does, and has a qualifier only where the predicate is a
%   library's, or is not known until it is called. Each note is assumes(Head): the result would
%   differ if Head were defined.

resolved(KB, Body, Resolved, Notes) :-
    goal(Body, user, KB, Resolved, Notes, []).

goal(Goal, Module, _, Resolved) -->
    { \+ callable(Goal) }, !,
    { qualified(Module, Goal, Resolved) }.
goal(Named:Goal, Module, KB, Resolved) --> !,
    (   { \+ atom(Named) }
    ->  { Resolved = Named:Goal }
    ;   { \+ foreign(KB, Named) }
    ->  goal(Goal, Named, KB, Resolved)
    ;   { callable(Goal), provider(KB, Goal, Named) }
    ->  arguments_of(Named, Goal, Module, KB, Inner),
        { Resolved = Named:Inner }
    ;   { Resolved = Named:Goal }
    ).
goal('|'(A, B), Module, KB, Resolved) --> !,
    goal((A ; B), Module, KB, Resolved).
goal($, _, _, (!, $)) --> !.            % so that whoever reads the clause sees its cut
goal(Goal, Module, KB, Resolved) -->
    { own(KB, Module, Goal, Own), ( Module \== user ; trait(Own, KB, defined) ) }, !,
    { passed(KB, Module, Own, Resolved) }.
goal(Goal, Module, KB, Resolved) -->
    { prefixed(Module, Goal, Prefixed) },
    ( { built_in(Goal) } -> [] ; [assumes(Prefixed), assumes(Goal)] ),
    visible(Goal, Module, KB, Resolved).

% A module sees the libraries that it imports, then `user`, then Prolog's own predicates.
visible(Goal, Module, KB, Resolved) -->
    { imports(KB, Module, Goal, Library),
      \+ ( \+ trait(Goal, KB, defined), once(provider(KB, Goal, Usual)), Usual == Library )
    },
    !,
    goal(Library:Goal, Module, KB, Resolved).
visible(Goal, Module, KB, Resolved) -->
    { trait(Goal, KB, defined) }, !,
    { home(KB, user, Goal, Own), passed(KB, Module, Own, Resolved) }.
visible(Goal, Module, KB, Resolved) -->
    { stand_in(Goal, _, Needs), Needs \== none }, !,
    (   { Needs == clause, about_own(KB, Module, Goal, Resolved) }
    ->  []
    ;   { qualified(Module, Goal, Resolved) }
    ).
visible(Goal, Module, KB, Resolved) -->
    { provider(KB, Goal, Library) }, !,
    arguments_of(Library, Goal, Module, KB, Resolved).
visible(Goal, Module, _, Resolved) -->
    { ( stand_in(Goal, _, _) -> Resolved = Goal ; qualified(Module, Goal, Resolved) ) }.

% Goal changes or reads a fact whose predicate can be told now.
about_own(KB, Default, Goal, Resolved) :-
    Goal =.. [Name, Qualified|Rest],
    unqualified(Qualified, Default, Module, Fact),
    callable(Fact),
    \+ built_in(Fact),
    Fact \= _:_,
    \+ foreign(KB, Module),
    (   own(KB, Module, Fact, Own)
    ->  true
    ;   Name \== clause,
        \+ trait(Fact, KB, defined),
        prefixed(Module, Fact, Own)
    ),
    Resolved =.. [Name, Own|Rest].

qualified(Module, Term, Qualified) :-
    ( Module == user -> Qualified = Term ; Qualified = Module:Term ).

% A program's own meta-predicate is told which module each goal comes from.
passed(KB, Module, Goal, Passed) :-
    (   Module \== user,
        trait(Goal, KB, meta_predicate(Kinds))
    ->  Goal =.. [Name|Arguments],
        each_passed(Kinds, Arguments, Module, Qualified),
        Passed =.. [Name|Qualified]
    ;   Passed = Goal
    ).

each_passed([], [], _, []).
each_passed([Kind|Kinds], [Argument|Arguments], Module, [Passed|Rest]) :-
    ( Kind == (?) -> Passed = Argument ; Passed = Module:Argument ),
    each_passed(Kinds, Arguments, Module, Rest).

arguments_of(_, Goal, Module, KB, Resolved) -->
    { compound(Goal), compound_name_arguments(Goal, >>, [Parameters, Body|Extra]) }, !,
    (   { length(Extra, Count), lambda_rest(Parameters, Count, Left) }
    ->  argument(Left, Body, Module, KB, Inner)
    ;   { qualified(Module, Body, Inner) }
    ),
    { Resolved =.. [>>, Parameters, Inner|Extra] }.
arguments_of(_, apply(Closure, Extra), Module, _, apply(Qualified, Extra)) --> !,
    { qualified(Module, Closure, Qualified) }.
arguments_of(Library, Goal, Module, KB, Resolved) -->
    (   { argument_kinds(Library, Goal, Kinds) }
    ->  { Goal =.. [Name|Arguments] },
        arguments(Kinds, Arguments, Module, KB, Inner),
        { Resolved =.. [Name|Inner] }
    ;   { Resolved = Goal }
    ).

arguments([], [], _, _, []) --> [].
arguments([Kind|Kinds], [Argument|Arguments], Module, KB, [Resolved|Rest]) -->
    argument(Kind, Argument, Module, KB, Resolved),
    arguments(Kinds, Arguments, Module, KB, Rest).

argument(0, Goal, Module, KB, Resolved) --> !,
    goal(Goal, Module, KB, Resolved).
argument(^, Quantified, Module, KB, Resolved) --> !,
    { unquantified(Quantified, Qualified, Slot, Resolved),
      unqualified(Qualified, Module, Inner, Goal)
    },
    (   { subsumes_term(_^_, Goal), \+ foreign(KB, Inner) }
    ->  argument(^, Goal, Inner, KB, Slot)
    ;   goal(Qualified, Module, KB, Slot)
    ).
argument(//, Body, Module, KB, Resolved) --> !,
    (   { callable(Body), \+ Body = [_|_], \+ built_in(Body), \+ Body = {_} }
    ->  argument(2, Body, Module, KB, Resolved)
    ;   { qualified(Module, Body, Resolved) }
    ).
argument(Count, Closure, Module, KB, Resolved) -->
    { integer(Count) }, !,
    (   { callable(Closure), length(Extra, Count), extended(Closure, Extra, Goal) },
        goal(Goal, Module, KB, Whole),
        { shortened(Whole, Extra, Resolved) }
    ->  []
    ;   { qualified(Module, Closure, Resolved) }
    ).
argument(_, Argument, _, _, Argument) --> [].
