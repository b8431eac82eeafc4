% Allen and Perrault's plan inference. Each predicate reads "the speaker S wants this, and so may
% want Action". Reach, written s(s(0)), is how many actions the chain may still pass through.
% Every step is only plausible, so nearer actions rank first.

:- unfold surface_act/5, operator/3.

% asking_whether: A yes-no question is a request to be told whether.
surface_act(question, S, H, P, request(S, H, informif(H, S, P))).
% asking_which: A wh-question is a request to be told which.
surface_act(wh, S, H, P, request(S, H, informref(H, S, P))).

% operator(Act, Precondition, Effect): speech acts are actions like any other.

% request_operator: A request makes the hearer want to act.
operator(request(S, H, Act), want(S, to(H, Act)), want(H, Act)).
% inform_operator: Informing passes on what one knows.
operator(inform(S, H, P), know(S, P), know(H, P)).
% informif_operator: Informing whether makes the hearer know whether.
operator(informif(S, H, P), knowif(S, P), knowif(H, P)).
% informref_operator: Informing which makes the hearer know which.
operator(informref(S, H, P), knowref(S, P), knowref(H, P)).


% Recognition: from a speech act, forwards to the actions that it leads to.

% action_effect: Whoever wants a speech act wants its effect.
aims(S, Act, Action, Reach) :-
    operator(Act, _, Effect),
    aims(S, Effect, Action, Reach).
% want_action: Whoever wants another to want to act wants the act.
aims(S, want(_, Act), Action, Reach) :-
    aims(S, Act, Action, Reach).
% know_positive: Whoever wants to know whether P may want P.
[0.95, 1] :: aims(S, knowif(S, P), Action, Reach) :-
    desires(S, P, Action, Reach).
% know_negative: Whoever wants to know whether P may want P to be false.
[0.85, 0.95] :: aims(S, knowif(S, P), Action, Reach) :-
    (   opposite(P, Opposite) ;   contrary(P, Opposite) ),
    desires(S, Opposite, Action, Reach).
% know_value: Whoever wants to know whether a value is right may want to know the value.
[0.8, 0.95] :: aims(S, knowif(S, P), Action, Reach) :-
    value_question(P, Question),
    enables(S, knowref(S, Question), Action, Reach).
% know_term: Whoever wants to know which may want an action that involves the answer.
[0.8, 0.95] :: aims(S, knowref(S, Question), Action, Reach) :-
    filled(Question, P),
    enables(S, P, Action, Reach).
% knowledge_precondition: Knowing which may itself be what an action needs.
aims(S, knowref(S, Question), Action, Reach) :-
    enables(S, knowref(S, Question), Action, Reach).

% value_question: A proposition gives a value that some action needs one to know.
value_question(P, Question) :-
    precondition(knowref(_, Question), _),
    filled(Question, P).

% wanted_as_means: A state may be wanted for what it allows.
desires(S, State, Action, Reach) :-
    enables(S, State, Action, Reach).
% nested_planning: Or the speaker may expect the hearer to plan for it, if it does not hold.
[0.75, 0.9] :: desires(S, State, Action, _) :-
    achieves(S, State, Action, s(0)).

% precondition_action: Whoever wants a precondition may want the action.
[0.9, 0.95] :: enables(S, State, Action, s(Reach)) :-
    needs(Enabled, State),
    furthers(S, Enabled, Action, Reach).

% end_of_plan: The action may be wanted for itself.
furthers(_, Action, Action, _).
% action_effect: Whoever wants an action may want its effect.
[0.6, 0.8] :: furthers(S, Means, Action, s(Reach)) :-
    effect(Means, State),
    enables(S, State, Action, s(Reach)).
% body_action: Whoever wants a step may want the whole action.
[0.6, 0.8] :: furthers(S, Step, Action, s(Reach)) :-
    body(Whole, Step),
    furthers(S, Whole, Action, Reach).


% Planning, which the hearer does on the speaker's behalf: from a goal, backwards to its means.

% effect_action: A state calls for an action that brings it about.
means(State, Action) :-
    effect(Action, State).
% action_body: An act of the speaker's own calls for its steps.
means(Whole, Step) :-
    body(Whole, Step).

% outstanding_goal: What the speaker believes to hold already needs no means.
step_to(S, Goal, Action) :-
    means(Goal, Action),
    \+ believes(S, Goal).

% wish_granted: A step towards a goal grants the wish for it.
grants(S, Goal, Action) :-
    step_to(S, Goal, Action).

% next_step: The means to a goal is a step towards it.
means_to(S, Goal, Means) :-
    step_to(S, Goal, Means).
% own_act: Or the goal is itself an action.
means_to(_, Action, Action).

% goal_action: A goal is achieved by a step towards it, or by what prepares that step.
[0.95, 1] :: achieves(S, State, Action, s(Reach)) :-
    step_to(S, State, Means),
    pursues(S, Means, Action, Reach).

% ready: The means may be all that is needed.
pursues(_, Action, Action, _).
% not_ready: Or something else may have to be done for it.
pursues(S, Means, Action, Reach) :-
    underlies(S, Means, Action, Reach).

% action_precondition: Whoever wants an action wants its preconditions.
[0.6, 0.8] :: underlies(S, Means, Action, s(Reach)) :-
    needs(Means, State),
    achieves(S, State, Action, s(Reach)).
% body_action: Whoever wants a step may want an action that includes it.
[0.6, 0.8] :: underlies(S, Step, Action, s(Reach)) :-
    body(Whole, Step),
    pursues(S, Whole, Action, Reach).
