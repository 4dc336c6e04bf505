"""Suites for JTorX and AltWalker, and the folder that they are written to."""

import json
import re
import subprocess
import sys
import xml.etree.ElementTree as ElementTree

from harness import PATIENCE, REDIS_MODEL, ROOT, VENDING, ProgramTest
from nets import philosophers

AWKWARD = ['say "hi"', "say hi", "say_hi", "a\\b", "a\\nb", "ab\\", "é", "è", "timer", "what?",
           "a,b)", "&lt;", "<", "pass", "Pass"]


def mealy_chain(words):
    """Takes each word in turn, and answers with the word before it."""
    return json.dumps({
        "format": "sogtest-model", "version": 1, "type": "automaton", "labels": "mealy",
        "initial": "0", "states": [{"id": str(n)} for n in range(len(words) + 1)],
        "transitions": [{"from": str(n), "label": f"{word}/{words[n - 1]}", "to": str(n + 1)}
                        for n, word in enumerate(words)],
    })


def names_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


class Graphs(ProgramTest):
    def labels_of(self, path):
        model = self.json("convert", path, "--format", "json")
        return [transition["label"] for transition in model["transitions"]]

    def test_a_mealy_step_is_split_and_marked_and_the_tester_mirrors_it(self):
        model = self.file("m.dot", 'digraph { s -> t [label="coin/tea"]; t -> u [label="tau"] }')
        self.sogtest("generate", model, "--format", "aut", "-o", "out")
        out = self.folder / "out"
        self.assertEqual(
            (out / "model.aut").read_text(),
            'des (0, 3, 4)\n(0, "?coin", 1)\n(1, "!tea", 2)\n(2, "i", 3)\n')
        (test,) = (out / "tests").iterdir()
        self.assertEqual(test.read_text(), (
            'des (0, 8, 5)\n(0, "!coin", 1)\n'
            '(1, "?tea", 2)\n(1, "delta", 4)\n(1, "otherwise", 4)\n'
            '(2, "delta", 3)\n(2, "otherwise", 4)\n(3, "pass", 3)\n(4, "fail", 4)\n'))
        self.assertEqual((out / "guides" / test.name).read_text(),
                         'des (0, 2, 3)\n(0, "?coin", 1)\n(1, "!tea", 2)\n')

    def test_awkward_labels_come_back_from_every_file(self):
        self.sogtest("generate", self.file("m.json", mealy_chain(AWKWARD)), "-o", "s.json")
        trace = [label for n, word in enumerate(AWKWARD)
                 for label in ("?" + word, "!" + AWKWARD[n - 1])]
        mirrored = {{"?": "!", "!": "?"}[label[0]] + label[1:] for label in trace}
        for syntax in "aut", "dot":
            self.sogtest("export", "s.json", "--format", syntax, "-o", syntax)
            out = self.folder / syntax
            for path in out / f"model.{syntax}", out / f"guide.{syntax}", *out.glob("guides/*"):
                self.assertEqual(self.labels_of(path), trace)
            for path in out / f"suite.{syntax}", *out.glob("tests/*"):
                self.assertLess(mirrored, set(self.labels_of(path)))
        (again,) = self.json("generate", "aut/model.aut")["tests"]
        self.assertEqual(again["steps"], self.json("generate", "m.json")["tests"][0]["steps"])

    def test_graphviz_draws_every_file_with_its_labels_as_they_are(self):
        model = self.file("m.json", mealy_chain(AWKWARD))
        self.sogtest("generate", model, "--format", "dot", "-o", "out")
        for path in (self.folder / "out").rglob("*.dot"):
            done = subprocess.run(["dot", "-Tsvg", path], capture_output=True, timeout=PATIENCE)
            self.assertEqual((done.returncode, done.stderr), (0, b""))
            drawing = ElementTree.fromstring(done.stdout)
            shown = {text.text for text in drawing.findall(".//{*}text")}
            self.assertLess({"?" + word for word in AWKWARD}, shown)

    def test_a_slash_in_a_label_does_not_make_a_mealy_step(self):
        model = self.file("m.dot", 'digraph { s -> s [label="get/text/plain"] }')
        for form in ("dot", "aut"):
            self.sogtest("generate", model, "--format", form, "-o", "out")
            self.assertEqual(self.json("generate", f"out/model.{form}")["tests"][0]["steps"],
                             [{"send": "get"}, {"expect": "text/plain"}])
        model = self.file("m.aut", 'des (0, 2, 2)\n(0, "?get /", 1)\n(1, "!text/plain", 0)')
        done = self.sogtest("generate", model, "--labels", "io", "--format", "aut", "-o", "out")
        self.assertIn("--labels io", done.stderr)

    def test_a_large_model_and_bindings_are_left_out_with_a_note(self):
        net = self.file("p.net", philosophers(30))
        summary = self.json("generate", net, "--format", "aut", "-o", "out", "--json")
        self.assertIn("--torx-explorer", summary["notes"][0])
        self.assertNotIn("model.aut", names_in(self.folder / "out"))
        summary = self.json("generate", *REDIS_MODEL, "--format", "dot", "-o", "out", "--json")
        self.assertIn("bindings are left out", summary["notes"][0])


