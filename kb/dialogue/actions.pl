% What the theory asks of a library of actions. All of it is optional, and adl.pl allows more.
%
%   precondition(State, Action)   State must hold before Action; not(State) must not.
%   effect(Action, State)         State holds after Action.
%   body(Action, Step)            Step is part of doing Action.
%   way(Action, States)           One of several alternative lists of preconditions.
%   action(Action)                Declares an action that has none of these.
%   parameters(Action, List)      Names and types its arguments, as parameter(Name, Value, Type).
%                                 Such an action has no actor; any other's is its first argument.
%   subtype(Type, Parent), isa(Thing, Type)
%   customary(Action)             People commonly ask it of one another.
%   personal(Action)              People do it for their own sake.
%   skill(Action)                 People ask whether one is able to, and mean it.
%   hands_on(Action)              Whoever would like to do it does not ask another to.
%   beyond_repertoire(Action)     The hearer has no such action, and refuses it.
%   presumptuous(Action)          Nobody would hint at it with a question.
%   unthinkable(Action)           Nobody would ask for it indirectly at all.
%   benefits(Action, Who)         It is done for Who.
%   remedy(Trouble, State)        State puts an end to Trouble.
%   contrary(State, Other)        The two cannot both hold.

:- unfold precondition/2, effect/2, body/2, way/2, remedy/2.
:- unfold actor/2, personal/1, skill/1, customary/1, presumptuous/1, unthinkable/1, normed/1.
:- operational action/1, usual_actor/2.
:- dynamic value/2, parameters/2, subtype/2, isa/2.
:- discontiguous known/1, concerns/2.

% needs: An action needs its preconditions.
needs(Action, State) :-
    precondition(State, Action).
% needs_one_way: An action may need those of any of its ways.
needs(Action, State) :-
    way(Action, States),
    member(State, States).

% declared: The library knows the action.
declared(Action) :-
    \+ \+ ( action(Action) ;   parameters(Action, _) ).

% open_roles: do(Actor, Name, Roles) is an action whose roles are listed as Role-Value.
actor(do(Actor, _, _), Actor).

% named_actor: An action is performed by its actor.
performs(Who, Action) :-
    actor(Action, Who).
% usual_actor: Any other is performed by the one that its form suggests.
performs(Who, Action) :-
    \+ actor(Action, _),
    usual_actor(Action, Who).

% first_argument: The actor is the first argument, or whoever is asked if there are only parameters.
usual_actor(Action, Who) :-
    (   compound(Action), \+ parameters(Action, _) -> arg(1, Action, Who) ;   true ).

% gains: An action benefits whoever comes to have something by it.
benefits(Action, Who) :-
    effect(Action, possess(Who, _)).
% addressed: An action with open roles benefits the one that it is directed at.
benefits(do(_, _, Roles), Who) :-
    member(Role-Who, Roles),
    memberchk(Role, [recipient, beneficiary, for, to, object, cotheme]).
% first_benefit: A series of actions is for whoever its first is for.
benefits(and(Action, _), Who) :-
    nonvar(Action),
    benefits(Action, Who).

% for_speaker: Where it is left open who an action is for, it is for the speaker.
meant_for(S, Action) :-
    benefits(Action, S).
% for_another: Other actions stay as they are.
meant_for(S, Action) :-
    \+ benefits(Action, S).

% requestable: The hearer could be asked to do it, and might want to.
requestable(S, H, Action) :-
    performs(H, Action),
    meant_for(S, Action),
    \+ personal(Action),
    \+ unthinkable(Action),
    cooperative(S, H),
    felicitous(request(S, H, Action)).

% wrong_type: An argument is known to be of a type that the action does not take.
mistyped(Action, Thing, Type) :-
    parameters(Action, Parameters),
    member(parameter(_, Thing, Type), Parameters),
    ill_typed(Thing, Type).

% other_type: A thing has types, and none of them may be this one.
ill_typed(Thing, Type) :-
    nonvar(Thing),
    isa(Thing, _),
    \+ ( isa(Thing, Own), may_be(Own, Type) ).

% any_type: Anything may be an object, and an object may be anything.
may_be(_, object).
may_be(object, _).
% one_of: A choice of types admits each of them.
may_be(Own, either(Types)) :-
    member(Type, Types),
    may_be(Own, Type).
% any_of: What has one of several types may have any of them.
may_be(Own, Type) :-
    kind_of(Own, either(Choices)),
    member(Choice, Choices),
    may_be(Choice, Type).
% narrower: A truck is a vehicle.
may_be(Own, Type) :-
    kind_of(Own, Type).
% wider: A vehicle may be a truck.
may_be(Own, Type) :-
    kind_of(Type, Own).

% same_type: Every type is a kind of itself.
kind_of(Type, Type).
% subtype: A type is a kind of whatever its parent is.
kind_of(Type, Ancestor) :-
    subtype(Type, Parent),
    kind_of(Parent, Ancestor).

% bare_noun: A bare noun is its own head.
head_noun(Noun, Noun) :-
    atom(Noun).
% modified_noun: A noun phrase is np(Head, Modifiers).
head_noun(Phrase, Noun) :-
    nonvar(Phrase),
    Phrase = np(Noun, _).

% modifier: A noun phrase has the modifiers that it lists.
modifier(Phrase, Modifier) :-
    nonvar(Phrase),
    Phrase = np(_, Modifiers),
    member(Modifier, Modifiers).
