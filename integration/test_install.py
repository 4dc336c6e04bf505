"""The Debian package of the release build, unpacked and used far from the checkout."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import PATIENCE, ROOT, ProgramTest, free_port


def run(*words, code=0, **options):
    done = subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True, timeout=5 * PATIENCE, **options)
    assert done.returncode == code, done.stdout
    return done.stdout


class Package(ProgramTest):
    @classmethod
    def setUpClass(cls):
        place = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run("cpack", "--config", ROOT / "build/release/CPackConfig.cmake", "-B", place)
        (cls.package,) = place.glob("*.deb")
        run("dpkg-deb", "--extract", cls.package, place / "un packed")
        cls.prefix = place / "un packed/usr"
        cls.program = cls.prefix / "bin/sogtest"
        cls.examples = cls.prefix / "share/sogtest/examples"

    def configure(self, source, *options):
        run("cmake", "-S", source, "-B", self.folder / "build", "-G", "Ninja",
            f"-DCMAKE_PREFIX_PATH={self.prefix}", *options)
        run("cmake", "--build", self.folder / "build")

    def ctest(self, code=0):
        return run("ctest", "--test-dir", self.folder / "build", "-j", 4, code=code)

    def test_the_examples_run_and_the_libraries_are_declared(self):
        self.assertIn("1 failed", run(self.examples / "vending/run", self.program, cwd=self.folder))
        run(self.program, "explore", self.examples / "leader-election/cluster.json",
            "--strategy", "semantic", cwd=self.folder)
        self.assertIn("libre2", run("dpkg-deb", "--field", self.package, "Depends"))
        self.assertEqual(sorted(path.name for path in self.prefix.glob("share/sogtest/schemas/*")),
                         sorted(path.name for path in ROOT.glob("schemas/*")))

    def test_the_manual_page_has_every_option(self):
        page = run("man", "--warnings", "-l", self.prefix / "share/man/man1/sogtest.1")
        self.assertNotIn("warning", page)
        self.assertIn("--changed-since OLD_SUITE", page)

    def test_completion_knows_commands_options_and_choices(self):
        def completions(*words):
            script = ('. "$1"; COMP_WORDS=("${@:2}"); COMP_CWORD=$(($# - 2)); _sogtest "$2";'
                      'echo "${COMPREPLY[@]}"')
            source = self.prefix / "share/bash-completion/completions/sogtest"
            return run("bash", "-c", script, "bash", source, self.program, *words).split()

        self.assertEqual(completions("exp"), ["export", "explore"])
        self.assertEqual(completions("export", "--o"), ["--output"])
        self.assertEqual(completions("export", "--format", "a"), ["aut", "altwalker"])
        self.assertEqual(completions("export", "--output", ""), [])

    def test_an_outside_project_generates_tests_and_links_the_library(self):
        self.configure(self.examples / "cmake", f"-DPORT={free_port()}")
        self.assertRegex(self.ctest(), r"(?s)(vending\.\w{6} \.+ +Passed.*){2}")
        paths = run(self.folder / "build/print_paths", self.examples / "vending/vending.net")
        self.assertIn("?tea !tea_ready", paths)

    def test_a_stored_suite_is_checked_and_updated(self):
        model = self.file("m.dot", "digraph { s -> s [label=a] }")
        shutil.copy(model, self.folder / "system.dot")
        self.sogtest("generate", model, "-o", "s.json")
        self.file("CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.25)
            project(outside NONE)
            enable_testing()
            find_package(sogtest REQUIRED)
            sogtest_add_suite(door MODEL m.dot SUITE s.json REPLAY --timeout 0.5 --stdio
              "'$<TARGET_FILE:sogtest::program>' serve '${PROJECT_SOURCE_DIR}/system.dot' --stdio")
        """)
        self.configure(self.folder)
        self.assertIn("0 tests failed out of 2", self.ctest())
        model.write_text("digraph { s -> s [label=a]; s -> s [label=b] }")
        self.assertRegex(self.ctest(code=8), r"FAILED:\s+\d+ - door.is_current \(Failed\)\n(?!\t)")
        run("cmake", "--build", self.folder / "build", "--target", "door")
        self.assertRegex(self.ctest(code=8), r"FAILED:\s+\d+ - door.\w{6} \(Failed\)\n(?!\t)")
