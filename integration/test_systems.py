"""Real programs under test: Redis, child processes, clients, and systems that misbehave."""

import json
import shlex
import socket
import subprocess
import sys

from harness import (
    PATIENCE, REDIS, REDIS_MODEL, SOGTEST, VENDING, ProgramTest, command, free_port,
)
from nets import philosophers


class Redis(ProgramTest):
    def run_example(self, *options):
        return subprocess.run(
            [REDIS / "run", SOGTEST, str(free_port()), *options],
            capture_output=True, text=True, timeout=PATIENCE, check=False,
        )

    def test_transactions_pass_with_every_transition_proved(self):
        done = self.run_example()
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("20 of 20 transitions proved", done.stdout)

    def test_a_disabled_command_fails_at_its_step_and_hides_nothing_else(self):
        done = self.run_example("--rename-command DISCARD ''")
        self.assertEqual(done.returncode, 1)
        self.assertIn('Failure at "a_discard"', done.stdout)
        self.assertIn('observations; not "a_discard", "b_discard"\n', done.stdout)

    def test_online_testing_passes(self):
        port = free_port()
        server = f"redis-server --bind 127.0.0.1 --port {port} --save '' --logfile /dev/null"
        self.sogtest("online", *REDIS_MODEL, "--connect", port, "--start", server, "--steps", 2000)
        with self.assertRaises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))

    def test_the_bindings_and_their_suite_fit_the_schemas(self):
        self.validate(json.loads((REDIS / "bindings.json").read_text()), "bindings")
        self.validate(self.json("generate", *REDIS_MODEL), "suite")


class Transports(ProgramTest):
    def test_a_child_process_and_a_client_with_marks(self):
        model = VENDING / "vending.net"
        self.sogtest("generate", model, "-o", "s.json")
        child = command(SOGTEST, "serve", model, "--stdio", "--keep-marks")
        self.sogtest("replay", "s.json", "--stdio", child, "--keep-marks")
        port = free_port()
        client = command(SOGTEST, "serve", model, "--connect", port)
        self.sogtest("replay", "s.json", "--listen", port, "--start", client)

    def test_the_reset_command_runs_before_each_test(self):
        model = self.file("m.net", philosophers(4))
        self.sogtest("generate", model, "--min-tests", 3, "-o", "s.json")
        replay = ["replay", "s.json", "--stdio", "sed -u s/.*/ok/", "--reset-command"]
        self.sogtest(*replay, "echo reset >> log")
        self.assertEqual((self.folder / "log").read_text(), "reset\n" * 3)
        self.sogtest(*replay, "false", code=4)

    def test_shards_under_gnu_parallel_run_each_test_once(self):
        model = self.file("m.net", philosophers(30))
        self.sogtest("generate", model, "--min-tests", 12, "-o", "s.json")
        address = self.start(SOGTEST, "serve", model, "--listen", "0")
        replay = command(SOGTEST, "replay", "s.json", "--connect", address, "--jobs", 2)
        output = subprocess.check_output(
            ["parallel", "--will-cite", replay + " --shard {}/3", ":::", "1", "2", "3"],
            cwd=self.folder, text=True, timeout=PATIENCE,
        )
        tests = json.loads((self.folder / "s.json").read_text())["tests"]
        self.assertCountEqual(
            [line for line in output.splitlines() if line.startswith("test ")],
            [f"test {test['id']}: pass" for test in tests],
        )
        self.assertEqual(output.count("4 tests: 4 passed"), 3)


class Misbehaviour(ProgramTest):
    def failure(self, system, *options):
        self.sogtest("generate", self.file("m.net", "#trans ping #endtr"), "-o", "s.json")
        run = self.json("replay", "s.json", "--stdio", system, "--json", *options, code=1)
        return run["tests"][0]["failures"][0]

    def test_an_endless_line_and_a_flood_are_cut_off(self):
        self.assertIn("a line of more than 1048576 bytes", self.failure("cat /dev/zero")["reason"])
        self.assertIn("the model allows only silence", self.failure("yes ok")["reason"])

    def test_a_crash_after_the_last_answer_fails(self):
        self.assertIn("crashed (Aborted)", self.failure("echo ok; kill -ABRT $$")["reason"])

    def test_a_command_that_cannot_run_is_no_verdict_on_the_system(self):
        self.sogtest("generate", self.file("m.net", "#trans ping #endtr"), "-o", "s.json")
        self.sogtest("replay", "s.json", "--stdio", "no-such-command", code=4)

    def test_an_input_can_allow_its_answer_more_time(self):
        model = self.file("m.dot", 'digraph { a -> b [label="?go"]; b -> a [label="!done"] }')
        bindings = self.file("b.json", '{"labels": {"go": {"timeout": 60}}}')
        self.sogtest("generate", model, "--bindings", bindings, "-o", "s.json")
        self.sogtest("replay", "s.json", "--stdio", "sleep 0.5; echo done", "--timeout", 0.01)

    def test_half_a_line_is_not_silence(self):
        self.assertIn('sent "o" and no line ending', self.failure("printf o; sleep 60")["reason"])

    def test_what_came_before_a_close_is_read(self):
        self.assertIn('sent "no"', self.failure("printf no")["reason"])

    def test_a_late_answer_is_called_late(self):
        self.sogtest("generate", self.file("m.net", "#trans ping #endtr"), "-o", "s.json")
        done = self.sogtest("replay", "s.json", "--stdio", "sleep 3; echo ok", code=1)
        self.assertIn("an answer came late", done.stdout)

    def test_the_printed_command_reruns_a_shrunk_online_failure(self):
        address = self.start(sys.executable, VENDING / "machine.py", "--bug")
        done = self.sogtest(
            "online", VENDING / "vending.net", "--connect", address, "-o", "it's.json", code=1
        )
        rerun = shlex.split(done.stdout.split("Rerun: ")[1])
        self.assertIn('sent "cancelled"', self.sogtest(*rerun[1:], code=1).stdout)
        test = json.loads((self.folder / "it's.json").read_text())["tests"][0]
        self.assertEqual(test["path"], ["?coin", "?cancel"])
