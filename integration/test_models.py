"""Automata, `convert` and `validate`, as a user runs them."""

import json
import subprocess

from harness import PATIENCE, SOGTEST, VENDING, ProgramTest

TURNSTILE = """digraph {
  locked -> open [label="coin / unlock"]; locked -> locked [label="push / alarm"]
  open -> locked [label="push / lock"]; open -> open [label="coin / thanks"]
}"""

SHOP = json.dumps({"models": [{
    "name": "Shop", "startElementId": "enter", "actions": ["items = 0"],
    "vertices": [{"id": "v", "name": "v_Cart", "requirements": ["R1"]}],
    "edges": [
        {"id": "enter", "targetVertexId": "v"},
        {"id": "add", "sourceVertexId": "v", "targetVertexId": "v", "actions": ["items++"]},
        {"id": "pay", "sourceVertexId": "v", "targetVertexId": "v", "guard": "items > 1"},
    ],
}]})

BASE_FML = """<formalism name="base">
  <nodeType name="state"/><arcType name="transition"/>
  <leafAttribute name="name" refType="state" minOccurs="1" maxOccurs="1"/>
  <leafAttribute name="label" refType="transition" minOccurs="1" defaultValue="?go"/>
  <complexAttribute name="type" refType="state"><child refName="initialState"/></complexAttribute>
</formalism>"""

FML = """<formalism name="strict" xmlns:xi="urn:xi" xmlns:sch="urn:sch">
  <xi:include href="base.fml"/>
  <sch:rule context="g:node/g:attribute[@name = 'name']">
    <sch:assert test="count(//g:attribute[. = current()]) = 1">Names are unique.</sch:assert>
  </sch:rule>
</formalism>"""

GRML = """<model xmlns="http://cosyverif.org/ns/model">
<node id="1" nodeType="state"><attribute name="name">a</attribute>
  <attribute name="type"><attribute name="initialState"/></attribute></node>
<arc id="2" arcType="transition" source="1" target="1"/>
%s</model>"""


class Automata(ProgramTest):
    def test_suites_fit_the_schema_and_pass_against_their_model(self):
        for model, criterion in (
            (self.file("t.dot", TURNSTILE), "complete"),
            (self.file("shop.json", SHOP), "transitions"),
            (VENDING / "vending.net", "states"),
        ):
            self.sogtest("generate", model, "--coverage", criterion, "-o", "suite.json")
            self.validate(json.loads((self.folder / "suite.json").read_text()), "suite")
            self.validate(self.json("convert", model, "--format", "json"), "model")
            address = self.start(SOGTEST, "serve", model, "--listen", "0")
            summary = self.json("replay", "suite.json", "--connect", address, "--json")
            self.assertGreater(summary["passed"], 0)

    def test_a_complete_suite_finds_a_wrong_target_state(self):
        self.sogtest("generate", self.file("t.dot", TURNSTILE), "--coverage", "complete", "-o", "s")
        faulty = self.file("f.dot", TURNSTILE.replace("open -> open", "open -> locked"))
        address = self.start(SOGTEST, "serve", faulty, "--listen", "0")
        self.sogtest("replay", "s", "--connect", address, code=1)

    def test_labels_are_read_as_asked(self):
        model = self.file("m.aut", "des (0,1,1)\n(0, ?a/b, 0)")
        for style, steps in (
            ("mealy", [{"send": "?a"}, {"expect": "b"}]),
            ("io", [{"send": "a/b"}]),
            ("call", [{"send": "?a/b"}, {"expect": "ok"}]),
        ):
            suite = self.json("generate", model, "--labels", style)
            self.assertEqual(suite["tests"][0]["steps"], steps)

    def test_options_work_or_are_refused(self):
        model = self.file("t.dot", TURNSTILE)
        suite = self.json("generate", model, "--reach", "open")
        self.assertEqual(suite["tests"][0]["path"], ["locked -coin/unlock-> open"])
        suite = self.json("generate", model, "--avoid", "coin/unlock")
        self.assertEqual(len(suite["coverage"]["dead"]), 2)
        self.assertEqual(self.json("generate", model, "--method", "sog")["coverage"]["covered"], 4)
        self.assertEqual(self.json("analyze", model, "--states", "--json")["states"], "2")
        refusal = self.sogtest("generate", self.file("s.json", SHOP), "--method", "sog", code=2)
        self.assertIn("plain automaton", refusal.stderr)


