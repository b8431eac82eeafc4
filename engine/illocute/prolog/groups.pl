:- module(illocute_groups,
          [ group_for/4,                % +KB, +Goal, -Id, -Use
            by_group/5,                 % +Use, +KB, +Id, +Goal, -Run
            use_of/3,                   % +KB, +Goal, -Use
            compiled/4,                 % ?KB, ?Id, ?Guard, ?Saving
            compiled_rule/4,            % ?KB, ?Id, ?Head, ?Body
            new_group/5,                % +KB, +Example, ?Guard, +Effort, -Id
            keep_group/3,               % +KB, +Id, +Saving
            repeats/3,                  % +KB, +Goal, -Effort
            tried/3,                    % +KB, +Effort, +Outcome
            forget_groups/2,            % +KB, ?Goal
            drop_groups/1               % +KB
          ]).
:- use_module(asserting).
:- use_module(base).
:- use_module(translate).
:- autoload(unfold, [guard/4, group/4, unfoldable/2]).

/** <module> The cache of compiled groups

Guards that reveal the same positions share a probe: a clause that hashes the names which a goal has
there, and so finds the guard. Prolog's own deep indexing would scan them. A group that saves nothing
keeps its guard and loses its rules, so that its goals search and are not compiled again.
*/

:- dynamic probe/4, compiled/4, compiled_rule/4, unfolded/3, vocabulary/2, overran/1.

max_groups(4000).

% effort(Searches, KB, Steps): a shape that has been searched so often may take so long to unfold. A
% large group costs as much as a hundred searches, so it must wait for more of them than a small one.
% Where the groups have mostly proved large, trying early would only waste time.
effort(4, KB, 200) :-
    findall(x, overran(KB), Failures),
    length(Failures, Count),
    Count < 8.
effort(64, _, inf).

%!  group_for(+KB, +Goal, -Id, -Use) is semidet.
%!  by_group(+Use, +KB, +Id, +Goal, -Run) is semidet.
%
%   Goal is an instance of the guard of group Id, and Run proves it by that group. Use is `plain`,
%   `best` for each answer's best proof, or `none` if the goal is to search.

group_for(KB, Goal, Id, Use) :-
    KB:'$illocute probe'(Goal, Id, Use),
    !.

by_group(plain, KB, Id, Goal, KB:'$illocute group'(Id, Goal)).
by_group(best, KB, Id, Goal, illocute_layers:through([best], illocute_groups:run_group(KB, Id), Goal, _)).

run_group(KB, Id, Goal, untraced) :-
    KB:'$illocute group'(Id, Goal).

use_of(KB, Goal, Use) :-
    ( trait(Goal, KB, best_proof) -> Use = best ; Use = plain ).

index(KB, Guard, Id, Use) :-
    phrase(positions(Guard, Tree), Own),
    variant_sha1(Tree, Probe),
    findall(Name, '$member'(Name/_, Own), Found),
    term_hash(Found, Hash),
    assertz(KB:'$illocute guard'(Hash, Probe, Guard, Id, Use)),
    (   probe(KB, Probe, Common, Ref)
    ->  (   subsumes_term(Common, Own)
        ->  true
        ;   retract(probe(KB, Probe, _, Ref)),
            erase(Ref),
            common(Common, Own, Fewer),
            add_probe(KB, Probe, Tree, Fewer)
        )
    ;   add_probe(KB, Probe, Tree, Own)
    ).

% The names at Guard's revealed positions. Tree lists N-Subtree for each revealed argument.
positions(Guard, Tree) -->
    { functor(Guard, Name, Arity, Type),
      findall(N-_, ( compound(Guard), arg(N, Guard, Part), nonvar(Part) ), Tree)
    },
    [Name/(Arity-Type)],
    parts(Tree, Guard).

parts([], _) --> [].
parts([N-Tree|Trees], Guard) -->
    { arg(N, Guard, Part) },
    positions(Part, Tree),
    parts(Trees, Guard).

