% Indirect acts by convention. Searle observed that one performs an act by asking about or stating
% one of its felicity conditions, and that only some wordings of a condition are idiomatic.

:- unfold wording/3, modal/3, desire/3, raises/5, idiomatic/3, surmised/1.
:- operational askable/1, delegable/1.

% conventional(Form, Act, Usage)

% conventional: A conventional attempt succeeds if it is felicitous.
conventional(Form, Act, Usage) :-
    attempted(Form, Act, Usage),
    felicitous(Act).
% vain_attempt: A speaker cannot know all that the hearer can do, so may ask for more and mean it.
conventional(Form, infelicitous_request(S, H, A), Usage) :-
    attempted(Form, request(S, H, A), Usage),
    requested_step(A, Step),
    beyond_repertoire(Step),
    \+ no_act(A).
% indirect_question: A question inside a sentence is asked, unless the sentence does more.
conventional(Form, Question, embedding) :-
    inquires(Form, Inner),
    literal(Inner, Question),
    \+ attempted(Form, _, _),
    felicitous(Question).

% idiomatic_act: An idiomatic wording of a condition attempts the act.
attempted(Form, Act, idiom) :-
    broaches(Form, Act, Mood, Condition, Word),
    idiomatic(Mood, Word, Act),
    motivated(Act, Condition).
% polite_request: With "please", any wording of a request's condition attempts the request.
attempted(Form, request(S, H, A), please) :-
    gist(Form, form(Mood, S, H, P, Cues)),
    memberchk(please, Cues),
    wording(P, Condition, _),
    condition(request(S, H, A), Kind, Condition),
    raises(Mood, Kind, S, H, request(S, H, A)).
% wish: To voice a goal is to ask for an action that reaches it.
attempted(Form, request(S, H, Action), Usage) :-
    gist(Form, Gist),
    goal_of(Gist, S, H, Goal),
    grants(S, Goal, Action),
    performs(H, Action),
    \+ personal(Action),
    \+ unthinkable(Action),
    cooperative(S, H),
    wish_usage(Gist, Goal, Usage).
% errand: To want to do what another could do for one is to ask for it: "I'd like to book a table."
attempted(Form, request(S, H, Action), idiom) :-
    gist(Form, form(statement, S, H, P, _)),
    (   P = would_like(S, to(S, Own)) ;   P = want(S, to(S, Own)) ),
    delegable(Own),
    assigned(Own, S, H, Action),
    cooperative(S, H).
% hospitality: To ask about the hearer's wish is to offer an action that grants it.
attempted(form(question, S, H, P, _), offer(S, H, Action), idiom) :-
    wording(P, want(H, Wish), _),
    wished(Wish, H, State),
    effect(Action, State),
    performs(S, Action),
    \+ unthinkable(Action).
% performative: To name the act is to perform it.
attempted(form(statement, S, H, P, _), Act, idiom) :-
    performative(P, S, H, Act).

% plain_wish: A wish is in earnest unless it is idle.
wish_usage(Form, Goal, idiom) :-
    \+ idle_wish(Form, Goal).
wish_usage(Form, Goal, daydream) :-
    idle_wish(Form, Goal).

% idle: "I need a miracle" has no "please", and names nothing that is known to be handed over.
idle_wish(form(statement, _, _, _, Cues), possess(_, Thing)) :-
    \+ memberchk(please, Cues),
    \+ askable(Thing).

% delegable: An action of the library is an errand, unless people do it for or by themselves.
delegable(Action) :-
    declared(Action),
    \+ parameters(Action, _),
    \+ personal(Action),
    \+ hands_on(Action),
    \+ body(Action, _).

performative(ask(S, to(H, A)), S, H, request(S, H, A)).
performative(promise(S, to(S, A)), S, H, promise(S, H, A)).
performative(offer(S, to(S, A)), S, H, offer(S, H, A)).
performative(suggest(S, to(H, A)), S, H, suggest(S, H, A)).
performative(suggest(S, to(we, A)), S, H, suggest(S, H, A)).

% broaches: The speaker raises a condition of an act.
broaches(Form, Act, Mood, Condition, Word) :-
    gist(Form, form(Mood, S, H, P, _)),
    wording(P, Condition, Word),
    condition(Act, Kind, Condition),
    raises(Mood, Kind, S, H, Act).

% motivated: A cooperative speaker has a reason to raise it.
motivated(Act, Condition) :-
    parties(Act, S, H),
    cooperative(S, H),
    ulterior_point(S, Condition).

parties(request(S, H, _), S, H).
parties(offer(S, H, _), S, H).
parties(promise(S, H, _), S, H).
parties(suggest(S, H, _), S, H).
parties(ask_permission(S, H, _), S, H).

% ulterior_point: Without an interest in the matter itself, the speaker has some further point.
ulterior_point(S, P) :-
    disinterested(S, P).

