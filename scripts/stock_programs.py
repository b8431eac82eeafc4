"""Run `top` in each program of SWI-Prolog/bench, and time it here and in stock SWI-Prolog."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path

from illocute import IllocuteError, KnowledgeBase, Refused

SECONDS = 0.1


def repeated(times: int) -> str:
    return f"(between(1, {times}, _), \\+ top -> fail ; true)"


def in_stock(path: Path) -> tuple[int, float]:
    """How many runs take about SECONDS, and how long they took."""
    script = (
        "top, between(0, 30, P), N is 2**P, statistics(cputime, A), "
        "(between(1, N, _), \\+ top -> fail ; true), statistics(cputime, B), "
        f"T is B - A, T > {SECONDS}, format('~n~d ~f', [N, T])"
    )
    command = ["swipl", "-q", "-f", "none", "-g", script, "-t", "halt", str(path)]
    *_, times, seconds = subprocess.run(command, capture_output=True, check=True).stdout.split()
    return int(times), float(seconds)


def loaded(path: Path) -> tuple[KnowledgeBase, str]:
    try:
        kb = KnowledgeBase(path, compile=False, time_limit=60)
        kb.query("top")
    except Refused as error:
        trusted = KnowledgeBase(path, compile=False, time_limit=60, trusted=True)
        trusted.query("top")
        return trusted, f"trusted, since {error.message}"
    return kb, ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a checkout of SWI-Prolog/bench")
    paths, ratios = sorted(parser.parse_args().folder.glob("programs/*.pl")), []
    for path in paths:
        try:
            kb, remark = loaded(path)
            times, stock = in_stock(path)
            start = time.process_time()
            if not kb.query(repeated(times)):
                raise IllocuteError("top fails")
            ratios.append((time.process_time() - start) / stock)
            print(f"{path.stem:16} {ratios[-1]:5.2f} times stock  {remark}", flush=True)
        except IllocuteError as error:
            print(f"{path.stem:16} {error}", flush=True)
    print(f"{len(ratios)} of {len(paths)} run; the median is {statistics.median(ratios):.2f}")
    raise SystemExit(len(ratios) < len(paths))


if __name__ == "__main__":
    main()
