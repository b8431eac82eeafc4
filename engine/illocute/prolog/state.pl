:- module(illocute_state,
          [ begin/2,                    % +KB, +Replay
            begin/3,                    % +KB, +Replay, +Watch
            state/2,                    % +Key, -Value
            set_state/2,                % +Key, +Value
            compared/1,                 % +Sorted
            unchanged/1,                % +State
            next/2,                     % +Key, -Count
            looked_up/1                 % +Goal
          ]).

/** <module> What one attempt at a call remembers across backtracking */

%!  begin(+KB, +Replay) is det.
%!  begin(+KB, +Replay, +Watch) is det.

begin(KB, Replay) :-
    begin(KB, Replay, never).

begin(KB, Replay, Watch) :-
    b_setval(illocute_support, []),
    b_setval(illocute_scope, all),
    b_setval(illocute_state,
             state(KB, Watch, Replay, [], 0, 0, none, 0, [], 0-t, false, false, off, false)).

%!  state(+Key, -Value) is det.
%!  set_state(+Key, +Value) is det.
%
%   Each slot gets a clause of both. Backtracking undoes a change only where the setter is setarg.

:- discontiguous state/2, set_state/2.

term_expansion(slot(Key, Slot, Setter),
               [ ( state(Key, Value) :- b_getval(illocute_state, State), arg(Slot, State, Value) ),
                 ( set_state(Key, Value) :- b_getval(illocute_state, State), Set )
               ]) :-
    Set =.. [Setter, Slot, State, Value].

slot(kb, 1, nb_setarg).
slot(watch, 2, nb_setarg).              % how loops are looked for; see attempt.pl
slot(replay, 3, nb_setarg).             % results that volatile goals must repeat
slot(drawn, 4, nb_setarg).              % results that they have given, newest first
slot(effects, 5, nb_setarg).            % how many goals have changed or read outside state
slot(nodes, 6, nb_setarg).              % how many table answers have been numbered
slot(goal, 7, setarg).                  % what was asked, once it has been read
slot(printed, 8, nb_setarg).            % how many goals have printed
slot(globals, 9, nb_setarg).            % the rules' own global variables
slot(ancestors, 10, setarg).
slot(bypass, 11, nb_setarg).
slot(choosing, 12, setarg).             % whether a best proof is being chosen
slot(lookups, 13, nb_setarg).           % a trie of the facts asked for, or `off`
slot(tabled, 14, nb_setarg).            % whether a table may have been made

%!  unchanged(+State) is semidet.
%
%   The search has left nothing behind that the next one could meet.

unchanged(state(_, _, _, [], 0, 0, _, 0, [], _, _, _, _, false)).

next(Key, Count) :-
    state(Key, Last),
    Count is Last + 1,
    set_state(Key, Count).

%!  compared(+Sorted) is det.
%
%   The search goes on in the standard order of these terms, which a compiled table must know.

compared(Sorted) :-
    ( nb_current(illocute_calls, Calls), Calls \== [] -> illocute_tabulate:ordered(Sorted) ; true ).

looked_up(Goal) :-
    state(lookups, Trie),
    (   Trie == off
    ->  true
    ;   size_abstract_term(2, Goal, Outline),
        copy_term_nat(Outline, Plain),
        trie_update(Trie, Plain, true)
    ).
