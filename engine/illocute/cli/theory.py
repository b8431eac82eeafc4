"""The commands about a theory as a whole: `check` and `draw`."""

import argparse
lazy import json

from illocute.cli.options import add_knowledge_options, open_knowledge_base
from illocute.display import printable
from illocute.files import spare


def declare(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    summary = "report undefined predicates, typos, singletons and loops through negation"
    parser = commands.add_parser("check", help=summary, description=summary)
    add_knowledge_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.set_defaults(run=check)

    summary = "draw the graph of a knowledge base's predicates"
    parser = commands.add_parser("draw", help=summary, description=summary)
    add_knowledge_options(parser)
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help=".svg or .dot")
    parser.set_defaults(run=draw)


def check(arguments: argparse.Namespace) -> int:
    with open_knowledge_base(arguments) as kb:
        findings = kb.check()
    if arguments.json:
        found = [
            {"kind": each.kind, "message": each.message}
            | ({"file": each.place.source, "line": each.place.line} if each.place else {})
            for each in findings
        ]
        print(json.dumps({"findings": found}))
    else:
        print(printable("\n".join(map(str, findings))) or "no problems found")
    return 1 if findings else 0


def draw(arguments: argparse.Namespace) -> int:
    spare([arguments.store, *arguments.knowledge], arguments.output)
    with open_knowledge_base(arguments) as kb:
        kb.draw(arguments.output)
    return 0
