"""The command `imitate`."""

import argparse
import json
import sys

from illocute.cli.options import add_knowledge_options, open_knowledge_base
from illocute.display import bounds
from illocute.errors import IllocuteError
from illocute.files import read_text, spare, write_text
lazy from illocute.demonstrations import Lessons, Prediction
lazy from illocute.demonstrations.reading import split_dialogs


def declare(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("imitate", help="learn what to do from demonstration dialogs")
    add_knowledge_options(parser)
    parser.add_argument("dialogs", nargs="*", metavar="DIALOGS", help="files of demonstrations")
    parser.add_argument("-o", "--output", metavar="OUT.pl", help="(default: print the rules)")
    parser.add_argument(
        "--learner", choices=("parametrized", "propositional"), default="parametrized"
    )
    parser.add_argument(
        "--predict", metavar="STARTS", help="a file of unfinished dialogs: print the next acts"
    )
    parser.add_argument("--why", action="store_true", help="explain each prediction")
    parser.add_argument("--json", action="store_true", help="one JSON line for each dialog")
    parser.set_defaults(run=imitate)


def imitate(arguments: argparse.Namespace) -> int:
    if not (arguments.dialogs or arguments.store or (arguments.knowledge and arguments.predict)):
        raise IllocuteError("name a file of dialogs, a --store, or learned rules (-k) to --predict")
    if (arguments.why or arguments.json) and not arguments.predict:
        raise IllocuteError("--why and --json go with --predict")
    inputs = [*arguments.dialogs, *arguments.knowledge, arguments.store, arguments.predict]
    spare(inputs, arguments.output)
    # Read first, so that a mistake in them leaves a store as it was.
    starts = split_dialogs(read_text(path), path) if (path := arguments.predict) else []
    with open_knowledge_base(arguments, default=None) as kb:
        if arguments.dialogs or arguments.output or not arguments.predict:
            lessons = kb.imitate(arguments.dialogs, arguments.learner)
            _report(lessons)
            if arguments.output:
                write_text(arguments.output, str(lessons))
            elif not arguments.predict:
                print(lessons, end="")
            if not arguments.predict:
                return 0 if lessons else 1
        answered = [_show(line, kb.predict(start), arguments) for line, start in starts]
    return 0 if answered and all(answered) else 1


def _report(lessons: Lessons) -> None:
    for path in lessons.skipped:
        print(f"{path}: already learned, so skipped", file=sys.stderr)
    rules = sum(bool(lesson.conditions) for lesson in lessons)
    counts = f"dialogs: {lessons.dialogs:,}, smiles: {lessons.smiles:,}"
    print(f"{counts}, rules: {rules:,}, associations: {len(lessons) - rules:,}", file=sys.stderr)


def _show(line: int, predictions: list[Prediction], arguments: argparse.Namespace) -> bool:
    if arguments.json:
        acts = [
            {"act": str(one), "interval": bounds(one.interval)}
            | ({"why": one.answer.why()} if arguments.why else {})
            for one in predictions
        ]
        print(json.dumps({"line": line, "predictions": acts}))
    else:
        for one in predictions:
            print(f"line {line}: {one}  {one.interval}")
            if arguments.why:
                print(one.answer.why())
        if not predictions:
            print(f"line {line}: no rule applies")
    return bool(predictions)
