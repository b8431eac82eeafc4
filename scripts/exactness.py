"""Check on random programs that compiling changes nothing, and that intervals are exact."""

import argparse
import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

from illocute import GaveUp, IllocuteError, KnowledgeBase, Refused

BOUNDS = [(0.5, 0.5), (0.6, 0.8), (0.3, 0.9), (0.9, 1.0), (0.0, 0.7), (0.2, 0.4), (0.0, 0.0)]

# Compiling on and off

META = ["all([])", "all([G|Gs]) :- G, all(Gs)", "either(A, B) :- (A ; B)"]


class Programs:
    """Rules `p0` to `p5` over facts `f0` to `f2`. Most calls go to a higher number."""

    def __init__(self, seed: int) -> None:
        self.draw = draw = random.Random(seed)
        self.arity = {f"{kind}{n}": draw.choice((1, 2, 2)) for kind in "pf" for n in range(6)}
        self.uncertain = draw.choice((0, 0, 0.15, 0.4))
        self.impure = draw.choice((0, 0.1, 0.3))
        self.best_proof = draw.random() < 0.3
        # Recursion over growing terms would not end.
        self.recursive = draw.random() < 0.35

    def value(self, variables: str = "") -> str:
        roll = self.draw.random()
        if variables and roll < 0.65:
            return self.draw.choice(variables)
        if roll > 0.88 and not (self.recursive and variables):
            return f"{self.draw.choice('gh')}({self.value(variables)})"
        return self.draw.choice("aabc12" if variables.isupper() and "X" in variables else "aamno1")

    def call(self, name: str, variables: str = "") -> str:
        return f"{name}({', '.join(self.value(variables) for _ in range(self.arity[name]))})"

    def goal(self, level: int, depth: int = 0) -> str:
        draw = self.draw
        if depth < 2 and draw.random() < self.impure:
            a, b, c = (self.goal(level, depth + 1) for _ in range(3))
            x, y, t = draw.choice("XYZ"), draw.choice("XYZ"), self.value("XYZ")
            return draw.choice(
                [
                    *(f"\\+ {a}", f"\\+ {a}", "!", f"({a} ; {b})", f"({a} -> {b} ; {c})"),
                    *(f"once({a})", f"({a} *-> {b} ; {c})", f"call({a})", f"var({x})"),
                    *(f"nonvar({x})", f"{x} == {t}", f"{x} \\== {t}", f"{x} \\= {t}"),
                    *(f"{x} = {self.value()}", f"{x} = {y}", f"{x} @< {y}", f"{x} < 2"),
                    f"(number({x}), {x} < 3, {y} is {x} + 1)",
                    f"(findall({x}, {a}, L), length(L, {y}), {y} < 4)",
                    f"member({x}, [a, 1, b])",
                    *(f"all([{a}, {draw.choice(('!', b, f'({b} -> {c})'))}])", f"(G = ({a}), G)"),
                    *(f"either(({a} -> {b}), {c})", f"(G = !, {a}, G)", f"(G = !, call(({a}, G)))"),
                    *(f"maplist({self.closure(level)}, [{x}, {t}])", f"memberchk({x}, [a, {y}])"),
                    f"(G =.. [{self.closure(level).split('(')[0]}, {x}], G)",
                ]
            )
        if self.recursive and draw.random() < 0.2:
            return self.call(f"p{draw.randrange(max(level - 1, 0), level + 1)}", "XYZ")
        if level < 5 and draw.random() < 0.6:
            return self.call(f"p{draw.randrange(level + 1, 6)}", "XYZ")
        return self.call(f"f{draw.randrange(3)}", "XYZ")

    def closure(self, level: int) -> str:
        name = f"p{self.draw.randrange(level + 1, 6)}" if level < 5 else "f0"
        return name if self.arity[name] == 1 else f"{name}({self.value('XYZ')})"

    def weight(self) -> str:
        uncertain = self.draw.random() < self.uncertain
        return f"{list(self.draw.choice(BOUNDS))} :: " if uncertain else ""

    def fact(self) -> str:
        return self.weight() + self.call(f"f{self.draw.randrange(3)}")

    def rule(self, level: int) -> str:
        body = ", ".join(self.goal(level) for _ in range(self.draw.choice((0, 1, 1, 1, 2, 2, 3))))
        return f"{self.weight()}{self.call(f'p{level}', 'XY')}{' :- ' * bool(body)}{body}"

    def clauses(self) -> list[str]:
        rules = [self.rule(level) for level in range(6) for _ in range(self.draw.randint(1, 3))]
        return rules + META + [self.fact() for _ in range(self.draw.randint(6, 16))]

    def directives(self) -> str:
        traits = ("best_proof", "operational", "table", "unfold", "dynamic")
        chosen = [trait for trait in traits if self.draw.random() < 0.1]
        names = (f"p{self.draw.randrange(4)}" for _ in chosen)
        pairs = [*zip(chosen, names, strict=True), *[("best_proof", "p0")] * self.best_proof]
        return "".join(f":- {trait} {name}/{self.arity[name]}.\n" for trait, name in pairs)

    def query(self) -> str:
        return self.call(
            f"p{self.draw.choice((0, 0, 0, 1, 2))}", self.draw.choice(("", "AB", "AB"))
        )

    def context(self) -> list[str]:
        facts = [self.fact() for _ in range(self.draw.choice((0, 0, 1, 3)))]
        return facts + [self.call(f"p{self.draw.randrange(6)}")] * (self.draw.random() < 0.05)


