"""The parts of PDDL that are read, and the names of those that are refused."""

from typing import Final

from illocute.notation.forms import Item
from illocute.notation.parsing import Unsupported

SUPPORTED: Final = (":strips", ":typing", ":equality", ":negative-preconditions", ":action-costs")

_FEATURES = {
    "or": ":disjunctive-preconditions",
    "imply": ":disjunctive-preconditions",
    "exists": ":existential-preconditions",
    "forall": ":universal-preconditions",
    "when": ":conditional-effects",
    "preference": ":preferences",
    "probabilistic": ":probabilistic-effects",
    "oneof": ":non-deterministic",
    ":durative-action": ":durative-actions",
    ":duration": ":durative-actions",
    ":derived": ":derived-predicates",
    ":axiom": ":domain-axioms",
    ":constraints": ":constraints",
    ":process": ":time",
    ":event": ":time",
    ":task": ":hierarchy",
    ":method": ":hierarchy",
    **dict.fromkeys(("<", ">", "<=", ">=", "+", "-", "*", "/"), ":numeric-fluents"),
    **dict.fromkeys(
        ("increase", "decrease", "assign", "scale-up", "scale-down"), ":numeric-fluents"
    ),
}


def is_feature(word: str) -> bool:
    return word in _FEATURES


def refusal(word: str, item: Item, feature: str | None = None) -> Unsupported:
    """The error for a word that belongs to a feature beyond STRIPS."""
    feature = feature or _FEATURES.get(word, word)
    named = f"PDDL's {word}" if feature == word else f"{word} (PDDL's {feature})"
    message = f"{named} is not supported; a domain may use {', '.join(SUPPORTED)}"
    return Unsupported(message, item.start_pos)
