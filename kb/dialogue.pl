% The theory of speech acts, with everyday objects and actions and the words for them.

:- ensure_loaded(dialogue/theory).
:- ensure_loaded(dialogue/primitives).
:- ensure_loaded(dialogue/everyday).
:- ensure_loaded(dialogue/objects).
