% Things about the house whose kind decides a verb's sense or a noun's role.

% Plural nouns become np(Singular, [plural]).
word(plural, modifier).

noun([door, window, gate, curtain, blind, shutter, lid, hatch], portal).
noun([tv, television, radio, stereo, light, lamp, heater, heating, fan, tap, faucet, water, shower,
      gas, music, alarm, boiler, thermostat], device).
noun([picture, photo, photograph, image, pic, snapshot], image).
noun([closet, cabinet, cupboard, drawer, shelf, counter, desk, dishwasher, pillow, wallet, jacket,
      trash, bin, tray, wall, corner, newspaper, magazine, laptop, tablet, vase], thing).
adjective([located, situated]).
