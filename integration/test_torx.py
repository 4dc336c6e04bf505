"""The two TorX protocols, against transcripts."""

import json
import subprocess
import sys

from harness import PATIENCE, SOGTEST, ProgramTest, command
from nets import philosophers

# Answers each command as the transcript says, and writes down what it was asked.
ADAPTER = """
import json, os, sys
replies = iter(json.loads(sys.argv[1]))
with open("asked.txt", "w", buffering=1) as asked:
    print(os.environ["TORXTIMEOUT"], os.environ["TORXTIMEUNIT"], file=asked)
    for line in sys.stdin:
        asked.write(line)
        reply = "A_QUIT" if line == "C_QUIT\\n" else next(replies, None)
        if reply is None:
            break
        print(reply, flush=True)
"""
START = [("C_IOKIND", "A_IOKIND ")]
COIN = [("C_INPUT event=?a coin", "A_INPUT event=?a coin")]
TEA = [("C_OUTPUT", "A_OUTPUT channel=out\tevent=!tea=1")]
SILENCE = [("C_OUTPUT", "A_OUTPUT event=delta")]


class Adapter(ProgramTest):
    def replay(self, transcript, code, more_edges=""):
        edges = f's -> t [label="?a coin"]; t -> u [label="!tea=1"]; {more_edges}'
        model = self.file("m.dot", f"digraph {{ {edges} }}")
        self.sogtest("generate", model, "--target", "!tea=1", "-o", "s.json")
        replies = json.dumps([reply for _, reply in transcript])
        adapter = command(sys.executable, self.file("adapter.py", ADAPTER), replies)
        done = self.sogtest("replay", "s.json", "--torx", adapter, "--timeout", 1.5, code=code)
        if code == 0:
            self.assertEqual((self.folder / "asked.txt").read_text().splitlines(),
                             ["1500 milliseconds", *(asked for asked, _ in transcript), "C_QUIT"])
        return done.stdout + done.stderr

    def test_a_right_run_passes_with_either_spelling_of_silence(self):
        self.replay(START + COIN + TEA + SILENCE, 0)
        self.replay(START + COIN + TEA + [("C_OUTPUT", "A_OUTPUT suspension=1")], 0)

    def test_an_input_is_offered_again_after_a_pending_output(self):
        pending = [("C_INPUT event=?a coin", "A_OUTPUT event=!hello")]
        transcript = START + pending + COIN + TEA + SILENCE
        self.replay(transcript, 0, 's -> s [label="!hello"]')
        self.assertIn('sent "!hello"', self.replay(transcript, 1))

    def test_silence_an_extra_output_and_a_dead_adapter_fail(self):
        self.assertIn("sent nothing", self.replay(START + COIN + SILENCE + SILENCE, 1))
        self.assertIn("allows only silence", self.replay(START + COIN + TEA + TEA, 1))
        self.assertIn("closed", self.replay(START + COIN, 1))

    def test_the_adapters_own_trouble_is_never_the_systems(self):
        refusal = [("C_INPUT event=?a coin", "A_INPUT_ERROR ")]
        self.assertIn('did not apply "?a coin"', self.replay(START + refusal, 3))
        self.assertIn("A_ERROR", self.replay(START + COIN + [("C_OUTPUT", "A_ERROR ")], 4))
        self.assertIn("C_IOKIND", self.replay([], 4))


class Explorer(ProgramTest):
    def explore(self, model, commands):
        return subprocess.run(
            [SOGTEST, "serve", model, "--torx-explorer"], input=commands.encode(),
            capture_output=True, timeout=PATIENCE, check=True).stdout.decode()

    def test_a_mealy_machine_is_walked_through_extra_states(self):
        model = self.file("m.dot", 'digraph { s -> t [label="a/é x"]; t -> s [label="tau"] }')
        self.assertEqual(self.explore(model, "r\ne 0\r\ne 1\ne 2\ne 3\nx\nq\nr\n"), (
            "R 0\t1\n"
            "EB\nEe\t\t1\t1\t?a\t\t\t1\nEE\n"
            "EB\nEe\t\t1\t1\t!é x\t\t\t2\nEE\n"
            "EB\nEe\t\t0\t1\ttau\t\t\t0\nEE\n"
            'A_ERROR unknown state 3\nA_ERROR unknown command "x"\nQ\n'))

    def test_a_net_too_large_to_unfold_is_walked(self):
        lines = self.explore(self.file("p.net", philosophers(200)), "r\ne 0\ne 1\nq\n").splitlines()
        first = lines[2:lines.index("EE")]
        self.assertEqual(len({line.split("\t")[-1] for line in first}), len(first))
        self.assertGreaterEqual(len(first), 200)
        self.assertEqual(lines[-3].split("\t")[4], "!ok")
