% SALLY has no parser. These rules put English questions of possession in its notation, and back.

respelled(question_yn).

% have_question: "Do you have a match?" is a surface request to be told whether.
usual_form(Question, s_request(S, H, informif(H, S, possess(Who, Object)))) :-
    (   Question = question_yn(S, H, possess(Who, Thing))
    ;   Question = question_yn(S, H, possess(Who, Thing), _)
    ),
    object_named(Thing, Object).

% named_object: A noun phrase names an object's type, and perhaps its value.
object_named(Thing, Object) :-
    (   Thing = p_obj(_, _, _, _) -> Object = Thing
    ;   Thing = np(Type, Modifiers)
    ->  (   member(Value, [cheap, expensive]), memberchk(Value, Modifiers) -> true
        ;   Value = unknown
        ),
        Object = p_obj(Type, unknown, unknown, Value)
    ;   Object = p_obj(Thing, unknown, unknown, unknown)
    ).

% hint: One requests an act by asking about its precondition.
phrasing(request(S, H, Act), indirect, question_yn(S, H, State)) :-
    precondition(State, Act).
