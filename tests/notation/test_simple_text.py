"""Text of bare names is read without Prolog, and must come out as Prolog would read it."""

import random

from illocute import IllocuteError
from illocute.prolog.decode import decode_simple

PIECES = ["a", "f(", "g(", ")", ")", ", ", ",", "1", "07", "1r2", "1e3", "_", "_x", " ", "mod", "("]


def test_simple_text_reads_as_prolog_reads_it(rules):
    draw, reasoner, simple = random.Random(1), rules("p.").reasoner, 0
    for _ in range(20_000):
        text = "f(" + "".join(draw.choices(PIECES, k=draw.randint(0, 5))) + ")"
        if (found := decode_simple(text)) is not None:
            simple += 1
            try:
                assert found == reasoner.read(text + " % for Prolog"), text
            except IllocuteError as error:
                raise AssertionError(text) from error
    assert simple > 500
