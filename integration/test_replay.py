"""`replay` and `serve`, over real sockets on loopback."""

import socket
import subprocess
import sys
import xml.etree.ElementTree as ET

from harness import PATIENCE, SOGTEST, VENDING, ProgramTest
from nets import philosophers


class Replay(ProgramTest):
    def generate(self, model):
        self.sogtest("generate", model, "-o", "suite.json")

    def test_the_demo_shows_a_pass_and_a_failure(self):
        demo = subprocess.run(
            [VENDING / "run", SOGTEST], capture_output=True, text=True, timeout=PATIENCE, check=True
        )
        self.assertIn("1 passed, 0 failed", demo.stdout)
        self.assertIn('sent "cancelled", but the model allows only "coin_back"', demo.stdout)

    def test_a_failure_is_in_the_junit_report(self):
        self.generate(VENDING / "vending.net")
        address = self.start(sys.executable, VENDING / "machine.py", "--bug")
        self.sogtest("replay", "suite.json", "--connect", address, "--junit", "r.xml", code=1)
        suite = ET.parse(self.folder / "r.xml").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("1", "1"))
        self.assertIn("coin_back", suite.find("testcase/failure").get("message"))

    def test_a_model_passes_against_itself(self):
        for model in (self.file("p.net", philosophers(20)), VENDING / "vending.net"):
            self.generate(model)
            address = self.start(SOGTEST, "serve", model, "--listen", "0")
            self.assertTrue(address.startswith("127.0.0.1:"))
            summary = self.json("replay", "suite.json", "--connect", address, "--json")
            self.assertEqual((summary["passed"], summary["failed"]), (1, 0))

    def test_no_connection_is_a_failure_of_the_environment(self):
        self.generate(VENDING / "vending.net")
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{unused.getsockname()[1]}"
            done = self.sogtest(
                "replay", "suite.json", "--connect", address, "--connect-timeout", 0.1, code=4
            )
        self.assertIn(f"cannot connect to {address}", done.stderr)

    def test_serve_takes_crlf_and_ignores_unspecified_inputs(self):
        address = self.start(SOGTEST, "serve", VENDING / "vending.net", "--listen", "0")
        with socket.create_connection(("127.0.0.1", int(address.split(":")[1])), PATIENCE) as peer:
            peer.sendall(b"coffee\r\ncoin\r\ntea\r\n")
            peer.shutdown(socket.SHUT_WR)
            self.assertEqual(peer.makefile().read(), "tea_ready\n")
