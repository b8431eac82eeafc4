:- module(illocute_limits,
          [ start_clock/1,              % +KB
            start_clock/2,              % +KB, +Seconds
            elapsed/1,                  % -Seconds
            within_inferences/3,        % :Goal, +Limit, -Result
            tick/2,                     % +Memory, +Role
            printing/0,
            reaching_outside/0,
            reached_outside/0,
            rehearsing/1,               % :Goal
            shrink/0,
            out_of/1                    % +Resource
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(loops).
:- use_module(state).

/** <module> Making every call end

Python's watchdog signals tick/2 to each thread that has been in Prolog for a while, so a quick
call pays for no timer. A signal can land on any step, so a tick changes no clause and looks at no
stack. It only decides whether to throw.

The clock is clock(KB, Start, Traces, Suspect), and lasts through all the attempts at a call.
*/

:- meta_predicate within_inferences(0, +, -), rehearsing(0).

%!  start_clock(+KB) is det.
%!  start_clock(+KB, +Seconds) is det.
%
%   The clock runs on until the request ends, since writing a reply can take long too. Seconds is
%   what is left of the time limit, if that is not all of it.

start_clock(KB) :-
    get_time(Start),
    b_setval(illocute_clock, clock(KB, Start, traces(0, false), none)).

start_clock(KB, Seconds) :-
    get_time(Now),
    setting(KB, time_limit(Limit)),
    Start is Now + Seconds - Limit,
    b_setval(illocute_clock, clock(KB, Start, traces(0, false), none)).

%!  elapsed(-Seconds) is det.

elapsed(Seconds) :-
    b_getval(illocute_clock, clock(_, Start, _, _)),
    get_time(Now),
    Seconds is Now - Start.

%!  within_inferences(:Goal, +Limit, -Result) is semidet.
%
%   As call_with_inference_limit/3. A tick may throw just outside the catch/3 that is there, or pass
%   the limit there. The outer call, whose limit is never reached, then catches and disarms it.
%   Leaving deep stacks takes several ticks, so an exception disarms it before any can run.

within_inferences(Goal, Limit, Result) :-
    Never = 1 000 000 000 000 000,
    '$inference_limit'(Never, Before),
    \+ '$inference_limit_false'(Before),
    Disarming = setup_call_catcher_cleanup(true, Goal, exception(_), '$inference_limit_false'(Before)),
    call_with_inference_limit(call_with_inference_limit(Disarming, Limit, Inner), Never, Outer),
    !,
    ( var(Inner) -> Result = Outer ; Result = Inner ),
    ( Result == inference_limit_exceeded -> forget_tables ; true ).

%!  tick(+Memory, +Role) is det.
%
%   Memory is `exceeded` when the process has grown too much during this call. Python handles
%   Ctrl-C only in its `main` thread, and only when it is given control.

tick(Memory, Role) :-
    (   Role == main,
        python_interrupted
    ->  throw(illocute(interrupted, "interrupted", nowhere))
    ;   nb_current(illocute_clock, clock(KB, _, _, _))
    ->  elapsed(Elapsed),
        ( nb_current(illocute_state, State), State \== none -> state(watch, Watch) ; Watch = never ),
        check(Watch, KB, Elapsed, Memory)
    ;   true
    ).

check(last(Until, Resource), _, Elapsed, Memory) :- !,
    ( Elapsed < Until, Memory == fine -> true ; out_of(Resource) ).
check(hurried(Due, Watch), KB, Elapsed, Memory) :- !,
    ( Elapsed > Due -> retry(impatient) ; check(Watch, KB, Elapsed, Memory) ).
check(Watch, KB, Elapsed, Memory) :-
    setting(KB, time_limit(Limit)),
    (   Elapsed > Limit
    ->  ( Watch == never -> out_of(time) ; retry(spent(time)) )
    ;   Memory == exceeded
    ->  throw(error(resource_error(memory), _))
    ;   overdue(Watch, KB, Elapsed)
    ->  state(goal, Goal),
        ( callable(Goal) -> skeleton(Goal, Head) ; Head = none ),
        retry(overdue(Head))
    ;   true
    ).

overdue(until(Due), _, Elapsed) :-
    Elapsed > Due.
overdue(Watch, KB, Elapsed) :-
    Watch = after(Due),
    Elapsed > Due,
    state(goal, Goal),
    callable(Goal), Goal \== none,
    \+ reached_outside,
    \+ ( trait(Goal, KB, patience(Known)), Elapsed < Known ),
    ( may_loop(KB, Goal) -> true ; nb_setarg(1, Watch, inf), fail ).

%!  printing is semidet.
%
%   A rule is about to print, and no earlier attempt at this call got so far.

printing :-
    next(printed, Count),
    traces(Traces),
    Traces = traces(Before, _),
    Count > Before,
    nb_setarg(1, Traces, Count).

%!  reaching_outside is det.
%!  reached_outside is semidet.
%
%   A trusted rule is about to do what cannot be undone. A call that has is not started again just
%   to look for loops.

reaching_outside :-
    traces(Traces),
    ( Traces = traces(_, _) -> nb_setarg(2, Traces, true) ; retry(outside) ).

reached_outside :-
    traces(traces(_, true)).

%!  rehearsing(:Goal) is semidet.
%
%   Nobody asked for Goal, so it prints nothing, and it fails if it raises an error or would reach
%   outside.

rehearsing(Goal) :-
    b_getval(illocute_clock, Clock),
    Clock = clock(KB, Start, _, Suspect),
    b_setval(illocute_clock, clock(KB, Start, none, Suspect)),
    catch(Goal, Ball, ( \+ rehearsal_ends(Ball), throw(Ball) )),
    !,
    b_setval(illocute_clock, Clock).

rehearsal_ends(Ball) :-
    (   Ball = illocute(Kind, _, _)
    ->  memberchk(Kind, [error, refused])
    ;   ( Ball == illocute_retry(outside) ; \+ reserved(Ball) )
    ).

traces(Traces) :-
    b_getval(illocute_clock, clock(_, _, Traces, _)).

%!  shrink is det.
%
%   Give back what a large search added to this thread's stacks.

shrink :-
    statistics(stack, Bytes),
    (   Bytes > 64 000 000
    ->  garbage_collect,
        trim_stacks
    ;   true
    ).

%!  out_of(+Resource)
%
%   Give up, for want of `time` or `memory`.

out_of(Resource) :-
    b_getval(illocute_clock, clock(KB, _, _, Suspect)),
    (   Resource == time
    ->  setting(KB, time_limit(Limit)),
        format(string(What), "time (~w s)", [Limit])
    ;   What = Resource
    ),
    (   Suspect = suspect(_, Text, Place)
    ->  format(string(Message), "gave up: out of ~w while proving ~w", [What, Text])
    ;   format(string(Message), "gave up: out of ~w", [What]),
        Place = nowhere
    ),
    throw(illocute(gave_up, Message, Place)).
