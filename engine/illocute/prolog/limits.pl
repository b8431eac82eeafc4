:- module(illocute_limits,
          [ start_clock/1,              % +KB
            start_clock/2,              % +KB, +Seconds
            with_half_the_time/1,       % :Goal
            within_inferences/3,        % :Goal, +Limit, -Result
            tick/2,                     % +Memory, +Role
            looping/2,                  % +KB, +Goal
            shrink/0,
            out_of/1                    % +Resource
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(loops).

/** <module> Making every call end

Python's watchdog signals tick/2 to each thread that has been in Prolog for a while, so a quick
call pays for no timer.
*/

:- meta_predicate with_half_the_time(0), within_inferences(0, +, -).

%!  start_clock(+KB) is det.
%
%   The clock runs on until the request ends, since writing a reply can take long too.

start_clock(KB) :-
    get_time(Start),
    b_setval(illocute_clock, clock(KB, Start, inf, none)).

%!  start_clock(+KB, +Seconds) is det.
%
%   Only Seconds of the time limit are left for this request.

start_clock(KB, Seconds) :-
    get_time(Now),
    setting(KB, time_limit(Limit)),
    Start is Now + Seconds - Limit,
    b_setval(illocute_clock, clock(KB, Start, inf, none)).

%!  with_half_the_time(:Goal) is semidet.
%
%   Ask for a retry once Goal has used half of the time that is left.

with_half_the_time(Goal) :-
    b_getval(illocute_clock, Clock),
    Clock = clock(KB, Start, _, _),
    setting(KB, time_limit(Limit)),
    get_time(Now),
    Deadline is (Now + Start + Limit) / 2,
    setarg(3, Clock, Deadline),
    call(Goal).

%!  within_inferences(:Goal, +Limit, -Result) is semidet.
%
%   As call_with_inference_limit/3. A tick may throw just outside the catch/3 that is there, or pass
%   the limit there. The outer call, whose limit is never reached, then catches and disarms it.

within_inferences(Goal, Limit, Result) :-
    Never = 1 000 000 000 000 000,
    call_with_inference_limit(call_with_inference_limit(Goal, Limit, Inner), Never, Outer),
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
    ;   nb_current(illocute_clock, Clock),
        Clock = clock(KB, Start, Deadline, _)
    ->  remember_suspect(KB, Clock),
        get_time(Now),
        Elapsed is Now - Start,
        setting(KB, time_limit(Limit)),
        (   Elapsed > Limit
        ->  format(string(Time), "time (~w s)", [Limit]),
            out_of(Time)
        ;   Memory == exceeded
        ->  throw(error(resource_error(memory), _))
        ;   Now > Deadline
        ->  retry(impatient)
        ;   searching
        ->  sample(Now, Elapsed)
        ;   true
        )
    ;   true
    ).

searching :-
    nb_current(illocute_state, State),
    State \== none.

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

out_of(Resource) :-
    b_getval(illocute_clock, clock(_, _, _, Suspect)),
    (   Suspect = suspect(_, Text, Place)
    ->  format(string(Message), "gave up: out of ~w while proving ~w", [Resource, Text])
    ;   format(string(Message), "gave up: out of ~w", [Resource]),
        Place = nowhere
    ),
    throw(illocute(gave_up, Message, Place)).

% The suspect is the predicate seen most often on the stack, over all the ticks so far.
remember_suspect(KB, Clock) :-
    prolog_current_frame(Frame),
    frames(Frame, KB, 60, Frames),
    ( searching -> look_for_repeats(Frames) ; true ),
    arg(4, Clock, Old),
    (   most_frequent(Frames, KB, Rank, Found),
        \+ ( Old = suspect(Higher, _, _), Higher @> Rank )
    ->  prolog_frame_attribute(Found, goal, Qualified),
        strip_module(Qualified, _, Seen),
        ( prolog_frame_attribute(Found, clause, Ref) -> true ; Ref = none ),
        accuse(KB, Seen, Ref, Rank, Clock)
    ;   true
    ).

%!  looping(+KB, +Goal) is det.
%
%   Goal has met itself, so it is the one to name if its table never ends.

looping(KB, Goal) :-
    b_getval(illocute_clock, Clock),
    ( Clock = clock(_, _, _, _) -> accuse(KB, Goal, none, rank(1000, 1), Clock) ; true ).

accuse(KB, Seen, Clause, Rank, Clock) :-
    Seen =.. [Name|Arguments],
    blanked(Arguments, Shown),
    Goal =.. [Name|Shown],
    shown(Goal, Text),
    (   ( Ref = Clause ; note(Goal, KB, calls(_, _), Ref) ),
        source(Ref, _, _, about(_, Place, _))
    ->  true
    ;   Place = nowhere
    ),
    nb_setarg(4, Clock, suspect(Rank, Text, Place)).

frames(Frame, KB, Room, Frames) :-
    (   prolog_frame_attribute(Frame, predicate_indicator, KB:Name/Arity),
        functor(Head, Name, Arity),
        has_rules(Head, KB),
        \+ internal(Head)
    ->  Frames = [Name/Arity-Frame|Rest]
    ;   Frames = Rest
    ),
    (   Room > 0,
        prolog_frame_attribute(Frame, parent, Parent)
    ->  Less is Room - 1,
        frames(Parent, KB, Less, Rest)
    ;   Rest = []
    ).

most_frequent(Frames, KB, Rank, Frame) :-
    findall(rank(Count, Recursive)-Found,
            ( '$member'(Name/Arity-Found, Frames),
              findall(x, '$member'(Name/Arity-_, Frames), Same),
              length(Same, Count),
              functor(Head, Name, Arity),
              ( note(Head, KB, calls(Head, _), _) -> Recursive = 1 ; Recursive = 0 )
            ),
            Ranked),
    sort(1, @>=, Ranked, [Rank-Frame|_]).

% Prolog reclaims arguments that are no longer needed, and a huge one would take long to print.
blanked([], []).
blanked([Argument|Arguments], [Shown|Rest]) :-
    (   ( Argument == '<garbage_collected>' ; \+ '$term_size'(Argument, 1000, _) )
    ->  true
    ;   atom(Argument), atom_length(Argument, Length), Length > 1000
    ->  true
    ;   Shown = Argument
    ),
    blanked(Arguments, Rest).
