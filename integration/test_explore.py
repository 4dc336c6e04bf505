"""`explore` on real processes: the example, both node libraries, and nodes that misbehave."""

import fcntl
import json
import os
import shlex
import signal
import subprocess
import sys
import textwrap
import time
from unittest import mock
from xml.etree import ElementTree

import clusters
from clusters import ELECTION
from harness import PATIENCE, ROOT, SOGTEST, ProgramTest

PYTHON = f"PYTHONPATH={shlex.quote(str(ROOT / 'adapters/node'))} {sys.executable} -BS"

# Every node but n1 sends its name to n1.
NODE = """
import fcntl, os, time
from sogtest_node import *

class Gatherer(Node):
    def start(self):
        self.got = []
        if self.name != "n1":
            self.send("n1", self.name)
    def state(self):
        return self.got
    def receive(self, sender, message):
        self.got.append(message)
"""

# It speaks the protocol by hand, and gives its arguments as each reply.
BARE_NODE = """
import os, socket, sys
host, port = os.environ["SOGTEST_ADDRESS"].split(":")
wire = socket.create_connection((host, int(port))).makefile("rw")
def say(*lines):
    print(*lines, sep="\\r\\n", file=wire, flush=True)
say('{"type": "hello"}')
for line in wire:
    say(*sys.argv[1:])
"""


class ExploreTest(ProgramTest):
    def explore(self, cluster, *options, code=0):
        summary = self.json("explore", cluster, "--json", *options, code=code)
        self.validate(summary, "exploration")
        return summary

    def cluster(self, command, nodes=3, checker="true", **changes):
        return clusters.write(self.folder, {
            "nodes": [{"name": "n", "count": nodes, "command": command}],
            "delivery": "any", "property": {"checker": checker}, **changes,
        })

    def gatherers(self, more="", serve="serve(Gatherer)", **settings):
        self.file("node.py", NODE + textwrap.indent(more, " " * 8) + "\n" + serve + "\n")
        return self.cluster(f"{PYTHON} node.py", **settings)


