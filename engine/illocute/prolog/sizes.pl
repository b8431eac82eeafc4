:- module(illocute_sizes,
          [ shallow/1,                  % +Term
            lightly_shared/1,           % +Term
            flattenable/1               % +Term
          ]).
:- use_module(faults).

/** <module> Terms that Prolog's own C code cannot be trusted with */

%!  shallow(+Term) is det.
%
%   Prolog writes and compiles terms on the C stack, and overflowing that would end the process.

shallow(Term) :-
    Limit = 4000,
    (   acyclic_term(Term)
    ->  (   ( '$term_size'(Term, Limit, _) ; within_depth(Term, Limit) )
        ->  true
        ;   fault(refused, "a term is nested more than ~D deep", [Limit])
        )
    ;   fault(refused, "a term contains itself, so it cannot be written", [])
    ).

within_depth(Term, Room) :-
    (   '$term_size'(Term, Room, _)
    ->  true
    ;   Room > 0,
        Less is Room - 1,
        (   Term = [_|_], '$skip_list'(Length, Term, End), Length > 0
        ->  Flat is 3 * Length,
            ( '$term_size'(Term, Flat, _) -> true ; items_within(Term, Less), within_depth(End, Less) )
        ;   forall(( compound(Term), arg(_, Term, Argument) ), within_depth(Argument, Less))
        )
    ).

items_within(List, Room) :-
    (   nonvar(List), List = [Item|Items]
    ->  ( compound(Item) -> within_depth(Item, Room) ; true ),
        items_within(Items, Room)
    ;   true
    ).

%!  lightly_shared(+Term) is semidet.
%!  flattenable(+Term) is det.
%
%   A small term can stand for a huge tree, when its parts are shared. Prolog hashes, tables and
%   asserts the tree, in code that no time limit can interrupt. So such a term is first walked here.

lightly_shared(Term) :-
    (   '$term_size'(Term, 48, _)
    ->  true
    ;   \+ \+ ( '$factorize_term'(Term, _, Shared), length(Shared, Count), Count < 16 )
    ).

flattenable(Term) :-
    (   ( lightly_shared(Term) ; \+ acyclic_term(Term) )
    ->  true
    ;   walk(Term)
    ).

walk(Term) :-
    (   nonvar(Term), Term = [Head|Tail]
    ->  walk(Head),
        walk(Tail)
    ;   forall(( compound(Term), arg(_, Term, Argument) ), walk(Argument))
    ).
