% Everyday actions and troubles, and the verbs for them.

:- slots(plan, use(actor, object)).
:- slots(plan, get_for(actor, to, object)).
:- slots(plan, buy_for(actor, to, object)).
:- slots(plan, cook_for(actor, to, object)).
:- slots(plan, order_from(actor, from, object)).
:- slots(plan, obtain(actor, object)).
:- slots(plan, borrow(actor, object)).
:- slots(plan, help(actor, to)).
:- slots(plan, open(actor, object)).
:- slots(plan, close(actor, object)).
:- slots(plan, lock(actor, object)).
:- slots(plan, unlock(actor, object)).
:- slots(plan, turn_on(actor, object)).
:- slots(plan, turn_off(actor, object)).
:- slots(plan, clean(actor, object)).
:- slots(plan, repair(actor, object)).

action(use(_, _)).
action(get_for(_, _, _)).
action(buy_for(_, _, _)).
action(cook_for(_, _, _)).
action(order_from(_, _, _)).
action(obtain(_, _)).
action(borrow(_, _)).
action(help(_, _)).
action(open(_, _)).
action(close(_, _)).
action(lock(_, _)).
action(unlock(_, _)).
action(turn_on(_, _)).
action(turn_off(_, _)).
action(clean(_, _)).
action(repair(_, _)).

actor(use(Actor, _), Actor).
actor(get_for(Actor, _, _), Actor).

:- operational worth/2, at_hand/1.

% use_requires_have: One must have a thing to use it.
precondition(possess(Who, Thing), use(Who, Thing)).
% having_the_time: One must have the time to tell it.
precondition(possess(Who, Thing), mtrans(Who, _, Fact)) :-
    knowledge(Thing, Fact).
% open_requires_unlocked: What is locked cannot be opened.
precondition(be(Thing, unlocked), open(_, Thing)).

% helped: Whoever is helped has help.
effect(help(_, Who), possess(Who, Thing)) :-
    assistance(Thing).
effect(open(_, Thing), be(Thing, open)).
effect(close(_, Thing), be(Thing, closed)).
effect(lock(_, Thing), be(Thing, locked)).
effect(unlock(_, Thing), be(Thing, unlocked)).
effect(turn_on(_, Thing), be(Thing, on)).
effect(turn_off(_, Thing), be(Thing, off)).
effect(clean(_, Thing), be(Thing, clean)).
effect(repair(_, Thing), be(Thing, working)).

% These words are facts of their own, so that a compiled rule need not name the thing asked for.
knowledge(time, time(wh(what))).
assistance(help).

% fetch_and_give: Getting a thing for someone ends in giving it.
body(get_for(Who, To, Thing), atrans(Who, To, Thing, Who)).
% order_and_serve: To order a thing from someone is to have them get it.
body(order_from(Who, From, Thing), get_for(From, Who, Thing)).
% be_given: One obtains a thing by being given it.
body(obtain(Who, Thing), atrans(Giver, Who, Thing, Giver)).
% be_lent: One borrows a thing by being given it.
body(borrow(Who, Thing), atrans(Giver, Who, Thing, Giver)).

benefits(get_for(_, To, _), To).
benefits(buy_for(_, To, _), To).
benefits(cook_for(_, To, _), To).

% own_chore: Whoever would like to do one of these means to do it in person.
hands_on(Action) :-
    functor(Action, Name, _),
    memberchk(Name, [use, buy_for, cook_for, help, open, close, lock, unlock, turn_on, turn_off,
                     clean, repair]).

personal(obtain(_, _)).
personal(borrow(_, _)).
personal(order_from(_, _, _)).

% small_favour: People commonly ask one another for cheap things.
customary(atrans(_, _, Thing, _)) :-
    worth(Thing, cheap).
% function: They ask one another to use what is at hand.
customary(use(_, Thing)) :-
    at_hand(Thing).
% the_time: They ask for the time.
customary(mtrans(_, _, time(_))).

% dear_gift: Nobody hints at being given a thing that is not known to be cheap.
presumptuous(Action) :-
    (   Action = atrans(_, _, Thing, _) ;   Action = get_for(_, _, Thing) ),
    \+ worth(Thing, cheap).
% absent_tool: Nobody hints at the use of what is not at hand.
presumptuous(use(_, Thing)) :-
    \+ at_hand(Thing).

% not_a_gift: Some things cannot be handed over, however much they are wanted.
unthinkable(Action) :-
    (   Action = atrans(_, _, Thing, _) ;   Action = get_for(_, _, Thing) ),
    head_noun(Thing, Noun),
    intangible(Noun).

% stated_value: A thing is worth what it is said to be.
worth(Thing, Value) :-
    modifier(Thing, Value).
% usual_value: Otherwise it has the value of its kind.
worth(Thing, Value) :-
    head_noun(Thing, Noun),
    value(Noun, Value),
    \+ modifier(Thing, expensive).

% present: A thing is at hand if it is said to be here.
at_hand(Thing) :-
    modifier(Thing, Modifier),
    memberchk(Modifier, [here, handy, nearby, outside, with(_), on(_)]).
% pocket_tool: Some things are carried in order to be used.
at_hand(Thing) :-
    head_noun(Thing, Noun),
    memberchk(Noun, [light, lighter, flashlight, torch, corkscrew, calculator]).

intangible(Noun) :-
    memberchk(Noun, [break, help, holiday, vacation, rest, nap, sleep, time, job, luck, peace,
                     shower, haircut, walk, minute, moment, chance, idea]).

% warm_up: Cold is cured by closing the window.
remedy(be(Where, cold), be(window, closed)) :-
    surroundings(Where).
% air: Heat and bad air are cured by opening it.
remedy(be(Where, Trouble), be(window, open)) :-
    surroundings(Where),
    memberchk(Trouble, [hot, stuffy]).
% lighten: Darkness is cured by the light.
remedy(be(Where, dark), be(light, on)) :-
    surroundings(Where).
remedy(be(Who, hungry), possess(Who, food)).
remedy(be(Who, thirsty), possess(Who, water)).
remedy(be(Thing, dirty), be(Thing, clean)).
remedy(be(Thing, broken), be(Thing, working)).

surroundings(here).
surroundings(room).

verb(use, use(subject, object)).
verb([get, bring, fetch, grab], get_for(subject, recipient/speaker, object)).
verb(get, obtain(subject, object), [speaker]).
verb(buy, buy_for(subject, recipient, object), [recipient]).
verb(cook, cook_for(subject, recipient, object), [recipient]).
verb(order, order_from(subject, source/hearer, object), [speaker]).
verb(borrow, borrow(subject, object)).
verb(help, help(subject, object/speaker)).
verb(open, open(subject, object)).
verb([close, shut], close(subject, object)).
verb(lock, lock(subject, object)).
verb(unlock, unlock(subject, object)).
verb([turn_on, switch_on], turn_on(subject, object)).
verb([turn_off, switch_off, shut_off], turn_off(subject, object)).
verb(clean, clean(subject, object)).
verb([repair, fix], repair(subject, object)).
