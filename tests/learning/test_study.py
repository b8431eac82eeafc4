import csv
from collections import Counter

import pytest

from illocute.errors import IllocuteError
from illocute.learning.study import questionnaire, read_responses, tally, write_questionnaire

TALLIES = {
    "have": {"get": 5, "order": 4, "share": 2, "hungry": 2},
    "use": {"hungry": 6, "cook": 4, "get": 2},
    "bring": {"buy": 40, "get": 9, "permit": 1, "taste": 1},
}


def test_tally_ranks_each_utterances_intentions():
    tallies = tally([("u", "b"), ("v", "a"), ("u", "c"), ("u", "a"), ("u", "c")])
    assert list(tallies["u"].items()) == [("c", 2), ("a", 1), ("b", 1)]
    assert tallies["v"] == {"a": 1}


def test_responses_with_one_meaning_are_one_intention(tmp_path):
    (tmp_path / "r.csv").write_text("Utterance;Intention\nu;get(a, b)\nu;get(a,b)\n")
    responses = read_responses(tmp_path / "r.csv", lambda text: text.replace(" ", ""))
    assert tally(responses) == {"u": {"get(a, b)": 2}}


def test_a_response_without_an_intention_is_an_error(tmp_path):
    (tmp_path / "r.csv").write_text("utterance,intention\nu,a\nu,\n")
    with pytest.raises(IllocuteError, match=r"r\.csv:3"):
        read_responses(tmp_path / "r.csv")


def test_asks_the_top_two_and_four_others():
    questions = questionnaire(TALLIES, seed=1)
    assert questions["use"][:2] == ["hungry", "cook"]
    assert all(len(set(intentions)) == 6 for intentions in questions.values())


def test_the_seed_alone_decides_the_draw():
    assert questionnaire(TALLIES, 1) == questionnaire(dict(reversed(TALLIES.items())), 1)
    assert questionnaire(TALLIES, 1) != questionnaire(TALLIES, 2)


def test_others_are_drawn_by_overall_frequency():
    third = Counter(questionnaire(TALLIES, seed)["have"][2] for seed in range(1000))
    assert third["buy"] / 1000 == pytest.approx(40 / 56, abs=0.05)


def test_a_small_study_asks_what_it_has():
    assert questionnaire({"u": {"a": 1, "b": 2, "c": 1}}, 0) == {"u": ["b", "a", "c"]}


def test_the_questionnaire_is_blank_evidence_without_formulas(tmp_path):
    write_questionnaire(tmp_path / "q.csv", {"=1+1": ["get(a, b)"]}, ["waiter", "home"])
    with (tmp_path / "q.csv").open() as file:
        assert list(csv.reader(file)) == [
            ["utterance", "intention", "context", "verdict", "source"],
            [" =1+1", "get(a, b)", "waiter", "", ""],
            [" =1+1", "get(a, b)", "home", "", ""],
        ]
