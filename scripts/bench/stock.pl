% Stock SWI-Prolog's side. The goals are read first, and only finding their answers is timed.
:- module(stock, [seconds/1, answers/1]).

seconds(File) :-
    goals(File, Goals),
    \+ \+ maplist(solutions, Goals, _),
    abolish_all_tables,
    garbage_collect,
    get_time(Start),
    maplist(solutions, Goals, _),
    get_time(End),
    Seconds is End - Start,
    writeln(Seconds).

answers(File) :-
    goals(File, Goals),
    forall(member(Goal, Goals),
           ( solutions(Goal, All), list_to_set(All, Distinct), forall(member(X, Distinct), format("~k\t", [X])), nl )).

goals(File, Goals) :-
    read_file_to_terms(File, Goals, [module(user)]).

solutions(X-Goal, All) :-
    findall(X, user:Goal, All).
