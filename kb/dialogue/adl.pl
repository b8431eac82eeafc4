% Plans and felicity for actions whose conditions and effects go beyond a list of facts.
%
% A condition is a state, not(State), or one of these. Negation stands only before a state.
%
%   and(Conditions), or(Conditions)
%   Thing-Type                              Thing is of the type.
%   exists(Thing-Type, Condition), forall(Thing-Type, Condition)
%
% Any condition may be a precondition, or one of a way's. A library may also have:
%
%   effect(Action, State, Conditions)       State holds afterwards, wherever Conditions held before.
%   effect(Action, State, Conditions, N)    The same, if Action is done in the Nth of its ways.
%                                           Conditions include that way's preconditions.
%   signature(State, Arguments)             The types of a state's arguments, as Thing-Type.

:- ensure_loaded(dialogue/theory).

:- unfold effect/3, effect/4, complex_condition/1.
:- operational may_hold/3, helpful_part/4, stands_against/3.
:- dynamic signature/2, problem_name/1, derived_predicate/3.

% Quantifiers make very many chains through the same few states, so each state is searched once.
:- table enables/4, furthers/4, achieves/4, underlies/4, thing_of_type/3.

% named_state: A state with a signature has words too.
state(State) :-
    signature(State, _).

% complex_condition: These conditions are made of others, or speak of types.
complex_condition(and(_)).
complex_condition(or(_)).
complex_condition(exists(_, _)).
complex_condition(forall(_, _)).
complex_condition(_-_).


% Beliefs, and so felicity.

% condition_met: People believe a condition that follows from what they believe.
believes(Who, Condition) :-
    nonvar(Condition),
    complex_condition(Condition),
    may_hold(surely, Who, Condition).

% unmet_condition: What is known makes a precondition false.
impossible(S, A, Reason) :-
    complex_condition(Condition),
    precondition(Condition, A),
    stands_against(S, Condition, Reason).
% no_way_left: What is known rules out each of the ways to do it.
impossible(S, A, Reason) :-
    \+ ( way(A, Conditions), may_hold(possibly, S, and(Conditions)) ),
    way(A, Conditions),
    stands_against(S, and(Conditions), Reason).

% known_false: A condition cannot hold, and Reason is part of why.
stands_against(S, Condition, Reason) :-
    \+ may_hold(possibly, S, Condition),
    counter_fact(Condition, S, Reason).

counter_fact(Condition, S, Reason) :-
    (   Condition = and(Parts) ;   Condition = or(Parts) ),
    member(Part, Parts),
    stands_against(S, Part, Reason).
counter_fact(forall(Typed, Condition), S, Reason) :-
    once(( satisfied(surely, S, Typed), stands_against(S, Condition, Reason) )).
counter_fact(exists(Thing-Type, Condition), S, Reason) :-
    (   satisfied(possibly, S, Thing-Type)
    ->  stands_against(S, Condition, Reason)
    ;   Reason = not(isa(Thing, Type))
    ).
counter_fact(Thing-Type, _, not(isa(Thing, Type))).
counter_fact(State, _, Reason) :-
    simple_state(State),
    opposite(State, Reason).

% achieved_if: What the action might bring about is known to hold.
done(S, A, State) :-
    dependent_effect(A, State, Conditions),
    (   true ;   satisfied(surely, S, and(Conditions)) ),
    believes(S, State),
    \+ outstanding(S, A).

% still_to_make_if: An effect may come about, and is not known to hold.
outstanding(S, A) :-
    dependent_effect(A, State, Conditions),
    satisfied(possibly, S, and(Conditions)),
    \+ believes(S, State).

% conditional_effect: An effect may depend on the state of the world.
dependent_effect(Action, State, Conditions) :-
    effect(Action, State, Conditions).
% effect_of_way: An effect may depend on the way in which the action is done.
dependent_effect(Action, State, Conditions) :-
    effect(Action, State, Conditions, _).


% Recognition.

% part_action: Whoever wants part of a precondition may want the action.
[0.9, 0.95] :: enables(S, State, Action, s(Reach)) :-
    has_parts(Condition),
    needs(Enabled, Condition),
    serves(S, State, Condition),
    furthers(S, Enabled, Action, Reach).
