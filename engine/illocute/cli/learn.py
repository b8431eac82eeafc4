"""The commands `learn` and `survey`."""

import argparse
import sys

from illocute.cli.options import add_knowledge_options, open_knowledge_base
from illocute.cli.progress import progress_bar
from illocute.display import many, printable
from illocute.errors import IllocuteError
from illocute.extras import needs
from illocute.files import spare
from illocute.learning.selection import MEASURES, METHODS, Policy
lazy from illocute.learning import study
lazy from illocute.learning.learner import Learned


def declare(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("learn", help="learn norms from a table of judgements")
    add_knowledge_options(parser)
    parser.add_argument("evidence", nargs="*", metavar="EVIDENCE", help="CSV, TSV or JSON Lines")
    parser.add_argument("-o", "--output", metavar="OUT.norms", help="(default: print the norms)")
    parser.add_argument("--method", choices=METHODS, default="confidence")
    parser.add_argument("--threshold", type=float, metavar="T", help="select norms above this")
    parser.add_argument("--select", choices=MEASURES, default="centre", help="what must be above T")
    parser.add_argument("--plot", metavar="DIR", help="draw three pictures into this folder")
    parser.add_argument(
        "--withdraw",
        action="append",
        default=[],
        metavar="SOURCE",
        help="then drop the evidence of this source or file",
    )
    parser.set_defaults(run=learn)

    parser = commands.add_parser("survey", help="tally free responses, and draw a questionnaire")
    add_knowledge_options(parser)
    parser.add_argument("responses", metavar="RESPONSES", help="a table: utterance, intention")
    parser.add_argument("-o", "--output", metavar="OUT.csv", help="write the questionnaire here")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "-c",
        "--context",
        action="append",
        default=[],
        metavar="FACTS",
        help="a scenario in which to ask every question",
    )
    parser.set_defaults(run=survey)


def learn(arguments: argparse.Namespace) -> int:
    if not (arguments.evidence or arguments.store):
        raise IllocuteError("name an evidence file, or a --store that holds evidence")
    policy = Policy(arguments.method, arguments.threshold, arguments.select)
    spare([*arguments.evidence, arguments.store, *arguments.knowledge], arguments.output)
    if arguments.plot:
        with needs("plot"):
            import matplotlib  # noqa: F401 (to fail before the work, not after it)
    with open_knowledge_base(arguments) as kb:
        learner = kb.learner
        for path in arguments.evidence or [[]]:
            with progress_bar() as progress:
                learned = learner.learn(
                    path, policy.method, policy.threshold, policy.select, progress
                )
            if path:
                print(f"{path}: {_account(learned)}", file=sys.stderr)
        for source in arguments.withdraw:
            print(f"{source}: withdrew {many(learner.withdraw(source), 'row')}", file=sys.stderr)
        if arguments.plot:
            print("drew", *learner.plot(arguments.plot), file=sys.stderr)
        selected, every = len(learner.norms()), len(learner.norms(selected=False))
        if arguments.output:
            learner.write(arguments.output)
            share = "" if policy.threshold is None else f"{selected:,} of "
            print(f"wrote {share}{many(every, 'norm')} to {arguments.output}")
        else:
            print(learner.text(), end="")
    return 0 if every else 1


def survey(arguments: argparse.Namespace) -> int:
    spare([arguments.responses, arguments.store, *arguments.knowledge], arguments.output)
    with open_knowledge_base(arguments) as kb:
        tallies = study.tally(study.read_responses(arguments.responses, kb.parse))
    for utterance, counts in tallies.items():
        print(printable(utterance))
        for intention, count in counts.items():
            print(f"{count:>6}  {printable(intention)}")
    if arguments.output:
        questions = study.questionnaire(tallies, arguments.seed)
        study.write_questionnaire(arguments.output, questions, arguments.context)
    return 0 if tallies else 1


def _account(learned: Learned) -> str:
    done = (
        "already learned, so skipped" if learned.skipped else f"learned {many(learned.rows, 'row')}"
    )
    if learned.replaced:
        return f"{done}; dropped {many(learned.replaced, 'row')} of its earlier version"
    return done
