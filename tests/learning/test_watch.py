"""Evidence never stalls a call. Work is counted here, and timed in scripts/learning_speed.py."""

import itertools
import random

import pytest

from illocute import KnowledgeBase
from illocute.intervals import Interval
from illocute.learning import frames
from illocute.learning.candidates import Proposer
from illocute.learning.estimators import confidence
from illocute.norms import Counts

THEORY = """
wet(X) :- damp(X), \\+ roof(X).
damp(X) :- rain(X).
rain(a). rain(b). rain(c).
"""


@pytest.fixture
def proved(monkeypatch):
    """The goals or utterances of the rows that have been proved."""
    found, prove = [], Proposer.prove

    def noting(self, cases, within=None):
        for case, outcome in prove(self, cases, within):
            found.append(case.goal or case.utterance)
            yield case, outcome

    monkeypatch.setattr(Proposer, "prove", noting)
    return found


def rows(places, **columns):
    return [{"goal": f"wet({place})", "verdict": "yes", **columns} for place in places]


@pytest.mark.parametrize(
    ("edit", "affected"),
    [
        ("seen(cup).", ""),
        ("rain(z).", ""),
        ("rain(d).", "d"),
        ("roof(b).", "b"),
        ("roof(d).", ""),
        ("other(X) :- rain(X).", ""),
        ("damp(d) :- rain(a).", "d"),
        ("0.5 :: wet(c).", "c"),
        ("damp(X) :- roof(X).", "abcd"),
        pytest.param("rain(z) :- roof(z).", "abcd", id="rain/1 is no longer operational"),
        pytest.param("damp(z) :- !.", "abcd", id="damp/1 is no longer unfolded"),
    ],
)
def test_an_edit_proves_again_only_the_rows_that_it_can_affect(open_kb, proved, edit, affected):
    kb, fresh = open_kb(THEORY), open_kb(THEORY + edit)
    before, after = kb.learn(rows("abcd")), fresh.learn(rows("abcd"))
    for change, norms in (kb.add, after), (kb.remove, before):
        proved.clear()
        change(edit)
        assert kb.learner.norms() == norms
        assert sorted(proved) == [f"wet({place})" for place in affected]


@pytest.mark.parametrize(
    ("theory", "edit"),
    [
        (":- table rain/1.\nwet(X) :- rain(X).\nrain(b).", "rain(a)."),
        (":- dynamic rain/1.\nwet(X) :- clause(rain(X), true).", "rain(a)."),
        ("wet(X) :- last([b], X).", "last(_, a)."),
        ("wet(X) :- Fact = rain(X), given(Fact).", "rain(a)."),
        ("wet(X) :- near(X, Y), wet(Y).\nwet(X) :- rain(X).\nnear(a, b). near(b, a).", "rain(b)."),
    ],
)
def test_an_edit_is_noticed_however_it_is_reached(open_kb, theory, edit):
    kb = open_kb(theory)
    before = kb.learn(rows("abc"))
    kb.add(edit)
    assert before != kb.learner.norms() == open_kb(f"{theory}\n{edit}").learn(rows("abc"))


def test_an_edit_to_a_stated_norms_condition_is_noticed(open_kb):
    kb = open_kb("wet(X) & rain(X) =>[0.6, 0.8] holds.", suffix=".norms")
    kb.learn(rows("ab"))
    kb.add("rain(a). rain(c).")
    assert kb.query("wet(c)")[0].interval == confidence(Counts(yes=1), Interval(0.6, 0.8))


def test_english_rows_are_read_again_only_for_their_own_words(proved):
    kb, sentences = KnowledgeBase("robot"), ["Bring me the mug.", "Take the mice.", "Stop."]
    intents = [kb.interpret(sentence)[0].goal.args[1] for sentence in sentences]
    pairs = zip(sentences, intents, strict=True)
    kb.learn([{"utterance": said, "intention": meant, "verdict": "yes"} for said, meant in pairs])
    proved.clear()
    for edit in "seen(mug).", "noun(zork).", "tidy(X) :- seen(X).", "noun(mouse).":
        kb.add(edit)
        assert kb.decide("Stop.").kind == "act"
    assert proved == ["Take the mice."]


def test_rows_that_a_call_has_no_time_for_count_as_before_until_a_later_one(open_kb, monkeypatch):
    kb = open_kb(THEORY, time_limit=40)
    (norm,) = kb.learn(rows("abc"))
    kb.add("wet(X) :- rain(X).")
    clock = itertools.count(step=4)  # A call has time for one row.
    monkeypatch.setattr("time.monotonic", lambda: next(clock))
    for done in 1, 2, 3, 3:
        norms = list(kb.reasoner.norm_table.numbered.values())
        norms.remove(norm)
        assert [other.counts for other in norms] == [Counts(yes=done)]


def test_a_goal_is_proved_again_only_for_a_context_that_it_can_tell_apart(open_kb, monkeypatch):
    kb, searched = open_kb(THEORY), []
    many = kb.reasoner.generalize_many
    monkeypatch.setattr(
        kb.reasoner,
        "generalize_many",
        lambda asked, seconds: searched.extend(asked) or many(asked, seconds),
    )
    for turn, sheltered in enumerate("bcdab"):
        kb.learn(rows("a", context=f"turn({turn}), roof({sheltered})"))
    assert [str(context[1]) for _, context in searched] == ["roof(b)", "roof(a)", "roof(b)"]
    assert kb.query("wet(a)")[0].norm.counts == Counts(yes=4)


def test_an_interruption_while_counting_loses_nothing(open_kb, monkeypatch):
    kb, add = open_kb(THEORY), frames.Tally.add
    before = kb.learn(rows("abd"))

    def interrupted(self, context, counts):
        add(self, context, counts)
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(frames.Tally, "add", interrupted)
    with pytest.raises(KeyboardInterrupt):
        kb.learn(rows("ac"))
    assert kb.learner.norms() == before
    assert kb.query("wet(c)")[0].norm.counts == Counts(yes=2)


def test_a_verdict_does_not_search_every_context(open_kb, monkeypatch):
    kb, draw, searched, search = open_kb(THEORY), random.Random(1), [], frames.frames
    monkeypatch.setattr(frames, "frames", lambda seen: searched.append(len(seen)) or search(seen))
    monkeypatch.setattr(frames, "ROOM", 8)
    for turn in range(400):
        context = [f"turn({turn})", *(f"on({n})" for n in range(12) if draw.random() < 0.5)]
        kb.confirm(kb.query("wet(a)", context)[0])
    assert sum(searched) < 6 * 400
    numbers = set(kb.reasoner.norm_table.numbered)
    kb.confirm(kb.query("wet(a)", context)[0], weight=0.000001)
    assert set(kb.reasoner.norm_table.numbered) == numbers  # Prolog's clauses stayed.
    for turn in range(5):
        kb.correct(kb.query("wet(a)", [f"turn({turn})", "night"])[0])
    assert kb.query("wet(a)", ["night"])[0].norm.counts == Counts(no=5)
    assert kb.query("wet(a)")[0].norm.counts == Counts(400.000001, 5)


def test_a_row_that_can_no_longer_be_read_does_not_stop_a_store_opening(open_kb, tmp_path):
    kb = open_kb(":- op(700, xfx, near).\n" + THEORY, store=tmp_path / "s.db")
    kb.learn(rows(["a", "a near b"]))
    with pytest.warns(UserWarning, match="<rows>:2"):
        again = open_kb(THEORY, store=tmp_path / "s.db")
    assert again.query("wet(b)")[0].norm.counts == Counts(yes=1)
