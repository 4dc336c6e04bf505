#!/usr/bin/env python3
"""The property: with a quorum alive there is exactly one leader, whom all follow."""

import json
import sys


def main() -> None:
    nodes = json.load(sys.stdin)["nodes"]
    follows = {name: node["state"]["leader"] for name, node in nodes.items() if node["up"]}
    if 2 * len(follows) <= len(nodes):
        return
    leaders = set(follows.values())
    if len(leaders) == 1 and leaders <= follows.keys():
        return
    views = (f"{name} follows {leader or 'no one'}" for name, leader in follows.items())
    print("there is no one live leader:", ", ".join(views))
    sys.exit(1)


if __name__ == "__main__":
    main()
