% A household robot, with one action for each frame of the HuRIC corpus, and `stop` and `wait`.

:- ensure_loaded(dialogue/theory).
:- ensure_loaded(robot/frames).
:- ensure_loaded(robot/verbs).
:- ensure_loaded(robot/household).
:- ensure_loaded(robot/plans).
