"""What each entry does. A verb's docstring is its help: what it takes, and what it does."""

import difflib
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator

from illocute import display
from illocute.dialogue.readings import Reading
from illocute.errors import IllocuteError, Place
from illocute.files import spare, write_text
from illocute.knowledge_base import KnowledgeBase
from illocute.norms import Norm
from illocute.notation import detect, write_rule, write_term
from illocute.repl.entries import is_rule
from illocute.repl.session import Session, Undo
from illocute.table_files import source_file
lazy from illocute.export import program

type Verb = Callable[[Session, str], Iterable[str]]
NOTATIONS = ("prolog", "cd", "ap", "norms")
_MOST_SHOWN = 50
_ALIASES = {
    "q": "quit",
    "exit": "quit",
    "h": "help",
    "?": "help",
    "why-not": "whynot",
    "why_not": "whynot",
    "timing": "time",
}


class Quit(Exception):
    """The user has asked to leave."""


def respond(session: Session, entry: str) -> Iterator[str]:
    text = entry.strip()
    if not text or (text.startswith("%") and "\n" not in text):
        return
    verb: Verb = add if is_rule(text) else ask
    if text.startswith(":") and not text.startswith(":-"):
        name, text = [*text[1:].split(maxsplit=1), "", ""][:2]
        if (name := _ALIASES.get(name, name)) not in VERBS:
            guess = difflib.get_close_matches(name, VERBS, 1)
            advice = f"did you mean :{guess[0]}?" if guess else ":help lists them"
            raise IllocuteError(f"there is no command :{name}; {advice}")
        verb = VERBS[name]
    start = time.perf_counter()
    lines = list(verb(session, text))
    elapsed = time.perf_counter() - start
    yield from lines
    if session.timing and verb is not timing:
        way = ", compiled" * any(r.compiled for r in session.results[:1] if verb is ask)
        yield f"({elapsed * 1e3:.2f} ms{way})"


def ask(session: Session, text: str) -> Iterator[str]:
    kb, context = session.kb, session.context
    text = text.removeprefix("?-").strip()
    session.asked, session.results, session.question = text, (), None
    if kb.as_goal(text, context) is text:
        session.results = answers = kb.query(text, context)
        yield from display.answer_lines(answers[:_MOST_SHOWN], numbered=True)
    else:
        session.results = readings = kb.interpret(text, context)
        yield from display.reading_lines(readings[:_MOST_SHOWN])
        if not readings and detect(text) == "prolog":
            kb.query(text, context)  # It may be a misspelt goal, whose error suggests a name.
        if readings:
            yield from display.remarks(kb, readings, context)
            decision = kb.decide(readings)
            if decision.kind == "ask" and readings[0].force != "partial_request":
                session.question = decision
                yield f"{decision.text} Answer with :confirm N."
    if len(session.results) > _MOST_SHOWN:
        yield f"and {len(session.results) - _MOST_SHOWN:,} more"
    if not session.results:
        yield "false; :whynot says why"


def add(session: Session, text: str) -> Iterator[str]:
    """CLAUSES: add facts and rules, in any notation"""
    session.edit("add", _needed(text, "a fact or a rule"))
    yield "added"


def remove(session: Session, text: str) -> Iterator[str]:
    """CLAUSES: remove facts and rules"""
    session.edit("remove", _needed(text, "a fact or a rule"))
    yield "removed"


def why(session: Session, number: str) -> Iterator[str]:
    """[N]: explain the last answer or reading, or the Nth"""
    yield session.result(number).why()


def proof(session: Session, number: str) -> Iterator[str]:
    """[N]: print its whole proof"""
    yield session.result(number).proof.text()


def whynot(session: Session, text: str) -> Iterator[str]:
    """[GOAL]: the nearest misses; an intent is tried on the last utterance"""
    kb, context = session.kb, session.context
    is_intent = text and session.asked and not kb.reasoner.can_call(kb.parse(text))
    if is_intent and kb.as_goal(session.asked, context) is not session.asked:
        yield str(kb.why_not_meant(session.asked, text, context))
    else:
        yield str(kb.why_not(_needed(text or session.asked, "a goal"), context))


def rule(session: Session, number: str) -> Iterator[str]:
    """[N]: the rule that its proof generalizes to, or the norm that weighed it"""
    result = session.result(number)
    found = [result.norm] if result.norm else session.kb.generalize(result.goal, result.context)
    for each in sorted(found, key=lambda each: -each.interval.belief)[:1]:
        notation = "norms" if isinstance(each, Norm) else session.notation
        yield write_rule(each, notation, session.kb.reasoner.frames)


def context(session: Session, text: str) -> Iterator[str]:
    """[FACTS | clear]: show the facts that hold for now, add to them, or drop them all"""
    if text:
        facts = () if text == "clear" else session.context + session.kb.reasoner.context(text)
        session.kb.query("true", facts)  # A fact that cannot be context is refused now.
        session.suppose(f"context {text}", tuple(dict.fromkeys(facts)))
    frames = session.kb.reasoner.frames
    shown = (write_term(fact, session.notation, frames) for fact in session.context)
    yield "context: " + (", ".join(shown) or "none")