% no_theoretical_interest: People have no such interest unless the context says so.
disinterested(S, P) :-
    \+ given(curious(S, P)).


% raises(Mood, Kind, S, H, Act): one asks about what the hearer knows best, and states the rest.

% ask_content: One requests by asking whether the hearer will act.
raises(question, propositional_content, S, H, request(S, H, _)).
% ask_preparatory: One requests by asking whether a preparatory condition holds.
raises(question, preparatory, S, H, request(S, H, _)).
% state_condition: One requests by stating any of the conditions.
raises(statement, _, S, H, request(S, H, _)).
% offer_by_content: One offers by asking whether one is to act.
raises(question, propositional_content, S, H, offer(S, H, _)).
% offer_by_preparatory: One offers by asking about or stating a preparatory condition.
raises(question, preparatory, S, H, offer(S, H, _)).
raises(statement, preparatory, S, H, offer(S, H, _)).
% offer_by_sincerity: One offers by stating one's willingness.
raises(statement, sincerity, S, H, offer(S, H, _)).
% promise_by_content: One promises by stating that one will act.
raises(statement, propositional_content, S, H, promise(S, H, _)).
% promise_by_sincerity: One promises by stating one's intention.
raises(statement, sincerity, S, H, promise(S, H, _)).
% suggest_by_preparatory: One suggests by stating or asking about a preparatory condition.
raises(statement, preparatory, S, H, suggest(S, H, _)).
raises(question, preparatory, S, H, suggest(S, H, _)).
% ask_leave: One seeks permission by asking whether a preparatory condition holds.
raises(question, preparatory, S, H, ask_permission(S, H, _)).


% wording(Content, Condition, Word): the condition that some words express, and which words did.

% modal_wording: A modal expresses a condition on its subject.
wording(P, Condition, Word) :-
    modal(P, Condition, Word).
% wish_for_act: A wish may be for someone to act.
wording(P, want(Who, to(Actor, A)), want) :-
    desire(P, Who, Wish),
    deed_wished(Wish, Actor, A).
% wish_for_state: Or it may be for something to hold.
wording(P, want(Who, Wish), want) :-
    desire(P, Who, Wish),
    \+ deed_wished(Wish, _, _).
% wish_against_act: "I don't want you to" is a wish that you not.
wording(not(P), want(Who, to(Actor, not(A))), want) :-
    desire(P, Who, to(Actor, A)).

modal(can(W, A), can(W, A), can).
modal(could(W, A), can(W, A), can).
modal(able(W, A), can(W, A), able).
modal(will(W, able(W, A)), can(W, A), able).
modal(would(W, able(W, A)), can(W, A), would).
modal(might(W, able(W, A)), can(W, A), would).
modal(will(W, A), will(W, A), will).
modal(would(W, A), will(W, A), would).
modal(shall(W, A), will(W, A), shall).
modal(going_to(W, A), will(W, A), going_to).
modal(past(going_to(W, A)), will(W, A), was_going_to).
modal(intend(W, A), intend(W, A), will).
modal(willing(W, A), willing(W, A), willing).
modal(would(W, willing(W, A)), willing(W, A), would).
modal(mind(W, A), willing(W, A), would) :- A \= to(_, _).
modal(would(W, mind(W, A)), willing(W, A), would) :- A \= to(_, _).
modal(want(W, to(W, A)), willing(W, A), wish).
modal(would_like(W, to(W, A)), willing(W, A), wish).
modal(should(W, A), should(W, A), should).
modal(might(W, want(W, to(W, A))), should(W, A), should).
modal(must(W, A), should(W, A), must).
modal(need(W, to(W, A)), should(W, A), need).
modal(not(can(W, A)), should(W, not(A)), able).
modal(may(W, A), may(W, A), can).
modal(might(W, A), may(W, A), can).
modal(allowed(W, A), may(W, A), able).
modal(mind(_, to(W, A)), may(W, A), can).
modal(would(H, mind(H, to(W, A))), may(W, A), can).
modal(should(W, A), should(_, A), we) :- both_parties(W).
modal(shall(W, A), should(_, A), we) :- both_parties(W).
modal(can(W, A), can(_, A), we) :- both_parties(W).
modal(could(W, A), can(_, A), we) :- both_parties(W).

both_parties(we).

desire(want(W, X), W, X).
desire(need(W, X), W, X).
desire(would_like(W, X), W, X).
desire(hope(W, X), W, X).
desire(wish(W, X), W, X).
desire(appreciate(W, X), W, X).
desire(could(use(W, Thing)), W, possess(W, Thing)).

% infinitive: "I want you to act."
deed_wished(to(Actor, A), Actor, A).
% modal_clause: "I hope that you can act", or "that you will".
deed_wished(Clause, Actor, A) :-
    (   modal(Clause, can(Actor, A), _) ;   modal(Clause, will(Actor, A), _) ).
