import random

import pytest

from illocute import KnowledgeBase
from illocute.demonstrations.episodes import IDENTITY, Act, Episode, Symbol, context
from illocute.demonstrations.referents import Referent
from illocute.terms import Atom, conjoin, term

SAY, NOD, COLOUR, PLACE, RED, BLUE, HERE, THERE, ONE, TWO, FOO, BAR = (
    Symbol.of(Atom(name))
    for name in "say nod colour place red blue here there one two foo bar".split()
)
LEXICON = {FOO: ((COLOUR, RED),), BAR: ((PLACE, HERE), (COLOUR, BLUE))}


@pytest.mark.parametrize(
    "referent",
    [
        Referent("alone"),
        Referent("mentioned", SAY),
        Referent("indicated", SAY, PLACE),
        Referent("described", SAY),
        Referent("described", SAY, PLACE),
        Referent("meant", SAY, PLACE),
    ],
    ids=lambda referent: referent.way,
)
def test_a_learned_rule_finds_the_referents_that_learning_found(referent):
    kb, draw, found = KnowledgeBase(), random.Random(0), 0
    kb.add(":- dynamic heard/1, percept/3.")
    for word, meanings in LEXICON.items():
        for attribute, value in meanings:
            kb.add(term("means", word.term, attribute.term, value.term))
    for _ in range(40):
        scene = [
            {IDENTITY: (name,), COLOUR: (draw.choice([RED, BLUE]),), PLACE: (place,)}
            for name, place in draw.sample([(ONE, HERE), (TWO, THERE)], draw.randrange(3))
        ]
        values = draw.sample([FOO, BAR, HERE, THERE, ONE], 3)
        cue, *acts = request = tuple(Act(draw.choice([SAY, SAY, NOD]), each) for each in values)
        goal = conjoin(referent.conditions([cue], LEXICON))
        answers = kb.query(goal, context(Episode(scene, request)))
        things = {thing[IDENTITY][0].term for thing, *_ in referent.find(acts, scene, LEXICON)}
        assert {answer["Object"] for answer in answers} == things
        found += len(things)
    assert found > 5
