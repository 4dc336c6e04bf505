"""Each command with a full disk, a closed pipe, Ctrl-C, and a system that misbehaves."""

import contextlib
import os
import resource
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time

import clusters
from harness import PATIENCE, SOGTEST, VENDING, ProgramTest, command

WORDS = "digraph { s [shape=doublecircle]; s -> t [label=a]; t -> s [label=b] }"
SERVE = command(SOGTEST, "serve", "m.dot", "--stdio")

# It connects, says its first argument, and then does as its second says.
PEER = """
import os, socket, sys, time
address = os.environ.get("SOGTEST_ADDRESS")
if address:
    wire = socket.create_connection(("127.0.0.1", int(address.split(":")[1])))
else:
    server = socket.create_server(("127.0.0.1", 0))
    print("listening on 127.0.0.1:%d" % server.getsockname()[1], flush=True)
for _ in range(1 if address else 1000):
    wire = wire if address else server.accept()[0]
    try:
        wire.sendall(sys.argv[1].encode())
        for _ in range(10_000 if sys.argv[2] not in ("", "vanish") else 0):
            wire.sendall(sys.argv[2].encode() * 1000)
        while sys.argv[2] != "vanish" and wire.recv(4096):
            pass
    except OSError:
        pass
    wire.close()
"""
HELLO = '{"type": "hello"}\n'
IDLE = '{"type": "idle", "state": 0}\n'


class Mishap(ProgramTest):
    def setUp(self):
        super().setUp()
        self.sogtest("generate", self.file("m.dot", WORDS), "-o", "s.json")

    def peer(self, *arguments):
        return [sys.executable, "-IS", self.file("peer.py", PEER), *arguments]

    def cluster(self, first, then, checker="true"):
        node = command(*self.peer(first, then))
        return clusters.write(self.folder, {
            "nodes": [{"name": "n", "command": node}], "delivery": "any",
            "property": {"checker": checker}})

    def run_line(self, line, **settings):
        return subprocess.run(
            [SOGTEST, *shlex.split(line)], cwd=self.folder, stderr=subprocess.PIPE, text=True,
            input="a\n", timeout=PATIENCE, check=False, **settings)

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}


class NoRoom(Mishap):
    def test_every_command_reports_an_output_that_takes_nothing(self):
        self.cluster(HELLO, "vanish")
        full = self.enterContext(open("/dev/full", "wb"))
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for line in (
            "generate m.dot", "export s.json --format json", "analyze m.dot",
            "convert m.dot --format aut", "validate m.dot", "mutate m.dot --suite s.json",
            "replay s.json --stdio true", "check m.dot s.json", "update m.dot s.json --json",
            "report s.json", "online m.dot --stdio true", "serve m.dot --stdio",
            "serve m.dot --torx-explorer", "serve m.dot --listen 0", "explore cluster.json",
        ):
            for cause, settings in (
                ("No space left", {"stdout": full}),
                ("Broken pipe", {"stdout": writer}),
                ("Bad file descriptor", {"preexec_fn": lambda: os.close(1)}),
            ):
                with self.subTest(line=line, cause=cause):
                    done = self.run_line(line, **settings)
                    self.assertIn("cannot write to standard output: " + cause, done.stderr)
                    self.assertEqual(done.returncode, 4)

    def test_a_file_that_cannot_be_finished_changes_nothing(self):
        self.cluster(HELLO + IDLE, "", checker="false")
        shutil.copy(VENDING / "vending.net", self.folder / "m.net")
        self.file("old", "as it was")
        self.sogtest("export", "s.json", "--format", "aut", "-o", "folder")
        before = self.files()
        for line in (
            "generate m.dot -o old", "generate m.dot --format ttcn3 -o new",
            "export s.json --format dot -o folder", "analyze m.net --dot old",
            "convert m.dot --format dot -o old", "mutate m.dot --suite s.json --emit folder",
            "mutate m.dot --suite s.json --html old", "mutate m.dot --suite s.json --kill -o old",
            "replay s.json --stdio true --junit old", "replay s.json --stdio true --results old",
            "update m.net s.json", "report s.json --html old", "report s.json --junit old",
            "online m.dot --stdio true -o old", "explore cluster.json -o old",
        ):
            with self.subTest(line=line):
                done = self.run_line(
                    line, stdout=subprocess.DEVNULL,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
                self.assertRegex(done.stderr, "cannot .*: File too large")
                self.assertEqual(done.returncode, 4)
                self.assertEqual(self.files(), before)


class CtrlC(Mishap):
    def launch(self, line):
        run = self.enterContext(subprocess.Popen(
            [SOGTEST, *shlex.split(line)], cwd=self.folder, stdout=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)))
        self.addCleanup(run.kill)
        return run

    def interrupt(self, run):
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(PATIENCE), -signal.SIGINT)

    def test_it_ends_each_command_that_waits_for_its_input(self):
        os.mkfifo(self.folder / "in.json")
        before = self.files()
        for line in (
            "generate in.json -o s.json", "analyze in.json", "convert in.json -o m.dot",
            "validate in.json", "export in.json --format json -o s.json", "check in.json s.json",
            "mutate in.json --suite s.json", "update in.json s.json", "report in.json",
            "serve in.json --listen 0",
        ):
            with self.subTest(line=line):
                run = self.launch(line)
                with open(self.folder / "in.json", "w"):
                    self.interrupt(run)
                self.assertEqual(self.files(), before)

    def test_it_stops_the_processes_that_a_command_started(self):
        os.mkfifo(self.folder / "alive")
        system = "exec sleep 600 9>alive"
        self.cluster(HELLO + IDLE, "", checker=system)
        for line in (
            "replay s.json --timeout 600 --stdio '%s'", "replay s.json --timeout 600 --torx '%s'",
            "replay s.json --stdio true --reset-command '%s'",
            "online m.dot --timeout 600 --stdio '%s'", "explore cluster.json --start-timeout 600",
        ):
            with self.subTest(line=line):
                run = self.launch(line.replace("%s", system))
                with open(self.folder / "alive") as alive:
                    self.interrupt(run)
                    self.assertEqual(alive.read(), "")

    def test_an_export_in_progress_leaves_the_last_one_and_no_other_file(self):
        self.sogtest("export", "s.json", "--format", "aut", "-o", "folder")
        edges = " ".join(f"s -> t{i} [label=a{i}]" for i in range(3000))
        self.sogtest("generate", self.file("wide.dot", f"digraph {{ {edges} }}"), "-o", "w.json")
        before = self.files()
        run = self.launch("export w.json --format aut -o folder")
        while run.poll() is None and not (self.folder / "folder/.sogtest.tmp").exists():
            time.sleep(0.001)
        run.send_signal(signal.SIGINT)
        # On a busy machine, the export may have been finished first.
        self.assertIn(run.wait(PATIENCE), (-signal.SIGINT, 0))
        self.assertFalse((self.folder / "folder/.sogtest.tmp").exists())
        if not (self.folder / "folder/suite.aut").read_text().count("a2999"):
            self.assertEqual(self.files(), before)


