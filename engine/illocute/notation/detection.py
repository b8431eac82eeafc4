"""Telling the notations apart, and all of them from English, without parsing."""

import re
from typing import Literal

Notation = Literal["prolog", "cd", "ap", "norms", "pddl", "english"]

_COMMENTS = re.compile(r"(?:\s+|[%;][^\n]*|/\*(?s:.*?)\*/)*+")
_WEIGHT = re.compile(r"(?:\[[^\]]*\]|[0-9.]+)\s*::\s*|:-\s*(?=[A-Z]+\b)")
# An apostrophe inside a word, as in "can't" or `?h'`, opens nothing.
_QUOTED = re.compile(r"""(?<![\w?])'(?:[^'\\]|''|\\.)*+'|"(?:[^"\\]|\\.)*+"|0'\\?.|%[^\n]*""")
_CALL = re.compile(r"(?:\\\+|[¬~]|\s)*+([^\W\d_][\w-]*+)([ \t]*)\(")
_WORD_OPERATOR = re.compile(r"\b(?:is|mod|rem|div|rdiv|xor|divmod|tdiv|as|tnot)\b")
_ADJACENT = re.compile(r"[\w)\]]['’]*\s+\??\w|\w['’]\w")
_LOGIC = re.compile(r"[∧∨¬⇒&]|=>\s*\[")
_QUERY_VARIABLE = re.compile(r"(?<![\w)])\?[^\W\d]")
_LISP = re.compile(
    r"""\(\s*(?: <-\s | ← | :-\s
               | [-+*/<>=\\]+\s+[^\s,)]+\s+[^\s,)]
               | [^\W\d]\w*+(?:-\w+)++\s*[()]
               | [^\W\d][\w-]*+\s*\)
               | [^\W\d][\w-]*+\s+(?:[(\[]|\*\w[\w-]*\*|-[0-9]))""",
    re.VERBOSE,
)
_PDDL = re.compile(r"\(\s*define\s*\(\s*(?:domain|problem)\b", re.IGNORECASE)
_PROLOG = re.compile(r"\w\(|=|:-|::|\\\+|->|\A\[|[\w)]\s*@?[<>]\s*[-\w(]|_")
_ARITHMETIC = re.compile(
    r"(?:\A|[,(;])\s*(?:[A-HJ-Z][0-9]*\s+is\b|\w+\s+is\s.*(?:[*/+(^]|[0-9]\s*-|\s-|\bmod\b))"
)


def detect_formal(text: str) -> Notation:
    """The notation of text that is known not to be English."""
    found = detect(text)
    return "prolog" if found == "english" else found


def detect(text: str) -> Notation:
    """The notation of an utterance, a goal or a clause, mostly by its first token."""
    text = text[_COMMENTS.match(text).end() :].rstrip()  # type: ignore[union-attr]
    if weight := _WEIGHT.match(text):
        return detect_formal(text[weight.end() :].replace("::", " "))
    if "'" in text or '"' in text or "%" in text:
        masked = _QUOTED.sub(lambda found: "" if found[0][0] == "%" else "q", text).rstrip()
        if text[0] == '"' and masked.rstrip(".?!") == "q":
            return "english"
        text = masked
    if text.startswith("("):
        return _parenthesised(text)
    if call := _CALL.match(text):
        name, gap = call.groups()
        if (
            not gap
            or _is_prefix(name)
            or (
                text.rstrip(".")[-1] == ")"
                and not _is_prose(text)
                and (len(name) > 1 and name.isupper() or "," in text)
            )
        ):
            return _by_functor(name, text)
    if text.startswith(("¬", "~")):
        return "norms"
    if _QUERY_VARIABLE.match(text):
        return "ap"
    if _is_prolog(text):
        return "norms" if _LOGIC.search(text) else "prolog"
    return "norms" if re.search("[∧⇒]|=>", text) else "english"


def _is_prefix(name: str) -> bool:
    return re.fullmatch("(?:[SH][BW])+|S-[A-Z-]+", name) is not None


def _is_prose(text: str) -> bool:
    """Whether two words stand side by side, which no infix notation allows."""
    return _ADJACENT.search(_WORD_OPERATOR.sub("+", text)) is not None


def _by_functor(name: str, text: str) -> Notation:
    if "-" in name or name[:2].isupper():
        return "ap" if name[0].isupper() else "prolog"
    if _QUERY_VARIABLE.search(text):
        return "ap"
    return "norms" if name[0].isupper() or text[0] == "~" or _LOGIC.search(text) else "prolog"


def _parenthesised(text: str) -> Notation:
    if _PDDL.match(text):
        return "pddl"
    if re.match(r"\([^()]*\)[\s,]*[^\W\d]+(?:[\s.?!]|\Z)", text) and not _ARITHMETIC.search(text):
        return "english"  # "(Please) pass the salt"
    is_lisp = _LISP.match(text) or _QUERY_VARIABLE.search(text) or _is_prose(text)
    return "cd" if is_lisp else "prolog"


def _is_prolog(text: str) -> bool:
    if re.fullmatch(r"[^\W\d]\w*\.?", text):
        return not text[0].isupper()
    if text.startswith((":-", "?-", "\\+")):
        return True
    if _is_prose(text) or text.endswith("?"):
        return False
    return bool(
        _PROLOG.search(text) or _ARITHMETIC.search(text) or re.fullmatch(r"\w+\s*;\s*\w+\.?", text)
    )
