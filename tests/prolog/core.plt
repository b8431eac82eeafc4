% The Prolog modules, called as the bridge calls them.
:- use_module('../../engine/illocute/prolog/bridge').
:- use_module('../../engine/illocute/prolog/generalize').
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
    begin(KB, []).

:- begin_tests(unfold).

test(guard_keeps_what_heads_look_at, Guard =@= p(f(_), _)) :-
    theory("p(f(X), Y) :- q(X, Y). p(g(X), X). q(1, 2).", KB),
    guard(KB, p(f(1), 2), inf, Guard).

test(guard_of_a_failure, Guard =@= p(h(_), _)) :-
    theory("p(f(X), Y) :- q(X, Y). q(1, 2).", KB),
    guard(KB, p(h(1), 2), inf, Guard),
    group(KB, Guard, [], _).

test(a_repeated_rule_is_left_out, Rules =@= [p(X)-q(X), p(Y)-r(Y)]) :-
    theory("p(X) :- q(X). p(X) :- r(X). p(X) :- q(X). q(1). r(2).", KB),
    group(KB, p(_), Rules, _).

test(a_repeated_rule_stays_after_a_change, Count == 3) :-
    theory(":- dynamic q/1. p(X) :- q(X). p(0) :- assertz(q(2)). p(X) :- q(X). q(1).", KB),
    group(KB, p(_), Rules, _),
    length(Rules, Count).

test(choices_after_a_lookup_stay_a_disjunction, Count == 1) :-
    theory("p(X, Y) :- item(X), q(Y). q(Y) :- Y = a. q(Y) :- Y = b. item(1). item(2).", KB),
    group(KB, p(_, _), Rules, _),
    length(Rules, Count).

test(no_binding_crosses_a_negation, Rules =@= [p(X)-(\+ bad(X), X = a, true)]) :-
    theory("p(X) :- \\+ bad(X), q(X). q(X) :- X = a. bad(b).", KB),
    group(KB, p(_), Rules, _).

test(a_negation_that_cannot_fail_goes, Rules == [p(a)-true]) :-
    theory("p(X) :- \\+ bad(X). bad(f(Y)) :- worse(Y).", KB),
    group(KB, p(a), Rules, _).

test(a_negation_that_must_fail_ends_its_branch, Rules == []) :-
    theory("p(X) :- \\+ bad(X, _). bad(f(Y), Y).", KB),
    group(KB, p(f(_)), Rules, _).

test(a_negation_that_depends_on_the_caller_stays, Rules =@= [p(X)-(\+ bad(X))]) :-
    theory("p(X) :- \\+ bad(X). bad(f(_)).", KB),
    group(KB, p(_), Rules, _).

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

:- begin_tests(layers).

% A call that a signal interrupts could miss both a replaced clause and its replacement.
test(a_window_replaces_no_clause, [forall(member(Kind, [table, best_proof])), After == Before]) :-
    format(string(Text), ":- ~w p/1. p(X) :- q(X). q(1).", [Kind]),
    theory(Text, KB),
    findall(Ref, clause(KB:p(_), _, Ref), Before),
    illocute_loops:watch_all(KB, window),
    findall(Ref, clause(KB:p(_), _, Ref), After).

:- end_tests(layers).