class Folder(ProgramTest):
    def test_an_export_replaces_the_last_one_and_nothing_else(self):
        self.sogtest("generate", VENDING / "vending.net", "--format", "aut", "-o", "out")
        self.file("out/tests/mine.aut", "mine")
        self.sogtest("generate", VENDING / "vending.net", "--format", "altwalker", "-o", "out")
        self.assertRegex(" ".join(names_in(self.folder / "out")),
                         r"^\.sogtest-files \w{6}\.json tests/mine\.aut$")

    def test_a_file_of_the_users_is_never_replaced(self):
        model = self.file("model.dot", 'digraph { s -> s [label="a"] }')
        done = self.sogtest("generate", model, "--format", "dot", "-o", ".", code=2)
        self.assertIn("model.dot: a file that sogtest did not write", done.stderr)
        self.assertEqual(names_in(self.folder), ["model.dot"])

    def test_neither_an_id_nor_the_list_of_files_reaches_outside(self):
        suite = self.json("generate", VENDING / "vending.net")
        suite["tests"][0]["id"] = "../../up"
        self.file("s.json", json.dumps(suite))
        (self.folder / "out").mkdir()
        self.file("out/.sogtest-files", f"../s.json\n{self.folder / 's.json'}\n")
        self.sogtest("export", "s.json", "--format", "altwalker", "-o", "out")
        self.assertEqual(names_in(self.folder), ["out/.sogtest-files", "out/up.json", "s.json"])


class AltWalker(ProgramTest):
    def path_of(self, model):
        self.sogtest("generate", model, "--format", "altwalker", "-o", "out")
        (path,) = (self.folder / "out").glob("*.json")
        steps = json.loads(path.read_text())
        self.validate(steps, "altwalker-path")
        return steps

    def test_graphwalker_elements_keep_their_ids_and_names_across_a_jump(self):
        def edge(key, source, target, **more):
            return {"id": key, "sourceVertexId": source, "targetVertexId": target, **more}

        model = self.file("m.json", json.dumps({"models": [
            {"name": "Login", "startElementId": "e0",
             "vertices": [{"id": "n0", "name": "v_Start"}, {"id": "n1", "sharedState": "IN"}],
             "edges": [edge("e0", None, "n0", name="e_Open"), edge("e1", "n0", "n1")]},
            {"name": "Shop",
             "vertices": [{"id": "n0", "name": "v_Home", "sharedState": "IN"}, {"id": "n2"}],
             "edges": [edge("e_Buy", "n0", "n2", name="e_Buy")]},
        ]}))
        self.assertEqual([" ".join(step.values()) for step in self.path_of(model)], [
            "e0 e_Open Login", "n0 v_Start Login", "e1  Login", "n1  Login",
            "n0 v_Home Shop", "e_Buy e_Buy Shop", "n2  Shop"])

    def test_other_labels_become_distinct_method_names(self):
        edges = self.path_of(self.file("m.json", mealy_chain(AWKWARD)))[1::2]
        self.assertEqual([edge["label"].split("/")[0] for edge in edges], AWKWARD)
        self.assertEqual(len({edge["name"] for edge in edges}), len(AWKWARD))
        self.assertTrue(all(re.fullmatch(r"e_\w+", edge["name"], re.ASCII) for edge in edges))

    def test_a_choice_of_the_systems_is_refused_by_name(self):
        model = self.file("m.dot", 'digraph { s -> s [label="go/tea"]; s -> s [label="go/no"] }')
        done = self.sogtest("generate", model, "--format", "altwalker", "-o", "out", code=2)
        self.assertIn('choose between "!tea" and "!no"', done.stderr)
        self.assertFalse((self.folder / "out").exists())


class PythonExample(ProgramTest):
    def test_it_gives_the_verdicts_of_replay(self):
        self.sogtest("generate", VENDING / "vending.net", "-o", "s.json")
        for options, code in ([], 0), (["--bug"], 1):
            address = self.start(sys.executable, VENDING / "machine.py", *options)
            done = subprocess.run(
                [sys.executable, ROOT / "examples/run_suite.py", self.folder / "s.json", address],
                capture_output=True, text=True, timeout=PATIENCE)
            self.assertEqual(done.returncode, code, done.stderr)
            self.assertIn("expected 'coin_back', got 'cancelled'" if code else "pass", done.stdout)
