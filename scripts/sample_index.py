#!/usr/bin/env python3
"""Writes docs/samples.md, the index of all samples, from a build tree's catalogue."""

import argparse
from itertools import groupby
from pathlib import Path

from catalogue import SOURCE_DIR, Sample, read_catalogue

INDEX = SOURCE_DIR / "docs/samples.md"


def chapter_title(chapter: str) -> str:
    readme = SOURCE_DIR / "chapters" / chapter / "README.md"
    return readme.read_text(encoding="utf-8").splitlines()[0].lstrip("# ")


def kernel_links(sample: Sample) -> str:
    """A tuned algorithm has many files, so its folder stands for them."""
    paths = [Path(kernel) for kernel in sample.kernels]
    own = [path for path in paths if path.parts[0] != "algorithms"]
    folders = sorted({path.parent for path in paths if path.parent.parent.name == "algorithms"})
    return ", ".join([f"[{path.name}](../kernels/{path.as_posix()})" for path in own]
                     + [f"[{path.name}/](../kernels/{path.as_posix()})" for path in folders])


def table_row(sample: Sample) -> str:
    kernels = kernel_links(sample)
    summary = sample.summary.replace("|", "\\|").replace("*", "\\*").replace("<", "&lt;")
    needs = ", ".join(f"`{need}`" for need in sample.needs)
    return f"| [{sample.name}](../{sample.source}) | {summary} | {kernels} | {needs} |"


def index_text(samples: list[Sample]) -> str:
    lines = [
        "<!-- Generated: cmake --build build --target sample_index -->",
        f"# The {len(samples)} samples",
        "",
        "A sample skips on a device that lacks what its last column names.",
    ]
    for chapter, members in groupby(samples, key=lambda sample: sample.chapter):
        lines += ["", f"## [{chapter_title(chapter)}](../chapters/{chapter}/README.md)", ""]
        lines += ["| Sample | What it shows | Kernels | Needs |", "|---|---|---|---|"]
        lines += [table_row(sample) for sample in members]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build_dir", type=Path)
    parser.add_argument("--check", action="store_true", help="only fail if the index is stale")
    arguments = parser.parse_args()

    text = index_text(read_catalogue(arguments.build_dir))
    if not arguments.check:
        INDEX.write_text(text, encoding="utf-8")
    elif INDEX.read_text(encoding="utf-8") != text:
        raise SystemExit("docs/samples.md is stale: build the target sample_index")


if __name__ == "__main__":
    main()
