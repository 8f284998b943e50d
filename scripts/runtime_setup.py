#!/usr/bin/env python3
"""Finds the six OpenCL runtimes that the samples are proven on, and installs those that it can."""

import argparse
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Optional

VENDORS = Path("/etc/OpenCL/vendors")
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
CONDA_PREFIXES = Path(os.environ.get("OCIA_RUNTIME_DIR", CACHE / "ocia/runtimes"))


@dataclass
class Runtime:
    """How to start a program so that it sees this runtime and no other."""

    environment: dict[str, str] = field(default_factory=dict)
    wrapper: list[str] = field(default_factory=list)
    is_simulator: bool = False

    def __post_init__(self) -> None:
        # Debian's loader takes one .icd file. Khronos's does not, but takes the library's name.
        icd = self.environment.get("OCL_ICD_VENDORS")
        if icd:
            self.environment["OCL_ICD_FILENAMES"] = Path(icd).read_text().strip()


def system_runtime(icd_name: str, **environment: str) -> Optional[Runtime]:
    icd = VENDORS / icd_name
    return Runtime({"OCL_ICD_VENDORS": str(icd), **environment}) if icd.exists() else None


def conda_prefix(name: str, packages: str, may_install: bool) -> Optional[Path]:
    prefix = CONDA_PREFIXES / name
    record = prefix / "install-finished"  # an interrupted install leaves a prefix behind too
    is_current = record.exists() and record.read_text() == packages
    if not is_current and may_install and shutil.which("micromamba"):
        print(f"Installing {packages} from conda-forge into {prefix}", flush=True)
        command = ["micromamba", "create", "-q", "-y", "-p", str(prefix), "-c", "conda-forge"]
        if subprocess.run([*command, *packages.split()]).returncode == 0:
            record.write_text(packages)
    return prefix if record.exists() else None


def pocl7_prefix(may_install: bool) -> Optional[Path]:
    """It also holds PoCL-Remote: the client's driver, and the server as bin/pocld."""
    return conda_prefix("pocl7", "pocl-cpu=7.1 pocl-remote=7.1", may_install)


def pocl(may_install: bool) -> Optional[Runtime]:
    return system_runtime("pocl.icd")


def pocl7(may_install: bool) -> Optional[Runtime]:
    prefix = pocl7_prefix(may_install)
    if not prefix:
        return None
    return Runtime({"OCL_ICD_VENDORS": str(prefix / "etc/OpenCL/vendors/pocl.icd")})


def intel(may_install: bool) -> Optional[Runtime]:
    prefix = conda_prefix("intel", "intel-opencl-rt", may_install)
    if not prefix:
        return None
    # It needs a newer libstdc++ than Debian 12's, and without one the loader passes it over.
    return Runtime({"OCL_ICD_VENDORS": str(prefix / "etc/OpenCL/vendors/intel-ocl-cpu.icd"),
                    "LD_LIBRARY_PATH": str(prefix / "lib")})


def rusticl(may_install: bool) -> Optional[Runtime]:
    return system_runtime("rusticl.icd", RUSTICL_ENABLE="llvmpipe")


def oclgrind(may_install: bool) -> Optional[Runtime]:
    return Runtime(wrapper=["oclgrind"], is_simulator=True) if shutil.which("oclgrind") else None


def nvidia(may_install: bool) -> Optional[Runtime]:
    if not shutil.which("nvidia-smi"):
        return None
    has_card = subprocess.run(["nvidia-smi", "-L"], capture_output=True).returncode == 0
    return Runtime({"OCIA_DEVICE": "nvidia"}) if has_card else None


# In the order of the table's columns.
FINDERS: dict[str, Callable[[bool], Optional[Runtime]]] = {
    "pocl": pocl,
    "pocl7": pocl7,
    "intel": intel,
    "rusticl": rusticl,
    "oclgrind": oclgrind,
    "nvidia": nvidia,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtimes", nargs="+", choices=FINDERS, help="these have to be there")
    missing = [name for name in parser.parse_args().runtimes if not FINDERS[name](True)]
    for name in missing:
        print(f"error: {name} is not installed (pocl7 and intel need micromamba)", file=sys.stderr)
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
