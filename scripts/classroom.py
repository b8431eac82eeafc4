"""Modayil's simulation: a teacher asks, and a student babbles, imitates and is smiled at.

python scripts/classroom.py 50 --world workshop --seed 1 > lessons.dialogs
"""

import argparse
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

type Thing = dict[str, str]
type Act = tuple[str, str]


@dataclass(frozen=True)
class World:
    """What can be seen, what it is called, and what the teacher asks for."""

    attributes: Mapping[str, Sequence[str]]
    places: Sequence[str]
    objects: int
    requests: Sequence[str]
    """The kinds of request, as keys of `REQUESTS`, drawn with equal chances."""
    constraints: Mapping[tuple[str, str], Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """The values that one attribute's value leaves to later attributes."""
    words: Mapping[str, str] = field(default_factory=dict)
    """The word for each value and cue. One that is left out sounds like what it means."""

    def say(self, meaning: str) -> Act:
        plain = "".join(filter(str.isalnum, meaning))
        word = self.words.get(meaning, plain if plain[0].isalpha() else f"PLACE{plain}")
        return "SAY", f"PRONOUNCE({word})"

    def scene(self, rng: random.Random) -> list[Thing]:
        things = []
        for place in rng.sample(self.places, self.objects):
            thing: Thing = {}
            allowed = dict(self.attributes)
            for attribute in self.attributes:
                thing[attribute] = rng.choice(allowed[attribute])
                allowed |= self.constraints.get((attribute, thing[attribute]), {})
            things.append(thing | {"LOC": place})
        return things

    def with_arbitrary_words(self, rng: random.Random) -> World:
        """The same world, in a made-up language."""
        values = [value for values in self.attributes.values() for value in values]
        cues = ["POINTTO", *(f"SAY{attribute}" for attribute in self.attributes)]
        meanings = list(dict.fromkeys([*values, *self.places, *cues]))
        syllables = [consonant + vowel for consonant in "BDFGKLMNPRSTVZ" for vowel in "AEIOU"]
        words = rng.sample([a + b for a in syllables for b in syllables], len(meanings))
        return replace(self, words=dict(zip(meanings, words, strict=True)))


type Exchange = tuple[list[Act], Act]
"""The teacher's request, and the answer that it calls for."""


def _name_attribute(world: World, scene: list[Thing], rng: random.Random) -> Exchange | None:
    thing, attribute = rng.choice(scene), rng.choice(list(world.attributes))
    return [("POINT", thing["LOC"]), world.say(f"SAY{attribute}")], world.say(thing[attribute])


def _point_at_place(world: World, scene: list[Thing], rng: random.Random) -> Exchange | None:
    place = rng.choice(world.places)
    return [world.say("POINTTO"), world.say(place)], ("POINT", place)


def _point_at_object(world: World, scene: list[Thing], rng: random.Random) -> Exchange | None:
    thing, *others = rng.sample(scene, len(scene))
    value = thing[rng.choice(list(world.attributes))]
    if any(value in other.values() for other in others):
        return None
    return [world.say("POINTTO"), world.say(value)], ("POINT", thing["LOC"])


REQUESTS: dict[str, Callable[[World, list[Thing], random.Random], Exchange | None]] = {
    "name": _name_attribute,
    "place": _point_at_place,
    "object": _point_at_object,
}

WORLDS = {
    "paper": World(
        attributes={
            "SHAPE": ["APPLE", "ORANGE", "BANANA"],
            "COL": ["GREEN", "YELLOW", "RED", "ORANGE"],
            "SIZE": ["BIG", "MEDIUM", "SMALL"],
        },
        constraints={
            ("SHAPE", "APPLE"): {"COL": ["GREEN", "YELLOW", "RED"]},
            ("SHAPE", "ORANGE"): {"COL": ["GREEN", "ORANGE"]},
            ("SHAPE", "BANANA"): {"COL": ["GREEN", "YELLOW"]},
        },
        places=[f"(1, {column})" for column in range(1, 5)],
        objects=2,
        requests=["name", "name", "name", "place"],
    ),
    "workshop": World(
        attributes={
            "TOOL": ["HAMMER", "WRENCH", "PLIERS", "SAW"],
            "MATERIAL": ["STEEL", "WOOD", "PLASTIC"],
            "FINISH": ["NEW", "WORN", "PAINTED"],
        },
        places=[f"({row}, {column})" for row in (1, 2) for column in (1, 2)],
        objects=3,
        requests=["name", "name", "name", "place", "object"],
    ),
}


@dataclass(frozen=True)
class Demonstration:
    start: str
    """The percepts and the request."""
    text: str
    """The whole dialog."""
    answer: str
    """The right act, as a prediction prints."""


def demonstrations(
    world: World, rng: random.Random, wrong_smiles: float = 0, able: float = 0
) -> Iterator[Demonstration]:
    """Dialogs without end.

    With chance `able` the student answers rightly at once. With chance `wrong_smiles` the smile
    is for a wrong act: the student's babble, or its imitation of a teacher who slipped.
    """
    serial = 800
    while True:
        request, answer, scene = _ask(world, rng)
        percepts = [
            f"PER(0, :TAU{serial + number}, <{attribute}>, :{value})"
            for number, thing in enumerate(scene, 1)
            for attribute, value in thing.items()
        ]
        serial += len(scene)
        start = [*percepts, *(_tuple(1, "TEACHER", act) for act in request)]
        babble, shown = ("STUDENT", ("SAY", "PRONOUNCE(BABBLING)")), answer
        wrong = rng.random() < wrong_smiles
        if wrong and rng.random() < 0.5:
            turns = [babble]
        else:
            while wrong and (shown == answer or shown[0] != answer[0]):
                shown = _ask(world, rng)[1]
            turns = [babble, ("TEACHER", shown), ("STUDENT", shown)]
            turns = turns[2:] if rng.random() < able else turns
        rest = [_tuple(time, *turn) for time, turn in enumerate(turns, 2)]
        rest.append(f"ACT({len(turns) + 2}, :TEACHER, <SMILE>, -)")
        printed = f"{answer[0]}({answer[1]})".lower().replace(" ", "")
        yield Demonstration(",\n".join(start), ",\n".join(start + rest), printed)


def _ask(world: World, rng: random.Random) -> tuple[list[Act], Act, list[Thing]]:
    ask = REQUESTS[rng.choice(world.requests)]
    while True:
        if exchange := ask(world, scene := world.scene(rng), rng):
            return *exchange, scene


def _tuple(time: int, agent: str, act: Act) -> str:
    return f"ACT({time}, :{agent}, <{act[0]}>, :{act[1]})"


def simulate(
    world: str, count: int, seed: int, wrong_smiles: float = 0, able: float = 0
) -> list[Demonstration]:
    """Dialogs in a named world. Outside the paper's, each seed has its own language."""
    rng = random.Random(seed)
    chosen = WORLDS[world] if world == "paper" else WORLDS[world].with_arbitrary_words(rng)
    return list(islice(demonstrations(chosen, rng, wrong_smiles, able), count))


def as_file(dialogs: Sequence[Demonstration]) -> str:
    return "\n\n".join(dialog.text for dialog in dialogs) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Print simulated demonstration dialogs.")
    parser.add_argument("count", type=int)
    parser.add_argument("--world", choices=WORLDS, default="paper")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--wrong-smiles", type=float, default=0, metavar="SHARE")
    parser.add_argument("--able", type=float, default=0, metavar="SHARE", help="right at once")
    print(as_file(simulate(**vars(parser.parse_args()))), end="")


if __name__ == "__main__":
    main()
