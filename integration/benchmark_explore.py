#!/usr/bin/env python3
"""Counts and times the runs of each strategy of `explore`, on an election and on a commit."""

import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import clusters
from benchmark import SOGTEST

SECONDS = 60
SEEDS = range(1, 12)


def explore(scratch: Path, cluster: Path, *options: object) -> Any:
    """The summary, with the time on the clock, and the user time of sogtest and its checkers."""
    command = [SOGTEST, "explore", cluster, "--json", "--time-limit", SECONDS, *options]
    start, used = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    done = subprocess.run(list(map(str, command)), cwd=scratch, stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout) | {
        "seconds": time.perf_counter() - start,
        "user": resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - used,
    }


def compare(scratch: Path, title: str, cluster: Path, *strategies: str) -> None:
    print(title, flush=True)
    for strategy in strategies:
        run = explore(scratch, cluster, "--strategy", strategy)
        end = "violation" if run["violations"] else "complete" if run["complete"] else "cut short"
        states = f", {run['states']} states" if "states" in run else ""
        print(
            f"  {strategy:9}{run['runs']:8} runs {run['seconds']:6.2f} s ({run['user']:5.2f} user)"
            f"{run['runs'] / run['seconds']:7.0f} a second; "
            f"{run['outcomes']} outcomes{states}; {end}",
            flush=True,
        )


def main() -> None:
    os.environ["PATH"] = clusters.PATH
    with tempfile.TemporaryDirectory() as name:
        scratch, buggy = Path(name), clusters.ELECTION / "buggy.json"
        compare(scratch, "cluster.json", clusters.ELECTION / "cluster.json", "dpor", "semantic")
        compare(scratch, "buggy.json", buggy, "dfs", "dpor", "semantic")
        walks = [
            explore(scratch, buggy, "--strategy", "random", "--seed", seed, "--max-runs", 10**6)
            for seed in SEEDS
        ]
        runs = sorted(walk["runs"] for walk in walks if walk["violations"])
        print(f"  random: {len(runs)} of {len(SEEDS)} seeds find it, after {runs} runs; "
              f"median {statistics.median(runs)}")

        compare(scratch, "election of 3 with a crash", clusters.election(scratch, 3, crashes=1),
                "semantic")
        compare(scratch, "election of 4", clusters.election(scratch, 4), "semantic")
        for workers, strategies in ((3, ("dpor", "semantic")), (5, ("semantic",))):
            cluster = clusters.commit(scratch, SOGTEST, workers, crashes=1, reboots=1)
            compare(scratch, f"commit in C++, {workers} workers, a crash and a reboot", cluster,
                    *strategies)


if __name__ == "__main__":
    main()
