#!/usr/bin/env python3
"""Times `mutate` on the tour of each model, and says what it costs to kill the survivors.

With no model, it uses random Mealy machines.
"""

import argparse
import tempfile
from pathlib import Path

from benchmark import measure, median_run
from random_models import random_machine


def report(model: Path, scratch: Path, only: str, repeat: int) -> None:
    suite = scratch / "suite.json"
    tour = measure("generate", model, "-o", suite)
    command = ["mutate", model, "--suite", suite, "--only", only]
    scored = median_run(repeat, *command)
    killed = median_run(repeat, *command, "--kill", "-o", scratch / "strong.json")
    if not (tour.summary and scored.summary and killed.summary):
        print(f"{model.stem:42} incomplete", flush=True)
        return
    print(
        f"{model.stem:42} {scored.summary['mutants']:7} mutants"
        f" {scored.seconds:6.2f} s {scored.megabytes:4.0f} MB"
        f" {scored.summary['survived']:6} survive;"
        f" --kill {killed.seconds:6.2f} s, {killed.summary['survived']} survive,"
        f" cost {tour.summary['cost']['total']} -> {killed.summary['kill']['cost']}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, nargs="*")
    parser.add_argument("--only", default=".*", help="a pattern for the operators")
    parser.add_argument("--repeat", type=int, default=1, help="report the median of so many runs")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if not options.models:
            for states in (20, 60, 1000):
                options.models.append(scratch / f"random-{states}.dot")
                options.models[-1].write_text(random_machine(states))
        for model in options.models:
            report(model, scratch, options.only, options.repeat)


if __name__ == "__main__":
    main()
