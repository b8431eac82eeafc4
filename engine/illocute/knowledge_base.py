"""The object that users hold: a rule base that also understands utterances."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from illocute.rule_base import RuleBase
from illocute.terms import Term, term

if TYPE_CHECKING:
    from illocute.learning.learner import Learner
    from illocute.store import Store


class KnowledgeBase(RuleBase):
    """Sources are bundled names or paths. Instances share nothing."""

    def parse(self, text: str) -> Term:
        return self.reasoner.parse(text)

    def _new_learner(self, store: Store) -> Learner:
        from illocute.learning.learner import Learner

        def goal(utterance: str | Term, intention: str | Term, _: Sequence[Term]) -> Term:
            parts = (self._reasoner.parse(p) if type(p) is str else p for p in (utterance, intention))
            return term("interpretation", *parts)

        return Learner(self._reasoner, store, goal, lambda u: getattr(u, "args", ())[:2])
