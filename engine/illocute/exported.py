"""The marks in an exported file that let illocute read back what stock Prolog must skip."""

import re
from contextlib import suppress
from pathlib import Path
lazy import hashlib

from illocute.files import PathLike, read_text
from illocute.notation import Notation

_ANY_HEADER = "% Exported by illocute, format "
HEADER = _ANY_HEADER + "2."
GROUP = "%group "
_DIGEST = "%digest "
HIDDEN = "%: "
NORM = "%norm "
BEGIN_PLAIN = "%< for plain Prolog"
END_PLAIN = "%>"

INTERVAL = re.compile(r"(?m)^% (\[[-\d.e, ]+\] ::)$")


def restore(text: str, notation: Notation) -> list[tuple[str, Notation]]:
    """The texts to load for a file. Lines keep their numbers."""
    if notation != "prolog" or not text.startswith(_ANY_HEADER):
        return [(text, notation)]
    rules, norms, plain = [], [], False
    for line in text.split("\n"):
        norms.append(line.removeprefix(NORM) if line.startswith(NORM) else "")
        plain = line == BEGIN_PLAIN or (plain and line != END_PLAIN)
        rules.append("" if plain else line.removeprefix(HIDDEN))
    parts: list[tuple[str, Notation]] = [(INTERVAL.sub("\\1", "\n".join(rules)), "prolog")]
    return [*parts, ("\n".join(norms), "norms")] if any(norms) else parts


def sealed(text: str) -> str:
    """The text with a last line that tells whether it has been edited since."""
    return f"{text}{_DIGEST}{hashlib.sha256(text.encode()).hexdigest()}\n"


def saved_groups(source: PathLike) -> str:
    """The lines of compiled groups, if this is an exported file that nobody has edited."""
    text = getattr(source, "text", None)
    if text is None and (path := Path(source)).suffix == ".pl" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            text = read_text(path) if HEADER.encode() in file.read(len(HEADER) + 3) else None
    if not text or sealed(text.rpartition(_DIGEST)[0]) != text:
        return ""
    return "\n".join(re.findall(f"(?m)^{GROUP}(.*)", text))