% condition_action: Whoever wants the condition of an effect may want the action, for that effect.
[0.9, 0.95] :: enables(S, State, Action, s(Reach)) :-
    dependent_effect(Means, Result, Conditions),
    serves(S, State, and(Conditions)),
    furthers_by(S, Means, Result, Action, Reach).

% end_of_plan: The action may be wanted for itself.
furthers_by(_, Action, _, Action, _).
% action_effect: Or for what that effect allows.
[0.6, 0.8] :: furthers_by(S, _, Result, Action, s(Reach)) :-
    enables(S, Result, Action, s(Reach)).

% action_effect_if: Whoever wants an action may want an effect that it may have.
[0.6, 0.8] :: furthers(S, Means, Action, s(Reach)) :-
    effect(Means, State, Conditions),
    may_hold(possibly, S, and(Conditions)),
    enables(S, State, Action, s(Reach)).


% Planning.

% effect_action_if: A state calls for an action that may bring it about.
grants(S, Goal, Action) :-
    step_if(S, Goal, Action, Conditions),
    may_hold(possibly, S, and(Conditions)).

% outstanding_goal_if: A goal that is not yet met may be an effect that has conditions.
step_if(S, Goal, Action, Conditions) :-
    dependent_effect(Action, Goal, Conditions),
    \+ believes(S, Goal).

% next_step_if: The step towards such a goal is the action, done under those conditions.
means_to(S, Goal, done_under(Conditions, Means)) :-
    step_if(S, Goal, Means, Conditions),
    may_hold(eventually, S, and(Conditions)).

% goal_action_if: A goal is achieved by an action that may bring it about.
[0.95, 1] :: achieves(S, State, Action, s(_)) :-
    grants(S, State, Action).
% goal_preparation_if: Or by what prepares that action to bring it about.
[0.95, 1] :: achieves(S, State, Action, s(Reach)) :-
    step_if(S, State, Means, Conditions),
    may_hold(eventually, S, and(Conditions)),
    underlies(S, done_under(Conditions, Means), Action, Reach).
% goal_part: A condition that is not yet met is achieved part by part.
achieves(S, Condition, Action, s(Reach)) :-
    has_parts(Condition),
    \+ believes(S, Condition),
    serves(S, State, Condition),
    achieves(S, State, Action, s(Reach)).

% action_precondition_if: Whoever wants an effect wants its conditions, and the action's.
[0.6, 0.8] :: underlies(S, done_under(Conditions, Means), Action, s(Reach)) :-
    (   precondition(Condition, Means) ;   Condition = and(Conditions) ),
    achieves(S, Condition, Action, s(Reach)).


% The parts of a condition.

% made_of_parts: A complex condition has parts.
has_parts(Condition) :-
    complex_condition(Condition).

% stated_part: A state serves a condition that names it, where it could make the difference.
serves(S, State, Condition) :-
    condition_part(Condition, Part, Provisos),
    helpful_part(S, State, Part, Provisos).

% part_itself: The state is that part.
helpful_part(S, State, State, Provisos) :-
    provisos_met(S, Provisos, State).

% condition_part(Condition, State, Provisos): State is named in Condition, and counts if Provisos do.

% conjunct: One of several counts if the others can be had.
condition_part(and(Conditions), State, [and(Others) | Provisos]) :-
    select(Condition, Conditions, Others),
    part_or_whole(Condition, State, Provisos).
% disjunct: An alternative counts unless another is met.
condition_part(or(Conditions), State, [unless(or(Others)) | Provisos]) :-
    select(Condition, Conditions, Others),
    part_or_whole(Condition, State, Provisos).
% instance: A quantified condition counts for each thing of its type.
condition_part(exists(Typed, Condition), State, [Typed | Provisos]) :-
    part_or_whole(Condition, State, Provisos).
condition_part(forall(Typed, Condition), State, [Typed | Provisos]) :-
    part_or_whole(Condition, State, Provisos).

part_or_whole(State, State, []) :-
    \+ complex_condition(State).
part_or_whole(Condition, State, Provisos) :-
    condition_part(Condition, State, Provisos).

% each_instance: The provisos pick out the instances of a state that count, once each.
provisos_met(S, Provisos, State) :-
    (   ground(State)
    ->  may_hold(eventually, S, and(Provisos))
    ;   findall(State, distinct(State, satisfied(eventually, S, and(Provisos))), Instances),
        member(State, Instances)
    ).


% satisfied(How, Who, Condition): by what Who believes, Condition holds `surely`, or `possibly`,
% or `eventually`, which is once actions have changed what they can.