common([], [], []).
common([A|As], [B|Bs], [C|Cs]) :-
    ( A == B -> C = A ; true ),
    common(As, Bs, Cs).

add_probe(KB, Probe, Tree, Common) :-
    phrase(tests(Tree, Goal, Common, [], Names, []), Tests),
    joined(Tests, ( term_hash(Names, Key), '$illocute guard'(Key, Probe, Goal, Id, Use) ), Body),
    assertz(KB:('$illocute probe'(Goal, Id, Use) :- Body), Ref),
    assertz(probe(KB, Probe, Common, Ref)).

% Where all of a probe's guards have one name, it matches that. Elsewhere it looks the name up.
tests(Tree, Term, [Known|Common], Rest, [Name|Names], More) -->
    (   { nonvar(Known) }
    ->  { Known = Name/(Arity-Type), functor(Pattern, Name, Arity, Type) },
        [nonvar(Term), Term = Pattern]
    ;   ( { Tree == [] } -> [nonvar(Term)] ; [compound(Term)] ),
        [functor(Term, Name, _, _)]
    ),
    arguments(Tree, Term, Pattern, Common, Rest, Names, More).

arguments([], _, _, Common, Common, Names, Names) --> [].
arguments([N-Tree|Trees], Term, Pattern, Common, Rest, Names, More) -->
    ( { var(Pattern) } -> [arg(N, Term, Argument)] ; { arg(N, Pattern, Argument) } ),
    tests(Tree, Argument, Common, Later, Names, Others),
    arguments(Trees, Term, Pattern, Later, Rest, Others, More).

joined([], Last, Last).
joined([Test|Tests], Last, (Test, Body)) :-
    joined(Tests, Last, Body).

%!  repeats(+KB, +Goal, -Effort) is semidet.
%
%   Goal's shape has now been searched often enough to be worth compiling. Finding a true guard
%   costs several searches, so the shape is the goal without the constants that no rule mentions.

repeats(KB, Goal, Effort) :-
    known_words(KB, Words),
    '$term_size'(Goal, 2000, _),
    acyclic_term(Goal),
    shape(Goal, Words, Shape),
    term_hash(Words-Shape, Hash),
    (   nb_current(illocute_shapes, Table)
    ->  true
    ;   functor(Empty, shapes, 16384),
        nb_setval(illocute_shapes, Empty),
        nb_getval(illocute_shapes, Table)
    ),
    Slot is Hash /\ 16383 + 1,
    arg(Slot, Table, Entry),
    (   nonvar(Entry), Entry >> 8 =:= Hash
    ->  Count is Entry /\ 255 + 1
    ;   Count = 1
    ),
    Next is Hash << 8 \/ (Count mod 256),
    nb_setarg(Slot, Table, Next),
    effort(Count, KB, Effort),
    !.

%!  tried(+KB, +Effort, +Outcome) is det.
%
%   Keep count of the early tries that gave no group, less those that gave one.

tried(KB, Effort, Outcome) :-
    (   Effort == inf
    ->  true
    ;   Outcome == none
    ->  assertz(overran(KB))
    ;   ignore(retract(overran(KB)))
    ).

shape(Term, Words, Shape) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        shapes(Arguments, Words, Shapes),
        Shape = [Name|Shapes]
    ;   var(Term)
    ->  Shape = []
    ;   trie_lookup(Words, Term, _)
    ->  Shape = Term
    ;   Shape = 0
    ).

shapes([], _, []).
shapes([Term|Terms], Words, [Shape|Shapes]) :-
    shape(Term, Words, Shape),
    shapes(Terms, Words, Shapes).

known_words(KB, Words) :-
    vocabulary(KB, Words),
    !.
known_words(KB, Words) :-
    trie_new(Words),
    forall(( trait(Head, KB, defined), \+ operational(KB, Head),
             clause_of(KB, Head, Body, _, _), word(Head-Body, Word)
           ),
           trie_update(Words, Word, true)),
    assertz(vocabulary(KB, Words)).

word(Term, Word) :-
    (   compound(Term)
    ->  arg(_, Term, Argument),
        word(Argument, Word)
    ;   atomic(Term),
        Word = Term
    ).

