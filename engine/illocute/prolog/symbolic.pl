:- module(illocute_symbolic,
          [ unknown/3,                  % -Variable, ?Code, +About
            about/3,                    % +Variable, -Code, -About
            type_of/2,                  % +Variable, -Type
            is_type/1,                  % ?Type
            untouched/1,                % +Variables
            opened/2,                   % +Part, -Term
            look/2,                     % +Term, :Match
            inspect/1,                  % +Term
            reveal/1,                   % +Term
            sightings/2                 % +Part, -Count
          ]).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- autoload(library(lists), [nth1/3]).

/** <module> Terms as the compiler knows them

While a goal is unfolded, a plain variable is one that is sure to be unbound when the rule runs. A
variable that may by then have any value is *unknown*. It carries the variable that stands for it in
the rule's code, and what is known about it: `any`, or the part of the example that it hides.

A part is part(Number, Seen, Term, Parts). Seen starts as `hidden`. It becomes `typed` if the search
needs to know what kind of constant Term is, and `seen` if it needs Term's name. The guard is the
example with only those parts. Data, which is never revealed, is `any` in place of a part.
*/

:- meta_predicate look(?, 0).

%!  unknown(-Variable, ?Code, +About) is det.
%!  about(+Variable, -Code, -About) is semidet.

unknown(Variable, Code, About) :-
    put_attr(Variable, illocute_symbolic, unknown(Code, About)).

about(Variable, Code, About) :-
    get_attr(Variable, illocute_symbolic, unknown(Code, About)).

%!  type_of(+Variable, -Type) is semidet.
%
%   The guard tests Variable with Type, such as integer/1.

type_of(Variable, Type) :-
    about(Variable, _, part(_, typed, Term, _)),
    type(Term, Type).

type(Term, Type) :-
    is_type(Type),
    call(Type, Term),
    !.

is_type(Type) :-
    '$member'(Type, [atom, integer, float, string]).

attr_unify_hook(unknown(_, About), Value) :-
    (   nonvar(Value),
        About = part(_, typed, Term, _)
    ->  type(Term, Type),
        call(Type, Value)
    ;   true
    ).

%!  untouched(+Variables) is semidet.
%
%   None of these distinct variables has since been bound, to a value or to another of them.

untouched(Variables) :-
    term_variables(Variables, Still),
    Still == Variables.

%!  opened(+Part, -Term) is det.
%
%   Term has what has been seen of Part, and unknown variables for the rest.

opened(Part, Term) :-
    (   Part = part(_, seen, Model, Parts)
    ->  maplist(opened, Parts, Arguments),
        (   compound(Model)
        ->  compound_name_arity(Model, Name, _),
            compound_name_arguments(Term, Name, Arguments)
        ;   Term = Model
        )
    ;   unknown(Term, _, Part)
    ).

%!  sightings(+Part, -Count) is det.
%
%   Count grows whenever more of Part is typed or seen.

sightings(Part, Count) :-
    sightings(Part, 0, Count).

sightings(any, Count, Count).
sightings(part(_, Seen, _, Parts), Before, Count) :-
    nth1(Own, [hidden, typed, seen], Seen),
    !,
    Sum is Before + Own,
    foldl(sightings, Parts, Sum, Count).

%!  reveal(?Term) is det.
%
%   The search needs Term's name. Numbers stay hidden, since they are so seldom the same twice.

reveal(Term) :-
    (   about(Term, _, Part),
        Part = part(_, _, Value, _)
    ->  (   number(Value)
        ->  inspect(Term)
        ;   nb_setarg(2, Part, seen),
            del_attr(Term, illocute_symbolic),
            opened(Part, Term)
        )
    ;   true
    ).

%!  inspect(?Term) is det.
%
%   The search needs to know what kind of term this is.

inspect(Term) :-
    (   about(Term, _, Part),
        Part = part(_, hidden, Value, _)
    ->  ( type(Value, _) -> nb_setarg(2, Part, typed) ; number(Value) -> true ; reveal(Term) )
    ;   true
    ).

%!  look(?Term, :Match) is det.
%
%   Reveal each hidden part of Term that Match would bind to its own value, and inspect each that it
%   would bind to another.

look(Term, Match) :-
    term_attvars(Term, Unknown),
    hidden(Unknown, Hidden),
    (   Hidden \== [],
        \+ \+ ( Match, \+ untouched(Unknown) ),
        findall(N-Need, once(( Match, nth1(N, Hidden, Bound-Part), need(Bound, Part, Need) )), [N-Need])
    ->  nth1(N, Hidden, Variable-_),
        call(Need, Variable),
        look(Term, Match)
    ;   true
    ).

hidden([], []).
hidden([Variable|Variables], Hidden) :-
    about(Variable, _, Part),
    ( Part == any -> Hidden = Rest ; Hidden = [Variable-Part|Rest] ),
    hidden(Variables, Rest).

need(Bound, part(_, Seen, Value, _), Need) :-
    nonvar(Bound),
    (   \+ number(Value),
        ( Bound == Value ; Seen == seen ; \+ type(Value, _) )
    ->  Need = reveal
    ;   Seen == hidden,
        type(Value, _),
        Need = inspect
    ).