% bare_action: want(speaker, Action), for an action of the library.
deed_wished(A, Actor, A) :-
    declared(A),
    performs(Actor, A).

% wished(Wish, Who, Goal): a state, or an act of one's own.
wished(to(Who, Goal), Who, Goal).
wished(to(Other, State), Who, State) :- Other \== Who, \+ \+ effect(_, State).
wished(State, _, State) :- State \= to(_, _).

% idiomatic(Mood, Word, Act): the wordings that custom has tied to each act.

% can_you: "Can you" requests, unless it asks about a skill or the hearer's own affairs.
idiomatic(question, can, request(_, _, A)) :-
    \+ skill(A),
    \+ personal(A).
% will_you: "Will you" requests.
idiomatic(question, will, request(_, _, A)) :-
    \+ personal(A).
% would_you: So do "Would you" and "Would you mind".
idiomatic(question, would, request(_, _, A)) :-
    \+ personal(A).
% were_you_going_to: "Were you going to" reminds the hearer of a service.
idiomatic(question, was_going_to, request(S, _, A)) :-
    service(S, A).
% for_me: Asking about the hearer's plans or wishes requests what is done for the speaker.
idiomatic(question, Word, request(S, _, A)) :-
    memberchk(Word, [going_to, willing, wish]),
    benefits(A, S).
% i_want_you_to: "I want you to" requests.
idiomatic(statement, want, request(_, _, _)).
% you_must: So do "You must" and "You need to".
idiomatic(statement, must, request(_, _, A)) :-
    \+ surmised(A).
idiomatic(statement, need, request(_, _, A)) :-
    \+ surmised(A).
% you_can: "You can" requests what is done for the speaker.
idiomatic(statement, can, request(S, _, A)) :-
    benefits(A, S).
% you_should: "You should" requests any service.
idiomatic(statement, should, request(S, _, A)) :-
    service(S, A).
% advice: About anything else, "You should" advises.
idiomatic(statement, should, suggest(S, _, A)) :-
    \+ service(S, A).
% shall_we: Whatever "we" could or should do is suggested.
idiomatic(_, we, suggest(_, _, _)).
% shall_i: "Shall I" offers.
idiomatic(question, shall, offer(_, _, _)).
% do_you_want_me_to: "Do you want me to" offers.
idiomatic(question, want, offer(_, _, _)).
% can_i_help: "Can I" and "I can" offer what is done for the hearer.
idiomatic(_, can, offer(_, H, A)) :-
    benefits(A, H).
% i_will: "I will" promises.
idiomatic(statement, will, promise(_, _, _)).
% may_i: Otherwise "Can I" and "May I" seek permission, unless the hearer has a part to play.
idiomatic(question, can, ask_permission(_, H, A)) :-
    \+ benefits(A, H),
    \+ ( body(A, Step), performs(H, Step), \+ unthinkable(Step) ).

% surmise: "You must be tired" only draws a conclusion.
surmised(be(_, _)).
surmised(isa(_, _)).
surmised(progressive(_)).

% favour: What is done for the speaker is a service.
service(S, A) :-
    benefits(A, S).
% chore: So is any action of the library that is not done for its own sake.
service(S, A) :-
    \+ benefits(A, S),
    declared(A),
    \+ personal(A),
    \+ skill(A).
% forbearance: So is refraining.
service(_, not(_)).
% chores: A series is judged by its first action.
service(S, and(A, _)) :-
    nonvar(A),
    service(S, A).


% goal_of(Form, S, H, Goal): the speaker voices a state, or an act of the speaker's own, as a goal.

% stated_wish: "I need some noodles."
goal_of(form(statement, S, H, P, _), S, H, Goal) :-
    wording(P, want(S, Wish), _),
    wished(Wish, S, Goal).
% stated_aversion: "I don't want the door open."
goal_of(form(statement, S, H, not(P), _), S, H, Goal) :-
    desire(P, S, State),
    (   contrary(State, Goal) ;   opposite(State, Goal) ).
% asked_leave: "Can I have some noodles?"
goal_of(form(question, S, H, P, _), S, H, Goal) :-
    (   modal(P, can(S, Goal), can) ;   modal(P, may(S, Goal), can) ),
    \+ benefits(Goal, H).
% order: "I'll have the noodles."
goal_of(form(statement, S, H, will(S, possess(S, Thing)), _), S, H, possess(S, Thing)).
% let_me_have: "Let me have the noodles."
goal_of(form(imperative, S, H, let(S, possess(S, Thing)), _), S, H, possess(S, Thing)).
% named_with_please: "The noodles, please."
goal_of(form(fragment, S, H, Thing, Cues), S, H, possess(S, Thing)) :-
    memberchk(please, Cues).
