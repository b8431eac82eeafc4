"""Learning what to do from a teacher's smile, from imitation and from what both can see."""

from illocute.demonstrations.lessons import Lesson
from illocute.demonstrations.student import LEARNERS, RECORDS, Lessons, Prediction, Student

__all__ = ["LEARNERS", "RECORDS", "Lesson", "Lessons", "Prediction", "Student"]
