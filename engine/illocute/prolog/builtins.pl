:- module(illocute_builtins,
          [ meta/2,                     % +KB, +Goal
            settle/0,
            effect/1                    % +Construct
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(goals).
:- use_module(state).
:- use_module(support).
:- use_module(translate).
:- autoload(attributes, [attributes/3]).
:- autoload(cleanup, [cleanup/5]).
:- autoload(database, [database/3]).
:- autoload(directives, [declaring/3]).
:- autoload(globals, [globals/3]).
:- autoload(modules, [by_own_name/2, home/4]).
:- autoload(reflection, [reflection/3]).
:- autoload(text, [capture/3, text/3]).

/** <module> What translated code calls as it runs

The handlers of stand_ins.pl are loaded when a rule first needs one.
*/

:- dynamic owed/1.

%!  meta(+KB, +Goal) is nondet.
%
%   Vet and call a goal that was built at run time.

meta(KB, Goal) :-
    (   var(Goal)
    ->  throw(error(instantiation_error, context(system:call/1, _)))
    ;   trait(Goal, KB, defined)
    ->  KB:Goal
    ;   Goal = _:_,
        unqualified(Goal, user, Module, Plain),
        callable(Plain),
        home(KB, Module, Plain, Own),
        trait(Own, KB, defined),
        ( Module == user ; \+ trait(Own, KB, meta_predicate(_)) )
    ->  KB:Own
    ;   catch(translate(KB, Goal, Code, _), illocute(error, _, _), type_error(Goal)),
        KB:Code
    ).

type_error(Goal) :-
    throw(error(type_error(callable, Goal), _)).

% A module calls a predicate that was defined nowhere. It may have been asserted since.
either(KB, Own, Goal) :-
    (   trait(Own, KB, defined)
    ->  KB:Own
    ;   KB:Goal
    ).

%!  given(+KB, +Fact) is nondet.
%
%   Fact holds, if it is the knowledge base's to say. A built-in's name is only data here.

given(KB, Fact) :-
    nonvar(Fact),
    (   trait(Fact, KB, defined)
    ->  KB:Fact
    ;   KB:'$illocute given'(Fact)
    ).

% Call a Goal that could not be translated until Unknown was bound.
late(KB, Unknown, Goal) :-
    (   known(Unknown)
    ->  meta(KB, Goal)
    ;   meta(KB, _)
    ).

known(Term) :-
    nonvar(Term),
    (   Term = Module:Goal
    ->  nonvar(Module), known(Goal)
    ;   Term = apply(Closure, Extra)
    ->  known(Closure), is_list(Extra)
    ;   true
    ).

closure(C, A) :- apply_closure(C, [A]).
closure(C, A, B) :- apply_closure(C, [A, B]).
closure(C, A, B, D) :- apply_closure(C, [A, B, D]).
closure(C, A, B, D, E) :- apply_closure(C, [A, B, D, E]).
closure(C, A, B, D, E, F) :- apply_closure(C, [A, B, D, E, F]).
closure(C, A, B, D, E, F, G) :- apply_closure(C, [A, B, D, E, F, G]).

apply_closure(unvetted(KB, Closure), Extra) :-
    (   Extra == []
    ->  Goal = Closure
    ;   ( callable(Closure) ; var(Closure) )
    ->  ignore(extended(Closure, Extra, Goal))
    ;   type_error(Closure)
    ),
    meta(KB, Goal).
apply_closure(committed(Code, Construct), Extra) :-
    begin_commit(first, Saved),
    apply(Code, Extra),
    end_commit(Saved, Construct).

caught(Ball, Pattern) :-
    (   \+ reserved(Ball),
        as_stock(Ball, Stock),
        Stock = Pattern
    ->  settle
    ;   throw(Ball)
    ).

%!  settle is det.
%
%   Run the cleanup goals that the exception in hand has passed by.

settle :-
    forall(retract(owed(Goal)), Goal).

% Prolog names a predicate in an error by the knowledge base's module.
as_stock(Ball, Stock) :-
    (   subsumes_term(error(determinism_error(_:_/_, _, _, _), _), Ball),
        Ball = error(determinism_error(KB:Whole/Arity, Declared, How, Why), _),
        state(kb, KB)
    ->  by_own_name(Whole, Shown),
        ( Shown = Module:Name -> Culprit = Module:Name/Arity ; Culprit = Shown/Arity ),
        Stock = error(determinism_error(Culprit, Declared, How, Why), context(Culprit, _))
    ;   Stock = Ball
    ).

% Random numbers and clocks give the same results again when a proof is built later.
replayable(Module:Goal) :-
    next(effects, Count),
    (   state(replay, [Result|Results])
    ->  set_state(replay, Results)
    ;   findall(Goal, once(Module:Goal), Result),
        (   Count =< 200
        ->  state(drawn, Drawn),
            set_state(drawn, [Result|Drawn])
        ;   true
        )
    ),
    Result = [Goal].

%!  effect(+Construct) is det.
%
%   Construct is about to make a change that backtracking does not undo.

effect(Construct) :-
    assuming_nothing(Construct),
    next(effects, _).

builtin(throw(Ball), _, _) :-
    assuming_nothing("throw/1"),
    (   reserved(Ball)
    ->  fault(refused, "a rule may not throw ~w", [term(Ball)])
    ;   throw(Ball)
    ).
builtin('.'(Data, Function, Value), _, KB) :-
    (   is_dict(Data, Tag),
        compound(Function),
        \+ '$dicts':is_dict_func(Function)
    ->  meta(KB, call(Tag:Function, Data, Value))
    ;   '.'(Data, Function, Value)
    ).

unsupported(Goal, _, _) :-
    fault(refused, "~w is not supported while rules are running", [name(Goal)]).
