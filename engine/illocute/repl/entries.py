"""Where one entry ends, and whether it is a rule."""

import re

from illocute.notation import detect

_QUOTED = re.compile(r"""(?<!\w)'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|0'.|%.*""")
_UNFINISHED = re.compile(r"(?::-|-->|->|<-|=>|::|[,;&∧⇒]|\\\+|(?:=>|⇒)\s*\[[^\]]*\])\s*\Z")
_RULE = re.compile(r":-|-->|::|(?:=>|⇒)\s*\[|\A\(\s*(?:<-|←)|\s(?:<-|←)\s")
_VERB = re.compile(r"\s*:[a-z?]\S*")


def is_complete(entry: str) -> bool:
    """Whether its brackets balance and it ends in no operator. A blank line ends any entry."""
    verb = _VERB.match(entry)
    text = entry[verb.end() :] if verb else entry
    if not verb and detect(text) == "english":
        return True
    code = _QUOTED.sub("q", text)
    unclosed = sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
    return unclosed <= 0 and not _UNFINISHED.search(code)


def is_rule(entry: str) -> bool:
    """A rule cannot be a query, so typing one adds it."""
    outside = code = _QUOTED.sub("q", entry).strip()
    while (inner := re.sub(r"(?<!\A)\([^()]*\)", "", outside)) != outside:
        outside = inner
    return bool(code) and detect(entry) != "english" and _RULE.search(outside) is not None
