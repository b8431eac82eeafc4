:- module(illocute_context,
          [ suppose/2,                  % +KB, +Facts
            welcome/2                   % +KB, +Fact
          ]).
:- use_module(annotations).
:- use_module(base).
:- use_module(complete).
:- use_module(faults).
:- use_module(graph).
:- use_module(groups).
:- use_module(theory).
:- autoload(modules, [home/4]).

/** <module> Facts that hold for one call */

%!  suppose(+KB, +Facts) is det.
%
%   Add Facts inside the call's snapshot. Those with unknown slots are marked, and come last.

suppose(_, []).
suppose(KB, [Fact|Facts]) :-
    (   trait(Fact, KB, supplied),
        trait(Fact, KB, defined),
        ground(Fact)
    ->  assertz(KB:Fact)
    ;   Fact = '$illocute incomplete'(Partial)
    ->  completed(KB, Partial, Whole),
        suppose_one(KB, Whole)
    ;   suppose_one(KB, Fact)
    ),
    suppose(KB, Facts).

suppose_one(KB, Term) :-
    annotated(Term, context, Clauses),
    forall('$member'(Plain-Switch, Clauses), suppose_one(KB, Plain, Switch)).

suppose_one(KB, Plain, Switch) :-
    stored_as(KB, Plain, Fact),
    (   trait(Fact, KB, supplied)
    ->  (   trait(Fact, KB, defined)
        ->  true
        ;   mark(KB, Fact, defined),
            mark(KB, Fact, contextual)
        ),
        (   Switch == certain
        ->  assertz(KB:Fact)
        ;   mind_intervals(KB, Fact),
            add_clause(KB, last, Fact, true, about(Switch, context, []))
        )
    ;   retry(welcome(Fact))
    ).

% A certain theory minds intervals for this call alone, and so cannot use its groups.
mind_intervals(KB, Fact) :-
    (   setting(KB, uncertain), \+ setting(KB, uncertain_context)
    ->  true
    ;   note(Fact, KB, uncertain, _)
    ->  true
    ;   set(KB, uncertain_context),
        retractall(setting(KB, compiles)),
        callers(KB, [Fact], Heads),
        make_careful(KB, uncertain, Heads)
    ).

% A fact such as close(door) cannot be a predicate, but given/1 can still see it.
stored_as(KB, Fact, Stored) :-
    (   \+ callable(Fact)
    ->  fault(error, "the context ~w is not a fact", [term(Fact)])
    ;   trait(Fact, KB, defined),
        \+ internal(Fact)
    ->  Stored = Fact
    ;   Fact = Module:Plain, atom(Module), callable(Plain), kept(KB, module(Module))
    ->  home(KB, Module, Plain, Stored),
        definable(Stored)
    ;   Fact = denied(Denied)
    ->  Stored = '$illocute denied'(Denied)
    ;   \+ built_in(Fact),
        \+ note(_, KB, library(Fact), _)
    ->  definable(Fact),
        Stored = Fact
    ;   note(_, KB, library(given(_)), _)
    ->  Stored = '$illocute given'(Fact)
    ;   definable(Fact),
        fault(error, "the rules call Prolog's own ~w; declare it dynamic if context is to supply it",
              [name(Fact)])
    ).

%!  welcome(+KB, +Fact) is det.
%
%   Prepare, once, for facts like this one. From now on the compiler leaves their predicate alone.

welcome(KB, Fact) :-
    functor(Fact, Name, Arity),
    dynamic(KB:Name/Arity),
    mark(KB, Fact, supplied),
    forget_groups(KB, Fact).
