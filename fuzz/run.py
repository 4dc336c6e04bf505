"""Fuzzes each parser in turn. Corpora and findings stay in build/fuzz, so runs add up."""

import argparse
import ast
import hashlib
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/fuzz"
SOGTEST = ROOT / "build/release/sogtest"
SAMPLES = ["examples/*/*.json", "examples/*/*.net", "tests/released/*/*", "fuzz/seeds/words.*",
           "src/mutation/operators/*"]


def texts_in_tests() -> Iterator[str]:
    for path in ROOT.glob("tests/*/*.cpp"):
        for literal in re.finditer(r'R"(\w*)\((.*?)\)\1"', path.read_text(), re.DOTALL):
            yield literal[2]
    for path in ROOT.glob("integration/test_*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Constant) and "\n" in str(node.value):
                yield str(node.value)


def files_that_sogtest_writes() -> Iterator[bytes]:
    def printed(*arguments: object) -> bytes:
        command = [str(SOGTEST), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, check=False).stdout

    net, automaton = ROOT / "examples/vending/vending.net", ROOT / "fuzz/seeds/words.dot"
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder, "suite.json")
        for model in net, automaton:
            for name in "pnml", "grml", "aut", "dot", "json":
                yield printed("convert", model, "--format", name)
            suite.write_bytes(printed("generate", model))
            yield suite.read_bytes()
        yield printed("mutate", automaton, "--suite", suite, "--max-mutants", 1, "--json")
    for system in shlex.join([str(SOGTEST), "serve", str(net), "--stdio"]), "echo wrong":
        yield printed("replay", ROOT / "tests/released/suite-1/net.json", "--stdio", system,
                      "--timeout", 0.2, "--json")


def write_seeds(folder: Path) -> None:
    """Every target gets every seed, and libFuzzer keeps those that reach new code."""
    lines = (ROOT / "fuzz/seeds/lines.txt").read_text().splitlines()
    texts = [line.replace(r"\n", "\n").replace(r"\t", "\t").replace(r"\r", "\r") for line in lines]
    seeds = [text.encode(errors="replace") for text in [*texts, *texts_in_tests()]]
    seeds += [path.read_bytes() for pattern in SAMPLES for path in ROOT.glob(pattern)]
    folder.mkdir(exist_ok=True)
    for seed in [*seeds, *files_that_sogtest_writes()]:
        # Some targets choose a mode by whether the length is even.
        for text in seed, seed + b" ":
            (folder / hashlib.sha1(text).hexdigest()).write_bytes(text)


def fuzz(target: str, seconds: int) -> bool:
    corpus = BUILD / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    log = corpus.with_suffix(".log")
    # Each graph leaves a little in cgraph, and a search for leaks after each input is slow.
    leaks = f"-detect_leaks={int(target != 'dot')}"
    with log.open("w") as output, tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [BUILD / "fuzzer", corpus, BUILD / "seeds", f"-max_total_time={seconds}", leaks,
             "-timeout=10", "-max_len=16384", f"-artifact_prefix={BUILD}/finding-{target}-"],
            env={**os.environ, "FUZZ_TARGET": target, "TMPDIR": scratch}, stderr=output,
            check=False)
    last_line = log.read_text(errors="replace").splitlines()[-1]
    print(f"{target}: {f'FOUND a fault, see {log}' if done.returncode else last_line}", flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int, nargs="?", default=30, help="for each target")
    parser.add_argument("targets", nargs="*", help="by default, all")
    arguments = parser.parse_args()
    known = subprocess.check_output([BUILD / "fuzzer"], text=True).split()
    if arguments.seconds < 1 or not set(arguments.targets) <= set(known):
        parser.error(f"give at least 1 second, and targets among {', '.join(known)}")
    write_seeds(BUILD / "seeds")
    are_clean = [fuzz(target, arguments.seconds) for target in arguments.targets or known]
    return 0 if all(are_clean) else 1


if __name__ == "__main__":
    sys.exit(main())
