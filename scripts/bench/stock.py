"""A program in stock `swipl -O`, which is timed from inside."""

import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from illocute.terms import atom_text


class Stock:
    """Each goal's answers are the values of its variable X."""

    def __init__(self, program: Path, goals: Iterable[str], folder: Path) -> None:
        self._program = program
        with tempfile.NamedTemporaryFile("w", suffix=".pl", dir=folder, delete=False) as file:
            file.writelines(f"X-({goal}).\n" for goal in goals)
        self._goals = atom_text(file.name)

    def seconds(self) -> float:
        return float(self._run("seconds"))

    def answers(self) -> list[list[str]]:
        return [line.split("\t")[:-1] for line in self._run("answers").splitlines()]

    def _run(self, verb: str) -> str:
        load = f"load_files(user:{atom_text(str(self._program))}, [])"
        goals = ["-g", "style_check(-singleton)", "-g", load, "-g", f"stock:{verb}({self._goals})"]
        command = [
            "swipl",
            "-O",
            "-q",
            *goals,
            "-t",
            "halt",
            str(Path(__file__).with_suffix(".pl")),
        ]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout
