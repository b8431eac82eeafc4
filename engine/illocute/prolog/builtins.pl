:- module(illocute_builtins,
          [ meta/2,                     % +KB, +Goal
            stands_in/3                 % +Goal, +KB, -Notes
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(sizes).
:- use_module(state).
:- use_module(support).
:- use_module(theory).
:- use_module(translate).
:- autoload(library(listing), [portray_clause/1]).
:- autoload(library(lists), [member/2]).

/** <module> Stand-ins for built-ins, which keep a rule inside its own call

Changes to the database and to global variables last until the call ends. Output goes to standard
error. Clauses are seen as their author wrote them.
*/

%!  meta(+KB, +Goal) is nondet.
%
%   Vet and call a goal that was built at run time.

meta(KB, Goal) :-
    (   var(Goal)
    ->  throw(error(instantiation_error, context(system:call/1, _)))
    ;   trait(Goal, KB, defined)
    ->  KB:Goal
    ;   translate(KB, Goal, Code, _),
        KB:Code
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
    ignore(extended(Closure, Extra, Goal)),
    meta(KB, Goal).
apply_closure(committed(Code, Construct), Extra) :-
    begin_commit(first, Saved),
    apply(Code, Extra),
    end_commit(Saved, Construct).

caught(Ball, Pattern) :-
    (   \+ reserved(Ball),
        Ball = Pattern
    ->  true
    ;   throw(Ball)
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

capture(Sink, Code) :-
    (   text_sink(Sink)
    ->  with_output_to(Sink, Code)
    ;   fault(refused, "output cannot go to ~w", [term(Sink)])
    ).

text_sink(Sink) :-
    compound(Sink),
    functor(Sink, Name, 1),
    memberchk(Name, [atom, string, codes, chars]).

%!  stands_in(+Goal, +KB, -Notes) is semidet.
%
%   builtin/2 runs Goal in place of Prolog's predicate.

stands_in(Goal, KB, Notes) :-
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, [assert/1, asserta/1, assertz/1, retract/1, retractall/1])
    ->  arg(1, Goal, Clause),
        (   nonvar(Clause), split(Clause, Head, Body), callable(Head)
        ->  Notes = [changes(Head)|More],
            ( Body == true -> More = [] ; More = [opaque] )
        ;   Notes = [opaque]
        )
    ;   memberchk(Name/Arity, [clause/2, current_predicate/1, predicate_property/2])
    ->  Notes = [reflects]
    ;   memberchk(Name/Arity, [throw/1, current_op/3, nb_getval/2, b_getval/2])
    ->  Notes = []
    ;   memberchk(Name/Arity, [nb_setval/2, b_setval/2])
    ->  Notes = [mutates]
    ;   output(Name, Plain),
        (   Arity =:= Plain
        ->  true
        ;   Arity =:= Plain + 1,
            \+ setting(KB, trusted)
        )
    ->  Notes = []
    ).

output(nl, 0).
output(flush_output, 0).
output(write, 1).
output(writeln, 1).
output(writeq, 1).
output(print, 1).
output(write_canonical, 1).
output(portray_clause, 1).
output(put_char, 1).
output(tab, 1).
output(format, 1).
output(format, 2).
output(write_term, 2).

split(Clause, Head, Body) :-
    (   nonvar(Clause), Clause = (Head :- Body)
    ->  true
    ;   Head = Clause,
        Body = true
    ).

builtin(assert(Clause), KB) :- !, insert(KB, last, Clause).
builtin(assertz(Clause), KB) :- !, insert(KB, last, Clause).
builtin(asserta(Clause), KB) :- !, insert(KB, first, Clause).
builtin(retract(Clause), KB) :- !,
    split(Clause, Head, Body),
    changing(KB, Head),
    certain_clause(KB, Head, Body, Ref),
    \+ clause_property(Ref, erased),
    erase_clause(KB, Head, Ref).
builtin(retractall(Head), KB) :- !,
    changing(KB, Head),
    forall(certain_clause(KB, Head, _, Ref), erase_clause(KB, Head, Ref)).
builtin(clause(Head, Body), KB) :- !,
    (   var(Head)
    ->  throw(error(instantiation_error, context(system:clause/2, _)))
    ;   trait(Head, KB, defined)
    ->  clause_of(KB, Head, Written, about(Switch, _, _), _),
        switch_goal(Switch, Head, Written, Turn),
        Body = Written,
        call(Turn)
    ;   Head = _:_
    ->  fault(refused, "~w belongs to another module", [term(Head)])
    ).
builtin(current_predicate(Name/Arity), KB) :- !,
    trait(Head, KB, defined),
    \+ internal(Head),
    functor(Head, Name, Arity).
builtin(predicate_property(Head, Property), KB) :- !,
    callable(Head),
    Head \= _:_,
    property(KB, Head, Property).
builtin(current_op(Priority, Type, Name), KB) :- !,
    \+ subsumes_term(_:_, Name),
    current_op(Priority, Type, KB:Name).
builtin(throw(Ball), _) :- !,
    assuming_nothing("throw/1"),
    (   reserved(Ball)
    ->  fault(refused, "a rule may not throw ~w", [term(Ball)])
    ;   throw(Ball)
    ).
builtin(nb_setval(Key, Value), _) :- !,
    effect("nb_setval/2"),
    global(Key, Cell),
    nb_setarg(1, Cell, set(Value)).
builtin(b_setval(Key, Value), _) :- !,
    next(effects, _),
    global(Key, Cell),
    setarg(1, Cell, set(Value)).
builtin(Goal, _) :-
    ( Goal = nb_getval(Key, Value) ; Goal = b_getval(Key, Value) ), !,
    (   global(Key, cell(set(Found)))
    ->  Value = Found
    ;   throw(error(existence_error(variable, Key), _))
    ).
builtin(Goal, KB) :-
    Goal =.. [Name|Arguments],
    length(Arguments, Arity),
    (   output(Name, Arity)
    ->  vet_output(Goal, KB),
        current_output(Stream),
        (   stream_property(Stream, alias(user_output))
        ->  to_standard_error(Goal)
        ;   call(Goal)
        )
    ;   Arguments = [Sink|Rest],
        Plain =.. [Name|Rest],
        vet_output(Plain, KB),
        (   ( Sink == user_error ; Sink == user_output )
        ->  to_standard_error(Plain)
        ;   capture(Sink, Plain)
        )
    ).

to_standard_error(Goal) :-
    with_output_to(string(Text), Goal),
    write(user_error, Text).

% format/2's ~@ and ~W, and some options of write_term/2, call goals.
vet_output(Goal, KB) :-
    (   setting(KB, trusted)
    ->  true
    ;   Goal =.. [format, Format|_],
        text_to_string(Format, Text),
        string_codes(Text, Codes),
        calling_directive(Codes)
    ->  fault(refused, "~w is not allowed: the directives ~~@ and ~~W can call any goal", [term(Goal)])
    ;   Goal = write_term(_, Options),
        \+ ( is_list(Options), forall(member(Option, Options), plain_option(Option)) )
    ->  fault(refused, "~w is not allowed with those options", [term(Goal)])
    ;   true
    ).

calling_directive([Code|Codes]) :-
    (   Code == 0'~
    ->  directive(Codes, Letter, Rest),
        ( memberchk(Letter, `@W`) -> true ; calling_directive(Rest) )
    ;   calling_directive(Codes)
    ).

directive([0'`, _|Codes], Letter, Rest) :- !,
    directive(Codes, Letter, Rest).
directive([Code|Codes], Letter, Rest) :-
    (   memberchk(Code, `0123456789*:`)
    ->  directive(Codes, Letter, Rest)
    ;   Letter = Code,
        Rest = Codes
    ).

plain_option(Option) :-
    compound(Option),
    functor(Option, Name, 1),
    memberchk(Name, [quoted, ignore_ops, max_depth, numbervars, spacing, nl, fullstop, priority]).

insert(KB, End, Clause) :-
    split(Clause, Head, Body),
    changing(KB, Head),
    shallow(Clause),
    flattenable(Clause),
    add_clause(KB, End, Head, Body, about(certain, nowhere, [])).

changing(KB, Head) :-
    effect("changing the database"),
    (   callable(Head),
        trait(Head, KB, dynamic)
    ->  true
    ;   callable(Head),
        trait(Head, KB, defined),
        \+ trait(Head, KB, contextual)
    ->  functor(Head, Name, Arity),
        throw(error(permission_error(modify, static_procedure, Name/Arity), _))
    ;   define(KB, Head),
        declare(KB, Head, dynamic)
    ).

effect(Construct) :-
    assuming_nothing(Construct),
    next(effects, _).

certain_clause(KB, Head, Body, Ref) :-
    clause_of(KB, Head, Body, about(Switch, Place, _), Ref),
    (   Switch == certain
    ->  true
    ;   located(Place, fault(refused, "retracting the uncertain ~w has no exact interval", [term(Head)]))
    ).

property(KB, Head, Property) :-
    trait(Head, KB, defined),
    !,
    (   member(Property, [defined, visible])
    ;   ( trait(Head, KB, dynamic) -> Property = (dynamic) ; Property = static )
    ;   Property = number_of_clauses(Count),
        skeleton(Head, Any),
        findall(x, clause_of(KB, Any, _, _, _), Clauses),
        length(Clauses, Count)
    ).
property(_, Head, Property) :-
    functor(Head, Name, Arity),
    current_predicate(system:Name/Arity),
    member(Property, [built_in, system, defined, visible, static]).

global(Key, Cell) :-
    state(globals, Globals),
    global(Globals, Key, Cell).

global(Globals, Key, Cell) :-
    (   Globals == []
    ->  set_state(globals, global(Key, cell(unset), [])),
        global(Key, Cell)
    ;   Globals = global(Other, Found, Rest),
        (   Other == Key
        ->  Cell = Found
        ;   Rest == []
        ->  nb_setarg(3, Globals, global(Key, cell(unset), [])),
            global(Globals, Key, Cell)
        ;   global(Rest, Key, Cell)
        )
    ).
