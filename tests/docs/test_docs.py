"""The docs say what is so: outputs are real, links lead somewhere, no sample is left out."""

import re
import shlex
import unittest

from programs import BIN_DIR, SOURCE_DIR, ProgramTest, catalogue, run

CHAPTER_PAGES = sorted(SOURCE_DIR.glob("chapters/*/README.md"))
PAGES = [*SOURCE_DIR.glob("*.md"), *SOURCE_DIR.glob("docs/*.md"), *CHAPTER_PAGES]


def transcripts(page):
    """Each command of the page's console blocks, with the lines shown below it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        for transcript in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *lines = transcript.rstrip().splitlines()
            yield command, lines


def as_pattern(lines):
    pattern = ""
    for line in lines:
        if line.strip() == "...":
            pattern += r"(?:.*\n)*?"
        else:
            pattern += ".*".join(map(re.escape, line.rstrip().split("..."))) + r" *\n"
    return pattern


class Docs(ProgramTest):
    def test_console_blocks_show_real_output(self):
        names = {sample["name"] for sample in catalogue()}
        for page in [SOURCE_DIR / "README.md", *CHAPTER_PAGES]:
            for command, lines in transcripts(page):
                with self.subTest(command):
                    program, *args = shlex.split(command)
                    program = program.removeprefix("build/bin/")
                    self.assertIn(program, names)
                    if not (BIN_DIR / program).exists():
                        continue  # its package is missing, which the configure step reports
                    result = run(program, *args, cwd=self.folder)
                    if result.code != 77:
                        self.assertTrue(re.fullmatch(as_pattern(lines), result.stdout), result)

    def test_every_sample_has_a_section_in_its_chapter(self):
        for sample in catalogue():
            page = SOURCE_DIR / "chapters" / sample["chapter"] / "README.md"
            self.assertIn(f"\n### {sample['name']}\n", page.read_text(), page)

    def test_every_kernel_file_of_a_chapter_is_registered(self):
        kernels = SOURCE_DIR / "kernels"
        registered = {kernel for sample in catalogue() for kernel in sample["kernels"]}
        for path in kernels.glob("ch*/*.cl"):
            self.assertIn(path.relative_to(kernels).as_posix(), registered)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page}: {target}")


if __name__ == "__main__":
    unittest.main()
