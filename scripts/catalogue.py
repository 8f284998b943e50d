"""Reads the catalogue of samples that CMake writes into a build tree."""

import json
from dataclasses import dataclass
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parents[1]


@dataclass
class Sample:
    name: str
    chapter: str
    summary: str
    source: str
    kernels: list[str]
    needs: list[str]
    small_args: list[str]
    missing_packages: list[str]
    host_only: bool


def read_catalogue(build_dir: Path) -> list[Sample]:
    path = build_dir / "share/ocia/catalogue.json"
    if not path.exists():
        raise SystemExit(f"error: {build_dir} is not a build tree of this project")
    rows = json.loads(path.read_text(encoding="utf-8"))["samples"]
    return [Sample(**{key: row[key] for key in Sample.__dataclass_fields__}) for row in rows]
