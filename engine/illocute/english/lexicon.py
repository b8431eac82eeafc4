"""The words that a knowledge base declares, indexed for reading."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from illocute.english import inflection
from illocute.errors import IllocuteError
from illocute.terms import Atom, Compound, List, String, Term, Var, parts, term

FORMS = ("base", "present", "past", "participle", "gerund")

# The ways to fill one place, in order of preference: `goal/place` is ("goal", "place").
type Slot = tuple[str, ...]
type Words = tuple[str, ...]

_SEPARATORS = re.compile(r"[_\s-]+")
_SLOTS = ("object", "recipient", "indirect", "addressee", "state", "next", "tail", "given")
# The kinds of noun that a number turns into a value.
_UNITS = frozenset({"distance", "angle", "period", "money", "quantity"})
_SEPARABLE = frozenset({"preposition", "particle"})


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of a verb: a term to fill in, or else the roles of the action `name`."""

    name: str
    template: Term | None
    slots: tuple[Slot, ...]
    roles: tuple[str, ...] = ()
    needs: tuple[Slot, ...] = ()
    given: Term | None = None
    is_open: bool = False


def open_sense(name: str) -> Sense:
    """The sense of a verb that has no template."""
    roles = ("object", "recipient", "clause")
    return Sense(name, None, (("object",), ("indirect",), ("tail",)), roles, is_open=True)


def as_slot(value: Term) -> Slot | None:
    """The alternatives of `a/b/c`, or None for a term that is not a slot."""
    match value:
        case Atom():
            return (value.name,)
        case Compound("/", (first, Atom() as last)) if earlier := as_slot(first):
            return (*earlier, last.name)
    return None


def _slots(template: Term) -> Iterator[Slot]:
    if slot := as_slot(template):
        yield slot
    else:
        for part in parts(template):
            yield from _slots(part)


def _each_word(fact: Term) -> Iterator[Term]:
    """An entry may begin with a list of words."""
    match fact:
        case Compound(name, (List() as words, *rest)):
            yield from (Compound(name, (word, *rest)) for word in words)
        case _:
            yield fact


def _key(word: Term) -> str:
    if isinstance(word, String):
        word = Atom(word.text)
    if not isinstance(word, Atom) or not word.strip("_ -"):
        raise ValueError
    return "_".join(_SEPARATORS.split(word.name.casefold().strip("_ -")))


