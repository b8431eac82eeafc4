"""The marks in an exported file that let illocute read back what stock Prolog must skip."""

import re

from illocute.notation import Notation

HEADER = "% Exported by illocute."
DIRECTIVE = "% illocute: "
NORM = "% norm: "
BEGIN_PLAIN = "% Only for plain Prolog:"
END_PLAIN = "% End of the part for plain Prolog."

_INTERVAL = re.compile(r"% (\[[-\d.e, ]+\] ::)\n")


def restore(text: str, notation: Notation) -> list[tuple[str, Notation]]:
    """The texts to load for a file. Lines keep their numbers."""
    if notation != "prolog" or not text.startswith(HEADER):
        return [(text, notation)]
    rules, norms, plain = [], [], False
    for line in text.split("\n"):
        norms.append(line.removeprefix(NORM) if line.startswith(NORM) else "")
        plain = line == BEGIN_PLAIN or (plain and line != END_PLAIN)
        rules.append("" if plain else line.removeprefix(DIRECTIVE))
    parts: list[tuple[str, Notation]] = [(_INTERVAL.sub("\\1\n", "\n".join(rules)), "prolog")]
    return [*parts, ("\n".join(norms), "norms")] if any(norms) else parts
