% Searle's felicity conditions: condition(Act, Kind, Proposition).
% They serve twice. An act misfires when the speaker believes one of them false, and asking about
% one or stating it is a way to perform the act indirectly.

:- unfold beyond_repertoire/1, request_part/2.

% request_content: A request concerns a future act of the hearer.
condition(request(_, H, A), propositional_content, will(H, A)).
% request_ability: The hearer is able to do it.
condition(request(_, H, A), preparatory, can(H, A)).
% request_willingness: The hearer does not object to doing it.
condition(request(_, H, A), preparatory, willing(H, A)).
% request_reason: There is reason to do it.
condition(request(_, H, A), preparatory, should(H, A)).
% request_need: The hearer would not do it without being asked.
condition(request(_, H, A), preparatory, not(going_to(H, A))).
% request_sincerity: The speaker wants the hearer to do it.
condition(request(S, H, A), sincerity, want(S, to(H, A))).
% request_essence: It counts as an attempt to get the hearer to do it.
condition(request(_, H, A), essential, attempt(H, A)).

% promise_content: A promise concerns a future act of the speaker.
condition(promise(S, _, A), propositional_content, will(S, A)).
% promise_ability: The speaker is able to do it.
condition(promise(S, _, A), preparatory, can(S, A)).
% promise_welcome: The hearer wants the speaker to do it.
condition(promise(S, H, A), preparatory, want(H, to(S, A))).
% promise_need: It would not be done in the normal course of events.
condition(promise(S, _, A), preparatory, not(routine(S, A))).
% promise_sincerity: The speaker intends to do it.
condition(promise(S, _, A), sincerity, intend(S, A)).
% promise_essence: It counts as an undertaking to do it.
condition(promise(S, _, A), essential, undertaking(S, A)).

% offer_content: An offer concerns a future act of the speaker.
condition(offer(S, _, A), propositional_content, will(S, A)).
% offer_ability: The speaker is able to do it.
condition(offer(S, _, A), preparatory, can(S, A)).
% offer_leave: The hearer allows it.
condition(offer(S, _, A), preparatory, may(S, A)).
% offer_welcome: The hearer may want the speaker to do it.
condition(offer(S, H, A), preparatory, want(H, to(S, A))).
% offer_reason: There is reason to do it.
condition(offer(S, _, A), preparatory, should(S, A)).
% offer_sincerity: The speaker is willing to do it.
condition(offer(S, _, A), sincerity, willing(S, A)).
% offer_essence: It counts as an undertaking to do it if the hearer agrees.
condition(offer(S, _, A), essential, undertaking(S, A)).

% suggestion_content: A suggestion concerns a future act of the hearer.
condition(suggest(_, H, A), propositional_content, will(H, A)).
% suggestion_ability: The hearer is able to do it.
condition(suggest(_, H, A), preparatory, can(H, A)).
% suggestion_reason: There is reason to do it.
condition(suggest(_, H, A), preparatory, should(H, A)).
% suggestion_sincerity: The speaker believes that it is in the hearer's interest.
condition(suggest(_, H, A), sincerity, in_interest(H, A)).
% suggestion_essence: It counts as putting the act forward for the hearer to weigh.
condition(suggest(_, H, A), essential, proposal(H, A)).

% permission_content: Leave is asked for a future act of the speaker.
condition(ask_permission(S, _, A), propositional_content, will(S, A)).
% permission_ability: The speaker is able to do it.
condition(ask_permission(S, _, A), preparatory, can(S, A)).
% permission_leave: The hearer may allow it.
condition(ask_permission(S, _, A), preparatory, may(S, A)).

% question_ignorance: The speaker does not know the answer.
condition(question(S, _, P), preparatory, not(knowif(S, P))).
% statement_sincerity: The speaker believes what is said.
condition(inform(S, _, P), sincerity, believe(S, P)).


% felicitous: An act succeeds unless one of its conditions fails.
felicitous(Act) :-
    \+ violated(Act, _, _, _).

% violated: A condition fails when the speaker has reason to think it false.
violated(Act, Kind, Condition, Reason) :-
    condition(Act, Kind, Condition),
    arg(1, Act, S),
    refuted(Condition, S, Reason).

% refuted(Condition, Speaker, Reason)

% disbelieved: The speaker believes the opposite.
refuted(Condition, S, Opposite) :-
    opposite(Condition, Opposite),
    believes(S, Opposite).
