% same(Words, Others): read Others in place of Words.

% Contractions, with and without their apostrophes.
same('n\'t', not).
same(['ca n\'t', cannot, cant], 'can not').
same(['wo n\'t', wont], 'will not').
same('sha n\'t', 'shall not').
same(['ai n\'t', isnt], 'is not').
same(dont, 'do not').
same(doesnt, 'does not').
same(didnt, 'did not').
same(couldnt, 'could not').
same(wouldnt, 'would not').
same(shouldnt, 'should not').
same(mustnt, 'must not').
same([neednt, 'need n\'t', 'need not'], 'do not need to').
same(arent, 'are not').
same(wasnt, 'was not').
same(werent, 'were not').
same(havent, 'have not').
same(hasnt, 'has not').
same('\'s got', 'has got').
same('\'s been', 'has been').
same('\'ll', will).
same('\'m', am).
same('\'re', are).
same('\'ve', have).
same('\'d', would).
same(['let \'s', lets], 'let us').
same('it \'s', 'it is').
same(im, 'i am').
same(ive, 'i have').
same('id like', 'i would like').
same('id love', 'i would love').
same(youre, 'you are').
same(youd, 'you would').
same(youll, 'you will').
same(theyre, 'they are').
same(thats, 'that is').
same(theres, 'there is').
same(whats, 'what is').
same(wheres, 'where is').
same(whos, 'who is').
same(hows, 'how is').
same(hes, 'he is').
same(shes, 'she is').

% Speech and messages.
same(gonna, 'going to').
same(wanna, 'want to').
same(gotta, 'have to').
same(gimme, 'give me').
same(lemme, 'let me').
same([ya, u], you).
same([pls, plz], please).
same('&', and).
same('%', percent).
same('°', degrees).
same('$', dollars).
same('€', euros).
same('£', pounds).
same('¥', yen).
same(['degrees celsius', 'degrees c', 'degrees centigrade', '° c'], celsius).
same(['degrees fahrenheit', 'degrees f', '° f'], fahrenheit).
same([oclock, 'o clock'], 'o\'clock').

% Set phrases.
same(['ought to', 'had better', '\'d better'], should).
same('ought not to', 'should not').
same(['would rather you', '\'d rather you'], 'would like it if you').
same(['would rather', '\'d rather'], 'would like to').
same('you rather', 'you prefer to').
same('could do with', 'could use').
same(['be so kind as to', 'be kind enough to', 'be good enough to', 'be so good as to',
      'be a dear and', 'do me a favor and', 'do me a favour and', 'do me a favor',
      'do me a favour'], please).
same(['be sure to', 'be sure and', 'make sure to'], 'remember to').
same('go ahead and', just).
same(['is there any chance you', 'is there any chance that you', 'any chance you',
      'is there any way you', 'is there a chance you', 'is there a way you'], 'i wonder if you').
same(['have a look', 'take a look'], look).
same(['have a seat', 'take a seat'], 'sit down').
same(['give me a hand', 'lend me a hand'], 'help me').
same('stay where you are', 'stay here').
same('let go of', release).
same(['sorry to bother you', 'sorry to trouble you'], sorry).
same('let me know', 'tell me').
same(['by crossing', 'by going through', 'passing through'], through).
same('would you happen to have', 'do you have').
same('would you happen to know', 'do you know').
same(['any chance of', 'is there any chance of'], 'can i have').
same('i mean it', please).
same('gate one', 'gate 1').
same('platform one', 'platform 1').
same('number one', 'number 1').
same('happen to have', have).
same('happen to know', know).
same('no need to', 'you do not need to').
same(['under no circumstances', 'on no account', 'no longer'], never).
same('whether or not', whether).
