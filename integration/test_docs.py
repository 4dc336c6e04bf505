"""The manual is true: its commands run and print what it shows, and its links and options exist."""

import contextlib
import os
import re
import shutil
import signal
import subprocess

from harness import PATIENCE, ROOT, SOGTEST, ProgramTest, free_port

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TUTORIAL = ROOT / "docs/tutorial.md"
MEMCACHED = ROOT / "examples/memcached"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PORT = re.compile(r"\b(7000|1131\d)\b")
FRESH = "[0-9a-f]{16}"
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
OTHER_PROGRAM = re.compile(r"(?<![\w-])(cmake|ctest|apt-get|git|\./dev|\S+\.py) [^`|&']*")


def commands_of(text):
    """Each command with the output shown for it, which is None in an `sh` block."""
    for language, block in BLOCK.findall(text):
        if language == "sh":
            yield from ((line, None) for line in block.splitlines() if not line.startswith("./dev"))
        elif language == "console":
            for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, _, shown = entry.partition("\n")
                yield command, shown


def pattern_of(shown):
    """A line of three dots stands for any lines, and a fresh value for any other."""
    lines = shown.rstrip("\n").splitlines()
    pattern = "".join(r"(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    return re.compile(re.sub(FRESH, FRESH, pattern))


def exit_code_of(shown):
    return 1 if re.search(r"[1-9]\d* failed|is stale", shown or "") else 0


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Commands(ProgramTest):
    def run_in_one_shell(self, commands):
        """Gives the output and the exit code of each, from a folder like the repository's top."""
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        (self.folder / "build/release").mkdir(parents=True)
        (self.folder / "build/release/sogtest").symlink_to(SOGTEST)
        logs = [self.folder / f"{number}.log" for number in range(len(commands))]
        script = "".join(
            f"{{ {command}\n}} >'{log}' 2>&1; echo $?\n" for command, log in zip(commands, logs)
        )
        with subprocess.Popen(
            ["bash", "-c", script], cwd=self.folder, text=True, start_new_session=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        ) as shell:
            try:
                codes = shell.communicate(timeout=PATIENCE)[0].split()
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(shell.pid, signal.SIGKILL)
        return [(log.read_text(), int(code)) for log, code in zip(logs, codes, strict=True)]

    def follow(self, page):
        text = page.read_text()
        ports = {port: str(free_port()) for port in PORT.findall(text)}
        steps = list(commands_of(PORT.sub(lambda port: ports[port[0]], text)))
        self.assertTrue(any(shown for _, shown in steps))
        results = self.run_in_one_shell([command for command, _ in steps])
        for (command, shown), (printed, code) in zip(steps, results):
            with self.subTest(command):
                if shown is not None and not pattern_of(shown).fullmatch(printed):
                    self.fail(f"the page shows\n{shown}\nbut the command prints\n{printed}")
                self.assertEqual(code, exit_code_of(shown), printed)

    def test_the_readme_shows_what_its_commands_print(self):
        self.follow(ROOT / "README.md")

    def test_the_tutorial_shows_what_its_commands_print(self):
        self.follow(TUTORIAL)

    def test_the_tutorials_example_runs_by_itself(self):
        done = subprocess.run(
            [MEMCACHED / "run", SOGTEST, str(free_port()), str(free_port())],
            capture_output=True, text=True, timeout=PATIENCE, check=False,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn('the system sent "STORED", but the model allows only "EXISTS"', done.stdout)


class Text(ProgramTest):
    def test_the_tutorial_quotes_the_examples_files(self):
        blocks = dict(BLOCK.findall(TUTORIAL.read_text()))
        for language, name in [("dot", "cache.dot"), ("json", "bindings.json")]:
            quoted = {line.strip() for line in blocks[language].splitlines()}
            lines = {line.strip() for line in (MEMCACHED / name).read_text().splitlines()}
            self.assertEqual(quoted - lines, {"..."})

    def test_relative_links_and_anchors_resolve(self):
        links = [
            (page, link) for page in PAGES
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text()))
        ]
        self.assertTrue(links)
        for page, link in links:
            with self.subTest(page=page.name, link=link):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors_of(target))

    def test_every_option_is_one_that_a_command_lists(self):
        listed = {}
        for name in re.findall(r"^  (\w+) ", self.sogtest("--help").stdout, re.MULTILINE):
            text = self.sogtest(name, "--help").stdout
            listed[name] = set(re.findall(r"^  (?:-\w \[ )?(--[a-z-]+)", text, re.MULTILINE))
        every = set().union(*listed.values())
        for page in PAGES:
            for number, line in enumerate(page.read_text().splitlines(), 1):
                ours = OTHER_PROGRAM.sub("", line)
                with self.subTest(f"{page.name}:{number}"):
                    self.assertEqual(set(OPTION.findall(ours)) - every, set())
                    for name, rest in re.findall(r"(?:sogtest |`)(\w+) ([^`|&]*)", ours):
                        self.assertEqual(set(OPTION.findall(rest)) - listed.get(name, every), set())
