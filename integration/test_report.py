"""Results of runs: choosing tests by them, merging them, and the pages made of them."""

import json
import shlex
import xml.etree.ElementTree as ET
from html.parser import HTMLParser

from harness import SOGTEST, VENDING, ProgramTest
from nets import philosophers

MARKUP = "<img src=x onerror=alert(1)>&amp;"


def fan(outputs):
    """Each input leads to a sink, and so has a test of its own."""
    edges = [f'a -> b [label="i{n}/{output}"]' for n, output in enumerate(outputs)]
    return "digraph { __start0 -> a; " + "; ".join(edges) + " }"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements = []
        self.texts = {}
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.setdefault(data.strip(), []).append(self.elements[-1:])

    def drawn_in(self, text):
        """The colours of the text, wherever an SVG shows it."""
        return [own.get("fill") for [(tag, own)] in self.texts.get(text, []) if tag == "text"]


class Report(ProgramTest):
    def setUp(self):
        super().setUp()
        self.sogtest("generate", self.file("m.dot", fan("uvwxyz")), "-o", "suite.json")

    def replay(self, *options, system="uvwxyz", code=0, suite="suite.json"):
        """Returns the inputs of the tests that ran."""
        serve = shlex.join([str(SOGTEST), "serve", str(self.file("system.dot", fan(system)))])
        results = self.json("replay", suite, "--stdio", serve + " --stdio", "--json", *options,
                            code=code)
        self.validate(results, "results")
        tests = json.loads((self.folder / suite).read_text())["tests"]
        inputs = {test["id"]: test["steps"][0]["send"] for test in tests}
        return sorted(inputs[test["id"]] for test in results["tests"])

    def shards(self, count):
        for n in range(1, count + 1):
            self.replay("--shard", f"{n}/{count}", "--results", f"{n}.json")

    def test_only_what_an_edit_touched_runs(self):
        self.sogtest("update", self.file("m.dot", fan("uvWxyzn")), "suite.json", "-o", "new.json")
        ran = self.replay("--changed-since", "suite.json", "--results", "r.json",
                          system="uvWxyzn", suite="new.json")
        self.assertEqual(ran, ["i2", "i6"])
        self.assertEqual(self.json("report", "new.json", "r.json", "--json")["left_out"], 5)
        self.assertEqual(self.replay("--changed-since", "suite.json"), [])

    def test_only_what_failed_runs_again(self):
        again = ("--rerun-failed", "r.json", "--results", "r.json")
        self.replay("--results", "r.json", system="UvwXyz", code=1)
        self.assertEqual(self.replay(*again, system="uvwXyz", code=1), ["i0", "i3"])
        self.assertEqual(self.replay(*again), ["i3"])
        self.assertEqual(self.replay(*again), [])

    def test_shards_merge_into_one_run(self):
        self.shards(3)
        summary = self.json("report", "suite.json", "3.json", "1.json", "2.json", "--json",
                            "--junit", "r.xml")
        self.assertEqual((summary["passed"], summary["coverage"]["proved"]), (6, 6))
        self.assertEqual(len(ET.parse(self.folder / "r.xml").findall("*/testcase")), 6)

    def test_a_missing_shard_is_noticed(self):
        self.shards(3)
        done = self.sogtest("report", "suite.json", "1.json", "3.json", "--junit", "r.xml",
                            "--html", "r.html", code=3)
        self.assertIn("no results for shard 2 of 3", done.stdout)
        self.assertEqual(len(ET.parse(self.folder / "r.xml").findall("*/testcase/error")), 2)
        self.assertIn("Incomplete: no results for shard 2 of 3", Page(self.folder / "r.html").texts)

    def test_results_that_do_not_belong_together_are_refused(self):
        self.shards(2)
        self.replay("--results", "whole.json")
        self.sogtest("generate", self.file("other.dot", fan("abc")), "-o", "other.json")
        for arguments, cause in [
            (("suite.json", "1.json", "2.json", "1.json"), "shard 1 of 2 is also in 1.json"),
            (("suite.json", "1.json", "whole.json"), "but 1.json is one of 2"),
            (("other.json", "whole.json"), "whole.json:4: /suite: these results are of another"),
            (("suite.json", "suite.json"), "these are not results"),
            (("suite.json", "1.json", "--html", "1.json"), "would overwrite the input"),
        ]:
            self.assertIn(cause, self.sogtest("report", *arguments, code=2).stderr)
        done = self.sogtest("replay", "other.json", "--stdio", "true", "--rerun-failed", "1.json",
                            code=2)
        self.assertIn("another suite", done.stderr)

    def test_a_checkout_with_other_line_endings_is_the_same_suite(self):
        self.shards(1)
        suite = self.folder / "suite.json"
        suite.write_bytes(b"\xef\xbb\xbf" + suite.read_bytes().replace(b"\n", b"\r\n"))
        self.sogtest("report", suite, "1.json")

    def test_the_page_marks_a_failure_and_keeps_text_as_text(self):
        self.sogtest("generate", self.file("m.dot", fan(["<b>&amp;\\N", "v"])), "-o", "suite.json")
        self.replay("--results", "r.json", "--junit", "direct.xml", system=[MARKUP, "v"], code=1)
        self.sogtest("report", "suite.json", "r.json", "--html", "r.html", "--junit", "merged.xml",
                     code=1)
        direct, merged = (ET.parse(self.folder / f"{name}.xml").find("*/testcase/failure").text
                          for name in ("direct", "merged"))
        self.assertEqual(merged, direct)
        page = Page(self.folder / "r.html")
        self.assertIn("1 of 2 tests failed", page.texts)
        self.assertEqual(page.drawn_in("i1/v"), ["#1a7f37"])
        self.assertEqual(page.drawn_in("i0/<b>&amp;\\N"), ["#cf222e"])
        self.assertEqual(page.drawn_in(MARKUP), ["#cf222e"])
        for tag, attributes in page.elements:
            self.assertNotIn("src", attributes)
            self.assertTrue(attributes.get("href", "#").startswith("#"))

    def test_the_page_takes_a_mutation_score(self):
        summary = self.sogtest("mutate", "m.dot", "--suite", "suite.json", "--json").stdout
        self.sogtest("report", "suite.json", "--html", "r.html",
                     "--mutation", self.file("mutation.json", summary))
        self.assertIn(f"{json.loads(summary)['score']:.2f}%", Page(self.folder / "r.html").texts)

    def test_a_score_goes_only_with_the_suite_that_has_it(self):
        self.sogtest("generate", "m.dot", "--coverage", "states", "-o", "weak.json")
        done = self.sogtest("mutate", "m.dot", "weak.json", "--kill", "-o", "k.json", "--json")
        options = ["--html", "r.html", "--mutation", self.file("mutation.json", done.stdout)]
        self.sogtest("report", "k.json", *options)
        self.assertIn("of another suite",
                      self.sogtest("report", "weak.json", *options, code=2).stderr)

    def test_results_are_not_taken_for_the_name_of_the_page(self):
        results = self.file("results.json", "{}")
        for option in "--html", "--junit":
            self.assertIn("looks like results",
                          self.sogtest("report", "suite.json", option, results, code=2).stderr)
        self.assertEqual(results.read_text(), "{}")

    def test_a_report_can_go_to_a_pipe(self):
        done = self.sogtest("report", "suite.json", "--junit", "/dev/stdout")
        self.assertIn("<testsuite", done.stdout)

    def test_a_suite_that_has_not_run_is_drawn_or_else_listed(self):
        self.sogtest("generate", VENDING / "vending.net", "-o", "suite.json")
        self.sogtest("report", "suite.json", "--html", "r.html", "--junit", "r.xml")
        page = Page(self.folder / "r.html")
        self.assertIn("This suite has not been run", page.texts)
        self.assertEqual(page.drawn_in("!jammed"), ["#818b98"])
        self.assertEqual(len(ET.parse(self.folder / "r.xml").findall("*/testcase/skipped")), 1)

        self.sogtest("generate", self.file("p.net", philosophers(40)), "-o", "suite.json")
        self.sogtest("report", "suite.json", "--html", "r.html")
        tags = [tag for tag, _ in Page(self.folder / "r.html").elements]
        self.assertEqual((tags.count("svg"), tags.count("input")), (0, 1))
        self.assertGreater(tags.count("tr"), 160)
