"""A rule's name and meaning, from the comment that its author put with it."""

import re

from illocute.prolog.module import Source

_COMMENT = re.compile(r"\s*[%;]+\s*(.*?)\s*$")
_NAMED = re.compile(r"([a-z][\w-]*):\s*(.*)")
_TRAILING = re.compile(r".*[%;]\s*([a-z][\w-]*) rule\s*$")
_LONGEST_COMMENT = 4


def label(source: Source, line: int) -> tuple[str, str]:
    """`% name: meaning` above a clause gives both. Any other comment there is its meaning."""
    if not 0 < line <= len(source.lines):
        return "", ""
    above: list[str] = []
    for text in reversed(source.lines[max(0, line - 1 - _LONGEST_COMMENT) : line - 1]):
        if not (comment := _COMMENT.match(text)):
            break
        if found := _NAMED.fullmatch(comment[1]):
            return found[1].replace("-", "_"), " ".join([found[2], *above]).strip()
        above.insert(0, comment[1])
    trailing = _TRAILING.match(source.lines[line - 1])
    return trailing[1].replace("-", "_") if trailing else "", above[0] if len(above) == 1 else ""
