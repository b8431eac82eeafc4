:- module(illocute_cleanup, [cleanup/5]).
:- use_module(base).
:- use_module(builtins).
:- use_module(faults).

/** <module> setup_call_cleanup/3 that obeys the time limit

Prolog holds signals off while it runs a setup or a cleanup goal. So both run as ordinary goals
here, except for a cleanup that a later cut sets off, which only Prolog's own handler can notice.
One that a later exception sets off is owed until that is caught.
*/

%!  cleanup(+KB, +Setup, +Goal, ?Catcher, +Cleanup) is nondet.

cleanup(KB, Setup, Goal, Catcher, Cleanup) :-
    once(Setup),
    Ending = ending(_),
    (   catch(setup_call_catcher_cleanup(true, Goal, How, ended(How, KB, Catcher, Cleanup, Ending)),
              Ball,
              thrown(Ball, KB, Catcher, Cleanup)),
        (   Ending == ending(exit)
        ->  !,
            clean(exit, Catcher, Cleanup)
        ;   true
        )
    ;   clean(fail, Catcher, Cleanup),
        fail
    ).

ended(How, KB, Catcher, Cleanup, Ending) :-
    (   How == exit
    ->  nb_setarg(1, Ending, exit)
    ;   ( How == ! ; How = external_exception(_), setting(KB, trusted) )
    ->  unsignalled(KB, clean(How, Catcher, Cleanup))
    ;   How = external_exception(Ball), \+ reserved(Ball)
    ->  assertz(illocute_builtins:owed(illocute_cleanup:unwinding(How, Catcher, Cleanup)))
    ;   true
    ).

thrown(Ball, KB, Catcher, Cleanup) :-
    (   reserved(Ball), \+ setting(KB, trusted)     % the call is abandoned, with all that it did
    ->  true
    ;   settle,
        unwinding(exception(Ball), Catcher, Cleanup)
    ),
    throw(Ball).

unwinding(How, Catcher, Cleanup) :-
    catch(clean(How, Catcher, Cleanup), Later, passed_on(Later)).

clean(How, Catcher, Cleanup) :-
    ( Catcher = How, call(Cleanup) -> true ; true ).

% No signal can stop Goal. It is rehearsed with ever more inferences, and the clock is read between
% tries. Trusted rules cannot be rehearsed, since their effects would last.
unsignalled(KB, Goal) :-
    setting(KB, time_limit(Limit)),
    (   setting(KB, trusted)
    ->  Inferences is integer(Limit * 10 000 000),
        call_with_inference_limit(Goal, Inferences, Result),
        ( Result == inference_limit_exceeded -> out_of_time(Limit) ; true )
    ;   get_time(Start),
        between(6, inf, Power),
        Inferences is 1 << Power,
        (   rehearsed(Goal, Inferences)
        ->  true
        ;   get_time(Now),
            Now - Start > Limit / 2,
            out_of_time(Limit)
        )
    ->  call(Goal)
    ).

rehearsed(Goal, Inferences) :-
    b_getval(illocute_state, State),
    duplicate_term(State-Goal, Spare-Copy),
    \+ ( b_setval(illocute_state, Spare),
         b_setval(illocute_quiet, true),
         snapshot(call_with_inference_limit(catch(Copy, Ball, passed_on(Ball)), Inferences, Result)),
         Result == inference_limit_exceeded
       ).

passed_on(Ball) :-
    ( reserved(Ball) -> throw(Ball) ; true ).

out_of_time(Limit) :-
    fault(gave_up, "gave up: out of time (~w s) in a cleanup goal", [Limit]).
