"""Exported TTCN-3, built with Eclipse Titan and run against real systems beside `replay`."""

import json
import re
import socketserver
import subprocess
import sys
import threading

from harness import PATIENCE, REDIS_MODEL, SOGTEST, VENDING, ProgramTest, free_port
from test_exports import AWKWARD, mealy_chain

VERDICTS = {"inconc": "inconclusive"}

PATTERNS = [
    r"\d+", r"\w\w?", r"\s*\S", r"[^a-c]+", r"[]a\-^]+", r"a{2}", r"a{2,}b{0,1}", r"(?:ab|c)*",
    r"^a.b$", r"é+[à-ü]", r"\.\*\?#\(\)\|\+\\\"", r"a{,2}", r"\x41\t", r"\D\W", r".*?b", r"[\d_]",
    r"(a|)b", r".", r"..", r"[J-m]", r"[^$RU;]+", r"[\D]",
]
LINES = ["", "7", "42", "_a", " \tx", "dé", "]-^a", "aa", "aaab", "abcab", "aéb", "ééà", "é",
         '.*?#()|+\\"', "a{,2}", "A\t", "x!", "b", "_", "\U0001f600", "U", "€;"]


class Ttcn3(ProgramTest):
    def export(self, *model):
        self.sogtest("generate", *model, "-o", "s.json")
        self.build()

    def build(self):
        self.sogtest("export", "s.json", "--format", "ttcn3", "-o", "out")
        self.assertTrue((self.folder / "out/Suite.ttcn").read_bytes().isascii())
        done = self.make()
        self.assertEqual(done.returncode, 0, done.stdout)

    def make(self, *goals):
        return subprocess.run(["make", "-s", "-C", self.folder / "out", *goals], text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=PATIENCE)

    def verdicts(self, address, timeout=2):
        """Runs the built suite, which must agree with `replay` on every test."""
        settings = ["--connect", address, "--timeout", timeout]
        self.sogtest("export", "s.json", "--format", "ttcn3", "-o", "out", *settings)
        done = self.make("--old-file=Suite.ttcn", "--old-file=Lines.ttcn", "--old-file=LinePort.hh",
                         "--old-file=LinePort.cc", "run")
        found = {test: VERDICTS.get(verdict, verdict) for test, verdict in
                 re.findall(r"Test case tc_(\w+) finished. Verdict: (\w+)", done.stdout)}
        self.assertEqual(done.returncode == 0, set(found.values()) == {"pass"}, done.stdout)
        replay = subprocess.run([SOGTEST, "replay", "s.json", "--json", *map(str, settings)],
                                cwd=self.folder, capture_output=True, timeout=PATIENCE)
        expected = {test["id"]: test["verdict"] for test in json.loads(replay.stdout)["tests"]}
        self.assertEqual(found, expected, done.stdout)
        return set(found.values())

    def serve(self, answer, greeting=b""):
        """A server that gives each line to `answer`, and hangs up when that returns None."""
        class Handler(socketserver.StreamRequestHandler):
            def handle(self):
                self.wfile.write(greeting)
                for line in self.rfile:
                    reply = answer(line.decode().rstrip("\r\n"))
                    if reply is None:
                        return
                    self.wfile.write(reply.encode(errors="surrogateescape"))

        server = self.enterContext(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler))
        server.handle_error = lambda *_: None  # A failed test may hang up at any time.
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.shutdown)
        return server.server_address[1]

    def test_a_template_is_named_after_its_text_and_not_after_a_label_that_shares_it(self):
        model = self.file("m.dot", 'digraph { p -> q [label="put/new"]; q -> q [label="put/old"] }')
        bindings = self.file("b.json", json.dumps({"parameters": {"k": {"fresh": ""}}, "labels": {
            "put": {"send": ["PUT ${k}", "77"]},
            "old": {"expect": {"pattern": r"HAD [a-z]{2} (?P<size>\d+)"}}}}))
        self.sogtest("generate", model, "--bindings", bindings, "--format", "ttcn3", "-o", "out")
        module = (self.folder / "out/Suite.ttcn").read_text()
        self.assertCountEqual(re.findall(r"^template Line (t_\w+)", module, re.MULTILINE),
                              ["t_PUT_k", "t_77", "t_new", "t_like_HAD_size"])

    def test_the_drinks_machine_passes_and_its_bug_fails(self):
        self.export(VENDING / "vending.net")
        machine = [sys.executable, VENDING / "machine.py"]
        self.assertEqual(self.verdicts(self.start(*machine)), {"pass"})
        self.assertEqual(self.verdicts(self.start(*machine, "--bug")), {"fail"})

    def test_redis_passes_and_fails_without_a_command(self):
        self.export(*REDIS_MODEL)
        for options, verdict in ([], "pass"), (["--rename-command", "DISCARD", ""], "fail"):
            port = free_port()
            server = self.enterContext(subprocess.Popen(
                ["redis-server", "--bind", "127.0.0.1", "--port", str(port), *options],
                stdout=subprocess.DEVNULL, cwd=self.folder))
            self.addCleanup(server.terminate)
            self.assertEqual(min(self.verdicts(port)), verdict)

    def test_awkward_labels_stay_distinct(self):
        model = self.file("m.json", mealy_chain(AWKWARD))
        self.export(model)
        address = self.start(SOGTEST, "serve", model, "--listen", 0)
        self.assertEqual(self.verdicts(address), {"pass"})
        answers = {word: AWKWARD[n - 1] for n, word in enumerate(AWKWARD)}
        for wrong in "è", "\udce9":  # The second is Latin-1.
            port = self.serve(lambda line, wrong=wrong: answers[line].replace("é", wrong) + "\n")
            self.assertEqual(self.verdicts(port), {"fail"})

    def test_a_system_that_chooses_for_itself_is_followed(self):
        model = self.file("m.dot", """digraph {
            s -> on [label="?go"]; on -> a [label="!x"]; on -> b [label="!y"];
            a -> s [label="!y"]; b -> s [label="!x"]; on -> on [label="!wait"];
            on -> broken [label="!smoke"] }""")
        self.export(model, "--exclude", "!smoke")
        turns = iter(["wait\ny\nx\n", "x\ny\n", "wait\nwait\nx\ny\n", "y\nx\n"] * 100)
        self.assertEqual(self.verdicts(self.serve(lambda _: next(turns))), {"pass"})
        self.assertEqual(self.verdicts(self.serve(lambda _: "smoke\n")), {"inconclusive"})
        self.assertEqual(self.verdicts(self.serve(lambda _: "y\ny\n")), {"fail"})

    def test_greetings_captures_ignored_lines_silence_and_a_close(self):
        model = self.file("m.dot", """digraph {
            0 -> 1 [label=login]; 1 -> 2 [label=pay]; 2 -> 3 [label=nop]; 3 -> 4 [label=quit] }""")
        bindings = self.file("b.json", json.dumps({
            "greeting": {"pattern": r"hi (?P<host>\w+)"},
            "ignore": ["ping", {"pattern": "# .*"}],
            "parameters": {"user": {"fresh": "é."}, "amount": {"values": ['1"+']}},
            "labels": {
                "login": {"send": "login ${user}@${host}",
                          "expect": {"pattern": r"(ok|no) ${user} (?:id)=(?P<session>[^;]+);x?"}},
                "pay": {"send": ["pay ${session}", "${amount}"],
                        "expect": ["paying ${session}", {"pattern": r"paid ${amount}\d"}]},
                "nop": {"send": {"hex": "6e 0a"}, "expect": {"silence": True}, "timeout": 0.1},
                "quit": {"expect": {"close": True}},
            }}))
        self.export(model, "--bindings", bindings)

        def bank(fault):
            def answer(line):
                user = re.fullmatch(r"login (é\.[0-9a-f]{16})@bank", line)
                reply = f"ping\nok {user[1]} id=[é*;\n" if user else {
                    "pay [é*": "# busy\npaying [é*\n", '1"+': 'paid 1"+5\n', "n": "", "quit": None,
                }[line]
                return fault(reply)
            return self.serve(answer, b"hi bank\r\n")

        self.assertEqual(self.verdicts(bank(lambda reply: reply)), {"pass"})
        for right, wrong in ("é.", "éx"), ("paying [", "paying "), ('"+', '""'):
            port = bank(lambda reply, swap=(right, wrong): reply and reply.replace(*swap))
            self.assertEqual(self.verdicts(port), {"fail"})
        talkative = bank(lambda reply: "x\n" if reply == "" else reply)
        self.assertEqual(self.verdicts(talkative), {"fail"})
        self.assertEqual(self.verdicts(bank(lambda reply: reply or ""), 0.3), {"fail"})

    def test_patterns_match_the_lines_that_they_match_in_re2(self):
        edges = "".join(f"s -> s{n} [label=p{n}];" for n in range(len(PATTERNS)))
        labels = {f"p{n}": {"expect": {"pattern": text}} for n, text in enumerate(PATTERNS)}
        self.export(self.file("m.dot", f"digraph {{ {edges} }}"),
                    "--bindings", self.file("b.json", json.dumps({"labels": labels})))
        for line in LINES:
            with self.subTest(line):
                self.assertIn("pass", self.verdicts(self.serve(lambda _, line=line: line + "\n")))

    def test_what_it_cannot_express_is_refused_by_name(self):
        model = self.file("m.dot", "digraph { s -> s [label=a] }")
        for pattern, name in [(r"\bx", r'"\\b"'), ("(?i)x", '"(?i)"'), ("[[:alpha:]]", "[:alpha:]"),
                              ("(?P<v>.*?)x*", "lazy"), ("(?P<v>a|ab)b?", "alternatives")]:
            bindings = {"labels": {"a": {"expect": {"pattern": pattern}}}}
            done = self.sogtest("generate", model, "--format", "ttcn3", "-o", "out", "--bindings",
                                self.file("b.json", json.dumps(bindings)), code=2)
            self.assertRegex(done.stderr, f"TTCN-3 cannot express .*{re.escape(name)}")
            self.assertFalse((self.folder / "out").exists())
