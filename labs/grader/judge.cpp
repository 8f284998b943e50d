#include "judge.h"

#include <future>
#include <random>

#include "ocia_process.h"
#include "trial.h"

namespace {

// Copies the file to the workbench as plain UTF-8, and compiles it if it is host code.
Verdict prepare(const Exam& exam, const Submission& submission, Candidate& candidate) {
    const Workbench& bench = candidate.bench;
    const std::string& name = exam.lab.file;
    const std::string original = std::filesystem::absolute(submission.file).string();
    const Run copy = bench.run(".", {bench.runner(), "copy", original, name}, exam.setup.seconds);
    if (!copy.mishap.passed()) return copy.mishap;
    if (!copy.succeeded()) return {Status::BUILD_ERROR, excerpt(copy.output, 3)};
    candidate.source = {name, split_lines(bench.read(name))};
    if (!exam.lab.is_host_code()) return {};

    const Run build = compile_host_code(exam.setup, bench, name);
    if (!build.mishap.passed()) return build.mishap;
    return build.succeeded() ? Verdict() : build_error(build.output, candidate.source);
}

Verdict judge_mark(const Candidate& candidate, const Mark& mark, size_t index,
                   double& seconds_left) {
    for (size_t i = 0; i < mark.cases.size(); i++) {
        const Case& test = mark.cases[i];
        const std::string subfolder = "mark_" + std::to_string(index) + "_" + std::to_string(i);
        const Trial trial = try_case(candidate, mark, test, subfolder, seconds_left);
        seconds_left -= trial.seconds;
        Verdict verdict = trial.verdict;
        if (verdict.passed()) continue;
        const bool says_which_case =
            test.name == mark.name || verdict.status == Status::BUILD_ERROR;
        if (!says_which_case) verdict.message = "with " + test.name + ", " + verdict.message;
        if (verdict.status == Status::WRONG_ANSWER && test.name != mark.name) {
            verdict.message += "\nThis mark needs a right answer first.";
        }
        return verdict;
    }
    return {};
}

// Judges either the marks that need Oclgrind or those that do not, within one time limit.
void judge_marks(const Candidate& candidate, const std::vector<Mark>& marks, bool on_oclgrind,
                 std::vector<MarkResult>& results) {
    double seconds_left = candidate.setup.seconds;
    Verdict stop;
    for (size_t i = 0; i < marks.size(); i++) {
        if (marks[i].needs_oclgrind() != on_oclgrind) continue;
        Verdict& verdict = results[i].verdict;
        verdict = stop.passed() ? judge_mark(candidate, marks[i], i, seconds_left) : stop;
        if (verdict.status == Status::BUILD_ERROR) stop = verdict;
        if (verdict.status == Status::TIMEOUT) stop = {Status::NOT_RUN, "the time was used up"};
    }
}

Verdict judge_file(const Exam& exam, const Submission& submission,
                   std::vector<MarkResult>& results) {
    const std::vector<Mark>& marks = exam.marks;
    const Workbench bench(exam.setup.programs);
    Candidate candidate = {exam.setup, bench, {}};
    Verdict obstacle = prepare(exam, submission, candidate);
    if (!obstacle.passed()) return obstacle;

    const auto when = exam.setup.side_by_side ? std::launch::async : std::launch::deferred;
    std::future<void> oclgrind = std::async(when, [&] {
        if (exam.machine.oclgrind_problem.passed()) judge_marks(candidate, marks, true, results);
    });
    judge_marks(candidate, marks, false, results);

    // Taken in turn, a second time limit would be spent on a file that is known to hang.
    const Verdict& first = results[0].verdict;
    const bool hopeless = first.status == Status::BUILD_ERROR || first.status == Status::TIMEOUT;
    if (!hopeless || exam.setup.side_by_side) oclgrind.get();
    return first.status == Status::BUILD_ERROR ? first : Verdict();
}

}  // namespace

Exam set_exam(const Lab& lab, const Setup& setup, size_t seed) {
    Exam exam = {lab, setup, seed, {}, std::nullopt, {}};
    for (Mark& mark : lab.marking(seed)) {
        if (mark.kind == Mark::LEADERBOARD) {
            exam.leaderboard = std::move(mark);
        } else {
            exam.marks.push_back(std::move(mark));
        }
    }
    exam.machine = inspect_machine(setup, lab, exam.marks);
    return exam;
}

Report judge(const Exam& exam, const Submission& submission) {
    Report report;
    report.lab = exam.lab.folder;
    report.file = exam.lab.file;
    report.seed = exam.seed;
    report.device = exam.machine.device_name;
    for (const Mark& mark : exam.marks) {
        const Verdict& missing = exam.machine.oclgrind_problem;
        const bool unjudged = mark.needs_oclgrind() && !missing.passed();
        const Verdict not_run = {Status::NOT_RUN, "the time was used up"};
        report.marks.push_back({mark.name, mark.points, unjudged ? missing : not_run});
    }

    report.obstacle = exam.machine.problem.passed() ? submission.problem : exam.machine.problem;
    try {
        if (report.obstacle.passed()) {
            report.obstacle = judge_file(exam, submission, report.marks);
        }
    } catch (const std::runtime_error& error) {
        report.obstacle = {Status::NOT_JUDGED, std::string("the grader failed: ") + error.what()};
    }
    if (report.obstacle.passed()) return report;
    for (MarkResult& mark : report.marks) mark.verdict = {report.obstacle.status, ""};
    return report;
}

bool qualifies_for_leaderboard(const Exam& exam, const Report& report) {
    const bool lost_nothing = report.score() + report.unjudged() == report.max_score();
    return exam.leaderboard && report.obstacle.passed() && lost_nothing;
}

void time_for_leaderboard(const Exam& exam, const Submission& submission, Report& report) {
    try {
        const Workbench bench(exam.setup.programs);
        Candidate candidate = {exam.setup, bench, {}};
        report.leaderboard = prepare(exam, submission, candidate);
        if (!report.leaderboard.passed()) return;
        const Mark& mark = *exam.leaderboard;
        const Trial trial = try_case(candidate, mark, mark.cases[0], "timed", exam.setup.seconds);
        report.leaderboard = trial.verdict;
        if (trial.verdict.passed()) report.milliseconds = trial.milliseconds;
    } catch (const std::runtime_error& error) {
        report.leaderboard = {Status::NOT_JUDGED, error.what()};
    }
}

size_t random_seed() {
    return std::random_device()() % 1000000;
}
