"""The first half of Wen's study: from free responses to a questionnaire."""

import csv
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from illocute.errors import IllocuteError
from illocute.files import PathLike, replacing
from illocute.tables import read_table


def read_responses(
    path: PathLike, meaning: Callable[[str], Hashable] = str
) -> list[tuple[str, str]]:
    """The `utterance` and `intention` of each row of a table of free responses.

    Intentions with the same `meaning`, such as the term they parse to, take one spelling.
    """
    table = read_table(path, required=[("utterance", "intention")])
    columns = table.columns.index("utterance"), table.columns.index("intention")
    spellings: dict[Hashable, str] = {}
    responses = []
    for line, cells in table.rows:
        utterance, intention = (cells[column] for column in columns)
        if not (utterance and intention):
            raise IllocuteError("a response needs an utterance and an intention", table.place(line))
        try:
            responses.append((utterance, spellings.setdefault(meaning(intention), intention)))
        except IllocuteError as error:
            raise type(error)(f"in {intention!r}: {error.message}", table.place(line)) from None
    return responses


def tally(responses: Iterable[tuple[str, str]]) -> dict[str, Counter[str]]:
    """How often each intention was given for each utterance, most often first."""
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for utterance, intention in responses:
        given[utterance][intention] += 1
    return {utterance: Counter(dict(_ranked(counts))) for utterance, counts in given.items()}


def questionnaire(
    tallies: Mapping[str, Mapping[str, int]], seed: int, top: int = 2, sampled: int = 4
) -> dict[str, list[str]]:
    """For each utterance, its `top` intentions and `sampled` others.

    The others are drawn without replacement, by their frequency over the whole study.
    """
    overall: Counter[str] = Counter()
    for counts in tallies.values():
        overall.update(counts)
    questions = {}
    for utterance, counts in tallies.items():
        chosen = [intention for intention, _ in _ranked(counts)[:top]]
        others = {intention: n for intention, n in _ranked(overall) if intention not in chosen}
        draw = random.Random(f"{seed} {utterance}")
        for _ in range(min(sampled, len(others))):
            chosen += draw.choices(list(others), list(others.values()))
            del others[chosen[-1]]
        questions[utterance] = chosen
    return questions


def write_questionnaire(
    path: PathLike, questions: Mapping[str, Sequence[str]], contexts: Sequence[str] = ()
) -> None:
    """An evidence table that asks each question in each context, with the verdicts left blank."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if draft.suffix.lower() == ".tsv" else ",")
        writer.writerow(["utterance", "intention", "context", "verdict", "source"])
        writer.writerows(
            [*map(_inert, (utterance, intention, context)), "", ""]
            for context in contexts or [""]
            for utterance, intentions in questions.items()
            for intention in intentions
        )


def _ranked(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _inert(cell: str) -> str:
    """A space keeps a spreadsheet from running the cell as a formula, and reads back as nothing."""
    return f" {cell}" if cell.startswith(("=", "+", "-", "@")) else cell
