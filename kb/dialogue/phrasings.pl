% Generation. phrasing(Intent, Politeness, Utterance) runs the rules of understanding backwards to
% propose ways to say something. Each is then interpreted, and kept only if it would be understood.

% plainly: The mood alone performs the act.
phrasing(Intent, direct, Utterance) :-
    said(Utterance, Form),
    bare(Utterance),
    literal(Form, Intent).
% in_vain: A command can be given though it cannot be carried out.
phrasing(infelicitous_request(S, H, Action), direct, imperative(S, H, Action)).
% with_please: "Please" softens a command.
phrasing(request(S, H, Action), polite, imperative(S, H, Action, [please])).
% by_condition: One raises a felicity condition of the act, in an idiomatic wording.
phrasing(Act, Politeness, Utterance) :-
    condition(Act, Kind, Condition),
    raises(Mood, Kind, S, H, Act),
    worded(Condition, P, Word),
    idiomatic(Mood, Word, Act),
    tone(Mood, Word, Act, Cues, Politeness),
    uttered(Mood, S, H, P, Cues, Utterance).
% by_wish: One voices a wish for the action's effect.
phrasing(request(S, H, Action), indirect, stmt(S, H, Wish)) :-
    effect(Action, State),
    desire(Wish, S, State),
    fluent(Wish).
% by_hint: One asks about a precondition of the action.
phrasing(request(S, H, Action), indirect, question_yn(S, H, State)) :-
    needs(Action, State).
% by_wondering: One wonders instead of asking.
phrasing(question(S, H, P), polite, stmt(S, H, wonder(S, P))).

bare(imperative(_, _, _)).
bare(question_yn(_, _, _)).
bare(question_wh(_, _, _)).
bare(stmt(_, _, _)).

% modal_worded: A modal words a condition.
worded(Condition, P, Word) :-
    modal(P, Condition, Word),
    fluent(P).
% wish_worded: A wish words the sincerity condition.
worded(want(Who, Wish), P, want) :-
    desire(P, Who, Wish),
    fluent(P).

% More wordings are understood than are worth saying.
fluent(can(_, _)).
fluent(could(_, _)).
fluent(will(_, _)).
fluent(would(_, Action)) :- Action \= able(_, _), Action \= willing(_, _).
fluent(shall(_, _)).
fluent(should(_, _)).
fluent(may(_, _)).
fluent(need(_, _)).
fluent(would_like(_, _)).
fluent(could(_)).

% tone(Mood, Word, Act, Cues, Politeness)
tone(question, _, _, [], polite).
tone(question, _, request(_, _, _), [please], polite).
tone(statement, _, _, [], direct).

uttered(question, S, H, P, Cues, question_yn(S, H, P, Cues)).
uttered(statement, S, H, P, Cues, stmt(S, H, P, Cues)).
