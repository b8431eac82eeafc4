:- module(illocute_groups,
          [ compiled/3,                 % ?KB, ?Id, ?Group
            offered/3,                  % ?KB, ?Id, ?Use
            guard_of/4,                 % ?KB, ?Id, ?Guard, ?Name
            has_group/3,                % +KB, +Guard, +Tests
            add_group/3,                % +KB, +Group, -Id
            entry/4,                    % +KB, +Id, ?Goal, -Code
            offer_group/3,              % +KB, +Id, +Use
            drop_group/2,               % +KB, +Id
            forget_groups/2,            % +KB, ?Goal
            drop_groups/1               % +KB
          ]).
:- use_module(asserting).
:- use_module(base).
:- use_module(budget).
:- use_module(shapes).
:- use_module(translate).
:- autoload(library(apply), [maplist/3, partition/4]).
:- autoload(reduce, [accessor/3, unfoldable/2]).
:- autoload(residual, [has_goals/4]).
:- autoload(rows, [with_row_shared/3]).
:- autoload(tabulate, [table_code/3, table_key/2]).

/** <module> The cache of compiled groups

A group is group(Guard, Tests, Rules, Depends), from unfold.pl, or a table, from tabulate.pl. It is
found by KB:'$illocute probe'(Goal, Values, Use), and Use is use(How, Id, Account, Saving, Fit). How
is run(Code), or what weighing.pl would have found. Saving is the seconds that each use spares. Fit is
`wide` if a narrower guard might do better, and otherwise `close`.

Guards that reveal the same positions share a probe: a clause that hashes the names which a goal has
there, and so finds the guard. Prolog's own deep indexing would scan them.
*/

:- dynamic compiled/3, offered/3, probe/4, unfolded/3, owned/3, guard_of/4.

max_groups(4000).
max_tables_of_a_shape(32).

%!  guard_of(?KB, ?Id, ?Guard, ?Name) is nondet.
%!  has_group(+KB, +Guard, +Tests) is semidet.
%
%   Name is the same for groups that have the same guard and tests.

has_group(KB, Guard, Tests) :-
    variant_sha1(Guard-Tests, Name),
    guard_of(KB, _, _, Name),
    !.

%!  add_group(+KB, +Group, -Id) is det.
%!  entry(+KB, +Id, ?Goal, -Code) is det.
%!  offer_group(+KB, +Id, +Use) is det.
%
%   Code proves Goal by the group's rules. No goal finds them until it is offered. Use is
%   use(Saving, Fit, Why), and Why is `met` for a table that nobody asked for.

add_group(KB, Group, Id) :-
    dynamic([KB:'$illocute table'/3, KB:'$illocute tabled'/1,
             KB:'$illocute guard'/4, KB:'$illocute switch'/1]),
    Turn = ( '$illocute switch'(Switch) :- illocute_support:switch(Switch) ),
    ( clause(KB:'$illocute switch'(_), _) -> true ; assertz(KB:Turn) ),
    make_room(KB),
    flag(illocute_groups, Id, Id + 1),
    assertz(compiled(KB, Id, Group)),
    ( Group = group(Own, Tests, _, _) -> Fitting = Own-Tests ; arg(1, Group, Own), Fitting = Group ),
    variant_sha1(Fitting, Name),
    assertz(guard_of(KB, Id, Own, Name)),
    (   Group = group(Guard, _, Rules, Depends)
    ->  forall('$member'(Head, Depends), assertz(unfolded(Head, KB, Id))),
        slot(KB, Id, Slot),
        entry(KB, Id, Guard, Entry),
        own(KB, Id, Entry),
        findall(Clause, ( '$member'(Rule, Rules), linked_rule(Rule, KB-Id-Slot, Guard-Entry, Clause) ), All),
        partition(has_head(Entry), All, Entries, Others),
        ( with_row_shared(KB, Entries, Shared) -> true ; Shared = Entries ),
        forall(( '$member'(Clause, Shared) ; '$member'(Clause, Others) ), add_code(KB, Id, Clause))
    ;   true
    ).

