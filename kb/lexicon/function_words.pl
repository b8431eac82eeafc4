% word(Words, Class): the closed classes. A class's argument is the word's meaning or kind.

word([a, an, the, some, any], article).
word([this, that, these, those, all, both, each, every, another, other, more, many, much, several,
      few, half, enough, such, either, no, neither], determiner).
word(['a lot of', 'lots of', 'plenty of', 'a couple of', 'a few', 'a bit of', 'a little'],
     determiner).
word(my, possessive(speaker)).
word(your, possessive(hearer)).
word(our, possessive(we)).
word(his, possessive(he)).
word(her, possessive(she)).
word(its, possessive(it)).
word(their, possessive(they)).
word('\'s', genitive).

word(i, subject(speaker)).
word([we, he, she, they, there, here], subject).
word([me, myself], pronoun(speaker)).
word([you, yourself, yourselves], pronoun(hearer)).
word([us, ourselves], pronoun(we)).
word([him, himself], pronoun(he)).
word([her, herself], pronoun(she)).
word([them, themselves], pronoun(they)).
word([it, itself], pronoun(it)).
word([this, that, these, those, one, some, any, all, both, more, another, mine, yours, ours,
      hers, theirs, something, anything, everything, nothing, someone, somebody, anyone, anybody,
      everyone, everybody, nobody, 'no one', none, 'each other', 'one another'], pronoun).

word([not, never], negation).
word([no, neither, none, nothing, nobody, 'no one'], negative).
word(to, infinitive).

word(one, number(1)).
word(two, number(2)).
word(three, number(3)).
word(four, number(4)).
word(five, number(5)).
word(six, number(6)).
word(seven, number(7)).
word(eight, number(8)).
word(nine, number(9)).
word(ten, number(10)).
word(eleven, number(11)).
word(twelve, number(12)).
word(fifteen, number(15)).
word(twenty, number(20)).
word(thirty, number(30)).
word(forty, number(40)).
word('forty five', number(45)).
word(fifty, number(50)).
word(sixty, number(60)).
word(seventy, number(70)).
word(eighty, number(80)).
word(ninety, number(90)).
word(hundred, number(100)).

% The first preposition of each kind is the one that generation uses.
word([to, into, onto, towards, toward, 'over to', 'up to', 'back to', 'down to', 'out to'],
     preposition(goal)).
word([from, 'out of', 'off of', 'away from', off], preposition(source)).
word([in, on, at, inside, within, upon], preposition(place)).
word([near, 'next to', beside, by, behind, under, underneath, beneath, below, above, over, between,
      among, against, opposite, outside, 'in front of', 'on top of', 'close to', 'near to',
      'nearest to', 'closest to', 'across from', 'to the left of', 'to the right of',
      'on the left of', 'on the right of', 'at the left of', 'at the right of',
      'on the left side of', 'on the right side of'], preposition(side)).
word([through, along, across, around, past, via], preposition(path)).
word([with, using], preposition(with)).
word([without, except, 'except for', 'instead of', 'apart from', 'rather than'],
     preposition(except)).
word(for, preposition(for)).
word([about, regarding], preposition(about)).
word([before, after, during, until, till, since], preposition(time)).
word([like, as, than], preposition(comparison)).
word(of, partitive(of)).

word([on, off], particle(state)).
word([up, down, out, in, back, away, over, around, along, through, together, apart, aside],
     particle(way)).
word([left, right, forward, forwards, backward, backwards, ahead, straight, 'straight ahead',
      clockwise, counterclockwise, north, south, east, west], particle(direction)).
word([here, there, home, upstairs, downstairs, outside, inside, indoors, outdoors, nearby,
      somewhere, anywhere, everywhere, 'over here', 'over there', 'in here', 'in there',
      closer, abroad], particle(place)).

word([and, or], conjunction).
word(nor, conjunction(or)).
word([then, 'and then', 'and after that', 'after that', afterwards], sequence).
word([but, so, yet, however, otherwise], link).
word([if, unless, 'in case', 'only if', 'as long as', provided], subordinator(condition)).
word([when, whenever, once, 'as soon as', after, before, while, until, till], subordinator(moment)).
word([because, since, as, 'so that', although, though], subordinator(reason)).
word([if, whether], complementizer).
word(that, that).
word([that, which, who], relative).

