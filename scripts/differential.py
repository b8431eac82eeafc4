"""Compare illocute with stock SWI-Prolog on random programs with modules, directives and state."""

import argparse
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from illocute import IllocuteError, KnowledgeBase, Refused

RULES, FACTS, VALUES = ["p0", "p1", "p2", "p3"], ["d0", "d1"], ["1", "2", "3"]
# A counter that every file changes shows the order in which things ran.
TRACE = "flag(trace, T{0}, (T{0} * 3 + {0}) mod 9973)"
GOAL = "t(X)"


class Program:
    """Files whose predicates share names. A rule calls only higher numbers, so every call ends."""

    def __init__(self, seed: int) -> None:
        self.draw = draw = random.Random(seed)
        self.modules = ["ma", "mb"][: draw.randrange(3)]
        self.exported = dict(zip(self.modules, draw.sample(RULES[1:], 2), strict=False))
        self.files = {name: "\n".join(self._file(name)) + "\n" for name in (*self.modules, "user")}

    def _file(self, module: str) -> Iterator[str]:
        draw, own = self.draw, list(RULES)
        if module != "user":
            yield f":- module({module}, [{self.exported[module]}/1])."
        yield ":- style_check(-singleton), style_check(-discontiguous), style_check(-no_effect)."
        yield ":- dynamic d0/1, d1/1."
        for other in self.modules[: [*self.modules, "user"].index(module)]:
            name = self.exported[other]
            how = draw.choice(["", f", [{name}/1]", ", []", f", [{name}/1 as from_{other}]"])
            yield f":- use_module({other}{how})."
            if "as" in how:
                yield f"d1(0) :- from_{other}(1), fail." if name == RULES[-1] else ""
            elif how != ", []":
                own.remove(name)
        if module != "user" and self.exported[module] not in own:
            own.append(self.exported[module])
        lines = [line for name in own for line in self._predicate(name, module)]
        for _ in range(draw.randint(2, 6)):
            lines.insert(draw.randint(0, len(lines)), self._statement())
        yield from lines
        if module == "user":
            calls = [
                f"findall(V, {draw.choice(['user', *self.modules])}:{draw.choice(RULES)}(V), L{n})"
                for n in range(3)
            ]
            state = "findall(M-V, (member(M, [{}]), (M:d0(V) ; M:d1(V))), S), flag(trace, F, F)"
            ending = state.format(", ".join(["user", *self.modules]))
            yield f"t(L0-L1-L2-S-F) :- {', '.join(calls)}, {ending}."
            yield "t(X) :- p0(X)."

    def _predicate(self, name: str, module: str) -> Iterator[str]:
        draw, callees = self.draw, RULES[RULES.index(name) + 1 :]
        sided = draw.random() < 0.15
        for _ in range(draw.randint(1, 3)):
            body = ", ".join(self._goal(callees, module) for _ in range(draw.randint(0, 3)))
            value = draw.choice(VALUES)
            if sided:
                yield f"{name}({value}) => X = {value}, {body or 'true'}."
            else:
                yield f"{name}(X) :- {body or 'true'}, (var(X) -> X = {value} ; true)."
        if sided:
            yield f"{name}(X) => ignore(X = {draw.choice(VALUES)})."

    def _goal(self, callees: Sequence[str], module: str, depth: int = 2) -> str:
        draw = self.draw
        visible = [*self.modules, "user"]
        scope = draw.choice(["", "", f"{draw.choice(visible)}:"])
        name, value = draw.choice([*callees, *FACTS]), draw.choice(VALUES)
        simple = [
            f"{scope}{name}(X)",
            f"{scope}{name}({value})",
            f"call({scope}{name}, X)",
            f"G{depth} = {name}(X), {scope}G{depth}",
            f"maplist({scope}{name}, [X])",
            self._change(scope),
            self._change(scope),
            f"clause({scope}{draw.choice(FACTS)}(X), true)",
            TRACE.format(value).replace(f"T{value}", f"T{draw.randrange(10**6)}"),
        ]
        if not depth or draw.random() < 0.65:
            return draw.choice(simple)
        a, b = (f"({self._goal(callees, module, depth - 1)})" for _ in range(2))
        return draw.choice(
            [
                f"({a} ; {b})",
                f"({a} -> {b} ; true)",
                f"({a}, ! ; true)",
                f"\\+ \\+ {a}",
                f"forall({a}, ignore({b}))",
                f"{scope}({a}, {b})",
                f"once(call_cleanup({a}, {self._change(scope)}))",
                f"catch(({a}, throw(ball)), ball, {b})",
            ]
        )

    def _change(self, scope: str = "") -> str:
        draw = self.draw
        name, value = draw.choice(FACTS), draw.choice(VALUES)
        fact = f"{name}({value})"
        return draw.choice(
            [
                f"({scope}{fact} -> true ; assertz({scope}{fact}))",
                f"({scope}{fact} -> true ; {scope}asserta({fact}))",
                f"({scope}{fact} -> true ; maplist({scope}assertz, [({fact} :- succ(1, _))]))",
                f"ignore(retract({scope}{name}(_)))",
                f"forall({scope}retract({fact}), true)",
                f"retractall({scope}{fact})",
            ]
        )

    def _statement(self) -> str:
        draw = self.draw
        fact, other = (f"{draw.choice(FACTS)}({draw.choice(VALUES)})" for _ in range(2))
        return draw.choice(
            [
                f"{fact}.",
                f"{fact}.",
                f":- {self._change()}.",
                f":- {TRACE.format(draw.choice(VALUES))}.",
                f":- initialization({self._change()}).",
                f":- if({other}).\n{fact}.\n:- else.\n:- {self._change()}.\n:- endif.",
            ]
        )


def compare(seed: int) -> str:
    """`same`, `refused` or `faulty` (in stock Prolog). Different answers are an AssertionError."""
    program = Program(seed)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in program.files.items():
            Path(folder, f"{name}.pl").write_text(text)
        main = Path(folder, "user.pl")
        script = f"forall(distinct(X, {GOAL}), (print(X), nl))"
        command = ["swipl", "-q", "-f", "none", "-g", script, "-t", "halt", str(main)]
        stock = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        if stock.returncode or "ERROR" in stock.stderr:
            return "faulty"
        try:
            kb = KnowledgeBase(main, trusted=True)
        except Refused:
            return "refused"
        expected = [str(kb.parse(line, "prolog")) for line in stock.stdout.splitlines()]
        for _ in ("searched", "compiled"):
            found = [str(answer["X"]) for answer in kb.query(GOAL)]
            assert found == expected, f"{found} != {expected}\n" + "\n".join(program.files.values())
            kb.reasoner.group_for(GOAL)
    return "same"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    arguments = parser.parse_args()
    outcomes: Counter[str] = Counter()
    for seed in range(arguments.first, arguments.first + arguments.cases):
        try:
            outcomes[compare(seed)] += 1
        except (AssertionError, IllocuteError) as error:
            outcomes["different"] += 1
            print(f"seed {seed}: {error}\n", flush=True)
    print(", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.most_common()))
    raise SystemExit(bool(outcomes["different"]))


if __name__ == "__main__":
    main()
