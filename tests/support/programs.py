"""Runs the built programs for the tests. CTest names the build tree in OCIA_BUILD_DIR."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parents[2]
BUILD_DIR = Path(os.environ.get("OCIA_BUILD_DIR", SOURCE_DIR / "build")).resolve()
BIN_DIR = BUILD_DIR / "bin"


@dataclass
class Result:
    command: str
    code: int
    stdout: str
    stderr: str
    cpu_seconds: float
    peak_megabytes: float

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def last_line(self):
        return self.stdout.rstrip("\n").rpartition("\n")[2]

    def __str__(self):
        return f"$ {self.command}\n{self.stdout[-3000:]}{self.stderr[-3000:]}[exit {self.code}]"


def catalogue():
    return json.loads((BUILD_DIR / "share/ocia/catalogue.json").read_text())["samples"]


def wait_for(process, timeout):
    """Like process.wait(), but also returns the resources that the process used."""
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        pid, status, usage = os.wait4(process.pid, os.WNOHANG)
        if pid:
            process.returncode = os.waitstatus_to_exitcode(status)
            return usage
        time.sleep(0.005)
    process.kill()
    process.wait()
    raise AssertionError(f"{process.args} still ran after {timeout} s")


def run(program, *args, env=None, cwd=None, under=(), timeout=240):
    """Runs a program of bin/ (or an absolute path). `env` adds to the environment."""
    env = {name: str(value) for name, value in (env or {}).items()}
    if "OCL_ICD_VENDORS" in env:
        # The CUDA toolkit's loader would add the runtimes of this list, and needs the slash.
        env.setdefault("OCL_ICD_FILENAMES", "")
        if os.path.isdir(env["OCL_ICD_VENDORS"]):
            env["OCL_ICD_VENDORS"] += "/"
    command = [str(word) for word in (*under, BIN_DIR / program, *args)]
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr,
                                   env={**os.environ, **env}, cwd=cwd)
        usage = wait_for(process, timeout)
        stdout.seek(0)
        stderr.seek(0)
        return Result(command=" ".join([f"{name}={env[name]}" for name in env] + command),
                      code=process.returncode,
                      stdout=stdout.read().decode(errors="replace"),
                      stderr=stderr.read().decode(errors="replace"),
                      cpu_seconds=usage.ru_utime + usage.ru_stime,
                      peak_megabytes=usage.ru_maxrss / 1024)


class ProgramTest(unittest.TestCase):
    """Gives each test an empty folder, and the two assertions that most of them need."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="ocia test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def passes(self, program, *args, **how):
        result = run(program, *args, **how)
        self.assertEqual((result.code, result.last_line), (0, "PASSED"), result)
        return result

    def refuses(self, program, *args, saying, **how):
        """Requires exit 2 and every text of `saying` on stderr."""
        result = run(program, *args, **how)
        self.assertEqual(result.code, 2, result)
        for text in [saying] if isinstance(saying, str) else saying:
            self.assertIn(str(text), result.stderr, result)
        return result
