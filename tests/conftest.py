import subprocess
import sys

import pytest

from illocute import KnowledgeBase


@pytest.fixture
def rules():
    """Makes a knowledge base from Prolog text."""

    def make(text, **options):
        kb = KnowledgeBase(**options)
        kb.add(text)
        return kb

    return make


@pytest.fixture(scope="session")
def dialogue():
    """Shared, so a test must not edit it or give it evidence."""
    return KnowledgeBase("dialogue")


@pytest.fixture(scope="session")
def robot():
    return KnowledgeBase("robot")


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path


@pytest.fixture
def stock():
    """The distinct solutions of a goal in stock SWI-Prolog, as text."""

    def ask(path, goal, template="X"):
        script = (
            f"use_module(library(solution_sequences)), forall(distinct({template}, ({goal})), "
            f"(write_canonical({template}), nl))"
        )
        done = subprocess.run(
            ["swipl", "-q", "-g", script, "-t", "halt", str(path)],
            capture_output=True,
            text=True,
            timeout=20,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    return ask


@pytest.fixture
def python():
    """Runs a program in a process of its own."""

    def run(program, **options):
        command = [sys.executable, "-c", program]
        return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)

    return run
