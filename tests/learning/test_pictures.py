import pytest

from illocute.learning import pictures

ROWS = [
    {"goal": goal, "context": context, "verdict": verdict}
    for goal, context, yes, no in [("p('$\\\\x{$')", "a", 18, 2), ("p('$\\\\x{$')", "", 2, 18)]
    for verdict in ["yes"] * yes + ["no"] * no
]


@pytest.fixture
def learner(open_kb):
    kb = open_kb()
    kb.learn(ROWS, threshold=0.6)
    return kb.learner


def test_draws_three_pictures_whatever_the_text(learner, tmp_path):
    paths = learner.plot(tmp_path / "new" / "folder")
    assert [path.read_bytes()[:4] for path in paths] == [b"\x89PNG"] * 3


def test_the_threshold_curve_counts_selected_norms(learner):
    norms = learner.norms(selected=False)
    centre, *_, dot = pictures.against_threshold(norms, 0.6).axes[0].lines
    assert list(centre.get_xdata()) == [0, 0.5, norms[1].interval.centre, 1]
    assert list(centre.get_ydata()) == [2, 1, 0, 0]
    assert dot.get_xydata().tolist() == [[0.6, 1]]


def test_convergence_runs_from_the_start_to_the_learned_interval(learner):
    (norm,) = learner.norms()
    upper, lower, dot = pictures.convergence([norm], learner.history).axes[0].lines
    assert lower.get_xydata()[[0, -1]].tolist() == [[0, 0], [20, norm.interval.belief]]
    assert upper.get_xydata()[[0, -1]].tolist() == [[0, 1], [20, norm.interval.plausibility]]
    assert dot.get_xydata().tolist() == [[20, 0.9]]


def test_contexts_are_named_with_their_rows(learner):
    (axes,) = pictures.by_context(learner.norms(selected=False)).axes
    assert [label.get_text() for label in axes.get_yticklabels()] == [
        "any context  (40)",
        "a  (20)",
    ]
