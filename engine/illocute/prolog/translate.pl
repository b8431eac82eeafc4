:- module(illocute_translate,
          [ translate/4,                % +KB, +Body, -Code, -Notes
            expansion/2,                % +Goal, -Body
            cuts/1                      % +Body
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(goals).
:- use_module(libraries).
:- use_module(problog).
:- use_module(safety).
:- use_module(stand_ins).
:- autoload(modules, [foreign/2, prefixed/3, resolved/4]).

/** <module> From a body as written to the code that runs

The code calls only the knowledge base's own predicates, harmless built-ins, and the stand-ins of
stand_ins.pl. A goal that is built at run time comes back here when it is called.

In a `careful` knowledge base, negation and every construct that commits to some solutions are
bracketed by the calls of support.pl. Otherwise the code is what stock Prolog would run.
*/

%!  translate(+KB, +Body, -Code, -Notes) is det.
%
%   Notes are calls(Goal, How), asks(Fact, How) and `asks_any` (by given/1), library(Goal),
%   changes(Goal), `cut`, `opaque` (a goal is built at run time), `blind` (and is not called
%   plainly), `sensitive` (to when variables are bound), `reflects`, `mutates`, `resolves`
%   (resolved/4 would rewrite it), assumes(Goal), `modular` (it looks into a module at run time) and
%   `provisional` (a refusal waits for the end of the load). How is `plain`, `negated` or `committed`.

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
body($, _, _, $) --> !,
    [cut, resolves].
body('|'(A, B), KB, How, Code) --> !,
    [resolves],
    body((A ; B), KB, How, Code).
body(Module:Goal, KB, How, Code) --> !,
    { resolved(KB, Module:Goal, Resolved, Notes) },
    notes([resolves|Notes]),
    (   { nonvar(Resolved), Resolved = Other:Inner }
    ->  qualified(Other, Inner, KB, How, Code)
    ;   body(Resolved, KB, How, Code)
    ).
body(Goal, _, _, _) -->
    { \+ callable(Goal) ; is_dict(Goal) ; Goal = [_|_] }, !,
    { fault(error, "~w is not a goal", [term(Goal)]) }.
body(Goal, KB, How, Goal) -->
    { trait(Goal, KB, defined) }, !,
    [calls(Goal, How)].
body(Goal, KB, How, Code) -->
    { \+ internal(Goal) },
    prologs(Goal, _, KB, How, Code), !.
body(Goal, KB, How, Code) -->
    { functor(Goal, Name, Arity, _),
      (   ( sub_atom(Name, 0, _, _, '$illocute table')  % it would call its argument
          ; Name == '$illocute reference'
          )
      ->  fault(refused, "~w belongs to another module", [term(Goal)])
      ;   dynamic(KB:Name/Arity)        % so it is false until something supplies it
      ),
      ( problog_only(Goal) -> Code = illocute_problog:own_or_refused(KB, Goal) ; Code = Goal )
    },
    [calls(Goal, How)].

% Goal is one of Prolog's own, from Module.
prologs(Goal, _, KB, How, Code) -->
    { expansion(Goal, Body) }, !,
    [library(Goal)],
    (   { cuts(Body) }
    ->  body(Body, KB, How, Inner),
        { Code = call(Inner) }
    ;   body(Body, KB, How, Code)
    ).
prologs(Goal, _, KB, How, Code) -->
    special(Goal, KB, How, Code), !,
    [library(Goal), sensitive].
prologs(Goal, Module, KB, How, Code) -->
    { provider(KB, Goal, Module) }, !,
    library(Module, Goal, KB, How, Code).

cuts(Body) :-
    nonvar(Body),
    (   ( Body == ! ; Body == ($) )
    ->  true
    ;   ( Body = (A, B) ; Body = (A ; B) ; Body = '|'(A, B) )
    ->  once(( cuts(A) ; cuts(B) ))
    ;   ( Body = (_ -> Then) ; Body = (_ *-> Then) ; Body = _:Then )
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

% What resolved/4 leaves qualified.
qualified(Module, Goal, KB, How, illocute_builtins:late(KB, Module:Goal, Module:Goal)) -->
    { var(Module) ; var(Goal) }, !,
    opaque(How).
qualified(Module, Goal, _, _, _) -->
    { \+ atom(Module) ; \+ callable(Goal) }, !,
    { fault(error, "~w is not a goal", [term(Module:Goal)]) }.
qualified(Module, Goal, KB, How, Code) -->
    { \+ foreign(KB, Module) }, !,
    (   standing_in(Goal, Module, KB, Code)
    ->  [library(Goal), sensitive]
    ;   body(Goal, KB, How, _),
        { prefixed(Module, Goal, Own), Code = illocute_builtins:either(KB, Own, Goal) },
        [sensitive]
    ).
qualified(Module, Goal, KB, How, Code) -->
    { provider(KB, Goal, Module) -> Provider = Module
    ; ( Module == system ; pure_library(Module) ), provider(KB, Goal, Provider)
    },
    !,
    (   { built_in(Goal) }
    ->  body(Goal, KB, How, Code)
    ;   prologs(Goal, Provider, KB, How, Code)
    ).
qualified(Module, Goal, KB, _, Code) -->
    [sensitive],
    ( { setting(KB, trusted) } -> { Code = ( illocute_limits:reaching_outside, Module:Goal ) } ; refusal(Module:Goal, "", Code) ).

%!  expansion(+Goal, -Body) is semidet.
%
%   Goal means the same as Body, which is made of control constructs. A cut in Body is local.

expansion(once(Goal), (call(Goal) -> true)).
expansion(ignore(Goal), (call(Goal) -> true ; true)).
expansion(not(Goal), \+ Goal).
expansion(tnot(Goal), \+ Goal).
expansion(forall(If, Then), \+ (call(If), \+ Then)).
expansion(all(Template, Goal, Set), (findall(Template, Goal, All), All \== [], list_to_set(All, Set))).
expansion(assertion(Goal), (\+ Goal -> throw(error(assertion_failed(Goal), _)) ; true)).
expansion(time(Goal), call(Goal)).
expansion(_^Goal, call(Goal)).
expansion(phrase(Body, List), phrase(Body, List, [])).
expansion(phrase(Body, List, Rest), (S0 = List, S = Rest, Goal)) :-
    unqualified(Body, user, _, Plain),
    nonvar(Plain),
    \+ subsumes_term(_:_, Plain),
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

special(catch(Goal, Pattern, Recovery), KB, How,
        catch(Code, Ball, (illocute_builtins:caught(Ball, Pattern), Recover))) -->
    committed(Goal, KB, How, first, "catch/3", Code),
    body(Recovery, KB, How, Recover).
special(findall(Template, Goal, List), KB, How, Code) -->
    { setting(KB, uncertain), ( How == negated -> Use = negated ; Use = committed ) },
    inner(Goal, KB, Use, Inner, true),
    { findall_code(Template, Inner, List, Code) }.
special(catch_with_backtrace(Goal, Pattern, Recovery), KB, How, Code) -->
    special(catch(Goal, Pattern, Recovery), KB, How, Code).
special(Goal, KB, How, illocute_builtins:cleanup(KB, KB:First, KB:Code, Catcher, KB:Last)) -->
    { cleans_up(Goal, Setup, Inner, Catcher, Cleanup), construct(Goal, _, Construct) },
    committed(Setup, KB, How, first, Construct, First),
    committed(Inner, KB, How, first, Construct, Code),
    committed(Cleanup, KB, How, first, Construct, Last).
special($(Goal), KB, How, $(Code)) -->
    committed(Goal, KB, How, first, "$/1", Code).
special(with_output_to(Sink, Goal), KB, How, illocute_builtins:capture(Sink, KB, KB:Code)) -->
    committed(Goal, KB, How, first, "with_output_to/2", Code).
special(Goal, KB, How, yall:Code) -->
    { compound(Goal), compound_name_arguments(Goal, >>, [Parameters, Body|Extra]) },
    { length(Extra, Count) },
    lambda(Parameters, Body, Count, KB, How, Lambda),
    { extended(Lambda, Extra, Code) }.
special(Goal, KB, How, illocute_builtins:apply_closure(unvetted(KB, Closure), Extra)) -->
    { compound(Goal), compound_name_arguments(Goal, call, [Closure|Extra]) },
    opaque(How).
special(Goal, KB, How, illocute_builtins:late(KB, Unknown, Goal)) -->
    { awaits(Goal, Unknown) },
    opaque(How).
special(denied(Fact), _, _, '$illocute denied'(Fact)) --> [].
special(given(Fact), KB, How, illocute_builtins:given(KB, Fact)) -->
    ( { callable(Fact) } -> [asks(Fact, How)] ; [asks_any] ).
special(Goal, KB, _, Code) -->
    standing_in(Goal, user, KB, Code).

standing_in(Goal, Module, KB, Code) -->
    { stand_in(Goal, Handler, _) },
    (   { Handler == unsupported, \+ setting(KB, trusted) }
    ->  refusal(Goal, "", Code)
    ;   { Run =.. [Handler, Goal, Module, KB], Code = illocute_builtins:Run },
        effects(Handler, Goal, Module)
    ).

effects(database, Goal, Module) -->
    { compound(Goal), compound_name_arguments(Goal, Name, [Clause|_]),
      memberchk(Name, [assert, asserta, assertz, retract, retractall])
    },
    !,
    (   { nonvar(Clause), ( Clause = (Head :- Body) -> true ; Head = Clause, Body = true ),
          callable(Head), Head \= _:_, \+ built_in(Head), Module == user
        }
    ->  [changes(Head)],
        ( { Body == true } -> [] ; [opaque] )
    ;   [opaque],
        ( { Module == user, \+ subsumes_term(_:_, Clause) } -> [] ; [modular] )
    ).
effects(Handler, Goal, Module) -->
    (   { Goal = strip_module(_, _, _) }
    ->  []
    ;   { Handler == reflection ; functor(Goal, clause, _) }
    ->  [reflects]
    ;   { Handler == text ; Handler == builtin ; Goal = nb_getval(_, _) ; Goal = b_getval(_, _) }
    ->  []
    ;   [mutates]
    ),
    ( { Module \== user, Handler \== text } -> [modular] ; [] ).

cleans_up(call_cleanup(Goal, Cleanup), true, Goal, _, Cleanup).
cleans_up(setup_call_cleanup(Setup, Goal, Cleanup), Setup, Goal, _, Cleanup).
cleans_up(setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup), Setup, Goal, Catcher, Cleanup).

opaque(plain) --> !, [opaque].
opaque(_) --> [opaque, blind].

notes(Notes, List, Rest) :-
    '$append'(Notes, Rest, List).

% Goal cannot be translated until Unknown is bound.
awaits(phrase(Body, _, _), Body).
awaits(apply(Closure, Extra), apply(Closure, Extra)).
awaits(Goal, apply(true, List)) :-
    compound(Goal),
    compound_name_arguments(Goal, >>, [Parameters, _|_]),
    ( subsumes_term(_/_, Parameters) -> Parameters = _/List ; List = Parameters ).
awaits(Goal, Inner) :-
    ( Goal = bagof(_, Quantified, _) ; Goal = setof(_, Quantified, _)
    ; Goal = aggregate(_, Quantified, _) ; Goal = aggregate(_, _, Quantified, _)
    ),
    unquantified(Quantified, Inner, _, _),
    unqualified(Inner, user, _, Plain),
    var(Plain).

library(Module, Goal, KB, _, Code) -->
    { \+ setting(KB, trusted), \+ harmless(Module, Goal) }, !,
    [library(Goal)],
    refusal(Goal, " If the name is your own, define it or declare it dynamic.", Code).
library(Module, Goal, KB, How, Code) -->
    [library(Goal)],
    ( { logical(Goal) } -> [] ; [sensitive] ),
    ( { mutates(Goal) } -> [mutates] ; [] ),
    (   { argument_kinds(Module, Goal, Kinds) }
    ->  { Goal =.. [Name|Arguments] },
        arguments(Kinds, Arguments, Goal, KB, How, Codes),
        { Vetted =.. [Name|Codes] }
    ;   { Vetted = Goal }
    ),
    (   { volatile_goal(Goal) }
    ->  [sensitive],
        { Code = illocute_builtins:replayable(Module:Vetted) }
    ;   { setting(KB, trusted), \+ harmless(Module, Goal) }
    ->  { Code = ( illocute_limits:reaching_outside, Module:Vetted ) }
    ;   { Module == system, predicate_property(system:Goal, iso) }
    ->  { Code = Vetted }               % unqualified, so that Prolog compiles it in line
    ;   { Code = Module:Vetted }
    ).

mutates(Goal) :-
    functor(Goal, Name, _),
    (   memberchk(Name, [setarg, same_term, add_nb_set, b_set_dict])
    ->  true
    ;   sub_atom(Name, 0, 3, _, Prefix),
        memberchk(Prefix, [nb_, ht_])
    ).

% While a text is loading, the name may yet be defined further down.
refusal(Goal, Advice, illocute_translate:refuse(Goal, Advice)) -->
    ( { nb_current(illocute_provisional, true) } -> [provisional] ; { refuse(Goal, Advice) } ).

refuse(Goal, Advice) :-
    fault(refused, "~w is not allowed: only trusted rules may reach outside their knowledge base.~w",
          [term(Goal), Advice]).

arguments([], [], _, _, _, []) --> [].
arguments([Kind|Kinds], [Argument|Arguments], Goal, KB, How, [Code|Codes]) -->
    argument(Kind, Argument, Goal, KB, How, Code),
    arguments(Kinds, Arguments, Goal, KB, How, Codes).

argument(0, Body, Goal, KB, How, KB:Code) --> !,
    { construct(Goal, Scope, Construct) },
    committed(Body, KB, How, Scope, Construct, Code).
argument(^, Quantified, Goal, KB, How, Rebuilt) --> !,
    {   unquantified(Quantified, Inner, _, _), subsumes_term(_:_, Inner)
    ->  resolved(KB, bagof(_, Quantified, _), bagof(_, Resolved, _), _)     % it may hide more of `^`
    ;   Resolved = Quantified
    },
    ( { Resolved == Quantified } -> [] ; [resolves] ),
    { unquantified(Resolved, Body, Own^Code, Rebuilt) },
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

% The list is copied, since setarg/3 on it could change how many arguments the body gets.
lambda(Parameters, Body, Count, KB, How, Own>>Code) -->
    { lambda_rest(Parameters, Count, Left),
      ( Parameters = Free/List -> Own = Free/Copy ; List = Parameters, Own = Copy ),
      '$append'(List, [], Copy),
      library_module(library(yall), _)
    },
    [sensitive],
    closure(Body, Left, KB, How, Code).
