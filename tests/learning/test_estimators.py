import random
from math import comb

import pytest

from illocute.intervals import CERTAIN, VACUOUS, Interval
from illocute.learning.estimators import confidence, sarathy
from illocute.norms import Counts

YES, NO, UNKNOWN = Counts(yes=1), Counts(no=1), Counts(unknown=1)
STARTS = [VACUOUS, CERTAIN, Interval(0, 0), Interval(0.6, 0.8), Interval(1 / 3, 1 / 3)]


@pytest.mark.parametrize("start", STARTS)
def test_no_evidence_leaves_the_start(start):
    assert confidence(Counts(), start) == start


@pytest.mark.parametrize("start", STARTS)
def test_each_verdict_moves_the_bounds_its_own_way(start):
    draw = random.Random(1)
    for _ in range(400):
        counts = Counts(*(draw.choice([0, 0, 1, 2, 0.3, 7, 40, 5000]) for _ in range(3)))
        weight = draw.choice([1, 0.5, 0.001])
        before = confidence(counts, start)
        yes = confidence(counts + Counts(yes=weight), start)
        no = confidence(counts + Counts(no=weight), start)
        unknown = confidence(counts + Counts(unknown=weight), start)
        assert no.belief <= before.belief <= yes.belief
        assert no.plausibility <= before.plausibility <= yes.plausibility
        assert unknown.belief <= before.belief
        assert unknown.plausibility >= before.plausibility


@pytest.mark.parametrize("size", [1, 2, 5, 37, 74, 150, 300])
def test_holds_every_rate_nine_times_in_ten(size):
    intervals = [confidence(Counts(yes, size - yes)) for yes in range(size + 1)]
    for rate in (percent / 100 for percent in range(1, 100)):
        held = sum(
            comb(size, yes) * rate**yes * (1 - rate) ** (size - yes)
            for yes, interval in enumerate(intervals)
            if interval.belief <= rate <= interval.plausibility
        )
        assert held >= 0.9


@pytest.mark.parametrize(("size", "limit"), [(37, 0.33), (300, 0.12)])
def test_is_narrow_enough(size, limit):
    assert max(confidence(Counts(yes, size - yes)).width for yes in range(size + 1)) <= limit


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("rate", [0, 0.3, 1])
def test_closes_on_the_rate_from_any_start(start, rate):
    interval = confidence(Counts(1e6 * rate, 1e6 * (1 - rate)), start)
    assert (interval.belief, interval.plausibility) == pytest.approx((rate, rate), abs=1e-3)


def test_a_certain_rule_gives_way():
    assert confidence(NO, CERTAIN) == Interval(0.666667, 0.95)


# These orders were found by search to give Wen's Table 6. They are not the study's data.
@pytest.mark.parametrize(
    ("verdicts", "bounds"),
    [
        ("1111111111111111111010011111111101100", (0.572, 0.840)),
        ("0110000000001100110011110101011000011", (0.343, 0.610)),
        ("0011101111100011111011000101110101110", (0.453, 0.721)),
        ("0011011101001100001101000100100010011", (0.308, 0.576)),
        ("0010110000010000010001001000101010000", (0.194, 0.461)),
        ("0000000000000000000000000100000000000", (0.024, 0.291)),
    ],
)
def test_sarathy_gives_table_6(verdicts, bounds):
    interval = sarathy(YES if verdict == "1" else NO for verdict in verdicts)
    assert (round(interval.belief, 3), round(interval.plausibility, 3)) == bounds


def test_sarathy_weighs_unknowns_and_reliability():
    assert sarathy([UNKNOWN]) == VACUOUS
    assert sarathy([Counts(yes=0.5)]) == Interval(0.0175, 1)
    assert sarathy([YES, UNKNOWN]) == Interval(0.033775, 1)