class Loops(Programs):
    """Rules that walk lists and count, with cuts and accumulators, and a small interpreter."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.uncertain = self.draw.choice((0, 0, 0, 0.1))

    def test(self) -> str:
        return self.draw.choice(
            [
                *(
                    "true",
                    "true",
                    "H == a",
                    "H \\== a",
                    "H \\= b",
                    "atom(H)",
                    "integer(H)",
                    "var(H)",
                ),
                *("f0(H)", "\\+ f0(H)", "H = a", "nonvar(R)", "var(R)", "f1(H, _)", "A == []"),
                *("number(H), H > 1", "number(H), H =< 1", "memberchk(H, [a, 1])", "T = [_|_]"),
            ]
        )

    def rule(self, level: int) -> str:
        draw, own = self.draw, f"p{level}"
        state = draw.choice(("A", "A", "[H|A]", "s(A)", "H", "a", "k(H, A)"))
        later = f"p{draw.randrange(level, 3)}" if draw.random() < 0.3 else own
        head, body = draw.choice(
            [
                *[("R", f"{later}(T, {state}, R)")] * 3,
                ("[H|R]", f"{later}(T, {state}, R)"),
                ("R", f"{later}(T, {state}, S), R = k(H, S)"),
                ("R", f"({self.test()} -> {own}(T, {state}, R) ; R = H)"),
                ("R", f"G =.. [{later}, T, {state}, R], G"),
                ("R", f"once({later}(T, [], S)), {own}(T, S, R)" if later != own else "R = A"),
                ("R", f"findall(S, {later}(T, A, S), R)" if later != own else "R = T"),
                ("R", f"\\+ {later}(T, A, a), R = H"),
            ]
        )
        cut = draw.choice(("!, ", "!, ", ""))
        weight = "" if cut else self.weight()
        return f"{weight}{own}([H|T], A, {head}) :- {self.test()}, {cut}{body}"

    def fact(self) -> str:
        first, second = self.draw.choice("abc12"), self.draw.choice("abc12")
        return self.draw.choice((f"f0({first})", f"f1({first}, {second})"))

    def clauses(self) -> list[str]:
        draw = self.draw
        rules = [self.rule(level) for level in range(3) for _ in range(draw.randint(1, 3))]
        ends = [f"p{n}([], A, {draw.choice(('A', 'A', '[]', '_'))})" for n in range(3)]
        return [*draw.sample(rules + ends, len(rules) + 3), *INTERPRETER, self.fact(), self.fact()]

    def directives(self) -> str:
        return ":- dynamic f0/1, f1/2.\n:- discontiguous p0/3, p1/3, p2/3.\n"

    def program(self, depth: int = 0) -> str:
        draw = self.draw
        if depth > 2 or draw.random() < 0.2:
            return draw.choice(("skip", "take(a)", "take(1)", "any", "count", "rest(p1)"))
        one, other = self.program(depth + 1), self.program(depth + 1)
        loop = f"many(seq(any, {one}))"
        return draw.choice((f"seq({one}, {other})", f"or({one}, {other})", loop, loop))

    def query(self) -> str:
        draw = self.draw
        if not hasattr(self, "programs"):
            self.programs = [self.program(), self.program()]
        items = ", ".join(draw.choices([*"aaab112", "_", "V"], k=draw.choice((0, 2, 4, 6, 7))))
        result = draw.choice(("R", "R", "R", "a", "[]", "V"))
        if draw.random() < 0.4:
            return f"run({draw.choice(self.programs)}, [{items}]/0, {result})"
        return (
            f"p{draw.choice((0, 0, 1))}([{items}], {draw.choice(('[]', '[]', 'a', 'V'))}, {result})"
        )

    def context(self) -> list[str]:
        return [self.fact() for _ in range(self.draw.choice((0, 0, 2)))]


INTERPRETER = [
    "run(skip, S, S)",
    "run(take(X), [X|T]/N, T/N)",
    "run(any, [_|T]/N, T/N)",
    "run(count, L/N, L/M) :- M is N + 1",
    "run(rest(P), L/N, []/N) :- once(call(P, L, [], _))",
    "run(seq(A, B), S0, S) :- run(A, S0, S1), run(B, S1, S)",
    "run(or(A, B), S0, S) :- (run(A, S0, S) ; run(B, S0, S))",
    "run(many(A), S0, S) :- run(A, S0, S1), !, run(many(A), S1, S)",
    "run(many(_), S, S)",
]


def outcome(kb: KnowledgeBase, goal: str, context: list[str]) -> tuple[object, bool]:
    """The answers or the kind of error, and whether a compiled group gave them."""
    try:
        answers = kb.query(goal, context)
    except GaveUp:
        raise
    except IllocuteError as error:
        return type(error), False
    return [(str(a), a.interval) for a in answers], any(a.compiled for a in answers)


def compare_compiling(seed: int) -> int:
    """Returns how many of the case's queries had answers from a compiled group."""
    programs = Loops(seed) if seed % 3 == 2 else Programs(seed)
    draw, clauses = programs.draw, programs.clauses()
    log = [programs.directives() + "".join(f"{clause}.\n" for clause in clauses)]
    plain, fast = KnowledgeBase(compile=False, time_limit=1), KnowledgeBase(time_limit=5)
    for kb in (plain, fast):
        kb.add(log[0])
    examples, used = [programs.query() for _ in range(4)], 0
    for _ in range(3):
        for example in examples:
            try:
                fast.compile([example])
            except Refused:
                continue
        for goal in [*examples, *(programs.query() for _ in range(4))]:
            context = programs.context()
            try:
                expected, _ = outcome(plain, goal, context)
            except GaveUp:  # It has endless answers, so there are none to compare.
                return used
            found, compiled = outcome(fast, goal, context)
            log.append(f"?- {goal} given {context}")
            assert found == expected, "\n".join([f"seed {seed}", *log, f"{expected}", f"{found}"])
            used += compiled
        if draw.random() < 0.4:
            verb, clause = "remove", clauses.pop(draw.randrange(len(clauses)))
        else:
            verb, clause = (
                "add",
                draw.choice(
                    (programs.fact(), programs.rule(draw.randrange(3 if seed % 3 == 2 else 6)))
                ),
            )
            clauses.append(clause)
        log.append(f"{verb} {clause}")
        for kb in (plain, fast):
            getattr(kb, verb)(clause)
    return used


