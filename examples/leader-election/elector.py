#!/usr/bin/env python3
"""One node of a leader election, after ZooKeeper's.

A node votes for itself, adopts any higher vote and tells the others, and follows its candidate once
a majority agrees. If its candidate crashes, it opens a new round.

With --bug, a node that has led before saves that round, and simply takes over again. But its vote
for the crashed node may still be on its way to a peer that has already heard of the crash.
"""

import sys
from typing import Any

from sogtest_node import DISCARD, INCREMENT, MODIFY, Claim, Node, serve

HAS_BUG = "--bug" in sys.argv


class Elector(Node):
    def start(self) -> None:
        self.followed: list[str] = []
        self.vote_for(self.name, in_round=0)

    def vote_for(self, candidate: str, in_round: int) -> None:
        self.round, self.vote, self.support = in_round, candidate, 0
        self.leader: str | None = None
        self.broadcast({"round": self.round, "vote": self.vote})
        self.count_support()

    def count_support(self) -> None:
        self.support += 1
        if self.leader is None and 2 * self.support > len(self.nodes):
            self.leader = self.vote
            self.followed.append(self.leader)

    def receive(self, sender: str, message: Any) -> None:
        if message["round"] > self.round:
            self.vote_for(max(self.name, message["vote"]), message["round"])
        elif message["round"] == self.round and message["vote"] > self.vote:
            self.vote_for(message["vote"], self.round)
        if (message["round"], message["vote"]) == (self.round, self.vote):
            self.count_support()

    def peer_down(self, peer: str) -> None:
        if peer != self.vote:
            return
        if HAS_BUG and self.name in self.followed:
            self.leader = self.name
        else:
            self.vote_for(self.name, self.round + 1)

    def state(self) -> Any:
        keys = ("round", "vote", "support", "leader", "followed")
        return {key: getattr(self, key) for key in keys}

    def classify(self, state: Any, disk: Any, sender: str, message: Any) -> Claim:
        if message is None:
            return MODIFY
        theirs, mine = (message["round"], message["vote"]), (state["round"], state["vote"])
        if theirs < mine:
            return DISCARD  # for good, as round and vote only rise
        return INCREMENT if theirs == mine else MODIFY


if __name__ == "__main__":
    serve(Elector)
