:- module(illocute_graph,
          [ cone/3,                     % +KB, +Goals, -Heads
            component/3,                % +KB, +Goal, -Heads
            stalled/3,                  % +KB, +Goal, -Heads
            callers/3,                  % +KB, +Goals, -Heads
            calls/3,                    % +KB, +Head, -Callee
            unbounded/2                 % +KB, ?Head
          ]).
:- use_module(base).

/** <module> Which predicates can call which

A predicate that builds a goal at run time is taken to call every predicate that has rules.
*/

%!  cone(+KB, +Goals, -Heads) is det.
%!  callers(+KB, +Goals, -Heads) is det.
%
%   The predicates that Goals can reach, or that can reach Goals. Both include Goals' own.

cone(KB, Goals, Heads) :-
    closure(calls(KB), Goals, Heads).

callers(KB, Goals, Heads) :-
    closure(called_by(KB), Goals, Heads).

%!  stalled(+KB, +Goal, -Heads) is det.
%
%   The predicates that Goal can reach by calls that make no progress.

stalled(KB, Goal, Heads) :-
    closure(stalls(KB), [Goal], Heads).

stalls(KB, Head, Callee) :-
    note(Head, KB, stalls(Callee), _).

%!  component(+KB, +Goal, -Heads) is det.
%
%   The predicates that share a cycle with Goal's.

component(KB, Goal, Heads) :-
    cone(KB, [Goal], Below),
    callers(KB, [Goal], Above),
    findall(Head, ( '$member'(Head, Below), memberchk(Head, Above) ), Heads).

calls(KB, Head, Callee) :-
    (   unbounded(KB, Head)
    ->  ( trait(Callee, KB, defined) ; trait(Callee, KB, mentioned) )
    ;   names(KB, Head, Callee)
    ).

called_by(KB, Head, Caller) :-
    ( names(KB, Caller, Head) ; unbounded(KB, Caller) ).

names(KB, Caller, Callee) :-
    ( note(Caller, KB, calls(Callee, _), _) ; note(Caller, KB, asks(Callee, _), _) ).

unbounded(KB, Caller) :-
    ( note(Caller, KB, opaque, _) ; note(Caller, KB, asks_any, _) ).

closure(Edge, Goals, Heads) :-
    findall(Head, ( '$member'(Goal, Goals), skeleton(Goal, Head) ), Start),
    setup_call_cleanup(trie_new(Seen), walk(Start, Edge, Seen, Heads), trie_destroy(Seen)).

walk([], _, _, []).
walk([Head|Queue], Edge, Seen, Heads) :-
    (   trie_insert(Seen, Head)
    ->  Heads = [Head|Rest],
        findall(Next, ( call(Edge, Head, Next), \+ trie_lookup(Seen, Next, _) ), Longer, Queue),
        walk(Longer, Edge, Seen, Rest)
    ;   walk(Queue, Edge, Seen, Heads)
    ).
