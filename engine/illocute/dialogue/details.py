"""The details of a literal form that have no bearing on which speech act it is.

The rules see "Bring me a mug at noon" as they see "Bring me the mug". So one rule, one norm and one
verdict serve both, and a knowledge base need only speak of `mug`. A reading gets its details back.
"""

import re
from collections.abc import Iterator

from illocute.terms import Atom, Compound, List, Term, canonical, parts, subterms
lazy from illocute.english.filling import qualified

has_details = re.compile(r"\[(?:a|the)[,\]]|qualified\(|unexplained\(|addressed\(").search
"""Whether a term with this canonical text may have any."""

SPEAKER, HEARER = Atom("speaker"), Atom("hearer")
_REMARKS = ("unexplained", "addressed")


def parties(utterance: Term) -> tuple[Term, Term]:
    """Who speaks and who hears: an utterance's first two arguments."""
    match utterance:
        case Compound("and", (first, _)):
            return parties(first)
        case Compound(_, (speaker, hearer, _, *_)):
            return speaker, hearer
    return SPEAKER, HEARER


def outline(value: Term) -> Term:
    """A form, an intent or a goal without its details."""
    return Details(value).outline if has_details(canonical(value)) else value


def sentences(value: Term) -> Iterator[Term]:
    """The forms of an utterance, or the acts of its intent."""
    while isinstance(value, Compound) and value.name == "and" and len(value.args) == 2:
        yield value.args[0]
        value = value.args[1]
    yield value


def noted(form: Term, name: str) -> tuple[str, ...]:
    """The words in a form's cue `unexplained(Words)` or `addressed(Words)`."""
    cues = parts(parts(form)[3]) if len(parts(form)) == 4 else ()
    lists = (cue.args[0] for cue in cues if isinstance(cue, Compound) and cue.name == name)
    return tuple(getattr(word, "name", str(word)) for words in lists for word in parts(words))


class Details:
    """Articles, the roles of `qualified/2`, and the cues that quote words."""

    def __init__(self, form: Term) -> None:
        self._form = form
        self._wholes: dict[Term, Term] = {}
        self._ambiguous: set[Term] = set()
        self.outline = self._without(form)
        if self._ambiguous:  # "Put a mug by the mug" could not be put together again.
            self._wholes.clear()
            self.outline = self._without(form)

    def _without(self, value: Term) -> Term:
        if isinstance(value, Atom):
            if self._wholes.setdefault(value, value) != value:
                self._ambiguous.add(value)
            return value
        inner = _inner(value)
        inside = tuple(map(self._without, parts(inner)))
        plain = inner
        if inside:
            plain = Compound(inner.name, inside) if isinstance(inner, Compound) else List(inside)
        if plain in self._ambiguous:
            return value
        if not isinstance(plain, List) and self._wholes.setdefault(plain, value) != value:
            self._ambiguous.add(plain)
        return plain

    def restored(self, intent: Term) -> Term:
        forms, acts = list(sentences(self._form)), list(sentences(intent))
        if len(forms) != len(acts):
            forms, acts = [self._form], [intent]
        *earlier, whole = map(self._act, forms, acts, strict=True)
        for act in reversed(earlier):
            whole = Compound("and", (act, whole))
        return whole

    def _act(self, form: Term, act: Term) -> Term:
        """What qualifies a wish also qualifies the action that it asks for."""
        whole = self.put_back(act)
        kept = _roles(whole)
        lost = [role for role in _roles(form) if role not in kept]
        if lost and isinstance(whole, Compound) and whole.args:
            return Compound(whole.name, (*whole.args[:-1], qualified(whole.args[-1], lost)))
        return whole

    def put_back(self, value: Term) -> Term:
        """Give each part that comes from the outline the details that it had there."""
        match value:
            case _ if value in self._wholes:
                return self._wholes[value]
            case Compound("-", (role, filler)):
                return Compound("-", (role, self.put_back(filler)))
            case Compound(name, args):
                return Compound(name, tuple(map(self.put_back, args)))
            case List():
                return List(map(self.put_back, value))
        return value


def _inner(value: Term) -> Term:
    """A term without its own details. Its parts keep theirs."""
    match value:
        case Compound("qualified", (content, List())):
            return _inner(content)
        case Compound("np", (head, List(["a" | "the", *others]))) if head != "unknown":
            return Compound("np", (head, List(others))) if others else head
        case Compound(mood, (*said, List() as cues)) if len(said) == 3:
            kept = [cue for cue in cues if getattr(cue, "name", "") not in _REMARKS]
            if len(kept) < len(cues):
                return Compound(mood, (*said, List(kept)) if kept else tuple(said))
    return value


def _roles(value: Term) -> list[Term]:
    found = (part for part in subterms(value) if isinstance(part, Compound))
    return [role for part in found if part.name == "qualified" for role in parts(part.args[-1])]
