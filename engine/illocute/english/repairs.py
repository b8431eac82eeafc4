"""Self-repairs: "the red mug, no, the blue one" says what "the blue mug" says."""

from illocute.english.choices import Word
from illocute.english.lexicon import Lexicon
from illocute.english.parts import kinds, measure, regrouped
from illocute.english.syntax import (
    Clause,
    Noun,
    Phrase,
    Sentence,
    Verb,
    latest,
    with_verb,
    words_of,
)
from illocute.english.tokens import REPAIR

_NO = Sentence("formula", Clause(None, Verb(Word("FORMULA", "no", "no"))))


def repaired(sentences: tuple[Sentence, ...], lexicon: Lexicon) -> list[Sentence]:
    done: list[Sentence] = []
    for sentence in sentences:
        if _retracts(sentence):
            done = [_NO]
        elif done and _replaces(sentence):
            done.append(_mended(done.pop(), sentence, lexicon))
        else:
            done.append(sentence)
    return done


def _retracts(sentence: Sentence) -> bool:
    """ "Never mind" and a bare "don't" take back all that came before."""
    verb = sentence.clause.verb
    if sentence.mood == "formula":
        return verb.word.meaning == "retraction"
    return sentence.mood == "imperative" and verb.word.type == "MODAL" and not verb.tail


def _replaces(sentence: Sentence) -> bool:
    is_marked = sentence.link is not None and sentence.link.text == REPAIR
    return is_marked or any(word.meaning == "instead" for word in words_of(sentence))


def _mended(old: Sentence, new: Sentence, lexicon: Lexicon) -> Sentence:
    last, verb = latest(old.clause.verb), new.clause.verb
    if new.mood == "fragment" and old.mood != "formula":
        phrases = _with_phrases(last, verb, lexicon)
        if phrases is None:
            return old._replace(strays=(*old.strays, new))
        asides = (*last.word.asides, *verb.word.asides)
        mended = last._replace(word=last.word._replace(asides=asides), phrases=phrases)
        return with_verb(old, last, mended)
    # "Open the door, no, close it" must not lose the door.
    objects = [noun for word, noun in last.phrases if not word and noun and _is_thing(noun)]
    inner = latest(verb)
    if len(objects) == 1:
        phrases = tuple(
            Phrase(None, objects[0])
            if noun and not word and noun.head.text in ("it", "them")
            else Phrase(word, noun)
            for word, noun in inner.phrases
        )
        new = with_verb(new, inner, inner._replace(phrases=phrases))
    # How much of a series it takes back is left open. A condition or a name of address stays.
    words = list(words_of(old.clause))
    is_series = any(word.type == "AND_BASE" for word in words)
    strays = tuple(word for word in words if is_series or word.kind == "addressee")
    kept = new.subordinates or old.subordinates
    return new._replace(link=old.link, subordinates=kept, strays=strays)


def _with_phrases(old: Verb, new: Verb, lexicon: Lexicon) -> tuple[Phrase, ...] | None:
    """Each new phrase replaces the one that is most like it. None if that is not clear."""
    phrases, added = list(old.phrases if old.tail else regrouped(old, lexicon)[0]), []
    said = regrouped(new, lexicon)[0]
    for phrase in said:
        scores = [_likeness(each, phrase, lexicon) for each in phrases]
        best = max(scores, default=0)
        if not best:
            added.append(phrase)
        elif scores.count(best) > 1:
            return None
        else:
            at = scores.index(best)
            phrases[at] = _merged(phrases[at], phrase, lexicon)
    is_clear = len(added) < len(said) and not new.tail and (not added or added[0] is not said[0])
    return (*phrases, *added) if is_clear else None


def _likeness(old: Phrase, new: Phrase, lexicon: Lexicon) -> int:
    """Zero if the new phrase cannot stand for the old."""
    sort, other = _sort(old, lexicon), _sort(new, lexicon)
    if other == "number":
        return 2 * bool(old.noun and any(word.kind == "number" for word in words_of(old.noun)))
    if sort == "number" and other in ("distance", "angle", "time"):
        return 2
    if sort != other:
        return 0
    if sort != "thing" or not (old.noun and new.noun):
        return 3
    if not _is_thing(old.noun) and not {"person", "name"} & {*kinds(new.noun, lexicon)}:
        return 0
    if new.word and not (old.word and old.word.kind == new.word.kind):
        return 0
    is_same = new.noun.head.text in (old.noun.head.text, "one", "ones")
    is_alike = bool({*kinds(old.noun, lexicon)} & {*kinds(new.noun, lexicon)})
    is_described = bool(_properties(old.noun)) and bool(_properties(new.noun))
    return 1 + 2 * is_same + is_alike + is_described


def _sort(phrase: Phrase, lexicon: Lexicon) -> str:
    word, noun = phrase
    head = noun.head if noun else word
    assert head is not None
    if lexicon.is_a(head.text, "heading"):
        return "direction"
    if noun is None:
        return head.kind
    return "number" if head.kind == "number" else measure(noun, lexicon) or "thing"


def _merged(old: Phrase, new: Phrase, lexicon: Lexicon) -> Phrase:
    """The new phrase, with the preposition and the noun that it leaves to be understood."""
    noun = new.noun
    if noun is None or old.noun is None:
        return new
    if noun.head.kind == "number" and not noun.before and old.noun.head.kind != "number":
        before = tuple(noun.head if word.kind == "number" else word for word in old.noun.before)
        noun = old.noun._replace(before=before)
    elif noun.head.text in ("one", "ones") and old.noun.head.text not in lexicon.adjectives:
        noun = noun._replace(head=old.noun.head)
    elif noun.head.text in lexicon.adjectives and noun.head.text not in lexicon.nouns:
        noun = Noun(old.noun.head, (*noun.before, noun.head))
    return Phrase(new.word or old.word, noun)


def _is_thing(noun: Noun) -> bool:
    return noun.head.type == "NOUN" or noun.head.text in ("it", "them", "this", "that")


def _properties(noun: Noun) -> list[Word]:
    return [word for word in noun.before if word.type == "MODIFIER"]
