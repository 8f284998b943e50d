#!/usr/bin/env python3
"""Compiles the chapters' kernels into the caches of both PoCLs, in one process for each.

PoCL takes a second or two to read its built-in library in every process that compiles anything,
which is several times what a kernel takes.
"""

from catalogue import SOURCE_DIR
from runtime_setup import FINDERS
from runtimes import run_on


def main() -> None:
    kernels = [str(path) for path in sorted(SOURCE_DIR.glob("kernels/ch*/*.cl"))]
    for name in ("pocl", "pocl7"):
        runtime = FINDERS[name](False)
        if not runtime:
            raise SystemExit(f"error: {name} is not installed")
        result = run_on(runtime, SOURCE_DIR / "build/tests/compile_kernels", kernels)
        if result.returncode != 0:
            raise SystemExit(f"error: {name} ended with {result.returncode}:\n{result.stderr}")
        print(f"{name}: {result.stdout}", end="")


if __name__ == "__main__":
    main()
