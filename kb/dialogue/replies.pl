% Helpful replies, after Allen and Perrault. reply(Utterance, Fact) gives what to tell the speaker:
% the answer to the question, and whatever else would be an obstacle in the speaker's plan.
%
%   known(Fact)            What the hearer can tell, beyond what holds.
%   concerns(Thing, Plan)  The speaker who mentions Thing may have Plan.

:- best_proof reply/2.

% answer: A question gets its answer.
reply(Utterance, Fact) :-
    asked(Utterance, Question),
    answer(Question, Fact).
% obstacle: The speaker is also told what the plan behind the utterance needs.
[0.8, 1] :: reply(Utterance, Fact) :-
    plan_behind(Utterance, S, Plan),
    needs(Plan, State),
    obstacle(S, State, Fact).

% question_asked: The utterance is a question, or embeds one.
asked(Utterance, Question) :-
    said(Utterance, Form),
    gist(Form, form(Mood, _, _, Question, _)),
    memberchk(Mood, [question, wh]).

% affirm: What fills a question's gaps answers it.
answer(Question, Fact) :-
    filled(Question, Fact),
    tellable(Fact).
% deny: So does its denial.
answer(Question, not(Question)) :-
    gapless(Question),
    holds(not(Question)).
% correct: A wrong value is answered with the right one.
answer(Question, Fact) :-
    gapless(Question),
    \+ tellable(Question),
    value_question(Question, Open),
    filled(Open, Fact),
    tellable(Fact).

% tellable: The hearer can tell what holds, and what the hearer knows.
tellable(Fact) :-
    (   known(Fact) ;   holds(Fact) ).

% plan_asked_about: A question's answer is something that the plan needs.
plan_behind(Utterance, S, Plan) :-
    said(Utterance, form(_, S, _, _, _)),
    asked(Utterance, Question),
    (   value_question(Question, Open), needs(Plan, knowref(S, Open))
    ;   needs(Plan, Question)
    ).
% plan_mentioned: A fragment names the object of the plan.
plan_behind(Utterance, S, Plan) :-
    said(Utterance, form(fragment, S, _, Thing, _)),
    concerns(Thing, Plan),
    performs(S, Plan).
% plan_stated: The speaker says what the plan is.
plan_behind(Utterance, S, Plan) :-
    said(Utterance, Form),
    goal_of(Form, S, _, Plan).

% ignorance: Not knowing a value that the plan needs is an obstacle.
obstacle(S, knowref(S, Question), Fact) :-
    filled(Question, Fact),
    tellable(Fact),
    \+ knows_answer(S, Question).
% false_precondition: So is a precondition that does not hold.
obstacle(S, State, Opposite) :-
    ground(State),
    opposite(State, Opposite),
    holds(Opposite),
    \+ attitude(S, Opposite).
