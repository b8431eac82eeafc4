"""illocute works out what a speaker wants, and shows why."""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from illocute.cues import Airbus as Airbus
    from illocute.cues import CueModel as CueModel

__version__ = "0.1.0"
__all__ = [
    "Action",
    "Answer",
    "Atom",
    "Compound",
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

# These import scikit-learn, which is slow to load and may not be installed.
_ON_DEMAND = {"Airbus": "illocute.cues", "CueModel": "illocute.cues"}


def __getattr__(name: str) -> object:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'illocute' has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)
