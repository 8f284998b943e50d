"""What is left of the failing_calls check when the library does not name the call."""

import unittest

from programs import ProgramTest, run
from sabotage import INJECTED_STATUS, survey
from sample import LAYER, CheckSkipped, Sample, layer_says


class BoostSamples(ProgramTest):
    def test_a_failed_call_ends_the_sample_with_its_status(self):
        if not LAYER.exists():
            self.skipTest("the check layer is not built on this system")
        for name in ("compute_root", "compute_round"):
            sample = Sample.named(name)
            try:
                calls = layer_says(survey(sample), r"call (\d+) is (\w+)")
            except CheckSkipped as reason:
                self.skipTest(str(reason))
            self.assertTrue(calls)
            for number, call in calls:
                # Boost.Compute drops the status of these.
                if call.startswith(("clRetain", "clRelease")):
                    continue
                with self.subTest(sample=name, call=call, number=number):
                    result = sample.run_in_layer(FAIL=number)
                    self.assertEqual(result.code, 1, result)
                    self.assertIn(INJECTED_STATUS, result.stderr, result)

    def test_a_failed_build_shows_the_log(self):
        kernel = self.folder / "ch09_bindings/compute_root.cl"
        kernel.parent.mkdir()
        kernel.write_text("\n\nnonsense;\n")
        result = run("compute_root", env={"OCIA_KERNEL_DIR": self.folder})
        self.assertEqual(result.code, 1, result)
        self.assertIn("compute_root.cl:3", result.stderr)


if __name__ == "__main__":
    unittest.main()
