import random
from collections import defaultdict

from illocute.learning.frames import ROOM, frames
from illocute.norms import Counts

FACTS = [f"f{index}" for index in range(40)]


def study(rate, rows=2000):
    draw = random.Random(3)
    contexts = defaultdict(Counts)
    for _ in range(rows):
        context = frozenset(fact for fact in FACTS if draw.random() < 0.5)
        contexts[context] += Counts(yes=1) if draw.random() < rate(context) else Counts(no=1)
    return contexts


def conjunctions(found):
    return {frame for frame in found if len(frame) > 1}


def test_wens_four_scenarios_give_nine_frames():
    found = frames(
        {
            frozenset({"restaurant", "waiter"}): Counts(10, 8),
            frozenset({"restaurant", "not waiter"}): Counts(9, 10),
            frozenset({"house", "waiter"}): Counts(9, 8),
            frozenset({"house", "not waiter"}): Counts(10, 10),
        }
    )
    assert sorted(map(len, found)) == [0, 1, 1, 1, 1, 2, 2, 2, 2]
    assert found[frozenset()] == Counts(38, 36)
    assert found[frozenset({"waiter"})] == Counts(19, 16)
    assert found[frozenset({"house", "waiter"})] == Counts(9, 8)


def test_facts_that_always_come_together_are_not_tried_in_every_subset():
    found = frames({frozenset(FACTS[:20]): Counts(9, 1), frozenset(FACTS[20:]): Counts(1, 9)})
    assert conjunctions(found) == {frozenset(FACTS[:20]), frozenset(FACTS[20:])}


def test_finds_a_conjunction_among_forty_facts():
    wanted = frozenset({"f3", "f17", "f31"})
    found = frames(study(lambda context: 0.95 if wanted <= context else 0.1))
    assert wanted in found
    assert len(conjunctions(found)) < 8


def test_finds_facts_that_matter_only_together():
    found = frames(study(lambda context: 0.9 if ("f1" in context) == ("f2" in context) else 0.1))
    assert frozenset({"f1", "f2"}) in found


def test_noise_earns_no_conjunction():
    assert not conjunctions(frames(study(lambda _: 0.5)))


def test_a_fact_of_its_own_in_every_row_earns_no_frame():
    contexts = {frozenset({f"t{n}"}): Counts(n % 2, 1 - n % 2) for n in range(10 * ROOM)}
    assert frames(contexts) == {frozenset(): Counts(5 * ROOM, 5 * ROOM)}


def test_order_does_not_matter():
    contexts = study(lambda context: 0.8 if "f0" in context else 0.3, rows=200)
    assert frames(contexts) == frames(dict(reversed(contexts.items())))