% nothing_needed: A conjunction of no conditions holds.
satisfied(_, _, and([])).
% all_met: Any other needs each of its conditions.
satisfied(How, Who, and([Condition | Others])) :-
    satisfied(How, Who, Condition),
    satisfied(How, Who, and(Others)).
% one_met: A disjunction needs one.
satisfied(How, Who, or(Conditions)) :-
    member(Condition, Conditions),
    satisfied(How, Who, Condition).
% not_met: A proviso may be that a condition is not known to hold.
satisfied(_, Who, unless(Condition)) :-
    \+ satisfied(surely, Who, Condition).
% typed: A thing is in the range of its type.
satisfied(How, Who, Thing-Type) :-
    in_range(How, Who, Type, Thing).
% some_thing: One thing of the type will do.
satisfied(How, Who, exists(Thing-Type, Condition)) :-
    in_range(How, Who, Type, Thing),
    satisfied(How, Who, Condition).
% every_thing: To be sure of all things, one must be sure of all that may be of the type.
satisfied(How, Who, forall(Thing-Type, Condition)) :-
    dual_mode(How, Dual),
    findall(Condition, in_range(Dual, Who, Type, Thing), Instances),
    each_holds(Instances, How, Who).
% believed: A state holds surely if it is believed.
satisfied(surely, Who, State) :-
    simple_state(State),
    believes(Who, State).
% not_excluded: Otherwise it need only be within reach.
satisfied(How, Who, State) :-
    How \== surely,
    simple_state(State),
    within_reach(How, Who, State).

% open_question: A state is possible unless it is believed false.
within_reach(possibly, Who, State) :-
    \+ derived_predicate(State, _, _),
    \+ disbelieves(Who, State).
% changeable: It can be had if it is possible, or if actions bear on it.
within_reach(eventually, Who, State) :-
    \+ \+ ( changeable(State) ;   within_reach(possibly, Who, State) ).

% brought_about: An action has the state as an effect.
changeable(State) :-
    (   effect(_, State) ;   dependent_effect(_, State, _) ).

simple_state(State) :-
    \+ complex_condition(State),
    State \= unless(or(_)).

dual_mode(surely, possibly).
dual_mode(possibly, surely).
dual_mode(eventually, surely).

each_holds([], _, _).
each_holds([Condition | Others], How, Who) :-
    may_hold(How, Who, Condition),
    each_holds(Others, How, Who).

% condition_holds: A condition is satisfied, no matter by what. Definitions have their own rule.
may_hold(How, Who, Condition) :-
    Who \== definition,
    \+ \+ satisfied(How, Who, Condition).

% unknown_thing: Unless a problem lists the things, there may be some that nobody has named.
in_range(How, _, Type, Thing) :-
    How \== surely,
    \+ problem_name(_),
    \+ ill_typed(Thing, Type).
% known_thing: The things known to be of a type are in its range.
in_range(_, Who, Type, Thing) :-
    (   nonvar(Thing), Type == object
    ->  true
    ;   thing_of_type(Who, Type, Thing)
    ).
% doubtful_thing: A thing that has one of several types may have this one.
in_range(How, _, Type, Thing) :-
    How \== surely,
    isa(Thing, either(Types)),
    \+ \+ ( member(Own, Types), surely_a(Own, Type) ).

% declared_type: A thing has the type that it is given.
thing_of_type(_, Type, Thing) :-
    isa(Thing, Own),
    surely_a(Own, Type).
% implied_type: A thing has the type of any argument that it is said to fill.
thing_of_type(Who, Type, Thing) :-
    \+ problem_name(_),
    signature(State, Arguments),
    \+ derived_predicate(State, _, _),
    member(Thing-Own, Arguments),
    surely_a(Own, Type),
    (   given(State) ;   denied(State) ;   attitude(Who, State) ;   attitude(Who, not(State)) ),
    nonvar(Thing).

% surely_a(Own, Type): whatever is of the first type is of the second.
surely_a(_, object).
surely_a(Own, Type) :-
    kind_of(Own, Type).
surely_a(Own, either(Types)) :-
    member(Type, Types),
    surely_a(Own, Type).
surely_a(Own, Type) :-
    kind_of(Own, either(Choices)),
    \+ ( member(Choice, Choices), \+ surely_a(Choice, Type) ).
