"""A generated plan library, and requests about it."""

import random
from dataclasses import dataclass
from pathlib import Path

LAYERS = 4
BRANCHING = 4
SERVICES = 0.02
PROPERTIES = ("cheap", "portable", "spare", "clean")
OBJECTS = 1000


@dataclass(frozen=True)
class Library:
    """Each state enables four actions of its layer, whose effects are states of the next."""

    operators: list[tuple[str, str, str]]
    """Precondition, action and effect."""
    services: dict[str, str]
    """The actions that one can ask for, with the property that their object needs."""
    properties: list[tuple[str, str]]
    questions: list[str]
    """The states of the first layer."""

    @classmethod
    def generate(cls, size: int, seed: int = 1) -> Library:
        draw, width = random.Random(seed), size // LAYERS
        states = width // BRANCHING
        operators = [
            (f"s{layer}_{n % states}", f"a{layer}_{n}", f"s{layer + 1}_{draw.randrange(states)}")
            for layer in range(LAYERS)
            for n in range(width)
        ]
        offered = draw.sample([action for _, action, _ in operators], int(size * SERVICES))
        services = {action: draw.choice(PROPERTIES) for action in offered}
        properties = [(f"o{n}", p) for n in range(OBJECTS) for p in draw.sample(PROPERTIES, 2)]
        return cls(operators, services, properties, [f"s0_{n}" for n in range(states)])

    def prolog(self) -> str:
        """Every predicate is indexed on its first argument, so search wastes no time."""
        lines = [Path(__file__).with_name("plans.pl").read_text(), "amicable(hearer, speaker)."]
        lines += [f"enables({s}(A, O), {a}(A, O))." for s, a, _ in self.operators]
        lines += [f"effect({a}(A, O), {s}(A, O))." for _, a, s in self.operators]
        lines += [f"service({a}(_, O), O, {p})." for a, p in self.services.items()]
        lines += [f"has({thing}, {p})." for thing, p in self.properties]
        return "\n".join(lines) + "\n"

    def examples(self, shapes: int | None = None) -> list[str]:
        """One goal for each question, all about the object `o0`."""
        return [goal(state, "o0") for state in self.questions[:shapes]]

    def requests(self, count: int, shapes: int | None = None) -> list[tuple[str, str]]:
        """States and objects to ask about. No object is that of the examples."""
        draw, states = random.Random(2), self.questions[:shapes]
        return [(draw.choice(states), f"o{draw.randrange(1, OBJECTS)}") for _ in range(count)]


def goal(state: str, thing: str) -> str:
    return f"interpretation(question(speaker, hearer, {state}(hearer, {thing})), Intent)"