def confirm(session: Session, number: str) -> Iterator[str]:
    """[N]: record that it was right"""
    result, question = session.result(number), session.question
    if question and result in question.readings:
        meant = question.readings.index(result)
        session.judge(f"confirm {result}", lambda kb, name: kb.clarify(question, meant, name))
    else:
        session.judge(f"confirm {result}", lambda kb, name: kb.confirm(result, name))
    yield from _weighed_again(session)


def correct(session: Session, text: str) -> Iterator[str]:
    """[N | TERM]: record that the first was wrong, and which was right"""
    wrong = session.result("")
    meant = session.result(text) if text.isdecimal() else text or None
    if meant is wrong:
        raise IllocuteError("name the one that was right, or use :confirm if the first was")
    session.judge(f"correct {wrong}", lambda kb, name: kb.correct(wrong, meant, name))
    yield from _weighed_again(session)


def learn(session: Session, path: str) -> Iterator[str]:
    """FILE: learn norms from a table of judgements"""
    file, told = _path(path), []

    def change(kb: KnowledgeBase) -> Undo:
        learned = kb.learn(file)
        told.append("already learned" if learned.skipped else display.many(len(learned), "norm"))
        return lambda: learned.rows and session.kb.withdraw(file)

    session.make(f"learn {file}", change)
    yield told[0]


def say(session: Session, text: str) -> Iterator[str]:
    """[N | INTENT]: ways to express a reading or an intent"""
    meant = session.result(text) if text.isdecimal() or not text else text
    if not isinstance(meant, str | Reading):
        raise IllocuteError("the last result is an answer, and only a reading can be expressed")
    ways = session.kb.express(meant, session.context)
    yield from display.expression_lines(ways) if ways else ["no way to say that"]


def undo(session: Session, _: str) -> Iterator[str]:
    """: take back the last edit, load, verdict or change of context"""
    yield f"undid: {session.undo()}"


def load(session: Session, text: str) -> Iterator[str]:
    """KB [COLUMN=TYPE]: load a file, a bundled knowledge base or [NAME=]TABLE"""
    source, *types = re.split(r"\s+(?=[^\s=]+=)", text)
    session.load(source_file(_path(source)), types)
    yield f"loaded {source}"


def reload(session: Session, _: str) -> Iterator[str]:
    """: read the files again, and keep this session's changes"""
    session.reload()
    yield "reloaded"


def save(session: Session, path: str) -> Iterator[str]:
    """FILE: write the whole knowledge base (.pl), or the learned norms (.norms)"""
    file = _output(session, path)
    if file.lower().endswith(".norms"):
        session.kb.learner.write(file)
    elif file.lower().endswith(".pl"):
        write_text(file, program(session.kb.reasoner, faithful=False))
    else:
        raise IllocuteError("the name must end in .pl or .norms", Place(file))
    yield f"wrote {file}"


def draw(session: Session, path: str) -> Iterator[str]:
    """FILE: draw the last proof, or else the predicates (.svg or .dot)"""
    session.kb.draw(file := _output(session, path), *session.results[:1])
    yield f"wrote {file}"


def check(session: Session, _: str) -> Iterable[str]:
    """: report likely mistakes in the rules"""
    return list(map(str, session.kb.check())) or ["no problems found"]


def notation(session: Session, name: str) -> Iterator[str]:
    """[NAME]: print rules and context as prolog, cd, ap or norms"""
    if name and name not in NOTATIONS:
        raise IllocuteError(f"{name} is not a notation: use {', '.join(NOTATIONS)}")
    session.notation = name or session.notation  # type: ignore[assignment]
    yield f"notation: {session.notation}"
    for result in session.results[:1]:
        shown = result.intent if isinstance(result, Reading) else result.goal
        yield write_term(shown, session.notation, session.kb.reasoner.frames)


def timing(session: Session, state: str) -> Iterator[str]:
    """[on | off]: show how long each entry takes"""
    session.timing = state == "on" if state else not session.timing
    yield f"timing is {'on' if session.timing else 'off'}"


def help_(_session: Session, _: str) -> Iterator[str]:
    """: show this"""
    yield "Type an English sentence, an utterance, a goal or a rule. Or:"
    for name, verb in VERBS.items():
        takes, _, does = (verb.__doc__ or "").partition(": ")
        yield f"  {f':{name} {takes}':25} {does}"


def quit_(_session: Session, _: str) -> Iterator[str]:
    """: leave, as Ctrl-D does"""
    raise Quit


VERBS: dict[str, Verb] = {
    verb.__name__.rstrip("_").replace("timing", "time"): verb
    for verb in (
        *(why, proof, whynot, rule, say, add, remove, context, confirm, correct, learn, undo),
        *(load, reload, save, draw, check, notation, timing, help_, quit_),
    )
}


def _weighed_again(session: Session) -> Iterator[str]:
    yield "recorded"
    yield from ask(session, session.asked)


def _needed(text: str, what: str) -> str:
    if not text:
        raise IllocuteError(f"expected {what} after the command")
    return text


def _path(text: str) -> str:
    name = _needed(text, "a file's name").strip("'\"")
    return os.path.expanduser(name)  # noqa: PTH111 (Path raises for an unknown user)


def _output(session: Session, text: str) -> str:
    spare(session.sources, file := _path(text))
    return file