class Election(ExploreTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, PATH=clusters.PATH))

    def test_semantic_reaches_the_outcomes_of_dpor_in_a_tenth_of_the_runs(self):
        dpor = self.explore(ELECTION / "cluster.json")
        semantic = self.explore(ELECTION / "cluster.json", "--strategy", "semantic")
        # Before they follow n3, either n1 alone, n1 and n2, or neither has followed n2.
        self.assertEqual(dpor["outcomes"], 3)
        self.assertEqual(semantic["outcome_digests"], dpor["outcome_digests"])
        self.assertLessEqual(10 * semantic["runs"], dpor["runs"])

    def test_the_example_runs_and_fits_the_schema(self):
        done = subprocess.run([ELECTION / "run", SOGTEST], cwd=self.folder, capture_output=True,
                              text=True, timeout=PATIENCE, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertEqual(done.stdout.count("n1 follows n3, n2 follows n2"), 2)
        self.assertEqual(list(self.folder.iterdir()), [])
        for name in ("cluster.json", "buggy.json"):
            self.validate(json.loads((ELECTION / name).read_text()), "cluster")

    def test_without_its_bug_it_survives_a_crash(self):
        self.explore(clusters.election(self.folder, 3, crashes=1), "--strategy", "semantic")


class Commit(ExploreTest):
    def commit(self, flags=""):
        return clusters.commit(self.folder, SOGTEST, 2, flags, crashes=1, reboots=1)

    def test_strategies_and_shards_agree_on_nodes_in_cpp(self):
        cluster = self.commit()
        whole = self.explore(cluster)["outcome_digests"]
        self.assertEqual(self.explore(cluster, "--strategy", "semantic")["outcome_digests"], whole)
        parts = [self.explore(cluster, "--shard", f"{i}/2")["outcome_digests"] for i in (1, 2)]
        self.assertEqual(sorted({*parts[0], *parts[1]}), whole)

    def test_a_property_that_observes_nothing_gets_a_warning(self):
        misspelt = {"model": "agreement.dot", "observe": ["comit"]}
        cluster = clusters.commit(self.folder, SOGTEST, 2, property=misspelt)
        self.assertIn("no node had an event", self.sogtest("explore", cluster).stderr)

    def test_a_violation_is_saved_drawn_and_replayed(self):
        done = self.sogtest("explore", self.commit("--forgetful"), "-o", "it's.json", code=1)
        self.assertIn('event 2 is "abort", but the model allows only "commit"', done.stdout)
        schedule = json.loads((self.folder / "it's.json").read_text())
        self.validate(schedule, "schedule")
        self.assertEqual(schedule["steps"][5:7], [{"crash": "boss"}, {"reboot": "boss"}])
        drawn = set(ElementTree.parse(self.folder / "it's.svg").getroot().itertext())
        self.assertLessEqual({"boss", "w1", "w2", "prepare", "crash", "reboot", "abort"}, drawn)

        rerun = shlex.split(done.stdout.split("Rerun:")[1].splitlines()[0])[1:]
        self.assertEqual(self.json(*rerun, "--json", code=1)["finding"]["steps"], schedule["steps"])
        self.commit("--forgetful --respawn")
        self.sogtest(*rerun, code=1)
        self.commit()
        self.assertIn("could not be taken", self.sogtest(*rerun, code=3).stdout)


class Processes(ExploreTest):
    def test_the_order_of_keys_does_not_make_another_state(self):
        as_set = "Gatherer.state = lambda self: [dict.fromkeys(self.got)]; serve(Gatherer)"
        self.assertEqual(self.explore(self.gatherers("", as_set))["outcomes"], 1)

    def test_a_node_that_cannot_reset_gets_a_new_process(self):
        more = "SEEN.append(message); self.got = SEEN"
        cluster = self.gatherers(more, "SEEN = []; serve(Gatherer, resets=False)")
        self.assertEqual(self.explore(cluster)["outcomes"], 2)

    def test_the_wire_and_the_checker_s_input_fit_the_schema(self):
        spy = textwrap.dedent("""
            import json
            def logged(function, pick):
                def call(value):
                    with open("log", "a") as log:
                        print(pick(value), file=log)
                    return function(value)
                return call
            dumps = json.dumps
            json.dumps, json.loads = logged(dumps, dumps), logged(json.loads, bytes.decode)
            serve(Gatherer)""")
        cluster = self.gatherers("self.event('got')", spy, nodes=2, checker="cat >> log",
                                 crashes=1, reboots=1)
        self.explore(cluster, "--strategy", "semantic")
        lines = [json.loads(line) for line in set((self.folder / "log").read_text().splitlines())]
        self.assertEqual(len({line.get("type") for line in lines}), 10)
        for line in lines:
            self.validate(line, "node")

    def finding(self, cluster, *options, code):
        return self.explore(cluster, *options, code=code)["finding"]

    def test_a_node_that_dies_or_hangs_is_reported_with_its_step(self):
        for action, kind, reason in (
            ("os._exit(7)", "died", "n1 died (exit code 7)"),
            ("os.kill(os.getpid(), 9)", "died", "n1 died (Killed)"),
            ("time.sleep(60)", "hung", "n1 hung: it did not finish a reply within 0.5 s"),
        ):
            cluster = self.gatherers(f"if self.got == ['n3']: {action}")
            steps = [{"to": "n1", "from": "n3", "message": "n3"}]
            finding = self.finding(cluster, "--timeout", 0.5 if kind == "hung" else 9, code=1)
            self.assertEqual(finding, {"kind": kind, "reason": reason, "steps": steps})

    def test_nondeterminism_and_false_claims_are_errors(self):
        cluster = self.gatherers("self.got.append(time.time_ns())", nodes=4)
        self.assertEqual(self.finding(cluster, code=2)["kind"], "nondeterministic")
        cluster = self.gatherers("", "Gatherer.classify = lambda *_: constant(1); serve(Gatherer)")
        self.assertEqual(self.finding(cluster, "--strategy", "semantic", code=2)["kind"],
                         "false-claim")

    def test_a_node_written_by_hand_and_its_mistakes(self):
        self.file("bare.py", BARE_NODE)

        def replying(*lines):
            return self.cluster(f"{PYTHON} bare.py {shlex.join(lines)}", nodes=1)

        self.explore(replying('{"state": 1, "type": "idle"}'), "--strategy", "semantic")
        for line, cause in (
            ("ready", "malformed JSON"),
            ('{"type": "idle"}', 'the key "state" is missing'),
            ('{"type": "send", "to": "m1", "message": 1}', 'no node "m1"; did you mean "n1"?'),
            ('{"type": "send", "to": "n1", "message": null}', "a message cannot be null"),
        ):
            self.assertIn(cause, self.finding(replying(line), code=2)["reason"])

    def test_a_node_must_say_hello(self):
        self.file("mute.py", BARE_NODE.replace("""say('{"type": "hello"}')""", ""))
        cluster = self.cluster(f"{PYTHON} mute.py", nodes=1)
        self.assertIn('no "hello"', self.finding(cluster, "--start-timeout", 2, code=2)["reason"])

    def test_commands_that_do_not_work_are_no_verdict(self):
        for cluster, cause in (
            (lambda: self.cluster("no-such-command"), "before it connected (exit code 127)"),
            (lambda: self.gatherers(checker="exit 5"), 'the checker "exit 5" failed'),
        ):
            self.assertIn(cause, self.sogtest("explore", cluster(), code=4).stderr)
        done = self.sogtest("explore", self.cluster("sleep 60"), "--start-timeout", 0.1, code=4)
        self.assertIn("n1 did not connect", done.stderr)

    def test_a_budget_ends_the_search_with_3(self):
        for options in (["--max-runs", 1], ["--max-depth", 1], ["--time-limit", 0.001]):
            self.assertFalse(self.explore(self.gatherers(), *options, code=3)["complete"])

    def test_no_child_outlives_the_run_even_if_sogtest_is_killed(self):
        # A grandchild holds a lock for as long as it lives.
        linger = ("lock = open('lock'); fcntl.flock(lock, fcntl.LOCK_SH); "
                  "open('ready', 'w').close(); time.sleep(600)")
        lock = self.enterContext(self.file("lock", "").open())
        ready = self.folder / "ready"
        for is_killed in (False, True):
            ready.unlink(missing_ok=True)
            wait = "True" if is_killed else "not os.path.exists('ready')"
            cluster = self.gatherers(f"if not os.fork(): {linger}\nwhile {wait}: time.sleep(0.01)")
            with subprocess.Popen([SOGTEST, "explore", cluster, "--timeout", str(PATIENCE)],
                                  stdout=subprocess.DEVNULL) as run:
                self.wait_until(ready.exists)
                if is_killed:
                    run.kill()
            self.assertEqual(run.returncode, -signal.SIGKILL if is_killed else 0)
            self.wait_until(lambda: is_free(lock))

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)


