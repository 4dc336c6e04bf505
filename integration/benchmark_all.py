#!/usr/bin/env python3
"""Times every command, reader, criterion and export at three sizes, and prints a Markdown table.

The last size is ten times the one before it. A star marks a run that ended incomplete.
"""

import argparse
import re
import shlex
import tempfile
from pathlib import Path

import clusters
from benchmark import SOGTEST, Run, measure, median_run
from random_models import as_prod, as_tina, random_graphwalker, random_machine, random_workflow

# Transitions of the automata. The nets have a tenth as many, and so has the machine for `complete`.
SIZES = (100, 10_000, 100_000)
INPUTS = 10
SECONDS = 30

CRITERIA = ("transitions", "states", "pairs", "inputs")
JOBS = {
    **{f"read {name}": f"convert {{}}/{file} -o {{}}/out.json" for name, file in {
        "PNML": "net.pnml", "PROD": "prod.net", "Tina": "tina.net", "GrML": "net.grml",
        "DOT": "m.dot", "Aldebaran": "m.aut", "GraphWalker": "walk.json", "JSON": "m.json",
    }.items()},
    **{f"automaton, {name}": f"generate {{}}/m.aut --coverage {name} -o {{}}/out.json"
       for name in CRITERIA},
    "automaton, requirements": "generate {}/walk.json --coverage requirements -o {}/out.json",
    "automaton, complete": "generate {}/little.dot --coverage complete -o {}/out.json",
    **{f"net, {name}": f"generate {{}}/prod.net --coverage {name} -o {{}}/out.json"
       for name in CRITERIA[:3]},
    "net, by the SOG": "generate {}/prod.net --method sog -o {}/out.json",
    "analyze --states": "analyze {}/prod.net --states",
    "validate, automaton": "validate {}/m.aut",
    "validate, net": "validate {}/prod.net",
    **{f"export {name}": f"export {{}}/pairs.json --format {name} -o {{}}/{name}"
       for name in ("json", "aut", "dot", "ttcn3", "altwalker")},
    "replay and serve": "replay {}/tour.json --stdio SERVE",
    "online and serve": "online {}/m.aut --stdio SERVE --steps SIZE",
    "check": "check {}/m.aut {}/tour.json",
    "update": "update {}/edited.aut {}/tour.json -o {}/out.json",
    "report": "report {}/tour.json --html {}/out.html",
    "mutate": "mutate {}/m.aut --suite {}/tour.json --max-mutants TENTH",
    "explore": f"explore {shlex.quote(str(clusters.ELECTION / 'cluster.json'))}"
               " --strategy random --max-runs TENTH",
}


def write_inputs(folder: Path, size: int) -> None:
    net = random_workflow(size // 10)
    for name, text in {
        "m.dot": random_machine(size // INPUTS, INPUTS),
        "little.dot": random_machine(max(3, size // 10 // INPUTS), INPUTS),
        "walk.json": random_graphwalker(size // INPUTS, INPUTS),
        "prod.net": as_prod(net),
        "tina.net": as_tina(net),
    }.items():
        (folder / name).write_text(text)
    for source, target in [("m.dot", "m.aut"), ("m.dot", "m.json"), ("prod.net", "net.pnml"),
                           ("prod.net", "net.grml")]:
        measure("convert", folder / source, "-o", folder / target)
    measure("generate", folder / "m.aut", "-o", folder / "tour.json")
    measure("generate", folder / "m.aut", "--coverage", "pairs", "-o", folder / "pairs.json")
    (folder / "edited.aut").write_text((folder / "m.aut").read_text().replace("/o", "/new", 1))


def time_job(job: str, folder: Path, size: int, repeat: int) -> Run:
    serve = shlex.join(map(str, [SOGTEST, "serve", folder / "m.aut", "--stdio"]))
    values = {"SERVE": serve, "SIZE": size, "TENTH": size // 10}
    words = [values.get(word, word.replace("{}", str(folder))) for word in shlex.split(job)]
    limit = ["--time-limit", SECONDS] if words[0] in ("generate", "analyze", "validate") else []
    return median_run(repeat, *words, *limit)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a pattern for the jobs")
    parser.add_argument("--repeat", type=int, default=1, help="report the median of so many runs")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folders = {size: Path(name) / str(size) for size in SIZES}
        for size, folder in folders.items():
            folder.mkdir()
            write_inputs(folder, size)
        print("| Job | Small | Usual | Ten times | Ratio |\n|---|---|---|---|---|")
        for title, job in JOBS.items():
            if not re.search(options.only, title):
                continue
            runs = [time_job(job, folder, size, options.repeat) for size, folder in folders.items()]
            cells = [f"{run.seconds:.3f} s, {run.megabytes:.0f} MB{'*' * (run.summary is None)}"
                     for run in runs]
            ratio = runs[-1].seconds / runs[-2].seconds
            print(f"| {title} | {' | '.join(cells)} | {ratio:.0f} |", flush=True)


if __name__ == "__main__":
    main()
