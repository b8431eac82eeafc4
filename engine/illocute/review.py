"""Likely mistakes in a rule base."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from illocute.errors import Place
from illocute.listing import Clause, Listing, Predicate
from illocute.prolog.module import suggestion
from illocute.reasoner import Reasoner
from illocute.sources import is_bundled
from illocute.terms import Atom, Compound, Var, canonical, subterms


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    """`undefined`, `typo`, `singleton`, `negation` or `unsupported`."""
    message: str
    place: Place | None

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def review(reasoner: Reasoner) -> list[Finding]:
    """The findings in the order of their files and lines."""
    with reasoner.atomically():
        listing = Listing(reasoner)
        rules = list(listing.clauses("rules"))
        findings = {
            *_undefined(listing),
            *_strays(listing),
            *_misspelled_values(listing, rules),
            *_singletons(rules),
            *_loops_through_negation(listing),
            *_unsupported(listing),
        }
    nowhere = Place("")
    return sorted(
        findings, key=lambda f: ((f.place or nowhere).source, (f.place or nowhere).line, f.message)
    )


def _undefined(listing: Listing) -> Iterator[Finding]:
    known = dict.fromkeys(listing.having("defined", "asserted"))
    guesses: dict[Predicate, str | None] = {}
    for call in listing.calls:
        if call.how == "library" or call.optional or call.callee in known:
            continue
        if call.callee not in guesses:
            guesses[call.callee] = suggestion(*call.callee, known)
        if guess := guesses[call.callee]:
            yield Finding("typo", f"{call.callee} is undefined; did you mean {guess}?", call.place)
        else:
            advice = "if context supplies it, declare it dynamic"
            yield Finding("undefined", f"{call.callee} is undefined; {advice}", call.place)


def _strays(listing: Listing) -> Iterator[Finding]:
    """One clause that nothing calls, whose name is nearly that of a predicate in use."""
    called = {call.callee for call in listing.calls}
    used = [p for p, size in listing.sizes.items() if size > 1 or (size and p in called)]
    for stray, size in listing.sizes.items():
        if size != 1 or stray in called or "dynamic" in listing.traits[stray]:
            continue
        near = [p for p in used if p.arity == stray.arity and _one_slip(p.name, stray.name)]
        if "rule" not in listing.traits[stray]:
            near += [p for p in used if p.name == stray.name]
        if near and not any(listing.graph.has_edge(stray, other) for other in near):
            first = next(listing.clauses(f"first({canonical(stray.head)})"))
            message = f"{stray} has one clause and is never called; did you mean {near[0]}?"
            yield Finding("typo", message, first.place)


def _one_slip(right: str, typed: str) -> bool:
    """Whether a letter was added, dropped, changed or swapped. `p1` is no slip for `p2`."""
    if min(len(right), len(typed)) < 4 or abs(len(right) - len(typed)) > 1 or right == typed:
        return False
    at = next((i for i, (a, b) in enumerate(zip(right, typed, strict=False)) if a != b), -1)
    at = min(len(right), len(typed)) if at < 0 else at
    a, b = right[at:], typed[at:]
    swapped = a[:2] == b[1::-1] and a[2:] == b[2:]
    return (swapped or a[1:] in (b[1:], b) or a == b[1:]) and (a[:1] + b[:1]).isalpha()


def _misspelled_values(listing: Listing, rules: Iterable[Clause]) -> Iterator[Finding]:
    """A rule asks a table of facts for a value that it lacks, though it has a similar one."""
    asked = [
        (clause.place, Predicate.of(goal), position, value)
        for clause in rules
        for goal in clause.rule.conditions
        if isinstance(goal, Compound)
        and listing.sizes.get(Predicate.of(goal))
        and not listing.traits[Predicate.of(goal)] & {"rule", "dynamic"}
        for position, value in enumerate(goal.args)
        if isinstance(value, Atom)
    ]
    columns: dict[tuple[Predicate, int], set[str]] = defaultdict(set)
    for table in {predicate for _, predicate, _, _ in asked}:
        for fact in listing.clauses(f"of({canonical(table.head)})"):
            for position, value in enumerate(getattr(fact.rule.head, "args", ())):
                if isinstance(value, Atom):
                    columns[table, position].add(value.name)
    for place, table, position, value in asked:
        column = columns[table, position]
        if value.name in column:
            continue
        if guess := min((other for other in column if _one_slip(other, value.name)), default=""):
            message = f"no {table} fact has {value} there; did you mean {Atom(guess)}?"
            yield Finding("typo", message, place)


def _singletons(rules: Iterable[Clause]) -> Iterator[Finding]:
    for clause in rules:
        if clause.written and clause.place and not clause.place.source.lower().endswith(".pddl"):
            uses = Counter(p.name for p in subterms(clause.written.clause) if isinstance(p, Var))
            for name in clause.names:
                if uses[name] == 1 and not name.startswith("_"):
                    message = f"the variable {name} appears only once; write _{name} if it should"
                    yield Finding("singleton", message, clause.place)


def _unsupported(listing: Listing) -> Iterator[Finding]:
    for call in listing.calls:
        if not call.supported:
            message = f"{call.callee} is not supported, and calling it will be refused"
            yield Finding("unsupported", message, call.place)


def _loops_through_negation(listing: Listing) -> Iterator[Finding]:
    """A bundled interpreter negates ever smaller conditions, which a user could not mend."""
    for call in listing.calls:
        loops = call.how == "negated" and call.callee in listing.cycles.get(call.caller, ())
        if loops and not (call.place and is_bundled(call.place.source)):
            through = "" if call.callee == call.caller else f" of {call.callee}"
            message = f"{call.caller} depends on itself through the negation{through}"
            yield Finding("negation", message, call.place)
