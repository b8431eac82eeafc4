"""Which rows an edit to the theory can have changed, so that the rest are not proved again."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

lazy import simplemma

from illocute.learning.candidates import Proved
from illocute.learning.evidence import Case
from illocute.learning.searches import Indicator, calls_to, indicator
from illocute.reasoner import Reasoner
from illocute.terms import List, Term, parts

_RESPELLING = {("usual_form", 2), ("respelled", 1)}
_WORDS = re.compile(r"[^\W_]+").findall
_STEM = 3


def disturbed(
    reasoner: Reasoner, version: int, rows: Mapping[Case, Proved], lexicon: Collection[Indicator]
) -> Iterable[Case]:
    """The rows that called a clause edited since `version`, or whose words it may define."""
    heads = reasoner.edits_since(version, rules=True)
    if heads is None or not _RESPELLING.isdisjoint(map(indicator, heads)):
        return rows
    if (calls := calls_to(reasoner, heads)) is None:
        return rows
    found = []
    if calls:
        found += [case for case, row in rows.items() if not calls.isdisjoint(row.calls)]
    # A plan library's rules also name actions and states.
    if reasoner.edits_since(version) is not None:
        heads = [head for head in heads if indicator(head) in lexicon]
    if stems := {stem for head in heads for stem in _stems(_named(head))}:
        found += [case for case in rows if not stems.isdisjoint(_stems(case.utterance))]
    return found


def _named(entry: Term) -> str:
    """The names that a clause has as arguments."""
    args = (item for arg in parts(entry) for item in (arg if isinstance(arg, List) else [arg]))
    return " ".join(getattr(arg, "text", None) or indicator(arg)[0] for arg in args)


def _stems(text: str) -> Iterable[str]:
    return (stem for word in _WORDS(text.lower()) for stem in _word_stems(word))


@lru_cache(maxsize=2**14)
def _word_stems(word: str) -> tuple[str, str]:
    return word[:_STEM], simplemma.lemmatize(word, "en")[:_STEM].lower()
