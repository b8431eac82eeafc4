import csv
import random

import pytest

from illocute import GaveUp, IllocuteError
from illocute.intervals import CERTAIN, Interval
from illocute.learning.estimators import confidence, sarathy
from illocute.norms import Counts

WET = "[0.6, 0.8] :: wet(X) :- rain(X).\nrain(a). rain(b). rain(c).\n"
START = Interval(0.6, 0.8)


def judged(goal, yes, no, **columns):
    return [{"goal": goal, "verdict": v, **columns} for v in ["yes"] * yes + ["no"] * no]


def saved(path, rows):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def interval(kb, goal, *context):
    (answer,) = kb.query(goal, context)
    return answer.interval


def counts(kb):
    return [norm.counts for norm in kb.learner.norms()]


def test_evidence_lands_on_the_rule_and_weighs_goals_never_seen(open_kb):
    kb = open_kb(WET)
    assert interval(kb, "wet(c)") == START
    (norm,) = kb.learn(judged("wet(a)", 3, 10) + judged("wet(b)", 1, 6))
    assert norm.counts == Counts(4, 16)
    assert interval(kb, "wet(c)") == norm.interval == confidence(Counts(4, 16), START)
    assert kb.query("wet(c)")[0].norm == norm
    assert kb.query("wet(d)") == []


def test_rows_are_weighed_by_reliability(open_kb):
    rows = judged("wet(a)", 3, 0, weight=0.1) + judged("wet(b)", 0, 9, weight=0)
    (norm,) = open_kb(WET).learn([*rows, {"goal": "wet(a)", "verdict": "unsure", "weight": 0.5}])
    assert norm.counts == Counts(0.3, 0, 0.5)


def test_order_and_splitting_do_not_matter(open_kb):
    draw = random.Random(2)
    rows = [
        {
            "goal": f"wet({draw.choice('abz')})",
            "context": draw.sample(["day", "windy", "not(cold)"], draw.randrange(3)),
            "verdict": draw.choice(["yes", "no", "unknown"]),
            "weight": round(draw.random(), 2),
        }
        for _ in range(120)
    ]
    whole, split = open_kb(WET), open_kb(WET, compile=False)
    whole.learn(rows)
    draw.shuffle(rows)
    for start in range(0, 120, 40):
        split.learn(rows[start : start + 40])
    assert whole.learner.norms() == split.learner.norms()


def test_sarathy_follows_the_order_of_rows_across_goals_and_files(open_kb):
    draw = random.Random(5)
    verdicts = [draw.random() < 0.7 for _ in range(4000)]
    rows = [{"goal": f"wet({draw.choice('aaab')})", "verdict": v} for v in verdicts]
    kb = open_kb(WET)
    kb.learn(rows[:3990])
    (norm,) = kb.learn(rows[3990:], method="sarathy")
    assert norm.interval == sarathy(Counts(yes=1) if v else Counts(no=1) for v in verdicts)
    assert kb.learner.history(norm)[-1] == (4000, norm.interval)


def test_a_file_counts_once_and_a_changed_one_replaces_it(open_kb, tmp_path):
    kb = open_kb(WET)
    first = kb.learn(saved(tmp_path / "e.csv", judged("wet(a)", 3, 1)))
    again = kb.learn(saved(tmp_path / "copy.csv", judged("wet(a)", 3, 1)))
    assert (first.rows, first.skipped, again.rows, again.skipped) == (4, False, 0, True)
    assert again == first
    kb.learn(saved(tmp_path / "other.csv", judged("wet(b)", 1, 0)))
    assert kb.learn(saved(tmp_path / "e.csv", judged("wet(a)", 0, 2))).replaced == 4
    assert counts(kb) == [Counts(1, 2)]


def test_withdrawing_is_like_never_having_learned(open_kb, tmp_path):
    kb = open_kb(WET)
    rows = judged("wet(a)", 3, 1, source="ann") + judged("wet(z)", 5, 0, source="bob")
    path = saved(tmp_path / "e.csv", rows)
    both = kb.learn(path)
    assert kb.withdraw("bob") == 5
    assert counts(kb) == [Counts(3, 1)]
    assert kb.query("wet(z)") == []
    assert kb.learn(path) == both
    assert kb.withdraw(path) == 9
    assert interval(kb, "wet(a)") == START
    with pytest.raises(IllocuteError, match="no evidence comes from 'bob'"):
        kb.withdraw("bob")


def test_confirming_and_correcting_act_at_once(open_kb):
    kb = open_kb("wet(X) :- rain(X).")
    (answer,) = kb.query("wet(Where)", ["rain(a)"])
    assert answer.interval == CERTAIN
    kb.correct(answer, "damp(a)")
    assert interval(kb, "wet(a)", "rain(a)") == confidence(Counts(no=1), CERTAIN)
    assert interval(kb, "wet(b)", "rain(b)") == CERTAIN
    assert interval(kb, "damp(a)") == confidence(Counts(yes=1))
    (norm,) = kb.confirm(answer)
    assert interval(kb, "wet(a)", "rain(a)") == norm.interval == confidence(Counts(1, 1), CERTAIN)


@pytest.mark.parametrize(
    ("select", "threshold", "kept"),
    [("centre", 0.5, "ab"), ("belief", 0.5, "a"), ("plausibility", 0.5, "abc"), ("centre", 1, "")],
)
def test_selection(open_kb, select, threshold, kept):
    kb = open_kb()
    rows = judged("a", 18, 2) + judged("b", 2, 0) + judged("c", 0, 2) + judged("d", 2, 18)
    norms = kb.learn(rows, threshold=threshold, select=select)
    assert "".join(norm.head for norm in norms) == kept
    assert "".join(goal for goal in "abcd" if kb.query(goal)) == kept
    assert len(kb.learn([])) == 4


