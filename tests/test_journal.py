import random
import resource
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import kills
from illocute import IllocuteError, KnowledgeBase
from illocute.intervals import Interval
from illocute.journal import Journal
from illocute.learning.estimators import confidence
from illocute.norms import Counts
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.store import Store
from illocute.terms import Var, term

AWKWARD = 'it\'s "~w" %p \\ \n <b>水</b>. '
YES = [{"goal": "wet(a)", "verdict": "yes", "source": "ann"}]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "robot.db"


def values(kb, goal="p(X)"):
    return [answer["X"] for answer in kb.query(goal)]


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_edits_come_back_in_order(path):
    with KnowledgeBase(store=path) as kb:
        kb.add("p(a). p(b). p(c).")
        kb.remove("p(a).")
        kb.add(term("p", AWKWARD))
        kb.add("(<- (p ?x) (q ?x))")
        kb.add("q(a)")
    with KnowledgeBase(store=path) as kb:
        assert values(kb) == ["b", "c", AWKWARD, "a"]


def test_a_rule_keeps_its_interval(path):
    rule = Rule(term("p", Var("X")), (term("q", Var("X")),), Interval(0.25, 0.5))
    journal = Journal(Reasoner(), Store(path))
    journal.edit(add=[rule, term("q", 1), term("q", 2)])
    journal.edit(add=[term("q", 3)], remove=[term("q", 1)])
    journal.close()
    with KnowledgeBase(store=path) as kb:
        assert [(a["X"], a.interval) for a in kb.query("p(X)")] == [
            (2, rule.interval),
            (3, rule.interval),
        ]


def test_a_removal_outlives_the_rule_file_and_the_clause(path, tmp_path):
    source = tmp_path / "p.pl"
    source.write_text("p(a). p(b). p(c).")
    with KnowledgeBase(source, store=path) as kb:
        kb.remove("p(a). p(b).")
    source.write_text("p(b). p(c). p(d).")
    with KnowledgeBase(source, store=path) as kb:
        assert values(kb) == ["c", "d"]


def test_a_failed_edit_is_not_kept(path):
    with KnowledgeBase(store=path) as kb:
        with pytest.raises(IllocuteError):
            kb.add("p(a). p(")
        kb.add("p(b).")
    with KnowledgeBase(store=path) as kb:
        assert values(kb) == ["b"]


def recorded(path):
    with closing(Store(path)) as store:
        return store.read("edits")


def test_the_record_grows_with_what_is_kept(path):
    with KnowledgeBase(store=path) as kb:
        for turn in range(150):
            kb.add(f"at(robot, {turn}.5, '{'far. ' * 9}'). % Moved. ")
            kb.remove(term("at", "robot", turn + 0.5, "far. " * 9))
    assert len(recorded(path)) < 80
    with KnowledgeBase(store=path) as kb:
        assert kb.query("at(_, _, _)") == []


def test_compacting_changes_nothing_for_the_writer_a_sharer_or_a_later_run(
    path, tmp_path, monkeypatch
):
    monkeypatch.setattr("illocute.journal._SLACK", 20)
    (source := tmp_path / "p.pl").write_text("p(old). q(a). q(b).")
    facts = ["p(a).", "p(b).", "p(1.5).", "0.5 :: p(c).", "p(c).", "p('x. y')."]
    rules = ["p(X) :- q(X).", "% Why.\n[0.2, 0.4] :: p(f(Y)) :- q(Y)."]
    draw, held, plain = random.Random(7), ["p(old)."], KnowledgeBase(source)
    sharers = [KnowledgeBase(source, store=path) for _ in range(3)]

    def answers(kb):
        return [(answer["X"], answer.interval) for answer in kb.query("p(X)")]

    for turn in range(160):
        writer = sharers[draw.random() < 0.1]
        if draw.random() < len(held) / 6:
            clauses, verb = [held.pop(draw.randrange(len(held)))], "remove"
            if clauses == ["p(c)."] and "0.5 :: p(c)." in held:
                held += clauses
                continue
        else:
            clauses, verb = draw.choice([draw.sample(facts, 2), draw.sample(rules, 1)]), "add"
            held += clauses
        for kb in plain, writer:
            getattr(kb, verb)(" ".join(clauses))
        if turn % 40 == 39:
            with KnowledgeBase(source, store=path) as later:
                assert all(answers(kb) == answers(plain) for kb in [*sharers, later])
    assert len(recorded(path)) < 40
    for kb in sharers:
        kb.close()


