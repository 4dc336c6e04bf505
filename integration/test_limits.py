"""Input past each limit of docs/limits.md is refused with its cause, under caps on resources."""

import json
import resource
import subprocess

from harness import PATIENCE, ROOT, ProgramTest

# The sanitizers reserve more address space than any cap allows.
RELEASE = ROOT / "build/release/sogtest"
MEGABYTES = 256
CPU_SECONDS = 10
PING = "digraph { s -> s [label=ping] }"


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)


def numbered(pattern, count, separator=" "):
    return separator.join(pattern.replace("#", str(i)) for i in range(count))


def graphwalker(guard="", action="", setup="n = 0", name="m"):
    return json.dumps({"models": [{
        "name": name, "startElementId": "v", "actions": [setup], "vertices": [{"id": "v"}],
        "edges": [{"id": "e", "sourceVertexId": "v", "targetVertexId": "v", "guard": guard,
                   "actions": [action]}]}]})


class LimitTest(ProgramTest):
    def expect(self, words, *arguments, code=2):
        done = subprocess.run(
            [RELEASE, *map(str, arguments)], cwd=self.folder, preexec_fn=cap, capture_output=True,
            text=True, timeout=PATIENCE, check=False)
        self.assertIn(words, done.stdout + done.stderr)
        self.assertEqual(done.returncode, code)

    def refuses(self, words, name, text):
        """Also shows that the build under test, with its sanitizers, gets through."""
        with self.subTest(text=text[:60]):
            self.expect(words, "validate", self.file(name, text))
            self.assertRegex(self.sogtest("validate", name, code=2).stderr, name + r":\d+: ")

    def reads(self, name, text):
        with self.subTest(text=text[:60]):
            self.expect('"sogtest-model"', "convert", self.file(name, text), "--format", "json",
                        code=0)


