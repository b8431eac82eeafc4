"""Which cases an edit to the theory can have changed, so that the rest are not proved again."""

from collections.abc import Collection, Mapping

from illocute.errors import IllocuteError
from illocute.learning.candidates import Candidates
from illocute.learning.evidence import Case
from illocute.reasoner import Reasoner
from illocute.terms import ANY, Atom, Compound, Term, Var, canonical, parts, subterms

type Indicator = tuple[str, int]
type _Shape = tuple[int, ...]
type _Call = tuple[Indicator, _Shape, tuple[str, ...]]
"""A predicate, the positions of its ground arguments, and their values."""


class Watch:
    """An index from the facts that each case's search asked for, found or not, to the case.

    A search runs the same before and after a fact is added or removed, up to the first call that
    could match it. So the index can be built after the first edit, and learning never pays for it.
    """

    def __init__(self, reasoner: Reasoner, lexicon: Collection[Indicator]) -> None:
        self._reasoner = reasoner
        self._lexicon = frozenset(lexicon)
        self._version = reasoner.version
        self._unwatched: dict[Indicator, set[Case]] = {}
        self._calls: dict[Case, set[_Call]] = {}
        self._askers: dict[_Call, set[Case]] = {}
        self._shapes: dict[Indicator, set[_Shape]] = {}

    def follow(self, case: Case, found: Candidates) -> None:
        self._unwatched.setdefault(_indicator(found.goal), set()).add(case)

    def forget(self, case: Case) -> None:
        for cases in self._unwatched.values():
            cases.discard(case)
        for call in self._calls.pop(case, ()):
            self._askers[call].discard(case)
            if not self._askers[call]:
                del self._askers[call]

    def disturbed(self, derived: Mapping[Case, Candidates]) -> set[Case]:
        """The cases that the edits since the last call may have changed."""
        version = self._reasoner.version
        if version == self._version:
            return set()
        facts = self._reasoner.edits_since(self._version) if derived else None
        if facts is None:
            self._shapes.clear()
            cases = set(derived)
        else:
            cases = self._disturbed_by(facts, derived)
        self._version = version
        return cases

    def _disturbed_by(self, facts: list[Term], derived: Mapping[Case, Candidates]) -> set[Case]:
        edited = set(map(_indicator, facts))
        cases: set[Case] = set()
        if edited & self._lexicon or self._reaches(("implied", 1), edited):
            cases = {c for c, found in derived.items() if _indicator(found.goal) == _READING}
        if not edited <= self._shapes.keys():
            # A predicate that did not exist when a search was watched left no trace in it.
            for case in list(self._calls):
                self.forget(case)
                self.follow(case, derived[case])
            self._shapes |= {predicate: set() for predicate in edited - self._shapes.keys()}
        for goal, unwatched in self._unwatched.items():
            if unwatched and self._reaches(goal, edited):
                for case in unwatched - cases:
                    try:
                        self._watch(case, derived[case])
                        unwatched.remove(case)
                    except IllocuteError:
                        return set(derived)  # Deriving it again will say what is wrong.
        for fact in facts:
            predicate = _indicator(fact)
            calls = [_call(fact, shape) for shape in self._shapes[predicate]]
            if not _is_ground(fact):  # It stands for many.
                calls = [call for call in self._askers if call[0] == predicate]
            cases.update(*(self._askers.get(call, ()) for call in calls))
        return cases

    def _reaches(self, predicate: Indicator, edited: set[Indicator]) -> bool:
        name, arity = predicate
        reach = self._reasoner.reach(Compound(name, (ANY,) * arity) if arity else Atom(name))
        return reach is None or not edited.isdisjoint(reach)

    def _watch(self, case: Case, found: Candidates) -> None:
        calls = set()
        for goal in self._reasoner.lookups(found.goal, found.context):
            shape = tuple(index for index, part in enumerate(parts(goal)) if _is_ground(part))
            self._shapes.setdefault(_indicator(goal), set()).add(shape)
            calls.add(_call(goal, shape))
        self._calls[case] = calls
        for call in calls:
            self._askers.setdefault(call, set()).add(case)


_READING = ("interpretation", 2)


def _indicator(goal: Term) -> Indicator:
    return getattr(goal, "name", ""), len(parts(goal))


def _call(goal: Term, shape: _Shape) -> _Call:
    return _indicator(goal), shape, tuple(canonical(parts(goal)[index]) for index in shape)


def _is_ground(value: Term) -> bool:
    return not any(isinstance(part, Var) for part in subterms(value))
