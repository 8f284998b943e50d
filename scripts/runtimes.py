#!/usr/bin/env python3
"""Runs every sample on each OpenCL runtime within reach, and writes the table of docs/runtimes.md.

Fails if a sample fails, skips on a device that has all that it needs, or passes nowhere.
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from catalogue import SOURCE_DIR, Sample, read_catalogue
from runtime_setup import FINDERS, Runtime
from runtime_table import FAIL, NOT_RUN, PASS, SKIP, Column, read_columns, with_columns

TIMEOUT_SECONDS = 300


def run_on(runtime: Runtime, program: Path, args: list[str]) -> "subprocess.CompletedProcess[str]":
    command = [*runtime.wrapper, str(program), *args]
    environment = {**os.environ, "OCIA_DEVICE": "", **runtime.environment}
    try:
        return subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, text=True,
                              errors="replace", capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 1, "", f"no end after {TIMEOUT_SECONDS} s")


def outcome_of(sample: Sample, runtime: Runtime, bin_dir: Path, due_skips: dict[str, str]) -> str:
    if sample.missing_packages:
        return NOT_RUN
    args = sample.small_args if runtime.is_simulator else []
    result = run_on(runtime, bin_dir / sample.name, args)
    if sample.name in due_skips:
        if result.returncode == 77:
            return SKIP
    elif result.returncode == 0 and result.stdout.endswith("PASSED\n"):
        return PASS
    due = f"skip ({due_skips[sample.name]})" if sample.name in due_skips else "pass"
    print(f"{sample.name} should {due}, but ended with {result.returncode}:\n"
          f"{result.stdout[-2000:]}{result.stderr[-2000:]}", flush=True)
    return FAIL


def warm_kernel_cache(runtime: Runtime, build_dir: Path) -> None:
    """Only saves time: a sample compiles whatever it does not find in the cache."""
    program = build_dir / "tests/warm_kernel_cache"
    if program.exists():
        kernels = {"OCIA_KERNEL_DIR": str(SOURCE_DIR / "kernels")}
        run_on(replace(runtime, environment={**runtime.environment, **kernels}), program, [])


def measure(name: str, runtime: Runtime, samples: list[Sample], bin_dir: Path) -> Column:
    doctor = run_on(runtime, bin_dir / "ocia", ["doctor", "--json"])
    if doctor.returncode != 0:
        raise SystemExit(f"error: {name} does not work:\n{doctor.stdout}{doctor.stderr}")
    facts = json.loads(doctor.stdout)
    device = facts["device"]

    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        outcomes = list(pool.map(
            lambda sample: outcome_of(sample, runtime, bin_dir, facts["skips"]), samples))
    print(f"{name}: {outcomes.count(PASS)} passed, {outcomes.count(FAIL)} failed, "
          f"{outcomes.count(SKIP)} skipped", flush=True)
    return Column(device["name"], f"{device['platform']} {device['driver_version']}",
                  {sample.name: outcome for sample, outcome in zip(samples, outcomes)})


def find_problems(samples: list[str], measured: dict[str, Column],
                  columns: dict[str, Column]) -> list[str]:
    problems = []
    for sample in samples:
        problems += [f"{sample} fails on {name}" for name, column in measured.items()
                     if column.outcomes[sample] == FAIL]
        if not any(column.outcomes.get(sample) == PASS for column in columns.values()):
            problems.append(f"{sample} passes on no runtime")
    return problems


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtimes", nargs="*", metavar="RUNTIME",
                        help=f"any of {', '.join(FINDERS)}; these then have to be there")
    parser.add_argument("--build", type=Path, default=SOURCE_DIR / "build", help="the build tree")
    parser.add_argument("--page", type=Path, default=SOURCE_DIR / "docs/runtimes.md",
                        help="the page that holds the table")
    parser.add_argument("--no-install", action="store_true", help="install no runtime")
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if the page's outcomes are not these")
    arguments = parser.parse_args()
    for name in set(arguments.runtimes) - set(FINDERS):
        parser.error(f"unknown runtime '{name}'; choose from {', '.join(FINDERS)}")
    if not arguments.page.is_file():
        parser.error(f"there is no page {arguments.page}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    samples = read_catalogue(arguments.build)
    names = [sample.name for sample in samples]
    page = arguments.page.read_text(encoding="utf-8")
    recorded = read_columns(page)

    measured = {}
    problems = []
    for name in arguments.runtimes or FINDERS:
        runtime = FINDERS[name](not arguments.no_install)
        if runtime:
            if name.startswith("pocl"):
                warm_kernel_cache(runtime, arguments.build)
            measured[name] = measure(name, runtime, samples, arguments.build / "bin")
        elif arguments.runtimes:
            problems.append(f"{name} is not installed")
        else:
            print(f"{name}: not on this machine; its column stays as it is")

    known = {**recorded, **measured}
    columns = {name: known[name] for name in FINDERS if name in known}
    problems += find_problems(names, measured, columns)
    if arguments.check:
        problems += [f"the page's column for {name} is stale" for name, column in measured.items()
                     if name not in recorded or recorded[name].outcomes != column.outcomes]
    else:
        arguments.page.write_text(with_columns(page, names, columns), encoding="utf-8")
    for problem in problems:
        print(f"error: {problem}", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
