% The eleven primitive acts of Schank's conceptual dependency, and the verbs for them.

:- slots(act, atrans(actor, to, object, from)).
:- slots(act, ptrans(actor, object, to, from)).
:- slots(act, propel(actor, object, to)).
:- slots(act, move(actor, object, to)).
:- slots(act, grasp(actor, object)).
:- slots(act, ingest(actor, object)).
:- slots(act, expel(actor, object)).
:- slots(act, mtrans(actor, to, object)).
:- slots(act, mbuild(actor, object)).
:- slots(act, speak(actor, object)).
:- slots(act, attend(actor, object, to)).

% atrans: Transfer possession.
action(atrans(_, _, _, _)).
% ptrans: Change a thing's place, or one's own.
action(ptrans(_, _, _, _)).
% propel: Apply force.
action(propel(_, _, _)).
% move: Move a part of one's body.
action(move(_, _, _)).
% grasp: Take hold.
action(grasp(_, _)).
% ingest: Take into one's body.
action(ingest(_, _)).
% expel: Put out of one's body.
action(expel(_, _)).
% mtrans: Transfer information.
action(mtrans(_, _, _)).
% mbuild: Form a new thought.
action(mbuild(_, _)).
% speak: Make sounds.
action(speak(_, _)).
% attend: Direct a sense organ.
action(attend(_, _, _)).

% These are declared so that generalized rules can name the actor in place.
actor(atrans(Actor, _, _, _), Actor).
actor(mtrans(Actor, _, _), Actor).

% give_requires_have: One must have a thing to give it.
precondition(possess(Giver, Thing), atrans(Giver, _, Thing, Giver)).
% eat_requires_have: One must have a thing to consume it.
precondition(possess(Who, Thing), ingest(Who, Thing)).
% tell_requires_know: One must know a thing to tell it.
precondition(know(Teller, Fact), mtrans(Teller, _, Fact)).

% receive: Whoever is given a thing has it.
effect(atrans(Giver, To, Thing, Giver), possess(To, Thing)).
% arrive: What is moved to a place is there.
effect(ptrans(_, Thing, To, _), at(Thing, To)).
% hold: Whoever grasps a thing holds it.
effect(grasp(Who, Thing), hold(Who, Thing)).
% learn: Whoever is told a thing knows it.
effect(mtrans(_, To, Fact), know(To, Fact)).

% told: Telling is for whoever is told.
benefits(mtrans(_, To, _), To).

% language: "Can you speak French?" asks about a skill.
skill(speak(_, _)).

% bodily: Whoever would like to do a primitive act means to do it in person.
hands_on(Action) :-
    functor(Action, Name, _),
    memberchk(Name, [atrans, ptrans, propel, move, grasp, mtrans, mbuild, speak, attend]).

personal(ingest(_, _)).
personal(expel(_, _)).

% to_oneself: Nobody gives to themselves, or tells themselves.
unthinkable(Action) :-
    (   Action = atrans(Actor, To, _, _) ;   Action = mtrans(Actor, To, _) ),
    Actor == To.

verb([give, pass, hand, lend, spare], atrans(subject, recipient/to/speaker, object, subject)).
verb([go, come, walk], ptrans(subject, subject, goal, source), [goal]).
verb([take, move, carry, bring], ptrans(subject, object, goal, source), [object, goal]).
verb([push, shove], propel(subject, object, goal)).
verb(wave, move(subject, object, goal)).
verb([grasp, hold, grip], grasp(subject, object)).
verb([eat, drink], ingest(subject, object)).
verb([spit_out, exhale], expel(subject, object)).
verb(tell, mtrans(subject, addressee/speaker, clause)).
verb([work_out, figure_out], mbuild(subject, object)).
verb(pronounce, speak(subject, object)).
verb(look_at, attend(subject, eyes, object)).
verb(listen_to, attend(subject, ears, object)).