class Lexicon:
    """A word of several parts is keyed with underscores, as in `next_to`."""

    def __init__(self, facts: Iterable[Term]) -> None:
        self.classes: dict[str, dict[str, str]] = defaultdict(dict)
        self.nouns: dict[str, tuple[str, ...]] = {}
        self.adjectives: dict[str, str] = {}
        self.verbs: dict[str, list[Sense]] = {}
        self.frames: dict[str, Sense] = {}
        self.irregular: dict[str, list[tuple[str, str]]] = {}
        self.rewrites: dict[str, list[tuple[Words, Words]]] = {}
        self._declared: dict[str, list[tuple[str, Sense]]] = {}
        self._agentless: set[str] = set()
        for fact in facts:
            try:
                for entry in _each_word(fact):
                    self._declare(entry)
            except ValueError:
                raise IllocuteError(f"the lexicon cannot use the entry {fact}") from None
        self.classes = dict(self.classes)
        self.singular_heads = self.is_a("plural", "modifier")
        # Any other name in a template is a constant.
        self.slots = {*_SLOTS, *(kind for kinds in self.nouns.values() for kind in kinds)}
        self.editing: dict[str, list[tuple[Words, str]]] = {}
        """By first word, the rest of each phrase such as "I mean", and how surely it repairs."""
        for word, classes in self.classes.items():
            if "editing" in classes:
                first, *rest = word.split("_")
                self.editing.setdefault(first, []).append((tuple(rest), classes["editing"]))
            for name in classes.keys() & {*_SEPARABLE, "partitive", "adverb"}:
                self.slots |= {word, classes[name]}
        for rewrites in self.rewrites.values():
            rewrites.sort(key=lambda pair: -len(pair[0]))
        # The rest of each word of several parts, by its first part.
        self.continuations: dict[str, list[Words]] = {}
        joined_verbs = [verb for verb in list(self.verbs) if not self._declare_separable(verb)]
        for key in dict.fromkeys([*self.classes, *self.nouns, *self.adjectives, *joined_verbs]):
            first, *rest = key.split("_")
            if rest:
                self.continuations.setdefault(first, []).append(tuple(rest))
        self.words = frozenset().union(
            self.classes, self.nouns, self.verbs, self.adjectives, self.irregular
        )
        units = [word for word, kinds in self.nouns.items() if not _UNITS.isdisjoint(kinds)]
        self._units = {word + ending for word in units for ending in ("", "s", "es")}

    def _declare(self, fact: Term) -> None:
        match fact:
            case Compound("word", (word, Atom() as name)):
                self.classes[_key(word)][name.name] = _key(word)
            case Compound("word", (word, Compound(name, (Atom() | int() as meaning,)))):
                text = meaning.name if isinstance(meaning, Atom) else str(meaning)
                self.classes[_key(word)][name] = text
            case Compound("same", (word, other)):
                first, *rest = _key(word).split("_")
                replacement = tuple(_key(other).split("_"))
                self.rewrites.setdefault(first, []).insert(0, (tuple(rest), replacement))
            case Compound("form", (word, Compound(form, (verb,)))) if form in FORMS:
                self.irregular.setdefault(_key(word), []).append((form, _key(verb)))
            case Compound("noun", (word, *kinds)):
                self.nouns[_key(word)] = (*self.nouns.get(_key(word), ()), *map(_key, kinds))
            case Compound("adjective", (word, *meaning)):
                self.adjectives[_key(word)] = _key(meaning[0] if meaning else word)
            case Compound("frame", (Atom() as name, List() as roles)):
                self.frames[name] = _frame(name.name, roles)
            case Compound("verb", (word,)):
                self.verbs.setdefault(_key(word), [])
            case Compound("verb", (word, template)):
                self._add_sense(_key(word), self._sense(template, List()))
            case Compound("verb", (word, template, List() as needs)):
                self._add_sense(_key(word), self._sense(template, needs))
            case Compound("parameters", (declared, _)):
                self._agentless.add(declared.name if isinstance(declared, Compound | Atom) else "")
            case Compound("action" | "state" as kind, (declared,)):
                if isinstance(declared, Compound | Atom) and declared.name != "do":
                    self._declare_planned(kind, declared.name, len(parts(declared)))
            case _:
                raise ValueError

    def _add_sense(self, verb: str, sense: Sense) -> None:
        self.verbs.setdefault(verb, []).append(sense)
        self._declared.setdefault(sense.name, []).append((verb, sense))

    def _sense(self, template: Term, needs: List) -> Sense:
        wanted = tuple(slot for need in needs if (slot := as_slot(need)))
        if len(wanted) < len(needs) or not isinstance(template, Atom | Compound):
            raise ValueError
        if frame := self.frames.get(template.name):
            given = next(iter(parts(template)), None)
            return Sense(frame.name, None, frame.slots, frame.roles, wanted, given)
        if any(isinstance(part, Var) for part in parts(template)):
            raise ValueError
        return Sense(template.name, template, tuple(_slots(template)), needs=wanted)

    def _declare_planned(self, kind: str, name: str, arity: int) -> None:
        """An action or state of a plan library is a word too, unless a line says otherwise."""
        key = "_".join(filter(None, _SEPARATORS.split(name.casefold())))
        verb = key if kind == "action" else f"be_{key}"
        planned = name in self._agentless
        templates = (sense.template or List() for _, sense in self.senses_named(name))
        named = [template for template in templates if len(parts(template)) == arity]
        if not key or any(not planned or "subject" not in parts(each) for each in named):
            return
        # Each argument takes the next phrase, and is numbered so that the slots differ.
        places: list[Term] = [term("/", f"place{number}", "next") for number in range(arity)]
        template = term(name, *([] if planned else ["subject"])[:arity], *places[not planned :])
        self._add_sense(verb, Sense(name, template, tuple(_slots(template))))
        if kind == "state" and not _SEPARABLE & self.classes.get(key, {}).keys():
            self.adjectives.setdefault(key, key)

    def _declare_separable(self, verb: str) -> bool:
        """Whether the verb's parts can stand apart, as in "turn it on" or "would you like"."""
        first, _, second = verb.partition("_")
        if "modal" in self.classes.get(first, ()) and first != "do":
            return True
        if first == "be" or _SEPARABLE & self.classes.get(second, {}).keys():
            self.verbs.setdefault(first, [])
            return True
        return False

    def senses_named(self, name: str) -> list[tuple[str, Sense]]:
        """The verbs for a term or a frame, in the order declared."""
        return self._declared.get(name, [])

    def is_a(self, word: str, name: str) -> bool:
        return name in self.classes.get(word, ())

    def is_unit(self, word: str) -> bool:
        return word in self._units

    def qualifies(self, cue: Term) -> bool:
        """Whether it is an adverb or a phrase, and so about an action rather than a speech act."""
        name = getattr(cue, "name", "")
        if isinstance(cue, Compound):
            is_phrase = self.is_a(name, "preposition") or self.is_a(name, "subordinator")
            return is_phrase or name in ("beneficiary", "purpose", "object")
        classes = self.classes.get(name, ("adverb",) * name.endswith("ly"))
        return "adverb" in classes or "particle" in classes

    def knows(self, word: str) -> bool:
        return word in self.words

    def singular(self, noun: str) -> str:
        """A noun that the lexicon lists, such as "trousers", is left as it is."""
        if noun in self.nouns or not noun.endswith("s") or noun.endswith(("ss", "us")):
            return noun
        listed = (stem for stem in inflection.stems(noun) if stem in self.nouns)
        found = next(listed, None) or inflection.lemma(noun)
        return found if found and found.islower() else noun

    def forms(self, word: str) -> list[tuple[str, str]]:
        """Each (form, verb) that the word can be."""
        first, gap, rest = word.partition("_")
        if rest:
            joined = [(form, verb + gap + rest) for form, verb in self.forms(first)]
            return [(form, verb) for form, verb in joined if verb in self.verbs]
        found = list(self.irregular.get(word, ()))
        if word in self.verbs or any(
            f"{word}_{'_'.join(rest)}" in self.verbs for rest in self.continuations.get(word, ())
        ):
            return [*found, ("base", word), *[("present", word)] * (word != "be")]
        if found or (self.knows(word) and not word.endswith(("ing", "ed"))):
            return found
        verb = inflection.lemma(word)
        if verb in (None, word) or verb not in self.verbs:
            verb = next((stem for stem in inflection.stems(word) if stem in self.verbs), verb)
        if not verb or not (verb in self.verbs or inflection.is_verb(verb)):
            return []
        if verb in self.nouns and verb not in self.verbs and word.endswith("s"):
            return []
        if verb == word:
            return [("base", word), ("present", word)]
        if word.endswith(("ing", "s")):
            return [("gerund" if word.endswith("ing") else "present", verb)]
        # The dictionary also takes "better" to "good", and "dice" to "die".
        is_past = word.endswith("ed") or verb in self.verbs
        return [("past", verb), ("participle", verb)] if is_past else []


def _frame(name: str, roles: List) -> Sense:
    slots = {}
    for role in roles:
        match role:
            case Compound("-", (Atom() as label, filler)) if slot := as_slot(filler):
                slots[label.name] = slot
            case _:
                raise ValueError
    return Sense(name, None, tuple(slots.values()), tuple(slots))
