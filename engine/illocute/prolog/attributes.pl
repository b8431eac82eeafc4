:- module(illocute_attributes, [attributes/3]).
:- use_module(builtins).
:- use_module(faults).
:- use_module(modules).
:- use_module(state).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [delete/3]).

/** <module> Attributed variables for a program's own modules

Their attributes are one list of Module-Value pairs. Those of Prolog's libraries hold code that has
been vetted, so rules see only copies.
*/

attributes(put_attr(Variable, Module, Value), _, KB) :-
    others(KB, Variable, Module, _, Others),
    put_attr(Variable, illocute_attributes, [Module-Value|Others]).
attributes(get_attr(Variable, Module, Value), _, KB) :-
    others(KB, Variable, Module, Pairs, _),
    memberchk(Module-Found, Pairs),
    Value = Found.
attributes(del_attr(Variable, Module), _, KB) :-
    others(KB, Variable, Module, _, Others),
    (   Others == []
    ->  del_attr(Variable, illocute_attributes)
    ;   put_attr(Variable, illocute_attributes, Others)
    ).
attributes(frozen(Term, Goal), _, KB) :-
    frozen(Term, Code),
    as_stock(KB, Code, Goal).
attributes(copy_term(Term, Copy, Goals), _, KB) :-
    copy_term(Term, Copy, Code),
    as_stock(KB, Code, Goals).

others(KB, Variable, Module, Pairs, Others) :-
    must_be(atom, Module),
    (   ( foreign(KB, Module) ; memberchk(Module, [freeze, when, dif]) )
    ->  fault(refused, "the attribute ~w belongs to another module", [term(Module)])
    ;   get_attr(Variable, illocute_attributes, Pairs)
    ->  delete(Pairs, Module-_, Others)
    ;   Pairs = [], Others = []
    ).

attr_unify_hook([], _).
attr_unify_hook([Module-Value|Earlier], Other) :-
    attr_unify_hook(Earlier, Other),
    state(kb, KB),
    meta(KB, Module:attr_unify_hook(Value, Other)).

attribute_goals(Variable) -->
    { get_attr(Variable, illocute_attributes, Pairs), state(kb, KB) },
    residue(Pairs, KB, Variable).

residue([], _, _) --> [].
residue([Module-Value|Earlier], KB, Variable, Goals, Rest) :-
    residue(Earlier, KB, Variable, Goals, Own),
    (   meta(KB, Module:attribute_goals(Variable, Own, Rest))
    ->  true
    ;   Own = [put_attr(Variable, Module, Value)|Rest]
    ).

% A copy that shares only variables with Code.
as_stock(KB, Code, Stock) :-
    (   compound(Code)
    ->  compound_name_arguments(Code, Name, Arguments),
        maplist(as_stock(KB), Arguments, Copies),
        compound_name_arguments(Stock, Name, Copies)
    ;   Code == KB
    ->  Stock = user
    ;   Stock = Code
    ).
