% What was said. An utterance is Mood(Speaker, Hearer, Content), with a list of cues such as
% [please] as an optional fourth argument. The rules see it as form(Mood, S, H, Content, Cues).

:- slots(s_request(speaker, hearer, act)).
:- slots(s_inform(speaker, hearer, state)).
:- slots(request(speaker, hearer, act)).
:- slots(act, informif(actor, to, state)).
:- slots(act, informref(actor, to, state)).
:- slots(state, possess(actor, object)).
:- slots(p_obj(type, owner, loc, value)).

% command: An imperative.
said(imperative(S, H, P), form(imperative, S, H, P, [])).
% command: An imperative, with cues.
said(imperative(S, H, P, Cues), form(imperative, S, H, P, Cues)).
% yes_no_question: A question whether something holds.
said(question_yn(S, H, P), form(question, S, H, P, [])).
% yes_no_question: A question whether something holds, with cues.
said(question_yn(S, H, P, Cues), form(question, S, H, P, Cues)).
% wh_question: A question with a gap, written wh(Word).
said(question_wh(S, H, P), form(wh, S, H, P, [])).
% wh_question: A question with a gap, with cues.
said(question_wh(S, H, P, Cues), form(wh, S, H, P, Cues)).
% statement: A statement.
said(stmt(S, H, P), form(statement, S, H, P, [])).
% statement: A statement, with cues.
said(stmt(S, H, P, Cues), form(statement, S, H, P, Cues)).
% fragment: A noun phrase by itself.
said(fragment(S, H, Thing), form(fragment, S, H, Thing, [])).
% fragment: A noun phrase by itself, with cues.
said(fragment(S, H, Thing, Cues), form(fragment, S, H, Thing, Cues)).
% formula: A greeting, thanks or the like.
said(formula(S, H, Word), form(formula, S, H, Word, [])).
% formula: A greeting, thanks or the like, with cues.
said(formula(S, H, Word, Cues), form(formula, S, H, Word, Cues)).
% surface_request: Allen and Perrault's surface request is a question or a command.
said(s_request(S, H, Act), Form) :-
    usual_form(s_request(S, H, Act), Utterance),
    said(Utterance, Form).
% surface_inform: Their surface inform is a statement.
said(s_inform(S, H, P), Form) :-
    usual_form(s_inform(S, H, P), Utterance),
    said(Utterance, Form).


% literal(Form, Intent): the act that the mood alone performs.

% literal_request: An imperative requests.
literal(form(imperative, S, H, Action, _), request(S, H, Action)) :-
    Action \= let(_, _).
% literal_suggestion: "Let's" suggests.
literal(form(imperative, S, H, let(we, Action), _), suggest(S, H, Action)).
% literal_offer: "Let me" offers.
literal(form(imperative, S, H, let(S, Action), _), offer(S, H, Action)).
% literal_leave: "Let them" requests that someone be allowed to act.
literal(form(imperative, S, H, let(Who, Action), _), request(S, H, let(Who, Action))) :-
    Who \= we,
    Who \= S.
% literal_question: An interrogative asks.
literal(form(question, S, H, P, _), question(S, H, P)).
% literal_question: A wh-interrogative asks.
literal(form(wh, S, H, P, _), question(S, H, P)).
% literal_statement: A declarative informs.
literal(form(statement, S, H, P, _), inform(S, H, P)).
% literal_query: A fragment with a question mark asks about its subject.
literal(form(fragment, S, H, Thing, Cues), question(S, H, Thing)) :-
    memberchk(question, Cues).
% literal_mention: Any other fragment only mentions it.
literal(form(fragment, S, H, Thing, Cues), mention(S, H, Thing)) :-
    \+ memberchk(question, Cues).
% literal_formula: A formula does what it is for.
literal(form(formula, S, H, Word, _), Act) :-
    courtesy(Word, S, H, Act).
% literal_remark: Any other set phrase is only a remark.
literal(form(formula, S, H, Phrase, _), remark(S, H, Phrase)) :-
    \+ courtesy(Phrase, S, H, _).

