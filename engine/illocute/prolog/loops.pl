:- module(illocute_loops,
          [ watched/3,                  % +When, +Goal, :Run
            sample/2,                   % +Now, +Elapsed
            look_for_repeats/1,         % +Frames
            watch_all/2                 % +KB, +When
          ]).
:- use_module(base).
:- use_module(faults).
:- use_module(sizes).
:- use_module(state).
:- use_module(support).
:- use_module(theory).
:- autoload(library(assoc), [get_assoc/3, put_assoc/4]).

/** <module> Noticing that a search has met a variant of an ancestor goal

Checking every call would make all searches several times slower. So a predicate is always watched
only if it is left-recursive or has looped before. The others are watched in short windows once a
call has run for a while: a search that loops goes on looping, so a window is sure to see it.

The attempt's `watch` is `sampled`, `always` (after running out of memory), or `never`.
*/

:- meta_predicate watched(+, +, 0).

% A caller that wants only some solutions may stop a repeating goal, as in once((nat(N), N > 5)).
% Stock Prolog answers that, so the goal gets this many inferences before it counts as a loop.
patience(100 000).

%!  watched(+When, +Goal, :Run) is nondet.

watched(When, Goal, Run) :-
    (   \+ state(watch, never),
        \+ ( When == window, window_closes ),
        signature(Goal, Key)
    ->  state(ancestors, Ancestors),
        statistics(inferences, Now),
        (   get_assoc(Key, Ancestors, Since)
        ->  repeated(Goal, Since, Now),
            call(Run)
        ;   put_assoc(Key, Ancestors, Now, Deeper),
            set_state(ancestors, Deeper),
            call(Run),
            set_state(ancestors, Ancestors)
        )
    ;   call(Run)
    ).

% After a side effect the same goal can take another course.
signature(Goal, Key) :-
    state(effects, Effects),
    acyclic_term(Goal),
    term_attvars(Goal, []),
    flattenable(Goal),
    variant_sha1(Effects-Goal, Key).

repeated(Goal, Since, Now) :-
    state(kb, KB),
    (   \+ setting(KB, careful)         % only careful code keeps the scope
    ->  retry(careful)
    ;   ( scope(all) ; scope(table) )
    ->  retry(loop(Goal, certain))
    ;   patience(Patience),
        Now - Since > Patience
    ->  retry(loop(Goal, likely))
    ;   state(window, open(_, _))
    ->  get_time(Time),
        Until is Time + 0.01,
        set_state(window, open(Until, 0))
    ;   true
    ).

%!  sample(+Now, +Elapsed) is det.
%
%   Called on each tick. A window opens whenever the time spent has grown fourfold, for a 20th of it.

sample(Now, Elapsed) :-
    (   state(watch, sampled),
        state(window, closed),
        state(next_window, Due),
        Elapsed >= Due,
        \+ state(bypass, true)
    ->  Next is Elapsed * 4,
        set_state(next_window, Next),
        Until is Now + Elapsed / 20,
        set_state(window, open(Until, 0)),
        state(kb, KB),
        watch_all(KB, window)
    ;   true
    ).

%!  look_for_repeats(+Frames) is det.
%
%   A loop that multiplies its solutions goes round ever more rarely, so windows miss it. If two of
%   the Indicator-Frame pairs on the stack now hold the same goal, start again and watch that one.

look_for_repeats(Frames) :-
    (   state(watch, sampled),
        state(effects, 0),
        state(kb, KB),
        '$append'(_, [Indicator-Inner|Outer], Frames),
        memberchk(Indicator-Next, Outer),
        frame_goal(Inner, Goal),
        \+ ( layers(KB, Goal, Layers), '$member'(Layer, Layers), Layer \= watch(window) ),
        frame_goal(Next, Ancestor),
        Ancestor =@= Goal
    ->  skeleton(Goal, Head),
        retry(suspect(Head))
    ;   true
    ).

frame_goal(Frame, Goal) :-
    prolog_frame_attribute(Frame, goal, Qualified),
    strip_module(Qualified, _, Goal),
    '$term_size'(Goal, 1000, _),
    lightly_shared(Goal),
    \+ ( compound(Goal), arg(_, Goal, Argument), Argument == '<garbage_collected>' ).

%!  watch_all(+KB, +When) is det.

watch_all(KB, When) :-
    forall(( trait(Head, KB, mentioned) ; trait(Head, KB, defined), \+ trait(Head, KB, mentioned) ),
           (   once(( '$member'(Note, [calls(_, _), opaque, asks(_, _), asks_any]),
                      note(Head, KB, Note, _)
                    )),
               layers(KB, Head, Layers),
               \+ memberchk(watch(_), Layers)
           ->  install_layers(KB, Head, [watch(When)|Layers])
           ;   true
           )).

% A window stays open for a few calls however slow they are, to compare at least some goals.
window_closes :-
    (   state(window, open(Until, Calls))
    ->  (   Calls > 8,
            get_time(Now),
            Now > Until
        ->  set_state(window, closed),
            state(kb, KB),
            forall(trait(Head, KB, layers([watch(window)|Layers])), install_layers(KB, Head, Layers))
        ;   More is Calls + 1,
            set_state(window, open(Until, More)),
            fail
        )
    ;   true
    ).
