:- module(illocute_theory,
          [ define/2,                   % +KB, +Goal
            undefine/2,                 % +KB, +Head
            definable/1,                % +Head
            declare/3,                  % +KB, +Goal, +Trait
            add_clause/5,               % +KB, +End, +Head, +Body, +About
            add_clause/6,               % +KB, +End, +Head, +Body, +About, -Ref
            add_data/3,                 % +KB, +Head, +Facts
            keep/2,                     % +KB, +Item
            drop_kept/2,                % +KB, +Item
            erase_clause/3,             % +KB, +Head, +Ref
            erasing/3,                  % +KB, +Clauses, :Goal
            code/6,                     % +KB, +Head, +Body, +Switch, -Code, -Notes
            make_careful/3,             % +KB, +Setting, +Heads
            make_careful/2,             % +KB, +Setting
            install_layers/3,           % +KB, +Head, +Extra
            layers/3,                   % +KB, +Goal, -Layers
            written/3,                  % +KB, +Ref, -Clause
            as_written/4,               % +KB, +Head, +Body, -Written
            relink_where/2,             % +KB, +Note
            follow_det/1,               % +KB
            rewind/2                    % +KB, +Version
          ]).
:- reexport(annotations, [switch_goal/4]).
:- use_module(annotations, [is_choice/1]).
:- use_module(asserting).
:- use_module(base).
:- reexport(base, [built_in/1]).
:- use_module(faults).
:- use_module(graph).
:- use_module(translate).
:- use_module(versions).
:- autoload(modules, [resolved/4]).

/** <module> Changing a knowledge base's clauses */

:- meta_predicate erasing(+, +, 0).

%!  define(+KB, +Goal) is det.
%
%   Goal's predicate is the knowledge base's own from now on, even if a library has the name.

define(KB, Goal) :-
    (   callable(Goal),
        trait(Goal, KB, defined)
    ->  true
    ;   definable(Goal),
        functor(Goal, Name, Arity),
        dynamic(KB:Name/Arity),
        declare(KB, Goal, defined),
        skeleton(Goal, Head),
        relink_where(KB, library(Head)),
        relink_where(KB, assumes(Head)),
        ( sub_atom(Name, _, _, 0, '_expansion') -> set(KB, expands) ; true )
    ).

%!  undefine(+KB, +Head) is det.
%
%   Head's predicate, which is dynamic and has no clauses, is no longer known.

undefine(KB, Head) :-
    forall('$member'(Trait, [dynamic, defined]), redeclare(declared(Trait), KB, Head)).

definable(Head) :-
    (   ( \+ callable(Head) ; Head = [_|_] ; is_dict(Head) ; compound(Head), \+ arg(_, Head, _) )
    ->  fault(error, "~w cannot be a fact or the head of a rule", [term(Head)])
    ;   compound(Head), compound_name_arity(Head, '.', 2)
    ->  fault(error, "~w is a call on a dict: put a space after a full stop that ends a clause", [term(Head)])
    ;   Head = (_ ; _)
    ->  fault(error, "a head cannot be a disjunction: write ~w as separate clauses", [term(Head)])
    ;   ( Head = _:_ ; internal(Head) )
    ->  fault(refused, "~w belongs to another module", [term(Head)])
    ;   built_in(Head)
    ->  fault(error, "~w is built into Prolog and cannot be redefined", [name(Head)])
    ;   true
    ).

%!  declare(+KB, +Goal, +Trait) is det.

declare(KB, Goal, Trait) :-
    skeleton(Goal, Head),
    (   trait(Head, KB, Trait)
    ->  true
    ;   assertz(trait(Head, KB, Trait)),
        record(KB, Head, declared(Trait)),
        (   layer(Trait, _)
        ->  install_layers(KB, Head, [])
        ;   Trait == det
        ->  '$set_predicate_attribute'(KB:Head, det, true)
        ;   true
        )
    ).

%!  follow_det(+KB) is det.
%
%   Prolog itself checks a `det` predicate, and must be told when the declaration has been undone.

follow_det(KB) :-
    forall(( current_predicate(KB:Name/Arity),
             functor(Head, Name, Arity),
             ( trait(Head, KB, det) -> Det = true ; predicate_property(KB:Head, det), Det = false )
           ),
           '$set_predicate_attribute'(KB:Head, det, Det)).

