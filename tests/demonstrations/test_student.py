import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from classroom import as_file, simulate
from illocute import IllocuteError, KnowledgeBase
from illocute.store import Store

DIALOGS = simulate("paper", 220, seed=2)
FIRST, SECOND, EXAM = as_file(DIALOGS[:100]), as_file(DIALOGS[100:200]), DIALOGS[200:]
ASK = (
    "PER(0, :X, <SHAPE>, :APPLE), PER(0, :X, <LOC>, :(7, 7)), "
    "ACT(1, :TEACHER, <POINT>, :(7, 7)), ACT(1, :TEACHER, <SAY>, :PRONOUNCE(SAYSHAPE))"
)


def answers(kb):
    return [[(str(one), one.interval) for one in kb.predict(dialog.start)] for dialog in EXAM]


def test_a_prediction_prints_as_an_act_and_explains_itself(taught):
    (only,) = taught(FIRST).predict(ASK)
    assert str(only) == "say(pronounce(apple))"
    assert 0.5 < only.interval.belief < only.interval.plausibility == 1
    assert "called(shape, apple, pronounce(apple))" in str(only.proof)


@pytest.mark.parametrize(
    "dialog",
    [
        "",
        ASK[: ASK.index("ACT")],
        ASK.replace("APPLE", "KIWI"),
        ASK.replace("SAYSHAPE", "SAYWEIGHT"),
        ASK.replace("<POINT>, :(7, 7)", "<POINT>, :(8, 8)"),
        "ACT(1, :TEACHER, <SAY>, :PRONOUNCE(POINTTO)), ACT(1, :TEACHER, <SAY>, :PRONOUNCE(MOON))",
        DIALOGS[0].text,
    ],
)
def test_no_rule_no_prediction(taught, dialog):
    assert taught(FIRST).predict(dialog) == []


def test_an_untaught_student_predicts_nothing():
    assert KnowledgeBase().predict(ASK) == []


@pytest.mark.parametrize("learner", ["parametrized", "propositional"])
def test_dialogs_without_a_smile_teach_nothing(saved, learner):
    assert KnowledgeBase().imitate(saved(FIRST.replace("<SMILE>", "<FROWN>")), learner) == []


def test_it_imitates_what_it_has_just_been_shown(taught):
    shown = ", ACT(2, :STUDENT, <SAY>, :UM), ACT(3, :TEACHER, <SAY>, :PRONOUNCE(KIWI))"
    (only,) = taught(FIRST).predict(ASK.replace("APPLE", "KIWI") + shown)
    assert str(only) == "say(pronounce(kiwi))"


def test_files_add_up_in_any_order(saved):
    one, other = KnowledgeBase(), KnowledgeBase()
    paths = [saved(FIRST), saved(SECOND)]
    for path in paths:
        lessons = one.imitate(path)
    assert lessons == other.imitate(paths[::-1])
    assert lessons.dialogs == 200
    assert answers(one) == answers(other)


def test_the_same_content_counts_once(saved):
    kb, path = KnowledgeBase(), saved(FIRST)
    first, before = kb.imitate(path), answers(kb)
    for again in (path, saved("\ufeff" + FIRST.replace("\n", "\r\n"))):
        lessons = kb.imitate(again)
        assert (lessons, lessons.skipped, answers(kb)) == (first, (str(again),), before)


def test_a_changed_file_replaces_its_earlier_version(saved):
    kb, path = KnowledgeBase(), saved(FIRST)
    kb.imitate(path)
    path.write_text(FIRST.replace("PRONOUNCE(APPLE)", "PRONOUNCE(POMME)"))
    assert kb.imitate(path).dialogs == 100
    assert list(map(str, kb.predict(ASK))) == ["say(pronounce(pomme))"]


def test_a_bad_file_changes_nothing(taught, saved):
    kb = taught(FIRST)
    before = answers(kb)
    with pytest.raises(IllocuteError, match=r"\.dialogs:1:"):
        kb.imitate([saved(SECOND), saved("ACT(")])
    with pytest.raises(IllocuteError, match="parametrized or propositional"):
        kb.imitate(saved(SECOND), "psychic")
    assert answers(kb) == before
    assert kb.imitate([]).dialogs == 100


