"""Fills a verb's template or roles with the parts that fit them."""

from illocute.english import times
from illocute.english.choices import Word
from illocute.english.lexicon import Slot, as_slot
from illocute.english.nouns import HEARER
from illocute.english.parts import Part, is_person
from illocute.english.senses import Fit
from illocute.english.strays import is_further_role, may_follow, misfits
from illocute.english.syntax import Noun, Tail
from illocute.terms import Atom, Compound, List, Term
lazy from illocute.english.meaning import Meaning

UNKNOWN = Atom("unknown")

# A role's name already says as much as these prepositions do.
_PLAIN = frozenset({"", "to", "from", "for", "at", "by", "of", "with", "about"})
_NEVER_DESCRIBING = frozenset({"time", "condition", "distance", "angle"})


def negated(content: Term) -> Term:
    """Two negations cancel, as in "don't forget to go"."""
    if isinstance(content, Compound) and content.name == "not":
        return content.args[0]
    return Compound("not", (content,))


def both(first: Term, second: Term) -> Term:
    """`and/2`, nested to the right."""
    if isinstance(first, Compound) and first.name == "and":
        return Compound("and", (first.args[0], both(first.args[1], second)))
    return Compound("and", (first, second))


def qualified(content: Term, roles: list[Term]) -> Term:
    """A term that has no place for these roles, together with them."""
    match content:
        case _ if not roles:
            return content
        case Compound("not", (inner,)):
            return negated(qualified(inner, roles))
    return Compound("qualified", (content, List(roles)))