%!  keep(+KB, +Item) is det.
%!  drop_kept(+KB, +Item) is det.
%
%   Change what kept/2 gives.

keep(KB, Item) :-
    (   \+ \+ kept(KB, Item)
    ->  true
    ;   add_data(KB, '$illocute kept'(_), ['$illocute kept'(Item)])
    ).

drop_kept(KB, Item) :-
    forall(clause(KB:'$illocute kept'(Item), _, Ref), erase_clause(KB, '$illocute kept'(_), Ref)).

%!  add_data(+KB, +Head, +Facts) is det.
%
%   Add ground, certain facts of the predicate Head, which is already defined.

add_data(KB, Head, Facts) :-
    assert_all(Facts, KB),
    length(Facts, Count),
    record(KB, Head, added(last, Count)).

assert_all([], _).
assert_all([Fact|Facts], KB) :-
    assertz(KB:Fact),
    assert_all(Facts, KB).

%!  add_clause(+KB, +End, +Head, +Body, +About) is det.
%!  add_clause(+KB, +End, +Head, +Body, +About, -Ref) is det.
%
%   End is `first` or `last`.

add_clause(KB, End, Head, Body, About) :-
    add_clause(KB, End, Head, Body, About, _).

add_clause(KB, End, Head, Body, About, Ref) :-
    link(KB, End, Head, Body, About, Ref),
    record(KB, Head, added(End, 1)),
    ( End == first -> intercept_first(KB, Head) ; true ).

intercept_first(KB, Goal) :-
    skeleton(Goal, Head),
    layers(KB, Head, Layers),
    replace_layers(KB, Head, []),
    replace_layers(KB, Head, Layers).

link(KB, End, Head, Body, about(certain, _, _), Ref) :-
    Body == true,
    ground(Head),
    !,
    assert_at(End, KB:Head, Ref).
link(KB, End, Head, Given, About, Ref) :-
    About = about(Switch, Place, _),
    as_written(KB, Head, Given, Written),
    located(Place, code(KB, Head, Written, Switch, Code, Notes)),
    ( memberchk(resolves, Notes) -> resolve(KB, Head, Written, Body) ; Body = Written ),
    assert_code(End, KB:(Head :- Code), Ref),
    assertz(source(Ref, Head, Body, About)),
    skeleton(Head, Predicate),
    ( is_rule(Head, Body), \+ has_rules(Predicate, KB) -> assertz(has_rules(Predicate, KB)) ; true ),
    findall(Note, clause_note(Head, Body, Switch, Notes, Note), All),
    sort(All, Distinct),
    forall('$member'(Note, Distinct), noted(KB, Predicate, Note, Ref)).

%!  as_written(+KB, +Head, +Body, -Written) is det.
%
%   The source of a clause in a module has its names resolved. Written is the body before that.

as_written(KB, Head, Body, Written) :-
    (   \+ \+ KB:'$illocute written'(_, _, _),
        copy_term_nat(Head-Body, Plain),
        variant_sha1(Plain, Key),
        KB:'$illocute written'(Key, Head-Body, Found)
    ->  Written = Found
    ;   Written = Body
    ).

resolve(KB, Head, Written, Body) :-
    resolved(KB, Written, Body, _),
    copy_term_nat(Head-Body, Plain),
    variant_sha1(Plain, Key),
    (   KB:'$illocute written'(Key, _, _)
    ->  true
    ;   assertz(KB:'$illocute written'(Key, Head-Body, Written))
    ).

%!  code(+KB, +Head, +Body, +Switch, -Code, -Notes) is det.

code(_, _, Body, certain, true, []) :-
    Body == true,
    !.
code(KB, Head, Body, Switch, Code, Notes) :-
    (   Switch == certain
    ->  translate(KB, Body, Code, Notes)
    ;   switch_goal(Switch, Head, Body, Turn),
        translate(KB, Body, Inner, Notes),
        (   memberchk(cut, Notes)
        ->  before_cuts(Inner, (Turn, illocute_support:assuming_nothing("a cut")), Guarded)
        ;   Guarded = Inner
        ),
        Code = (Guarded, Turn)
    ).

% An uncertain clause that cuts would hide the later ones only when its switch is on.
before_cuts(!, Check, (Check, !)) :- !.
before_cuts(Code, Check, Guarded) :-
    Code =.. [Name, A, B],
    memberchk(Name, [',', ;, ->, *->]),
    !,
    before_cuts(A, Check, GuardedA),
    before_cuts(B, Check, GuardedB),
    Guarded =.. [Name, GuardedA, GuardedB].
