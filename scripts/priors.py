"""Measure the theory's starting intervals on the meetings of MRDA."""

import argparse
import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from illocute import Compound, IllocuteError, KnowledgeBase, Reading
from illocute.learning.estimators import confidence
from illocute.norms import Counts

_LONGEST = 14
# The corpus's tags that bear out each force. `co` is a command, and `cs` a suggestion or an offer.
_TAGS = {
    "request": {"co"},
    "suggest": {"cs"},
    "offer": {"cs", "cc"},
    "promise": {"cc"},
    "question": {"Q"},
    "inform": {"S"},
    "mention": {"S"},
}


def turns(path: Path) -> Iterator[dict[str, str]]:
    """The finished utterances of a few words or more."""
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["act"] in ("S", "Q") and 2 < len(row["text"].split()) <= _LONGEST:
                yield row


def source(reading: Reading) -> str | None:
    """The one uncertain rule that a reading of one plainly parsed sentence rests on."""
    is_single = isinstance(reading.utterance, Compound) and reading.utterance.name != "and"
    if not is_single or reading.mass < 1 or reading.force not in _TAGS:
        return None
    names = [s.name for s in reading.proof.steps() if s.kind == "rule" and s.interval.belief < 1]
    return names[0] if len(names) == 1 else None


def is_borne_out(force: str, row: dict[str, str]) -> bool:
    tag = row["full"] if row["full"] in ("co", "cs", "cc") else row["act"]
    return tag in _TAGS[force]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, metavar="MRDA.tsv")
    kb, counts = KnowledgeBase("dialogue"), Counter[tuple[str, str, bool]]()
    for row in turns(parser.parse_args().table):
        try:
            readings = kb.interpret(row["text"], notation="english")
        except IllocuteError:
            continue
        for reading in readings:
            if rule := source(reading):
                counts[rule, reading.force, is_borne_out(reading.force, row)] += 1
    for rule, force in sorted({key[:2] for key in counts}):
        yes, no = counts[rule, force, True], counts[rule, force, False]
        print(f"{rule:20} {force:9} {yes:5} of {yes + no:5}  {confidence(Counts(yes, no))}")


if __name__ == "__main__":
    main()
