% Set phrases that look like commands. Each is a remark when it is a whole sentence.

% Good wishes.
word(['bless you', 'break a leg', 'get well', 'get well soon', 'feel better', 'feel better soon',
      'take it easy', 'take your time', 'take care of yourself', 'look after yourself',
      'drive safely', 'drive safe', 'drive carefully', 'travel safely', 'stay safe', 'stay well',
      'stay warm', 'stay strong', 'stay in touch', 'keep in touch', 'hang in there', 'cheer up',
      'sleep tight', 'rest in peace', 'keep it up', 'keep up the good work', 'go for it',
      'knock them dead', 'be my guest', 'come again', 'long time no see', 'keep the change',
      'keep smiling', 'keep dreaming', 'keep your chin up', 'keep calm', 'make my day'],
     remark).

% Surprise, doubt and annoyance.
word(['give me a break', 'go figure', 'tell me about it', 'come on', 'come off it',
      'get out of here', 'get out of town', 'get real', 'get lost', 'get over it', 'get a grip',
      'give it a rest', 'go to hell', 'drop dead', 'bite me', 'sue me', 'search me', 'spare me',
      'try me', 'beats me', 'pull the other one', 'you do not say', 'you can say that again',
      'say no more', 'fancy that', 'look who \'s here', 'look who \'s talking', 'cut it out',
      'knock it off', 'give it up', 'get with it', 'bite your tongue', 'stuff it',
      'speak of the devil', 'bring it on', 'take a hike', 'hold your horses', 'keep your shirt on',
      'dream on', 'oh please', 'no way', 'join the club', 'cry me a river', 'get this', 'take that',
      'go on'], remark).

% Ways of thinking aloud, and sayings.
word(['trust me', 'believe me', 'guess what', 'face it', 'mind you', 'let me see', 'let us see',
      'let me think', 'let it be', 'let us face it', 'come to think of it', 'live and learn',
      'wait and see', 'give or take', 'take it or leave it', 'take it from me', 'put it this way',
      'look on the bright side', 'watch this space', 'stay tuned', 'count me in', 'count me out',
      'bear with me', 'come what may', 'take five', 'call it a day'], remark).