% no_future_act: The content is nothing that one could set out to do.
refuted(will(_, A), _, no_act(A)) :-
    no_act(A).
% impossible: The speaker knows that the action cannot be done.
refuted(can(_, A), S, Reason) :-
    impossible(S, A, Reason).
% unable: The one who is asked has no such action.
refuted(can(Who, A), S, unable(Step)) :-
    Who \== S,
    requested_step(A, Step),
    beyond_repertoire(Step).
% already_done: The speaker knows that the action has been done.
refuted(should(_, A), S, Reason) :-
    done(S, A, Reason).
% would_anyway: The speaker knows that the hearer will do it in any case.
refuted(not(going_to(H, A)), S, will(H, A)) :-
    believes(S, will(H, A)).
% unwanted: The speaker is known not to want it.
refuted(want(Who, to(_, A)), S, not(want(Who, A))) :-
    believes(S, not(want(Who, A))).
% self_serving: What the speaker does for the speaker is nothing that the hearer wants.
refuted(want(H, to(S, A)), S, in_interest(S, A)) :-
    H \== S,
    (   personal(A) ;   benefits(A, S) ).
% not_advice: What is done for the speaker is not advice to the hearer.
refuted(in_interest(_, A), S, in_interest(S, A)) :-
    benefits(A, S).
% answer_known: The speaker knows the answer.
refuted(not(knowif(S, P)), S, knowif(S, P)) :-
    knows_answer(S, P).
% lie: The speaker believes the opposite of what is said.
refuted(believe(S, P), S, believe(S, Opposite)) :-
    opposite(P, Opposite),
    attitude(S, Opposite).

% unmet: A precondition is known to be false.
impossible(S, A, Opposite) :-
    precondition(State, A),
    opposite(State, Opposite),
    believes(S, Opposite).
% no_way: Each of the ways to do it has a precondition that is known to be false.
impossible(S, A, Opposite) :-
    way(A, States),
    member(State, States),
    opposite(State, Opposite),
    believes(S, Opposite),
    \+ ( way(A, Others), \+ ( member(Other, Others), disbelieves(S, Other) ) ).
% ill_typed: An argument is of the wrong type.
impossible(_, A, not(isa(Thing, Type))) :-
    mistyped(A, Thing, Type).
% ruled_out: It is said to be impossible.
impossible(S, A, impossible(A)) :-
    believes(S, impossible(A)).
% first_step: A series cannot start. Its later actions may count on the earlier ones.
impossible(S, and(A, _), Reason) :-
    nonvar(A),
    impossible(S, A, Reason).
% later_step: Nor can it end, if a later action is stopped by a thing that no earlier one touches.
impossible(S, and(A, B), Reason) :-
    nonvar(B),
    impossible(S, B, Reason),
    left_alone(Reason, A).

% achieved: What the action would bring about is known to hold.
done(S, A, State) :-
    effect(A, State),
    believes(S, State),
    \+ outstanding(S, A).
% reported_done: It is said to have been done.
done(S, A, done(A)) :-
    believes(S, done(A)).

% step_done: So has a part of a series, unless an earlier part may undo it.
done(S, and(A, B), State) :-
    nonvar(A),
    (   done(S, A, State) ;   done(S, B, State), left_alone(State, A) ).

% untouched: The action does not mention the thing that is in this state.
left_alone(State, Action) :-
    (   State = be(Thing, _) ;   State = not(be(Thing, _)) ),
    \+ occurs_in_term(Action, Thing).

occurs_in_term(Thing, Thing).
occurs_in_term(Term, Thing) :-
    compound(Term),
    arg(_, Term, Part),
    occurs_in_term(Part, Thing).

% requested_step(Content, Step): the actions that a request asks for, now or on a condition.
requested_step(A, A) :-
    nonvar(A),
    A \= not(_),
    \+ request_part(A, _).
requested_step(A, Step) :-
    nonvar(A),
    request_part(A, Part),
    requested_step(Part, Step).

request_part(and(A, _), A).
request_part(and(_, B), B).
request_part(or(A, _), A).
request_part(if(_, A), A).
request_part(usually(A), A).
request_part(qualified(A, _), A).

% still_to_make: Something that the action makes true is not known to be.
outstanding(S, A) :-
    effect(A, State),
    State \= not(_),
    \+ believes(S, State).
