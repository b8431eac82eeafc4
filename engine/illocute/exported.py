"""The marks in an exported file that let illocute read back what stock Prolog must skip."""

import re

from illocute.notation import Notation

HEADER = "% Exported by illocute, format 1."
HIDDEN = "%: "
NORM = "%norm "
BEGIN_PLAIN = "%< for plain Prolog"
END_PLAIN = "%>"

INTERVAL = re.compile(r"(?m)^% (\[[-\d.e, ]+\] ::)$")


def restore(text: str, notation: Notation) -> list[tuple[str, Notation]]:
    """The texts to load for a file. Lines keep their numbers."""
    if notation != "prolog" or not text.startswith(HEADER):
        return [(text, notation)]
    rules, norms, plain = [], [], False
    for line in text.split("\n"):
        norms.append(line.removeprefix(NORM) if line.startswith(NORM) else "")
        plain = line == BEGIN_PLAIN or (plain and line != END_PLAIN)
        rules.append("" if plain else line.removeprefix(HIDDEN))
    parts: list[tuple[str, Notation]] = [(INTERVAL.sub("\\1", "\n".join(rules)), "prolog")]
    return [*parts, ("\n".join(norms), "norms")] if any(norms) else parts
