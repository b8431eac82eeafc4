:- module(illocute_places,
          [ keep_text/3,                % +KB, +Source, +Text
            remember_line/3,            % +KB, +Fact, +Place
            index_facts/1,              % +KB
            fact_place/3,               % +KB, +Fact, -Place
            forget_places/1             % +KB
          ]).
:- use_module(base).
:- use_module(syntax).
:- autoload(modules, [in_module/3]).
:- autoload(library(lists), [nth0/3]).

/** <module> Where each ground fact was written */

:- dynamic unindexed/3, fact_line/4.

keep_text(KB, Source, Text) :-
    assertz(unindexed(KB, Source, Text)).

forget_places(KB) :-
    retractall(unindexed(KB, _, _)),
    retractall(fact_line(_, KB, _, _)).

%!  index_facts(+KB) is det.
%!  fact_place(+KB, +Fact, -Place) is semidet.
%
%   Noting each fact's line would slow every load, so files are read again for the first proof.

index_facts(KB) :-
    (   unindexed(KB, _, _)
    ->  exclusively(KB, forall(retract(unindexed(KB, Source, Text)), index_text(KB, Source, Text)))
    ;   true
    ).

index_text(KB, line(Source, First), Facts) :- !,
    forall(nth0(Nth, Facts, Fact), ( Line is First + Nth, remember_line(KB, Fact, line(Source, Line)) )).
index_text(KB, Source, Text) :-
    setup_call_cleanup(open_text(Text, Stream), index_stream(Stream, KB, Source), close(Stream)).

index_stream(Stream, KB, Source) :-
    repeat,
    read_term(Stream, Term, [module(KB), syntax_errors(quiet), term_position(Position)]),
    (   Term == end_of_file
    ->  !
    ;   ground(Term),
        stream_position_data(line_count, Position, Line),
        remember_line(KB, Term, line(Source, Line)),
        fail
    ).

remember_line(KB, Fact, Place) :-
    term_hash(Fact, Hash),
    assertz(fact_line(Hash, KB, Fact, Place)).

fact_place(KB, Own, Place) :-
    ground(Own),
    ( Fact = Own ; kept(KB, module(_)), in_module(Own, _, Fact) ),
    term_hash(Fact, Hash),
    fact_line(Hash, KB, Fact, Place),
    !.
