#!/usr/bin/env python3
"""Writes ocia's man page from ocia.1.in and from what each of its commands says to --help."""

import argparse
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

TEMPLATE = Path(__file__).with_name("ocia.1.in")

# A row's text goes on a line of its own, indented at least this far, if its term is long.
TEXT_INDENT = " " * 16


@dataclass
class Row:
    term: str
    text: str


@dataclass
class Help:
    usage: str = ""
    prose: list[str] = field(default_factory=list)
    arguments: list[Row] = field(default_factory=list)
    subcommands: list[Row] = field(default_factory=list)


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def parse_help(text: str) -> Help:
    page = Help()
    rows = page.arguments
    for line in text.splitlines():
        if not page.usage and re.match(r"(Usage: )?ocia ", line):
            page.usage = line.removeprefix("Usage: ")
        elif re.fullmatch(r"\w+:", line):
            rows = page.subcommands if line.lower() == "subcommands:" else page.arguments
        elif line.startswith(TEXT_INDENT) and rows:
            rows[-1].text = f"{rows[-1].text} {line.strip()}".strip()
        elif line.startswith(" ") and line.strip():
            term, _, description = re.sub(r", *-", ", -", line.strip()).partition("  ")
            rows.append(Row(term, description.strip()))
        elif line.strip():
            page.prose.append(line)
    return page


def roff(text: str) -> str:
    """The text as one line of a man page, with nothing in it taken for a request."""
    text = text.replace("\\", r"\e").replace("-", r"\-")
    return r"\&" + re.sub(r"`([^`]*)`", r"\\fB\1\\fR", text)


def describe_argument(row: Row) -> Iterator[str]:
    if "--help" in row.term:
        return  # the page says once that every command has it
    name, _, value = row.term.replace(", ", ",").partition(" ")
    yield ".TP"
    if name.startswith("-"):
        # CLI11 writes a number with limits as "INT:INT in [1 - 9]".
        yield rf"\fB{roff(name)}\fR \fI{roff(re.sub(r'^[A-Z]+:', '', value))}\fR"
    else:
        yield rf"\fI{roff(name)}\fR"
    yield roff(row.text)


def describe_commands(ocia: str, *words: str) -> Iterator[str]:
    """A subsection for the command that the words name, or for each of those below it."""
    page = parse_help(output_of(ocia, *words, "--help"))
    for subcommand in page.subcommands:
        yield from describe_commands(ocia, *words, subcommand.term)
    if not page.subcommands:
        yield f'.SS "{roff(page.usage)}"'
        yield "\n.br\n".join(roff(line) for line in page.prose)
        for row in page.arguments:
            yield from describe_argument(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ocia", help="the built ocia command")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()

    page = TEMPLATE.read_text(encoding="utf-8")
    page = page.replace("@VERSION@", output_of(args.ocia, "--version").strip())
    page = page.replace("@COMMANDS@", "\n".join(describe_commands(args.ocia)))
    args.output.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
