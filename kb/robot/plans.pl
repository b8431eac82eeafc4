% What the robot's actions bring about, so that wishes and complaints can ask for them.

% fetched: Whoever is brought a thing has it.
effect(do(Robot, bringing, [agent-Robot, beneficiary-Who, theme-Thing]), possess(Who, Thing)).
% switched: A device is on or off once it has been switched.
effect(do(Robot, change_operational_state, [agent-Robot, device-Device, operational_state-State]),
       be(Device, State)) :-
    member(State, [on, off]).
% opened: A door is open, closed, locked or unlocked once it has been made so.
effect(do(Robot, closure, [agent-Robot, container_portal-Door, state-State]), be(Door, State)) :-
    member(State, [open, closed, locked, unlocked]).
% box_as_asked: A box that is open need not be opened, and so on.
done(S, do(Robot, closure, [agent-Robot, containing_object-Box, state-State]), be(Box, State)) :-
    believes(S, be(Box, State)).

% open_requires_unlocked: A door that is locked cannot be opened.
precondition(be(Door, unlocked),
             do(Robot, closure, [agent-Robot, container_portal-Door, state-open])).

% give_requires_have: One must have a thing to give it.
precondition(possess(Robot, Thing), do(Robot, giving, [donor-Robot, recipient-_, theme-Thing])).

% to_itself: The robot is not asked to bring itself things.
unthinkable(do(Robot, bringing, [_, beneficiary-Who | _])) :-
    Who == Robot.

% be_brought: One obtains a thing by having the robot bring it.
body(obtain(Who, Thing), do(Robot, bringing, [agent-Robot, beneficiary-Who, theme-Thing])).
verb([borrow, get], obtain(subject, object), [speaker]).
personal(obtain(_, _)).

% repertoire: The robot's actions are its frames.
action(do(_, Name, _)) :-
    frame(Name, _),
    \+ description(Name).

% limited: It can do nothing else, but what a knowledge base adds.
beyond_repertoire(Action) :-
    \+ declared(Action),
    \+ effect(Action, _),
    \+ precondition(_, Action).

% stated: "Will you be in the kitchen?" is about the robot's own affairs.
personal(do(_, Name, _)) :-
    description(Name).

remedy(be(here, dark), be(light, on)).
remedy(be(here, cold), be(heating, on)).
remedy(be(here, hot), be(window, open)).
remedy(be(Who, thirsty), possess(Who, water)).
