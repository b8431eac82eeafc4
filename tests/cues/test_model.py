import json
import random
import zipfile
from pathlib import Path

import pytest

from illocute import CueModel, IllocuteError, KnowledgeBase
from illocute.cli import main

TURNS = [("A", "Do you see a cat?"), ("B", "Yeah."), ("A", "I found a cat."), ("B", "Yeah.")]


def test_the_default_uses_the_dialogue_so_far_and_naive_bayes_does_not(table, model):
    assert model.tag(TURNS) == ["qy", "ny", "sd", "b"]
    plain = CueModel.train(table, "bayes").tag(TURNS)
    assert (plain[0], plain[1]) == ("qy", plain[3])


def test_it_never_sees_later_turns(model):
    whole = [decision.probability for decision in model.explain(TURNS)]
    assert [model.explain(TURNS[:n])[-1].probability for n in (1, 2, 3, 4)] == pytest.approx(whole)


def test_it_reads_each_speakers_text_with_or_without_marks(tmp_path):
    """As in MRDA, a turn that was cut off differs from a statement only by having no full stop."""
    kinds = [("I see {}.", "sd")] * 3 + [("Do you see {}?", "qy"), ("I see {}", "cut")]
    draw = random.Random(1)
    rows = [
        f"{n // 9},{n % 2},{t.format(n % 7)},{act}"
        for n in range(200)
        for t, act in [draw.choice(kinds)]
    ]
    (path := tmp_path / "t.csv").write_text("\n".join(["dialogue,speaker,text,act", *rows]))
    model = CueModel.train(path)
    written = [("A", "Do you see it?"), ("A", "I see it."), ("A", "I see it")]
    spoken = [("B", "do you see it"), ("B", "i see it at 7:30"), ("B", "i see it")]
    assert model.tag(written + spoken) == ["qy", "sd", "cut", "qy", "sd", "sd"]
    assert CueModel.train(path, punctuation=False).tag(written) == ["qy", "sd", "sd"]
    long = (written + spoken) * 200 + written * 30 + spoken
    decisions = model.explain(long)
    assert [decision.act for decision in decisions] == model.tag(long)
    assert decisions[-2] == decisions[10]
    assert decisions[-5] == decisions[7] != decisions[10]


@pytest.mark.parametrize("name", ["cues-1.model", "cues-2.model"])
def test_every_format_opens(name):
    model = CueModel.load(Path(__file__).parents[1] / "fixtures" / name)
    assert model.probabilities("Do you have tea?")["qy"] == pytest.approx(0.88639, abs=1e-5)


def test_it_shows_which_cues_decided(model):
    assert "please" in " ".join(cue.name for cue in model.why("Please get a cat.").strongest)


def test_it_saves_without_pickle(model, tmp_path):
    model.save(path := tmp_path / "model")
    assert CueModel.load(path).explain(TURNS) == model.explain(TURNS)
    with zipfile.ZipFile(path) as archive:
        assert not any(archive.read(name).startswith(b"\x80") for name in archive.namelist())
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(IllocuteError):
        CueModel.load(path)


def test_a_tree_over_numeric_cues_prints_as_rules(table):
    tree = CueModel.train(table, "tree", cues=["pitch"])
    assert tree.tag([("A", "", {"pitch": 0.9})]) == ["qy"]
    kb = KnowledgeBase()
    for rule in tree.rules():
        kb.add(rule)
    assert kb.query("act(Act)", ["cue(pitch, 0.9)"])[0]["Act"] == "qy"


def test_interpret_falls_back_on_it_only_outside_the_grammar(model, dialogue):
    (guess,) = dialogue.interpret("Do you see the of and?", cues=model)
    assert (guess.force, guess.actions) == ("question", [])
    assert "cue(" in guess.why()
    assert dialogue.interpret("Open the door", cues=model) == dialogue.interpret("Open the door")


def test_the_commands(table, here, capsys):
    assert main(["cues", "train", str(table), "-o", "model"]) == 0
    assert main(["cues", "evaluate", "model", str(table), "--json"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["accuracy"] == 1
    assert main(["cues", "tag", "model", "-u", "Please get it."]) == 0
    assert capsys.readouterr().out.startswith("ad ")
    assert main(["interpret", "--cues", "model", "Please get the of and."]) == 0
    assert "request" in capsys.readouterr().out
