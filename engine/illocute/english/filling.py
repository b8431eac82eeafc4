"""Fills a verb's template or roles with the parts that fit them."""

from illocute.english.lexicon import Slot, as_slot
from illocute.english.nouns import HEARER
from illocute.english.parts import Part, is_person
from illocute.english.senses import Fit
from illocute.english.syntax import Noun, Tail
from illocute.terms import Atom, Compound, List, Term
lazy from illocute.english.meaning import Meaning

UNKNOWN = Atom("unknown")

# A role's name already says as much as these prepositions do.
_PLAIN = frozenset({"", "to", "from", "for", "at", "by", "of", "with", "about"})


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


class Filler:
    """Builds the term for one verb. No part is lost: it fills a slot, describes the noun before
    it, or becomes a further role or a cue."""

    def __init__(self, meaning: Meaning, fit: Fit, subject: Noun, verb: str) -> None:
        self._meaning, self._subject, self._verb = meaning, subject, verb
        self._sense, self._parts, self._filled = fit
        self._descriptions: dict[int, list[Term]] = {}
        self._loose: list[Part] = []
        self._purpose: Term | None = None
        self._wished_state: Term | None = None

    def term(self) -> Term:
        self._place_leftovers()
        sense = self._sense
        if sense.template is None:
            roles = [
                Compound("-", (Atom(role), value))
                for role, slot in zip(sense.roles, sense.slots, strict=True)
                if (value := self._slot(slot)) is not None
            ]
            roles += [Compound("-", (self._label(p), self._value(p))) for p in self._loose]
            subject = self._meaning.noun(self._subject)
            content: Term = Compound("do", (subject, Atom(sense.name), List(roles)))
        else:
            content = self._template(sense.template)
            for part in self._loose:
                value = self._value(part)
                is_word = part.noun is None and part.tail is None
                self._meaning.cues.add(value if is_word else Compound(self._label(part), (value,)))
        return content if self._purpose is None else both(content, self._purpose)

    def _place_leftovers(self) -> None:
        taken = {index: slot for slot, index in self._filled.items()}
        lexicon = self._meaning.lexicon
        is_open = self._sense.roles[:1] == ("object",)
        controlled = any(self._parts[index].tail for index in taken)
        host = -1 if self._verb == "be" else None
        for index, part in enumerate(self._parts):
            slots, word, noun, tail = part
            if index in taken or (controlled and ("object" in slots or "for" in slots)):
                if noun:
                    host = index if "person" not in lexicon.nouns.get(noun.head.text, ()) else None
                    host = index if noun.head.type == "NOUN" else host
            elif tail and tail.verb and tail.kind == "infinitive" and self._is_motion():
                self._purpose = self._meaning.verbs(tail.verb, self._subject)
            elif host is None or (is_open and not tail) or self._stands_alone(part):
                self._loose.append(part)
            elif word and "state" in slots and taken.get(host, ())[-1:] == ("wish",):
                self._wished_state = Atom(word.meaning)
            else:
                value = self._value(part)
                if noun or tail:
                    value = Compound(word.text if word else "for", (value,))
                self._descriptions.setdefault(host, []).append(value)

    def _is_motion(self) -> bool:
        return self._meaning.lexicon.is_a(self._verb, "motion")

    def _stands_alone(self, part: Part) -> bool:
        slots, word, noun, tail = part
        if word is None:
            return tail is None
        if noun:
            return word.type == "WH" or "time" in slots or self._benefits(part)
        return tail is not None or word.type == "" or word.kind == "way"

    def _benefits(self, part: Part) -> bool:
        """A noun never takes "for me", but takes "to Windsor" if the verb has no place for it."""
        return "recipient" in part.slots and ("for" in part.slots or self._sense.template is None)

    def _label(self, part: Part) -> Atom:
        slots, word, noun, _ = part
        if "recipient" in slots and self._sense.roles[:1] != ("object",):
            return Atom("beneficiary")
        if word is None:
            return Atom("purpose" if part.tail else "object")
        return Atom(word.text if (noun or part.tail) and word.text else word.kind)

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
        value = meaning.noun(noun, extra) if noun else self._value(part)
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
