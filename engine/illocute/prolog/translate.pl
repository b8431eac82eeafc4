:- module(illocute_translate,
          [ translate/4,                % +KB, +Body, -Code, -Notes
            expansion/2,                % +Goal, -Body
            extended/3,                 % +Closure, +Extra, -Goal
            cuts/1                      % +Body
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(libraries).
:- use_module(problog).
:- use_module(safety).

/** <module> From a body as written to the code that runs

The code calls only the knowledge base's own predicates, harmless built-ins, and the stand-ins of
builtins.pl. A goal that is built at run time comes back here when it is called.

In a `careful` knowledge base, negation and every construct that commits to some solutions are
bracketed by the calls of support.pl. Otherwise the code is what stock Prolog would run.
*/

%!  translate(+KB, +Body, -Code, -Notes) is det.
%
%   Notes are calls(Goal, How), asks(Fact, How) and `asks_any` (by given/1), library(Goal),
%   changes(Goal), `cut`, `opaque` (a goal is built at run time), `blind` (and is not called
%   plainly), `sensitive` (to when variables are bound), `reflects` and `mutates`. How is `plain`,
%   `negated` or `committed`.

translate(KB, Body, Code, Notes) :-
    body(Body, KB, plain, Code, Notes, []).

body(Goal, KB, How, illocute_builtins:meta(KB, Goal)) -->
    { var(Goal) }, !,
    opaque(How).
body((A, B), KB, How, (CodeA, CodeB)) --> !,
    (   { cuts(B) }
    ->  committed(A, KB, How, first, "a cut", CodeA)
    ;   body(A, KB, How, CodeA)
    ),
    body(B, KB, How, CodeB).
body((A ; B), KB, How, (CodeA ; CodeB)) --> !,
    (   { nonvar(A), ( A = (_ -> _) ; A = (_ *-> _) ) }
    ->  body(A, KB, How, CodeA)
    ;   body(A, KB, How, Code),
        { nonvar(Code), ( Code = (_ -> _) ; Code = (_ *-> _) )
        ->  CodeA = (Code, true)        % once/1 must not turn the disjunction into if-then-else
        ;   CodeA = Code
        }
    ),
    body(B, KB, How, CodeB).
body((If -> Then), KB, How, (CodeIf -> CodeThen)) --> !,
    committed(If, KB, How, first, "if-then-else", CodeIf),
    body(Then, KB, How, CodeThen).
body((If *-> Then), KB, How, (CodeIf *-> CodeThen)) --> !,
    committed(If, KB, How, first, "if-then-else", CodeIf),
    body(Then, KB, How, CodeThen).
body(\+ Goal, KB, _, Code) --> !,
    [sensitive],
    inner(Goal, KB, negated, Inner, Calls),
    { Calls == true, \+ setting(KB, uncertain)
    ->  Code = (\+ ( b_setval(illocute_scope, negation), Inner ))
    ; Calls == true
    ->  Code = ( illocute_support:begin_negation(Found),
                 \+ ( illocute_support:within(negation), Inner, illocute_support:refutes(Found) ),
                 illocute_support:end_negation(Found)
               )
    ;   Code = (\+ Inner)
    }.
body(!, _, _, !) --> !,
    [cut].
body(Module:Goal, KB, How, Code) --> !,
    qualified(Module, Goal, KB, How, Code).
body(Goal, _, _, _) -->
    { \+ callable(Goal) ; is_dict(Goal) ; Goal = [_|_] }, !,
    { fault(error, "~w is not a goal", [term(Goal)]) }.
body(Goal, KB, How, Goal) -->
    { trait(Goal, KB, defined) }, !,
    [calls(Goal, How)].
body(Goal, KB, How, Code) -->
    { expansion(Goal, Body) }, !,
    [library(Goal)],
    (   { cuts(Body) }
    ->  body(Body, KB, How, Inner),
        { Code = call(Inner) }
    ;   body(Body, KB, How, Code)
    ).
body(Goal, KB, How, Code) -->
    special(Goal, KB, How, Code), !,
    [library(Goal), sensitive].
body(Goal, KB, How, Code) -->
    { provider(KB, Goal, Module) }, !,
    library(Module, Goal, KB, How, Code).
body(Goal, KB, How, Code) -->
    { functor(Goal, Name, Arity),
      dynamic(KB:Name/Arity),           % so it is false until something supplies it
      ( problog_only(Goal) -> Code = illocute_problog:own_or_refused(KB, Goal) ; Code = Goal )
    },
    [calls(Goal, How)].

cuts(Body) :-
    nonvar(Body),
    (   Body == !
    ->  true
    ;   ( Body = (A, B) ; Body = (A ; B) )
    ->  once(( cuts(A) ; cuts(B) ))
    ;   ( Body = (_ -> Then) ; Body = (_ *-> Then) )
    ->  cuts(Then)
    ).

% Calls is true when Goal needs bracketing: built-ins alone are never uncertain or tabled.
inner(Goal, KB, How, Code, Calls, Notes, Rest) :-
    body(Goal, KB, How, Code, Inner, []),
    (   setting(KB, careful),
        '$member'(Note, [calls(_, _), opaque, asks(_, _), asks_any]),
        memberchk(Note, Inner)
    ->  Calls = true
    ;   Calls = false
    ),
    '$append'(Inner, Rest, Notes).

committed(Goal, KB, Outer, Scope, Construct, Code) -->
    [sensitive],
    { Outer == negated -> How = negated ; How = committed },
    inner(Goal, KB, How, Inner, Calls),
    { Calls == true, Scope == all, \+ setting(KB, uncertain)
    ->  Code = ( b_setval(illocute_scope, all), Inner )
    ; Calls == true
    ->  Code = ( illocute_support:begin_commit(Scope, Saved),
                 Inner,
                 illocute_support:end_commit(Saved, Construct)
               )
    ;   Code = Inner
    }.

qualified(Module, Goal, KB, How, illocute_builtins:late(KB, Module:Goal, Module:Goal)) -->
    { var(Module) ; var(Goal) }, !,
    opaque(How).
qualified(user, Goal, KB, How, Code) --> !,
    body(call(Goal), KB, How, Code).
qualified(Module, Goal, KB, How, Code) -->
    { callable(Goal), provider(KB, Goal, Module), \+ trait(Goal, KB, defined) }, !,
    body(call(Goal), KB, How, Code).
qualified(Module, Goal, KB, How, Code) -->
    { callable(Goal), pure_library(Module), provider(KB, Goal, Module) }, !,
    library(Module, Goal, KB, How, Code).
qualified(Module, Goal, KB, _, Module:Goal) -->
    { setting(KB, trusted) -> true ; refuse(Module:Goal, "") },
    [sensitive].

%!  expansion(+Goal, -Body) is semidet.
%
%   Goal means the same as Body, which is made of control constructs. A cut in Body is local.

expansion(once(Goal), (call(Goal) -> true)).
expansion(ignore(Goal), (call(Goal) -> true ; true)).
expansion(not(Goal), \+ Goal).
expansion(tnot(Goal), \+ Goal).
expansion(forall(If, Then), \+ (call(If), \+ Then)).
expansion(assertion(Goal), (\+ Goal -> throw(error(assertion_failed(Goal), _)) ; true)).
expansion(_^Goal, call(Goal)).
expansion(phrase(Body, List), phrase(Body, List, [])).
expansion(phrase(Body, List, Rest), (S0 = List, S = Rest, Goal)) :-
    nonvar(Body),
    dcg_translate_rule((body --> Body), (body(S0, S) :- Goal)).
expansion(apply(Closure, Extra), Goal) :-
    is_list(Extra),
    extended(Closure, Extra, Goal).
expansion(Call, Goal) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Extra]),
    (   Extra == []
    ->  nonvar(Closure),
        (   ( Closure = (_ -> _) ; Closure = (_ *-> _) )
        ->  Goal = (Closure, true)
        ;   Goal = Closure
        )
    ;   extended(Closure, Extra, Goal)
    ).

