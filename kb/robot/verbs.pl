% The verbs for each frame. Generation uses the last of a list, and a later line wins a tie.

verb([advance, crawl, drive, head, hurry, navigate, proceed, return, reverse, roll, run, rush, step,
      travel, walk, come, move, go], motion).
verb([back_up, get_out, get_back], motion).
verb(get, motion, [goal]).
verb([approach, visit, reach, enter], arriving).
verb([arrive, get_in, come_in], arriving).
verb([rotate, spin, swivel, veer, turn], change_direction).
verb([accompany, chase, escort, guide, lead, pursue, shadow, tail, trail, track, follow], cotheme).
verb([come, go, walk, run, stay], cotheme, [with/after]).

verb([collect, fetch, gather, get, grab, lift, pick, pick_up, remove, retrieve, take_away,
      take_off, take], taking).
verb([clutch, grip, hold, seize, grasp, catch], manipulation).
verb([deliver, serve, transfer, transport, bring_back, carry, bring], bringing).
verb([drag, move, push, return, take], bringing, [object, goal/indirect/out/back]).
verb(move, bringing, [object]).
verb([fetch, get, grab], bringing, [object, indirect/goal]).
verb(fetch, bringing(speaker), [object]).
verb([lend, offer, hand, hand_over, give, pass], giving).
verb([hang, hang_up, insert, lay, load, position, set, set_down, stack, stick, store, put_away,
      put_back, place, put], placing).
verb([let_go, let_go_of, put_down, leave, release, drop], releasing, [object]).
verb([fasten, hook_up, link, plug, plug_in, tie, attach, connect], attaching(attached)).
verb([detach, unhook, unplug, disconnect], attaching(detached)).

verb([open_up, unlock, uncork, unscrew, open], closure(open)).
verb([lock, seal, shut, close], closure(closed)).
verb(raise, closure(open), [portal]).
verb([draw, lower, pull_down], closure(closed), [portal]).
verb([activate, boot, enable, light, power_on, power_up, start, start_up, switch_on, turn_on],
     change_operational_state(on)).
verb([deactivate, disable, power_down, power_off, shut_down, shut_off, turn_out, switch_off,
      turn_off], change_operational_state(off)).
verb([reboot, reset, restart], change_operational_state(restarted)).
verb([open, put_on, run], change_operational_state(on), [device]).
verb([close, shut, stop, kill], change_operational_state(off), [device]).

verb([hunt_for, locate, look_for, search, search_for, seek, spot, find], locating).
verb([control, examine, scan, test, verify, check_on, inspect, check], inspecting).
verb([check, see, verify, look, find_out, make_sure], inspecting, [whether]).
verb([observe, watch, stare_at, look, look_at], perception_active).

verb(be, being_in_category, [object]).
verb(be, being_located, [place/there]).
verb([be_located, be_situated], being_located).