# Intervals against enumeration

type Literal = tuple[str, tuple[str, ...]]
CONSTANTS = "abc"
MOST_SWITCHES = 7


@dataclass(frozen=True)
class Clause:
    head: Literal
    positive: tuple[Literal, ...] = ()
    negative: tuple[Literal, ...] = ()
    bounds: tuple[float, float] = (1.0, 1.0)

    def __str__(self) -> str:
        body = [*map(_text, self.positive), *(f"\\+ {_text(goal)}" for goal in self.negative)]
        return f"{list(self.bounds)} :: {_text(self.head)}{' :- ' * bool(body)}{', '.join(body)}."

    def instances(self) -> Iterator[Clause]:
        names = sorted({a for _, args in self.positive for a in args if a.isupper()})
        for values in itertools.product(CONSTANTS, repeat=len(names)):
            given = dict(zip(names, values, strict=True))
            head, *rest = (
                (name, tuple(given.get(a, a) for a in args))
                for name, args in (self.head, *self.positive, *self.negative)
            )
            count = len(self.positive)
            yield Clause(head, tuple(rest[:count]), tuple(rest[count:]), self.bounds)


def _text(literal: Literal) -> str:
    return f"{literal[0]}({', '.join(literal[1])})" if literal[1] else literal[0]


def stratified(draw: random.Random, negation: float = 0.3) -> list[Clause]:
    """Facts `s0*`, then two strata that may each recurse, and may negate those below."""
    arity = {
        f"s{n}{k}": draw.choice((1, 2) if n == 0 else (0, 1, 2)) for n in range(3) for k in "xy"
    }

    def literal(names: list[str], values: str) -> Literal:
        name = draw.choice(names)
        return name, tuple(draw.choice(values) for _ in range(arity[name]))

    def bounds(chance: float) -> tuple[float, float]:
        return draw.choice(BOUNDS) if draw.random() < chance else (1.0, 1.0)

    names = list(arity)
    clauses = [Clause(literal([n], CONSTANTS), bounds=bounds(0.65)) for n in names[:2] * 3]
    for name in names[2:]:
        below = names[: 2 * int(name[1])]
        for _ in range(draw.randint(1, 3)):
            callable_ = below * 2 + names[len(below) : len(below) + 2]
            positive = tuple(literal(callable_, "XXYYZa") for _ in range(draw.randint(1, 2)))
            bound = "".join(a for _, args in positive for a in args) + "b"
            negative = (literal(below, bound),) * (draw.random() < negation)
            clauses.append(Clause(literal([name], bound), positive, negative, bounds(0.15)))
    return clauses


