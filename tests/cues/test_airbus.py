import json
import math
from pathlib import Path

import pytest

from illocute import Airbus, IllocuteError
from illocute.cli import main

LISTENER = Airbus(
    {"ask": 0.5, "tell": 0.5},
    {"could": {"ask": 0.9, "tell": 0.1}},
    {"could": {"ask": 0.2, "tell": 0.1}, "not": {"ask": 0.0001, "tell": 0.5}},
)


def test_a_word_averages_with_its_convention_and_updates_by_its_likelihood():
    start, step = LISTENER.follow("could").steps[:2]
    asking = 0.7 * 0.2 / (0.7 * 0.2 + 0.3 * 0.1)
    shares = (asking, 1 - asking)
    assert (start.entropy, step.probabilities["ask"]) == pytest.approx((1, asking))
    assert step.entropy == pytest.approx(-sum(p * math.log2(p) for p in shares))
    assert step.divergence == pytest.approx(sum(p * math.log2(p / 0.5) for p in shares))


def test_an_unseen_word_changes_nothing():
    steps = LISTENER.follow("could zibble").steps
    assert steps[2].probabilities == pytest.approx(steps[1].probabilities)


def test_when_to_reply_and_when_to_repair():
    course = LISTENER.with_thresholds(reply_below=0.7, repair_above=2).follow("could you not")
    assert (course.reply_at, course.act) == (1, "tell")
    assert [step.word for step in course.steps if step.needs_repair] == ["not"]


def test_tables_are_estimated_saved_and_plotted(table, tmp_path):
    Airbus.train(table).save(path := tmp_path / "tables.json")
    course = Airbus.load(path).follow("Do you see a cat?")
    assert course.act == "qy"
    assert course.reply_at < course.words
    course.plot(tmp_path / "course.svg")
    assert "<svg" in (tmp_path / "course.svg").read_text()


def test_words_are_heard_as_they_arrive():
    listener = Airbus({"ask": 0.5, "tell": 0.5}, {}, {"?": {"ask": 0.9}, "(end)": {"tell": 0.9}})
    heard = []
    steps = listener.listen(heard.append(word) or word for word in ["you", "did", "?"])
    assert ([next(steps).word, next(steps).word], heard) == (["(start)", "you"], ["you"])
    assert [step.act for step in steps][-1] == listener.follow('"You did?"').act == "ask"
    assert listener.follow("You did!").act == listener.follow("you did").act == "tell"


def test_a_context_is_named_or_given():
    tables = {"*": {"ask": 0.4, "tell": 0.6}, "desk": {"ask": 0.9, "*": 0.1}}
    listener = Airbus(tables, {}, {})
    contexts = ["*", "desk", {"ask": 1}]
    assert [listener.follow("hm", context).act for context in contexts] == ["tell", "ask", "ask"]
    with pytest.raises(IllocuteError, match="no context 'shop'"):
        listener.follow("hm", "shop")


def test_in_a_dialogue_it_expects_what_follows_the_last_act(table):
    listener = Airbus.train(table)
    turns = [("A", "Do you see it?"), ("B", "Yeah."), ("A", "I found it."), ("B", "Yeah.")]
    assert listener.tag(turns) == ["qy", "ny", "sd", "b"]
    assert listener.follow_dialogue(turns)[1].reply_at == 0
    scores = listener.evaluate(table)
    assert scores.accuracy[0] < scores.accuracy[1] == scores.early_accuracy == 1
    assert "100% heard: 100.0% right" in str(scores)


def test_a_course_prints_where_to_reply_and_repair():
    lines = str(LISTENER.with_thresholds(reply_below=0.7, repair_above=2).follow("could you not"))
    assert [line.split()[-1] for line in lines.splitlines()][2::2] == ["reply", "repair"]


def test_tables_of_format_1_open():
    listener = Airbus.load(Path(__file__).parents[1] / "fixtures" / "airbus-1.json")
    last = listener.follow("Do you have tea?").steps[-1]
    assert last.probabilities["qy"] == pytest.approx(0.911886, abs=1e-6)


EVEN = '"expectations": {"a": 0.5, "b": 0.5}'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "no expectations"),
        ('{"expectations": {"a": 1}}', "at least two acts"),
        ('{"expectations": {"a": 0.5, "b": 0.2}}', "add up to 1, not 0.7"),
        ('{"expectations": {"a": 0.5, "a": 0.5}}', "'a' is given twice"),
        ('{"expectations": {"desk": {"a": 0.5, "b": 0.5}}}', "for any context"),
        (f'{{{EVEN}, "version": 2}}', "format 2"),
        (f'{{{EVEN}, "likelihood": {{}}}}', "not one of the tables"),
        (f'{{{EVEN}, "conventions": []}}', "must be a table"),
        (f'{{{EVEN}, "conventions": {{"x": 1}}}}', "maps acts to numbers"),
        (f'{{{EVEN}, "conventions": {{"x": {{"c": 1}}}}}}', "the act 'c'"),
        (f'{{{EVEN}, "likelihoods": {{"x": {{"a": true}}}}}}', "not a probability"),
        (f'{{{EVEN}, "likelihoods": {{"x": {{"a": 0}}}}}}', "above 0"),
        (f'{{{EVEN}, "likelihoods": {{",": {{"a": 1}}}}}}', "not a signal"),
        (f'{{{EVEN}, "likelihoods": {{"x? y": {{"a": 1}}}}}}', "after the end"),
        (f'{{{EVEN}, "likelihoods": {{"x": {{"a": 1}}, "X": {{"a": 1}}}}}}', "the same signal"),
    ],
)
def test_bad_tables_are_refused_with_their_cause(tmp_path, text, cause):
    (path := tmp_path / "tables.json").write_text(text)
    with pytest.raises(IllocuteError, match=rf"(?s)tables\.json.*{cause}"):
        Airbus.load(path)


def test_a_threshold_is_a_number_of_bits():
    with pytest.raises(IllocuteError, match="number of bits"):
        LISTENER.with_thresholds(reply_below=-1)


def test_the_commands(table, here, capsys):
    assert main(["airbus", "train", str(table), "-o", "t.json", "--no-punctuation"]) == 0
    assert main(["airbus", "evaluate", "t.json", str(table), "--json"]) == 0
    assert main(["airbus", "follow", "t.json", "please get it", "--json", "--plot", "c.svg"]) == 0
    scores, course = map(json.loads, capsys.readouterr().out.splitlines()[1:])
    assert (scores["turns"], course["act"], (here / "c.svg").exists()) == (640, "ad", True)
    assert main(["airbus", "train", str(table), "-o", "missing/t.json"]) == 2
