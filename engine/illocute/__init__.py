"""illocute works out what a speaker wants, and shows why."""

from illocute.answers import Answer
from illocute.dialogue.actions import Action
from illocute.dialogue.readings import Reading
from illocute.errors import GaveUp, IllocuteError, NotUnderstood, ParseError, Refused
from illocute.intervals import Interval
from illocute.knowledge_base import KnowledgeBase
from illocute.norms import Norm
from illocute.proofs.proof import Proof
from illocute.rules import Rule
from illocute.terms import Atom, Compound, List, String, Term, Var, from_python, term, to_python
lazy from illocute.cues import Airbus as Airbus
lazy from illocute.cues import CueModel as CueModel
lazy from illocute.dialogue.decisions import Decision

__version__ = "0.1.0"
__all__ = [
    "Action",
    "Answer",
    "Atom",
    "Compound",
    "Decision",
    "GaveUp",
    "IllocuteError",
    "Interval",
    "KnowledgeBase",
    "List",
    "Norm",
    "NotUnderstood",
    "ParseError",
    "Proof",
    "Reading",
    "Refused",
    "Rule",
    "String",
    "Term",
    "Var",
    "from_python",
    "term",
    "to_python",
]
