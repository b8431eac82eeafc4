"""The object that users hold: a rule base that also understands utterances."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cached_property
from typing import cast

from illocute.contexts import Context, Goal
from illocute.dialogue.details import HEARER, SPEAKER, outline, parties
from illocute.dialogue.interpreter import Interpreter, goal
from illocute.dialogue.readings import Guess, Reading
from illocute.errors import IllocuteError, NotUnderstood, ParseError
from illocute.rule_base import RuleBase
from illocute.sources import incomplete
from illocute.terms import Term, from_python
lazy from illocute.cues import CueModel
lazy from illocute.dialogue.decisions import THRESHOLD, Decision, decide
lazy from illocute.dialogue.expression import Expression, Politeness, express
lazy from illocute.dialogue.responses import Condition, Reply, conditions, replies
lazy from illocute.dialogue.vocabulary import LEXICON
lazy from illocute.learning.learner import Learner
lazy from illocute.norms import Norm
lazy from illocute.notation import Notation
lazy from illocute.proofs.misses import WhyNot
lazy from illocute.store import Store


class KnowledgeBase(RuleBase):
    """Sources are bundled names or paths. Instances share nothing."""

    @cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter(self._reasoner)

    @property
    def interpreter(self) -> Interpreter:
        """The layer between utterances and goals, once the core is up to date."""
        self.catch_up()
        return self._interpreter

    def parse(self, text: str, notation: Notation | None = None) -> Term:
        """The term for text in any notation, or the literal form of an English sentence.

        Slots that it leaves out are filled from what the knowledge base knows now.
        """
        found = self.interpreter.parse(text, notation)
        return self._reasoner.complete(found) if incomplete(found, self._reasoner.frames) else found

    def interpret(
        self,
        utterance: Goal,
        context: Context = (),
        *,
        notation: Notation | None = None,
        speaker: str | Term = SPEAKER,
        hearer: str | Term = HEARER,
        cues: CueModel | None = None,
    ) -> list[Reading]:
        """The readings, best first. With `cues`, English outside the grammar still gets a force."""
        self.catch_up()
        interpreter = self._interpreter
        if speaker is not SPEAKER or hearer is not HEARER:
            speaker, hearer = from_python(speaker), from_python(hearer)
        try:
            return interpreter.interpret(utterance, _lasting(context), notation, speaker, hearer)
        except NotUnderstood:
            if cues is None:
                raise
            text, between = str(utterance), (from_python(speaker), from_python(hearer))
            return [Guess(text, between, cues.why(text), interpreter.vocabulary)]

    def why_not_meant(self, utterance: Goal, intent: Goal, context: Context = ()) -> WhyNot:
        """Why an utterance does not have a reading. `_` in the intent matches anything."""
        said, context = self.interpreter.utterance(utterance, _lasting(context))
        return self._reasoner.why_not(goal(said, outline(self._formal(intent))), context)

    def felicity(self, utterance: Goal, context: Context = ()) -> list[Condition]:
        """Searle's conditions on an act, or on each act that an utterance attempts."""
        interpreter = self.interpreter
        return conditions(*interpreter.utterance(utterance, _lasting(context)), interpreter)

    def reply(self, utterance: Goal, context: Context = ()) -> list[Reply]:
        """The answer to a question, and whatever else the speaker's plan needs."""
        interpreter = self.interpreter
        return replies(*interpreter.utterance(utterance, _lasting(context)), interpreter)

    def decide(
        self,
        utterance: Goal | list[Reading],
        context: Context = (),
        threshold: float | None = None,
        *,
        now: datetime | None = None,
        speaker: str | Term = SPEAKER,
        hearer: str | Term = HEARER,
        notation: Notation | None = None,
    ) -> Decision:
        """Act, ask, refuse, or admit to not understanding. Its `calls` need no other check.

        The utterance can be given as the readings that `interpret` found for it. `threshold` is the
        belief needed to act, 0.5 by default. Times count from `now`, by default the present.
        """
        if now is not None and not isinstance(now, datetime):
            raise IllocuteError(f"now must be a datetime, but is {now!r}")
        if isinstance(utterance, list) and all(isinstance(each, Reading) for each in utterance):
            readings = utterance
        else:
            facts = self._reasoner.context(context)  # Its errors are the caller's, and are raised.
            said = cast("Goal", utterance)
            try:
                readings = self.interpret(
                    said, facts, notation=notation, speaker=speaker, hearer=hearer
                )
            except NotUnderstood, ParseError:
                readings = []
        threshold = THRESHOLD if threshold is None else threshold
        return decide(readings, threshold, now, self.interpreter)

    def clarify(self, decision: Decision, meant: int | None, source: str = "") -> list[Norm]:
        """Record the answer to a decision's question: an index of its readings, or None of them."""
        if meant is not None and meant not in range(len(decision.readings)):
            raise IllocuteError(f"the decision has no reading {meant!r}; they count from 0")
        if not decision.readings:
            raise IllocuteError("the decision has no readings to choose among")
        verdicts: Iterable[Mapping[str, object]] = [
            {"goal": reading.goal, "verdict": number == meant}
            for number, reading in enumerate(decision.readings)
        ]
        return self._current_learner().judge(verdicts, decision.readings[0].context, source)

    def express(
        self, intent: Goal | Reading, context: Context = (), politeness: Politeness | None = None
    ) -> list[Expression]:
        """Ways to say it in English, the most surely understood first."""
        interpreter, reasoner = self.interpreter, self._reasoner
        facts = reasoner.context(context)
        meant = intent.intent if isinstance(intent, Reading) else self._formal(intent)
        norms = list(reasoner.norm_table.numbered.values())
        return express(reasoner.complete(meant, facts), facts, politeness, interpreter, norms)

    def as_goal(self, example: Goal, context: Context = ()) -> Goal:
        return self.interpreter.example(example, context)

    def _formal(self, value: Goal) -> Term:
        return self._reasoner.parse(value) if type(value) is str else from_python(value)

    def _new_learner(self, store: Store) -> Learner:
        def said_by(utterance: Term) -> tuple[Term, ...]:
            return parties(utterance) if len(getattr(utterance, "args", ())) > 1 else ()

        return Learner(self._reasoner, store, self._interpreter.judged, said_by, LEXICON)


def _lasting(context: Context) -> Context:
    """The context, in a form that can be read more than once."""
    return context if type(context) is list or not isinstance(context, Iterator) else list(context)
