"""Runs a node under `sogtest explore`. Copy this file: it needs only the standard library.

Subclass `Node`, and call `serve` with the class. See docs/exploration.md.
"""

import json
import os
import socket
from collections.abc import Callable, Iterator
from typing import Any

Claim = dict[str, Any]

DISCARD: Claim = {"effect": "discard"}
INCREMENT: Claim = {"effect": "increment"}
MODIFY: Claim = {"effect": "modify"}


def constant(value: Any) -> Claim:
    return {"effect": "constant", "value": value}


class Node:
    """One life of a node. The attributes are set before `start` is called."""

    name: str
    nodes: list[str]  # every node's name, this one's too
    rebooted: bool
    disk: Any  # what the node keeps here survives a crash; None at first
    _write: Callable[[dict[str, Any]], None]

    def start(self) -> None:
        """Called at the start of each run, and after a reboot."""

    def receive(self, sender: str, message: Any) -> None:
        """Handles one message to its end."""

    def peer_down(self, peer: str) -> None:
        """Handles the notice that a peer has crashed."""

    def state(self) -> Any:
        """What the checker sees. For `semantic`, all that affects what the node does next."""
        raise NotImplementedError

    def classify(self, state: Any, disk: Any, sender: str, message: Any) -> Claim:
        """What a message would do in a reported state. It is None for a notice."""
        return MODIFY

    def send(self, to: str, message: Any) -> None:
        self._write({"type": "send", "to": to, "message": message})

    def broadcast(self, message: Any) -> None:
        """Sends to every other node."""
        for peer in self.nodes:
            if peer != self.name:
                self.send(peer, message)

    def event(self, name: str) -> None:
        """Tells the property that something has happened."""
        self._write({"type": "event", "name": name})


def _requests(connection: socket.socket, replies: list[str]) -> Iterator[Any]:
    """Sends the replies whenever it must wait, so that a batch of requests costs one write."""
    unfinished = b""
    while True:
        try:
            connection.sendall("".join(replies).encode())
            if not (block := connection.recv(1 << 16)):
                return
        except ConnectionError:  # sogtest was interrupted
            return
        replies.clear()
        *lines, unfinished = (unfinished + block).split(b"\n")
        yield from map(json.loads, lines)


def serve(make_node: Callable[[], Node], resets: bool = True) -> None:
    """Answers sogtest until it hangs up, with a new node for each start.

    With `resets=False`, each start gets a new process, for nodes that keep state in globals.
    """
    if "SOGTEST_ADDRESS" not in os.environ:
        raise SystemExit("SOGTEST_ADDRESS is not set; run this through `sogtest explore`")
    host, port = os.environ["SOGTEST_ADDRESS"].rsplit(":", 1)
    replies: list[str] = []

    def write(reply: dict[str, Any]) -> None:
        replies.append(json.dumps(reply) + "\n")

    # The socket is left to close with the process, so that a traceback is printed first.
    connection = socket.create_connection((host, int(port)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    write({"type": "hello", "resets": resets, "classifies": True})
    for request in _requests(connection, replies):
        if request["type"] == "start":
            node = make_node()
            node.name, node.nodes = request["node"], request["nodes"]
            node.rebooted, node.disk = request["reboot"], request["disk"]
            node._write = write
            node.start()
        elif request["type"] == "deliver":
            node.receive(request["from"], request["message"])
        elif request["type"] == "down":
            node.peer_down(request["node"])
        else:
            question = (request[key] for key in ("state", "disk", "from", "message"))
            write({"type": "claim", **node.classify(*question)})
            continue
        write({"type": "idle", "state": node.state(), "disk": node.disk})
