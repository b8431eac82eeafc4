"""Imports run one way: a module may import only from its own layer and from those before it."""

import ast
from pathlib import Path

import illocute

LAYERS = [
    "errors",
    "extras files intervals terms",
    "rows rules tables templates",
    "norms",
    "notation",
    "prolog",
    "proofs",
    "exported norm_table sources",
    "contexts table_files",
    "answers",
    "editor",
    "reasoner",
    "listing",
    "export pictures review store",
    "journal",
    "learning",
    "cues demonstrations english",
    "rule_base",
    "dialogue",
    "knowledge_base",
    "display",
    "batch repl",
    "__init__",
    "cli",
    "__main__",
]
RANKS = {name: rank for rank, layer in enumerate(LAYERS) for name in layer.split()}
ROOT = Path(illocute.__file__).parent


def imported(node):
    if node.module != "illocute":
        return node.module.split(".")[1:2] if node.module.startswith("illocute.") else []
    return [alias.name for alias in node.names if alias.name in RANKS]


def test_imports_point_one_way():
    wrong = [
        f"{path.relative_to(ROOT)} imports {other}"
        for path in ROOT.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
        for other in imported(node)
        if RANKS[other] > RANKS[path.relative_to(ROOT).parts[0].removesuffix(".py")]
    ]
    assert wrong == []


def test_a_prolog_query_loads_no_heavy_library(python):
    done = python(
        "import sys, illocute\nillocute.KnowledgeBase('dialogue').query('value(gum, X)')\n"
        "print(*sorted({'lark', 'networkx', 'numpy', 'rich', 'sqlite3'} & sys.modules.keys()))"
    )
    assert (done.returncode, done.stdout) == (0, "\n")


def test_answering_lines_loads_no_heavy_library(python):
    done = python(
        "import sys, illocute\nfrom illocute.batch import Task\n"
        "print(Task('query').document(illocute.KnowledgeBase(), 'X = 1')['input'])\n"
        "print(*sorted({'networkx', 'numpy', 'scipy'} & sys.modules.keys()))"
    )
    assert (done.returncode, done.stdout) == (0, "X = 1\n\n")
