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
    (   Term = [Head|Tail], nonvar(Tail)
    ->  (   '$term_size'(Head, Room, _)
        ->  true
        ;   Less is Room - 1,
            within_depth(Head, Less)
        ),
        within_depth(Tail, Room)
    ;   compound(Term)
    ->  Room > 0,
        Less is Room - 1,
        forall(( arg(_, Term, Argument), compound(Argument) ), within_depth(Argument, Less))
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
