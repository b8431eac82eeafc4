% What the context says. A fact that it leaves out is unknown, never false.
%
% A plain fact, or its denial not(Fact), is taken as known to both parties. One party's own view
% is written believe(Who, Fact), know(Who, Fact) or knowif(Who, Fact).

:- dynamic relationship/3, uncooperative/1.

% asserted: The context or the knowledge base states it.
holds(P) :-
    given(P).
% denied: The context denies it.
holds(not(P)) :-
    denied(P).
% reworded: It is stated in other words.
holds(P) :-
    rewording(P, Other),
    given(Other).
% denied_reworded: It is denied in other words.
holds(not(P)) :-
    rewording(P, Other),
    denied(Other).
% excluded: Its contrary holds.
holds(not(P)) :-
    contrary(P, Other),
    holds(Other).
% contrary_denied: Of two contraries, such as open and closed, one holds if the other is denied.
holds(P) :-
    contrary(P, Other),
    (   denied(Other) ;   rewording(Other, Reworded), denied(Reworded) ).
% equal: A thing is itself.
holds(X = Y) :-
    X == Y.
% unequal: Different names are different things.
holds(not(X = Y)) :-
    X \= Y.

% having: To have is to possess.
rewording(possess(Who, Thing), have(Who, Thing)).
rewording(possess(Who, Thing), has(Who, Thing)).
% adjective: be(door, open) may be written open(door).
rewording(be(Thing, Adjective), Fact) :-
    atom(Adjective),
    Fact =.. [Adjective, Thing].

% double_negation: The opposite of a denial is what it denies.
opposite(not(P), P).
% negation: The opposite of anything else is its denial.
opposite(P, not(P)) :-
    P \= not(_).

% own_view: The context says what someone believes or knows.
attitude(Who, P) :-
    (   given(believe(Who, P)) ;   given(know(Who, P)) ;   given(knows(Who, P)) ).

% Only a definite fact can be believed: that some block is not clear says nothing of the others.

% private_belief: People believe what they are said to.
believes(Who, P) :-
    ground(P),
    attitude(Who, P).
% common_ground: People know what holds, unless they are said not to.
believes(Who, P) :-
    ground(P),
    holds(P),
    \+ unaware(Who, P).

% disbelief: To disbelieve is to believe the opposite.
disbelieves(Who, P) :-
    opposite(P, Opposite),
    believes(Who, Opposite).

% mistaken: Someone who believes the opposite is unaware of the truth.
unaware(Who, P) :-
    opposite(P, Opposite),
    attitude(Who, Opposite).
% ignorant: So is someone who is said not to know it.
unaware(Who, P) :-
    (   denied(know(Who, P)) ;   denied(knows(Who, P)) ;   denied(believe(Who, P)) ).
% undecided: So is someone who is said not to know whether it holds.
unaware(Who, P) :-
    (   denied(knowif(Who, P)) ;   opposite(P, Opposite), denied(knowif(Who, Opposite)) ).

% A plain fact does not count here: people mostly ask about what only the hearer knows.

% knows_whether: The speaker is said to know the answer.
knows_answer(S, P) :-
    (   given(knowif(S, P)) ;   given(knowref(S, P)) ).
% knows_that: The speaker is said to know what the question asks about.
knows_answer(S, Question) :-
    attitude(S, Known),
    filled(Question, P),
    (   Known = P ;   opposite(P, Known) ).
% knows_in_other_words: Knowing that one can answers whether one could, or is able to.
knows_answer(S, Question) :-
    wording(Question, P, _),
    P \== Question,
    (   given(knowif(S, P)) ;   given(knowref(S, P)) ;   attitude(S, P) ).

% cooperation: People are cooperative unless the context says otherwise.
cooperative(S, H) :-
    \+ at_odds(S, H).

% unhelpful: One of the two is said to be uncooperative.
at_odds(S, H) :-
    member(Who, [S, H]),
    (   uncooperative(Who) ;   denied(cooperative(Who)) ).
% unfriendly: They are said to be on bad terms.
at_odds(S, H) :-
    member(One-Other, [H-S, S-H]),
    (   relationship(One, Other, Terms), bad_terms(Terms)
    ;   denied(relationship(One, Other, amicable))
    ;   denied(cooperative(One, Other))
    ).

bad_terms(adversarial).
bad_terms(antagonistic).
bad_terms(enemies).
bad_terms(enemy).
bad_terms(hostile).
bad_terms(uncooperative).
bad_terms(unfriendly).
