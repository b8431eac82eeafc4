import math

import pytest

from illocute import Airbus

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
