#!/usr/bin/env python3
"""Runs a suite against a TCP server, from nothing but docs/suite-format.md.

The system must be deterministic, as only the stored steps count as right.
Usage: run_suite.py SUITE HOST:PORT [TIMEOUT]
"""

import json
import socket
import sys
from typing import Any


def next_line(connection: socket.socket, unread: bytearray) -> str | None:
    """None stands for silence."""
    try:
        while b"\n" not in unread:
            block = connection.recv(4096)
            if not block:
                raise ConnectionError("the system closed the connection")
            unread += block
    except TimeoutError:
        return None
    line, _, unread[:] = unread.partition(b"\n")
    return line.decode(errors="replace").removesuffix("\r")


def fault_in(test: dict[str, Any], connection: socket.socket) -> str | None:
    unread = bytearray()
    for step in [test["question"]] if "question" in test else test["steps"]:
        if "send" in step:
            connection.sendall(step["send"].encode() + b"\n")
        if "expect" in step or "quiet" in step:
            line = next_line(connection, unread)
            if line != step.get("expect"):
                return f"expected {step.get('expect', 'silence')!r}, got {line or 'silence'!r}"
    return None


def main(path: str, address: str, timeout: str = "2") -> int:
    with open(path, encoding="utf-8") as file:
        suite = json.load(file)
    if (suite["format"], suite["version"]) != ("sogtest-suite", 1) or "bindings" in suite["model"]:
        sys.exit(f"{path}: this example runs version 1 suites without bindings")
    host, port = address.rsplit(":", 1)
    failures = 0
    for test in suite["tests"]:
        with socket.create_connection((host, int(port)), float(timeout)) as connection:
            try:
                fault = fault_in(test, connection)
            except ConnectionError as error:
                fault = str(error)
        print(f"test {test['id']}: " + (f"fail: {fault}" if fault else "pass"))
        failures += fault is not None
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
