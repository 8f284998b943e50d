// autograder SUBMISSION_FOLDER RESULTS_FILE [SEED]
// The grader as Gradescope's setup.sh builds it: with one lab, and without the ocia command.

#include "judge.h"
#include "ocia_files.h"

int main(int argc, char** argv) {
    if (argc < 3) refuse("usage: autograder SUBMISSION_FOLDER RESULTS_FILE [SEED]");
    Setup setup;
    setup.programs = executable_folder();
    setup.labs = setup.programs.parent_path() / "labs";
    setup.seconds = 60;  // a container may have half a core
    setup.side_by_side = false;

    // Students see the seed and can submit again, so by default each run has a new one.
    const size_t seed = argc > 3 ? std::stoul(argv[3]) : random_seed();
    const Exam exam = set_exam(all_labs().at(0), setup, seed);
    const Submission submission = find_submission(argv[1], exam.lab);
    Report report = judge(exam, submission);
    if (qualifies_for_leaderboard(exam, report)) time_for_leaderboard(exam, submission, report);

    const std::string results = gradescope_json(report);
    write_file(argv[2], results.data(), results.size());
    return EXIT_PASSED;
}