% A predicate's name is never freed, so the names of dropped groups are used again.
slot(KB, Id, Slot) :-
    (   owned(Id, KB, slot(Slot))
    ->  true
    ;   ( retract(owned(free, KB, slot(Slot))) -> true ; Slot = Id ),
        assertz(owned(Id, KB, slot(Slot)))
    ).

entry(KB, Id, Goal, Code) :-
    compiled(KB, Id, group(Guard, _, _, _)),
    term_variables(Guard, Arguments),
    slot(KB, Id, Slot),
    named(Slot, entry-0, Arguments, Code),
    Goal = Guard.

named(Slot, _-Number, Arguments, Goal) :-
    atomic_list_concat(['$illocute rule', Slot, Number], ' ', Name),
    Goal =.. [Name|Arguments].

own(KB, Id, Goal) :-
    skeleton(Goal, Head),
    functor(Head, Name, Arity),
    ( owned(Id, KB, Head) -> true ; dynamic(KB:Name/Arity), assertz(owned(Id, KB, Head)) ).

linked_rule(rule(Written, Body, _), Group, Guard-Entry, Head-Linked) :-
    ( Written = '$illocute entry'(Guard) -> Head = Entry ; linked(Written, Group, Head) ),
    linked(Body, Group, Linked).

has_head(Model, Head-_) :-
    functor(Model, Name, _),
    functor(Head, Name, _).

add_code(KB, Id, Clause) :-
    (   Clause = Head-Body
    ->  translate(KB, Body, Calling, _),
        switching(Calling, Code)
    ;   Clause = (Head :- Code)
    ),
    own(KB, Id, Head),
    assert_code(last, KB:(Head :- Code), _).

% translate/4 takes a switch for a call, and so guards it as it would an uncertain goal.
switching(Calling, Code) :-
    (   var(Calling)
    ->  Code = Calling
    ;   Calling = '$illocute switch'(Switch)
    ->  Code = illocute_support:switch(Switch)
    ;   Calling = Module:Goal, atom(Module)
    ->  Code = Module:Inner,
        switching(Goal, Inner)
    ;   has_goals(Calling, Goals, Code, New)
    ->  maplist(switching, Goals, New)
    ;   Code = Calling
    ).

% The rules get their names, and an accessor gives way to its row.
linked(Goal, Group, Linked) :-
    Group = KB-Id-Slot,
    (   Goal = '$illocute rule'(Label, Arguments)
    ->  named(Slot, Label, Arguments, Linked)
    ;   trait(Goal, KB, defined)
    ->  (   unfoldable(KB, Goal), accessor(KB, Goal, Lookup)
        ->  skeleton(Goal, Head),
            assertz(unfolded(Head, KB, Id)),
            Linked = Lookup
        ;   Linked = Goal
        )
    ;   has_goals(Goal, Parts, Linked, New)
    ->  linked_all(Parts, Group, New)
    ;   Linked = Goal
    ).

linked_all([], _, []).
linked_all([Goal|Goals], Group, [Linked|Rest]) :-
    ( var(Goal) -> Linked = Goal ; linked(Goal, Group, Linked) ),
    linked_all(Goals, Group, Rest).

offer_group(KB, Id, Use) :-
    compiled(KB, Id, Group),
    assertz(offered(KB, Id, Use)),
    Use = use(Saving, Fit, _),
    account(KB, Account),
    (   Group = group(Guard, Tests, _, _)
    ->  entry(KB, Id, Guard, Code),
        index(KB, Id, Guard, Tests, use(run(Code), Id, Account, Saving, Fit))
    ;   offer_table(KB, Id, Group, use(_, Id, Account, Saving, Fit))
    ).

offer_table(KB, Id, Table, Use) :-
    Table = table(Goal, _, Objects, _, _, _, Found),
    arg(1, Use, Found),
    table_key(Table, Key),
    findall(Rival, owned(Rival, KB, key(Key)), Rivals),
    ( max_tables_of_a_shape(Most), length(Rivals, Most) -> Rivals = [Oldest|_], drop_group(KB, Oldest) ; true ),
    table_code(KB, Table, Tests),
    assertz(KB:('$illocute table'(Key, Objects, Given) :- Tests, Given = Use), Ref),
    assertz(KB:'$illocute tabled'(Goal), Sieve),
    assertz(owned(Id, KB, clause(Sieve))),
    assertz(owned(Id, KB, key(Key))),
    assertz(owned(Id, KB, clause(Ref))),
    skeleton(Goal, Head),
    (   clause(KB:'$illocute probe'(Head, _, _), _)
    ->  true
    ;   assertz(KB:('$illocute probe'(Head, Values, Any) :- illocute_tabulate:table_for(KB, Head, Values, Any)))
    ).

