% frame(Name, Roles): an action, written do(Actor, Name, Roles), and what fills each of its roles.
% The names of frames and roles are HuRIC's, but for `stop` and `wait`.

frame(motion, [theme-subject, goal-goal/place, source-source, path-path/by,
               direction-direction/given, distance-distance, manner-manner/speed]).
frame(arriving, [theme-subject, goal-object/goal/place, path-path, manner-manner/speed]).
frame(change_direction, [theme-subject, direction-direction/goal, angle-angle, speed-speed,
                         manner-manner]).
frame(cotheme, [theme-subject, cotheme-object/after/behind/with, goal-goal, path-path, speed-speed,
                manner-manner]).

frame(bringing, [agent-subject, beneficiary-recipient/given, theme-object,
                 goal-goal/place/way/direction, source-source, manner-manner/speed]).
frame(giving, [donor-subject, recipient-recipient/to/speaker, theme-object]).
frame(taking, [agent-subject, theme-object, source-source, manner-manner/speed]).
frame(manipulation, [agent-subject, entity-object]).
frame(placing, [agent-subject, theme-object, goal-goal/place/way, manner-manner/speed]).
frame(releasing, [agent-subject, theme-object, goal-goal/place]).
frame(attaching, [agent-subject, item-object, goal-goal/source/with, state-given]).

frame(closure, [agent-subject, container_portal-portal, containing_object-object, degree-degree,
                state-given]).
frame(change_operational_state, [agent-subject, device-object, operational_state-given]).

frame(locating, [perceiver-subject, sought_entity-object/for, ground-place, manner-manner/speed]).
frame(inspecting, [inspector-subject, ground-object, desired_state-state, unwanted_entity-for]).
frame(perception_active, [perceiver-subject, phenomenon-object/at/goal, direction-direction]).

frame(stop, [agent-subject, activity-gerund]).
frame(wait, [agent-subject, location-place, event-for]).

frame(being_located, [theme-subject, location-place/direction]).
frame(being_in_category, [item-subject, category-object]).

% These two describe. They are listed wherever a sentence mentions them, and ask for nothing.
description(being_located).
description(being_in_category).
