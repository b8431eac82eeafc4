"""Check annotated disjunctions, computed intervals, evidence and findall/3 against enumeration.

The masses of a disjunction come from its definition here, by Möbius inversion of the least
probability that its intervals allow each set of outcomes.
"""

import argparse
import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from exactness import BOUNDS, Clause, Literal, model, stratified
from illocute import Answer, IllocuteError, KnowledgeBase, Refused

type Bounds = tuple[float, float]
type Model = set[Literal]
type Event = Callable[[Model], bool]
type Falls = list[tuple[float, list[Model]]]

_HEADS = [
    [(0.3, 0.3), (0.7, 0.7)],
    [(0.2, 0.2), (0.3, 0.3), (0.4, 0.4)],
    [(0.1, 0.3), (0.4, 0.6)],
    [(0.2, 0.4), (0.6, 0.8)],
    [(0.2, 0.6), (0.3, 0.6)],
    [(0.0, 0.0), (1.0, 1.0)],
    [(0.1, 0.6), (0.1, 0.5), (0.2, 0.7)],
    [(0.1, 0.2), (0.2, 0.7), (0.2, 0.4)],
]
_MOST_FALLS = 400


def masses(bounds: Sequence[Bounds]) -> dict[tuple[int, ...], float]:
    """The mass of each set of outcomes. The last outcome is that no head holds."""
    low, high = zip(*bounds, (0.0, 1.0), strict=True)

    def least(some: tuple[int, ...]) -> float:
        others = sum(bound for n, bound in enumerate(high) if n not in some)
        return max(sum(low[n] for n in some), 1 - others)

    found = {
        some: sum((-1) ** (len(some) - len(part)) * least(part) for part in _subsets(some))
        for some in _subsets(range(len(low)))
    }
    return {some: mass for some, mass in found.items() if abs(mass) > 1e-9}


def _subsets(items: Sequence[int]) -> Iterator[tuple[int, ...]]:
    for size in range(1, len(items) + 1):
        yield from itertools.combinations(items, size)


def _text(literal: Literal) -> str:
    return f"{literal[0]}({','.join(literal[1])})" if literal[1] else literal[0]


@dataclass(frozen=True)
class Disjunction:
    """Clauses with one body, of which at most one holds."""

    clauses: tuple[Clause, ...]
    computed: bool

    def __str__(self) -> str:
        first, bounds = self.clauses[0], [str(list(clause.bounds)) for clause in self.clauses]
        body = [*map(_text, first.positive), *(f"\\+ {_text(goal)}" for goal in first.negative)]
        if self.computed:
            body += [f"P{n} = {pair}" for n, pair in enumerate(bounds)]
            bounds = [f"P{n}" for n in range(len(bounds))]
        heads = (f"{b}::{_text(c.head)}" for b, c in zip(bounds, self.clauses, strict=True))
        return f"{'; '.join(heads)}{' :- ' * bool(body)}{', '.join(body)}."


def program(draw: random.Random) -> list[Disjunction]:
    clauses, found = stratified(draw), []
    for clause in clauses:
        heads = [clause]
        if draw.random() < 0.2:
            values = [a for _, args in clause.positive for a in args] + ["a", "c"]
            peers = [c.head for c in clauses if c.head[0][1] == clause.head[0][1]]
            heads = [
                replace(clause, head=(name, tuple(draw.choice(values) for _ in args)), bounds=pair)
                for pair in draw.choice(_HEADS)
                for name, args in [draw.choice(peers)]
            ]
        elif clause.bounds != (1, 1):
            heads = [replace(clause, bounds=draw.choice([*BOUNDS, *[(1.0, 1.0)] * 4]))]
        found.append(Disjunction(tuple(heads), draw.random() < 0.15))
    # Every predicate keeps a clause, though a disjunction took the place of its only one.
    lost = {c.head[0]: c for c in clauses}
    for kept in (clause for each in found for clause in each.clauses):
        lost.pop(kept.head[0], None)
    return found + [Disjunction((clause,), False) for clause in lost.values()]


def falls(disjunctions: list[Disjunction]) -> Falls | None:
    """Each mass with the models that it allows, or None if there are too many."""
    ground = [
        heads
        for each in disjunctions
        for heads in zip(*(clause.instances() for clause in each.clauses), strict=True)
    ]
    possible = model([clause for heads in ground for clause in heads], hopeful=True)
    ground = [heads for heads in ground if possible.issuperset(heads[0].positive)]
    options = [masses([clause.bounds for clause in heads]).items() for heads in ground]
    if math.prod(sum(len(some) for some, _ in each) for each in options) > _MOST_FALLS:
        return None
    models: dict[tuple[int, ...], Model] = {}

    def model_of(world: tuple[int, ...]) -> Model:
        if world not in models:
            chosen = [heads[n] for heads, n in zip(ground, world, strict=True) if n < len(heads)]
            models[world] = model(chosen)
        return models[world]

    return [
        (
            math.prod(mass for _, mass in fall),
            [model_of(world) for world in itertools.product(*(some for some, _ in fall))],
        )
        for fall in itertools.product(*options)
    ]


