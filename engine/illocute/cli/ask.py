"""The commands `interpret`, `query` and `express`."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from typing import Any, get_args
lazy import json

from illocute import display
from illocute.cli.options import (
    STATUSES,
    add_context_option,
    add_knowledge_options,
    open_knowledge_base,
    read_input,
)
from illocute.cli.workers import add_worker_options, recipe, workers
from illocute.errors import IllocuteError
from illocute.notation import Notation
lazy from illocute import Answer, KnowledgeBase, Reading
lazy from illocute.batch import Task, answer_lines
lazy from illocute.cues import CueModel


def declare(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    for verb, run, what, summary in (
        ("interpret", interpret, "UTTERANCE", "rank the readings of an utterance"),
        ("query", query, "GOAL", "find the answers to a goal"),
    ):
        parser = commands.add_parser(verb, help=summary, description=summary)
        add = parser.add_argument
        add("text", nargs="?", metavar=what, help="(default: each line of standard input)")
        add_knowledge_options(parser)
        add_context_option(parser)
        add("--why", action="store_true", help="explain the result, or its absence")
        add("--proof", action="store_true", help="print the best result's whole proof")
        add("--draw", metavar="FILE", help="draw that proof beside its rule: .svg or .dot")
        add("--json", action="store_true", help="print one JSON document for each input")
        add("--notation", choices=[name for name in get_args(Notation.__value__) if name != "pddl"])
        add("-f", "--file", metavar="FILE", help="answer each line of this file, as JSON Lines")
        add_worker_options(parser)
        if verb == "interpret":
            add("--cues", metavar="MODEL", help="a cue model, for English outside the grammar")
        parser.set_defaults(run=run, verb=verb, cues=None)

    summary = "rank the ways to say something"
    parser = commands.add_parser("express", help=summary, description=summary)
    parser.add_argument("intent", metavar="INTENT")
    add_knowledge_options(parser)
    add_context_option(parser)
    parser.add_argument("--politeness", choices=("direct", "polite", "indirect"))
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.set_defaults(run=express)


def interpret(arguments: argparse.Namespace) -> int:
    if _wants_documents(arguments):
        return _documents(arguments)
    text, context = arguments.text, arguments.context
    with open_knowledge_base(arguments) as kb:
        readings = kb.interpret(text, context, notation=arguments.notation, cues=_cues(arguments))
        _print(display.reading_lines(readings) if readings else ["no reading"])
        if readings:
            _print(display.remarks(kb, readings, context))
        elif arguments.why:
            _print([str(kb.why_not(kb.interpreter.utterance(text, context)[0], context))])
        _explain(kb, readings, arguments)
    return 0 if readings else 1


def query(arguments: argparse.Namespace) -> int:
    if _wants_documents(arguments):
        return _documents(arguments)
    with open_knowledge_base(arguments) as kb:
        goal, notation = arguments.text, arguments.notation
        goal = kb.reasoner.parse(goal, notation, goal=True) if notation else goal
        answers = kb.query(goal, arguments.context)
        _print(display.answer_lines(answers) if answers else ["false"])
        if arguments.why and not answers:
            _print([str(kb.reasoner.why_not(goal, arguments.context))])
        _explain(kb, answers, arguments)
    return 0 if answers else 1


def express(arguments: argparse.Namespace) -> int:
    with open_knowledge_base(arguments) as kb:
        ways = kb.express(arguments.intent, arguments.context, arguments.politeness)
    if arguments.json:
        found = [
            {
                "text": way.text,
                "politeness": way.politeness,
                "interval": display.bounds(way.interval),
            }
            for way in ways
        ]
        _print_json({"input": arguments.intent, "expressions": found})
    else:
        _print(display.expression_lines(ways) if ways else ["no way to say that"])
    return 0 if ways else 1


def _explain(
    kb: KnowledgeBase, results: Sequence[Answer | Reading], arguments: argparse.Namespace
) -> None:
    for best in results[:1]:
        if arguments.why:
            _print(["", best.why()])
        if arguments.proof:
            _print(["", best.proof.text()])
        if arguments.draw:
            kb.draw(arguments.draw, best)


def _wants_documents(arguments: argparse.Namespace) -> bool:
    if arguments.text not in (None, "-") and arguments.file:
        raise IllocuteError("give the text or --file, but not both")
    if arguments.text is None and not arguments.file and sys.stdin.isatty():
        raise IllocuteError("give the text, or --file, or pipe lines to standard input")
    wanted = bool(arguments.json or arguments.text in (None, "-"))
    if wanted and arguments.draw:
        raise IllocuteError("--draw takes one text, without --json")
    return wanted


def _documents(arguments: argparse.Namespace) -> int:
    why = arguments.why or arguments.proof
    task = Task(arguments.verb, tuple(arguments.context), why, arguments.notation, _cues(arguments))
    if arguments.text not in (None, "-"):
        with open_knowledge_base(arguments) as kb:
            return _write([task.document(kb, arguments.text)], "")
    source, made = arguments.file or "-", recipe(arguments)
    made.shared().reasoner.context(task.context)  # A bad source or context is bad for every line.
    with workers(arguments) as executor:
        return _write(answer_lines(made, task, read_input(source), executor), source)


def _write(documents: Iterable[dict[str, Any]], source: str) -> int:
    """The status is that of the worst fault, and otherwise says whether any line had an answer."""
    faults, answered = set(), False
    for document in documents:
        _print_json(document)
        answered |= bool(document.get("answers") or document.get("readings"))
        if (fault := document.get("error")) and (status := STATUSES[fault["kind"]]) > 1:
            faults.add(status)
            where = f"{source}:{document['line']}: " if source else ""
            print(display.printable(f"illocute: {where}{fault['message']}"), file=sys.stderr)
    return min(faults, default=0 if answered else 1)


def _cues(arguments: argparse.Namespace) -> CueModel | None:
    if not arguments.cues:
        return None
    return CueModel.load(arguments.cues)


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(display.printable(line))


def _print_json(document: object) -> None:
    print(json.dumps(document), flush=True)
