:- module(illocute_annotations,
          [ annotated/3,                % +Clause, +Place, -Clauses
            switch_goal/4,              % +Switch, +Head, +Body, -Goal
            turned/3,                   % +Turn, +Body, -Proof
            general_turn//2,            % +Turn, +Proof
            is_choice/1,                % +Switch
            matches_switch/2,           % +Given, +Switch
            written_heads/2             % +Switch, -Heads
          ]).
:- use_module(faults).
:- use_module(support).
:- use_module(weights).
:- set_module(base(system)).

/** <module> The intervals written on a clause, and the switches that they stand for

A clause's Switch is `certain`, or switch(Id-Place, Belief, Plausibility). Id is a number if the
clause has one head and a constant interval. An annotated disjunction becomes one clause for each
head. These, and a clause that computes its interval, have the Id

    choice(Number, Index, Hash, Variables, Weights, Written)

Index counts the heads from 1, Hash identifies the clause as written, and Variables are those of all
its heads. Weights is constant(Slack) or computed(Intervals). The first head keeps all of them as
Written. A computed switch has the bounds 0 and 1 until its body has run.
*/

:- op(700, xfx, ::).

%!  annotated(+Clause, +Place, -Clauses) is det.
%
%   Clauses has a pair Plain-Switch for each head of Clause.

annotated(Clause, Place, Clauses) :-
    (   nonvar(Clause),
        marked(Clause, Heads, Head, Plain)
    ->  alternatives(Heads, Intervals, Alternatives),
        flag(illocute_switches, Number, Number + 1),
        (   Intervals = [Interval],
            ground(Interval)
        ->  bounds(Interval, Belief-Plausibility),
            Alternatives = [Head],
            ( Belief =:= 1 -> Switch = certain ; Switch = switch(Number-Place, Belief, Plausibility) ),
            Clauses = [Plain-Switch]
        ;   Intervals = [_, _|_],
            '$member'(Rule, Alternatives), compound(Rule), compound_name_arity(Rule, Neck, 2),
            memberchk(Neck, [:-, -->, =>])
        ->  fault(error, "the heads of an annotated disjunction share one body, which follows them all", [])
        ;   weights(Intervals, Alternatives-Plain, Bounds, Weights),
            variant_sha1(Clause, Hash),
            term_variables(Alternatives, Variables),
            Choice = choice(Number, Hash, Variables, Weights, Place),
            choices(Alternatives, Bounds, 1, Heads, Choice, Head-Plain, Clauses)
        )
    ;   Clauses = [Clause-certain]
    ).

% Plain is the clause with Head in place of its annotated Heads.
marked((Heads :- Body), Heads, Head, (Head :- Body)) :- !,
    has_interval(Heads).
marked((Heads --> Body), Heads, Head, (Head --> Body)) :- !,
    has_interval(Heads).
marked(Heads, Heads, Head, Head) :-
    has_interval(Heads).

has_interval(Heads) :-
    nonvar(Heads),
    ( Heads = (First ; _) -> nonvar(First) ; First = Heads ),
    ( First = (_ :: _) -> true ; First = ::\+(_, _) ).

alternatives(Heads, [Interval|Intervals], [Head|Alternatives]) :-
    (   subsumes_term((_ ; _), Heads)
    ->  Heads = (First ; Others),
        alternative(First, Interval, Head),
        alternatives(Others, Intervals, Alternatives)
    ;   alternative(Heads, Interval, Head),
        Intervals = [], Alternatives = []
    ).