%!  extended(+Closure, +Extra, -Goal) is semidet.
%
%   Fails when Closure is not yet known.

extended(Closure, Extra, Goal) :-
    nonvar(Closure),
    (   Closure = Module:Inner
    ->  Goal = Module:Extended,
        extended(Inner, Extra, Extended)
    ;   callable(Closure)
    ->  Closure =.. Parts,
        '$append'(Parts, Extra, All),
        Goal =.. All
    ;   fault(error, "~w is not a goal", [term(Closure)])
    ).

special(catch(Goal, Pattern, Recovery), KB, How,
        catch(Code, Ball, (illocute_builtins:caught(Ball, Pattern), Recover))) -->
    committed(Goal, KB, How, first, "catch/3", Code),
    body(Recovery, KB, How, Recover).
special(findall(Template, Goal, List), KB, How, Code) -->
    { setting(KB, uncertain), ( How == negated -> Use = negated ; Use = committed ) },
    inner(Goal, KB, Use, Inner, true),
    { findall_code(Template, Inner, List, Code) }.
special(with_output_to(Sink, Goal), KB, How, illocute_builtins:capture(Sink, KB:Code)) -->
    committed(Goal, KB, How, first, "with_output_to/2", Code).
special(Goal, KB, How, yall:Code) -->
    { compound(Goal), compound_name_arguments(Goal, >>, [Parameters, Body|Extra]) },
    { length(Extra, Count) },
    lambda(Parameters, Body, Count, KB, How, Lambda),
    { extended(Lambda, Extra, Code) }.
