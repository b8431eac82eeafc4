"""Every example in the manual runs, in the order of its page.

A block with a title is a file. `pycon` is a doctest. `console` holds commands and their output, and
`repl` entries and theirs. `...` stands for any text. An `sh` block only shows a command.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"\n]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def check(command, expected, given=""):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = command.replace("scripts/run", "illocute").replace("scripts/", f"{ROOT}/scripts/")
    found = subprocess.run(
        ["sh", "-c", f"exec 2>&1; {command}"],
        input=given,
        capture_output=True,
        text=True,
        env=os.environ | {"PATH": path},
    ).stdout
    assert doctest.OutputChecker().check_output(expected, found, LOOSELY), f"{command}\n{found}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, here):
    names, runner = {}, doctest.DocTestRunner(optionflags=LOOSELY)
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (here / title).write_text(text, encoding="utf-8")
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs
        elif language == "console":
            for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                check(command, output)
        elif language == "repl":
            command, _, session = text.partition("\n")
            typed = re.compile(r"^(?:illocute>| +\.\.\.) (.*\n)", re.MULTILINE)
            check(command[2:], typed.sub("", session), "".join(typed.findall(session)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!http)([^)#]+)[^)]*\)", BLOCK.sub("", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []
