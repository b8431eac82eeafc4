:- module(illocute_support,
          [ switch/1,                   % +Switch
            rely_on/1,                  % +Literals
            supported/2,                % :Goal, -Support
            frozen/3,                   % +Answer, +Support, -Frozen
            product/3,                  % +Frozen, -Belief, -Plausibility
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
  - not(Supports), which holds when none of those supports does;
  - node(N), an answer from a table, whose supports derivations.pl keeps.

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
%   The interval of a support that holds nothing but switches.

product(Frozen, Belief, Plausibility) :-
    product(Frozen, 1.0, Belief, 1.0, Plausibility).

product([], Belief, Belief, Plausibility, Plausibility).
product([switch(_, _, B, P)|Rest], Belief0, Belief, Plausibility0, Plausibility) :-
    Belief1 is Belief0 * B,
    Plausibility1 is Plausibility0 * P,
    product(Rest, Belief1, Belief, Plausibility1, Plausibility).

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

culprit(switch(_-Place, Goal-_, _, _), Goal, Place).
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
    ;   added(Support, Outer, Added),
        frozen([], Added, Frozen),
        arg(3, Found, Last),
        nb_setarg(2, Last, [Frozen]),
        arg(2, Last, Next),
        nb_linkarg(3, Found, Next),
        fail
    ).

added(Support, Outer, Added) :-
    (   same_term(Support, Outer)
    ->  Added = []
    ;   Support = [Literal|Rest],
        Added = [Literal|More],
        added(Rest, Outer, More)
    ).

end_negation(found(_, [_|Supports], _)) :-
    (   Supports == []
    ->  true
    ;   sort(Supports, Distinct),
        switch(not(Distinct))
    ).
