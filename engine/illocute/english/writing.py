"""Terms to English: the lexicon's entries, used in the other direction."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from illocute.english import inflection
from illocute.english.filling import UNKNOWN
from illocute.english.lexicon import Lexicon, Sense, Slot, as_slot, open_sense
from illocute.terms import Atom, Compound, List, Term, Var, parts, subterms, write


class Person(NamedTuple):
    subject: str
    object: str
    possessive: str


FIRST, SECOND = Person("I", "me", "my"), Person("you", "you", "your")
_PRONOUNS = {
    "we": Person("we", "us", "our"),
    "he": Person("he", "him", "his"),
    "she": Person("she", "her", "her"),
    "they": Person("they", "them", "their"),
}
_BARE = frozenset({"object", "next", "recipient", "indirect", "addressee", "state", "portal"})
_CLAUSES = frozenset({"action", "joint_action", "clause", "wish", "tail"})
_UNDETERMINED = ("pronoun", "subject", "adverb")
_NAMED_PREPOSITIONS = {
    "time": "at",
    "angle": "by",
    "deadline": "by",
    "next": "on",
    "beneficiary": "for",
    "duration": "for",
}


@dataclass(frozen=True, slots=True)
class _Clause:
    """`verb` is a lemma or a modal, and `rest` is everything after it."""

    subject: Term | None
    verb: str
    rest: tuple[str, ...] = ()
    negated: bool = False
    past: bool = False


@dataclass(frozen=True)
class Writer:
    """`persons` says how to refer to the parties. `choice` picks among a term's verbs.

    `the` is the word for the definite article.
    """

    lexicon: Lexicon
    persons: Mapping[Term, Person]
    choice: int = 0
    the: str = "the"
    _fronted: list[str] = field(default_factory=list, compare=False)

    def utterance(self, form: Term) -> str:
        """A literal form as a sentence."""
        match form:
            case Compound("and", (first, rest)):
                return f"{self.utterance(first)} {self.utterance(rest)}"
            case Compound("imperative", (_, _, content, *cues)):
                words = self.deed(content)
                words = "do " + words if words.startswith("not ") else words
                return sentence(f"please {words}" if _pleads(cues) else words)
            case Compound("question_yn" | "question_wh", (_, _, content, *cues)):
                return sentence(self._inverted(content) + ", please" * _pleads(cues), "?")
            case Compound("stmt", (_, _, content, *cues)):
                return sentence(self.clause(content) + ", please" * _pleads(cues))
        return write(form, spaced=True)

    def clause(self, content: Term) -> str:
        """As a statement: "you can pass the salt"."""
        found = self._clause(content)
        auxiliary, verb = self._finite(found, supported=found.negated or found.past)
        return _joined(self._subject(found), auxiliary, "not" * found.negated, verb, *found.rest)

    def question(self, content: Term) -> str:
        """As an embedded question: "whether you can", "when it leaves"."""
        if _gap(content) is None and not self._is_clause(content):
            return "about " + self.noun(content)
        if isinstance(content, Compound) and content.name == "time":
            return "what time it is"
        if isinstance(content, Compound) and content.name == "why":
            return f"why {self.clause(content.args[0])}"
        self._fronted.clear()
        said = self.clause(content)
        return _joined(*(self._fronted or ["whether" * (_gap(content) is None)]), said)

    def deed(self, action: Term, ending: str = "") -> str:
        """As a verb phrase: "pass the salt", or with the ending "ing", "passing the salt"."""
        found = self._clause(action)
        verb = found.verb
        if ending:
            verb = "being" if verb == "be" else inflection.inflect(verb, ending)
        return _joined("not" * found.negated, verb, *found.rest)

    def noun(self, value: Term, *, definite: bool = True) -> str:
        if person := self._person(value):
            return person.object
        match value:
            case Compound("wh", (Atom() as word,)):
                return word.name.replace("_", " ")
            case Compound("and" | "or" as joint, (first, second)):
                return f"{self.noun(first)} {joint} {self.noun(second)}"
            case Compound("np", (head, List() as modifiers)):
                return self._phrase(head, modifiers, definite)
            case Compound("p_obj", (head, *_)):
                return self._phrase(head, (), definite)
            case Atom() if value != UNKNOWN:
                return self._phrase(value, (), definite)
            case Var() | Atom():
                return "something"
        return write(value, spaced=True)

    def _person(self, value: Term) -> Person | None:
        return self.persons.get(value) or (_PRONOUNS.get(value) if type(value) is Atom else None)

    def _phrase(self, head: Term, modifiers: tuple[Term, ...], definite: bool) -> str:
        name = head.name if isinstance(head, Atom) else self.noun(head)
        kinds = self.lexicon.nouns.get(name, ())
        proper = len(name) == 1 or any(map(str.isdigit, name)) or "." in name
        classes = self.lexicon.classes.get(name, {})
        bare = proper or self._is_name(name) or not classes.keys().isdisjoint(_UNDETERMINED)
        bare &= name != "one" or not modifiers
        article, before = None, []
        after: list[str] = []
        is_several = (
            "plural" in modifiers
            or name.endswith("s")
            or self.lexicon.is_unit(name)
            or "person" in kinds
        )
        for modifier in modifiers:
            match modifier:
                case "plural":
                    name = inflection.inflect(name, "s")
                case "a" | "the":
                    definite = modifier == "the"
                case int() if "numbered" in kinds or (modifier != 1 and not is_several):
                    article, after = "", [str(modifier), *after]
                case int() | float() | Compound("wh", _):
                    article = _joined(article or "", self.noun(modifier))
                case Atom() if self.lexicon.is_a(modifier, "determiner"):
                    article = _joined(article or "", modifier.name)
                case Atom() if self.lexicon.classes.get(modifier, {}).get("particle") == "place":
                    after.append(modifier.name)
                case Atom():
                    before.append(self._spelled(modifier.name))
                case Compound("of", (owner,)) if person := self._person(owner):
                    article = _joined(article or "", person.possessive)
                case Compound("prep", _):
                    pass
                case Compound("for", (action,)) if self._is_clause(action) and not _is(
                    action, "and"
                ):
                    after += ["to", self.deed(action).removesuffix(" something")]
                case Compound(word, (other,)) if word in self.lexicon.classes:
                    after += [word, self.noun(other)]
                case _:
                    after += ["that", self.deed(modifier)]
        words = [*before, self._spelled(name), *after]
        if article is None:
            is_mass = "mass" in kinds and "a" not in modifiers
            several = is_mass or (name.endswith("s") and not name.endswith("ss"))
            indefinite = "some" if several else "an" if words[0][:1] in "aeiou" else "a"
            article = "" if bare else self.the if definite or name == "time" else indefinite
        return _joined(article, *words).replace("_", " ")

    def _spelled(self, name: str) -> str:
        return name.title() if self._is_name(name) else name

    def _is_name(self, word: str) -> bool:
        if self.lexicon.knows(word) or not self.the:
            return "name" in self.lexicon.nouns.get(word, ())
        return word.isalpha() and inflection.lemma(word.title()) == word.title()

    def _subject(self, found: _Clause) -> str:
        if found.subject is None or found.subject == "here":
            return "it"
        person = self._person(found.subject)
        return person.subject if person else self.noun(found.subject)

    def _finite(self, found: _Clause, *, supported: bool) -> tuple[str, str]:
        """The auxiliary, if there is one, and the verb."""
        subject = self._subject(found)
        head = (
            parts(found.subject)[0] if found.subject and _is(found.subject, "np") else found.subject
        )
        plural = subject in ("you", "we", "they") or _is(found.subject, "and")
        plural |= "plural" in _modifiers(found.subject)
        plural |= isinstance(head, Atom) and head.endswith("s") and not head.endswith("ss")
        single = not plural and subject != "I"
        if found.verb == "be":
            present = "am" if subject == "I" else "is" if single else "are"
            return ("were" if plural else "was") if found.past else present, ""
        if self.lexicon.classes.get(found.verb, {}).get("modal") == found.verb != "do":
            return found.verb, ""
        if supported:
            return "did" if found.past else "does" if single else "do", found.verb
        if single:
            return "", "has" if found.verb == "have" else inflection.inflect(found.verb, "s")
        return "", found.verb

    def _inverted(self, content: Term) -> str:
        if isinstance(content, Compound) and content.name == "time":
            return "what time is it"
        self._fronted.clear()
        found = self._clause(content)
        if found.subject is not None and _gap(found.subject) is not None:
            return self.clause(content)
        auxiliary, verb = self._finite(found, supported=True)
        subject, denial = self._subject(found), "not" * found.negated
        return _joined(*self._fronted, auxiliary, subject, denial, verb, *found.rest)

    def _is_clause(self, value: Term) -> bool:
        return isinstance(value, Compound) and value.name not in ("np", "p_obj", "wh")

    def _clause(self, content: Term) -> _Clause:
        match content:
            case Compound("not", (inner,)):
                return replace(found := self._clause(inner), negated=not found.negated)
            case Compound("past" | "perfect", (inner,)):
                return replace(self._clause(inner), past=True)
            case Compound("to", (who, action)):
                return replace(self._clause(action), subject=who)
            case Compound("and" | "or" as joint, (first, second)):
                found = self._clause(first)
                return replace(found, rest=(*found.rest, joint, self.deed(second)))
            case Compound(modal, (who, action)) if self.lexicon.is_a(modal, "modal"):
                return _Clause(who, modal, (self.deed(action),))
            case Compound("already" | "usually" as adverb, (inner,)):
                found = self._clause(inner)
                words = (adverb, *found.rest) if found.verb == "be" else (*found.rest, adverb)
                return replace(found, rest=words)
            case Compound("qualified", (inner, List() as roles)):
                found = self._clause(inner)
                said = (self._filler((str(parts(r)[0]),), parts(r)[-1], True, "") for r in roles)
                return replace(found, rest=(*found.rest, *said))
            case Compound("if", (condition, inner)):
                found = self._clause(inner)
                return replace(found, rest=(*found.rest, self._condition(condition)))
            case Compound("progressive", (inner,)):
                return _Clause(self._clause(inner).subject, "be", (self.deed(inner, "ing"),))
        if options := list(self._senses(content)):
            return self._worded(*options[min(self.choice, len(options) - 1)])
        subject, *others = parts(content) or (None,)
        verb, *rest = getattr(content, "name", str(content)).split("_")
        if verb in self.lexicon.adjectives or not inflection.is_verb(verb):
            verb, rest = "be", [verb, *rest]
        return _Clause(subject, verb, (*rest, *(self.noun(o) for o in others if o is not None)))

    def _condition(self, condition: Term) -> str:
        match condition:
            case Compound(word, (occasion,)) if self.lexicon.is_a(word, "preposition"):
                return f"{word.replace('_', ' ')} {self.noun(occasion)}"
        return f"if {self.clause(condition)}"

    def _senses(self, content: Term) -> Iterator[tuple[str, Sense, dict[Slot, Term]]]:
        """The verbs that can mean this term, in the order declared, with their slots' values."""
        match content:
            case Compound("do", (actor, Atom() as name, List() as pairs)):
                roles = {str(p.args[0]): p.args[1] for p in pairs if isinstance(p, Compound)}
                framed = [
                    (verb, sense)
                    for verb, sense in self.lexicon.senses_named(name)
                    if sense.template is None and sense.given in (None, *roles.values())
                ]
                framed.sort(key=lambda pair: len(pair[1].needs))
                for verb, sense in framed or [(name.name, open_sense(name.name))]:
                    slots = dict(zip(sense.roles, sense.slots, strict=True))
                    values = {slots.get(role, (role,)): value for role, value in roles.items()}
                    yield verb, sense, {("subject",): actor} | values
            case Compound() | Atom():
                for verb, sense in self.lexicon.senses_named(content.name):
                    if (
                        sense.template is not None
                        and (found := _bind(sense.template, content)) is not None
                    ):
                        yield verb, sense, {s: v for s, v in found.items() if self._is_said(s)}

    def _is_said(self, slot: Slot) -> bool:
        """Whether it is a slot, and not one of the template's constants."""
        return any(name in self.lexicon.slots or name in _CLAUSES for name in slot) or slot == (
            "subject",
        )

    def _worded(self, verb: str, sense: Sense, values: dict[Slot, Term]) -> _Clause:
        subject = values.get(("subject",))
        first, *rest = verb.split("_")
        if ("gerund",) in sense.needs:
            first, rest = "be", [inflection.inflect(first, "ing"), *rest]
        said: list[str] = []
        # An indirect object comes first, and a clause last.
        order = sorted(
            values,
            key=lambda s: (s[0] not in ("recipient", "indirect", "addressee"), s[-1] in _CLAUSES),
        )
        for slot in order:
            value = values[slot]
            if slot == ("subject",) or (slot[-1] == "given" and value == sense.given):
                continue
            if slot[-1] in _CLAUSES:
                known = (subject, *values.values())
                said.append(self._complement(verb, slot[-1], value, subject, known))
            elif slot[-1] in ("object", "next") or not (value == UNKNOWN or isinstance(value, Var)):
                words = self._filler(slot, value, bool(said), sense.name)
                (self._fronted if _gap(value) is not None else said).append(words)
        if rest and said and said[0] in ("it", "them") and first != "be":
            return _Clause(subject, first, (said[0], *rest, *said[1:]))
        return _Clause(subject, first, (*rest, *said))

    def _filler(self, slot: Slot, value: Term, follows: bool, sense: str) -> str:
        lexicon, kind = self.lexicon, "next" if slot[-1] == "next" else slot[0]
        classes = lexicon.classes.get(value, {}) if isinstance(value, Atom) else {}
        if isinstance(value, Atom) and (kind == "state" or {"particle", "adverb"} & classes.keys()):
            return value.name.replace("_", " ")
        noun = self.noun(value, definite=sense not in ("possess", "could"))
        if _is(value, "wh") or (kind in _BARE and not (kind == "next" and follows)):
            return noun
        modifiers = _modifiers(value)
        prepositions = [
            *(str(parts(modifier)[0]) for modifier in modifiers if _is(modifier, "prep")),
            *[kind] * lexicon.is_a(kind, "preposition"),
            _NAMED_PREPOSITIONS.get(kind, ""),
            *(word for word, own in lexicon.classes.items() if own.get("preposition") == kind),
        ]
        return _joined(next(filter(None, prepositions), "").replace("_", " "), noun)

    def _complement(
        self,
        verb: str,
        kind: str,
        value: Term,
        subject: Term | None,
        known: tuple[Term | None, ...],
    ) -> str:
        match value:
            case Compound("to", (who, action)):
                return _joined(self.noun(who) * (who not in known), "to", self.deed(action))
            case Compound("possess", (who, thing)) if kind == "wish" and who == subject:
                return self.noun(thing, definite=False)
            case Compound("time", _):
                return "the time"
            case _ if not self._is_clause(value):
                return self.noun(value)
        if kind in ("action", "joint_action"):
            if verb == "mind":
                return self.deed(value, "ing")
            return _joined("to" * (not self.lexicon.is_a(verb, "causative")), self.deed(value))
        if kind == "wish" and not self.lexicon.is_a(verb, "clausal"):
            found = self._clause(value)
            if found.subject is not None:
                return _joined(self.noun(found.subject), "to", self.deed(value))
        if verb == "wonder" or _gap(value) is not None:
            return replace(self, _fronted=[]).question(value)
        return "that " + self.clause(value)


def sentence(words: str, mark: str = ".") -> str:
    return words[:1].upper() + words[1:] + mark


def _bind(template: Term, value: Term) -> dict[Slot, Term] | None:
    """The values of a template's slots, or None if it does not fit."""
    found: dict[Slot, Term] = {}
    pending = [(template, value)]
    while pending:
        pattern, part = pending.pop()
        if slot := as_slot(pattern):
            if found.setdefault(slot, part) != part and part != UNKNOWN:
                return None
        elif _is(part, getattr(pattern, "name", "")) and len(parts(part)) == len(parts(pattern)):
            pending += zip(reversed(parts(pattern)), reversed(parts(part)), strict=True)
        else:
            return None
    return found


def _is(value: Term | None, name: str) -> bool:
    return isinstance(value, Compound) and value.name == name


def _modifiers(value: Term | None) -> tuple[Term, ...]:
    return parts(value.args[-1]) if isinstance(value, Compound) and value.name == "np" else ()


def _gap(value: Term) -> Term | None:
    return next((part for part in subterms(value) if _is(part, "wh")), None)


def _pleads(cues: list[Term]) -> bool:
    return bool(cues) and "please" in parts(cues[0])


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))