courtesy(hello, S, H, greet(S, H)).
courtesy(goodbye, S, H, farewell(S, H)).
courtesy(thanks, S, H, thank(S, H)).
courtesy(sorry, S, H, apologize(S, H)).
courtesy(yes, S, H, accept(S, H)).
courtesy(no, S, H, reject(S, H)).


% gist(Form, Gist): the form itself, or the one that it wraps up to two layers deep.

% Nothing is inferred from a form that the knowledge base leaves to its norms, with normed/1.
% not_normed: What a sentence conveys is open to inference.
gist(Form, Gist) :-
    \+ normed(Form),
    conveys(Form, Gist).

% as_said: A sentence conveys itself.
conveys(Form, Form).
% unwrapped: A sentence conveys the one that it embeds.
conveys(Form, Gist) :-
    embeds(Form, Gist).
% twice_unwrapped: It also conveys what that one embeds.
conveys(Form, Gist) :-
    embeds(Form, Inner),
    embeds(Inner, Gist).

% embedded_question: An embedded question is asked.
embeds(Form, Question) :-
    inquires(Form, Question).
% opinion: "Do you think P?" asks whether P.
embeds(form(question, S, H, think(H, P), Cues), form(question, S, H, P, Cues)).
% hedge: "I think P" states P.
embeds(form(statement, S, H, think(S, P), Cues), form(statement, S, H, P, Cues)).
% ongoing_performative: "I am asking you to" is "I ask you to".
embeds(form(statement, S, H, progressive(ask(S, P)), Cues), form(statement, S, H, ask(S, P), Cues)).
% raised_negation: "I don't think you should" says that you should not.
embeds(form(statement, S, H, not(think(S, should(H, A))), Cues),
       form(statement, S, H, should(H, not(A)), Cues)).
% negative_question: "Can't you?" asks whether you can.
embeds(form(question, S, H, not(P), Cues), form(question, S, H, P, Cues)).
% pessimism: "I don't suppose P?" asks whether P.
embeds(form(statement, S, H, not(think(S, P)), Cues), form(question, S, H, P, Cues)) :-
    asking(Cues).
% tag_question: A tag or a question mark turns a statement into a question.
embeds(form(statement, S, H, P, Cues), form(question, S, H, P, Cues)) :-
    asking(Cues).
% why_not: "Why don't you?" says that there is reason to.
embeds(form(wh, S, H, why(not(to(Who, A))), Cues), form(statement, S, H, should(Who, A), Cues)).
% how_about: So does "How about?"
embeds(form(wh, S, H, how_about(to(Who, A)), Cues), form(statement, S, H, should(Who, A), Cues)).

% joint_wish: "We would like" includes the speaker.
embeds(form(statement, S, H, P, Cues), form(statement, S, H, want(S, Wish), Cues)) :-
    desire(P, Who, Wish),
    both_parties(Who).
% passive_wish: "I want it done" wants the hearer to do it.
embeds(form(statement, S, H, P, Cues), form(statement, S, H, want(S, to(H, Action)), Cues)) :-
    desire(P, S, to(unknown, Unassigned)),
    assigned(Unassigned, unknown, H, Action).
% abbreviated: Wen's forms put a modal before an abbreviated act.
embeds(form(Mood, S, H, P, Cues), form(Mood, S, H, Spelled, Cues)) :-
    wen_modal(P, H, Short, Spelled, Action),
    spelled_out(Short, H, S, Action).

% assigned: An action is given another actor.
assigned(Original, Actor, Who, Action) :-
    (   Original = do(Actor, Name, [Role-Actor | Roles])
    ->  Action = do(Who, Name, [Role-Who | Roles])
    ;   Original = atrans(Actor, To, Thing, _)
    ->  Action = atrans(Who, To, Thing, Who)
    ;   Original =.. [Name, Actor | Others],
        Action =.. [Name, Who | Others]
    ).

