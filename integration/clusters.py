"""Clusters for the tests and the benchmark of `explore`."""

import json
import os
import shlex
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ELECTION = ROOT / "examples/leader-election"

# The example's `python3` is then this interpreter, and not a launcher that is slow to start.
PATH = f"{Path(sys.executable).parent}:{os.environ['PATH']}"

AGREEMENT = """digraph {
  start -> committed [label=commit]; committed -> committed [label=commit]
  start -> aborted [label=abort]; aborted -> aborted [label=abort]
}"""


def write(folder: Path, cluster: dict[str, Any]) -> Path:
    path = folder / "cluster.json"
    path.write_text(json.dumps(cluster, indent=2))
    return path


def election(folder: Path, nodes: int, **changes: Any) -> Path:
    """The example's correct election, with other settings."""
    cluster = json.loads((ELECTION / "cluster.json").read_text())
    there = f"cd {shlex.quote(str(ELECTION))} && "
    cluster["nodes"][0].update(count=nodes, command=there + cluster["nodes"][0]["command"])
    cluster["property"]["checker"] = there + cluster["property"]["checker"]
    return write(folder, cluster | changes)


def commit(folder: Path, sogtest: Path, workers: int, flags: str = "", **changes: Any) -> Path:
    """Two-phase commit in C++, whose workers must all decide alike."""
    node = f"{shlex.quote(str(sogtest.with_name('commit_node')))} {flags}"
    (folder / "agreement.dot").write_text(AGREEMENT)
    cluster = {
        "nodes": [
            {"name": "boss", "command": node + " boss"},
            {"name": "w", "count": workers, "command": node, "symmetric": True},
        ],
        "delivery": "fifo",
        "property": {"model": "agreement.dot"},
    }
    return write(folder, cluster | changes)
