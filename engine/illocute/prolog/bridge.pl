:- module(illocute_bridge, [serve/2, ask/4]).
:- use_module(base).
:- use_module(budget).
:- use_module(builtins, []).
:- use_module(faults).
:- use_module(layers, []).
:- use_module(libraries, []).
:- use_module(limits).
:- use_module(load, [create/4, declarations/3, destroy/1, edit/4, provided/2, set_norms/3]).
:- use_module(replies).
:- use_module(sizes).
:- use_module(solve).
:- use_module(syntax).
:- use_module(theory, [built_in/1]).
:- autoload(batch, [many/5]).
:- autoload(compile, [compile/4, learn_from/3]).
:- autoload(evidence, [disturbed/3, judged/4]).
:- autoload(explain, [blame/3, explanation/5]).
:- autoload(generalize, [rules/4]).
:- autoload(listing, [calls/2, clauses/3, declarations/2, predicates/2]).
:- autoload(saved, [adopt/2, examples/2, groups/2]).
:- autoload(why_not, [why_not/4]).

/** <module> The predicates that Python calls */

%!  serve(+Request, -Text) is det.
%!  ask(+KB, +Query, ?Facts, -Text) is det.
%
%   Text is the reply in canonical form, or fault(Kind, Message, Place). Answers have a form of their
%   own: see replies.pl. ask/4 is the commonest request, and spares reading the goal twice.

serve(Request, Text) :-
    (   catch(reply(Request, Text), Ball, recovered(Ball, Request, Text))
    ->  true
    ;   Text = "false"
    ).

ask(KB, Query, Facts, Text) :-
    ( var(Facts) -> Facts = [] ; true ),
    Request = answers(KB, Query, now(Facts)),
    catch(reply(Request, Text), Ball, recovered(Ball, Request, Text)).

reply(answers(KB, Query, World), Text) :- !,
    start_clock(KB),
    answers(KB, Query, World, Answers, Lesson),
    written([Answers], Text),
    ( Lesson == none -> true ; reflect([Lesson], KB, World) ).
reply(many(KB, Queries, World), Text) :- !,
    get_time(Start),
    many(KB, Queries, World, Answers, Lessons),
    start_clock(KB),
    written(Answers, Text),
    get_time(End),
    ( Lessons == [] -> true ; Seconds is End - Start, searched(KB, Seconds), learn_all(Lessons, KB, World) ).
reply(first_answers(KB, Query, World, Count), Text) :- !,
    start_clock(KB),
    first_answers(KB, Query, World, Count, Answers),
    written([Answers], Text).
reply(Request, Text) :-
    request(Request, Reply),
    shallow(Reply),
    format(string(Text), "~k", [Reply]).

reflect(Lessons, KB, World) :-
    elapsed(Seconds),
    searched(KB, Seconds),
    learn_all(Lessons, KB, World).

learn_all([], _, _).
learn_all([Lesson|Lessons], KB, World) :-
    ( Lesson == searched -> true ; learn_from(Lesson, KB, World) ),
    learn_all(Lessons, KB, World).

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

request(compile(KB, Query, World), Guards) :-
    start_clock(KB),
    compile(KB, Query, World, Guards).
request(explanation(KB, Query, World, Answer), Reply) :-
    start_clock(KB),
    explanation(KB, Query, World, Answer, Reply).
request(rules(KB, Query, World), Reply) :-
    start_clock(KB),
    rules(KB, Query, World, Reply).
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
    with_mutex(KB, groups(KB, Reply)).
request(examples(KB), Reply) :-
    with_mutex(KB, examples(KB, Reply)).
request(adopt(KB, Text), true) :-
    start_clock(KB),
    adopt(KB, Text).
request(declarations(KB), Reply) :-
    declarations(KB, Reply).
request(shrink, true) :-
    shrink.
request(tick(Thread, Memory, Role), true) :-
    catch(thread_signal(Thread, illocute_limits:tick(Memory, Role)), error(_, _), true).
