% The theory of speech acts, without any particular object or action.
%
% interpretation(Utterance, Intent) gives the readings. The other files supply its premises:
% forms (what was said), conventions (what such words usually mean), plans (what the speaker may
% be after), felicity (what must hold for an act to succeed) and beliefs (what the context says).

:- ensure_loaded(dialogue/forms).
:- ensure_loaded(dialogue/actions).
:- ensure_loaded(dialogue/beliefs).
:- ensure_loaded(dialogue/felicity).
:- ensure_loaded(dialogue/conventions).
:- ensure_loaded(dialogue/plans).
:- ensure_loaded(dialogue/replies).
:- ensure_loaded(dialogue/phrasings).
:- ensure_loaded(dialogue/categories).
:- ensure_loaded(dialogue/manners).
:- ensure_loaded(dialogue/portables).

% Rival explanations are not independent causes, so they must not add up.
:- best_proof interpretation/2.
:- operational cooperative/2, disinterested/2, felicitous/1, knows_answer/2, believes/2.
:- unfold usage/1, face_value/1, reach/1.

% reading: An utterance has each meaning that the theory gives it. Norms may add others.
interpretation(Utterance, Intent) :-
    meaning(Utterance, Intent).

% evident_reading: An utterance means what it evidently means.
meaning(Utterance, Intent) :-
    evident(Utterance, Intent).

% upstaged_literal: Words with a conventional meaning may still be meant literally.
[0.15, 0.35] :: meaning(Utterance, Intent) :-
    said(Utterance, Form),
    literal(Form, Act),
    \+ \+ upstaged(Form),
    apt(Act, Intent).

% unconventional_act: Raising a felicity condition may perform the act, whatever the wording.
meaning(Utterance, Act) :-
    said(Utterance, Form),
    broaches(Form, Act, _, Condition, _),
    motivated(Act, Condition),
    \+ conventional(Form, Act, _),
    felicitous(Act),
    pointed(Form).

% hint: A question may ask for an action in the plan that lies behind it.
meaning(Utterance, request(S, H, Action)) :-
    said(Utterance, Form),
    gist(Form, form(Mood, S, H, P, _)),
    surface_act(Mood, S, H, P, Asking),
    reach(Reach),
    aims(S, Asking, Action, Reach),
    requestable(S, H, Action),
    \+ presumptuous(Action),
    expected(S, P, Action).

% groundwork: A wish may ask for an action that prepares the way for it.
[0.85, 0.95] :: meaning(Utterance, request(S, H, Action)) :-
    said(Utterance, Form),
    gist(Form, Gist),
    goal_of(Gist, S, H, Goal),
    \+ idle_wish(Gist, Goal),
    reach(s(Reach)),
    means_to(S, Goal, Means),
    underlies(S, Means, Action, Reach),
    requestable(S, H, Action).

% complaint: Stating a trouble may ask for its remedy.
meaning(Utterance, request(S, H, Action)) :-
    said(Utterance, Form),
    gist(Form, form(statement, S, H, Trouble, _)),
    remedy(Trouble, Cure),
    achieves(S, Cure, Action, s(0)),
    requestable(S, H, Action),
    pressing(S, Cure).

% first_in_doubt: Of several sentences, the first may have any reading.
meaning(and(First, Rest), and(Intent, Others)) :-
    \+ preamble(First, Rest),
    meaning(First, Intent),
    later_acts(First, Rest, Others).

% later_in_doubt: Of several sentences, a later one may have any reading.
meaning(and(First, Rest), and(Intent, Others)) :-
    opening(First, Rest, Intent),
    \+ afterword(First, Rest),
    meaning(Rest, Others).


% evident(Utterance, Intent): the readings that need no search for a plan. There is always one.

% conventional_act: Conventional words perform the act that they are used for.
evident(Utterance, Act) :-
    said(Utterance, Form),
    conventional(Form, Act, Usage),
    usage(Usage).

% literal_act: Other words mean what they say.
evident(Utterance, Intent) :-
    said(Utterance, Form),
    literal(Form, Act),
    \+ upstaged(Form),
    apt(Act, Intent),
    face_value(Form).

% each_sentence: Several sentences mean what each of them means.
evident(and(First, Rest), and(Intent, Others)) :-
    opening(First, Rest, Intent),
    later_acts(First, Rest, Others).

% own_act: The first of several sentences performs its own act.
opening(First, Rest, Intent) :-
    \+ preamble(First, Rest),
    evident(First, Intent).
% reason: Or it only gives the reason for the next: "I need some soap. Can you get me some?"
opening(First, Rest, inform(S, H, P)) :-
    preamble(First, Rest),
    said(First, form(statement, S, H, P, _)).

