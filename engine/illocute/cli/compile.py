"""The command `compile`."""

import argparse
from dataclasses import asdict
from pathlib import Path
lazy import json

from illocute.cli.options import add_context_option, add_knowledge_options, read_input
from illocute.cli.progress import progress_bar
from illocute.cli.workers import add_worker_options, recipe, workers
from illocute.display import many
from illocute.files import read_lines, spare
lazy from illocute.batch import compile_lines


def declare(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    summary = "compile examples, and write the theory with its new rules as plain Prolog"
    parser = commands.add_parser("compile", help=summary, description=summary)
    parser.add_argument("examples", metavar="EXAMPLES", help="one goal or utterance a line, or -")
    parser.add_argument("-o", "--output", metavar="OUT.pl", required=True)
    add_knowledge_options(parser)
    add_context_option(parser)
    parser.add_argument("--evidence", metavar="FILE", help="learn the rules' intervals from this")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    add_worker_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    source, context = arguments.examples, tuple(arguments.context)
    spare([source, arguments.evidence, arguments.store, *arguments.knowledge], arguments.output)
    made = recipe(arguments)
    with made.build(compile=False) as kb, progress_bar() as show, workers(arguments) as executor:
        kb.reasoner.context(context)
        if arguments.evidence:
            kb.learn(arguments.evidence, progress=show)
        size = sum(1 for _ in read_lines(source)) if Path(source).is_file() else None
        report = compile_lines(
            kb,
            made,
            read_input(source),
            context=context,
            executor=executor,
            source=source,
            progress=lambda line: show("compiling", line, size),
        )
        kb.export(arguments.output)
    if arguments.json:
        print(json.dumps(asdict(report) | {"gain": report.gain, "output": arguments.output}))
    else:
        share = report.covered / max(report.distinct, 1)
        print(f"read {many(report.examples, 'example')}, {report.distinct:,} distinct")
        print(f"made {many(report.rules, 'rule')} in {many(report.groups, 'group')},", end=" ")
        print(f"which cover {share:.0%} of them")
        print(f"checked against search: the same answers, {report.gain:.1f} times as fast")
        print(f"wrote {arguments.output}")
    return 0 if report.examples else 1
