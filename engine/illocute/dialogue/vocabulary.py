"""The tables of a knowledge base that Python reads: its words, and how intents are presented."""

from collections.abc import Iterable
from functools import cache, cached_property

from illocute.norms import match
from illocute.reasoner import Reasoner
from illocute.terms import Atom, Compound, Term, parts, substitute
lazy from illocute.english.lattice import Lattice
lazy from illocute.english.lexicon import Lexicon

# The predicates that make a lexicon. The last two come from a plan library.
LEXICON = (
    *(("word", 2), ("same", 2), ("form", 2), ("frame", 2), ("noun", 1), ("noun", 2)),
    *(("adjective", 1), ("adjective", 2), ("verb", 1), ("verb", 2), ("verb", 3)),
    *(("parameters", 2), ("action", 1), ("state", 1)),
)
# Each of these has bundled entries, which come after a knowledge base's own.
_PRESENTATION = {
    ("illocution", 3): "dialogue/intents",
    ("salience", 1): "dialogue/intents",
    ("tag_force", 2): "dialogue/intents",
    ("paraphrased", 2): "dialogue/intents",
    ("excused", 2): "dialogue/intents",
    ("gloss", 2): "dialogue/glosses",
}
_WATCHED = frozenset(
    {
        *LEXICON,
        *_PRESENTATION,
        ("respelled", 1),
        ("description", 1),
        ("precondition", 2),
        ("effect", 2),
    }
)


@cache
def _bundled(source: str) -> Reasoner:
    return Reasoner(source, compile=False)


@cache
def _bundled_table(source: str, name: str, arity: int) -> list[Compound]:
    return _bundled(source).table(name, arity)


class Vocabulary:
    """Each table is read when it is first needed. Make a new one when `is_current` says no."""

    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self.version = reasoner.version
        self._tables: dict[str, list[Compound]] = {}
        self.frames = reasoner.frames
        self.respelled = frozenset(fact.args[0] for fact in reasoner.table("respelled", 1))
        """The kinds of utterance that `usual_form/2` puts another way."""

    def is_current(self) -> bool:
        """Whether the edits since `version` have left these tables alone."""
        version = self._reasoner.version
        edited = self._reasoner.edits_since(self.version)
        if edited is None or not _WATCHED.isdisjoint(map(_indicator, edited)):
            return False
        self.version = version
        return True

    def table(self, name: str, arity: int) -> list[Compound]:
        if name not in self._tables:
            source = _PRESENTATION.get((name, arity))
            shared = _bundled_table(source, name, arity) if source else []
            self._tables[name] = self._reasoner.table(name, arity) + shared
        return self._tables[name]

    def look_up(self, name: str, arity: int, key: Term) -> tuple[Term, ...] | None:
        """The other arguments of the first entry whose first argument subsumes `key`."""
        for entry in self.table(name, arity):
            if (bindings := match(entry.args[0], key)) is not None:
                return tuple(substitute(part, bindings) for part in entry.args[1:])
        return None

    @cached_property
    def descriptions(self) -> frozenset[Term]:
        return frozenset(fact.args[0] for fact in self.table("description", 1))

    @cached_property
    def actions(self) -> dict[tuple[str, int], tuple[str, ...]]:
        """The declared actions, with the names of their parameters where those are given."""
        named = {_indicator(fact.args[0]): () for fact in self.table("action", 1)}
        return named | {
            _indicator(action): tuple(str(parts(each)[0]) for each in parts(parameters))
            for action, parameters in (fact.args for fact in self.table("parameters", 2))
        }

    @cached_property
    def actors(self) -> dict[Term, str]:
        """The role that the subject fills, in each frame that has one."""
        return {
            name: str(parts(role)[0])
            for name, roles in (fact.args for fact in self.table("frame", 2))
            for role in parts(roles)
            if parts(role)[1:] == ("subject",)
        }

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self._entries())

    @cached_property
    def lattice(self) -> Lattice:
        return Lattice(self.lexicon)

    def _entries(self) -> Iterable[Term]:
        own = self._reasoner.table
        for name, arity in LEXICON:
            yield from _bundled_table("lexicon/english", name, arity) + own(name, arity)
        # What a plan library says of its actions also names them, and names its states.
        for relation, position in (("precondition", 0), ("effect", 1)):
            for fact in own(relation, 2):
                state = fact.args[position]
                state = parts(state)[0] if _indicator(state) == ("not", 1) else state
                yield Compound("action", (fact.args[1 - position],))
                yield Compound("state", (state,))


def _indicator(value: Term) -> tuple[str, int]:
    return value.name if isinstance(value, Atom | Compound) else "", len(parts(value))