% own_acts: The later sentences perform their own acts.
later_acts(First, Rest, Others) :-
    \+ afterword(First, Rest),
    evident(Rest, Others).
% reason: Or the last only gives the reason: "Close the window. It is cold in here."
later_acts(First, Last, inform(S, H, P)) :-
    afterword(First, Last),
    said(Last, form(statement, S, H, P, _)).

% preamble: A plain statement, or the speaker's own goal, comes before a request.
preamble(First, Rest) :-
    said(First, Form),
    Form = form(statement, S, H, _, _),
    \+ \+ ( goal_of(Form, S, H, _) ;   \+ attempted(Form, _, _) ),
    (   Rest = and(Next, _) -> true ;   Next = Rest ),
    seeks_action(Next).

% afterword: A plain statement comes after one.
afterword(First, Last) :-
    said(Last, Form),
    Form = form(statement, _, _, _, _),
    \+ attempted(Form, _, _),
    seeks_action(First).

% directive: The sentence is a command, or raises a condition of a request.
seeks_action(Sentence) :-
    said(Sentence, Form),
    \+ \+ ( literal(Form, request(_, _, _)) ;   broaches(Form, request(_, _, _), _, _, _) ).

% by_convention: The words have a conventional meaning.
upstaged(Form) :-
    conventional(Form, _, _).
% by_norm: Or norms give them one. See gist/2.
upstaged(Form) :-
    normed(Form).


% How far each kind of reading is trusted before there is any evidence.

% please: "Please" leaves almost no doubt.
[0.95, 1] :: usage(please).
% idiom: An idiom is nearly always meant as one.
[0.85, 0.95] :: usage(idiom).
% daydream: A wish for something that nobody is known to hand over may be only a wish.
[0.45, 0.75] :: usage(daydream).
% embedding: A question inside another sentence is as likely to be meant as a plain one.
[0.6, 0.8] :: usage(embedding).

% plain_command: A command is a command.
[0.95, 1] :: face_value(form(imperative, _, _, _, _)).
% plain_formula: A greeting or thanks is just that.
[0.95, 1] :: face_value(form(formula, _, _, _, _)).
% plain_wh_question: A wh-question usually seeks its answer. Fitted by scripts/priors.py.
[0.62, 0.67] :: face_value(form(wh, _, _, _, _)).
% plain_statement: A statement usually informs.
[0.7, 0.9] :: face_value(form(statement, _, _, _, _)).
% plain_question: A yes-no question often has a further point.
[0.6, 0.8] :: face_value(form(question, _, _, _, _)).
% plain_fragment: A fragment mentions or asks about what it names. Fitted by scripts/priors.py.
[0.96, 0.98] :: face_value(form(fragment, _, _, _, _)).

% apt: An act whose conditions hold can be meant.
apt(Act, Act) :-
    felicitous(Act).
% vain_request: A command with a failed condition is meant, but is not to be carried out.
apt(request(S, H, A), infelicitous_request(S, H, A)) :-
    \+ felicitous(request(S, H, A)).
% misfire: Any other act with a failed condition is seldom what was meant.
[0.1, 0.25] :: apt(Act, Act) :-
    Act \= request(_, _, _),
    \+ felicitous(Act).

% known_answer: A question whose answer the speaker knows must have another point.
[0.85, 0.95] :: pointed(Form) :-
    rhetorical(Form).
% open_answer: Otherwise the literal point is at least as likely.
[0.5, 0.7] :: pointed(Form) :-
    \+ rhetorical(Form).

% rhetorical: The speaker knows the answer to the question.
rhetorical(form(question, S, _, P, _)) :-
    knows_answer(S, P).

% customary_action: A hint is easily taken when the action is a common favour.
[0.95, 1] :: expected(_, _, Action) :-
    customary(Action).
% evident_hint: A hint is easily taken when the speaker knows the answer.
[0.9, 1] :: expected(S, P, Action) :-
    \+ customary(Action),
    knows_answer(S, P).
% faint_hint: Any other hint may not be one.
[0.45, 0.65] :: expected(S, P, Action) :-
    \+ customary(Action),
    \+ knows_answer(S, P).

% known_cause: A complaint is pointed when the speaker knows that its cure is lacking.
[0.85, 0.95] :: pressing(S, Cure) :-
    disbelieves(S, Cure).
% idle_complaint: Otherwise it may be only a remark.
[0.65, 0.9] :: pressing(S, Cure) :-
    \+ disbelieves(S, Cure).

% reach: Plans are followed for three actions, which also ends the search in a cyclic domain.
reach(s(s(s(0)))).
