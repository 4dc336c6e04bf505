"""Files that a release has written must open in every later one."""

import json
import shlex

from harness import ROOT, SOGTEST, VENDING, ProgramTest

RELEASED = ROOT / "tests/released"


class Released(ProgramTest):
    def test_a_net_suite_of_version_1_passes_against_its_system(self):
        system = shlex.join([str(SOGTEST), "serve", str(VENDING / "vending.net"), "--stdio"])
        run = self.json("replay", RELEASED / "suite-1/net.json", "--stdio", system, "--json")
        self.assertEqual((run["passed"], run["coverage"]["proved"]), (1, 9))

    def test_a_bound_automaton_suite_of_version_1_sends_its_values(self):
        suite = RELEASED / "suite-1/bound-automaton.json"
        self.sogtest("replay", suite, "--stdio", "tee -a sent | sed -u s/^/got=/")
        sent = (self.folder / "sent").read_text().split()
        tests = json.loads(suite.read_text())["tests"]
        self.assertEqual(sent, [s["send"] for test in tests for s in test["steps"] if "send" in s])

    def test_models_of_version_1_keep_their_states(self):
        for name, states in (("net", "24"), ("automaton", "3")):
            model = RELEASED / f"model-1/{name}.json"
            self.assertEqual(self.json("analyze", model, "--states", "--json")["states"], states)
