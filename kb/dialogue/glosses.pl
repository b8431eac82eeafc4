% gloss(Goal, Words): a step of a proof, as the hearer would tell it. The first match is used, and
% a step with none is passed over. Steps are told in the order of these entries, after those of a
% knowledge base's own.

gloss(said(_, form(question, S, _, P, _)), [name(S), "has asked me", question(P)]).
gloss(said(_, form(wh, S, _, P, _)), [name(S), "has asked me", question(P)]).
gloss(said(_, form(statement, S, _, P, _)), [name(S), "has told me that", clause(P)]).
gloss(said(_, form(imperative, S, _, _, _)), [name(S), "has used an imperative"]).
gloss(said(_, form(fragment, S, _, Thing, _)), [name(S), "has named", name(Thing)]).

gloss(cooperative(S, _),
      ["I assume that", name(S), "is being cooperative, so the utterance has some aim"]).
gloss(disinterested(S, P),
      [name(S), "has no reason for a purely theoretical interest in", question(P)]).
gloss(ulterior_point(_, _), ["So the utterance probably has some ulterior point"]).
gloss(condition(request(_, _, _), propositional_content, P),
      ["The propositional content of a request is that", clause(P)]).
gloss(condition(request(_, _, _), Kind, P),
      ["A", word(Kind), "condition of a request is that", clause(P)]).
gloss(condition(_, Kind, P), ["The act's", word(Kind), "condition is that", clause(P)]).
gloss(raises(question, _, S, _, _), ["So", name(S), "has asked about a condition of that act"]).
gloss(raises(statement, _, S, _, _), ["So", name(S), "has stated a condition of that act"]).
gloss(idiomatic(_, _, _), ["Such words are a common and expected way to perform it"]).
gloss(usage(please), ["\"Please\" marks a request"]).
gloss(face_value(_), ["No convention gives these words another meaning"]).
gloss(rhetorical(form(_, S, _, _, _)), [name(S), "already knows the answer"]).

gloss(surface_act(_, S, _, P, _), ["So", name(S), "wants to know", question(P)]).
gloss(needs(Action, State), ["A precondition of", doing(Action), "is that", clause(State)]).
gloss(remedy(_, Cure), ["That trouble would end if", clause(Cure)]).
gloss(goal_of(_, S, _, Goal), ["So", name(S), "wishes that", clause(Goal)]).
gloss(means(_, Action), ["One way to that is to", deed(Action)]).
gloss(customary(Action), [doing(Action), "is a common favour"]).
gloss(felicitous(_), ["I know of no felicity condition that fails"]).

gloss(interpretation(_, Intent), ["So the speaker is probably", intent(Intent)]).
