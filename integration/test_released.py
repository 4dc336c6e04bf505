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

    def test_a_suite_of_version_1_keeps_its_questions_and_its_reading_options(self):
        suite = RELEASED / "suite-1/words.json"
        model = self.file("m.dot", "digraph { q; f [shape=doublecircle]; "
                                   "f -> q [label=b]; q -> f [label=a] }")
        self.sogtest("check", model, suite)
        system = shlex.join([str(SOGTEST), "serve", str(model), "--initial", "f", "--stdio"])
        self.assertEqual(self.json("replay", suite, "--stdio", system, "--json")["passed"], 6)
        self.sogtest("export", suite, "--format", "aut", "-o", "out")
        self.assertIn('"!accepts? ["b"]"', (self.folder / "out/suite.aut").read_text())

    def test_results_and_scores_of_version_1_are_reported(self):
        self.sogtest("report", RELEASED / "suite-1/net.json", RELEASED / "results-1/net.json",
                     "--mutation", RELEASED / "mutation-1/net.json", "--html", "r.html", code=1)
        page = (self.folder / "r.html").read_text()
        self.assertIn("cancelled", page)
        self.assertIn("missing_transition", page)

    def test_a_schedule_of_version_1_shows_its_violation(self):
        done = self.sogtest("explore", ROOT / "examples/leader-election/buggy.json",
                            "--replay", RELEASED / "schedule-1/election.json", code=1)
        self.assertIn("n1 follows n3, n2 follows n2", done.stdout)
