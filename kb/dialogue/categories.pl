% category(Utterance, Mood, Kind): Wen's classes of conventional request. They follow from the
% felicity condition that an utterance raises.

% by_condition: The utterance raises a condition of a request.
category(Utterance, Mood, Kind) :-
    said(Utterance, Form),
    conventional(Form, Request, _),
    Request = request(S, H, _),
    gist(Form, form(Said, S, H, P, _)),
    wording(P, Condition, _),
    condition(Request, _, Condition),
    classed(Said, Condition, Mood, Kind).
% by_goal: It asks whether the speaker can reach a goal, or states the wish to.
category(Utterance, Mood, Kind) :-
    said(Utterance, Form),
    conventional(Form, request(S, H, _), _),
    Form = form(Mood, _, _, _, _),
    goal_of(Form, S, H, _),
    member(Mood-Kind, [question-preparatory, statement-sincerity]).

% Wen counts the hearer's intention and willingness under sincerity, and a reason as a suggestion.
classed(Mood, can(_, _), Mood, preparatory).
classed(Mood, will(_, _), Mood, sincerity).
classed(Mood, willing(_, _), Mood, sincerity).
classed(Mood, want(_, _), Mood, sincerity).
classed(_, should(_, _), suggestion, preparatory).
