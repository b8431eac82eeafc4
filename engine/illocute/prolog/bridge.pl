:- module(illocute_bridge, [serve/2]).
:- use_module(base).
:- use_module(builtins, []).
:- use_module(compile).
:- use_module(faults).
:- use_module(layers, []).
:- use_module(libraries, []).
:- use_module(limits).
:- use_module(load, [create/4, declarations/3, destroy/1, edit/4, provided/2, set_norms/3]).
:- use_module(sizes).
:- use_module(solve).
:- use_module(syntax).
:- use_module(theory, [built_in/1]).
:- autoload(evidence, [disturbed/3, judged/4]).
:- autoload(explain, [blame/3, explanation/5, lookups/4, rules/4]).
:- autoload(listing, [calls/2, clauses/3, compiled_rules/2, declarations/2, predicates/2,
                      reach/3]).
:- autoload(why_not, [why_not/4]).

/** <module> The one predicate that Python calls */

%!  serve(+Request, -Text) is det.
%
%   Text is the reply in canonical form, or fault(Kind, Message, Place). Answers have a form of their
%   own; see written/4.

serve(Request, Text) :-
    (   catch(reply(Request, Text), Ball, recovered(Ball, Request, Text))
    ->  true
    ;   Text = "false"
    ).

reply(Request, Text) :-
    request(Request, Reply),
    shallow(Reply),
    (   Reply = answers(Version, Compiled, Labels, Weighing, Rows)
    ->  words(Labels, Directives, Later),
        written(Weighing, Rows, Later, Terms),
        atomics_to_string([Version, ' ', Compiled|Directives], Format),
        format(string(Text), Format, Terms)
    ;   format(string(Text), "~k", [Reply])
    ).

words([], Rest, Rest).
words([Word|Words], [' ', Word|Spaced], Rest) :-
    words(Words, Spaced, Rest).

% A header of words comes first, and after a tab any weighing. If the rows are ground, each value is
% on a line of its own, which Python can hold unread. If not, a line holds a tab and their list.
written(Weighing, Rows, Directives, Terms) :-
    (   Weighing == none
    ->  Directives = Later, Terms = Values
    ;   Directives = ['\t~k'|Later], Terms = [Weighing|Values]
    ),
    (   Rows \= [[]|_],
        ground(Rows)
    ->  lines([], Rows, Values, Later)
    ;   Later = ['\n\t~k'], Values = [Rows]
    ).

lines([], Rows, Values, Directives) :-
    (   Rows = [Row|Rest]
    ->  lines(Row, Rest, Values, Directives)
    ;   Values = [], Directives = []
    ).
lines([Value|Row], Rows, [Value|Values], ['\n~k'|Directives]) :-
    lines(Row, Rows, Values, Directives).

recovered(illocute_retry(load(Load)), Request, Text) :-
    !,
    with_mutex(illocute_libraries, illocute_libraries:Load),
    serve(Request, Text).
recovered(Ball, Request, Text) :-
    ( Request = answers(KB, Query, World) ; Request = rules(KB, Query, World) ),
    ( \+ reserved(Ball) ; Ball = illocute(refused, _, nowhere) ),
    start_clock(KB),
    catch(once(blame(KB, Query, World)), Again, true),
    (   subsumes_term(illocute(_, _, line(_, _)), Again),
        Again \= illocute(gave_up, _, _)
    ;   subsumes_term(illocute_retry(_), Again)
    ),
    !,
    recovered(Again, Request, Text).
recovered(Ball, _, Text) :-
    as_fault(Ball, illocute(Kind, Message, Place)),
    format(string(Text), "~k", [fault(Kind, Message, Place)]).

request(answers(KB, Query, World), Reply) :-
    start_clock(KB),
    answers(KB, Query, World, Reply, Missed),
    ( Missed = missed(Goal) -> compile_if_repeated(KB, Goal, World) ; true ).
request(first_answers(KB, Query, World, Count), Reply) :-
    start_clock(KB),
    first_answers(KB, Query, World, Count, Reply).
request(compile(KB, Query, World, Mode), Reply) :-
    start_clock(KB),
    compile(KB, Query, World, Mode, Reply).
request(saving(KB, Query, World), Reply) :-
    start_clock(KB),
    saving(KB, Query, World, Reply).
request(explanation(KB, Query, World, Answer), Reply) :-
    start_clock(KB),
    explanation(KB, Query, World, Answer, Reply).
request(rules(KB, Query, World), Reply) :-
    start_clock(KB),
    rules(KB, Query, World, Reply).
request(lookups(KB, Query, World), Reply) :-
    start_clock(KB),
    lookups(KB, Query, World, Reply).
request(judged(KB, Cases, Stated, Seconds), Reply) :-
    start_clock(KB, Seconds),
    judged(KB, Cases, Stated, Reply).
request(disturbed(KB, Heads), Reply) :-
    disturbed(KB, Heads, Reply).
request(why_not(KB, Query, World), Reply) :-
    start_clock(KB),
    why_not(KB, Query, World, Reply).
request(goal(KB, Query, World), Reply) :-
    start_clock(KB),
    goal(KB, Query, World, Reply).
request(read(KB, Input), read(Term, Names)) :-
    read_goal(KB, Input, Term, Names).
request(defines(KB, Name, Arity), true) :-
    functor(Head, Name, Arity),
    trait(Head, KB, defined).
request(can_call(KB, Goal), true) :-
    callable(Goal),
    once(( trait(Goal, KB, defined) ; trait(Goal, KB, mentioned) ; built_in(Goal) ; provided(KB, Goal) )).
request(reach(KB, Goal), Reached) :-
    reach(KB, Goal, Reached).
request(create(KB, Compiles, Limit, Trusted), true) :-
    create(KB, Compiles, Limit, Trusted).
request(destroy(KB), true) :-
    destroy(KB).
request(for_python(KB, Text), Reply) :-
    declarations(KB, Text, Reply).
request(edit(KB, Oldest, Changes), Reply) :-
    edit(KB, Oldest, Changes, Reply).
request(norms(KB, Removed, Added), true) :-
    exclusively(KB, set_norms(KB, Removed, Added)).
request(predicates(KB), Reply) :-
    snapshot(predicates(KB, Reply)).
request(calls(KB), Reply) :-
    snapshot(calls(KB, Reply)).
request(clauses(KB, Which), Reply) :-
    clauses(KB, Which, Reply).
request(groups(KB), Reply) :-
    with_mutex(KB, compiled_rules(KB, Reply)).
request(declarations(KB), Reply) :-
    declarations(KB, Reply).
request(shrink, true) :-
    shrink.
request(tick(Thread, Memory, Role), true) :-
    catch(thread_signal(Thread, illocute_limits:tick(Memory, Role)), error(_, _), true).
