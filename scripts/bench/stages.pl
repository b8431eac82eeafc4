% Timing the stages of a call, each on its own, for scripts/profiles.py.
:- module(stages, [stage_seconds/3, program_seconds/4]).

%!  stage_seconds(+Stage, +Texts, -Seconds) is det.
%
%   The time that one of the requests in Texts spends in Stage.

stage_seconds(Stage, Texts, Seconds) :-
    maplist(staged(Stage), Texts, Goals, [KB:Facts|_]),
    snapshot(( forall(member(Fact, Facts), assertz(KB:Fact)), net(Goals, Total) )),
    length(Texts, Count),
    Seconds is Total / Count.

staged(Stage, Text, Goal, KB:Facts) :-
    term_string(Request, Text),
    Request = answers(KB, Source, now(Facts)),
    once(stage(Stage, Text, Request, KB, Source, Goal)).

stage(reading, Text, _, _, Source, ( term_to_atom(_, Text), term_to_atom(_, Source) )).
stage(finding, _, _, KB, Source, once(KB:'$illocute probe'(Goal, _, _))) :-
    term_to_atom(Goal, Source).
stage(rules, _, _, KB, Source, KB:'$illocute group'(Id, Goal)) :-
    term_to_atom(Goal, Source),
    KB:'$illocute probe'(Goal, Id, _).
stage(writing, _, Request, _, _, format(string(_), "~k", [Rows])) :-
    illocute_bridge:request(Request, answers(_, _, _, _, Rows)).

% The goals are compiled as clauses first, and the cost of trying as many empty ones is taken off.
:- dynamic timed/1.

net(Goals, Seconds) :-
    forall(member(Goal, Goals), ( assertz((timed(work) :- Goal)), assertz(timed(nothing)) )),
    least(timed(work), Total),
    least(timed(nothing), Overhead),
    Seconds is Total - Overhead.

least(Goal, Seconds) :-
    aggregate_all(min(End - Start),
                  ( between(1, 7, _), get_time(Start), ( Goal, fail ; get_time(End) ) ),
                  Seconds).

%!  program_seconds(+How, +File, +Name, -Seconds) is det.
%
%   The time of Name/1 from File, in this process and without illocute. How is `static`, or `dynamic`
%   for dynamic clauses in a snapshot. Its tables are abolished as part of the work.

program_seconds(How, File, Name, Seconds) :-
    atom_concat(Name, How, Module),
    read_file_to_terms(File, Terms, []),
    forall(( How == (dynamic), member(Term, Terms), ( Term = (Head :- _) ; Head = Term ),
             functor(Head, Predicate, Arity), Predicate \== (:-)
           ),
           dynamic(Module:Predicate/Arity)),
    setup_call_cleanup(open(File, read, Stream),
                       load_files(Module:Module, [stream(Stream), optimise(true)]),
                       close(Stream)),
    least(( snapshot(call(Module:Name, _)), abolish_all_tables ), Seconds).
