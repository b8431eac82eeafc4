% Verbs with no meaning of their own here. "Water the plant" is do(hearer, water, [object-plant]).
% The dictionary supplies others; a listed verb is preferred to a noun of the same spelling.

verb([add, adjust, advance, announce, answer, arrange, arrive, assume, attach, back_up, bake, be,
      become, begin, belong, bend, benefit, bite, blame, bleed, blow, boil, book, borrow, break,
      bring, brush, build, burn, buy, call, cancel, carry, catch, change, charge, check, choose,
      clean, clear, close, collect, come, command, connect, continue, cook, copy, cost, count,
      cover, cross, cry, cut, dance, decide, delete, deliver, demand, dial, dig, dim, do, doubt,
      draw, dream, drink, drive, drop, dry, dust, eat, email, empty, enjoy, enter, escort, explain,
      fall, fancy, feed, feel, fetch, fight, fill, find, finish, fix, flee, fly, fold, follow,
      forbid, forget, forgive, forward, freeze, gamble, get, give, go, grab, grow, guide, halt,
      hand, hang, happen, hate, have, head, hear, heat, help, hide, hit, hold, hurry, hurt, imagine,
      iron, jump, keep, knock, lay, lead, leap, learn, leave, lend, lift, light, like, listen, live,
      load, lock, look, lose, love, lower, mail, make, mark, mean, meet, mention, miss, mop, move,
      mow, mute, nap, notice, open, order, pack, paint, park, pass, pause, pay, peel, pick, place,
      play, plug, point, post, pour, prefer, prepare, press, pretend, print, proceed, pull, push,
      put, quote, rain, raise, reach, read, receive, refill, remember, remind, remove, repair,
      repeat, replace, reply, request, reset, respect, rest, restart, retreat, return, reverse,
      ride, ring, rinse, risk, run, save, say, scan, schedule, scream, scrub, search, see, seem,
      sell, send, serve, set, shake, shine, shoot, shout, show, shrink, shut, sign, signal, sing,
      sit, sleep, slice, slide, snow, sort, speak, spend, spill, spin, stab, stand, start, state,
      stay, steal, step, stick, sting, stir, stop, strike, study, swear, sweep, swim, swing, switch,
      take, talk, teach, tear, tell, text, throw, tidy, toss, touch, travel, trouble, try, turn,
      understand, unload, unlock, unplug, update, use, vacuum, visit, wait, wake, walk, warm, warn,
      wash, watch, water, wear, weep, whisper, win, wipe, work, worry, wrap, write, yell]).

word([go, come, move, walk, run, drive, head, hurry, return, travel, proceed], motion).

% Said alone, these are commands, though "Water!" is not.
word([stop, halt, freeze, pause, help, look, run, walk, stand, reverse, advance, retreat], whole).

% form(Words, Form(Verb)): irregular forms that the dictionary cannot tell apart.
form([am, is, are, '\'s'], present(be)).
form([was, were], past(be)).
form(been, participle(be)).
form(being, gerund(be)).
form(has, present(have)).
form(had, past(have)).
form(had, participle(have)).
form(does, present(do)).
form(did, past(do)).
form(done, participle(do)).
form(went, past(go)).
form(gone, participle(go)).
form(going, gerund(go)).
form(got, past(get)).
form([got, gotten], participle(get)).
form(saw, past(see)).
form(seen, participle(see)).
form(left, past(leave)).
form(left, participle(leave)).
form(found, past(find)).
form(found, participle(find)).
form(fell, past(fall)).
form(felt, past(feel)).
form(lit, past(light)).
form(lit, participle(light)).
form(came, past(come)).
form(come, participle(come)).
form(ran, past(run)).
form(run, participle(run)).
form(took, past(take)).
form(taken, participle(take)).
form(gave, past(give)).
form(given, participle(give)).
form(broke, past(break)).
form(broken, participle(break)).
form(rang, past(ring)).
form(put, past(put)).
form(put, participle(put)).
form(set, past(set)).
form(set, participle(set)).
form(shut, past(shut)).
form(shut, participle(shut)).
form(cut, past(cut)).
form(cut, participle(cut)).
form(let, past(let)).
form(hit, past(hit)).
form(hurt, past(hurt)).
form(read, past(read)).
form(read, participle(read)).
form(cost, past(cost)).
