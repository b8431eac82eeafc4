% What everyone knows about verbs and states, whatever actions a knowledge base has.

% ability: "Can you swim?" asks about a skill.
skill(do(_, Verb, [])) :-
    memberchk(Verb, [cook, dance, draw, drive, fly, jump, paint, read, sing, skate, ski, swim, talk,
                     type, whistle, write, juggle, knit, count, speak, climb, run, walk]).
% pastime: So do "Can you speak French?" and "Can you play chess?"
skill(do(_, Verb, [object-Thing])) :-
    pastime(Verb, Thing).

pastime(speak, _).
pastime(ride, _).
pastime(play, Game) :-
    memberchk(Game, [chess, football, golf, guitar, piano, poker, soccer, tennis, violin]).
pastime(drive, Vehicle) :-
    memberchk(Vehicle, [manual, stick, truck]).

involuntary(Verb) :-
    memberchk(Verb, [admit, believe, bless, dream, enjoy, expect, face, feel, forget, forgive,
                     guess, hate, hear, imagine, know, like, live, love, miss, pretend, recognize,
                     relax, remember, see, smell, suppose, taste, trust, understand, worry]).

% Nobody is asked to do an action with open roles just because the speaker would like to do it.
hands_on(do(_, _, _)).

% Where one is, and what one is, are one's own affair.
personal(at(_, _)).
personal(isa(_, _)).
personal(exist(_)).

% antonyms: Nothing is both open and closed, and so on.
contrary(be(Thing, One), be(Thing, Other)) :-
    (   antonyms(One, Other) ;   antonyms(Other, One) ).

antonyms(open, closed).
antonyms(on, off).
antonyms(locked, unlocked).
antonyms(clean, dirty).
antonyms(working, broken).