def test_a_rejected_norm_still_weighs(open_kb):
    kb = open_kb(WET)
    rows = judged("wet(a)", 0, 20) + judged("p", 60, 0) + judged("p", 0, 12, context="odd")
    kb.learn(rows, threshold=0.5)
    assert interval(kb, "wet(b)") == confidence(Counts(no=20), START)
    assert interval(kb, "p", "odd") == confidence(Counts(no=12))


@pytest.mark.parametrize(
    "options", [{"method": "bayes"}, {"threshold": 80}, {"threshold": "high"}, {"select": "mode"}]
)
def test_bad_options(open_kb, options):
    with pytest.raises(IllocuteError):
        open_kb().learn([], **options)


@pytest.mark.parametrize(
    "bad",
    [
        {"goal": "wet(a"},
        {"goal": "X"},
        {"goal": "wet(a), wet(b)"},
        {"goal": "wet(a)", "context": "rain("},
        {"goal": "shell(ls)"},
        {"utterance": "opens(x)", "intention": "DIRECTIVE"},
    ],
)
def test_a_failed_learn_changes_nothing(open_kb, tmp_path, bad):
    kb = open_kb(WET, store=tmp_path / "s.db")
    before, stored = kb.learn(judged("wet(a)", 1, 1)), (tmp_path / "s.db").read_bytes()
    with pytest.raises(IllocuteError, match="<rows>:3: "):
        kb.learn([*judged("wet(b)", 2, 0), {**bad, "verdict": "no"}], method="sarathy")
    assert kb.learner.norms() == before
    assert interval(kb, "wet(a)") == before[0].interval
    assert (tmp_path / "s.db").read_bytes() == stored


def test_an_interrupted_learn_changes_nothing(open_kb):
    def interrupt(stage, done, size):
        if (stage, done, size) == ("proving", 2, 2):
            raise KeyboardInterrupt

    kb = open_kb(WET)
    with pytest.raises(KeyboardInterrupt):
        kb.learn(judged("wet(a)", 1, 0) + judged("wet(b)", 1, 0), progress=interrupt)
    assert counts(kb) == []


def test_evidence_outlives_edits(open_kb):
    kb = open_kb()
    kb.learn(judged("wet(a)", 1, 9))
    assert kb.query("wet(b)") == []
    kb.add(WET)
    assert interval(kb, "wet(b)") == confidence(Counts(1, 9), START)
    kb.remove("rain(a).")
    assert interval(kb, "wet(b)") == START
    assert interval(kb, "wet(a)") == confidence(Counts(1, 9))


def test_after_any_edits_the_norms_are_those_of_a_fresh_start(open_kb):
    theory = "wet(X) :- rain(X), \\+ roof(X).\nwet(X) :- near(X, Y), leak(Y).\n"
    facts = [f"{p}({x})." for p in ("rain", "roof", "leak", "idle") for x in "abc"]
    facts += ["near(a, b).", "near(b, c).", "wet(X) :- leak(X)."]
    rows = judged("wet(a)", 1, 0) + judged("wet(b)", 2, 0) + judged("wet(c)", 0, 4)
    kb, held, draw = open_kb(theory), [], random.Random(4)
    kb.learn(rows)
    for fact in draw.choices(facts, k=40):
        if fact in held:
            kb.remove(fact)
            held.remove(fact)
        else:
            kb.add(fact)
            held.append(fact)
        assert kb.learner.norms() == open_kb(theory + "\n".join(held)).learn(rows)


def test_rows_that_an_edit_breaks_wait_for_the_next(open_kb):
    kb = open_kb(WET, time_limit=0.3)
    kb.learn(judged("wet(a)", 0, 5))
    kb.add("wet(_) :- repeat, fail.")
    with pytest.warns(UserWarning, match="set aside"):
        assert len(kb.query("rain(X)")) == 3
    with pytest.raises(GaveUp):
        kb.learn(judged("wet(b)", 1, 0))
    kb.remove("wet(_) :- repeat, fail.")
    assert counts(kb) == [Counts(no=5)]


def test_written_norms_give_the_same_answers(open_kb, tmp_path):
    draw = random.Random(6)
    facts = ["day", "on('A \"b\"\\n~w %p 水')", "not(cold)", "level(2.5)"]
    rows = [
        {"goal": f"wet({draw.choice('abz')})", "context": context, "verdict": verdict}
        for context in (draw.sample(facts, draw.randrange(5)) for _ in range(400))
        for verdict in [draw.random() < (0.9 if facts[1] in context else 0.2)]
    ]
    for method in ("confidence", "sarathy"):
        kb = open_kb(WET)
        kb.learn(rows, method=method)
        kb.learner.write(tmp_path / "out.norms")
        loaded = open_kb(WET, tmp_path / "out.norms")
        for context in {tuple(row["context"]) for row in rows}:
            ours, theirs = (k.query("wet(X)", context) for k in (kb, loaded))
            assert [(a["X"], a.norm) for a in ours] == [(a["X"], a.norm) for a in theirs]
        assert len({interval(loaded, "wet(c)", *context) for context in ([], facts)}) == 2


def test_counts_in_a_norms_file_add_to_new_rows_but_not_to_their_own(open_kb, tmp_path):
    first = saved(tmp_path / "e.csv", judged("wet(a)", 3, 9, context="day"))
    second = judged("wet(b)", 1, 2, context="day") + judged("wet(b)", 5, 0)
    direct = open_kb(WET)
    before = direct.learn(first)
    direct.learner.write(tmp_path / "out.norms")
    after = direct.learn(second)
    assert set(open_kb(WET, tmp_path / "out.norms").learn(first)) == set(before)
    assert set(open_kb(WET, tmp_path / "out.norms").learn(second)) == set(after)
