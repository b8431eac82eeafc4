"""Telling the notations apart, and all of them from English, without parsing."""

import re
from typing import Literal

type Notation = Literal["prolog", "cd", "ap", "norms", "pddl", "english"]

# Comments and an interval may come before the token that decides.
_PREAMBLE = re.compile(
    r"(?:\s++|[%;][^\n]*+|/\*(?s:.*?)\*/)*+(?P<weight>(?:\[[^\]]*+\]|[0-9.]++)\s*+::\s*+)?"
)
# An apostrophe inside a word, as in "can't" or ?h', opens nothing.
_QUOTED = re.compile(
    r"""(?<![\w?])'(?:[^'\\]|''|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|\b0'\\?.|(?<![0-9])%[^\n]*"""
)
_CALL = re.compile(r"(?:\\\+|[¬~\s])*+([^\W\d_][\w-]*+)([ \t]*+)\(")
is_plainly_prolog = re.compile(r"[a-z]\w*+\([\w(), .]*+", re.ASCII).fullmatch
_ONLY_AP = re.compile(r"(?:[SH][BW])+|S-[A-Z-]+")
_QUERY_VARIABLE = re.compile(r"(?<![\w)])\?[^\W\d]")
_ONLY_NORMS = re.compile(r"[∧∨¬⇒&]|=>\s*+\[|\A(?:stmt|question_\w+)\(.*,\s*+\{[^{}]*+\}\s*+\)\.?\Z")
_WORD_OPERATOR = re.compile(r"\b(?:is|mod|rem|div|rdiv|xor|divmod|tdiv|as|tnot)\b")
_SIDE_BY_SIDE = re.compile(r"[\w)\]]['’]?\s++\??\w|\w['’]\w")
_ASIDE = re.compile(r"\([\w\s]*+\)[\s,]*+(?!is\b)[^\W\d]++(?!\()")
_PDDL = re.compile(r"\(\s*+define\s*+\(\s*+(?:domain|problem)\b", re.IGNORECASE)
_LISP = re.compile(
    r"""\(\s*+(?: <- | ← | :-\s
                | [-+*/<>=\\]++ \s++ [^\s,)]++ \s++ [^\s,)]    # (< 1 2)
                | [^\W\d]\w*+ (?:-\w++)++ \s*+ [()]            # (is-raining)
                | [A-Z]\w*+ \s*+ [()]                          # (RAIN)
                | [^\W\d][\w-]*+ \s++ (?: [(\[] | \*[\w-]++\* | -[0-9] ) )""",
    re.VERBOSE,
)
_ATOM = re.compile(r"[^\W\d]\w*+\.?")
_PROLOG_SIGN = re.compile(r"\w\(|[=_]|:-|::|\\\+|->|\A\[|[\w)]\s*+@?[<>]\s*+[-\w(]|\A\w++\s*+;")
# "It is 5" is English, and "X is 5" and "Sum is 2 + 3" are not.
_ARITHMETIC = re.compile(
    r"\b[A-HJ-Z][0-9]*+\s++is\b|\bis\s[^,]{0,80}?(?:[*+^]|[0-9A-Z]\s*+[-/]|\s[-/]|\bmod\b)"
)
is_surely_formal = re.compile(
    r"""\A \W*+ [\w-]*+ \( [^()]*+ (?: [(,] | \Z )    # A call that nests, lists or breaks off
      | \A [a-z]\w*+ \( .* \) \.? \Z                   # Any other call, by itself
      | :- | :: | => | \A \s*+ [\[{]""",
    re.VERBOSE,
).search
_CALL_IN_PROSE = re.compile(r"[^\W\d]++\([^\W\d]*+\)\s++[^\W\d]++(?![\w(])")


def detect(text: str) -> Notation:
    """The notation of an utterance, a goal or a clause, mostly by its first token."""
    if is_plainly_prolog(text):
        return "prolog"
    preamble = _PREAMBLE.match(text)
    assert preamble, "the pattern matches the empty text"
    found = _detect(text[preamble.end() :].rstrip())
    return "prolog" if found == "english" and preamble["weight"] else found


def detect_formal(text: str) -> Notation:
    """The notation of text that is known not to be English."""
    found = detect(text)
    return "prolog" if found == "english" else found


def _detect(text: str) -> Notation:
    if "'" in text or '"' in text or "%" in text:
        opening = text[0]
        text = _QUOTED.sub(lambda found: "" if found[0][0] == "%" else "q", text).rstrip()
        if opening == '"' and text.rstrip(".?!") == "q":
            return "english"
    if _CALL_IN_PROSE.match(text) and _is_prose(text):  # "Mug(s) please"
        return "english"
    if text.startswith("("):
        return _parenthesised(text)
    if (call := _CALL.match(text)) and (not call[2] or _is_spaced_call(call[1], text)):
        return _by_functor(call[1], text)
    if _QUERY_VARIABLE.match(text):
        return "ap"
    if text.startswith(("¬", "~")) or "⇒" in text or "∧" in text:
        return "norms"
    if _is_prolog(text):
        return "norms" if _is_norm(text) else "prolog"
    return "norms" if "=>[" in text.replace(" ", "") else "english"


def _is_norm(text: str) -> bool:
    # Looking for each sign first is many times quicker on a large file of facts.
    has_sign = any(sign in text for sign in ("∧", "∨", "¬", "⇒", "&", "=>", "{"))
    return has_sign and _ONLY_NORMS.search(text) is not None


def _is_prose(text: str) -> bool:
    """Whether two words stand side by side, which no notation with operators allows."""
    return _SIDE_BY_SIDE.search(_WORD_OPERATOR.sub("+", text)) is not None


def _is_spaced_call(name: str, text: str) -> bool:
    """Whether this is `POSSESS (H, MATCH)`, and not "Salt (please)"."""
    if _ONLY_AP.fullmatch(name):
        return True
    is_closed = text.rstrip(".").endswith(")") and not _is_prose(text)
    return is_closed and ("," in text or (len(name) > 1 and name.isupper()))


def _by_functor(name: str, text: str) -> Notation:
    if name[:2].isupper() or ("?" in text and _QUERY_VARIABLE.search(text)):
        return "ap"
    return "norms" if name[0].isupper() or text[0] == "~" or _is_norm(text) else "prolog"


def _parenthesised(text: str) -> Notation:
    if _PDDL.match(text):
        return "pddl"
    if _ASIDE.match(text):
        return "english"
    is_lisp = _LISP.match(text) or _QUERY_VARIABLE.search(text) or _is_prose(text)
    return "cd" if is_lisp else "prolog"


def _is_prolog(text: str) -> bool:
    if _ATOM.fullmatch(text):
        return not text[0].isupper()
    if text.startswith((":-", "?-", "\\+")):
        return True
    if text.endswith("?") or _is_prose(text):
        return False
    return bool(_PROLOG_SIGN.search(text) or _ARITHMETIC.search(text))