class Filler:
    """Builds the term for one verb. No part is lost: it fills a slot, describes the noun before
    it, or becomes a further role. Where that may not be what was meant, it is also a stray."""

    def __init__(self, meaning: Meaning, fit: Fit, subject: Noun, word: Word) -> None:
        self._meaning, self._subject, self._word, self._verb = meaning, subject, word, word.meaning
        self._sense, self._parts, self._filled = fit
        self._descriptions: dict[int, list[Term]] = {}
        self._loose: list[Part] = []
        self._fit = fit
        self._purpose: Term | None = None
        self._wished_state: Term | None = None

    def term(self) -> Term:
        self._place_leftovers()
        if self._word.kind in ("base", "gerund"):
            lexicon = self._meaning.lexicon
            self._meaning.strays += misfits(self._fit, self._word, self._subject, lexicon)
        sense = self._sense
        if sense.template is None:
            roles: list[Term] = [
                Compound("-", (Atom(role), value))
                for role, slot in zip(sense.roles, sense.slots, strict=True)
                if (value := self._slot(slot)) is not None
            ]
            roles += self._further_roles()
            subject = self._meaning.noun(self._subject)
            content: Term = Compound("do", (subject, Atom(sense.name), List(roles)))
        else:
            content = qualified(self._template(sense.template), self._further_roles())
        return content if self._purpose is None else both(content, self._purpose)

    def _further_roles(self) -> list[Term]:
        meaning = self._meaning
        roles: dict[str, Term] = {}
        said: dict[str, list[Part]] = {}
        for part in self._loose:
            label, value = self._label(part), self._value(part)
            roles[label] = both(roles[label], value) if label in roles else value
            said.setdefault(label, []).append(part)
        for label, found in said.items():
            if not is_further_role(label, roles[label], found[0], self._fit, meaning.lexicon):
                meaning.strays += (each for part in found for each in part[1:] if each)
        return [Compound("-", (Atom(label), value)) for label, value in roles.items()]

    def _place_leftovers(self) -> None:
        taken = {index: slot for slot, index in self._filled.items()}
        lexicon = self._meaning.lexicon
        controlled = any(self._parts[index].tail for index in taken)
        host = -1 if self._verb == "be" else None
        for index, part in enumerate(self._parts):
            slots, word, noun, tail = part
            if index in taken or (controlled and ("object" in slots or "for" in slots)):
                if noun:
                    host = index if "person" not in lexicon.nouns.get(noun.head.text, ()) else None
                    host = index if noun.head.type == "NOUN" else host
                    host = None if {"distance", "angle"} & {*slots} else host
            elif tail and tail.verb and tail.kind == "infinitive" and self._is_motion():
                self._purpose = self._meaning.verbs(tail.verb, self._subject)
            elif host is None or (self._sense.is_open and not tail) or self._stands_alone(part):
                self._loose.append(part)
            elif word and "state" in slots and taken.get(host, ())[-1:] == ("wish",):
                self._wished_state = Atom(word.meaning)
            else:
                self._describe(host, part)

    def _describe(self, host: int, part: Part) -> None:
        meaning, (_, word, noun, tail) = self._meaning, part
        before = len(meaning.strays)
        value = self._value(part)
        if tail:
            del meaning.strays[before:]  # "Something to drink" lacks no object.
        described = self._parts[host].noun if host >= 0 else None
        if noun or tail:
            value = Compound(word.text if word else "for", (value,))
        elif word and not may_follow(word, described, self._verb, meaning.lexicon):
            meaning.strays.append(word)
        self._descriptions.setdefault(host, []).append(value)

    def _is_motion(self) -> bool:
        return self._meaning.lexicon.is_a(self._verb, "motion")

    def _stands_alone(self, part: Part) -> bool:
        slots, word, noun, tail = part
        if word is None:
            return tail is None
        if noun:
            is_apart = word.type == "WH" or (word.type == "FRONTED" and word.kind != "place")
            return is_apart or not _NEVER_DESCRIBING.isdisjoint(slots) or self._benefits(part)
        return tail is not None or word.type == "" or word.kind == "way"

    def _benefits(self, part: Part) -> bool:
        """A noun never takes "for me", but takes "to Windsor" if the verb has no place for it."""
        return "recipient" in part.slots and ("for" in part.slots or self._sense.template is None)

    def _label(self, part: Part) -> str:
        slots, word, noun, _ = part
        if "recipient" in slots and not self._sense.is_open:
            return "beneficiary"
        if slots[0] == "time" and noun:
            return times.role(word.text if word else "", noun, self._meaning.lexicon)
        if slots[0] in ("distance", "angle", "direction"):
            return slots[0]
        if word is None:
            return "purpose" if part.tail else "object"
        return word.text if (noun or part.tail) and word.text else word.kind

    def _template(self, template: Term) -> Term:
        if slot := as_slot(template):
            value = self._slot(slot)
            if value is None:
                return UNKNOWN if slot[-1] in self._meaning.lexicon.slots else Atom(slot[-1])
            return value
        if isinstance(template, List):
            return List(map(self._template, template))
        if isinstance(template, Compound):
            inside = tuple(map(self._template, template.args))
            return negated(inside[0]) if template.name == "not" else Compound(template.name, inside)
        return template

    def _slot(self, slot: Slot) -> Term | None:
        meaning, index = self._meaning, self._filled.get(slot)
        if index is None:
            if "given" in slot and self._sense.given is not None:
                return self._sense.given
            if slot[-1] == "subject":
                return meaning.noun(self._subject, self._descriptions.get(-1, ()))
            return meaning.pronoun(slot[-1]) if slot[-1] in ("speaker", "hearer") else None
        part = self._parts[index]
        if part.tail:
            return self._tail(part.tail, slot)
        extra = self._descriptions.get(index, [])
        word, noun = part.word, part.noun
        # A template's slot says "at"; it must still be told "under".
        tells = word and (self._sense.template is None or word.kind == "side")
        if word and noun and tells and word.text not in _PLAIN:
            extra = [Compound("prep", (Atom(word.text),)), *extra]
        # One is asked about having "a" thing, and to act on "the" thing.
        is_had = self._sense.name == "possess" and self._subject.head.meaning != "speaker"
        value = (
            meaning.noun(noun, extra, Atom("a" if is_had else "the")) if noun else self._value(part)
        )
        if slot[-1] == "clause" and value == "time":
            return Compound("time", (Compound("wh", (Atom("what"),)),))
        if slot[-1] != "wish":
            return value
        if self._wished_state:  # "I want the door closed."
            return Compound("be", (value, self._wished_state))
        return Compound("possess", (meaning.noun(self._subject), value))

    def _value(self, part: Part) -> Term:
        if part.tail:
            return self._tail(part.tail, ("action",) if not part.word else ("joint_action",))
        if part.noun:
            return self._meaning.noun(part.noun)
        assert part.word is not None
        return Atom(part.word.meaning)

    def _doer(self, tail: Tail) -> Noun:
        """Who is to do what an infinitive says."""
        lexicon = self._meaning.lexicon
        is_taken = any(self._parts[index].tail for index in self._filled.values())
        if is_taken and not lexicon.is_a(self._verb, "undertaking"):
            for slots, _, noun, _ in reversed(self._parts):
                if noun and ("object" in slots or "for" in slots):
                    return noun
        advises = lexicon.is_a(self._verb, "advising") and tail.kind == "gerund"
        is_dummy = self._verb == "be" and self._subject.head.meaning == "it"
        return HEARER if advises or is_dummy else self._subject

    def _tail(self, tail: Tail, slot: Slot) -> Term:
        meaning = self._meaning
        doer = self._subject if slot[-1] == "joint_action" else self._doer(tail)
        if tail.clause:
            return meaning.clause(tail.clause, doer)
        if tail.verb is None:
            return meaning.quotation(tail.quoted, HEARER if doer is self._subject else doer)
        # "The dishes need washing" is as passive as "I want them washed".
        undergoes = slot[-1] == "wish" and not is_person(doer, meaning.lexicon)
        if tail.kind == "participle" or (
            tail.kind == "gerund" and undergoes and doer is self._subject
        ):
            return Compound("to", (UNKNOWN, meaning.passive(tail.verb, doer)))
        action = meaning.verbs(tail.verb, doer)
        if slot[-1] in ("action", "joint_action"):
            return action
        if tail.verb.word.meaning == "be" and doer is not self._subject and undergoes:
            return action  # "I want the door to be open" is a wish for a state.
        return Compound("to", (meaning.noun(doer), action))