%!  new_group(+KB, +Example, ?Guard, +Effort, -Id) is semidet.
%
%   Compile the group of Example's guard, which may be given. Fails when there is nothing to unfold,
%   or when that takes more than Effort steps.

new_group(KB, Example, Guard, Effort, Id) :-
    unfoldable(KB, Example),
    \+ note(_, KB, mutates, _),         % copying a term would change what setarg/3 does
    catch(( ( var(Guard) -> guard(KB, Example, Effort, Guard) ; true ),
            group(KB, Guard, Rules, Unfolded)
          ),
          error(representation_error(_), _),
          fail),
    make_room(KB),
    flag(illocute_groups, Id, Id + 1),
    forall('$member'(Head-Body, Rules), add_rule(KB, Id, Head, Body)),
    forall('$member'(Head, Unfolded), assertz(unfolded(Head, KB, Id))),
    assertz(compiled(KB, Id, Guard, 0)),
    index(KB, Guard, Id, none).

add_rule(KB, Id, Head, Body) :-
    code(Body, KB, Code),
    assert_code(last, KB:('$illocute group'(Id, Head) :- Code), _),
    assertz(compiled_rule(KB, Id, Head, Body)).

code('$illocute switch'(Turn), _, Turn) :- !.
code((A, B), KB, (CodeA, CodeB)) :- !,
    code(A, KB, CodeA),
    code(B, KB, CodeB).
code((call(A) ; B), KB, (CodeA, true ; CodeB)) :- !,
    code(A, KB, CodeA),
    code(B, KB, CodeB).
code(Goal, KB, Code) :-
    translate(KB, Goal, Code, _).

%!  keep_group(+KB, +Id, +Saving) is det.
%
%   Saving is how many inferences the group saved on its example.

keep_group(KB, Id, Saving) :-
    (   \+ compiled(KB, Id, _, _)
    ->  true
    ;   Saving > 0
    ->  retract(compiled(KB, Id, Guard, _)),
        assertz(compiled(KB, Id, Guard, Saving)),
        retractall(KB:'$illocute guard'(_, _, _, Id, _)),
        ( setting(KB, compiles) -> use_of(KB, Guard, Use) ; Use = none ),
        index(KB, Guard, Id, Use)
    ;   drop_rules(KB, Id)
    ).

% A full cache loses the quarter of its groups that save least, oldest first.
make_room(KB) :-
    (   predicate_property(KB:'$illocute guard'(_, _, _, _, _), number_of_clauses(Count)),
        max_groups(Most),
        Count >= Most
    ->  findall(Saving-Id, compiled(KB, Id, _, Saving), Groups),
        sort(0, @>=, Groups, Ranked),
        Kept is Most * 3 // 4,
        forall(( length(Best, Kept), '$append'(Best, Rest, Ranked), '$member'(_-Id, Rest) ),
               drop_group(KB, Id))
    ;   true
    ).

%!  forget_groups(+KB, ?Goal) is det.
%
%   Drop the groups that unfolded Goal's predicate, or all of them if Goal is unbound.

forget_groups(KB, Goal) :-
    (   var(Goal)
    ->  drop_groups(KB)
    ;   forall(unfolded(Goal, KB, Id), drop_group(KB, Id))
    ).

drop_groups(KB) :-
    forall(compiled(KB, Id, _, _), drop_group(KB, Id)),
    retractall(probe(KB, _, _, _)),
    retractall(KB:'$illocute probe'(_, _, _)),
    retractall(vocabulary(KB, _)),
    retractall(overran(KB)).

drop_group(KB, Id) :-
    drop_rules(KB, Id),
    retractall(KB:'$illocute guard'(_, _, _, Id, _)),
    retractall(compiled(KB, Id, _, _)),
    retractall(unfolded(_, KB, Id)).

drop_rules(KB, Id) :-
    retractall(KB:'$illocute group'(Id, _)),
    retractall(compiled_rule(KB, Id, _, _)).
