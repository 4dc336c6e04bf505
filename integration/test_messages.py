"""What the program says when a new user slips."""

from harness import ROOT, SOGTEST, ProgramTest, command, free_port

CACHE = ROOT / "examples/memcached/cache.dot"


class Slips(ProgramTest):
    def test_only_a_near_option_is_suggested(self):
        for typed, hint in [
            ("--jbos", '; did you mean "--jobs"?'), ("--rerun", '; did you mean "--rerun-failed"?'),
            ("-connect", '; did you mean "--connect"?'), ("--port", ""), ("--bindings", ""),
        ]:
            first_line = self.sogtest("replay", "s.json", typed, code=2).stderr.splitlines()[0]
            self.assertEqual(first_line, f'sogtest: there is no option "{typed}"{hint}')

    def test_a_model_in_place_of_a_suite_is_named_as_that(self):
        for words in [
            ["replay", CACHE], ["report", CACHE], ["export", CACHE, "--format", "json"],
            ["check", "s.json", CACHE], ["update", "s.json", CACHE],
        ]:
            self.assertIn("a suite is needed here", self.sogtest(*words, code=2).stderr)

    def test_a_suite_before_its_model_is_told_the_order(self):
        self.sogtest("generate", CACHE, "-o", "s.json")
        self.sogtest("convert", CACHE, "-o", "m.json")
        for name in "check", "update", "mutate":
            for model in CACHE, "m.json":
                self.assertIn(f"the order is MODEL SUITE, so put {model} before s.json",
                              self.sogtest(name, "s.json", model, code=2).stderr)

    def test_a_suite_may_have_a_models_extension(self):
        self.sogtest("generate", CACHE, "--format", "json", "-o", "suite.xml")
        self.sogtest("check", CACHE, "suite.xml")

    def test_messages_that_the_bindings_leave_out_are_listed(self):
        model = self.file("m.dot", 'digraph { p -> p [label="a/x"]; p -> p [label="b/y"] }')
        self.file("b.json", '{"labels": {"a": {"send": "A"}, "b/y": {"expect": "Y"}}}')
        for name in "generate", "validate":
            done = self.sogtest(name, model, "--bindings", "b.json")
            summary = done.stderr if name == "generate" else done.stdout
            self.assertIn('sent as written: "b"\n', summary)
            self.assertIn('expected as written: "x"\n', summary)
        self.assertNotIn("unbound", self.sogtest("generate", model).stderr)

    def test_validate_checks_bindings(self):
        self.file("b.json", '{"labels": {"gest": {"send": "A"}}}')
        done = self.sogtest("validate", CACHE, "--bindings", "b.json", code=2)
        self.assertIn('did you mean "gets"?', done.stderr)

    def test_a_failure_that_many_tests_share_shows_its_events_once(self):
        edges = '{{ p -> q [label="a/{}"]; q -> r [label="b/y"]; q -> s [label="c/z"] }}'
        self.sogtest("generate", self.file("m.dot", "digraph" + edges.format("x")), "-o", "s.json")
        faulty = self.file("faulty.dot", "digraph" + edges.format("wrong"))
        system = command(SOGTEST, "serve", faulty, "--stdio")
        text = self.sogtest("replay", "s.json", "--stdio", system, code=1).stdout
        self.assertEqual(text.count('the system sent "wrong"'), 2)
        self.assertEqual(text.count('received "wrong"'), 1)
        self.assertEqual(text.count(", as in test "), 1)


class Mistakes(ProgramTest):
    def test_a_value_that_is_used_before_it_is_captured_leaves_the_suite_incomplete(self):
        bindings = self.file("b.json", """{"labels": {
            "login": {"expect": {"pattern": "id (?P<id>.+)"}}, "use": {"send": "use ${id}"}}}""")
        options = ["--bindings", bindings, "-o", "s.json"]
        model = self.file("m.dot", "digraph { a -> b [label=login]; b -> c [label=use] }")
        self.sogtest("generate", model, *options)
        model.write_text("digraph { a -> b [label=use]; b -> c [label=login] }")
        for words in ["update", model, "s.json"], ["generate", model, *options]:
            self.assertIn('${id} at "a -use-> b"', self.sogtest(*words, code=3).stderr)

    def test_a_url_is_no_address_and_a_server_that_ends_says_how(self):
        self.sogtest("generate", self.file("m.dot", "digraph { a -> b [label=x] }"), "-o", "s.json")
        done = self.sogtest("replay", "s.json", "--listen", "/:7000", code=2)
        self.assertIn("is not an address", done.stderr)
        done = self.sogtest("replay", "s.json", "--connect", free_port(), "--start", "exit 7",
                            "--connect-timeout", 1, code=4)
        self.assertIn("exit code 7", done.stderr)

    def test_an_old_server_is_not_tested_in_place_of_the_started_one(self):
        model = self.file("m.dot", "digraph { a -> b [label=x] }")
        self.sogtest("generate", model, "-o", "s.json")
        address = self.start(SOGTEST, "serve", model, "--listen", 0)
        for words in ["replay", "s.json"], ["online", model]:
            done = self.sogtest(*words, "--connect", address, "--start", "exit 7", code=4)
            self.assertIn("something already listens", done.stderr)
