% What one person may well ask another for. A wish for anything else is asked about first.

% household_thing: It is one of the things below, or several of them.
askable(Thing) :-
    head_noun(Thing, Noun),
    (   often_asked_for(Noun) ;   atom_concat(One, s, Noun), often_asked_for(One) ).
% small_thing: It is said to be cheap.
askable(Thing) :-
    head_noun(Thing, Noun),
    value(Noun, cheap).
% particular_thing: It is a thing that the context knows, or that is someone's own, or is somewhere.
askable(Thing) :-
    head_noun(Thing, Noun),
    isa(Noun, _).
askable(Thing) :-
    modifier(Thing, Modifier),
    memberchk(Modifier, [of(speaker), of(hearer), from(_), on(_), that, this, these, those]).
% library_thing: Some action gives this thing in particular, and not just anything.
askable(Thing) :-
    effect(_, possess(_, Given)),
    Given == Thing.
% several_things: Or the first of several is.
askable(and(Thing, _)) :-
    askable(Thing).

often_asked_for(Noun) :-
    memberchk(Noun,
              [ % Food and drink.
                apple, banana, beer, biscuit, bread, breakfast, burger, butter, cake, cereal,
                cheese, chip, chocolate, coffee, coke, cola, cookie, dessert, dinner, drink, egg,
                espresso, food, fruit, ice, juice, latte, lemonade, lunch, milk, noodle, orange,
                pasta, pepper, pizza, refill, rice, salad, salt, sandwich, sauce, slice, snack,
                soda, soup, steak, sugar, tea, toast, water, wine, yogurt,
                % The table and the kitchen.
                bill, bottle, bowl, can, check, cup, dish, fork, glass, glasses, jar, jug, knife,
                menu, mug, napkin, pan, plate, pot, receipt, spoon, sponge, straw, tray,
                % About the house.
                bag, basket, blanket, book, box, broom, brush, bucket, chair, cloth, coat, comb,
                cushion, hat, jacket, key, magazine, mop, newspaper, pillow, remote, scarf, shampoo,
                shirt, shoe, slipper, soap, sock, sweater, tissue, toothbrush, towel, umbrella,
                wallet,
                % Medicine, tools and the desk.
                aspirin, bandage, battery, cable, charger, envelope, flashlight, glue, hammer,
                ladder, laptop, medicine, notebook, paper, pen, pencil, phone, pill, ruler,
                scissors, screwdriver, stamp, stapler, tablet, tape, ticket, torch, wrench,
                % Whatever is meant.
                one, something
              ]).
