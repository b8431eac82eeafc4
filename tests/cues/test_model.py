import json
import random
import zipfile
from pathlib import Path

import pytest

from illocute import CueModel, IllocuteError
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


def test_a_large_table_gets_a_network_whose_reasons_include_the_dialogue(
    table, tmp_path, monkeypatch
):
    monkeypatch.setattr("illocute.cues.training.NETWORK_FROM", 100)
    CueModel.train(table, cues=["pitch"], punctuation=False).save(tmp_path / "model")
    model = CueModel.load(tmp_path / "model")
    turns = [(*turn, {"pitch": 1 if "?" in turn[1] else -1}) for turn in TURNS]
    decisions = model.explain(turns)
    assert [decision.act for decision in decisions] == ["qy", "ny", "sd", "b"]
    assert "the last turn by another looked like qy" in {cue.name for cue in decisions[1].cues}
    assert any(cue.name.startswith("pitch > ") and cue.weight > 0 for cue in decisions[0].cues)
    assert model.tag_many([turns, [], turns[:1]]) == [model.tag(turns), [], ["qy"]]


def test_it_scores_a_table(model, tmp_path):
    rows = ["1,A,Please get it.,AD", "2,A,Please get it.,sd", "3,A,I found it.,sd"]
    (path := tmp_path / "test.csv").write_text("\n".join(["dialogue,speaker,text,act", *rows]))
    scores = model.evaluate(path)
    assert (scores.accuracy, scores.baseline, scores.macro_f1) == pytest.approx([2 / 3] * 3)
    assert [(act.act, act.precision, act.recall) for act in scores.acts] == [
        ("sd", 1, 0.5),
        ("ad", 0.5, 1),
    ]
    assert str(scores).endswith("sd taken for ad: 1")


def test_typography_makes_no_difference(model):
    assert model.probabilities("I didn’t see “it”？") == model.probabilities('I didn\'t see "it"?')


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ("", {}, "no rows"),
        ("1,A,hi,x,1\n1,B,ho,X,1", {}, "at least two acts"),
        ("1,A,hi,x,1\n1,,ho,y,1", {}, ":3.*no speaker"),
        ("".join(f"1,A,hi,x{n},1\n" for n in range(501)), {}, "limit of 500"),
        ("1,A,hi,x,\n1,B,ho,y,na", {"cues": ["pitch"]}, "has no numbers"),
        ("1,A,hi,x,1e301\n1,B,ho,y,1", {"cues": ["pitch"]}, "too large"),
        ("", {"cues": "pitch"}, "must be a list"),
        ("", {"cues": ["text"]}, "cannot be a numeric cue"),
        ("", {"method": "tree"}, "needs numeric cues"),
        ("", {"method": "psychic"}, "not a method"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_bad_training_is_refused_with_its_cause(tmp_path, rows, options, cause):
    (path := tmp_path / "t.csv").write_text(f"dialogue,speaker,text,act,pitch\n{rows}")
    with pytest.raises(IllocuteError, match=cause):
        CueModel.train(path, **options)


@pytest.fixture(scope="module")
def prosodic(table):
    return CueModel.train(table, "bayes", cues=["pitch"])


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ("hello", "expected .speaker, text."),
        (("A", 3), "must be text"),
        (([], "hi"), "a speaker must be a name"),
        (("A", "hi", 1.0), "must be a dict"),
        (("A", "hi", {}), "'pitch' is missing"),
        (("A", "hi", {"pitch": "high"}), "finite number"),
        (("A", "hi", {"pitch": 10**400}), "finite number"),
    ],
)
def test_a_bad_turn_is_named(prosodic, turn, cause):
    with pytest.raises(IllocuteError, match=f"turn 2: .*{cause}"):
        prosodic.tag([("B", "Yeah."), turn])


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 3}, "format 3"), ({"acts": ["a", "b"]}, "damaged"), ({"spoken": 1}, "damaged")],
)
def test_a_newer_or_damaged_file_is_refused(prosodic, tmp_path, change, cause):
    prosodic.save(tmp_path / "good")
    with zipfile.ZipFile(tmp_path / "good") as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        members = {name: good.read(name) for name in good.namelist()}
        members["model.json"] = json.dumps(json.loads(members["model.json"]) | change)
        for name, content in members.items():
            bad.writestr(name, content)
    with pytest.raises(IllocuteError, match=cause):
        CueModel.load(tmp_path / "bad")
    with pytest.raises(IllocuteError, match="cannot read"):
        CueModel.load(tmp_path / "missing")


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
    assert main(["cues", "tag", "model", str(table), "--why", "--json"]) == 0
    tagged = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [turn["line"] for turn in tagged if turn["cues"]] == list(range(2, 642))
    assert main(["interpret", "--cues", "model", "Please get the of and."]) == 0
    assert "request" in capsys.readouterr().out