def test_a_clause_that_a_directive_used_is_not_compacted_away(path, monkeypatch):
    monkeypatch.setattr("illocute.journal._SLACK", 1)
    with KnowledgeBase(store=path) as kb:
        kb.add("p(a). p(needed_by_the_directive_that_follows).")
        kb.add(":- p(needed_by_the_directive_that_follows).")
        kb.remove("p(needed_by_the_directive_that_follows).")
    with KnowledgeBase(store=path) as kb:
        assert values(kb) == ["a"]


def test_a_store_is_no_more_trusted_than_a_rule_file(path):
    with KnowledgeBase(store=path, trusted=True) as kb:
        kb.add("p(X) :- getenv('HOME', X).")
    with pytest.raises(IllocuteError, match="getenv"):
        KnowledgeBase(store=path)


def test_a_full_disk_changes_neither_side(path):
    with KnowledgeBase(store=path) as kb:
        kb.add(":- dynamic wet/1. p(a). p(b).")
        for change in (lambda: kb.add("p(c)."), lambda: kb.remove("p(a)."), lambda: kb.learn(YES)):
            with full_disk(), pytest.raises(IllocuteError, match="cannot use this store"):
                change()
            assert (values(kb), kb.query("wet(a)")) == (["a", "b"], [])
        kb.add("p(d).")
    with KnowledgeBase(store=path) as kb:
        assert (values(kb), kb.query("wet(a)")) == (["a", "b", "d"], [])


def test_each_sharer_sees_the_others_writes_at_its_next_call(path):
    with KnowledgeBase(store=path) as one, KnowledgeBase(store=path) as other:
        one.add("p(a).")
        other.add("p(b).")
        one.remove("p(b).")
        one.add("p(c).")
        assert values(one) == values(other) == ["a", "c"]
        one.learn(YES)
        other.confirm(other.query("wet(a)")[0])
        assert one.query("wet(a)")[0].norm.counts == Counts(yes=2)
        other.withdraw("ann")
        assert one.query("wet(a)")[0].norm.counts == Counts(yes=1)
        for kb in one, other, other, one:
            kb.learn(YES)
        assert other.query("wet(a)")[0].norm.counts == Counts(yes=5)
        one.withdraw("ann")
        one.learn(YES * 2)
        assert other.query("wet(a)")[0].norm.counts == Counts(yes=3)


def test_the_method_and_what_was_learned_are_kept(path, tmp_path):
    (tmp_path / "e.csv").write_text("goal,verdict\np,yes\np,no\np,yes\n")
    with KnowledgeBase(store=path) as kb:
        (norm,) = kb.learn(tmp_path / "e.csv", method="sarathy")
    with KnowledgeBase(store=path) as kb:
        assert kb.query("p")[0].interval == norm.interval
        assert kb.learn(tmp_path / "e.csv").skipped


def test_compiled_groups_come_back(path):
    with KnowledgeBase(store=path) as kb:
        kb.add("p(f(X)) :- q(X). q(X) :- r(X). r(a). r(b).")
        kb.compile(["p(f(a))"])
    with KnowledgeBase(store=path) as kb:
        assert kb.query("p(f(b))")[0].compiled


def test_nothing_acknowledged_is_lost_to_a_kill(tmp_path):
    outcome = kills.trial(tmp_path, 4)
    assert len(outcome.acknowledged) >= 8
    assert (outcome.lost, outcome.torn) == (set(), set())


def test_opens_a_store_of_format_1(path):
    shutil.copy(Path(__file__).parent / "fixtures" / "store-1.db", path)
    with KnowledgeBase(store=path) as kb:
        assert values(kb, "rain(X)") == ["lawn", "café"]
        (answer,) = kb.query("wet(café)")
        assert answer.compiled
        assert answer.interval == confidence(Counts(3, 0.5, 1), Interval(0.6, 0.8))
        (reading,) = kb.interpret("opens(can_you)", ["question"])
        assert reading.interval == confidence(Counts(yes=2))
        assert kb.withdraw("ann") == 3


def test_opens_a_store_of_format_2(path):
    shutil.copy(Path(__file__).parent / "fixtures" / "store-2.db", path)
    with KnowledgeBase(store=path) as kb:
        answers = {answer["X"]: answer.norm.counts for answer in kb.query("wet(X)")}
        assert answers == {"lawn": Counts(yes=2), "café": Counts(no=1)}
        assert values(kb, "at(X)") == [299]
        assert kb.imitate([]).dialogs == 3
