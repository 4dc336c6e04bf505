"""`check` and `update`, as a team uses them on a suite that it has committed."""

import difflib
import json
import os
import random
import resource
import signal
import subprocess

from harness import PATIENCE, ROOT, SOGTEST, ProgramTest


def machine(states, changed=None):
    """A Mealy machine with a sink, so that it takes many tests. One edge may lead elsewhere."""
    choose = random.Random(7).randrange
    lines = ["digraph {", "__start0 -> s0"]
    for state in range(states):
        for symbol in range(4):
            target = "sink" if symbol == 3 else f"s{choose(states) if symbol else state + 1}"
            target = "s1" if (state, symbol) == changed else target
            lines.append(f's{state} -> {target} [label="i{symbol}/o{choose(3)}"]')
    return "\n".join(lines) + "\n}\n"


class Upkeep(ProgramTest):
    def setUp(self):
        super().setUp()
        self.suite = self.folder / "suite.json"

    def edited_machine(self, states=60):
        self.sogtest("generate", self.file("m.dot", machine(states)), "-o", self.suite)
        return self.file("m.dot", machine(states, changed=(40, 1)))

    def test_a_small_edit_gives_a_small_diff(self):
        model = self.edited_machine()
        before = self.suite.read_text()
        stale = self.sogtest("check", model, self.suite, code=1).stdout
        self.assertRegex(stale, r"added transition s40 -i1/o\d-> s1\n")
        summary = self.json("update", model, self.suite, "--json")
        self.assertEqual(summary["coverage"]["covered"], 240)
        self.assertGreater(len(summary["kept"]), 0.9 * len(json.loads(before)["tests"]))
        after = self.suite.read_text()
        self.validate(json.loads(after), "suite")
        diff = difflib.unified_diff(before.splitlines(), after.splitlines(), n=0)
        self.assertLess(len(list(diff)), 60)
        self.assertFalse(self.json("check", model, self.suite, "--json")["stale"])

    def test_another_layout_or_order_changes_nothing(self):
        self.sogtest("generate", self.file("m.dot", machine(20)), "-o", self.suite)
        before = self.suite.read_bytes()
        edges = "\r\n\r\n  ".join(reversed(machine(20).splitlines()[1:-1]))
        model = self.file("m.dot", f"\ufeffdigraph {{ // A comment\r\n{edges} s3 [color=red] }}")
        self.sogtest("check", model, self.suite)
        self.assertFalse(self.json("update", model, self.suite, "--json")["written"])
        self.assertEqual(self.suite.read_bytes(), before)

    def test_the_model_is_read_as_it_was_for_the_suite(self):
        model = self.file("m.dot", "digraph { a -> b [label=get_a]; b -> a [label=done] }")
        self.sogtest("generate", model, "-o", self.suite, "--initial", "b",
                     "--inputs", "get_.*", "--outputs", "done")
        self.sogtest("check", model, self.suite)
        self.file("m.dot", model.read_text().replace("}", "; a -> b [label=get_b] }"))
        self.sogtest("update", model, self.suite)
        suite = json.loads(self.suite.read_text())
        self.validate(suite, "suite")
        self.assertIn({"label": "get_b", "send": "get_b"}, suite["model"]["actions"])
        self.assertEqual(suite["model"]["initial"], "b")

        del suite["model"]["read_with"]
        self.suite.write_text(json.dumps(suite))
        self.assertIn("--inputs", self.sogtest("update", model, self.suite, code=2).stderr)

    def test_bindings_are_carried_along_or_compared(self):
        model = ROOT / "examples/redis/transactions.net"
        bindings = ROOT / "examples/redis/bindings.json"
        self.sogtest("generate", model, "--bindings", bindings, "-o", self.suite)
        self.sogtest("check", model, self.suite)
        self.sogtest("check", model, self.suite, "--bindings", bindings)
        edited = self.file("b.json", bindings.read_text().replace("1000000]", "99]"))
        stale = self.sogtest("check", model, self.suite, "--bindings", edited, code=1)
        self.assertIn("changed parameter number", stale.stdout)
        self.sogtest("update", model, self.suite, "--bindings", edited)
        self.assertIn('"SET ${key} 99"', self.suite.read_text())
        self.assertNotIn('"SET ${key} 1000000"', self.suite.read_text())

        renamed = self.file("m.net", model.read_text().replace("a_discard", "a_drop"))
        self.assertIn("--bindings", self.sogtest("check", renamed, self.suite, code=1).stdout)
        self.sogtest("update", renamed, self.suite, code=2)

    def test_a_variable_without_braces_is_warned_of_wherever_the_file_is_read(self):
        model = self.file("m.dot", "digraph { a -> a [label=get] }")
        self.file("b.json", """{"parameters": {"key": {"fresh": "k"}},
                                "labels": {"get": {"send": "get $key"}}}""")
        for command in [("validate", model), ("generate", model, "-o", self.suite),
                        ("check", model, self.suite), ("update", model, self.suite)]:
            done = self.sogtest(*command, "--bindings", "b.json")
            self.assertIn('warning: b.json: $key in "get $key" is plain text', done.stderr)

    def test_the_tests_of_kill_are_marked_and_no_fresh_suite_is_advised(self):
        model = ROOT / "examples/memcached/cache.dot"
        self.sogtest("generate", model, "-o", self.suite)
        self.sogtest("mutate", model, "--suite", self.suite, "--kill", "-o", self.suite)
        suite = json.loads(self.suite.read_text())
        self.validate(suite, "suite")
        self.assertEqual([suite["tests"][i].get("extra") for i in (0, -1)], [None, True])
        summary = self.json("update", model, self.suite, "--json")
        self.assertGreater(summary["cost"]["total"], 1.5 * summary["fresh_cost"])
        self.assertFalse(summary["fresh_is_much_shorter"])

    def bytes_from(self, program, locale, folder, versions):
        """Generates a suite for the first version of a model, and updates it for the second."""
        suites = []
        for command, model in zip(("generate", "update"), versions):
            output = ["-o"] if command == "generate" else []
            subprocess.run(
                [program, command, os.path.relpath(model, folder), *output, self.suite],
                cwd=folder, env={**os.environ, "LC_ALL": locale}, capture_output=True,
                timeout=PATIENCE, check=True,
            )
            suites.append(self.suite.read_bytes())
        self.assertNotEqual(*suites)
        return suites

    def test_the_bytes_depend_on_no_build_locale_or_folder(self):
        # `./dev test` builds the release, and then runs this with the debug build.
        release = ROOT / "build/release/sogtest"
        other = release if release.exists() else SOGTEST
        net = ROOT / "examples/vending/vending.net"
        for versions in [
            (self.file("1.dot", machine(60)), self.file("2.dot", machine(60, changed=(40, 1)))),
            (net, self.file("2.net", net.read_text().replace("mk(2<..>)", "mk(<..>)"))),
        ]:
            self.assertEqual(self.bytes_from(SOGTEST, "C", self.folder, versions),
                             self.bytes_from(other, "C.UTF-8", "/", versions))

    def test_no_room_to_write_leaves_the_old_suite_whole(self):
        model = self.edited_machine()
        before = self.suite.read_bytes()
        done = subprocess.run(
            [SOGTEST, "update", model, self.suite], capture_output=True, timeout=PATIENCE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        )
        self.assertEqual(done.returncode, 4)
        self.assertEqual(self.suite.read_bytes(), before)
        self.assertEqual(sorted(os.listdir(self.folder)), ["m.dot", "suite.json"])

    def test_a_kill_in_mid_write_leaves_a_whole_suite(self):
        model = self.edited_machine(states=1500)
        before = self.suite.read_bytes()

        def on_disk():
            return len(os.listdir(self.folder)), self.suite.stat().st_mtime_ns

        untouched = on_disk()
        with subprocess.Popen([SOGTEST, "update", model, self.suite]) as update:
            while update.poll() is None and on_disk() == untouched:
                pass
            update.send_signal(signal.SIGKILL)
        if self.suite.read_bytes() != before:  # The kill came after the rename.
            self.sogtest("check", model, self.suite)

    def test_a_suite_of_a_newer_version_is_refused_and_left_alone(self):
        model = self.edited_machine()
        newer = self.suite.read_text().replace('"version": 1', '"version": 2')
        self.suite.write_text(newer)
        for command in ("check", model), ("update", model), ("report",):
            done = self.sogtest(*command, self.suite, code=2)
            self.assertIn("reads suites of version 1, not 2; upgrade sogtest", done.stderr)
        self.assertEqual(self.suite.read_text(), newer)