def model(clauses: list[Clause], *, hopeful: bool = False) -> set[Literal]:
    """What follows from ground clauses. A `hopeful` model takes every negation to hold."""
    true: set[Literal] = set()
    for stratum in "012":
        own = [clause for clause in clauses if clause.head[0][1] == stratum]
        while new := {
            clause.head
            for clause in own
            if clause.head not in true
            and true.issuperset(clause.positive)
            and (hopeful or true.isdisjoint(clause.negative))
        }:
            true |= new
    return true


def enumerated(clauses: list[Clause]) -> dict[Literal, tuple[float, float]] | None:
    """Each atom's interval by the definition, or None if there are too many switches."""
    ground = [instance for clause in clauses for instance in clause.instances()]
    possible = model(ground, hopeful=True)
    ground = [clause for clause in ground if possible.issuperset(clause.positive)]
    certain = [clause for clause in ground if clause.bounds == (1, 1)]
    switches = [clause for clause in ground if clause.bounds != (1, 1)]
    if len(switches) > MOST_SWITCHES:
        return None
    models = {
        world: model(certain + list(itertools.compress(switches, world)))
        for world in itertools.product((True, False), repeat=len(switches))
    }
    falls = [
        [(ways, m) for ways, m in (((True,), b), ((False,), 1 - p), ((True, False), p - b)) if m]
        for b, p in (switch.bounds for switch in switches)
    ]
    belief, plausibility = dict.fromkeys(possible, 0.0), dict.fromkeys(possible, 0.0)
    for fall in itertools.product(*falls):
        mass = math.prod(m for _, m in fall)
        outcomes = [models[world] for world in itertools.product(*(ways for ways, _ in fall))]
        for atom in set.intersection(*outcomes):
            belief[atom] += mass
        for atom in set.union(*outcomes):
            plausibility[atom] += mass
    return {atom: (belief[atom], plausibility[atom]) for atom in possible if plausibility[atom]}


def compare_intervals(seed: int) -> int:
    """Returns how many uncertain answers were compared."""
    draw = random.Random(seed)
    while (expected := enumerated(clauses := stratified(draw))) is None:
        pass
    text = "\n".join(map(str, clauses))
    kb = KnowledgeBase()
    kb.add(text)
    heads = sorted({(name, len(args)) for name, args in (clause.head for clause in clauses)})
    goals = [(name, tuple("AB"[:arity])) for name, arity in heads]
    for _ in ("searched", "compiled"):
        found = {
            (name, tuple(str(answer[v]) for v in variables)): answer.interval
            for name, variables in goals
            for answer in kb.query(_text((name, variables)))
        }
        assert found.keys() == expected.keys(), f"seed {seed}\n{text}\n{expected}\n{found}"
        for atom, interval in found.items():
            error = math.dist(expected[atom], (interval.belief, interval.plausibility))
            assert error < 1e-9, f"seed {seed}\n{text}\n{atom}: {expected[atom]} != {interval}"
        kb.compile(map(_text, goals))
    return sum(interval.belief < 1 for interval in found.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=("compiling", "intervals"))
    parser.add_argument("--cases", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    arguments = parser.parse_args()
    compare = compare_compiling if arguments.check == "compiling" else compare_intervals
    counted = failed = endless = 0
    for seed in range(arguments.first, arguments.first + arguments.cases):
        try:
            counted += compare(seed)
        except GaveUp as error:
            endless += 1
            print(f"seed {seed}: {error}", flush=True)
        except (AssertionError, IllocuteError) as error:
            failed += 1
            print(f"seed {seed}: {error}\n", flush=True)
    what = "queries answered by a group" if arguments.check == "compiling" else "uncertain answers"
    print(f"{arguments.cases:,} cases, {counted:,} {what}: {failed} differ, {endless} gave up")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
