import json
import subprocess
import sys
import time
from contextlib import ExitStack


def test_a_cluster_that_stops_during_a_run_gives_a_message(here):
    (here / "t.pl").write_text("slow(N) :- forall(between(1, 2000, _), N > 0).")
    (here / "goals").write_text("".join(f"slow({n})\n" for n in range(1, 100_000)))
    local = ["--host", "127.0.0.1", "--scheduler-file", "s.json", "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*command, output=subprocess.DEVNULL):
            process = subprocess.Popen(
                [sys.executable, "-m", *command], stdout=output, stderr=output
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("dask", "scheduler", *local, "--port", "0")
        start("dask", "worker", *local, "--no-nanny", "--nthreads", "1")
        while not ((file := here / "s.json").exists() and file.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        options = [
            "-k",
            "t.pl",
            "-f",
            "goals",
            "--scheduler",
            json.loads(file.read_text())["address"],
        ]
        run = start("illocute", "query", *options, output=subprocess.PIPE)
        assert b"slow(1)" in run.stdout.readline()
        scheduler.kill()
        told = run.communicate(timeout=120)[1].decode()
    assert (run.returncode, "Traceback" in told) == (2, False), told
    assert "stopped, so the work was not finished" in told