alternative(Marked, Interval, Head) :-
    (   nonvar(Marked),
        ( Marked = ::\+(_, Denied) ; subsumes_term(_ :: (\+ _), Marked), Marked = (_ :: (\+ Denied)) )
    ->  fault(refused, "the negated head ~w is not supported; give that clause a head of its own, \c
                        and negate it in the other clauses' bodies", [term(\+ Denied)])
    ;   subsumes_term(_ :: _, Marked)
    ->  Marked = (Interval :: Head)
    ;   fault(error, "each head of an annotated disjunction needs a probability, and ~w has none",
              [term(Marked)])
    ).

weights(Intervals, Clause, Bounds, Weights) :-
    (   ground(Intervals)
    ->  exclusive(Intervals, Bounds, Slack),
        Weights = constant(Slack)
    ;   term_variables(Clause, Bindable),
        term_variables(Bindable-Intervals, Bindable)
    ->  findall(0.0-1.0, '$member'(_, Intervals), Bounds),
        Weights = computed(Intervals)
    ;   fault(error, "a probability has a variable that appears nowhere else in its clause", [])
    ).

choices([], [], _, _, _, _, []).
choices([Head|Heads], [Belief-Plausibility|Bounds], Index, Written, Choice, Template,
        [Plain-switch(Id-Place, Belief, Plausibility)|Clauses]) :-
    Choice = choice(Number, Hash, Variables, Weights, Place),
    Id = choice(Number, Index, Hash, Variables, Weights, Written),
    with_head(Template, Head, Plain),
    Next is Index + 1,
    choices(Heads, Bounds, Next, [], Choice, Template, Clauses).

with_head(Hole-Clause, Head, Plain) :-
    (   Clause == Hole
    ->  Plain = Head
    ;   Clause =.. [Neck, _, Body],
        Plain =.. [Neck, Head, Body]
    ).

%!  is_choice(+Switch) is semidet.
%
%   The clause has several heads, or computes its interval.

is_choice(Switch) :-
    written_heads(Switch, _).

%!  written_heads(+Switch, -Heads) is semidet.
%
%   Heads is what stood before a choice's body, or [] for any of its heads but the first.

written_heads(switch(choice(_, _, _, _, _, Heads)-_, _, _), Heads).

%!  matches_switch(+Given, +Switch) is semidet.
%
%   Removing a clause with the switch Given can mean the same clause with Switch. An annotated
%   disjunction goes only as a whole.

matches_switch(certain, Switch) :-
    \+ ( written_heads(Switch, Heads), Heads \= (_ :: _) ).
matches_switch(switch(Given-_, Belief, Plausibility), switch(Id-_, Belief, Plausibility)) :-
    (   Given = choice(_, Index, Hash, _, _, _)
    ->  Id = choice(_, Index, Hash, _, _, _)
    ;   integer(Id)
    ).

%!  switch_goal(+Switch, +Head, +Body, -Goal) is det.
%
%   Goal, called after Body, adds this instance of the clause to the support.

switch_goal(certain, _, _, true).
switch_goal(switch(Id-Place, Belief, Plausibility), Head, Body, Goal) :-
    (   Id = choice(Number, Index, _, Shared, Weights, _),
        Weights \= computed([_])
    ->  local(Shared, Head-Body, Local),
        (   Weights = constant(Slack)
        ->  Goal = illocute_annotations:choose(Literal),
            Literal = choice(Number-Place, Shared-Local, Index, Head, Belief, Plausibility, Slack)
        ;   Weights = computed(Intervals),
            Goal = illocute_annotations:compute(Intervals, Literal),
            Literal = choice(Number-Place, Shared-Local, Index, Head, _, _, _)
        )
    ;   local(Head, Body, Local),
        (   Id = choice(Number, _, _, _, computed(Intervals), _)
        ->  Goal = illocute_annotations:compute(Intervals, switch(Number-Place, Head-Local, _, _))
        ;   Goal = illocute_support:switch(switch(Id-Place, Head-Local, Belief, Plausibility))
        )
    ).

local(Head, Body, Local) :-
    term_variables(Head, Shared),
    term_variables(Shared-Body, All),
    '$append'(Shared, Local, All).

%!  turned(+Turn, +Body, -Proof) is det.
%
%   Call a clause's switch goal. Proof is the proof of its Body, which for a computed switch is wrapped
%   as computed(Intervals, [Belief, Plausibility], Body).

turned(Turn, Body, Proof) :-
    call(Turn),
    (   Turn = _:compute(Intervals, Literal)
    ->  as_switch(Literal, switch(_, _, Belief, Plausibility)),
        Proof = computed(Intervals, [Belief, Plausibility], Body)
    ;   Proof = Body
    ).

%!  general_turn(+Turn, +Proof)// is det.
%
%   The steps of generalize.pl for a fresh switch goal. A rule keeps the values that were computed.

general_turn(true, _) --> [].
general_turn(_:Turn, Proof) -->
    (   { Turn = compute(Intervals, Literal) }
    ->  { Proof = computed(Values, [Belief, Plausibility], _) },
        [unify(Intervals, Values)]
    ;   { arg(1, Turn, Literal) }
    ),
    { as_switch(Literal, Switch), Switch = switch(_, _, Belief, Plausibility) },
    [Switch].

% Heads exclude each other only within one instance, so it must be known which instance this is.
choose(Literal) :-
    Literal = choice(_-Place, Shared-_, _, Head, _, _, _),
    (   ground(Shared)
    ->  switch(Literal)
    ;   located(Place, fault(refused, "the annotated disjunction for ~w still has a variable in a head \c
                                       after its body has run; bind it there", [term(Head)]))
    ).

compute(Intervals, Literal) :-
    arg(1, Literal, _-Place),
    located(Place, exclusive(Intervals, Bounds, Slack)),
    (   Literal = switch(_, _, Belief, Plausibility)
    ->  Bounds = [Belief-Plausibility],
        ( Belief =:= 1 -> true ; switch(Literal) )
    ;   Literal = choice(_, _, Index, _, Belief, Plausibility, Slack),
        Each =.. [bounds|Bounds],
        arg(Index, Each, Belief-Plausibility),
        choose(Literal)
    ).
