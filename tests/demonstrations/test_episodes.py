import pytest

from illocute.demonstrations.episodes import context, episodes
from illocute.demonstrations.reading import read_start

AGENTS = {"T": "TEACHER", "S": "STUDENT"}


def exchange(script, agents=AGENTS):
    """`T:a S:b T!` is a dialog in which the teacher says a, the student b, and a smile follows."""
    steps = script.replace(":", "<SAY>, :").replace("!", "<SMILE>, -").replace(", ", ",").split()
    acts = [f"ACT({time}, :{agents[step[0]]}, {step[1:]})" for time, step in enumerate(steps)]

    def words(acts):
        return "".join(act.value for act in acts if act)

    return [
        tuple(map(words, (e.request, e.corrected, e.ignored, [e.shown], [e.rewarded])))
        for e in episodes(read_start(", ".join(acts)))
    ]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("T:q S:x T:a S:a T!", [("q", "x", "", "a", "a")]),
        ("T:q T:r S:a T!", [("qr", "", "", "", "a")]),
        ("T:q S:x T:a S:a", [("q", "x", "a", "a", "")]),
        ("T:q S:x S:a T!", [("q", "", "x", "", "a")]),
        ("T:q S:a T:g T!", [("q", "", "", "", "a")]),
        ("T:q T! S:a", [("q", "", "a", "", "")]),
        ("T:q S:a T! T:r S:b T!", [("q", "", "", "", "a"), ("r", "", "", "", "b")]),
        ("T:q S:x T! T:a S:a T!", [("q", "x", "", "a", "a")]),
    ],
)
def test_what_a_dialog_shows(script, expected):
    assert exchange(script) == expected
    assert exchange(script, {"T": "ANN", "S": "ROBOT"}) == expected


def test_the_students_own_smile_rewards_nothing():
    assert exchange("T:q S:a S!")[0][-1] == ""


def test_tuples_may_come_in_any_order(figure_1):
    dialog = read_start(figure_1)
    dialog.acts.reverse()
    assert str(episodes(dialog)[0].rewarded.term) == "say(pronounce(apple))"


def test_a_later_percept_replaces_an_earlier_one_until_the_student_acts():
    (episode,) = episodes(
        read_start(
            "PER(0, :O, <AT>, :1), PER(1, :O, <AT>, :2), PER(9, :O, <AT>, :3),"
            "PER(0, :O, <COL>, :RED), PER(0, :O, <COL>, :BLUE),"
            "ACT(2, :TEACHER, <WAVE>, -), ACT(3, :STUDENT, <WAVE>, -)"
        )
    )
    assert sorted(map(str, context(episode))) == [
        "heard(wave)",
        "percept(o,at,2)",
        "percept(o,col,blue)",
        "percept(o,col,red)",
    ]
