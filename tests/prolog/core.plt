% The Prolog modules, called as the bridge calls them.
:- use_module('../../engine/illocute/prolog/bridge').
:- use_module('../../engine/illocute/prolog/generalize').
:- use_module('../../engine/illocute/prolog/guard').
:- use_module('../../engine/illocute/prolog/limits').
:- use_module('../../engine/illocute/prolog/prove').
:- use_module('../../engine/illocute/prolog/state').
:- use_module('../../engine/illocute/prolog/support').
:- use_module('../../engine/illocute/prolog/translate').
:- use_module('../../engine/illocute/prolog/unfold').

theory(Text, KB) :-
    gensym(test_kb, KB),
    serve(create(KB, true, 10.0, false), "true"),
    serve(edit(KB, 0, [add(text(1, Text, false))]), Reply),
    assertion(sub_string(Reply, 0, _, _, "edited")),
    begin(KB, []),
    start_clock(KB).

% The guard, and the rules as Head-Body, that an example gives.
compiled(KB, Example, Guard, Rules) :-
    outlines(KB, Example, [Outline|_]),
    specialized(KB, Outline, close, group(Guard, _, Made, _)),
    findall(Head-Body, ( member(rule(Own, Body, _), Made), once(( Own = '$illocute entry'(Head) ; Head = Own )) ), Rules).

:- begin_tests(unfold).

test(guard_keeps_what_heads_look_at, Guard =@= p(f(_), _)) :-
    theory("p(f(X), Y) :- q(X, Y). p(g(X), X). q(1, 2).", KB),
    compiled(KB, p(f(1), 2), Guard, _).

test(guard_of_a_failure, Guard =@= p(h(_), _)) :-
    theory("p(f(X), Y) :- q(X, Y). q(1, 2).", KB),
    compiled(KB, p(h(1), 2), Guard, []).

test(a_repeated_rule_is_left_out, Rules =@= [p(X)-q(X), p(Y)-r(Y)]) :-
    theory("p(X) :- q(X). p(X) :- r(X). p(X) :- q(X). q(1). r(2).", KB),
    compiled(KB, p(_), _, Rules).

test(a_repeated_rule_stays_after_a_change, Count == 3) :-
    theory(":- dynamic q/1. p(X) :- q(X). p(0) :- assertz(q(2)). p(X) :- q(X). q(1).", KB),
    compiled(KB, p(_), _, Rules),
    length(Rules, Count).

test(choices_after_a_lookup_stay_after_it, Count == 1) :-
    theory("p(X, Y) :- item(X), q(Y). q(Y) :- Y = a. q(Y) :- Y = b. item(1). item(2).", KB),
    compiled(KB, p(_, _), _, Rules),
    aggregate_all(count, member(p(_, _)-_, Rules), Count).

test(no_binding_crosses_a_negation, Rules =@= [p(X)-(\+ bad(X), X = a)]) :-
    theory("p(X) :- \\+ bad(X), q(X). q(X) :- X = a. bad(b).", KB),
    compiled(KB, p(_), _, Rules).

test(a_negation_that_cannot_fail_goes, Rules =@= [p(_)-true]) :-
    theory("p(X) :- \\+ bad(X). bad(f(Y)) :- worse(Y).", KB),
    compiled(KB, p(a), _, Rules).

test(a_negation_that_must_fail_ends_its_branch, Rules == []) :-
    theory("p(X) :- \\+ bad(X, _). bad(f(Y), Y).", KB),
    compiled(KB, p(f(_)), _, Rules).

test(a_negation_that_depends_on_the_caller_stays, Rules =@= [p(X)-(\+ X = f(_))]) :-
    theory("p(X) :- \\+ bad(X). bad(f(_)).", KB),
    compiled(KB, p(_), _, Rules).

:- end_tests(unfold).

:- begin_tests(generalize).

test(every_proof, all(Rule =@= [p(A)-[q(A)], p(B)-[r(B)]])) :-
    theory("p(X) :- q(X). p(X) :- s(X). s(X) :- r(X). q(1). r(1).", KB),
    proof(KB, p(1), Proof),
    once(generalize(KB, p(1), Proof, Head, Conditions, _)),
    Rule = Head-Conditions.

test(interval_of_the_rules_used, Interval == [0.25, 0.5]) :-
    theory("[0.5, 1] :: p(X) :- s(X). 0.5 :: s(X) :- r(X). r(1).", KB),
    once(( proof(KB, p(1), Proof), generalize(KB, p(1), Proof, _, _, Interval) )).

:- end_tests(generalize).

:- begin_tests(support).

test(a_switch_counts_once, Bounds == 0.5-0.8) :-
    Switch = switch(1, a, 0.5, 0.8),
    frozen([], [Switch, Switch], Frozen),
    product(Frozen, Belief, Plausibility),
    Bounds = Belief-Plausibility.

:- end_tests(support).

:- begin_tests(translate).

test(own_predicates_are_called_directly, Code == (q(X), X > 1)) :-
    theory("q(1).", KB),
    translate(KB, (q(X), X > 1), Code, _).

test(the_shell_is_refused, Kind == refused) :-
    theory("q(1).", KB),
    serve(answers(KB, "shell(ls)", now([])), Reply),
    term_string(fault(Kind, _, _), Reply).

:- end_tests(translate).