% still_to_undo: Something that the action makes false is known to hold.
outstanding(S, A) :-
    effect(A, not(State)),
    believes(S, State).
% only_undoes: An action that only makes things false is not done until they all are.
outstanding(S, A) :-
    effect(A, not(State)),
    \+ believes(S, not(State)),
    \+ ( effect(A, Made), Made \= not(_) ).

% no_act: Whatever the library declares is an act; the forms below are not.
no_act(A) :-
    nonvar(A),
    not_done_at_will(A),
    \+ declared(A).

% bygone: The past cannot be brought about.
not_done_at_will(past(_)).
not_done_at_will(perfect(_)).
not_done_at_will(progressive(_)).
% attitude: Nor can an ability, a wish or a piece of knowledge.
not_done_at_will(A) :-
    wording(A, _, _).
not_done_at_will(know(_, _)).
not_done_at_will(think(_, _)).
% possession: Having is a state.
not_done_at_will(possess(_, _)).
% involuntary: Seeing and believing happen to one.
not_done_at_will(do(_, Verb, _)) :-
    involuntary(Verb).
% abbreviation: Wen's abbreviations stand for an act only once they are spelled out.
not_done_at_will(A) :-
    spelled_out(A, _, _, _).
% flawed_part: A series or a negation of such things is no act either.
not_done_at_will(and(A, B)) :-
    (   no_act(A) ;   no_act(B) ).
not_done_at_will(not(A)) :-
    no_act(A).


% hindered(Utterance-Intent, Hindrance): why a request is refused.

% hindrance: A condition of the request that was meant or attempted fails.
hindered(Utterance-Intent, Hindrance) :-
    request_made(Utterance, Intent, Request),
    violated(Request, _, Condition, Reason),
    hindrance(Condition, Reason, Hindrance).

% meant_request: The reading is a request, whether or not the theory proved it.
request_made(_, request(S, H, A), request(S, H, A)) :-
    A \= not(_).
request_made(_, infelicitous_request(S, H, A), request(S, H, A)) :-
    A \= not(_).
% dropped_request: "Can you open it?" is left a mere question when the request fails.
request_made(Utterance, Intent, request(S, H, A)) :-
    (   Intent = question(S, H, _) ;   Intent = inform(S, H, _) ),
    said(Utterance, Form),
    attempted(Form, request(S, H, A), Usage),
    Usage \== daydream,
    \+ no_act(A),
    \+ conventional(Form, _, _).
request_made(and(First, Rest), and(Intent, Others), Request) :-
    (   request_made(First, Intent, Request) ;   request_made(Rest, Others, Request) ).

% needless: What there is no reason to do has been done already.
hindrance(should(_, _), Reason, already(State)) :-
    (   Reason = done(A) -> State = past(A) ;   State = Reason ).
% hopeless: Otherwise the hearer has no such action, or something is in the way.
hindrance(Condition, Reason, Hindrance) :-
    Condition \= should(_, _),
    (   ( Reason = unable(A) ; Reason = no_act(A) ; Reason = impossible(A) )
    ->  Hindrance = unable(A)
    ;   Reason = not(State), contrary(State, Other) -> Hindrance = blocked(Other)
    ;   Hindrance = blocked(Reason)
    ).


% appraised(Subject, Act, Kind, Condition, Verdict): the conditions of an act, or of each act that
% an utterance attempts, whether or not it succeeds. Verdict is `holds` or fails(Reason).
% appraisal: A condition holds unless something refutes it.
appraised(Subject, Act, Kind, Condition, Verdict) :-
    at_stake(Subject, Act),
    condition(Act, Kind, Condition),
    arg(1, Act, S),
    (   refuted(Condition, S, Reason),
        Verdict = fails(Reason)
    ;   \+ refuted(Condition, S, _),
        Verdict = holds
    ).

% act_itself: An act is judged by its own conditions.
at_stake(Act, Act).
% act_attempted: An utterance is judged by the acts that it attempts.
at_stake(Utterance, Act) :-
    said(Utterance, Form),
    (   attempted(Form, Act, _) ;   literal(Form, Act) ).
% each_part: Several sentences are judged one by one.
at_stake(and(First, Rest), Act) :-
    (   at_stake(First, Act) ;   at_stake(Rest, Act) ).
