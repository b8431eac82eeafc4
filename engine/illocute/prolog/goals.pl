:- module(illocute_goals,
          [ closed/2,                   % +Body, -Closed
            control/1,                  % @Goal
            extended/3,                 % +Closure, +Extra, -Goal
            shortened/3,                % +Goal, +Extra, -Closure
            unquantified/4,             % +Goal, -Inner, -Slot, -Rebuilt
            unqualified/4,              % +Term, +Default, -Module, -Plain
            lambda_rest/3,              % +Parameters, +Count, -Left
            argument_kinds/3            % +Module, +Goal, -Kinds
          ]).
:- use_module(faults).

/** <module> Taking goals apart, and the goals among their arguments */

%!  extended(+Closure, +Extra, -Goal) is semidet.
%
%   Fails when Closure is not yet known.

extended(Closure, Extra, Goal) :-
    nonvar(Closure),
    (   Closure = Module:Inner
    ->  Goal = Module:Extended,
        extended(Inner, Extra, Extended)
    ;   callable(Closure)
    ->  ( atom(Closure) -> Name = Closure, Given = [] ; compound_name_arguments(Closure, Name, Given) ),
        '$append'(Given, Extra, All),
        Goal =.. [Name|All]
    ;   fault(error, "~w is not a goal", [term(Closure)])
    ).

%!  shortened(+Goal, +Extra, -Closure) is semidet.
%
%   The last arguments of Goal are the variables Extra, which Closure lacks.

shortened(Goal, Extra, Closure) :-
    nonvar(Goal),
    (   Goal = Module:Inner
    ->  Closure = Module:Shortened,
        shortened(Inner, Extra, Shortened)
    ;   Goal =.. All,
        '$append'(Parts, Last, All),
        Last == Extra
    ->  Closure =.. Parts
    ).

%!  unquantified(+Goal, -Inner, -Slot, -Rebuilt) is det.
%
%   Goal is Inner under any number of `Variables^`, and Rebuilt is Slot under the same.

unquantified(Goal, Inner, Slot, Rebuilt) :-
    (   nonvar(Goal), Goal = Variables^Rest
    ->  Rebuilt = Variables^More,
        unquantified(Rest, Inner, Slot, More)
    ;   Inner = Goal,
        Rebuilt = Slot
    ).

%!  unqualified(+Term, +Default, -Module, -Plain) is det.
%
%   As strip_module/3, which would make a Prolog module of every name that it met.

unqualified(Term, Default, Module, Plain) :-
    (   nonvar(Term), Term = Named:Inner, atom(Named)
    ->  unqualified(Inner, Named, Module, Plain)
    ;   Module = Default,
        Plain = Term
    ).

%!  lambda_rest(+Parameters, +Count, -Left) is semidet.
%
%   Given Count arguments, a lambda with these Parameters passes Left of them on to its body.

lambda_rest(Parameters, Count, Left) :-
    nonvar(Parameters),
    ( Parameters = _/List -> true ; List = Parameters ),
    is_list(List),
    length(List, Taken),
    Left is max(0, Count - Taken).

%!  argument_kinds(+Module, +Goal, -Kinds) is semidet.
%
%   Goal is a meta-predicate of Prolog's Module, and Kinds is the list that meta_predicate/1 gave it.

argument_kinds(Module, Goal, Kinds) :-
    compound(Goal),
    (   compound_name_arguments(Goal, call, [_|Extra])
    ->  findall(?, '$member'(_, Extra), Rest),
        length(Extra, Count),
        Kinds = [Count|Rest]
    ;   predicate_property(Module:Goal, meta_predicate(Modes)),
        Modes =.. [_|Kinds]
    ).

%!  closed(+Body, -Closed) is det.
%
%   A variable is put in call/1, so that no value it gets later can act as a control construct.

closed(Body, Closed) :-
    (   var(Body)
    ->  Closed = call(Body)
    ;   control(Body)
    ->  Body =.. [Name|Parts],
        closed_all(Parts, ClosedParts),
        Closed =.. [Name|ClosedParts]
    ;   Closed = Body
    ).

closed_all([], []).
closed_all([Part|Parts], [Closed|Rest]) :-
    closed(Part, Closed),
    closed_all(Parts, Rest).

control(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, Arity),
    memberchk(Name/Arity, [(',')/2, (;)/2, (->)/2, (*->)/2, (\+)/1]).
