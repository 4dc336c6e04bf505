#!/usr/bin/env python3
"""Times `replay` beside a bare request-and-reply loop, and weighs long `online` runs.

Both talk to one Redis server, which this starts on loopback.
"""

import json
import socket
import statistics
import subprocess
import tempfile
from pathlib import Path

from benchmark import SOGTEST, measure

STEPS = 20_000
ROUNDS = 7
MODEL = f"""#place left mk({STEPS - 1}<..>)
#trans ping in {{left:<..>;}} #endtr
#trans last in {{left<1;}} #endtr
"""
PING = {"send": "PING", "expect": "+PONG"}


def compare(scratch: Path, port: int) -> None:
    model, bindings, suite = scratch / "m.net", scratch / "b.json", scratch / "s.json"
    model.write_text(MODEL)
    bindings.write_text(json.dumps({"line_ending": "\r\n", "labels": {"ping": PING, "last": PING}}))
    measure("generate", model, "--bindings", bindings, "-o", suite)

    tests, wholes, loops = [], [], []
    for _ in range(ROUNDS):
        run = measure("replay", suite, "--connect", port)
        tests.append(run.summary["tests"][0]["seconds"])
        wholes.append(run.seconds)
        loop = subprocess.check_output([SOGTEST.with_name("bare_loop"), str(port), str(STEPS)])
        loops.append(float(loop))
    bare = statistics.median(loops)
    for name, times in (("bare loop", loops), ("replay", tests), ("with start-up", wholes)):
        seconds = statistics.median(times)
        print(f"{name:14} {STEPS / seconds:8.0f} steps a second, {bare / seconds:4.0%}")

    for steps in (10_000, 100_000, 1_000_000):
        run = measure("online", model, "--bindings", bindings, "--connect", port, "--steps", steps)
        print(f"online, {run.summary['steps']:7} steps {run.seconds:6.2f} s {run.megabytes:.1f} MB")


def main() -> None:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            with tempfile.TemporaryDirectory() as scratch:
                compare(Path(scratch), port)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
