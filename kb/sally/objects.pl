% What fills the slots that an utterance leaves out. A slot that nothing fills stays unknown.

:- ensure_loaded(dialogue/objects).

% owner: A thing belongs to whoever is said to possess it.
implied(possess(Owner, p_obj(_, Owner, _, _))).
% giver: A thing is given by its owner.
implied(atrans(Giver, _, p_obj(_, Giver, _, _), Giver)).
% user: A thing is used by its owner.
implied(use(User, p_obj(_, User, _, _))).
% usual_value: A thing has the value of its kind.
implied(p_obj(Type, _, _, Value)) :-
    nonvar(Type),
    value(Type, Value).
% present: The thing that is spoken of is here.
implied(p_obj(_, _, here, _)).
