"""An intent's force, and the actions that it asks for or mentions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from illocute.dialogue.vocabulary import Vocabulary
from illocute.terms import Atom, Compound, List, Term, Var, parts, subterms, write
lazy from illocute.dialogue.arguments import Json, arguments

REQUEST, PARTIAL, INFELICITOUS = "request", "partial_request", "infelicitous_request"
ASKING = (REQUEST, INFELICITOUS)


class Noun(Atom):
    """The head of a noun phrase, which equals that word.

    "A red book" has the `article` `a` and the `modifiers` `(red,)`. "The" is usually left unsaid.
    """

    article: Atom | None
    modifiers: tuple[Term, ...]

    @classmethod
    def of(cls, value: Term) -> Term:
        match value:
            case Compound("np", (Atom() as head, List() as modifiers)):
                noun = cls(head.name)
                noun.article = next((Atom(a) for a in ("a", "the") if (a,) == modifiers[:1]), None)
                noun.modifiers = tuple(modifiers[noun.article is not None :])
                return noun
        return value

    @property
    def _said(self) -> List:
        return List((self.article, *self.modifiers) if self.article else self.modifiers)

    def __repr__(self) -> str:
        return f"Noun({self.name!r}, {write(self._said, spaced=True)})"


@dataclass(frozen=True, slots=True)
class Action:
    """`roles` leaves out what is unknown. `term` is the action as the intent holds it."""

    name: str
    roles: dict[str, Term]
    term: Term
    _arguments: Callable[[], dict[str, Json]] = field(default=dict, repr=False, compare=False)

    @property
    def arguments(self) -> dict[str, Json]:
        """The roles, less the actor, as plain JSON values. Times are ISO 8601 text."""
        return self._arguments()

    def __reduce__(self) -> tuple[type[Action], tuple[object, ...]]:
        return Action, (self.name, self.roles, self.term, partial(dict, self.arguments))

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


def actions_of(intent: Term, people: tuple[Term, ...], vocabulary: Vocabulary) -> list[Action]:
    """A request lists only what it asks for, and descriptions. Other forces list every frame."""
    action = partial(_action, people=people, vocabulary=vocabulary, now=None)
    acts = list(_illocutions(intent, vocabulary))
    asks = any(force in ASKING for force, _ in acts)
    found = []
    for force, content in acts:
        for deed in _requested(content) if force in ASKING else [content]:
            found += [action(deed)] if force in ASKING else []
            mentioned = list(subterms(deed))[force in ASKING :]
            frames = (action(part) for part in mentioned if _is_frame(part, vocabulary))
            found += [each for each in frames if not asks or each.name in vocabulary.descriptions]
    return found


def calls_of(
    intent: Term, people: tuple[Term, ...], vocabulary: Vocabulary, now: datetime
) -> list[Action]:
    """Only what is asked for, with times counted from `now`."""
    asked = (content for force, content in _illocutions(intent, vocabulary) if force == REQUEST)
    return [_action(deed, people, vocabulary, now) for each in asked for deed in _requested(each)]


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
        case Compound("qualified", (inner, roles)):
            yield from (Compound("qualified", (deed, roles)) for deed in _requested(inner))
        case Compound("not" | "if" | "usually", _):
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


def _action(
    value: Term, people: tuple[Term, ...], vocabulary: Vocabulary, now: datetime | None
) -> Action:
    name, roles, actor = _roles(value, vocabulary)
    known = {r: v for r, v in roles.items() if v != "unknown" and not isinstance(v, Var)}

    def read() -> dict[str, Json]:
        others = {role: filler for role, filler in known.items() if role != actor}
        return arguments(others, people, vocabulary.lexicon, now)

    return Action(name, {role: Noun.of(filler) for role, filler in known.items()}, value, read)


def _roles(value: Term, vocabulary: Vocabulary) -> tuple[str, dict[str, Term], str | None]:
    """An action's name, its roles, and which of them is the actor."""
    match value:
        case Compound("qualified", (inner, List() as pairs)):
            name, roles, actor = _roles(inner, vocabulary)
            for role, filler in _pairs(pairs).items():
                roles[role] = Compound("and", (roles[role], filler)) if role in roles else filler
            return name, roles, actor
        case Compound("do", (_, Atom() as verb, List() as pairs)):
            return verb.name, _pairs(pairs), vocabulary.actors.get(verb)
    name, given = str.__str__(getattr(value, "name", "")), parts(value)
    parameters = vocabulary.actions.get((name, len(given)))
    slots = parameters or vocabulary.frames.roles(value)
    names = slots or (f"arg{number}" for number in range(1, len(given) + 1))
    roles = dict(zip(names, given, strict=False))
    return (
        name,
        roles,
        None if parameters else "actor" if "actor" in roles else next(iter(roles), None),
    )


def _pairs(pairs: List) -> dict[str, Term]:
    return {str(parts(pair)[0]): parts(pair)[-1] for pair in pairs if parts(pair)}


def _whole(value: Term) -> Term:
    if isinstance(value, Noun):
        return Compound("np", (Atom(value.name), value._said))
    return value
