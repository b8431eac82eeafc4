import random

import pytest

from illocute import CueModel, IllocuteError, KnowledgeBase
from illocute.cli import main
from illocute.terms import term


def act(pitch, pause):
    if pitch is None:
        return "silence"
    return "question" if pitch > 0.3 else "long" if pause > 2 else "short"


@pytest.fixture(scope="module")
def turns():
    draw = random.Random(0)
    pitches = (None if draw.random() < 0.2 else round(draw.uniform(-1, 1), 2) for _ in range(200))
    return [{"pitch": pitch, "pause": draw.randrange(6)} for pitch in pitches]


@pytest.fixture(scope="module")
def saved(turns, tmp_path_factory):
    rows = [f"{t['pitch']},{t['pause']},{act(**t)}" for t in turns]
    (path := tmp_path_factory.mktemp("tree") / "t.csv").write_text(
        "\n".join(["pitch,pause,act", *rows])
    )
    CueModel.train(path, "tree", cues=["Pitch", "pause"]).save(path.with_name("model"))
    return path.with_name("model")


def test_the_tree_and_its_rules_agree_even_where_a_cue_was_not_measured(turns, saved):
    tree, kb = CueModel.load(saved), KnowledgeBase()
    assert tree.tag([("A", "", turn) for turn in turns]) == [act(**turn) for turn in turns]
    for rule in tree.rules():
        kb.add(rule)
    for turn in turns[:40]:
        facts = [term("cue", name, value) for name, value in turn.items() if value is not None]
        assert [answer["Act"] for answer in kb.query("act(Act)", facts)] == [act(**turn)]


def test_it_names_the_conditions_that_decided(saved):
    tree = CueModel.load(saved)
    assert "pause > 2.5" in str(tree.why("", {"pitch": 0, "pause": 4}))
    assert "pitch was not measured" in str(tree.why("", {"pitch": None, "pause": 4}))


def test_a_cue_that_was_always_measured_is_needed(saved, tmp_path):
    tree = CueModel.load(saved)
    with pytest.raises(IllocuteError, match="turn 1: the tree needs a number for the cue 'pause'"):
        tree.tag([("A", "", {"pitch": 0, "pause": None})])
    (path := tmp_path / "new.csv").write_text("pitch,pause\n0,1\n0,n/a\n")
    with pytest.raises(IllocuteError, match=r"new\.csv:3"):
        tree.read(path)


def test_only_a_tree_prints_as_rules(saved, model, capsys):
    assert main(["cues", "rules", str(saved)]) == 0
    assert "act(question)" in capsys.readouterr().out
    with pytest.raises(IllocuteError, match="only a tree"):
        model.rules()
