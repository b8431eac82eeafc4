% Verbs that take a clause or another verb. The theory of speech acts reasons about their terms.

word([be, have], auxiliary).
word([be, have, want, need, like, love, hate, prefer, seem, mind, hope, wish, appreciate, own,
      belong, cost, able], state).

% Being and having.
verb(be, exist(subject)).
verb(be, isa(subject, object)).
verb(be, at(subject, place)).
verb(be, be(subject, state)).
verb([feel, look, seem, sound, smell, taste], be(subject, state), [present/past/gerund, state]).
verb([have, own], possess(subject, object)).
verb(have, must(subject, action), [infinitive]).

% Wishes.
verb(want, want(subject, wish)).
verb([need, require], need(subject, wish)).
verb([would_like, would_love, would_prefer], would_like(subject, wish)).
verb(hope, hope(subject, wish)).
verb(wish, wish(subject, wish)).
verb([appreciate, would_appreciate], appreciate(subject, wish)).
verb(could_use, could(use(subject, object))).

% Ability, leave and intention.
verb(be_able, able(subject, action)).
verb(be_possible, able(for/hearer, action)).
verb([be_willing, be_happy, be_glad], willing(subject, action), [infinitive]).
verb(care, willing(subject, action), [infinitive]).
verb(be_allowed, allowed(subject, action)).
verb(be_supposed, should(subject, action)).
verb(go, going_to(subject, action), [gerund, infinitive]).
verb([intend, plan], intend(subject, action)).
verb(mind, mind(subject, action)).
verb([try, remember, manage], action, [infinitive]).
verb(forget, not(action), [infinitive]).
verb([avoid, refrain_from], not(action), [gerund]).
verb(let, let(object, action)).
adjective([able, possible, willing, happy, glad, allowed, supposed, sure]).

% Thought.
verb([think, suppose, guess, believe, reckon], think(subject, clause)).
verb(would_say, think(subject, clause)).
verb(know, know(subject, clause)).
verb(wonder, wonder(subject, clause)).
word([think, suppose, guess, believe, reckon, know, wonder, hope, wish, see, check, remember,
      forget, notice, hear, understand, find, show, explain, imagine, doubt, realize, decide,
      verify, confirm, ensure, bet, mean, learn, remind, make_sure, find_out,
      sure, glad, afraid, sorry], clausal).
word([wonder, hope, think], tentative).

% What speakers say of their own minds, which a request may stand beside unless it is denied.
word([want, need, like, love, prefer, hope, wish, wonder, mean, think, serious], attitude).
% These happen to one, so "after you hear the bell" is a condition and no second request.
word([hear, see, notice, feel, receive, get, finish, find, reach, meet, arrive], event).
% "Say you open the door" opens nothing.
word([say, suppose, imagine, pretend, assume, picture], supposing).

% Speech.
verb(ask, ask(subject, clause)).
verb(promise, promise(subject, clause)).
verb(offer, offer(subject, clause), [infinitive]).
verb([suggest, recommend, advise, propose], suggest(subject, clause)).
word([say, tell, ask, shout, yell, whisper, write, reply, mention, order, beg, warn, insist,
      instruct, read, scream, cry, demand, command, announce, state, quote, sing, be], reporting).
word([say, tell, ask, promise, suggest, recommend, mention, warn, insist], clausal).
word([promise, offer], undertaking).
word([suggest, recommend, advise, propose], advising).

% These take a bare infinitive: "I saw you open the door."
word([let, make, help, have, see, watch, hear, notice], causative).
word([see, watch, hear, notice], perception).
% These take a participle: "Keep it locked."
word([keep, leave, get], keeping).
% "Go and get it" is one action.
word([go, come, try], prelude).
% "Need a hand?" has lost its "Do you".
word(want, elliptic(hearer)).
word([need, hope, wish], elliptic(speaker)).
word([fancy, mind, remember, know, like, see, hear], elliptic(none)).
% "Is it okay if I ...?" seeks leave, and "It would be nice if you ..." wishes.
word([mind, okay, ok, alright, fine], acceptable).
word([nice, great, good, lovely, wonderful, helpful, grateful, help, like, love, appreciate,
      prefer, awesome, perfect, excellent, cool, fine], welcome).
