% The verbs for each frame. Generation uses the first, and in reading a later line wins a tie.

verb([go, move, come, walk, travel, step, rush, run, roll, return, proceed, navigate, hurry, head,
      drive, crawl, continue, scoot], motion).
verb(get_out, motion).
verb([reverse, back_up, back_off, back_away, get_back, retreat], motion(back)).
verb(advance, motion(forward)).
verb(get, motion, [goal]).
verb(pass, motion, [path]).
verb(pull, motion, [direction]).
verb(take, motion, [distance]).
verb([continue, keep], action, [gerund/infinitive]).
% "Ten degrees to the left" has lost its "go".
word(go, implied).
verb([enter, reach, visit, approach], arriving).
verb([come_in, get_in, arrive], arriving).
verb([turn, veer, swivel, spin, rotate, pivot, face], change_direction).
verb([go, move, do, make, take, look, pan, shift], change_direction, [angle]).
same(['degree turn', 'degrees turn', 'degree angle', 'degrees angle', 'degree rotation'], degrees).
same(['make a left turn', 'make a left', 'take a left'], 'turn left').
same(['make a right turn', 'make a right', 'take a right'], 'turn right').
same(['degree left turn', 'degrees left turn'], 'degrees left').
same(['degree right turn', 'degrees right turn'], 'degrees right').
same(backup, 'back up').
verb([follow, track, trail, tail, shadow, pursue, chase, accompany], cotheme).
verb([stay, run, walk, go, come], cotheme, [with/after]).

verb([take, take_off, take_away, retrieve, remove, pick_up, pick, lift, grab, get, gather, fetch,
      collect], taking).
verb([grasp, catch, seize, hold, grip, clutch], manipulation).
verb([bring, carry, bring_back, transport, transfer, serve, deliver], bringing).
verb([take, return, push, move, drag], bringing, [object, goal/indirect/out/back]).
verb(move, bringing, [object]).
verb([grab, get, fetch], bringing, [object, indirect/goal]).
verb(fetch, bringing(speaker), [object]).
verb([pass, give, hand_over, hand, offer, lend], giving).
verb([put, place, put_back, put_away, store, stack, set_down, position, insert, hang_up, hang],
     placing).
verb([stick, load, lay], placing, [place/goal]).
verb(set, placing, [place]).
verb([drop, release, leave, put_down, let_go], releasing, [object]).
verb([connect, attach, tie, plug_in, plug, link, hook_up, fasten], attaching(attached)).
verb([disconnect, unplug, unhook, detach], attaching(detached)).

verb([open, unscrew, uncork, open_up], closure(open)).
verb([close, shut, seal], closure(closed)).
verb(lock, closure(locked)).
verb(unlock, closure(unlocked)).
verb(raise, closure(open), [portal]).
verb([pull_down, lower, draw], closure(closed), [portal]).
verb([turn_on, switch_on, start_up, start, power_up, power_on, light, enable, boot, activate],
      change_operational_state(on)).
verb([turn_off, switch_off, turn_out, shut_off, shut_down, power_off, power_down, disable,
      deactivate], change_operational_state(off)).
verb([restart, reset, reboot], change_operational_state(restarted)).
verb([run, put_on, open], change_operational_state(on), [device]).
verb([stop, halt, freeze, pause], stop).
same(['no stop', 'stop it', 'stop that', 'stop here', 'stop there', 'stop right here',
      'stop right there'], stop).
verb([wait, stay, hold_on, hang_on, stand_by, hold_still, stand_still], wait).
verb([kill, stop, shut, close], change_operational_state(off), [device]).

verb([find, spot, seek, search_for, search, look_for, locate, hunt_for], locating).
verb([check, inspect, check_on, verify, test, scan, examine, control], inspecting).
verb([make_sure, find_out, look, verify, see, check], inspecting, [whether]).
verb([look_at, look, stare_at, watch, observe], perception_active).

% These are no ways of taking or of putting down, and the robot cannot do them.
verb([take, get, grab, snap], photograph(subject, image), [image]).
verb(leave, leave(subject, room), [room]).

verb(be, being_in_category, [object]).
verb(be, being_located, [place/there]).
verb([be_situated, be_located], being_located).
