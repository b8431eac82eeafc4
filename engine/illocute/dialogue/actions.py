"""An intent's force, and the actions that it asks for or mentions."""

from collections.abc import Iterator
from dataclasses import dataclass

from illocute.dialogue.vocabulary import Vocabulary
from illocute.terms import Atom, Compound, List, Term, Var, parts, subterms, write

REQUEST = "request"


class Noun(Atom):
    """The head of a noun phrase, which equals that word. "The red book" keeps `red` here."""

    modifiers: tuple[Term, ...]

    @classmethod
    def of(cls, value: Term) -> Term:
        match value:
            case Compound("np", (Atom() as head, List() as modifiers)):
                noun = cls(head.name)
                noun.modifiers = tuple(modifiers)
                return noun
        return value

    def __repr__(self) -> str:
        return f"Noun({self.name!r}, {write(List(self.modifiers), spaced=True)})"


@dataclass(frozen=True, slots=True)
class Action:
    """`roles` leaves out what is unknown. `term` is the action as the intent holds it."""

    name: str
    roles: dict[str, Term]
    term: Term

    def __str__(self) -> str:
        roles = (
            f"{role}={write(_whole(value), spaced=True)}" for role, value in self.roles.items()
        )
        return f"{self.name}({', '.join(roles)})"


def force_of(intent: Term, vocabulary: Vocabulary) -> str:
    forces = [force for force, _ in _illocutions(intent, vocabulary)]
    if len(forces) > 1:
        salient = parts(vocabulary.table("salience", 1)[0].args[0])
        return next((str(force) for force in salient if force in forces), forces[-1])
    return forces[0]


def actions_of(intent: Term, vocabulary: Vocabulary) -> list[Action]:
    """A request lists only what it asks for, and descriptions. Other forces list every frame."""
    acts = list(_illocutions(intent, vocabulary))
    asks = any(force == REQUEST for force, _ in acts)
    found = []
    for force, content in acts:
        for deed in _requested(content) if force == REQUEST else [content]:
            found += [_action(deed, vocabulary)] * (force == REQUEST)
            mentioned = list(subterms(deed))[force == REQUEST :]
            frames = (
                _action(part, vocabulary) for part in mentioned if _is_frame(part, vocabulary)
            )
            found += [each for each in frames if not asks or each.name in vocabulary.descriptions]
    return found


def _illocutions(intent: Term, vocabulary: Vocabulary) -> Iterator[tuple[str, Term]]:
    if found := vocabulary.look_up("illocution", 3, intent):
        force, content = found
        # "Don't run and don't shout" asks for nothing to be done.
        if force == REQUEST and isinstance(content, Compound) and not any(_requested(content)):
            for part in content.args if content.name == "and" else ():
                yield from _illocutions(_with_content(intent, part), vocabulary)
            if content.name == "and":
                return
        yield getattr(force, "name", str(force)), content
    elif isinstance(intent, Compound) and intent.name == "and":
        for part in intent.args:
            yield from _illocutions(part, vocabulary)
    else:
        yield getattr(intent, "name", str(intent)), (parts(intent) or (List(),))[-1]


def _with_content(intent: Term, content: Term) -> Term:
    return Compound(getattr(intent, "name", ""), (*parts(intent)[:-1], content))


def _requested(content: Term) -> Iterator[Term]:
    match content:
        case Compound("and", (first, second)):
            yield from _requested(first)
            yield from _requested(second)
        case Compound("or", (first, _)):  # Doing the first satisfies it.
            yield from _requested(first)
        case Compound("not" | "if", _):
            pass
        case Compound() | Atom():
            yield content


def _is_frame(value: Term, vocabulary: Vocabulary) -> bool:
    if not isinstance(value, Compound):
        return False
    if value.name == "do" and len(value.args) == 3:
        frames = vocabulary.table("frame", 2)
        return not frames or any(frame.args[0] == value.args[1] for frame in frames)
    declared = (value.name, len(value.args)) in vocabulary.actions
    return declared or vocabulary.frames.kind(value) in ("act", "plan")


def _action(value: Term, vocabulary: Vocabulary) -> Action:
    match value:
        case Compound("do", (_, Atom() as verb, List() as pairs)):
            name = verb.name
            roles = {str(parts(pair)[0]): parts(pair)[-1] for pair in pairs if parts(pair)}
        case _:
            name, given = str.__str__(getattr(value, "name", "")), parts(value)
            slots = vocabulary.actions.get((name, len(given))) or vocabulary.frames.roles(value)
            names = slots or (f"arg{number}" for number in range(1, len(given) + 1))
            roles = dict(zip(names, given, strict=False))
    known = {r: Noun.of(v) for r, v in roles.items() if v != "unknown" and not isinstance(v, Var)}
    return Action(name, known, value)


def _whole(value: Term) -> Term:
    if isinstance(value, Noun):
        return Compound("np", (Atom(value.name), List(value.modifiers)))
    return value
