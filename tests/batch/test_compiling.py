import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import LocalCluster

from bench.library import Library, goal
from illocute.batch import Recipe, Task, answer_lines, compile_lines
from illocute.cli import main

LIBRARY = Library.generate(200)
EXAMPLES = [goal(*request) for request in LIBRARY.requests(3000)]


@pytest.fixture(autouse=True)
def files(here):
    (here / "plans.pl").write_text(LIBRARY.prolog())
    (here / "examples").write_text("\n".join([*EXAMPLES, *EXAMPLES[:5]]))


def compiled(here, *options):
    assert main(["compile", "-k", "plans.pl", "examples", "-o", "out.pl", *options]) == 0
    return (here / "out.pl").read_bytes()


def test_the_report(here, capsys):
    compiled(here, "--json")
    report = json.loads(capsys.readouterr().out)
    assert (report["examples"], report["distinct"]) == (3005, len(set(EXAMPLES)))
    assert (report["covered"], report["groups"]) == (report["distinct"], len(LIBRARY.questions))


def test_jobs_give_the_same_bytes(here):
    assert compiled(here, "--jobs", "2") == compiled(here)


def test_a_dask_cluster_gives_the_same_bytes_though_a_worker_is_killed(here):
    expected, recipe, killed = compiled(here), Recipe.of("plans.pl"), []
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, cluster.get_client() as client:
        assert compiled(here, "--scheduler", cluster.scheduler_address) == expected
        (here / "plans.pl").unlink()  # Workers need not share a disk.

        def kill_once(_):
            if not killed:
                killed.append(cluster.workers[0].pid)
                os.kill(killed[0], signal.SIGKILL)

        kb = recipe.build()
        compile_lines(kb, recipe, EXAMPLES, executor=client.get_executor(), progress=kill_once)
    kb.export("again.pl")
    assert (len(killed), (here / "again.pl").read_bytes()) == (1, expected)


def test_answers_come_in_order_on_any_executor():
    recipe, task = Recipe.of("plans.pl"), Task("query")
    with ThreadPoolExecutor(3) as pool:
        split = list(answer_lines(recipe, task, EXAMPLES[:700], pool))
    assert split == list(answer_lines(recipe, task, EXAMPLES[:700]))


def test_bad_lines_are_numbered_and_the_old_output_stays(here, capsys):
    (here / "out.pl").write_text("old")
    (here / "examples").write_text(f"{EXAMPLES[0]}\n\nchain(\n{EXAMPLES[1]}\nchain(a b)\n")
    assert main(["compile", "-k", "plans.pl", "examples", "-o", "out.pl"]) == 2
    told = capsys.readouterr().err
    assert ("examples:3:" in told, "examples:5:" in told) == (True, True)
    assert (here / "out.pl").read_text() == "old"


def test_a_store_reaches_the_workers(here, capsys):
    from illocute import KnowledgeBase

    with KnowledgeBase(store="s.db") as kb:
        kb.add("stored(1).")
    (here / "goals").write_text("stored(X)\n")
    assert main(["query", "--store", "s.db", "-f", "goals", "--jobs", "2"]) == 0
    assert json.loads(capsys.readouterr().out)["answers"][0]["bindings"] == {"X": "1"}
