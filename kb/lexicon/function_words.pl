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

% Other numbers are in figures by the time that words are looked up.
word(one, number(1)).
% What may come before an amount, and which way it limits it.
word(['at least', 'no less than', 'more than', over], bound(at_least)).
word(['at most', 'no more than', 'less than', 'up to', under], bound(at_most)).
word([around, by, for, just], bound(none)).
word(['at least', 'at most', 'more than', 'less than'], determiner).
% "But" makes an exception after these.
word([all, every, each, any, both, everything, anything, everyone, everybody, everywhere], total).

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
word([without, except, 'except for', 'instead of', 'apart from', 'rather than', 'other than',
      'aside from', excluding, 'but not', 'and not', 'save for'], preposition(except)).
word(['in case of', 'in the case of', 'in the event of', 'depending on', 'subject to',
      'at the first sign of', 'at the sound of'], preposition(condition)).
word(for, preposition(for)).
word([about, regarding], preposition(about)).
word([before, after, during, until, till, since], preposition(time)).
word([like, as, than], preposition(comparison)).
word(of, partitive(of)).

word([on, off], particle(state)).
word([up, down, out, in, back, away, over, around, along, through, together, apart, aside],
     particle(way)).
word([left, right, forward, forwards, backward, backwards, ahead, straight, 'straight ahead',
      'straight forward', clockwise, counterclockwise, anticlockwise, north, south, east, west,
      northeast, northwest, southeast, southwest], particle(direction)).
% The one name that each direction has among an action's arguments.
word([forward, forwards, ahead, straight, 'straight ahead', 'straight forward'], heading(forward)).
word([back, backward, backwards], heading(back)).
word([left, right, clockwise, counterclockwise, north, south, east, west], heading).
word(anticlockwise, heading(counterclockwise)).
word([here, there, home, upstairs, downstairs, outside, inside, indoors, outdoors, nearby,
      somewhere, anywhere, everywhere, 'over here', 'over there', 'in here', 'in there',
      'right here', 'right there', closer, abroad], particle(place)).

word([and, or], conjunction).
word(nor, conjunction(or)).
word([then, 'and then', 'and after that', 'after that', afterwards], sequence).
word([but, so, yet, however, otherwise], link).
word([if, unless, 'in case', 'only if', 'as long as', 'so long as', provided, 'provided that',
      providing, 'providing that', assuming, 'assuming that', supposing, 'on condition that',
      'on the condition that', 'in the event that', 'in the event'], subordinator(condition)).
word([when, whenever, once, 'as soon as', after, 'every time', 'each time', 'any time', anytime,
      'next time', 'the next time', 'the moment', 'the minute', 'the second', 'the instant'],
     subordinator(moment)).
word([before, while, until, till, 'by the time'], subordinator(limit)).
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
      'just kidding', 'only kidding', 'just joking', 'only joking', kidding, 'i am kidding',
      'i am joking', 'i was kidding', 'i was joking', 'maybe not', 'or maybe not', 'or not',
      'better not', 'i changed my mind', 'i have changed my mind', 'i take that back',
      'ignore that', 'disregard that', 'do not bother', 'forget about it', 'i dare you'],
     formula(retraction)).
word(['leave it', 'as if'], remark(retraction)).

% What comes after these replaces what came before: always, if "no" is not a determiner, or if they
% are set apart.
word(['i mean', 'i meant', 'or rather', 'or actually', correction, 'on second thought',
      'on second thoughts'], editing(sure)).
word([no, nope, nah], editing(denial)).
word([sorry, wait, actually, oops, rather, 'make that', 'make it', 'excuse me'], editing(weak)).

word([please, kindly, 'if you can', 'if you could', 'if you would', 'if you please',
      'if you do not mind', 'if you would not mind', 'if possible', 'when you can',
      'when you get a chance', 'when you have a moment', 'when you have a minute',
      'if you have a moment', 'if you have a minute', 'if you get a chance',
      'while you are there', 'while you are at it', 'while you are up'], cue(please)).
word(instead, cue).
word([usually, always, often, sometimes, normally, generally, ever, 'every day', 'every morning',
      'every night', 'every week', 'every evening', 'every hour', daily, 'from now on'],
     cue(usually)).
word(['if you want', 'if you like', 'if you wish', 'if you want to'], cue(optional)).
word([maybe, perhaps, possibly, probably, 'by any chance'], cue(hedge)).

word([now, 'right now', 'right away', immediately, soon, later, today, tonight, tomorrow, yesterday,
      again, already, still, yet, first, next, finally, earlier, early, late, ago, asap,
      'last night', 'last week', 'last year', 'last month', 'next week', 'next year', 'next month',
      'this morning', 'this afternoon', 'this evening', 'this week', 'this weekend',
      'tomorrow morning', 'tomorrow afternoon', 'tomorrow evening', 'tomorrow night', 'all day',
      'all night', someday, sometime, 'one day', eventually, shortly, 'at once', beforehand,
      'as soon as possible', 'this year', 'the other day', recently, 'for now'], adverb(time)).
% Of those, the ones that do not put an action off, that are past, and that do not say when.
word([now, 'right now', 'right away', immediately, again, first, next, finally, asap, 'at once',
      'as soon as possible', still, 'for now'], immediate).
word([yesterday, ago, earlier, 'last night', 'last week', 'last year', 'last month',
      'the other day', recently], bygone).
word([soon, later, early, late, yet, already, someday, sometime, 'one day', eventually, shortly,
      beforehand, 'all day', 'all night', 'next week', 'next month', 'next year', 'this week',
      'this weekend', 'this year'], vague).
word([twice, thrice], adverb(count)).
word([fast, quickly, faster, quick, 'real quick'], adverb(speed)).
word([slowly, carefully, closely, gently, quietly, well, hard, safely, slow, directly,
      briefly, 'a moment', 'for a moment', 'a sec', 'for a sec'], adverb(manner)).
word([fully, completely, halfway, slightly, 'a bit', 'a little', 'a little bit', 'a lot',
      'all the way', 'very much', 'so much', wide, more, further, farther], adverb(degree)).

% A filler means nothing anywhere, an opener at the start, a closer at the end, and a hesitation
% where nothing else fits.
word([mm, whoa, kay, just, really, very, quite, actually, basically, also, too, even, only, almost,
      approximately, roughly, exactly, definitely, certainly, honestly, anyway, 'as well', 'at all',
      'kind of', 'sort of'], filler).
word([well, so, oh, okay, ok, alright, right, hey, hi, hello, and, but, sorry, 'excuse me', yeah,
      wow, then, 'by the way', 'i mean', 'you know', 'all right', 'look ,', 'listen ,', 'see ,',
      'say ,', 'wait ,', 'go ahead ,', 'perfect ,', 'good ,', 'great ,', 'nice ,', 'cool ,',
      'come on', 'trust me', 'believe me', 'believe it or not', 'guess what'], opener).
word([okay, ok, alright], closer).
word([like, so, pretty, rather, 'you know', 'i mean', thanks, 'thank you'], hesitation).
% The hearer answers to these, and to the name that the caller gives. Any other name is someone
% else's.
word([robot, assistant], address).
