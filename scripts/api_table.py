#!/usr/bin/env python3
"""Writes docs/api.md: each function of CL/cl.h, and the samples that show it."""

import argparse
import re
import textwrap
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from catalogue import SOURCE_DIR, Sample, read_catalogue

PAGE = SOURCE_DIR / "docs/api.md"
# What a later header adds is left out, so that the page is the same with any header from 3.0 on.
LATEST_VERSION = "3.0"
MOST_LINKS = 2

# Functions that have no sample because no runtime of docs/runtimes.md can run one, and why.
UNRUNNABLE = {
    "clCreateProgramWithBuiltInKernels":
        "NVIDIA, Intel's CPU runtime, rusticl and Oclgrind list no built-in kernel. PoCL 3.1 and "
        "7.1 list several and create the program, but `clBuildProgram` then fails for each: their "
        "packages lack `share/pocl/common_builtin_kernels.cl`. Without a build, `clCreateKernel` "
        "returns `CL_INVALID_PROGRAM_EXECUTABLE`.",
}

COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]* | /\*.*?\*/
      | \bR"(?P<delimiter>\w*)\(.*?\)(?P=delimiter)"
      | "(?:\\.|[^"\\\n])*" | '(?:\\.[^'\n]*|[^'\\\n])'""", re.DOTALL | re.VERBOSE)
# A heading is a comment such as "/* Context APIs */" or "/* Extension function access".
HEADING_OR_DECLARATION = re.compile(
    r"""^/\*\ (?P<heading>[\w .]+?)\ (?:APIs?|access)\b
      | \bCL_API_CALL\s+(?P<name>cl\w+)\s*\([^;]*
        SUFFIX__VERSION_(?P<major>\d)_(?P<minor>\d)(?P<deprecated>_DEPRECATED)?\s*;""",
    re.MULTILINE | re.VERBOSE)


@dataclass
class Function:
    name: str
    group: str
    version: str


@dataclass
class Use:
    sample: Sample
    file: Path  # the sample's source, or a header beside it
    is_key_call: bool


def current_functions(header: str) -> list[Function]:
    functions = []
    group = ""
    for match in HEADING_OR_DECLARATION.finditer(header):
        version = f"{match['major']}.{match['minor']}"
        if match["heading"]:
            group = match["heading"]
        elif not match["deprecated"] and version <= LATEST_VERSION:
            functions.append(Function(match["name"], group, version))
    return functions


def calls_in(source: str) -> set[str]:
    """A member, such as a table's pointer to a function, does not count."""
    code = COMMENT_OR_LITERAL.sub(" ", source)
    return set(re.findall(r"(?<![\w.>])(cl[A-Z]\w+)\s*\(", code))


def own_files(sample: Sample) -> list[Path]:
    source = SOURCE_DIR / sample.source
    included = re.findall(r'^#include "([\w.]+)"', source.read_text(encoding="utf-8"), re.MULTILINE)
    return [source, *(path for name in included if (path := source.parent / name).exists())]


def key_calls(sample: Sample) -> set[str]:
    """Those that follow "Key calls:" in the sample's section of its chapter's README."""
    readme = (SOURCE_DIR / "chapters" / sample.chapter / "README.md").read_text(encoding="utf-8")
    section = readme.partition(f"\n### {sample.name}\n")[2].partition("\n### ")[0]
    listed = re.search(r"Key\s+calls:(.*?)(\n\n|\Z)", section, re.DOTALL)
    return set(re.findall(r"`(cl\w+)`", listed[1])) if listed else set()


def best_uses(samples: list[Sample]) -> dict[str, list[Use]]:
    """For each function the first samples that have it as a key call, or else the first of all."""
    uses: dict[str, list[Use]] = {}
    for sample in samples:
        if not sample.source.endswith(".cpp"):
            continue
        keys = key_calls(sample)
        file_of = {name: path for path in reversed(own_files(sample))
                   for name in calls_in(path.read_text(encoding="utf-8"))}
        for name, path in file_of.items():
            uses.setdefault(name, []).append(Use(sample, path, name in keys))
    return {name: [use for use in found if use.is_key_call][:MOST_LINKS] or found[:1]
            for name, found in uses.items()}


def find_problems(functions: list[Function], uses: dict[str, list[Use]]) -> list[str]:
    problems = []
    for function in functions:
        if function.name not in uses and function.name not in UNRUNNABLE:
            problems.append(f"no sample calls {function.name}")
        if function.name in uses and function.name in UNRUNNABLE:
            problems.append(f"a sample calls {function.name}: take it out of UNRUNNABLE")
    return problems


def table_row(function: Function, uses: list[Use]) -> str:
    links = [f"[{use.sample.name}](../{use.file.relative_to(SOURCE_DIR).as_posix()})"
             for use in uses]
    shown_by = ", ".join(links) or "[none can run](#without-a-sample)"
    return f"| `{function.name}` | {function.version} | {shown_by} |"


def page_text(functions: list[Function], uses: dict[str, list[Use]]) -> str:
    shown = sum(function.name in uses for function in functions)
    lines = [
        "<!-- Generated: cmake --build build --target api_table -->",
        "# The API, function by function",
        "",
        f"`CL/cl.h` of OpenCL {LATEST_VERSION} has {len(functions)} functions that are not "
        f"deprecated, and the samples call {shown} of them.",
        "Each link leads to a sample that makes the call in its own source and checks the outcome.",
        "After a mere hint, such as a migration, it checks that the data and kernels are intact.",
        "`ocia find NAME` lists every use, with file and line.",
        "",
        "The samples that keep to OpenCL 1.2 also call `clCreateCommandQueue` and "
        "`clCreateSampler`,",
        "which OpenCL 2.0 deprecated for their `WithProperties` forms.",
    ]
    for group, members in groupby(functions, key=lambda function: function.group):
        lines += ["", f"## {group}", "", "| Function | Since | Shown by |", "|---|---|---|"]
        lines += [table_row(function, uses.get(function.name, [])) for function in members]
    lines += ["", "## Without a sample"]
    for name, reason in UNRUNNABLE.items():
        lines += ["", textwrap.fill(f"`{name}`: {reason}", width=100)]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build_dir", type=Path)
    parser.add_argument("header", type=Path, help=f"CL/cl.h, of OpenCL {LATEST_VERSION} or later")
    parser.add_argument("--check", action="store_true", help="only fail if the page is stale")
    arguments = parser.parse_args()

    try:
        functions = current_functions(arguments.header.read_text(encoding="utf-8"))
    except (OSError, UnicodeError) as error:
        parser.error(f"cannot read {arguments.header}: {error}")
    if not any(function.version == LATEST_VERSION for function in functions):
        parser.error(f"{arguments.header} declares no function of OpenCL {LATEST_VERSION}")

    uses = best_uses(read_catalogue(arguments.build_dir))
    if problems := find_problems(functions, uses):
        raise SystemExit("\n".join(f"error: {problem}" for problem in problems))
    text = page_text(functions, uses)
    if not arguments.check:
        PAGE.write_text(text, encoding="utf-8")
    elif not PAGE.exists() or PAGE.read_text(encoding="utf-8") != text:
        raise SystemExit("docs/api.md is stale: build the target api_table")


if __name__ == "__main__":
    main()
