:- module(illocute_bridge, [serve/2]).
:- use_module(base).
:- use_module(builtins, []).
:- use_module(compile).
:- use_module(faults).
:- use_module(layers, []).
:- use_module(libraries).
:- use_module(limits).
:- use_module(load, [create/4, declarations/3, destroy/1, edit/4, provided/2, set_norms/3]).
:- use_module(sizes).
:- use_module(solve).
:- use_module(syntax).
:- use_module(theory, [built_in/1]).
:- autoload(explain, [blame/3, explanation/5, lookups/4, rules/4]).
:- autoload(listing, [calls/2, clauses/3, compiled_rules/2, declarations/2, predicates/2,
                      reach/3]).
:- autoload(why_not, [why_not/4]).

/** <module> The one predicate that Python calls */

%!  serve(+Request, -Text) is det.
%
%   Text is the reply in canonical form, or fault(Kind, Message, Place). The rows of answers follow
%   their header: after a tab as one list, or if they are ground, one value to a line.

serve(Request, Text) :-
    (   catch(loading_outside(reply(Request, Text)), Ball, report(Ball, Text))
    ->  true
    ;   Text = "false"
    ).

reply(Request, Text) :-
    request(Request, Reply),
    shallow(Reply),
    (   Reply = Header-Rows,
        Header = answers(_, _, Names, _, _, _)
    ->  (   Names = [_|_],
            ground(Rows),
            lines(Rows, Values, Directives)
        ->  atomics_to_string(["~k"|Directives], Format),
            format(string(Text), Format, [Header|Values])
        ;   format(string(Text), "~k\t~k", [Header, Rows])
        )
    ;   format(string(Text), "~k", [Reply])
    ).

% Each value goes on a line of its own, which Python can hold without reading it.
lines([], [], []).
lines([Row|Rows], Values, Directives) :-
    lines(Row, Rows, Values, Directives).

lines([], Rows, Values, Directives) :-
    lines(Rows, Values, Directives).
lines([Value|Row], Rows, [Value|Values], ["\n~k"|Directives]) :-
    lines(Row, Rows, Values, Directives).

report(Ball, Text) :-
    as_fault(Ball, illocute(Kind, Message, Place)),
    format(string(Text), "~k", [fault(Kind, Message, Place)]).

request(answers(KB, Query, World), Reply) :-
    catch(limited(KB, answered(KB, Query, World, Reply)), Ball, blamed(Ball, KB, Query, World)).
request(first_answers(KB, Query, World, Count), Reply) :-
    limited(KB, first_answers(KB, Query, World, Count, Reply)).
request(compile(KB, Query, World, Mode), Reply) :-
    limited(KB, compile(KB, Query, World, Mode, Reply)).
request(saving(KB, Query, World), Reply) :-
    limited(KB, saving(KB, Query, World, Reply)).
request(explanation(KB, Query, World, Answer), Reply) :-
    limited(KB, explanation(KB, Query, World, Answer, Reply)).
request(rules(KB, Query, World), Reply) :-
    catch(limited(KB, rules(KB, Query, World, Reply)), Ball, blamed(Ball, KB, Query, World)).
request(lookups(KB, Query, World), Reply) :-
    limited(KB, lookups(KB, Query, World, Reply)).
request(why_not(KB, Query, World), Reply) :-
    limited(KB, why_not(KB, Query, World, Reply)).
request(goal(KB, Query, World), Reply) :-
    limited(KB, goal(KB, Query, World, Reply)).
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
request(tick(Thread, Memory, Role), true) :-
    catch(thread_signal(Thread, illocute_limits:tick(Memory, Role)), error(_, _), true).

answered(KB, Query, World, Reply) :-
    answers(KB, Query, World, Reply, Missed),
    compile_if_repeated(KB, Missed, World).

blamed(Ball, KB, Query, World) :-
    (   ( \+ reserved(Ball) ; Ball = illocute(refused, _, nowhere) )
    ->  catch(limited(KB, blame(KB, Query, World)), Again, true),
        (   (   subsumes_term(illocute(_, _, line(_, _)), Again),
                Again \= illocute(gave_up, _, _)
            ;   subsumes_term(illocute_retry(_), Again)
            )
        ->  throw(Again)
        ;   throw(Ball)
        )
    ;   throw(Ball)
    ).