word([what, who, whom, where, when, why, how, which, 'how much', 'how many'], wh).
word('what time', wh(when)).
word([which, what, whose, 'how many', 'how much'], which).
word([what, whatever, where, wherever, whoever], whatever).
word('why not', suggestion(why_not)).
word(['how about', 'what about', 'what if'], suggestion(how_about)).

word([can, could, will, would, shall, should, must, may, might], modal).
word([do, does], modal(do)).
word(did, modal(past)).
% After these, "not" denies the action and not the modal.
word([must, should, shall, might], narrow).

word([hello, hi, hey, 'hi there', 'hello there', 'good morning', 'good afternoon', 'good evening',
      'nice to meet you', 'nice to see you', 'good to see you', 'welcome home', 'welcome back'],
     formula(hello)).
word([goodbye, bye, 'good bye', 'good night', goodnight, 'see you', 'see you later', 'take care',
      'have a nice day', 'have a good day', 'have a good night', 'have a good weekend',
      'have a great day', 'have fun', 'good luck', 'sleep well'], formula(goodbye)).
word([thanks, 'thank you', cheers, 'thanks a lot', 'many thanks', 'well done', 'good job',
      'great job', 'nice job', 'nice work', 'good work'], formula(thanks)).
word([sorry, 'excuse me', 'pardon me', pardon], formula(sorry)).
word([yes, yeah, yep, okay, ok, sure, alright, 'all right', 'of course', 'no problem'],
     formula(yes)).
word([no, nope, 'no thanks', 'no thank you'], formula(no)).
word(['never mind', nevermind, 'forget it', 'forget that', 'cancel that', 'scratch that',
      'just kidding'], formula(retraction)).

word([please, kindly, 'if you can', 'if you could', 'if you would', 'if you please',
      'if you do not mind', 'if you would not mind', 'if possible', 'when you can',
      'when you get a chance', 'when you have a moment', 'when you have a minute',
      'if you have a moment', 'if you have a minute', 'if you get a chance'], cue(please)).
word([usually, always, often, sometimes, normally, generally, ever, 'every day', 'every morning',
      'every night', 'every week'], cue(usually)).
word(['if you want', 'if you like', 'if you wish', 'if you want to'], cue(optional)).
word([maybe, perhaps, possibly, probably, 'by any chance'], cue(hedge)).

word([now, 'right now', 'right away', immediately, soon, later, today, tonight, tomorrow, yesterday,
      again, already, still, yet, first, next, finally, earlier, early, late, ago, asap,
      'last night', 'last week', 'last year', 'last month', 'next week', 'next year', 'next month',
      'this morning', 'this afternoon', 'this evening', 'this week', 'this weekend',
      'tomorrow morning', 'all day', 'all night'], adverb(time)).
word([fast, quickly, faster, quick, 'real quick'], adverb(speed)).
word([slowly, carefully, closely, gently, quietly, well, hard, safely, slow], adverb(manner)).
word([fully, completely, halfway, slightly, 'a bit', 'a little', 'a little bit', 'a lot',
      'all the way', 'very much', 'so much'], adverb(degree)).

% A filler means nothing anywhere, an opener at the start, and a hesitation where nothing else fits.
word([um, umm, uh, uhm, er, erm, hmm, ah, eh, just, really, very, quite, actually, basically,
      also, too, even, only, almost, approximately, definitely, certainly, honestly, anyway,
      instead, 'as well', 'at all', 'kind of', 'sort of'], filler).
word([well, so, oh, okay, ok, alright, right, hey, hi, hello, and, but, sorry, 'excuse me', yeah,
      wow, then, 'by the way', 'i mean', 'you know'], opener).
word([like, so, pretty, rather, 'you know', 'i mean', thanks, 'thank you'], hesitation).
word([robot, sir, madam, waiter, dear, honey, buddy, mate], address).
