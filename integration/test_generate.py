"""`generate` and `analyze` on nets, as a user runs them."""

import json
import os
import pty
import re
import resource
import signal
import subprocess

from harness import PATIENCE, SOGTEST, VENDING, ProgramTest
from nets import philosophers

# `stop` can fire, but only after more steps than any search here can take.
ENDLESS = """#place p mk(900000000000000<..>)
#trans count in {p:<..>;} #endtr
#trans stop in {p<1;} #endtr
"""


class Generate(ProgramTest):
    def test_a_suite_fits_its_schema_and_repeats_byte_for_byte(self):
        text = self.sogtest("generate", VENDING / "vending.net").stdout
        self.sogtest("generate", VENDING / "vending.net", "-o", "again.json")
        self.assertEqual((self.folder / "again.json").read_text(), text)
        suite = json.loads(text)
        self.validate(suite, "suite")
        self.assertEqual([dead["id"] for dead in suite["coverage"]["dead"]], ["!jammed"])
        self.assertEqual(suite["tests"][0]["steps"][0], {"send": "coin"})

    def test_bad_input_names_its_line_and_leaves_the_output_alone(self):
        suite = self.file("suite.json", "old")
        self.file("bad.net", "#place p\n#trans t in {q:<..>;} #endtr\n")
        done = self.sogtest("generate", "bad.net", "-o", suite, code=2)
        self.assertEqual(done.stderr, 'sogtest: bad.net:2: place "q" is not declared\n')
        self.assertEqual(suite.read_text(), "old")

    def test_bad_usage_says_what_is_wrong(self):
        model = self.file("m.net", philosophers(2))
        for arguments, message in [
            ([], "MODEL is missing"),
            ([model, "--effort", "-1"], "--effort takes a whole number from 0"),
            ([model, "--method", "best"], "--method takes auto or sog"),
            ([model, "-o", model], "that would overwrite the input"),
            ([model, "-o", "no/such.json"], "its folder does not exist"),
        ]:
            self.assertIn(message, self.sogtest("generate", *arguments, code=2).stderr)

    def test_a_spent_budget_still_gives_a_suite_and_names_the_cause(self):
        model = self.file("m.net", ENDLESS)
        suite = self.json("generate", model, "--memory-limit", 1, "--method", "sog", code=3)
        self.assertEqual(suite["coverage"]["unknown"], ["stop"])
        self.assertEqual(suite["coverage"]["limits"], ["the memory limit of 1 MB was reached"])
        self.assertEqual(suite["tests"][0]["path"], ["count"])

    def test_a_failed_write_leaves_the_old_suite_whole(self):
        suite = self.file("suite.json", "old")
        done = subprocess.run(
            [SOGTEST, "generate", VENDING / "vending.net", "-o", suite],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
            capture_output=True, timeout=PATIENCE, check=False,
        )
        self.assertEqual(done.returncode, 4)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_a_long_run_shows_progress_and_ctrl_c_leaves_no_file(self):
        model = self.file("m.net", ENDLESS)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        command = [SOGTEST, "generate", model, "-o", self.folder / "suite.json"]
        with subprocess.Popen(
            command, stderr=terminal,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as run:
            os.close(terminal)
            shown = os.read(screen, 200)
            run.send_signal(signal.SIGINT)
        self.assertRegex(shown, rb"\d+ s: \w+")
        self.assertEqual(run.returncode, -signal.SIGINT)
        self.assertEqual(list(self.folder.iterdir()), [model])


class Analyze(ProgramTest):
    def test_philosophers_have_one_aggregate(self):
        model = self.file("m.net", philosophers(3))
        found = self.json("analyze", model, "--states", "--sog", "--json")
        self.assertEqual(found["observable"], ["Release0", "Release1", "Release2"])
        self.assertEqual((found["states"], found["aggregates"]), ("76", 1))
        self.assertEqual(found["observable_paths"], [["Release0"], ["Release1"], ["Release2"]])

    def test_an_unbounded_net_comes_with_its_place_and_cycle(self):
        model = self.file("m.net", "#place heap\n#trans pile out {heap:<..>;} #endtr")
        found = self.json("analyze", model, "--states", "--json")
        self.assertEqual(found["states"], "unbounded")
        self.assertEqual(found["unbounded"], {"place": "heap", "prefix": [], "cycle": ["pile"]})

    def test_graphviz_shows_odd_names_as_they_are(self):
        model = self.file("m.pnml", r"<pnml><net><transition id='a&quot;\N&amp;lt;'/></net></pnml>")
        self.sogtest("analyze", model, "--dot", "sog.dot")
        drawn = subprocess.check_output(["dot", "-Tjson", self.folder / "sog.dot"])
        edge = json.loads(drawn)["edges"][-1]
        shown = [part["text"] for part in edge["_ldraw_"] if "text" in part]
        self.assertEqual(shown, [r'a"\N&lt;'])


class Help(ProgramTest):
    def test_a_mistyped_command_or_option_suggests_the_right_one(self):
        self.assertIn('did you mean "generate"?', self.sogtest("generat", code=2).stderr)
        done = self.sogtest("replay", "s.json", "--conect=7000", code=2)
        self.assertIn('did you mean "--connect"?', done.stderr)

    def test_every_command_has_an_example_whose_options_it_takes(self):
        commands = re.findall(r"^  (\w+)  ", self.sogtest("--help").stdout, re.MULTILINE)
        self.assertIn("explore", commands)
        for name in commands:
            example = self.sogtest("help", name).stdout.split("Example:")[1].split()
            self.assertEqual(example[:2], ["sogtest", name])
            self.assertIn("cannot read", self.sogtest(*example[1:], code=2).stderr)
