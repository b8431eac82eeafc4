"""What else may be said in the same breath as a request, and leave it standing.

A reason, a description, a courtesy or another request may. Anything else could be a condition, a
threat, a report or a change of mind, so its words are strays of every other sentence.
"""

from illocute.english.lexicon import Lexicon
from illocute.english.syntax import (
    Node,
    Noun,
    Sentence,
    Verb,
    innermost,
    is_denied,
    series,
    words_of,
)


def with_strays(sentences: list[Sentence], lexicon: Lexicon) -> list[Sentence]:
    contested = _contested(sentences, lexicon)
    if len(sentences) == 1 and not contested:
        return sentences
    # What joins each sentence to its neighbours. A speech recognizer's join is "".
    links = [".", *(each.link.text if each.link else "." for each in sentences[1:]), "."]
    odd = [
        sentence
        for at, sentence in enumerate(sentences)
        if not _is_harmless(sentence, links[at] if at else None, links[at + 1], lexicon)
        or (links[at] == "" and sentence.mood != "imperative" and _is_bare(sentences[at - 1]))
    ]
    return [
        each._replace(strays=(*each.strays, *contested, *(o for o in odd if o is not each)))
        for each in sentences
    ]


def _is_bare(sentence: Sentence) -> bool:
    """Whether it is a lone verb, which the words after it may complete: "say hello"."""
    verb = sentence.clause.verb
    return sentence.mood == "imperative" and not (verb.phrases or verb.tail or verb.joined)


def _has_object(verb: Verb) -> bool:
    return any(word is None for word, _ in verb.phrases)


def _is_harmless(sentence: Sentence, before: str | None, after: str, lexicon: Lexicon) -> bool:
    """`before` is None for the first sentence."""
    subject, verb, _ = sentence.clause
    said = [word.meaning for word in words_of(sentence.clause) if word.meaning]
    is_run_on = "" in (before, after)
    match sentence.mood:
        case "imperative" | "suggestion":
            is_later = before is not None and ("first" in said or "beforehand" in said)
            # The "work" of "time off work" starts no command.
            is_noun = before == "" and verb.word.text in lexicon.nouns and not _has_object(verb)
            is_noun &= not lexicon.is_a(verb.word.text, "whole")
            return not is_later and not is_noun and not lexicon.is_a(verb.word.meaning, "supposing")
        case "formula":
            return before is None or verb.word.meaning != "no"
        case "fragment":
            is_praise = all(lexicon.is_a(word, "welcome") for word in said)
            return is_praise or ("please" in said and {before or ".", after} <= {".", "?"})
        case "question_yn" | "question_wh":
            is_asked = subject is not None and subject.head.meaning in ("hearer", "speaker")
            is_request = is_asked and lexicon.is_a(verb.word.text, "modal")
            is_apart = not is_run_on and after not in ("and", "or")
            return (is_request or is_apart) and not _reports(verb, lexicon)
        case "stmt":
            return _is_reason(sentence, before, after, lexicon)
    return False


def _is_reason(sentence: Sentence, before: str | None, after: str, lexicon: Lexicon) -> bool:
    subject, verb, _ = sentence.clause
    assert subject is not None
    said = {word.meaning for word in words_of(sentence.clause)}
    is_mine = subject.head.meaning in ("speaker", "we")
    is_attitude = any(lexicon.is_a(word, "attitude") for word in said)
    if _reports(verb, lexicon) or any(word.kind != "reason" for word, _ in sentence.subordinates):
        return False
    if is_mine and is_attitude:
        return before is None or not (is_denied(verb) or "no" in said)
    if before in ("and", "but", "then", "and_then"):
        return False
    if "" in (before, after):
        is_state = lexicon.is_a(verb.word.meaning, "state") and not verb.tail
        return is_state and verb.word.kind == "present" and _is_subject(subject)
    # "And then he goes, open the door", or "She was like, open the door".
    introduces = not verb.tail and all(word and word.text == "like" for word, _ in verb.phrases)
    return is_mine or after in (".", "?") or not introduces


def _is_subject(noun: Noun) -> bool:
    """Whether it surely starts a sentence, as "it" and "the mug" do, and "me" and "mug" do not."""
    if noun.head.type == "NOUN":
        return bool(noun.before)
    return noun.head.text not in ("me", "us", "him", "them")


def _reports(verb: Verb, lexicon: Lexicon) -> bool:
    verbs = (word for word in words_of(verb) if word.type in ("VERB", "CLAUSAL", "REPORTING"))
    return any(
        word.meaning != "be" and word.kind != "base" and lexicon.is_a(word.meaning, "reporting")
        for word in verbs
    )


def _contested(sentences: list[Sentence], lexicon: Lexicon) -> list[Node]:
    """The prohibitions that may take back part of a request: "Shut them all. Don't shut mine." """
    verbs = [verb for each in sentences for verb in series(innermost(each.clause.verb))]
    if len(verbs) == 1:
        return []
    denied = [innermost(verb) for verb in verbs if verb.negated or innermost(verb).negated]
    return [
        ban._replace(joined=None)
        for ban in denied
        for verb in verbs
        if verb.word.meaning == ban.word.meaning
        and not verb.negated
        and _overlap(verb, ban, lexicon)
    ]


def _overlap(asked: Verb, banned: Verb, lexicon: Lexicon) -> bool:
    """Only two different things, each named in the singular, are surely apart."""
    heads = [
        [noun.head for _, noun in verb.phrases if noun and noun.head.text not in ("me", "us")][:1]
        for verb in (asked, banned)
    ]
    match heads:
        case [[one], [other]] if one.type == other.type == "NOUN":
            return one.text == other.text or lexicon.singular(one.text) != one.text
    return True