special(Goal, KB, How, illocute_builtins:late(KB, Unknown, Goal)) -->
    { awaits(Goal, Unknown) },
    opaque(How).
special(denied(Fact), _, _, '$illocute denied'(Fact)) --> [].
special(given(Fact), KB, How, illocute_builtins:given(KB, Fact)) -->
    ( { callable(Fact) } -> [asks(Fact, How)] ; [asks_any] ).
special(Goal, KB, _, illocute_builtins:builtin(Goal, KB)) -->
    { illocute_builtins:stands_in(Goal, KB, Notes) },
    notes(Notes).

opaque(plain) --> !, [opaque].
opaque(_) --> [opaque, blind].

notes(Notes, List, Rest) :-
    '$append'(Notes, Rest, List).

% Goal cannot be translated until Unknown is bound.
awaits(phrase(Body, _, _), Body).
awaits(apply(Closure, Extra), apply(Closure, Extra)).
awaits(Goal, Closure) :-
    compound(Goal),
    compound_name_arguments(Goal, call, [Closure|_]).
awaits(Goal, Inner) :-
    ( Goal = bagof(_, Quantified, _) ; Goal = setof(_, Quantified, _)
    ; Goal = aggregate(_, Quantified, _) ; Goal = aggregate(_, _, Quantified, _)
    ),
    unquantified(Quantified, Inner, Slot, _),
    var(Inner),
    Slot = Inner.

unquantified(Goal, Inner, Slot, Rebuilt) :-
    (   nonvar(Goal), Goal = Variables^Rest
    ->  Rebuilt = Variables^More,
        unquantified(Rest, Inner, Slot, More)
    ;   Inner = Goal,
        Rebuilt = Slot
    ).

library(Module, Goal, KB, How, Code) -->
    { setting(KB, trusted) -> true
    ; harmless(Module, Goal) -> true
    ; refuse(Goal, " If the name is your own, define it or declare it dynamic.")
    },
    [library(Goal)],
    ( { logical(Goal) } -> [] ; [sensitive] ),
    ( { mutates(Goal) } -> [mutates] ; [] ),
    (   { compound(Goal), predicate_property(Module:Goal, meta_predicate(Modes)) }
    ->  { Goal =.. [Name|Arguments], Modes =.. [_|Kinds] },
        arguments(Kinds, Arguments, Goal, KB, How, Codes),
        { Vetted =.. [Name|Codes] }
    ;   { Vetted = Goal }
    ),
    (   { volatile_goal(Goal) }
    ->  [sensitive],
        { Code = illocute_builtins:replayable(Module:Vetted) }
    ;   { Module == system, predicate_property(system:Goal, iso) }
    ->  { Code = Vetted }               % unqualified, so that Prolog compiles it in line
    ;   { Code = Module:Vetted }
    ).

