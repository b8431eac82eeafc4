:- module(illocute_evidence,
          [ judged/4,                   % +KB, +Cases, +Stated, -Reply
            disturbed/3                 % +KB, +Heads, -Calls
          ]).
:- use_module(attempt).
:- use_module(base).
:- use_module(context).
:- use_module(generalize).
:- use_module(load, [provided/2]).
:- use_module(solve).
:- use_module(state).
:- use_module(theory).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [pairs_keys/2, pairs_values/2]).

/** <module> Proving rows of evidence, and telling which of them an edit can affect

A search runs the same before and after a clause is added or removed, up to the first call that
unifies with its head. So each row's calls are numbered and remembered, whether they succeed or not.
*/

%!  judged(+KB, +Cases, +Stated, -Reply) is semidet.
%
%   Each case is Query-Context, and Stated has the numbers of the norms that came from sources.
%   Reply is judged(Rules, Outcomes), where Rules has the distinct rules that the proofs generalize
%   to. An outcome is a string, so that Python reads only what it needs. It holds three lists: the
%   numbers of the calls, each proof's position in Rules, and [Covered|Answers], with each proof's
%   answer. Covered has [Answer, Number, IsProved] for each stated norm that covers an answer.
%
%   It fails for several cases if one needs a table, which would change the others' proofs.

judged(KB, Cases, Stated, Reply) :-
    known_calls(KB, Known),
    attempt(KB, now([]), judged(KB, Cases, Stated, Known, Reply)).

judged(KB, Cases, Stated, Known, judged(Rules, Outcomes), Layers) :-
    ( only_watches(Layers) -> true ; Cases = [_] ),
    spy(KB, Cases, Known),
    trie_new(Seen),
    findall(Outcome,
            ( member(Query-Context, Cases),
              snapshot(outcome(KB, Query, Context, Stated, Known, Seen, Outcome))
            ),
            Outcomes),
    findall(Position-Rule, trie_gen(Seen, Rule, Position), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Rules).

known_calls(KB, Known) :-
    with_mutex(illocute_evidence,
               (   setting(KB, calls(Known))
               ->  true
               ;   trie_new(Known),
                   set(KB, calls(Known))
               )).

% A context's first fact of a new predicate restarts the attempt, so those are all met first.
spy(KB, Cases, Known) :-
    findall(Fact,
            ( member(_-Context, Cases), Context \== [], snapshot(suppose(KB, Context)),
              member(Fact, Context)
            ),
            Facts),
    findall(Head, ( member(Fact, Facts), trait(Fact, KB, supplied), skeleton(Fact, Head) ), Supplied),
    asserta(KB:('$illocute given'(Fact) :- illocute_state:looked_up(Fact), fail)),
    forall(( ( trait(Head, KB, defined) ; trait(Head, KB, mentioned) ; member(Head, Supplied) ),
             \+ internal(Head), current_predicate(_, KB:Head),
             layers(KB, Head, Layers),
             \+ memberchk(spy, Layers)
           ),
           ( install_layers(KB, Head, [spy|Layers]),
             standing(KB, Head, Standing),
             trie_update(Known, standing(Head), Standing)
           )).

outcome(KB, Query, Context, Stated, Known, Seen, Outcome) :-
    trie_new(Made),
    set_state(lookups, Made),
    suppose(KB, Context),
    catch(( generalized(KB, Query, Named), pairs_keys(Named, Rules) ),
          illocute(unknown, Name/Arity, _),
          ( Rules = [], functor(Missing, Name, Arity), looked_up(Missing) )),
    ( Stated == [] -> Covered = [] ; findall(Cover, covered(KB, Query, Stated, Rules, Cover), Covered) ),
    positions(Rules, Seen, Answers, Positions),
    ( state(tabled, true) -> forget_tables ; true ),
    with_mutex(illocute_evidence, call_numbers(Made, Known, Calls)),
    trie_destroy(Made),
    format(string(Outcome), "~k ~k ~k", [Calls, Positions, [Covered|Answers]]).

positions([], _, [], []).
positions([Rule|Rules], Seen, [Answer|Answers], [Position|Positions]) :-
    arg(1, Rule, Answer),
    setarg(1, Rule, any),
    numbered(Seen, Rule, Position),
    positions(Rules, Seen, Answers, Positions).

call_numbers(Made, Known, Numbers) :-
    findall(Number, ( trie_gen(Made, Call, _), numbered(Known, call(Call), Number) ), Numbers).

numbered(Trie, Key, Number) :-
    (   trie_lookup(Trie, Key, Number)
    ->  true
    ;   trie_property(Trie, value_count(Number)),
        trie_insert(Trie, Key, Number)
    ).

% Freezing the answer's variables turns unification with a norm's head into subsumption.
covered(KB, Query, Stated, Rules, [Answer, Number, Proved]) :-
    (   member(Rule, Rules),
        arg(1, Rule, Answer),
        Proved = true
    ;   prepared(KB, Query, Answer, _, _, _),
        stated(KB, Stated, Answer, _, true),
        \+ ( member(Rule, Rules), arg(1, Rule, Other), Other =@= Answer ),
        Proved = false
    ),
    copy_term(Answer, Frozen),
    numbervars(Frozen, 0, _, [functor_name('$illocute variable')]),
    stated(KB, Stated, Frozen, Number, _).

stated(KB, Stated, Goal, Number, Proposes) :-
    clause(KB:'$illocute norm'(Goal, Number, Proposes), Conditions),
    memberchk(Number, Stated),
    call(KB:Conditions).

%!  disturbed(+KB, +Heads, -Calls) is semidet.
%
%   Calls has the numbers of the calls that clauses with these heads can answer. It fails if they
%   can be reached unseen: by reading clauses, through a table, or under a library's name.

disturbed(KB, Heads, Calls) :-
    \+ note(_, KB, reflects, _),
    known_calls(KB, Known),
    maplist(affected(KB, Known), Heads, Patterns),
    with_mutex(illocute_evidence,
               findall(Number, ( member(Call, Patterns), trie_gen(Known, call(Call), Number) ), Calls)).

% A clause that changes how its predicate is generalized affects every call to it.
affected(KB, Known, Head, Pattern) :-
    \+ trait(Head, KB, table(_)),
    skeleton(Head, Predicate),
    standing(KB, Predicate, Now),
    (   trie_lookup(Known, standing(Predicate), Before)
    ->  ( Before == Now -> Pattern = Head ; Pattern = Predicate )
    ;   \+ provided(KB, Head),
        Pattern = Head
    ).

standing(KB, Head, Standing) :-
    (   operational(KB, Head)
    ->  Standing = operational
    ;   note(Head, KB, cut, _)
    ->  Standing = cuts
    ;   Standing = unfolded
    ).
