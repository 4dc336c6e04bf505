"""`mutate`, and its verdicts beside a real `replay` against `serve`."""

import json
import subprocess

from harness import PATIENCE, SOGTEST, VENDING, ProgramTest

LOCK = """digraph {
  shut -> half [label="a/<no>"]; shut -> shut [label="b/<no>"];
  half -> half [label="a/<no>"]; half -> open [label="b/<no>"];
  open -> shut [label="a/yes"]; open -> shut [label="b/<no>"];
}"""
ENDS_IN_AB = """digraph {
  p -> p [label=a]; p -> p [label=b]; p -> q [label=a]; q -> r [label=b]; r [shape=doublecircle];
}"""

SESSIONS = """digraph {
  a -> a [label="login/token"]; a -> b [label="open/ok"];
  b -> b [label="login/token"]; b -> c [label="open/ok"];
  c -> c [label="login/token"]; c -> a [label="open/full"];
}"""
TOKEN = {"token": {"expect": {"pattern": "T (?P<t>[0-9]+)"}}, "open": {"send": "OPEN ${t}"}}


class Mutate(ProgramTest):
    def generate(self, text):
        model = self.file("model.dot", text)
        self.sogtest("generate", model, "-o", "suite.json")
        return model

    def mutate(self, model, *arguments, suite="suite.json", code=0):
        summary = self.json("mutate", model, "--suite", suite, "--json", *arguments, code=code)
        self.validate(summary, "mutation")
        return summary

    def replay_fails(self, suite, mutant):
        serve = [SOGTEST, "serve", mutant, "--listen", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                address = server.stdout.readline().split()[-1]
                # Only a mutant that should fail is ever waited for, and it fails however slow.
                done = subprocess.run(
                    [SOGTEST, "replay", suite, "--connect", address, "--max-failures", "1"],
                    cwd=self.folder, capture_output=True, timeout=PATIENCE, check=False,
                )
            finally:
                server.terminate()
        self.assertIn(done.returncode, (0, 1))
        return done.returncode == 1

    def test_the_tour_leaves_survivors_and_the_stronger_suite_none(self):
        model = self.generate(LOCK)
        before = self.mutate(model, "--min-score", 100, code=1)
        self.assertEqual(len(before["survivors"]), before["survived"])
        self.assertGreater(before["survived"], 0)
        killed = self.mutate(model, "--kill", "-o", "strong.json")
        self.assertEqual(killed["kill"]["before"]["survived"], before["survived"])
        after = self.mutate(model, "--min-score", "100%", suite="strong.json")
        self.assertEqual((after["survived"], after["killed"]), (0, killed["killed"]))
        strong = json.loads((self.folder / "strong.json").read_text())
        self.validate(strong, "suite")
        self.assertEqual(strong["cost"]["total"], killed["kill"]["cost"])
        self.assertFalse(self.replay_fails("strong.json", model))

    def test_mutants_that_are_only_maybe_killed_are_said_to_leave_the_score(self):
        model = self.generate(LOCK)
        before = self.mutate(model, "--only", "ctr")
        text = self.sogtest("mutate", model, "suite.json", "--only", "ctr", "--kill",
                            "-o", "strong.json").stdout
        survivors = len(before["survivors"])
        self.assertIn(f"\n{survivors} survivors became only maybe killed", text)
        done = self.sogtest("mutate", model, "strong.json", "--only", "ctr", "--min-score", 95,
                            code=1)
        self.assertIn("no mutant counts towards a score", done.stderr)

    def strengthen(self, text, bindings, *options, code=0):
        """The new suite must be up to date, keep the old tests, and have the figures shown."""
        model = self.file("model.dot", text)
        bound = self.file("bindings.json", json.dumps(bindings))
        self.sogtest("generate", model, "--bindings", bound, *options, "-o", "suite.json")
        summary = self.mutate(model, "--kill", "-o", "strong.json", code=code)
        self.sogtest("check", model, "strong.json")
        self.assertEqual(self.mutate(model, suite="strong.json")["killed"], summary["killed"])
        old, new = (
            json.loads((self.folder / name).read_text())["tests"]
            for name in ("suite.json", "strong.json")
        )
        self.assertEqual(new[:len(old)], old)
        self.assertEqual({test.get("extra") for test in new[len(old):]}, {True})
        return summary

    def test_a_label_that_only_new_tests_fire_sends_all_its_values(self):
        text = """digraph { a -> b [label="go/ok"]; a -> a [label="set/ok"];
                            b -> a [label="go/back"]; b -> b [label="set/no"]; }"""
        bindings = {
            "labels": {"set": {"send": "SET ${p}"}},
            "parameters": {"p": {"values": list(range(20))}},
        }
        self.assertEqual(self.strengthen(text, bindings, "--coverage", "states")["survived"], 0)

    def test_targets_that_new_tests_meet_are_counted_under_each_criterion(self):
        model = self.file("model.dot", LOCK)
        for criterion, unknown in (("states", "open"), ("transitions", "open -a/yes-> shut")):
            self.sogtest("generate", model, "--coverage", criterion, "-o", "suite.json")
            suite = json.loads((self.folder / "suite.json").read_text())
            suite["coverage"]["covered"] -= 1
            suite["coverage"].update(unknown=[unknown], limits=["the time limit was reached"])
            suite["tests"] = []
            self.file("suite.json", json.dumps(suite))
            self.mutate(model, "--kill", "-o", "strong.json")
            coverage = json.loads((self.folder / "strong.json").read_text())["coverage"]
            self.assertEqual((coverage["covered"], coverage["unknown"]), (coverage["targets"], []))
            self.sogtest("check", model, "strong.json")

    def test_new_tests_go_the_long_way_to_get_a_value_first(self):
        echo = {"token": TOKEN["token"], "full": {"expect": "FULL ${t}"}}
        sent = {"login": {"send": "LOGIN ${t}"}, "full": echo["full"]}
        # Only an `open` before any `login` shows a new initial state that lacks it.
        for bindings, left in (
            ({"labels": echo}, []),
            ({"labels": TOKEN}, ["ctr_mis"]),
            ({"labels": sent, "parameters": {"t": {"values": [1, 2]}}}, []),
        ):
            summary = self.strengthen(SESSIONS, bindings, code=3 if left else 0)
            self.assertGreater(summary["kill"]["before"]["survived"], len(left))
            self.assertEqual([survivor["operator"] for survivor in summary["survivors"]], left)

    def test_a_survivor_that_only_a_missing_value_protects_names_the_variable(self):
        text = """digraph { a -> b [label="login/token"]; b -> b [label="open/ok"];
                            b -> b [label="login/token"]; a -> a [label="open/full"]; }"""
        summary = self.strengthen(text, {"labels": TOKEN}, "--coverage", "states", code=3)
        self.assertIn("a test would use ${t} without a value", summary["limits"][0])

    def test_verdicts_agree_with_replay_against_serve(self):
        model = self.generate(LOCK)
        summary = self.mutate(model, "--only", "wrong_target", "--max-mutants", 8, "--emit", "out")
        self.assertTrue(summary["sampled"])
        self.assertEqual({m["verdict"] for m in summary["emitted"]}, {"killed", "survived"})
        for mutant in summary["emitted"]:
            fails = self.replay_fails("suite.json", self.folder / f"out/{mutant['id']}.json")
            self.assertEqual(fails, mutant["verdict"] == "killed", mutant)

    def test_only_questions_about_words_catch_a_lost_final_state(self):
        model = self.generate(ENDS_IN_AB)
        summary = self.mutate(model, "--only", "mfs", "--emit", "out")
        self.assertEqual(summary["survivors"][0]["trace"], [{"send": "a"}, {"send": "b"}])
        self.assertFalse(self.replay_fails("suite.json", self.folder / "out/mfs-1.json"))
        self.mutate(model, "--kill", "-o", "strong.json")
        self.assertTrue(self.replay_fails("strong.json", self.folder / "out/mfs-1.json"))
        self.assertFalse(self.replay_fails("strong.json", model))
        strong = json.loads((self.folder / "strong.json").read_text())
        self.validate(strong, "suite")
        self.assertEqual({test["accepted"] for test in strong["tests"][1:]}, {True, False})
        self.sogtest("export", "strong.json", "--format", "aut", "-o", "cases")
        self.assertEqual(len(list(self.folder.glob("cases/tests/*.aut"))), len(strong["tests"]))

    def test_generate_asks_about_words_on_request(self):
        model = self.file("model.dot", ENDS_IN_AB)
        self.sogtest("generate", model, "--words", "-o", "suite.json")
        tests = json.loads((self.folder / "suite.json").read_text())["tests"]
        answers = {"".join(test["word"]): test["accepted"] for test in tests if "question" in test}
        self.assertEqual(answers, {word: word.endswith("ab") for word in answers})
        self.assertEqual(set(answers.values()), {True, False})
        self.assertEqual(self.mutate(model, "--only", "mfs")["killed"], 1)
        self.sogtest("check", model, "suite.json")

    def test_a_net_is_scored_and_strengthened(self):
        model = VENDING / "vending.net"
        self.sogtest("generate", model, "-o", "suite.json")
        summary = self.mutate(model, "--kill", "-o", "strong.json")
        self.assertLess(summary["kill"]["before"]["score"], 100)
        self.assertEqual(summary["score"], 100)

    def test_users_add_operators_and_get_errors_by_line(self):
        model = self.generate(LOCK)
        self.file("own.wodel", 'stuck "stays" {\n  modify one Transition with {tar = src}\n}')
        summary = self.mutate(model, "--operators", "own.wodel", "--only", "stuck")
        self.assertEqual(summary["mutants"], 4)
        self.file("bad.wodel", "stuck {\n  remove one Place\n}")
        done = self.sogtest(
            "mutate", model, "--suite", "suite.json", "--operators", "bad.wodel", code=2
        )
        self.assertIn('bad.wodel:2: this kind of model has no type "Place"', done.stderr)

    def test_the_terminal_and_the_page_show_scores_and_traces(self):
        model = self.generate(LOCK)
        done = self.sogtest("mutate", model, "--suite", "suite.json", "--html", "page.html")
        self.assertRegex(done.stdout, r"wrong_output +6 +6 .* 100\.00% +wrong output \(all\)")
        self.assertRegex(done.stdout, r'after \?[ab] !<no> .*, where the model allows only "')
        page = (self.folder / "page.html").read_text()
        self.assertIn("wrong_target", page)
        self.assertIn("<code>!&#60;no&#62;</code>", page)
        self.assertNotIn("<no>", page)

    def test_the_suite_may_be_the_second_argument(self):
        model = self.generate(LOCK)
        done = self.sogtest("mutate", model, "suite.json")
        self.assertEqual(done.stdout, self.sogtest("mutate", "--suite", "suite.json", model).stdout)
        self.assertIn("SUITE is missing", self.sogtest("mutate", model, code=2).stderr)

    def test_the_table_has_no_row_for_a_fault_that_the_model_cannot_have(self):
        model = self.generate(LOCK)
        self.file("own.wodel", "idle { select one State }")
        table = self.sogtest("mutate", model, "suite.json", "--operators", "own.wodel").stdout
        self.assertNotIn("mfs", table)
        self.assertRegex(table, r"idle +0 ")

    def test_two_outputs_cannot_be_one_file_through_a_link(self):
        model = self.generate(LOCK)
        (self.folder / "here").symlink_to(".")
        done = self.sogtest(
            "mutate", model, "suite.json", "--kill", "-o", "a", "--html", "here/a", code=2
        )
        self.assertIn("named for two outputs", done.stderr)

    def test_doubtful_usage_is_refused(self):
        model = self.generate(LOCK)
        other = self.file("other.dot", ENDS_IN_AB)
        for arguments, cause in (
            ([other], "suite.json holds another model"),
            ([model, "--min-score", "0.9"], "write 90"),
            ([model, "suite.json"], "SUITE is given twice"),
            ([model, "--kill"], "--kill and -o go together"),
            ([model, "--only", "wrong"], "matches no operator"),
            ([model, "--html", "suite.json"], "would overwrite the input"),
        ):
            done = self.sogtest("mutate", "--suite", "suite.json", *arguments, code=2)
            self.assertIn(cause, done.stderr)
