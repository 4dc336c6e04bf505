"""What the end-to-end tests share: running the program as a user does, in a scratch folder."""

import json
import os
import shlex
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import jsonschema  # type: ignore[import]

ROOT = Path(__file__).resolve().parent.parent
SOGTEST = Path(os.environ.get("SOGTEST", ROOT / "build/release/sogtest")).resolve()
VENDING = ROOT / "examples/vending"
REDIS = ROOT / "examples/redis"
REDIS_MODEL = [REDIS / "transactions.net", "--bindings", REDIS / "bindings.json"]
PATIENCE = 120  # seconds; only there so that a hang ends


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def command(*words: object) -> str:
    return shlex.join(map(str, words))


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="sog test ")))

    def file(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def sogtest(self, *arguments: object, code: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs the program, which must exit with `code`."""
        done = subprocess.run(
            [SOGTEST, *map(str, arguments)],
            cwd=self.folder, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False,
        )
        self.assertEqual(done.returncode, code, done.stdout[-2000:] + done.stderr[-2000:])
        return done

    def json(self, *arguments: object, code: int = 0) -> Any:
        return json.loads(self.sogtest(*arguments, code=code).stdout)

    def validate(self, document: Any, schema: str) -> None:
        schemas = {path.name: json.loads(path.read_text()) for path in ROOT.glob("schemas/*.json")}
        root = schemas[f"{schema}.schema.json"]
        resolver = jsonschema.RefResolver("", root, store=schemas)
        jsonschema.Draft7Validator(root, resolver=resolver).validate(document)

    def start(self, *command: object) -> str:
        """Starts a server that prints "listening on ADDRESS", and stops it after the test."""
        server = self.enterContext(
            subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)
        )
        self.addCleanup(server.terminate)
        assert server.stdout
        return server.stdout.readline().split()[-1]
