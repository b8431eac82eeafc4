import pytest

from illocute.notation import Frames, read_program
from illocute.terms import Compound

SLOTS = """
(:- slots (s-request speaker hearer act))
(:- slots (request speaker hearer act))
(:- slots act (informif actor to state))
(:- slots act (atrans actor to object:p-obj from))
(:- slots state (possess actor object:p-obj))
(:- slots plan (use actor object:p-obj))
(:- slots (p-obj type owner loc value))
"""


def _load(text, notation, frames):
    """Read a file as the loader does, acting on each slots directive."""
    statements = []
    for statement in read_program(text, notation, "file", lambda: frames):  # noqa: B023
        statements.append(statement)
        match statement.content:
            case Compound(":-", (Compound("slots") as declaration,)):
                frames = frames.declare(declaration)
    return statements, frames


@pytest.fixture(scope="session")
def frames():
    return _load(SLOTS, "cd", Frames())[1]


@pytest.fixture(scope="session")
def load(frames):
    return lambda text, notation, known=frames: _load(text, notation, known)[0]


@pytest.fixture(scope="session")
def clauses(load, frames):
    def read(text, notation, known=frames):
        return [str(statement.content) for statement in load(text, notation, known)]

    return read
