import itertools

import pytest

from illocute import KnowledgeBase


@pytest.fixture
def saved(tmp_path):
    """Writes text to a new file of dialogs."""
    numbers = itertools.count()

    def save(text):
        path = tmp_path / f"{next(numbers)}.dialogs"
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def taught(saved):
    """Makes a knowledge base that has seen some dialogs."""

    def teach(text, learner="parametrized"):
        kb = KnowledgeBase()
        kb.imitate(saved(text), learner)
        return kb

    return teach


@pytest.fixture
def figure_1():
    """Modayil's Figure 1, with its hyphenated line break closed."""
    return """
PER(0, :TAU801, <SHAPE>, :ORANGE), PER(0, :TAU801,
<COL>, :GREEN), PER(0, :TAU801, <SIZE>, :SMALL),
PER(0, :TAU801, <LOC>, :(1, 3)), // perceptual referents
PER(0, :TAU802, <SHAPE>, :APPLE), PER(0, :TAU802,
<COL>, :RED), PER(0, :TAU802, <SIZE>, :SMALL), PER(0,
:TAU802, <LOC>, :(1, 4)),
ACT(1, :TEACHER, <POINT>, :(1, 4)), ACT(1, :TEACHER,
<SAY>, :PRONOUNCE(SAYNAME)),
ACT(2, :STUDENT, <SAY>, :PRONOUNCE(BABBLING)),
ACT(3, :TEACHER, <SAY>, :PRONOUNCE(APPLE)),
ACT(4, :STUDENT, <SAY>, :PRONOUNCE(APPLE)), // imitation
ACT(5, :TEACHER, <SMILE>, -) // satisfied intent
"""
