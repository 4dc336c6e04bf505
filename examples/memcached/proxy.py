#!/usr/bin/env python3
"""A proxy for memcached with a seeded bug: a token stays good for `cas` after an `incr`.

It knows only the commands of cache.dot, and stays on loopback.
Usage: proxy.py PORT MEMCACHED_PORT
"""

import socket
import socketserver
import sys


class Client(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        renewed: dict[bytes, bytes] = {}
        with socket.create_connection(("127.0.0.1", int(sys.argv[2]))) as connection:
            self.cache = connection.makefile("rwb")
            for line in self.rfile:
                words = line.split()
                if words[0] == b"cas":
                    words[5] = renewed.get(words[5], words[5])
                request = b" ".join(words) + b"\r\n"
                if words[0] in (b"set", b"add", b"cas"):
                    request += self.rfile.readline()
                before = self.token_of(words[1])
                self.wfile.write(self.ask(request))
                if words[0] == b"incr":
                    renewed[before] = self.token_of(words[1])

    def ask(self, request: bytes) -> bytes:
        self.cache.write(request)
        self.cache.flush()
        reply = self.cache.readline()
        if reply.startswith(b"VALUE"):
            reply += self.cache.readline() + self.cache.readline()
        return reply

    def token_of(self, key: bytes) -> bytes:
        words = self.ask(b"gets " + key + b"\r\n").split()
        return words[4] if words[0] == b"VALUE" else b""


class Proxy(socketserver.ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True


if __name__ == "__main__":
    Proxy(("127.0.0.1", int(sys.argv[1])), Client).serve_forever()
