import random

import pytest

from illocute import CueModel

THINGS = ["the door", "a match", "my coat", "the lamp", "some tea"]


def exchange(draw):
    """ "Yeah" agrees after a question, and only acknowledges after a statement."""
    thing = draw.choice(THINGS)
    return draw.choice(
        [
            [(f"Do you see {thing}?", "qy", 1), ("Yeah.", "ny", -1)],
            [(f"I found {thing}.", "sd", -1), ("Yeah.", "b", -1)],
            [(f"Please get {thing}.", "ad", -1), ("Okay.", "aa", -1)],
        ]
    )


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    draw, rows = random.Random(0), ["dialogue\tspeaker\ttext\tact\tpitch"]
    for dialogue in range(40):
        for _ in range(8):
            for speaker, (text, act, slope) in zip("AB", exchange(draw), strict=True):
                rows.append(
                    f"{dialogue}\t{speaker}\t{text}\t{act}\t{slope + draw.gauss(0, 0.1):.2f}"
                )
    (path := tmp_path_factory.mktemp("cues") / "train.tsv").write_text("\n".join(rows))
    return path


@pytest.fixture(scope="session")
def model(table):
    return CueModel.train(table)
