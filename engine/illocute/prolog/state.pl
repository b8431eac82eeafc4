:- module(illocute_state,
          [ begin/2,                    % +KB, +Replay
            state/2,                    % +Key, -Value
            set_state/2,                % +Key, +Value
            next/2,                     % +Key, -Count
            looked_up/1                 % +Goal
          ]).

/** <module> What one attempt at a call remembers across backtracking */

%!  begin(+KB, +Replay) is det.

begin(KB, Replay) :-
    b_setval(illocute_support, []),
    b_setval(illocute_scope, all),
    b_setval(illocute_state, state(KB, never, Replay, [], 0, 0, closed, 0, [], t, false, false, off)).

slot(kb, 1).
slot(watch, 2).                         % when to look for loops; see loops.pl
slot(replay, 3).                        % results that volatile goals must repeat
slot(drawn, 4).                         % results that they have given, newest first
slot(effects, 5).                       % how many goals have changed or read outside state
slot(nodes, 6).                         % how many table answers have been numbered
slot(window, 7).
slot(next_window, 8).
slot(globals, 9).                       % the rules' own global variables
slot(ancestors, 10).
slot(bypass, 11).
slot(choosing, 12).                     % whether a best proof is being chosen
slot(lookups, 13).                      % a trie of the facts asked for, or `off`

state(Key, Value) :-
    slot(Key, Slot),
    b_getval(illocute_state, State),
    arg(Slot, State, Value).

%!  set_state(+Key, +Value) is det.
%
%   Backtracking undoes the change to `ancestors` and `choosing` only.

set_state(Key, Value) :-
    slot(Key, Slot),
    b_getval(illocute_state, State),
    (   ( Key == ancestors ; Key == choosing )
    ->  setarg(Slot, State, Value)
    ;   nb_setarg(Slot, State, Value)
    ).

next(Key, Count) :-
    state(Key, Last),
    Count is Last + 1,
    set_state(Key, Count).

looked_up(Goal) :-
    state(lookups, Trie),
    (   Trie == off
    ->  true
    ;   copy_term_nat(Goal, Plain),
        trie_update(Trie, Plain, true)
    ).
