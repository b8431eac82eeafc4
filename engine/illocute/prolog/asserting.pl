:- module(illocute_asserting,
          [ assert_code/3,              % +End, +Clause, -Ref
            assert_at/3                 % +End, +Clause, -Ref
          ]).
:- use_module(base).

/** <module> Asserting code in a form that Prolog's compiler gets right */

%!  assert_code(+End, +Clause, -Ref) is det.
%
%   Prolog's optimiser rejects arithmetic that is sure to raise an error. Stock Prolog raises it
%   only if the goal is reached, so such a clause is compiled plainly. So is one that may call var/1
%   on a new variable, which the optimiser of SWI-Prolog 9.0 leaves uninitialized.

assert_code(End, KB:(Head :- Code), Ref) :-
    keep_sharing(Code, Safe),
    Clause = KB:(Head :- Safe),
    (   \+ tests_local(Code, Head),
        catch(assert_at(End, Clause, Ref), error(_, _), fail)
    ->  true
    ;   current_prolog_flag(optimise, Old),
        setup_call_cleanup(set_prolog_flag(optimise, false),
                           assert_at(End, Clause, Ref),
                           set_prolog_flag(optimise, Old))
    ).

tests_local(Code, Head) :-
    compound(Code),
    (   Code = var(Tested)
    ->  var(Tested),
        term_variables(Head, Given),
        \+ among(Given, Tested)
    ;   compound_name_arity(Code, Name, _),
        memberchk(Name, [',', ;, ->, *->, \+, :]),
        arg(_, Code, Part),
        tests_local(Part, Head)
    ).

% In SWI-Prolog 9.0 and 9.2, the last call of `q(_, Y) :- f, r(Y, Y).` gets two different variables
% if q's caller wrote `_` for Y. Passing Y to any other predicate first keeps it one.
keep_sharing(Code, Safe) :-
    (   Code =.. [Name, A, B], memberchk(Name, [',', ;, ->, *->])
    ->  ( Name == (;) -> keep_sharing(A, SafeA) ; SafeA = A ),
        keep_sharing(B, SafeB),
        Safe =.. [Name, SafeA, SafeB]
    ;   strip_module(Code, _, Goal),
        Goal =.. [_|Arguments],
        repeated(Arguments, [Variable|Variables])
    ->  Safe = (illocute_asserting:shared([Variable|Variables]), Code)
    ;   Safe = Code
    ).

repeated([], []).
repeated([Term|Terms], Repeated) :-
    ( var(Term), among(Terms, Term) -> Repeated = [Term|Rest] ; Repeated = Rest ),
    repeated(Terms, Rest).

shared(_).

assert_at(first, Clause, Ref) :- asserta(Clause, Ref).
assert_at(last, Clause, Ref) :- assertz(Clause, Ref).
