% The verbs for each frame. Generation uses the first, and in reading a later line wins a tie.

verb([go, move, come, walk, travel, step, rush, run, roll, reverse, return, proceed, navigate,
      hurry, head, drive, crawl, advance], motion).
verb([get_back, get_out, back_up], motion).
verb(get, motion, [goal]).
verb([enter, reach, visit, approach], arriving).
verb([come_in, get_in, arrive], arriving).
verb([turn, veer, swivel, spin, rotate], change_direction).
verb([follow, track, trail, tail, shadow, pursue, lead, guide, escort, chase, accompany], cotheme).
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
verb([put, place, put_back, put_away, store, stick, stack, set_down, set, position, load, lay,
      insert, hang_up, hang], placing).
verb([drop, release, leave, put_down, let_go_of, let_go], releasing, [object]).
verb([connect, attach, tie, plug_in, plug, link, hook_up, fasten], attaching(attached)).
verb([disconnect, unplug, unhook, detach], attaching(detached)).

verb([open, unscrew, uncork, unlock, open_up], closure(open)).
verb([close, shut, seal, lock], closure(closed)).
verb(raise, closure(open), [portal]).
verb([pull_down, lower, draw], closure(closed), [portal]).
verb([turn_on, switch_on, start_up, start, power_up, power_on, light, enable, boot, activate],
      change_operational_state(on)).
verb([turn_off, switch_off, turn_out, shut_off, shut_down, power_off, power_down, disable,
      deactivate], change_operational_state(off)).
verb([restart, reset, reboot], change_operational_state(restarted)).
verb([run, put_on, open], change_operational_state(on), [device]).
verb([kill, stop, shut, close], change_operational_state(off), [device]).

verb([find, spot, seek, search_for, search, look_for, locate, hunt_for], locating).
verb([check, inspect, check_on, verify, test, scan, examine, control], inspecting).
verb([make_sure, find_out, look, verify, see, check], inspecting, [whether]).
verb([look_at, look, stare_at, watch, observe], perception_active).

verb(be, being_in_category, [object]).
verb(be, being_located, [place/there]).
verb([be_situated, be_located], being_located).
