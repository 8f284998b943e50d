"""ocia lab gradescope: the zip file is unpacked and run as Gradescope does, under another root."""

import json
import shutil
import unittest
import zipfile

from lab_tools import solution_file
from programs import ProgramTest, run

LAB = "12_k_means"  # the one with a leaderboard


class Gradescope(ProgramTest):
    def submit(self, name, text):
        shutil.rmtree(self.folder / "submission", ignore_errors=True)
        shutil.rmtree(self.folder / "results", ignore_errors=True)
        (self.folder / "submission").mkdir()
        (self.folder / "submission" / name).write_text(text)
        result = run(self.folder / "run_autograder", env={"AUTOGRADER_ROOT": self.folder})
        self.assertEqual(result.code, 0, result)
        return json.loads((self.folder / "results/results.json").read_text())

    def assert_tests(self, results, status):
        self.assertEqual(sum(test["max_score"] for test in results["tests"]), 100)
        self.assertEqual(sum(test["score"] for test in results["tests"]), results["score"])
        for test in results["tests"]:
            self.assertEqual(set(test), {"name", "score", "max_score", "status", "output",
                                         "visibility"})
            self.assertEqual((test["status"], test["visibility"]), (status, "visible"), test)

    def unpack(self, *options):
        archive = self.folder / "autograder.zip"
        result = run("ocia", "lab", "gradescope", LAB, "--output", archive, *options)
        self.assertEqual(result.code, 0, result)
        with zipfile.ZipFile(archive) as files:
            self.assertEqual([name for name in files.namelist() if "solution" in name], [])
            files.extractall(self.folder / "source")
            for script in ["setup.sh", "run_autograder"]:
                mode = files.getinfo(script).external_attr >> 16
                (self.folder / "source" / script).chmod(mode & 0o777)
        shutil.copy(self.folder / "source/run_autograder", self.folder)

    def test_results_of_each_kind_of_submission(self):
        self.unpack("--seed", 4321)
        solution = solution_file(LAB)
        before_setup = self.submit(solution.name, solution.read_text())
        self.assertEqual(before_setup["score"], 0)
        self.assertIn("tell your instructor", before_setup["output"])

        result = run(self.folder / "source/setup.sh", timeout=800)
        self.assertEqual(result.code, 0, result)

        results = self.submit(solution.name, solution.read_text())
        self.assertEqual(results["score"], 100, results)
        self.assert_tests(results, "passed")
        [entry] = results["leaderboard"]
        self.assertEqual((entry["name"], entry["order"]), ("Time (ms)", "asc"))
        self.assertGreater(entry["value"], 0)

        for name, text, message in [(solution.name, "\noops", f"{solution.name}:2"),
                                    ("essay.txt", "", "no plain file named")]:
            results = self.submit(name, text)
            self.assertEqual((results["score"], results["leaderboard"]), (0, []))
            self.assert_tests(results, "failed")
            self.assertIn(message, results["tests"][0]["output"])
        self.assertIn("seed=(4321)", (self.folder / "run_autograder").read_text())


if __name__ == "__main__":
    unittest.main()
