% The context says that a fact is false.
:- dynamic denied/1.
