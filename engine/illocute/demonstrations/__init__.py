"""Learning what to do from a teacher's smile, from imitation and from what both can see."""

from illocute.demonstrations.lessons import Lesson
from illocute.demonstrations.student import LEARNERS, Lessons, Prediction, Student

__all__ = ["LEARNERS", "Lesson", "Lessons", "Prediction", "Student"]