def is_free(lock):
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    fcntl.flock(lock, fcntl.LOCK_UN)
    return True


class BadInput(ExploreTest):
    def test_errors_in_a_cluster_name_their_line_and_cause(self):
        node = {"name": "n", "command": "true"}
        for changes, cause in (
            ({"crahses": 1}, 'did you mean "crashes"'),
            ({"delivery": "tcp"}, "expected fifo or any"),
            ({"reboots": 1}, "only a crashed node can reboot"),
            ({"property": {}}, 'one of "checker" and "model"'),
            ({"nodes": []}, "needs a node"),
            ({"nodes": [node, node]}, 'two nodes are called "n"'),
            ({"nodes": [node | {"name": "a b"}]}, "letters and digits"),
            ({"nodes": [node | {"count": 0}]}, "from 1 to 64"),
            ({"nodes": [node | {"count": 7, "symmetric": True}]}, "720 permutations"),
        ):
            path = self.cluster("true")
            clusters.write(self.folder, json.loads(path.read_text()) | changes)
            self.assertRegex(self.sogtest("explore", path, code=2).stderr,
                             rf"cluster\.json:\d+: .*{cause}")

    def test_a_schedule_must_fit_its_cluster_and_no_input_is_overwritten(self):
        cluster = self.cluster("true")
        steps = {"format": "sogtest-schedule", "version": 1, "steps": [{"crash": "n4"}]}
        self.file("s.json", json.dumps(steps))
        done = self.sogtest("explore", cluster, "--replay", "s.json", code=2)
        self.assertIn('s.json:1: /steps/0/crash: there is no node "n4"', done.stderr)
        self.assertIn("overwrite", self.sogtest("explore", cluster, "-o", cluster, code=2).stderr)
        done = self.sogtest("explore", cluster, "-o", "a.svg", code=2)
        self.assertIn("cannot write a.svg: it is named for two outputs", done.stderr)
