"""Time each feature on a usual input, and on one ten times the size. Prints a Markdown table."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from bench.library import Library, goal
from bench.timing import duration
from everyday import SETS
from illocute import KnowledgeBase, NotUnderstood

type Work = Callable[[], object]
ILLOCUTE = [sys.executable, "-m", "illocute"]
MATCH = {
    "Allen-Perrault": "HBSW(S-REQUEST(S, H, INFORMIF(H, S, POSSESS(H, MATCH))))",
    "CD": "(s-request *speaker* *hearer* (act (type informif) (actor *hearer*) (to *speaker*) "
    "(state (type possess) (actor *hearer*) (object (p-obj (type match))))))",
    "norms": "QuestionYN(S, H, possess(H, match))",
    "Prolog": "question_yn(speaker, hearer, possess(hearer, match))",
    "English": "Do you have a match?",
}


def seconds(work: Work, runs: int = 7) -> float:
    """The median, once warm."""
    times = []
    for _ in range(runs + 4 * (runs > 3)):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times[-runs:])


def command(*words: object, given: str = "") -> Work:
    line = [*ILLOCUTE, *map(str, words)]
    return lambda: subprocess.run(line, input=given, text=True, capture_output=True, check=True)


def edit(kb: KnowledgeBase) -> None:
    kb.add("has(a, b)")
    kb.remove("has(a, b)")


def scaled(scale: int, folder: Path) -> Iterator[tuple[str, Work, int]]:
    """Each feature's name with its usual size, its work, and how many runs to take."""
    library, dialogue = Library.generate(1000 * scale, seed=5), KnowledgeBase("dialogue")
    (path := folder / "plans.pl").write_text(library.prolog())
    kb, request = KnowledgeBase(path), goal(library.questions[1], "o7")
    steps = " and ".join(["take the mug to the kitchen"] * 2 * scale)
    (chain := KnowledgeBase()).add("down(0). down(N) :- N > 0, M is N - 1, down(M).")
    facts = [(f"n{number}", number) for number in range(1000 * scale)]
    asked = kb.query_many(goal(*each) for each in library.requests(300 * scale))
    rows = [{"goal": each[0].goal, "verdict": "yes"} for each in asked if each][: 100 * scale]
    lines = "\n".join(goal(*each) for each in library.requests(1000 * scale))
    stored = folder / f"{scale}.db"
    with KnowledgeBase(store=stored) as keeper:
        for number in range(100 * scale):
            keeper.add(f"size(n{number}, {number}).")

    yield "Load 1,000 operators", lambda: KnowledgeBase(path), 3
    yield "Check them", kb.check, 3
    yield "Export them", lambda: kb.export(folder / "out.pl"), 3
    yield "Why not, among them", lambda: kb.why_not(goal(library.questions[1], "new")), 3
    yield "Generalize a request's proofs, among them", lambda: kb.generalize(request), 7
    yield "Add and remove a fact, among them", lambda: edit(kb), 7
    yield "Learn from 100 distinct goals, and load them", lambda: KnowledgeBase(path).learn(rows), 1
    yield "A proof 100 rules deep", lambda: chain.query(f"down({100 * scale})")[0].proof, 7
    yield "Interpret a sentence of 2 commands", lambda: dialogue.interpret(steps), 7
    yield "Load 1,000 rows", lambda: KnowledgeBase().add_facts("size", facts), 7
    yield "Open a store of 100 edits", lambda: KnowledgeBase(store=stored).close(), 3
    yield (
        "`illocute query` on 1,000 lines, among the operators",
        command("query", "-k", path, given=lines),
        1,
    )
    yield "The same through the REPL", command("-k", path, given=lines), 1


def fixed() -> Iterator[tuple[str, float]]:
    kb, salt = KnowledgeBase("dialogue"), "Can you pass the salt?"
    for name, text in MATCH.items():
        yield f"Parse the match utterance: {name}", seconds(lambda: kb.parse(text))  # noqa: B023
    times = []
    for row in (SETS / "everyday-b.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        try:
            times.append(seconds(lambda: kb.interpret(row.partition("\t")[2])))  # noqa: B023
        except NotUnderstood:
            continue
    yield "Interpret an everyday sentence: median", median(times)
    yield "Interpret an everyday sentence: ninth decile", sorted(times)[len(times) * 9 // 10]
    yield "Interpret, and tell the proof in English", seconds(lambda: kb.interpret(salt)[0].why())
    yield "Express a request, every way", seconds(lambda: kb.express(kb.interpret(salt)[0]))
    bare = [sys.executable, "-c", "import lark, pyswip"]
    yield "Start Python, Lark and pyswip alone", seconds(lambda: subprocess.run(bare, check=True))
    yield "`illocute query`, with `dialogue`", seconds(command("query", "value(gum, X)"))
    yield "`illocute interpret`, in English", seconds(command("interpret", salt))


def jobs(folder: Path, count: int) -> None:
    library = Library.generate(1000)
    (path := folder / "plans.pl").write_text(library.prolog())
    pairs = ((state, f"o{n}") for n in range(count) for state in library.questions)
    lines = (goal(*pair) for pair, _ in zip(pairs, range(count), strict=False))
    (examples := folder / "examples").write_text("\n".join(lines))
    one, two = (
        seconds(command("compile", "-k", path, examples, "-o", folder / f"{n}.pl", "--jobs", n), 1)
        for n in (1, 2)
    )
    assert (folder / "1.pl").read_bytes() == (folder / "2.pl").read_bytes()
    print(
        f"{count:,} examples: {one:.1f} s with one job, {two:.1f} s with two; {one / two:.2f} times"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--jobs", type=int, metavar="EXAMPLES", help="time `compile --jobs` instead"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.jobs:
            jobs(Path(folder), arguments.jobs)
            return
        print("| Work | Time | Ten times the size |\n| --- | --- | --- |")
        for name, taken in fixed():
            print(f"| {name} | {duration(taken)} | |", flush=True)
        usual, larger = (
            {name: seconds(work, runs) for name, work, runs in scaled(scale, Path(folder))}
            for scale in (1, 10)
        )
        for name, taken in usual.items():
            print(f"| {name} | {duration(taken)} | {duration(larger[name])} |")


if __name__ == "__main__":
    main()
