% How an intent is presented. These tables serve every knowledge base, after any entries of its own.

% illocution(Intent, Force, Content): the first pattern that matches gives a reading's force, and
% the part that holds its actions. Only the force `request` is to be acted on.
illocution(request(_, _, not(Action)), prohibit, Action).
illocution(request(_, _, if(_, Action)), conditional_request, Action).
illocution(request(_, _, usually(Action)), conditional_request, Action).
illocution(request(_, _, Action), request, Action).
illocution(infelicitous_request(_, _, not(Action)), prohibit, Action).
% Wen's intentions.
illocution(want(_, believe(_, P)), inform, P).
illocution(want(_, not(Action)), prohibit, Action).
illocution(want(_, Action), request, Action).
illocution(ask(_, permission(_, Action)), ask_permission, Action).

% Several sentences together have the first of these forces that any of them has.
salience([infelicitous_request, request, prohibit, conditional_request, question, ask_permission,
          offer, suggest, promise, inform]).

% tag_force(Tag, Force): the force of a cue model's act. Any other tag is its own force.
% Switchboard's tags.
tag_force([ad], request).
tag_force([qy, qw, qo, qh, qrr, 'qy^d', 'qw^d', '^g', br], question).
tag_force([sd, sv], inform).
tag_force([oo_co_cc], offer).
tag_force([b, bk, bh], acknowledge).
tag_force([aa, ny, na], accept).
tag_force([ar, nn, ng], reject).
tag_force([fp], greet).
tag_force([fc], farewell).
tag_force([ft], thank).
tag_force([fa], apologize).
% MRDA's basic tags.
tag_force(['Q'], question).
tag_force(['S'], inform).
tag_force(['B'], acknowledge).

% paraphrased(Intent, Words): what the speaker is doing, in words that follow "are you".
paraphrased(request(_, H, not(A)), ["asking", name(H), "not to", deed(A)]).
paraphrased(request(_, H, A), ["asking", name(H), "to", deed(A)]).
paraphrased(infelicitous_request(S, H, A), [intent(request(S, H, A))]).
paraphrased(question(_, _, P), ["asking", question(P)]).
paraphrased(inform(_, H, P), ["telling", name(H), "that", clause(P)]).
paraphrased(offer(_, _, A), ["offering to", deed(A)]).
paraphrased(promise(_, _, A), ["promising to", deed(A)]).
paraphrased(suggest(_, _, A), ["suggesting", doing(A)]).
paraphrased(ask_permission(_, _, A), ["asking for permission to", deed(A)]).
paraphrased(mention(_, _, Thing), ["mentioning", name(Thing)]).
paraphrased(greet(_, H), ["greeting", name(H)]).
paraphrased(farewell(_, _), ["saying goodbye"]).
paraphrased(thank(_, H), ["thanking", name(H)]).
paraphrased(apologize(_, _), ["apologizing"]).
paraphrased(remark(_, _, _), ["making a remark"]).
paraphrased(accept(_, _), ["agreeing"]).
paraphrased(reject(_, _), ["declining"]).
paraphrased(want(_, believe(H, P)), ["telling", name(H), "that", clause(P)]).
paraphrased(want(_, A), ["asking for someone to", deed(A)]).
paraphrased(and(First, Rest), [intent(First), "and", intent(Rest)]).

% excused(Hindrance, Words): why the hearer refuses.
excused(already(State), [clause(already(State))]).
excused(unable(A), ["I cannot", deed(A)]).
excused(blocked(State), ["I cannot, because", clause(State)]).