before_cuts(Code, _, Code).

clause_note(_, _, switch(_, _, _), _, uncertain).
clause_note(_, _, Switch, _, choice) :-
    is_choice(Switch).
clause_note(_, _, _, Notes, Note) :-
    '$member'(Found, Notes),
    (   compound(Found)
    ->  Found =.. [Name, Goal|Rest],
        skeleton(Goal, Predicate),
        Note =.. [Name, Predicate|Rest]
    ;   Note = Found
    ).
clause_note(Head, Body, _, Notes, stalls(Predicate)) :-
    stalling(Body, Head, [], Goal),
    once(( '$member'(calls(Called, _), Notes), Called == Goal )),
    skeleton(Goal, Predicate).

% Goal is given nothing but whole arguments of the head, so calling it makes no progress.
stalling(Body, Head, Before, Goal) :-
    callable(Body),
    (   Body = (A, B)
    ->  ( stalling(A, Head, Before, Goal) ; stalling(B, Head, A-Before, Goal) )
    ;   Body = (A ; B)
    ->  ( stalling(A, Head, Before, Goal) ; stalling(B, Head, Before, Goal) )
    ;   Goal = Body,
        Goal =.. [_|Arguments],
        Head =.. [_|Given],
        term_variables(Head-Before, Seen),
        forall('$member'(Argument, Arguments),
               ( among(Given, Argument) ; var(Argument), \+ among(Seen, Argument) ))
    ).

noted(KB, Head, Note, Ref) :-
    assertz(note(Head, KB, Note, Ref)),
    (   ( Note = calls(Other, _) ; Note = changes(Other) )
    ->  mark(KB, Other, mentioned)
    ;   Note = stalls(Other),
        \+ trait(Head, KB, loops),
        stalls_back(KB, Other, Head)
    ->  mark(KB, Head, loops),
        install_layers(KB, Head, [])
    ;   true
    ).

stalls_back(KB, Other, Head) :-
    (   Other =@= Head
    ->  true
    ;   trait(Head, KB, mentioned),
        stalled(KB, Other, Reached),
        \+ \+ memberchk(Head, Reached)
    ).

%!  erase_clause(+KB, +Head, +Ref) is det.

erase_clause(KB, Head, Ref) :-
    (   recording,
        Head \= '$illocute norm'(_, _, _)
    ->  written(KB, Ref, Clause),
        nth_clause(_, Position, Ref),
        ( layers(KB, Head, []) -> Nth = Position ; Nth is Position - 1 ),
        record(KB, Head, removed(Nth, Clause))
    ;   true
    ),
    unlink(Ref).

%!  erasing(+KB, +Clauses, :Goal) is det.
%
%   Goal erases the Head-Body pairs in Clauses. Finding a clause's position takes as long as copying
%   a hundredth of its predicate, so if they are many, the predicates are recorded whole.

erasing(KB, Clauses, Goal) :-
    (   length(Clauses, Count), Count > 200,
        recording
    ->  findall(Head, '$member'(Head-_, Clauses), Heads),
        forall(predicate_of(Heads, KB, Head),
               ( clauses(KB, Head, Before), record(KB, Head, replaced(Before)) )),
        unrecorded(Goal)
    ;   call(Goal)
    ),
    findall(Head, ( '$member'(Head-Body, Clauses), is_rule(Head, Body) ), Ruled),
    forall(( predicate_of(Ruled, KB, Head), \+ rule_of(KB, Head, _, _) ), retractall(has_rules(Head, KB))).

predicate_of(Goals, KB, Head) :-
    predicates_of(Goals, Heads),
    '$member'(Head, Heads),
    trait(Head, KB, defined).

clauses(KB, Head, Clauses) :-
    findall(clause(Head, Body, About), clause_of(KB, Head, Body, About, _), Clauses).

written(KB, Ref, clause(Head, Body, About)) :-
    (   source(Ref, Head, Body, About)
    ->  true
    ;   clause(KB:Head, Body, Ref),
        About = about(certain, nowhere, [])
    ).

unlink(Ref) :-
    (   retract(source(Ref, _, _, _))
    ->  retractall(note(_, _, _, Ref))
    ;   true
    ),
    erase(Ref).

