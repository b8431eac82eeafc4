:- module(illocute_support,
          [ switch/1,                   % +Switch
            rely_on/1,                  % +Literals
            supported/2,                % :Goal, -Support
            added/3,                    % +Support, +Outer, -Frozen
            frozen/3,                   % +Answer, +Support, -Frozen
            product/3,                  % +Frozen, -Belief, -Plausibility
            excluded/2,                 % +Choice, +Later
            as_switch/2,                % +Literal, -Switch
            within/1,                   % +Scope
            scope/1,                    % -Scope
            begin_commit/2,             % +Scope, -Saved
            end_commit/2,               % +Saved, +Construct
            assuming_nothing/1,         % +Construct
            begin_negation/1,           % -Found
            refutes/1,                  % +Found
            end_negation/1              % +Found
          ]).
:- use_module(faults).

/** <module> What a solution rests on

The search runs as if every switch were on, and keeps a list of the uncertain things that the
current branch has used: its support. The list lives in a backtrackable variable, so certain code
neither sees it nor pays for it. A literal is one of:

  - switch(Id, Instance, Belief, Plausibility), an instance of an uncertain clause;
  - choice(Id, Instance, Index, Head, Belief, Plausibility, Slack), one head of an instance of an
    annotated disjunction;
  - not(Supports), which holds when none of those supports does;
  - node(N), an answer from a table, whose supports derivations.pl keeps;
  - `given`, which conditioning.pl adds to a finished support to have it weighed against evidence.

The scope says what the caller does with solutions. It takes `all` of them, commits to the `first`
few, looks for one under `negation`, or feeds them to a `table` that is not yet complete.
*/

:- meta_predicate supported(0, -).

switch(Switch) :-
    b_getval(illocute_support, Support),
    b_setval(illocute_support, [Switch|Support]).

rely_on([]) :- !.
rely_on(Literals) :-
    b_getval(illocute_support, Support),
    '$append'(Literals, Support, All),
    b_setval(illocute_support, All).

%!  supported(:Goal, -Support) is nondet.
%
%   Support is what Goal alone rests on. The caller's support is left as it was.

supported(Goal, Support) :-
    b_getval(illocute_support, Outer),
    b_setval(illocute_support, []),
    call(Goal),
    b_getval(illocute_support, Support),
    b_setval(illocute_support, Outer).

%!  added(+Support, +Outer, -Frozen) is det.
%
%   Frozen is what Support has gained since it was Outer.

added(Support, Outer, Frozen) :-
    gained(Support, Outer, Gained),
    frozen([], Gained, Frozen).

gained(Support, Outer, Gained) :-
    (   same_term(Support, Outer)
    ->  Gained = []
    ;   Support = [Literal|Rest],
        Gained = [Literal|More],
        gained(Rest, Outer, More)
    ).

%!  frozen(+Answer, +Support, -Frozen) is det.
%
%   Frozen is Support as a ground ordered set, so that equal instances are one switch.

frozen(Answer, Support, Frozen) :-
    (   ground(Support)
    ->  sort(Support, Frozen)
    ;   copy_term_nat(Answer-Support, Named-Copy),
        numbervars(Named, 0, _),
        term_variables(Copy, Local),
        anonymous(Local),
        sort(Copy, Frozen)
    ).

%!  product(+Frozen, -Belief, -Plausibility) is semidet.
%
%   The interval of a support that holds nothing but switches and choices.

product(Frozen, Belief, Plausibility) :-
    product(Frozen, 1.0, Belief, 1.0, Plausibility).

product([], Belief, Belief, Plausibility, Plausibility).
product([Literal|Rest], Belief0, Belief, Plausibility0, Plausibility) :-
    (   Literal = switch(_, _, B, P)
    ->  true
    ;   excluded(Literal, Rest)
    ->  B = 0, P = 0
    ;   Literal = choice(_, _, _, _, B, P, _)
    ),
    Belief1 is Belief0 * B,
    Plausibility1 is Plausibility0 * P,
    product(Rest, Belief1, Belief, Plausibility1, Plausibility).

%!  excluded(+Choice, +Later) is semidet.
%
%   In a frozen support, the literals Later than Choice have another head of the same instance.

excluded(choice(Id, Instance, _, _, _, _, _), [choice(Id, Instance, _, _, _, _, _)|_]).

%!  as_switch(+Literal, -Switch) is semidet.
%
%   Switch describes the clause that Literal is an instance of.

as_switch(switch(Id, Instance, B, P), switch(Id, Instance, B, P)).
as_switch(choice(Id, Instance, Index, Head, B, P, _), switch(Id, Head-(Instance-Index), B, P)).

within(Scope) :-
    b_setval(illocute_scope, Scope).

scope(Scope) :-
    b_getval(illocute_scope, Scope).

%!  begin_commit(+Scope, -Saved) is det.
%!  end_commit(+Saved, +Construct) is det.
%
%   Bracket a goal whose solutions Construct counts or chooses among. Which solutions those are
%   would depend on how the switches fall, so an uncertain one is refused.

begin_commit(Scope, Outer-Support) :-
    b_getval(illocute_support, Support),
    b_getval(illocute_scope, Outer),
    b_setval(illocute_scope, Scope).

end_commit(Outer-Before, Construct) :-
    b_getval(illocute_support, After),
    (   same_term(Before, After)
    ->  b_setval(illocute_scope, Outer)
    ;   inexact(After, Construct)
    ).

%!  assuming_nothing(+Construct) is det.

assuming_nothing(Construct) :-
    b_getval(illocute_support, Support),
    (   Support == []
    ->  true
    ;   inexact(Support, Construct)
    ).

inexact([Literal|_], Construct) :-
    Format = "~w over an uncertain goal~w has no exact interval; use \\+, or make the goal certain",
    (   culprit(Literal, Goal, Place)
    ->  shown(Goal, Text),
        format(string(Named), " (~w)", [Text]),
        located(Place, fault(refused, Format, [Construct, Named]))
    ;   fault(refused, Format, [Construct, ""])
    ).

culprit(Literal, Goal, Place) :-
    as_switch(Literal, switch(_-Place, Goal-_, _, _)).
culprit(not([[Literal|_]|_]), Goal, Place) :-
    culprit(Literal, Goal, Place).

%!  begin_negation(-Found) is det.
%!  refutes(+Found) is semidet.
%!  end_negation(+Found) is det.
%
%   A certain solution of the negated goal refutes the negation, as in Prolog. An uncertain one is
%   remembered, and the negation then rests on there being none of them.

begin_negation(found(Outer, Last, Last)) :-
    b_getval(illocute_support, Outer),
    duplicate_term([start], Last).

refutes(Found) :-
    b_getval(illocute_support, Support),
    arg(1, Found, Outer),
    (   same_term(Support, Outer)
    ->  true
    ;   added(Support, Outer, Frozen),
        arg(3, Found, Last),
        nb_setarg(2, Last, [Frozen]),
        arg(2, Last, Next),
        nb_linkarg(3, Found, Next),
        fail
    ).

end_negation(found(_, [_|Supports], _)) :-
    (   Supports == []
    ->  true
    ;   sort(Supports, Distinct),
        switch(not(Distinct))
    ).
