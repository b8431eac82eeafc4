"""Answers and readings as lines of text and as JSON documents, for the commands and the REPL."""

from collections.abc import Iterator, Sequence

from illocute.answers import Answer
from illocute.dialogue.actions import Noun
from illocute.dialogue.readings import Reading
from illocute.errors import GaveUp, IllocuteError, NotUnderstood
from illocute.intervals import CERTAIN, Interval
from illocute.proofs.proof import Proof, brief
from illocute.proofs.sharing import abridged
from illocute.terms import Compound, Term, write
lazy from illocute.contexts import Context
lazy from illocute.dialogue.decisions import Decision
lazy from illocute.dialogue.expression import Expression
lazy from illocute.knowledge_base import KnowledgeBase
lazy from illocute.proofs.misses import Fault, WhyNot

type Document = dict[str, object]
_REQUESTS = ("request", "partial_request", "infelicitous_request")
_BAR = 10


def printable(text: str) -> str:
    """Text that a terminal will only show: control characters are spelled out."""
    if text.replace("\n", " ").isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def bar(interval: Interval) -> str:
    """Solid up to the belief, and shaded up to the plausibility."""
    sure, possible = (int(bound * _BAR + 0.5) for bound in (interval.belief, interval.plausibility))
    shades = "█" * sure + "░" * (possible - sure) + "·" * (_BAR - possible)
    return f"{shades} [{interval.belief:.2f}, {interval.plausibility:.2f}]"


def answer_lines(answers: Sequence[Answer], *, numbered: bool = False) -> Iterator[str]:
    uncertain = any(answer.interval != CERTAIN for answer in answers)
    for number, answer in enumerate(answers, 1):
        weight = f"{bar(answer.interval)}  " if uncertain else ""
        yield f"{number}. " * (numbered and len(answers) > 1) + weight + str(answer)


def reading_lines(readings: Sequence[Reading]) -> Iterator[str]:
    forces = [reading.force for reading in readings]
    width, digits = max(map(len, forces), default=0), len(str(len(readings)))
    for number, (reading, force) in enumerate(zip(readings, forces, strict=True), 1):
        actions = reading.actions if force in _REQUESTS else []
        what = ", then ".join(map(str, actions)) or _gist(reading.intent)
        yield f"{number:>{digits}}. {bar(reading.interval)}  {force:{width}}  {what}"


def _gist(intent: Term) -> str:
    """An intent without the parties, where they are the usual two."""
    match intent:
        case Compound(_, ("speaker", "hearer", *content)):
            return ", ".join(write(part, spaced=True) for part in content)
    return write(intent, spaced=True)


def remarks(kb: KnowledgeBase, readings: list[Reading], context: Context) -> Iterator[str]:
    """The felicity conditions that fail, why a request is not carried out, and any reply."""
    utterance = readings[0].utterance
    yield from (f"note: {each}" for each in kb.felicity(utterance, context) if not each.holds)
    if readings[0].force in _REQUESTS[1:] and (decision := kb.decide(readings)).text:
        yield f"{decision.kind}: {decision.text}"
    if replies := kb.reply(utterance, context):
        yield "reply: " + " ".join(map(str, replies))


def expression_lines(ways: Sequence[Expression]) -> Iterator[str]:
    return (f"{bar(way.interval)}  {way.politeness:8}  {way}" for way in ways)


def error_kind(error: IllocuteError) -> str:
    return {GaveUp: "gave_up", NotUnderstood: "not_understood"}.get(type(error), "bad_input")


def bounds(interval: Interval) -> Document:
    return {"belief": interval.belief, "plausibility": interval.plausibility}


def answer_document(answer: Answer, *, why: bool) -> Document:
    document: Document = {
        "bindings": {name: str(value) for name, value in answer.bindings.items()},
        "interval": bounds(answer.interval),
    }
    if answer.constraints:
        document["constraints"] = list(map(str, answer.constraints))
    return document | (_explanation(answer) if why else {})


def reading_document(reading: Reading, *, why: bool) -> Document:
    actions = [
        {"name": action.name, "roles": {role: str(value) for role, value in action.roles.items()}}
        | _modifiers(action.roles)
        for action in reading.actions
    ]
    document: Document = {
        "force": reading.force,
        "intent": str(reading.intent),
        "actions": actions,
        "interval": bounds(reading.interval),
    }
    if reading.unexplained:
        document["unexplained"] = list(reading.unexplained)
    return document | (_explanation(reading) if why else {})


def decision_document(decision: Decision) -> Document:
    calls = [{"name": call.name, "arguments": call.arguments} for call in decision.calls]
    return {"kind": decision.kind, "text": decision.text, "calls": calls}


def why_not_document(why_not: WhyNot) -> Document:
    misses = [list(map(_fault, faults)) for faults in why_not.misses]
    return {"goal": str(why_not.goal), "text": str(why_not), "misses": misses}


def _fault(fault: Fault) -> Document:
    rules = [{"goal": str(r.goal), "name": r.name, "place": brief(r.place)} for r in fault.rules]
    document: Document = {"kind": fault.kind, "term": str(fault.term), "text": fault.text}
    return document | {"rules": rules} | ({"proof": _steps(fault.proof)} if fault.proof else {})


def _modifiers(roles: dict[str, Term]) -> Document:
    found = {r: list(map(str, v.modifiers)) for r, v in roles.items() if isinstance(v, Noun)}
    return {"modifiers": found} if found else {}


def _explanation(result: Answer | Reading) -> Document:
    return {"why": result.why(), "proof": _steps(result.proof)}


def _steps(proof: Proof) -> list[Document]:
    """A flat list, since a proof can nest deeper than JSON readers allow."""
    numbers = {step: number for number, step in enumerate(proof.steps())}
    return [
        {
            "goal": str(abridged(step.goal)),
            "kind": step.kind,
            "name": step.name,
            "place": brief(step.place),
            "interval": bounds(step.interval),
            "premises": [numbers[premise] for premise in step.premises],
        }
        | ({"rows": step.rows} if step.kind == "aggregate" else {})
        for step in numbers
    ]
