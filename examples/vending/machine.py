#!/usr/bin/env python3
"""A drinks machine that takes one command a line over TCP, on loopback."""

import argparse
import socketserver
from dataclasses import dataclass

PRICES = {"tea": 1, "coffee": 2}
MAX_CREDIT = 2
MAX_CUPS = 2


@dataclass
class Machine:
    keeps_a_coin: bool
    credit: int = 0
    cups: int = MAX_CUPS

    def answer(self, command: str) -> list[str]:
        if command == "coin":
            self.credit = min(self.credit + 1, MAX_CREDIT)
        elif command == "refill":
            self.cups = MAX_CUPS
        elif command == "cancel":
            refund = self.credit - 1 if self.keeps_a_coin else self.credit
            self.credit = 0
            return ["coin_back"] * refund + ["cancelled"]
        elif command in PRICES and self.credit >= PRICES[command] and self.cups > 0:
            self.credit -= PRICES[command]
            self.cups -= 1
            return [f"{command}_ready"]
        return []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="the default is a free one")
    parser.add_argument("--bug", action="store_true", help="refund one coin too few")
    options = parser.parse_args()

    class Customer(socketserver.StreamRequestHandler):
        disable_nagle_algorithm = True

        def handle(self) -> None:
            machine = Machine(keeps_a_coin=options.bug)
            for line in self.rfile:
                for reply in machine.answer(line.decode().strip()):
                    self.wfile.write(f"{reply}\n".encode())

    class Server(socketserver.ThreadingTCPServer):
        allow_reuse_address = daemon_threads = True

    with Server(("127.0.0.1", options.port), Customer) as server:
        print(f"listening on 127.0.0.1:{server.server_address[1]}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
