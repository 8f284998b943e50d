"""Runs a sample for its page, and shows what it printed and drew."""

import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Optional

from catalogue import SOURCE_DIR

EXIT_SKIPPED = 77
TIME_LIMIT_SECONDS = 300


@dataclass
class Run:
    command: list[str]
    skipped: bool
    device: str  # empty if the sample chose none
    output: str
    picture: Optional[bytes]


def run_sample(bin_dir: Path, command: list[str]) -> Run:
    """A sample that fails ends the build: the site shows no wrong result."""
    name, *options = command
    with tempfile.TemporaryDirectory(prefix="ocia site ") as folder:
        try:
            result = subprocess.run([bin_dir / name, *options], cwd=folder, capture_output=True,
                                    stdin=subprocess.DEVNULL, timeout=TIME_LIMIT_SECONDS,
                                    encoding="utf-8", errors="replace")
        except (OSError, subprocess.TimeoutExpired) as error:
            raise SystemExit(f"error: could not run {shlex.join(command)}: {error}") from error
        picture_file = Path(folder, f"{name}.png")
        picture = picture_file.read_bytes() if picture_file.exists() else None

    output = result.stderr + result.stdout
    if result.returncode not in (0, EXIT_SKIPPED):
        raise SystemExit(f"{output}error: {shlex.join(command)} ended with {result.returncode}")
    device = re.search(r"^Device: (.*)\n", result.stderr, re.MULTILINE)
    if device:
        output = output.replace(device[0], "", 1)
    # A build log names kernels by their whole path, which is no business of the site's readers.
    output = output.replace(f"{SOURCE_DIR}/", "")
    skipped = result.returncode == EXIT_SKIPPED
    return Run(command, skipped, device[1] if device else "", output, picture)


def picture_options(bin_dir: Path, name: str) -> list[str]:
    """The options that make the sample save its picture, if it has one."""
    usage = run_sample(bin_dir, [name, "--help"]).output
    saves_png = re.search(r"^ *--output .*\bPNG\b", usage, re.MULTILINE)
    return ["--output", f"{name}.png"] if saves_png else []


def run_listing(run: Run, picture_address: str) -> str:
    verdict = "skipped" if run.skipped else "passed"
    device = f" on {escape(run.device)}" if run.device else ""
    command = escape(shlex.join(run.command))
    picture = f'<img src="{picture_address}" alt="What {command} drew">' if run.picture else ""
    return (f'<div class="listing run highlight"><p class="caption">'
            f'<span class="verdict {verdict}">{verdict.capitalize()}</span> '
            f'Run{device} when this site was built</p>'
            f'<pre><code><span class="gp">$ </span><b>{command}</b>\n{escape(run.output)}'
            f'</code></pre>{picture}</div>')