% Translate a predicate again, after applying Change to the list of its clauses.
relink(KB, Head, Change) :-
    clauses(KB, Head, Old),
    forall(clause_of(KB, Head, _, _, Ref), unlink(Ref)),
    retractall(has_rules(Head, KB)),
    call(Change, Old, New),
    forall('$member'(clause(H, B, A), New), link(KB, last, H, B, A, _)).

%!  relink_where(+KB, +Note) is det.

relink_where(KB, Note) :-
    findall(Head, note(Head, KB, Note, _), Found),
    predicates_of(Found, Heads),
    forall('$member'(Head, Heads), relink(KB, Head, =)).

%!  make_careful(+KB, +Setting) is det.
%
%   Setting is `careful`, for tables, or `uncertain`, which is careful of intervals too.

make_careful(KB, Setting) :-
    (   setting(KB, Setting)
    ->  true
    ;   set(KB, careful),
        set(KB, Setting),
        relink_where(KB, sensitive)
    ).

%!  make_careful(+KB, +Setting, +Heads) is det.
%
%   The same for one call, in which only the predicates Heads can meet what needs the care.

make_careful(KB, Setting, Heads) :-
    set(KB, careful),
    set(KB, Setting),
    forall(( '$member'(Head, Heads), \+ \+ note(Head, KB, sensitive, _) ), relink(KB, Head, =)).

%!  layers(+KB, +Goal, -Layers) is det.
%!  install_layers(+KB, +Head, +Extra) is det.
%
%   A first clause can hand every call of a predicate to layers.pl. Layers lists what is to be
%   done there, outermost first: those that the predicate's traits call for, and Extra.

layers(KB, Goal, Layers) :-
    (   trait(Goal, KB, layers(Found))
    ->  Layers = Found
    ;   Layers = []
    ).

install_layers(KB, Goal, Extra) :-
    skeleton(Goal, Head),
    findall(Layer, ( trait(Head, KB, Trait), layer(Trait, Layer) ), Own, Extra),
    findall(Layer, wanted(Own, Layer), Layers),
    replace_layers(KB, Head, Layers).

layer(table(Modes), table(Modes)).
layer(best_proof, best).
layer(loops, watch(always)).

wanted(Own, Layer) :-
    (   memberchk(table(Modes), Own)
    ->  ( Layer = best, memberchk(best, Own) ; Layer = table(Modes) )
    ;   ( Layer = watch(_) ; Layer = spy ; Layer = memo ; Layer = best ),
        memberchk(Layer, Own)
    ).

replace_layers(KB, Head, Layers) :-
    layers(KB, Head, Old),
    (   Old == Layers
    ->  true
    ;   retractall(trait(Head, KB, layers(_))),
        (   Layers == []
        ->  once(retract(KB:(Head :- illocute_layers:intercepts, _)))
        ;   assertz(trait(Head, KB, layers(Layers))),
            (   Old == []
            ->  asserta(KB:(Head :- illocute_layers:intercepts, !, illocute_layers:enter(KB, Head)))
            ;   true
            )
        )
    ).

%!  rewind(+KB, +Version) is det.
%
%   Undo the later edits: for a while inside a snapshot, or for good as an edit of its own.

rewind(KB, Version) :-
    findall(Name/Arity-Change,
            ( undo(KB, Later, Head, Change), Later > Version, functor(Head, Name, Arity) ),
            Changes),
    forall(changed(Changes, Head, Change), redeclare(Change, KB, Head)),
    sort(1, @<, Changes, Predicates),
    forall(changed(Predicates, Head, _),
           ( findall(Change, changed(Changes, Head, Change), Own),
             relink(KB, Head, replace(KB, Head, Own))
           )).

changed(Changes, Head, Change) :-
    '$member'(Name/Arity-Change, Changes),
    functor(Head, Name, Arity).

redeclare(declared(Trait), KB, Head) :- !,
    retractall(trait(Head, KB, Trait)),
    record(KB, Head, undeclared(Trait)),
    install_layers(KB, Head, []),
    ( Trait == defined -> relink_where(KB, calls(Head, _)) ; true ).
redeclare(undeclared(Trait), KB, Head) :- !,
    ( Trait == defined -> define(KB, Head) ; declare(KB, Head, Trait) ).
redeclare(_, _, _).

replace(KB, Head, Changes, After, Before) :-
    undone(Changes, After, Before),
    record(KB, Head, replaced(After)).
