"""A sample's page: its summary, its section of the chapter, its real output, and its code."""

import re
import shlex
from html import escape
from pathlib import Path, PurePosixPath

from catalogue import SOURCE_DIR, Sample
from page_writer import PageWriter, as_text, read, sample_page_path
from sample_runs import picture_options, run_listing, run_sample

FENCED_BLOCK = r"^```.*\n(?s:.*?)^```\n"


def chapter_section(readme: PurePosixPath, name: str) -> str:
    """What stands below `### name`, up to the next heading of that rank or a higher one."""
    section = re.search(rf"^### {re.escape(name)}\n((?:{FENCED_BLOCK}|(?!#{{1,3}} ).*\n)*)",
                        read(readme) + "\n", re.MULTILINE)
    if not section:
        raise SystemExit(f"error: {readme} has no section '### {name}'")
    return section[1]


def host_files(sample: Sample) -> list[PurePosixPath]:
    """The sample's source, and what it includes from its own chapter."""
    files = [PurePosixPath(sample.source)]
    for file in files:  # which grows on the way
        for name in re.findall(r'^#include "([^"/]+)"', read(file), re.MULTILINE):
            header = file.parent / name
            files += [part for part in (header, header.with_suffix(".cpp"))
                      if part not in files and (SOURCE_DIR / part).exists()]
    return files


def with_real_runs(section: str, sample: Sample, bin_dir: Path, writer: PageWriter) -> str:
    """Runs the commands that the section shows, and puts the results in place of its own."""
    if sample.missing_packages:
        packages = as_text(", ".join(sample.missing_packages))
        return f"{section}\n**Not run** for this site: the build lacked {packages}.\n"

    saving = picture_options(bin_dir, sample.name)
    runs = []

    def show(command: list[str]) -> str:
        run = run_sample(bin_dir, command + ([] if "--output" in command else saving))
        runs.append(run)
        picture = f"{sample.name}-run{len(runs)}.png"
        if run.picture:
            writer.write(sample_page_path(sample).with_name(picture), run.picture)
        return "\n" + writer.placeholder(run_listing(run, picture), run.output) + "\n\n"

    def replace_block(block: re.Match[str]) -> str:
        commands = [shlex.split(line) for line in re.findall(r"^\$ (.+)", block[0], re.MULTILINE)]
        if commands and all(command[0] == sample.name for command in commands):
            return "".join(map(show, commands))
        return block[0]

    def unless_drawn_again(image: re.Match[str]) -> str:
        file = (SOURCE_DIR / sample.source).parent / image[1]
        is_repeat = file.is_file() and file.read_bytes() in [run.picture for run in runs]
        return "" if is_repeat else image[0]

    section = re.sub(FENCED_BLOCK, replace_block, section, flags=re.MULTILINE)
    if not runs:
        section += show([sample.name])
    return re.sub(r"^!\[.*\]\((.+)\)$", unless_drawn_again, section, flags=re.MULTILINE)


def write_sample_page(writer: PageWriter, sample: Sample, bin_dir: Path) -> list[PurePosixPath]:
    """Returns the files that the page shows."""
    page = sample_page_path(sample)
    readme = page.with_name("README.md")
    device_files = [PurePosixPath("kernels", kernel) for kernel in sample.kernels]
    groups = {
        "Host code": host_files(sample),
        "Kernels": [file for file in device_files if file.suffix not in (".vert", ".frag")],
        "Shaders": [file for file in device_files if file.suffix in (".vert", ".frag")],
    }
    shown = [file for files in groups.values() for file in files]

    section = with_real_runs(chapter_section(readme, sample.name), sample, bin_dir, writer)
    summary = sample.summary[:1].upper() + sample.summary[1:]
    parts = [f"# {as_text(sample.name)}",
             f'<p class="summary">{escape(summary)}</p>',
             writer.with_site_links(section, readme, page, tuple(shown))]
    if sample.needs:
        parts.append("The device needs " + ", ".join(f"`{need}`" for need in sample.needs) + ".")
    for title, files in groups.items():
        if files:
            parts.append(f"## {title}")
        for file in files:
            if len(files) > 1:
                parts.append(f"### {as_text(file.name)}")
            parts.append(writer.listing(file, is_main=file == shown[0]))
    writer.write(page, ("\n\n".join(parts) + "\n").encode())
    return shown
