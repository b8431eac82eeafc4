% Nouns and adjectives. Any other word is just a name, so these are the ones that could be taken
% for verbs, that have a kind, or that are too common to wait for the dictionary.

noun([i, me, you, he, him, she, her, we, us, person, people, man, woman, guy, lady, boy, girl,
      child, kid, baby, friend, guest, visitor, neighbor, neighbour, mom, mum, mother, dad, father,
      wife, husband, son, daughter, brother, sister, grandma, grandpa, doctor, nurse, boss,
      manager, teacher, customer, waiter, someone, somebody, everyone, everybody, sir, madam, miss,
      dear, honey, darling, sweetie, sweetheart, buddy, mate, dude, pal, bro, babe, son, mommy,
      daddy, mama, papa, granny, aunt, uncle, officer, driver, professor, captain, coach, folks,
      guys, kids, children, boys, girls, ladies, gentlemen, class, team, waitress], person).
noun([second, minute, hour, day, week, month, year, morning, afternoon, evening, night, noon,
      midday, midnight, moment, weekend, monday, tuesday, wednesday, thursday, friday, saturday,
      sunday], time).
noun([second, minute, hour, day, week, month, year], period).
noun(degree, angle).
noun([meter, metre, centimeter, centimetre, millimeter, millimetre, kilometer, kilometre, inch,
      foot, feet, yard, mile, step, cm, km, ft], distance).
noun([dollar, euro, pound, yen, cent], money).
noun([percent, celsius, fahrenheit, gram, kilogram, kg, mg, ounce, oz, lb, liter, litre, milliliter,
      ml, gallon, pint, mph], quantity).
noun([kitchen, bedroom, bathroom, hall, hallway, corridor, garden, garage, lounge, office, studio,
      study, basement, attic, porch, room], room).
% "In an emergency" and "on my signal" are conditions.
noun([emergency, signal, command, cue, mark, request, arrival, return, event, storm, weather, dawn,
      dusk, sunrise, sunset, nightfall, bedtime, lunchtime, dinnertime, winter, summer], occasion).
% To take, make, hold or follow one of these is a figure of speech.
noun([life, dream, heart, soul, mind, luck, faith, hope, chance, care, advice, word, breath, nap,
      rest, break, business, temper, peace, fun, pride, patience, courage, world, effort, risk,
      attention, difference, truth, spirit, horizon, blessing, joy, sense,
      courtesy, mercy, pity, comfort, future, past, fate, regard, love, thought, guess, idea,
      hint, clue, plunge, leap, stab, gamble, liberty, initiative, responsibility, blame,
      benefit, doubt, pleasure, happiness, magic, adventure, journey, opportunity, trouble,
      mistake, promise, secret, passion, potential, success, victory, destiny, instinct,
      feeling, manner, nerve, sympathy, apology, congratulation, respect], abstract).
noun([head, finger, thumb, toe, knee, elbow, ankle, leg, arm, hand, back, chin, lip], body).
noun([left, right], direction).
noun([gate, platform, track, seat, channel, page], numbered).
noun([water, salt, pepper, sugar, milk, coffee, tea, juice, bread, butter, gum, paper, food, soup,
      rice, wine, beer, ice, money, change, help, music, soap, heat, time, noodles], mass).

% These are listed whole, since their singulars mean something else or nothing.
noun([trousers, pants, jeans, scissors, clothes, groceries, news, stairs]).

noun([answer, apple, bag, ball, bed, blanket, book, bottle, bowl, box, break, brush, call, can, car,
      cat, chair, charge, check, clock, coat, cook, cookie, copy, couch, cover, cup, dinner, dish,
      dog, door, drink, drive, dust, email, fan, floor, fork, fridge, front, glass, guitar, hand,
      home, house, iron, key, kitchen, knife, lamp, light, list, lock, look, lunch, machine, mail,
      match, meeting, menu, message, mirror, mop, mug, napkin, order, oven, pack, paint, park, pen,
      pencil, phone, piano, picture, place, plan, plant, plate, play, plug, post, radio, rain,
      remote, report, rest, ride, ring, room, run, schedule, set, shower, side, sign, sink, slice,
      snow, sofa, spoon, stamp, stand, stop, switch, table, television, text, ticket, time, towel,
      train, tv, vacuum, walk, watch, window, work, back, bmw]).

adjective([open, closed, locked, unlocked, hot, cold, warm, cool, dark, bright, light, loud, quiet,
           noisy, stuffy, clean, dirty, wet, dry, empty, full, ready, broken, hungry, thirsty,
           tired, sick, busy, free, late, big, small, little, large, long, short, tall, heavy, new,
           old, good, bad, great, nice, fine, okay, ok, alright, lovely, wonderful, helpful,
           grateful, awesome, afraid, sorry, careful, extra, additional, further, whole, slight,
           sharp, necessary, needed, done, finished, perfect, excellent, cheap, expensive, spare,
           handy, main, first, last, next, same, far, red, green, blue, yellow, black, white, brown,
           orange, pink, grey, gray]).
adjective(shut, closed).
adjective(['turned on', 'switched on'], on).
adjective(['turned off', 'switched off'], off).
adjective([freezing, chilly], cold).
adjective([boiling, sweltering], hot).
adjective(starving, hungry).

% "It is cold" is about the room.
word([hot, cold, warm, dark, bright, loud, noisy, stuffy], ambient).