class BadSystem(Mishap):
    def expect(self, code, words, *options):
        """Of both commands that test a system."""
        for start in ["replay", "s.json"], ["online", "m.dot", "--steps", 5]:
            with self.subTest(command=start[0], options=options):
                done = self.sogtest(*start, *options, code=code)
                self.assertIn(words, done.stdout + done.stderr)

    def test_a_child_that_stalls_floods_or_vanishes_fails(self):
        self.expect(1, "sent nothing", "--stdio", "sleep 600", "--timeout", 0.05)
        self.expect(1, 'sent "y"', "--stdio", "yes")
        self.expect(1, "a line of more than", "--stdio", "cat /dev/zero")
        self.expect(1, "crashed (Killed)", "--stdio", "kill -KILL $$")

    def test_a_server_that_stalls_floods_or_vanishes_fails(self):
        for then, words, timeout in (
            ("", "sent nothing", 0.05), ("y\n", 'sent "y"', 9), ("y", "a line of more than", 9),
            ("vanish", "closed", 9),
        ):
            address = self.start(*self.peer("", then))
            self.expect(1, words, "--connect", address, "--timeout", timeout)

    def test_a_client_that_never_comes_is_no_verdict(self):
        self.expect(4, "connect", "--listen", 0, "--connect-timeout", 0.05)

    def test_a_reset_command_that_stalls_is_no_verdict(self):
        self.expect(4, "did not end within", "--stdio", SERVE, "--reset-command", "sleep 600",
                    "--reset-timeout", 0.05)

    def test_a_torx_adapter_that_stalls_floods_or_vanishes(self):
        ready = "echo A_IOKIND; "
        self.expect(4, "did not answer", "--torx", ready + "sleep 600", "--timeout", 0.05,
                    "--connect-timeout", 0.05)
        self.expect(4, 'with "y"', "--torx", ready + "yes")
        self.expect(3, "did not apply", "--torx", ready + "yes A_OUTPUT event=ok")
        self.expect(4, "did not answer", "--torx", ready + "printf A_; sleep 600",
                    "--timeout", 0.2, "--connect-timeout", 0.2)
        self.expect(1, "a line of more than", "--torx", ready + "cat /dev/zero")
        self.expect(1, "closed", "--torx", ready)

    def test_a_flood_that_the_model_allows_ends(self):
        self.file("m.dot", 'digraph { s -> s [label="!y"]; s -> t [label="!n"] }')
        self.sogtest("generate", "m.dot", "-o", "s.json")
        self.sogtest("replay", "s.json", "--stdio", "yes", code=3)
        self.sogtest("online", "m.dot", "--stdio", "yes", "--steps", 100)

    def test_a_node_that_stalls_floods_or_vanishes(self):
        event = '{"type": "event", "name": "e"}\n'
        for then, kind, code, timeout in (
            ("", "hung", 1, 0.5), (event, "hung", 1, 60), ("y", "bad-reply", 2, 60),
            ("vanish", "died", 1, 60),
        ):
            with self.subTest(then=then):
                found = self.json("explore", self.cluster(HELLO, then), "--timeout", timeout,
                                  "--json", code=code)
                self.assertEqual(found["finding"]["kind"], kind)

    def test_a_checker_that_stalls_or_floods_is_no_verdict(self):
        for checker in "sleep 600", "yes":
            cluster = self.cluster(HELLO + IDLE, "", checker)
            done = self.sogtest("explore", cluster, "--start-timeout", 3, code=4)
            self.assertIn("the checker", done.stderr)

    def test_serve_outlasts_clients_that_stall_flood_or_vanish(self):
        host, port = self.start(SOGTEST, "serve", self.folder / "m.dot", "--listen", 0).split(":")

        def client(text):
            wire = self.enterContext(socket.create_connection((host, int(port)), PATIENCE))
            wire.sendall(text)
            return wire

        client(b"half a line")
        client(b"a\nb\n" * 10_000).close()
        with contextlib.suppress(ConnectionError):
            self.assertEqual(client(b"x" * (2 << 20)).recv(1), b"")
        self.assertEqual(client(b"a\n").recv(9), b"ok\n")