class Files(LimitTest):
    def test_size_of_every_kind_of_file(self):
        self.sogtest("generate", self.file("m.dot", PING), "-o", "s.json")
        with open(self.folder / "huge.json", "wb") as sparse:
            sparse.truncate((1024 << 20) + 1)
        for line in (
            "validate", "explore", "generate m.dot --bindings", "check m.dot", "report s.json",
            "mutate m.dot --suite s.json --operators", "report s.json --html r.html --mutation",
        ):
            self.expect("huge.json: it is larger than the limit of 1024 MB", *line.split(),
                        "huge.json")

    def test_an_endless_device(self):
        self.expect("/dev/zero: it is a device", "validate", "/dev/zero")

    def test_nesting(self):
        deep = 1_000_000
        self.refuses("nested deeper than 64 levels", "m.json", "[" * deep)
        self.refuses("nesting deeper than 64 levels", "m.json", graphwalker("(" * deep))
        self.reads("m.json", graphwalker("(" * 64 + "true" + ")" * 64))
        self.refuses("limit of 64 levels", "m.dot", "digraph" + "{" * 65 + "a -> b" + "}" * 65)
        self.reads("m.dot", "digraph" + "{" * 64 + "a -> b" + "}" * 64)
        self.reads("m.pnml", "<pnml><net>" + "<page>" * deep + '<transition id="t"/>'
                   + "</page>" * deep + "</net></pnml>")
        self.sogtest("generate", self.file("m.dot", PING), "-o", "s.json")
        operators = self.file("o.wodel", "remove one State where {self = " + "one State where {"
                              "self = " * 100_000)
        self.expect("64", "mutate", "m.dot", "--suite", "s.json", "--operators", operators)

    def test_a_line_may_be_as_long_as_its_file(self):
        self.reads("m.net", f"tr t {numbered('p#', 200_000)} -> q")
        self.reads("m.aut", f'des (0, 1, 1)\n(0, "{"x" * 5_000_000}", 0)')
        self.refuses("a comment that ends in */", "m.net", "#place " + "/*a" * 1_000_000)

    def test_tokens(self):
        self.reads("m.net", f"pl p ({10**15})\ntr t p -> q")
        self.refuses("from 0 to 10^15", "m.net", f"pl p ({10**15 + 1})\ntr t p -> q")
        self.refuses("from 0 to 10^15", "m.json", graphwalker("1" * 1_000_000))
        self.refuses("would pass 2^53", "m.json", graphwalker(setup=f"n = {10**15} * 10"))
        model = self.file("m.net", "tr t -> " + f"p*{10**15} " * 5000)
        self.expect("more than 2^62 tokens", "generate", model, code=3)

    def test_names_that_a_file_states_once_and_uses_often(self):
        self.refuses("limit of 4096 bytes an edge", "m.dot",
                     f'digraph {{ {"x" * 60_000} -> {{ {numbered("a#", 20_000)} }} }}')
        self.reads("m.dot", f'digraph {{ {"x" * 60_000} -> a }}')
        self.refuses("limit of 1000 bytes", "m.json", graphwalker(name="x" * 1001))

    def test_dot_that_graphviz_would_choke_on(self):
        group = numbered("a#", 2000)
        for words, statements in (
            ("limit of 1000000 edges", f"{{{group}}} -> {{{group}}}"),
            ("limit of 1000000 edges", " -> ".join([numbered("a#", 2000, ",")] * 2)),
            ("limit of 1000000 edges", f'subgraph s {{{group}}} -> subgraph "s" {{}}'),
            ("limit of 256 different attributes", f"{group} a [{numbered('k#=1', 5000)}]"),
            ("limit of 65536 bytes", f'a -> b [label="{"x" * 5_000_000}"]'),
            ("limit of 65536 bytes", f'a -> b [label=<{"<" * 5_000_000}]'),
            ("limit of 65536 bytes", f'/* {"x" * 5_000_000} */'),
            ("limit of 100 joins", "a -> b [label=" + '"x" + ' * 100_000 + '"x"]'),
            ("too many arrows in one statement", numbered("a#", 100_000, " -> ")),
        ):
            self.refuses(words, "m.dot", f"digraph {{ {statements} }}")
        self.reads("m.dot", f'digraph {{ {numbered("a#", 2000, " -> ")} }}')
        self.reads("m.dot", f'digraph {{ {numbered("a# -> b", 5000)} [{numbered("k#=1", 256)}] }}')
        self.reads("m.dot", 'digraph { a -> b [label="%s"] /*%s*/ }' % ("{" * 99, "{\n" * 99_999))

    def test_a_suite_records_no_option_that_the_command_line_would_refuse(self):
        suite = self.json("generate", self.file("m.dot", PING))
        for key in "reset_cost", "max_length", "min_tests", "effort", "extra_states":
            self.file("s.json", json.dumps(suite | {"options": suite["options"] | {key: 2**31}}))
            self.expect(f"/options/{key}: expected a whole number", "update", "m.dot", "s.json")

    def test_pairs_of_values(self):
        bindings = self.file("b.json", json.dumps({
            "combine": "pairs", "labels": {"ping": {"send": "${x} ${y} ${z}"}},
            "parameters": {name: {"values": list(range(1000))} for name in "xyz"}}))
        self.expect("more than the limit of 100000 pairs", "generate", self.file("m.dot", PING),
                    "--bindings", bindings)


class Runs(LimitTest):
    def test_a_line_on_the_wire(self):
        self.expect("a line of more than 1048576 bytes", "online", self.file("m.dot", PING),
                    "--stdio", "cat /dev/zero", code=1)

    def test_the_states_that_a_system_may_be_in(self):
        model = self.file("m.net", "tr grow : tau -> p\ntr ping p ->")
        self.expect("more than 100000 states", "online", model, "--stdio", "cat", "--steps", 1,
                    code=3)

    def test_a_state_space(self):
        model = self.file("m.json", graphwalker(action="n++"))
        self.expect("too large for --memory-limit", "convert", model, "--format", "aut",
                    "--memory-limit", 50, code=3)
