% Timing inside Prolog, with no bridge. Each loop's own cost is measured and taken off.
:- module(inside, [seconds/4]).

%!  seconds(+Way, +KB, +Goals, -Seconds) is det.
%
%   The time to find every answer to one of Goals, by `search` or by its compiled `group`.

seconds(Way, KB, Goals, Seconds) :-
    loop(nothing, KB, Goals, Overhead),
    loop(Way, KB, Goals, Total),
    length(Goals, Count),
    Seconds is (Total - Overhead) / Count.

loop(Way, KB, Goals, Seconds) :-
    illocute_state:begin(KB, []),
    garbage_collect,
    get_time(Start),
    (   member(Goal, Goals), run(Way, KB, Goal), fail
    ;   get_time(End)
    ),
    Seconds is End - Start.

run(nothing, _, _).
run(search, KB, Goal) :-
    KB:Goal.
run(group, KB, Goal) :-
    ( KB:'$illocute probe'(Goal, Id, plain) -> true ),
    KB:'$illocute group'(Id, Goal).
