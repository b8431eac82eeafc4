"""Statistical recognition of dialogue acts: from cues, and word by word."""

from illocute.extras import needs

with needs("cues"):
    from illocute.cues.airbus import Airbus
    from illocute.cues.course import Course, Step
    from illocute.cues.decisions import Cue, Decision
    from illocute.cues.evaluation import ActScore, Anticipation, Evaluation
    from illocute.cues.model import CueModel

__all__ = [
    "ActScore",
    "Airbus",
    "Anticipation",
    "Course",
    "Cue",
    "CueModel",
    "Decision",
    "Evaluation",
    "Step",
]
