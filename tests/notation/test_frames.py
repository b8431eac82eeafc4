import pytest

from illocute.errors import IllocuteError
from illocute.notation import Frames
from illocute.terms import ANY, Atom, term


def test_expanding_pads_and_wraps_once(frames):
    expanded = frames.expand(term("wants", [term("atrans", "ann", "bob", "gum")]))
    assert str(expanded) == "wants([atrans(ann,bob,p_obj(gum,unknown,unknown,unknown),unknown)])"
    assert frames.expand(expanded) == expanded


def test_without_padding_another_arity_is_another_term(frames):
    short = term("atrans", "ann", "bob", "gum")
    assert frames.expand(short, pad=False) == short
    wrapped = frames.expand(term("use", "ann", "gum"), ANY, pad=False)
    assert str(wrapped) == "use(ann,p_obj(gum,_,_,_))"


def test_an_unknown_object_is_not_an_object_of_unknown_type(frames):
    assert str(frames.expand(term("use", "ann"))) == "use(ann,unknown)"


def test_a_frame_that_holds_itself_does_not_grow():
    frames = Frames().declare(term("slots", term("box", term(":", "inside", "box"))))
    assert frames.expand(term("box", "ball")) == term("box", "ball")


def test_roles_and_kinds(frames):
    assert frames.roles(term("use", "ann", 1)) == {"actor": "ann", "object": 1}
    assert frames.kind(term("use", "ann", 1)) == "plan"
    assert frames.kind(term("p_obj", 1, 2, 3, 4)) is None
    assert frames.roles(term("use", "ann")) is frames.roles(3) is None


def test_declaring_leaves_the_old_frames_alone():
    empty = Frames()
    declared = empty.declare(term("slots", "act", "stop"))
    assert (empty.kind(Atom("stop")), declared.kind(Atom("stop"))) == (None, "act")
    assert declared.declare(term("slots", "act", "stop")) == declared


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        (term("slots", 3), "does not declare a frame"),
        (term("slots", term("a", 1)), "1 is not a slot's name"),
        (term("slots", term("a", "b", "b")), "two slots called b"),
        (term("slots", "act", term("a", "type")), "its type slot is its name"),
        (term("slots", term("use", "who")), "use already has other slots"),
    ],
)
def test_bad_declarations(frames, directive, message):
    with pytest.raises(IllocuteError, match=message):
        frames.declare(directive)