class Convert(ProgramTest):
    def test_graphviz_draws_the_unfolded_net(self):
        self.sogtest("convert", VENDING / "vending.net", "-o", "v.dot")
        drawn = subprocess.run(
            ["dot", "-Tplain", self.folder / "v.dot"],
            capture_output=True, text=True, timeout=PATIENCE, check=True,
        )
        states = self.json("analyze", VENDING / "vending.net", "--states", "--json")["states"]
        self.assertEqual(drawn.stdout.count("\nnode s"), int(states))

    def test_an_unbounded_net_is_refused_and_nothing_is_written(self):
        done = self.sogtest("convert", self.file("u.net", "tr t -> p"), "-o", "u.aut", code=2)
        self.assertIn("place p is unbounded", done.stderr)
        self.assertFalse((self.folder / "u.aut").exists())


class Validate(ProgramTest):
    def test_each_kind_of_finding_is_counted(self):
        model = self.file("m.dot", """digraph {
          a -> b [label="?x"]; a -> c [label="?x"]; b -> b [label=tau]; d -> a [label="?y"] }""")
        report = self.json("validate", model, "--json")
        self.assertEqual({f["kind"]: f["count"] for f in report["findings"]}, {
            "unreachable transitions": 1, "unreachable states": 1, "nondeterministic choices": 1,
            "unspecified inputs": 3, "loops of internal steps": 1, "deadlocks": 1,
        })
        self.assertNotIn("generate --coverage complete", report["commands"])
        report = self.json("validate", self.file("t.dot", TURNSTILE), "--json")
        self.assertEqual(report["findings"], [])
        self.assertIn("generate --coverage complete", report["commands"])

    def test_vertices_that_share_a_state_are_searched_once(self):
        models = [{
            "name": f"M{n}", "startElementId": "home0",
            "vertices": [{"id": f"home{n}", "sharedState": "Home"}, {"id": f"away{n}"}],
            "edges": [
                {"id": f"go{n}", "sourceVertexId": f"home{n}", "targetVertexId": f"away{n}"},
                {"id": f"back{n}", "sourceVertexId": f"away{n}", "targetVertexId": f"home{n}"},
            ],
        } for n in range(50)]
        model = self.file("m.json", json.dumps({"models": models}))
        report = self.json("validate", model, "--json")
        self.assertEqual(report["states_checked"], 51)
        self.assertEqual([f["kind"] for f in report["findings"]], ["unspecified inputs"])
        self.assertEqual(self.json("generate", model)["cost"]["total"], 101)

    def check(self, more, code):
        self.file("base.fml", BASE_FML)
        self.file("strict.fml", FML)
        self.file("m.grml", GRML % more)
        return self.json("validate", "m.grml", "--formalism", "strict.fml", "--json", code=code)

    def test_a_default_fills_a_missing_attribute(self):
        report = self.check("", 0)
        self.assertEqual((report["violations"], report["labels"]), ([], "1 input"))

    def test_each_violation_names_its_line(self):
        report = self.check("""<node id="3" nodeType="cloud"/>
            <node id="4" nodeType="state"><attribute name="hue"/></node>
            <node id="5" nodeType="state"><attribute name="name">a</attribute></node>""", 1)
        self.assertEqual(report["violations"], [
            'm.grml:5: the formalism has no nodeType "cloud"',
            'm.grml:6: "state" cannot have the attribute "hue"',
            'm.grml:6: "state" has 0 attributes "name", but must have at least 1',
            "m.grml:2: Names are unique. (strict.fml:4)",
            "m.grml:7: Names are unique. (strict.fml:4)",
        ])