def test_the_users_own_edits_do_not_get_in_the_way(saved):
    kb = KnowledgeBase()
    kb.remove(kb.imitate(saved(FIRST))[0].text)
    kb.add("called(shape, kiwi, pronounce(kiwi)).")
    kb.imitate(saved(SECOND))
    assert [acts[0][0] for acts in answers(kb)] == [dialog.answer for dialog in EXAM]
    assert list(map(str, kb.predict(ASK.replace("APPLE", "KIWI")))) == ["say(pronounce(kiwi))"]


def test_a_reopened_store_predicts_and_goes_on_learning(saved, tmp_path):
    store, first, plain = tmp_path / "robot.db", saved(FIRST), KnowledgeBase()
    plain.imitate(first)
    with KnowledgeBase(store=store) as kb:
        kb.imitate(first)
    first.unlink()
    with KnowledgeBase(store=store) as kb:
        assert answers(kb) == answers(plain)
        assert kb.imitate(saved(SECOND)) == plain.imitate(saved(SECOND))
    with KnowledgeBase(store=store) as kb:
        assert answers(kb) == answers(plain)


def test_a_store_keeps_one_text_for_each_file(saved, tmp_path):
    path = saved(FIRST)
    with KnowledgeBase(store=tmp_path / "s.db") as kb:
        kb.imitate(path)
        path.write_text(SECOND)
        kb.imitate(path)
        kb.load(saved(as_file(EXAM)))
    with closing(Store(tmp_path / "s.db")) as store:
        assert [text for _, text in store.read("files")] == [SECOND]


def test_a_store_of_format_1_goes_on_learning(saved, tmp_path):
    store = (Path(__file__).parents[1] / "fixtures" / "demonstrations-1.db").copy_into(tmp_path)
    plain, more = KnowledgeBase(), saved(SECOND)
    plain.imitate(saved(as_file(DIALOGS[:30])))
    with KnowledgeBase(store=store) as kb:
        assert answers(kb) == answers(plain)
        assert kb.imitate(more) == plain.imitate(more)
    with KnowledgeBase(store=store) as kb:
        assert (kb.imitate([]).dialogs, answers(kb)) == (130, answers(plain))
    with closing(Store(store)) as opened:
        assert len(opened.read("files")) == 2


def test_compiling_and_other_knowledge_change_no_prediction(saved):
    path = saved(FIRST)
    bases = [KnowledgeBase(compile=False), KnowledgeBase(), KnowledgeBase("dialogue")]
    for kb in bases:
        kb.imitate(path)
    bases[1].compile(["next_act(Act)"])
    assert answers(bases[0]) == answers(bases[1]) == answers(bases[2])


def test_the_printed_rules_load_back(saved, tmp_path):
    kb, rules = KnowledgeBase(), tmp_path / "rules.pl"
    rules.write_text(str(kb.imitate(saved(FIRST))))
    assert answers(KnowledgeBase(rules)) == answers(kb)


def test_an_export_runs_in_plain_prolog_and_holds_no_dialogs(taught, tmp_path):
    taught(FIRST).export(path := tmp_path / "student.pl")
    assert "demonstration_" not in path.read_text()
    goal = (
        "assertz(heard(say(pronounce(sayshape)))), assertz(heard(point(here))),"
        "assertz(percept(x, loc, here)), assertz(percept(x, shape, apple)),"
        "findall(A, next_act(A), Acts), print(Acts)"
    )
    run = subprocess.run(["swipl", "-g", goal, "-t", "halt", path], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("[say(pronounce(apple))]", "")


def test_words_stay_text(taught, figure_1):
    text = figure_1.replace("PRONOUNCE(APPLE)", ":-'), halt. % ~w\\".join('""'))
    (only,) = taught(text.replace("<SAY>", "<HALT>")).predict(
        text[: text.index("ACT(2")].replace("<SAY>", "<HALT>")
    )
    assert (only.act.name, only.act.args) == ("halt", (":-'), halt. % ~w\\",))