wen_modal(can(H, Short), H, Short, can(H, A), A).
wen_modal(could(H, Short), H, Short, could(H, A), A).
wen_modal(will(H, Short), H, Short, will(H, A), A).
wen_modal(would(H, Short), H, Short, would(H, A), A).
wen_modal(should(H, Short), H, Short, should(H, A), A).
wen_modal(need(H, Short), H, Short, must(H, A), A).

% get_for_someone: get(S, noodles) is getting noodles for S.
spelled_out(get(S, Thing), H, S, get_for(H, S, Thing)).
% get_some: get(X) ∧ noodles(X) is getting noodles.
spelled_out(and(get(X), Kind), H, S, get_for(H, S, Thing)) :-
    compound(Kind),
    Kind =.. [Thing, X].


% wondering: "I wonder" asks.
inquires(form(statement, S, H, wonder(S, P), Cues), form(Mood, S, H, P, Cues)) :-
    question_mood(P, Mood).
% wanting_to_know: "I would like to know" asks.
inquires(form(statement, S, H, Wish, Cues), form(Mood, S, H, P, Cues)) :-
    desire(Wish, S, to(S, know(S, P))),
    question_mood(P, Mood).
% asking_if_known: "Do you know" asks for what is known.
inquires(form(question, S, H, know(H, P), Cues), form(Mood, S, H, P, Cues)) :-
    question_mood(P, Mood).

% open_question: A question with a gap is a wh-question.
question_mood(P, wh) :-
    \+ gapless(P).
% closed_question: Any other is a yes-no question.
question_mood(P, question) :-
    gapless(P).

% gapless: No part of the content is asked for.
gapless(P) :-
    \+ gap_in(P).

% gap: A term has a gap if it is one, or if an argument has.
gap_in(Term) :-
    compound(Term),
    (   Term = wh(_) ;   arg(_, Term, Part), gap_in(Part) ).

% filled: A proposition that answers a wh-question has anything in each gap.
filled(Question, P) :-
    (   var(Question) -> P = Question
    ;   ( Question = wh(_) ; Question = np(_, [wh(_) | _]) ) -> true
    ;   Question =.. [Name | Parts],
        maplist(filled, Parts, Fillers),
        P =.. [Name | Fillers]
    ).

% tagged: A tag asks for agreement.
asking(Cues) :-
    memberchk(tag, Cues).
% intoned: So does a question mark.
asking(Cues) :-
    memberchk(question, Cues).


% usual_form(Utterance, Usual): SALLY's forms become the ones above, so that evidence given in
% one notation weighs an utterance given in another.

respelled(s_request).
respelled(s_inform).

% surface_question: Requesting to be told whether is asking.
usual_form(s_request(S, H, informif(_, _, P)), question_yn(S, H, Plain)) :-
    plain(P, Plain).
% surface_wh_question: Requesting to be told which is asking.
usual_form(s_request(S, H, informref(_, _, P)), question_wh(S, H, Plain)) :-
    plain(P, Plain).
% surface_command: Requesting anything else is an imperative.
usual_form(s_request(S, H, Act), imperative(S, H, Plain)) :-
    Act \= informif(_, _, _),
    Act \= informref(_, _, _),
    plain(Act, Plain).
% surface_statement: Informing is stating.
usual_form(s_inform(S, H, P), stmt(S, H, Plain)) :-
    plain(P, Plain).

% plain: A CD object becomes a noun phrase, which keeps a stated value only if that is news.
plain(Term, Plain) :-
    (   \+ compound(Term) -> Plain = Term
    ;   Term = p_obj(Type, _, _, Value)
    ->  (   ( Value = unknown ; value(Type, Value) ) -> Plain = Type
        ;   Plain = np(Type, [Value])
        )
    ;   Term = atrans(Giver, To, Thing, From), From == unknown, Giver \== unknown
    ->  plain(atrans(Giver, To, Thing, Giver), Plain)
    ;   Term =.. [Name | Parts],
        maplist(plain, Parts, PlainParts),
        Plain =.. [Name | PlainParts]
    ).
