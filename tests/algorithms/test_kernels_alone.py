"""Each step's file compiles by itself, with no option, so that it can be read and copied."""

import shutil
import unittest

from programs import SOURCE_DIR, run

STEPS = sorted(SOURCE_DIR.glob("kernels/algorithms/*/[0-9]*.cl"))
STEPS.append(SOURCE_DIR / "kernels/algorithms/gemm/shallow.cl")
WITH_PTX = {"4_one_pass", "3_warps", "4_look_back", "3_warp_votes", "4_one_sweep",
            "2_one_pass", "2_look_back", "6_tensor_cores", "7_half_pairs", "11_wgmma",
            "12_tensor_direct", "8_large_tiles"}


class KernelsAlone(unittest.TestCase):
    def compiles(self, files, *options):
        self.assertTrue(files)
        result = run(shutil.which("clang"), "-cl-std=CL1.2", "-fsyntax-only", "-Werror", *options,
                     *files)
        self.assertEqual(result.code, 0, result)

    def test_portable_steps(self):
        self.compiles([file for file in STEPS if file.stem not in WITH_PTX])

    def test_steps_with_ptx(self):
        self.compiles([file for file in STEPS if file.stem in WITH_PTX],
                      "--target=nvptx64-nvidia-nvcl")


if __name__ == "__main__":
    unittest.main()