def conditional(every: Falls, event: Event, given: Event) -> Bounds:
    """Fagin and Halpern's bounds."""

    def weigh(wanted: bool) -> Bounds:
        held = [(m, [given(w) and event(w) == wanted for w in worlds]) for m, worlds in every]
        return sum(m for m, h in held if all(h)), sum(m for m, h in held if any(h))

    (belief, plausibility), (disbelief, doubt) = weigh(True), weigh(False)
    return (
        belief / (belief + doubt) if doubt else 1.0,
        plausibility / (plausibility + disbelief) if plausibility else 0.0,
    )


def _events(name: str, arity: int, worlds: list[Model]) -> Iterator[tuple[str, dict[str, Event]]]:
    """Two goals about a predicate, each with its possible answers."""

    def listed(world: Model) -> str:
        return f"[{','.join(map(_text, sorted(atom for atom in world if atom[0] == name)))}]"

    def has(atom: Literal) -> Event:
        return lambda world: atom in world

    def lists(text: str) -> Event:
        return lambda world: listed(world) == text

    goal = _text((name, tuple("AB"[:arity])))
    yield goal, {_text(atom): has(atom) for atom in set().union(*worlds) if atom[0] == name}
    yield "each(L)", {f"each({text})": lists(text) for text in set(map(listed, worlds))}


def _can_hold(answer: Answer, worlds: list[Model]) -> bool:
    """Whether the steps of the answer's proof are all true in one of the worlds."""
    steps = [
        (str(step.goal).removeprefix("\\+").strip(), step.kind) for step in answer.proof.steps()
    ]
    true = {goal for goal, kind in steps if kind in ("rule", "fact") and "each" not in goal}
    false = {goal for goal, kind in steps if kind == "negation"}
    return any(true <= atoms and not false & atoms for atoms in ({*map(_text, w)} for w in worlds))


def compare(seed: int) -> int:
    """Returns how many uncertain answers were compared."""
    draw = random.Random(seed)
    while (every := falls(disjunctions := program(draw))) is None or len(every) == 1:
        pass
    worlds = list({id(world): world for _, some in every for world in some}.values())
    atoms = sorted(set().union(*worlds))
    varying = [atom for atom in atoms if not all(atom in world for world in worlds)] or atoms
    seen = {atom: draw.random() < 0.6 for atom in draw.sample(varying, min(len(varying), seed % 3))}
    evidence = [f"evidence({_text(atom)}, {str(truth).lower()})" for atom, truth in seen.items()]
    stated, context = evidence[: seed % 2], evidence[seed % 2 :]
    text = "\n".join([*map(str, disjunctions), *(f"{fact}." for fact in stated)])

    def given(world: Model) -> bool:
        return all((atom in world) == truth for atom, truth in seen.items())

    allowed, counted = list(filter(given, worlds)), 0
    plain, fast = KnowledgeBase(compile=False), KnowledgeBase()
    for kb in (plain, fast):
        kb.add(text)
    for name, arity in sorted({(name, len(args)) for name, args in atoms}):
        atom = _text((name, tuple("AB"[:arity])))
        lister = f"each(L) :- findall({atom}, {atom}, Found), sort(Found, L)."
        for kb in (plain, fast):
            kb.add(lister)
        for goal, events in _events(name, arity, worlds):
            case = f"seed {seed}\n{text}\n{lister}\n?- {goal} given {context}"
            fast.compile([goal])
            try:
                answers, again = plain.query(goal, context), fast.query(goal, context)
            except IllocuteError as error:
                too_long = isinstance(error, Refused) and "too many lists" in error.message
                assert too_long or (not allowed and "cannot hold" in error.message), (
                    f"{case}\n{error}"
                )
                continue
            assert allowed and answers == again, f"{case}\n{answers}\n{again}"
            found = {str(answer.goal): answer.interval for answer in answers}
            expected = {key: conditional(every, event, given) for key, event in events.items()}
            assert found.keys() == {key for key in expected if expected[key][1]}, f"{case}\n{found}"
            for key, interval in found.items():
                error_size = math.dist(expected[key], (interval.belief, interval.plausibility))
                assert error_size < 1e-9, f"{case}\n{key}: {expected[key]} != {interval}"
            for answer in answers:
                assert _can_hold(answer, allowed), f"{case}\n{answer.proof}"
            counted += sum(interval.belief < 1 for interval in found.values())
        for kb in (plain, fast):
            kb.remove(lister)
    return counted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    arguments = parser.parse_args()
    counted = failed = 0
    for seed in range(arguments.first, arguments.first + arguments.cases):
        try:
            counted += compare(seed)
        except (AssertionError, IllocuteError) as error:
            failed += 1
            print(f"seed {seed}: {error}\n", flush=True)
    print(f"{arguments.cases:,} cases, {counted:,} uncertain answers: {failed} differ")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
