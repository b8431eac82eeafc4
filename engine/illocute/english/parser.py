"""The cheapest ways through a sentence's choices that the Lark grammar accepts."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from importlib.resources import files
from typing import Any, cast

from lark import Lark
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from illocute.english.builder import Builder
from illocute.english.choices import Choice, Word
from illocute.english.syntax import Sentence

# Only the cheapest ways to reach a word are followed, so the work is linear in the sentence.
_WAYS_PER_WORD = 60
_HOSTS = frozenset({"VERB", "CLAUSAL", "CAUSATIVE", "REPORTING", "MODAL", "AUXILIARY"}) | {
    "FRAGMENT",
    "FORMULA",
    "SUGGESTION",
}
_END = Choice(0, (Word("$END"),))

_MAX_STACKS = 20_000
# A rival parse costs at most this much more than the best, and finds other verbs in the words.
_MARGIN = 1
_MOST_PARSES = 3
_FORMS = frozenset({"_BASE", "_TENSED"})

# A linked list, so that alternatives share what they have in common.
type _Path = "tuple[Choice, _Path] | None"
# Some words, and the tokens that they were read from.
type _Step = tuple[tuple[Word, ...], int, int]


class Stuck(Exception):
    """No parse. `position` is that of the first token that nothing could read."""

    def __init__(self, position: int) -> None:
        self.position = position


class _NoLexer(Lexer):
    """The search chooses the terminals, and reads Lark's table itself."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, _text: Any) -> Iterator[Any]:  # type: ignore[override]
        return iter(())


class _Grammar:
    """Lark's parser, and its LALR table in a form that is quick to try words against."""

    def __init__(self) -> None:
        text = files("illocute.grammars").joinpath("english.lark").read_text(encoding="utf-8")
        lark = Lark(text, parser="lalr", lexer=_NoLexer, transformer=Builder())
        self.configuration = configuration = lark.parse_interactive("").parser_state.parse_conf
        self._bottom, self.stacks = _Stack(self, configuration.start_state), 0
        # A shift is the next state. A reduction is how many states to drop, the rule's name, and
        # what builds its value.
        self.table: dict[int, dict[str, Any]] = {
            state: {
                str(symbol): to
                if action is Shift
                else (len(to.expansion), str(to.origin.name), configuration.callbacks[to])
                for symbol, (action, to) in actions.items()
            }
            for state, actions in configuration.states.items()
        }

    def bottom(self) -> _Stack:
        if self.stacks > _MAX_STACKS:
            self._bottom, self.stacks = _Stack(self, self.configuration.start_state), 0
        return self._bottom


class _Stack(dict[str, "_Stack | None"]):
    """A stack of the parser's states. It maps each terminal to the stack after it, or to None.

    Sentences mostly pass through the same stacks, so each is made once and keeps what it has found.
    """

    __slots__ = ("_above", "_below", "_grammar", "_state")

    def __init__(self, grammar: _Grammar, state: int, below: _Stack | None = None) -> None:
        self._grammar, self._state = grammar, state
        self._below = self if below is None else below
        self._above: dict[int, _Stack] = {}
        self[""] = self  # The grammar never sees an aside.

    def __missing__(self, terminal: str) -> _Stack | None:
        found = self[terminal] = self._after(terminal)
        return found

    def _after(self, terminal: str) -> _Stack | None:
        stack, table = self, self._grammar.table
        while type(action := table[stack._state].get(terminal)) is tuple:
            size, name, _ = action
            for _ in range(size):
                stack = stack._below
            stack = stack._pushed(table[stack._state][name])
            if terminal == "$END" and stack._state == self._grammar.configuration.end_state:
                return stack
        return None if action is None else stack._pushed(action)

    def _pushed(self, state: int) -> _Stack:
        if state not in self._above:
            self._grammar.stacks += 1
            self._above.setdefault(state, _Stack(self._grammar, state, self))
        return self._above[state]


_grammar = cache(_Grammar)


def parses(columns: Sequence[Sequence[Choice]]) -> Iterator[tuple[int, tuple[Sentence, ...]]]:
    """The cost and the sentences of the best parse and its rivals, given each token's choices."""
    grammar = _grammar()
    seen = set()
    for cost, path in _search(grammar, [*columns, [_END]]):
        steps = _steps(path, len(columns))
        verbs = tuple((end, read[0].type) for read, _, end in steps if read[0].type in _FORMS)
        if verbs not in seen:
            seen.add(verbs)
            yield cost, _built(grammar, steps)
        if len(seen) == _MOST_PARSES:
            return


def _built(grammar: _Grammar, steps: list[_Step]) -> tuple[Sentence, ...]:
    words = [Word(*word[:-1], range(start, end)) for read, start, end in steps for word in read]
    table, end = grammar.table, grammar.configuration.end_state
    states, values = [grammar.configuration.start_state], list[Any]()
    for word in (*_with_asides(words), *_END.words):
        while type(action := table[states[-1]][word.type]) is tuple:
            size, name, build = action
            first = len(values) - size
            values[first:] = [build(values[first:])]
            states[first + 1 :] = [table[states[first]][name]]
            if word.type == "$END" and states[-1] == end:
                return cast("tuple[Sentence, ...]", values[0])
        states.append(action)
        values.append(word)
    raise AssertionError("the search has already taken these words through the table")


def _search(grammar: _Grammar, columns: Sequence[Sequence[Choice]]) -> Iterator[tuple[int, _Path]]:
    """Dijkstra's algorithm over (position, stack), going depth first among equal costs."""
    # A parse that needs a far-fetched choice for most words has found sense in nonsense.
    ceiling, is_stuck = 10 + len(columns), True
    seen: list[set[int]] = [set() for _ in columns]
    pending: list[tuple[int, int, int, _Stack, Choice, _Path]]
    pending, order = [(0, 0, 0, grammar.bottom(), Choice(0, (), 0), None)], 0
    while pending and pending[0][0] <= ceiling:
        cost, _, position, stack, choice, path = heappop(pending)
        if choice is _END:
            ceiling, is_stuck = min(ceiling, cost + _MARGIN), False
            yield cost, path
            continue
        position += choice.length
        if len(reached := seen[position]) >= _WAYS_PER_WORD or id(stack) in reached:
            continue
        reached.add(id(stack))
        path = (choice, path)
        for choice in reversed(columns[position]):
            extra, words, _ = choice
            after: Any = stack
            for word in words:
                if (after := after[word.type]) is None:
                    break
            else:
                if cost + extra <= ceiling:
                    order -= 1
                    heappush(pending, (cost + extra, order, position, after, choice, path))
    if is_stuck:
        raise Stuck(max(position for position, reached in enumerate(seen) if reached))


def _steps(path: _Path, end: int) -> list[_Step]:
    steps = []
    while path:
        (_, words, length), path = path
        if words:
            steps.append((words, end - length, end))
        end -= length
    return steps[::-1]


def _with_asides(words: list[Word]) -> list[Word]:
    """Give each aside to the verb just after it, or else to the nearest one in its sentence."""
    kept: list[Word] = []
    waiting: tuple[Word, ...] = ()
    host = None
    for word in [*words, Word("STOP", ".")]:
        if not word.type:
            waiting += (word,)
            continue
        if word.type in _HOSTS:
            host = len(kept)
            if waiting:
                word, waiting = word._replace(asides=waiting), ()
        elif host is not None and (word.text or word.type == "LINK"):
            if waiting:
                kept[host], waiting = kept[host]._replace(asides=kept[host].asides + waiting), ()
            if word.type in ("LINK", "STOP", "AND_BASE"):
                host = None
        kept.append(word)
    return kept[:-1]