index(KB, Id, Guard, Tests, Use) :-
    phrase(positions(Guard, Tree), Own),
    Use = use(_, _, _, _, Fit),
    Own = [Predicate|_],
    variant_sha1(Predicate-Tree-Fit, Probe),
    findall(Name, '$member'(Name/_, Own), Found),
    term_hash(Found, Hash),
    joined(Tests, true, Body),
    assertz(KB:('$illocute guard'(Hash, Probe, Guard, Use) :- Body), Clause),
    assertz(owned(Id, KB, clause(Clause))),
    (   probe(KB, Probe, Common, Ref)
    ->  (   subsumes_term(Common, Own)
        ->  true
        ;   retract(probe(KB, Probe, _, Ref)),
            erase(Ref),
            common(Common, Own, Fewer),
            add_probe(KB, Probe, Tree, Fewer, Fit)
        )
    ;   add_probe(KB, Probe, Tree, Own, Fit)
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

add_probe(KB, Probe, Tree, Common, Fit) :-
    phrase(tests(Tree, Goal, Common, [], Names, []), [_, Goal = Goal0|Tests]),
    Goal = Goal0,
    (   ground(Names)
    ->  term_hash(Names, Key), Last = Guard
    ;   Last = ( term_hash(Names, Key), Guard )
    ),
    Guard = '$illocute guard'(Key, Probe, Goal, Use),
    joined(Tests, Last, Body),
    ( Fit == close -> End = first ; End = last ),
    assert_at(End, KB:('$illocute probe'(Goal, _, Use) :- Body), Ref),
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

% A full cache loses the quarter of its groups that save least, oldest first.
make_room(KB) :-
    (   predicate_property(KB:'$illocute guard'(_, _, _, _), number_of_clauses(Guards)),
        predicate_property(KB:'$illocute table'(_, _, _), number_of_clauses(Tables)),
        max_groups(Most),
        Guards + Tables >= Most
    ->  findall(Saving-Id, offered(KB, Id, use(Saving, _, _)), Groups),
        sort(0, @>=, Groups, Ranked),
        Kept is Most * 3 // 4,
        forall(( length(Best, Kept), '$append'(Best, Rest, Ranked), '$member'(_-Id, Rest) ),
               drop_group(KB, Id))
    ;   true
    ).

%!  forget_groups(+KB, ?Goal) is det.
%
%   Drop the groups that rest on the clauses of Goal's predicate, or all of them if Goal is unbound.

forget_groups(KB, Goal) :-
    (   var(Goal)
    ->  drop_groups(KB)
    ;   forall(unfolded(Goal, KB, Id), drop_group(KB, Id)),
        (   was_fixed(KB, Goal)
        ->  forall(owned(Id, KB, key(_)), drop_group(KB, Id)),
            forget_words(KB)
        ;   true
        )
    ).

drop_groups(KB) :-
    forall(compiled(KB, Id, _), drop_group(KB, Id)),
    retractall(probe(KB, _, _, _)),
    retractall(KB:'$illocute probe'(_, _, _)),
    forget_words(KB).

drop_group(KB, Id) :-
    forall(retract(owned(Id, KB, Owned)), released(Owned, KB)),
    retractall(compiled(KB, Id, _)),
    retractall(offered(KB, Id, _)),
    retractall(guard_of(KB, Id, _, _)),
    retractall(unfolded(_, KB, Id)).

released(slot(Slot), KB) :- !,
    assertz(owned(free, KB, slot(Slot))).
released(key(_), _) :- !.
released(clause(Ref), _) :- !,
    erase(Ref).
released(Head, KB) :-
    retractall(KB:Head).