mutates(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [setarg, nb_setarg, nb_linkarg, same_term, add_nb_set, b_set_dict, nb_set_dict]).

refuse(Goal, Advice) :-
    fault(refused, "~w is not allowed: only trusted rules may reach outside their knowledge base.~w",
          [term(Goal), Advice]).

arguments([], [], _, _, _, []) --> [].
arguments([Kind|Kinds], [Argument|Arguments], Goal, KB, How, [Code|Codes]) -->
    argument(Kind, Argument, Goal, KB, How, Code),
    arguments(Kinds, Arguments, Goal, KB, How, Codes).

argument(0, Body, Goal, KB, How, KB:Code) --> !,
    { construct(Goal, Scope, Construct) },
    committed(Body, KB, How, Scope, Construct, Inner),
    {   order_blind(Goal), setting(KB, careful)
    ->  Code = ( b_setval(illocute_any_order, Body), Inner )
    ;   Code = Inner
    }.
argument(^, Quantified, Goal, KB, How, Rebuilt) --> !,
    { unquantified(Quantified, Body, Own^Code, Rebuilt) },
    argument(0, Body, Goal, KB, How, Code),
    { term_variables(Body, Given),
      term_variables(Given-Code, All),
      '$append'(Given, Own, All)
    }.
argument(//, Body, Goal, KB, How, Code) --> !,
    argument(2, phrase(Body), Goal, KB, How, Code).
argument(Count, Closure, Goal, KB, How, Code) -->
    { integer(Count) }, !,
    (   { logical(Goal) }
    ->  closure(Closure, Count, KB, How, Code)
    ;   closure(Closure, Count, KB, committed, Inner),
        { setting(KB, careful)
        ->  construct(Goal, _, Construct),
            Code = illocute_builtins:closure(committed(Inner, Construct))
        ;   Code = Inner
        }
    ).
argument(:, Argument, _, KB, _, KB:Argument) --> !.
argument(_, Argument, _, _, _, Argument) --> [].

% A table's answers need no sorting for these.
order_blind(aggregate_all(Count, _, _)) :-
    Count == count.

construct(Goal, Scope, Construct) :-
    functor(Goal, Name, Arity),
    format(string(Construct), "~w/~w", [Name, Arity]),
    (   memberchk(Name, [findall, bagof, setof, aggregate, aggregate_all])
    ->  Scope = all
    ;   Scope = first
    ).

% A closure whose code is the same goal again needs no translating at run time.
closure(Closure, 0, KB, How, KB:Code) --> !,
    body(Closure, KB, How, Code).
closure(Closure, Count, KB, How, yall:Lambda) -->
    { nonvar(Closure), Closure = (Parameters>>Body) },
    lambda(Parameters, Body, Count, KB, How, Lambda), !.
closure(Closure, Count, KB, How, Code) -->
    { length(Extra, Count), extended(Closure, Extra, Goal) }, !,
    body(Goal, KB, How, Inner),
    { Inner == Goal, Goal \= _:_ -> Code = KB:Closure
    ; Inner = Module:Same, Same == Goal -> Code = Module:Closure
    ; Code = illocute_builtins:closure(unvetted(KB, Closure))
    }.
closure(Closure, _, KB, How, illocute_builtins:closure(unvetted(KB, Closure))) -->
    opaque(How).

lambda(Parameters, Body, Count, KB, How, Parameters>>Code) -->
    { nonvar(Parameters),
      ( Parameters = _/List -> true ; List = Parameters ),
      is_list(List),
      length(List, Taken),
      Left is max(0, Count - Taken),
      library_module(library(yall), _)
    },
    [sensitive],
    closure(Body, Left, KB, How, Code).
