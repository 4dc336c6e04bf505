#!/usr/bin/env python3
"""Times whole runs of sogtest on each net in a folder, or else on rings of philosophers."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nets import philosophers

SOGTEST = Path(__file__).resolve().parent.parent / "build/release/sogtest"


@dataclass
class Run:
    seconds: float
    megabytes: float
    summary: Any  # None unless the run was complete


def measure(*arguments: object) -> Run:
    """GNU time reads the memory, as a child of Python would count Python's own."""
    command = ["time", "--format=%M", SOGTEST, *arguments, "--json"]
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    kilobytes = int(done.stderr.split()[-1])
    return Run(seconds, kilobytes / 1024, json.loads(done.stdout) if done.returncode == 0 else None)


def median_run(repeat: int, *arguments: object) -> Run:
    runs = sorted((measure(*arguments) for _ in range(repeat)), key=lambda run: run.seconds)
    return runs[len(runs) // 2]


def outcome(run: Run) -> str:
    if run.summary is None:
        return "incomplete"
    if "states" in run.summary:
        states = run.summary["states"]
        return f"{states} states" if len(states) < 20 else f"about 10^{len(states) - 1} states"
    cost, dead = run.summary["cost"], run.summary["coverage"]["dead"]
    return f"cost {cost['total']}, lower bound {cost['lower_bound']}, {len(dead)} dead"


def summarise(runs: list[Run]) -> str:
    complete = [run.summary for run in runs if run.summary]
    text = (
        f"{len(complete)} of {len(runs)} complete; "
        f"median {statistics.median(run.seconds for run in runs):.3f} s, "
        f"total {sum(run.seconds for run in runs):.1f} s, "
        f"peak {max(run.megabytes for run in runs):.0f} MB"
    )
    costs = [summary["cost"] for summary in complete if summary.get("cost", {}).get("lower_bound")]
    if costs:
        ratio = statistics.geometric_mean(cost["total"] / cost["lower_bound"] for cost in costs)
        text += f"; {sum(cost['optimal'] for cost in costs)} optimal, {ratio:.3f} x their bounds"
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["auto", "sog", "states"], help="a method, or a count")
    parser.add_argument("folder", type=Path, nargs="?", help="of .pnml and .net files")
    parser.add_argument("--time-limit", default="10", help="seconds for each model")
    parser.add_argument("--repeat", type=int, default=1, help="report the median of so many runs")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if options.folder is None:
            for size in (2, 100, 1000, 10000):
                (scratch / f"philosophers-{size:05}.net").write_text(philosophers(size))
        job = ["analyze", "--states"]
        if options.job != "states":
            job = ["generate", "--method", options.job, "-o", str(scratch / "suite.json")]
        runs = []
        for model in sorted((options.folder or scratch).iterdir()):
            if model.suffix not in (".pnml", ".net"):
                continue
            arguments = [*job, model, "--time-limit", options.time_limit]
            run = median_run(options.repeat, *arguments)
            runs.append(run)
            figures = f"{run.seconds:7.3f} s {run.megabytes:5.0f} MB"
            print(f"{model.stem:42} {figures}  {outcome(run)}", flush=True)
    if not runs:
        parser.error("the folder holds no net")
    print(summarise(runs))


if __name__ == "__main__":
    main()
