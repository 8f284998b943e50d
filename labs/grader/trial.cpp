#include "trial.h"

#include "answers.h"
#include "findings.h"
#include "ocia_process.h"

namespace {

const size_t SHOWN_LINES = 12;

Run start_runner(const Candidate& candidate, const Mark& mark, const Case& test,
                 const std::string& subfolder, double seconds, bool optimised) {
    const Workbench& bench = candidate.bench;
    Job job = test.job;
    job.optimised = optimised;
    job.student_file = job.launches.empty() ? HOST_LIBRARY : candidate.source.name;
    job.on_oclgrind = mark.needs_oclgrind();
    job.counted = mark.kind == Mark::TRAFFIC;
    job.device = job.on_oclgrind ? "oclgrind" : candidate.setup.device;
    bench.write(subfolder + "/" + JOB_FILE, job_to_json(job));
    for (size_t i = 0; i < test.buffers.size(); i++) {
        const Bytes& bytes = test.buffers[i].initial;
        bench.write(subfolder + "/" + buffer_file(i), std::string(bytes.begin(), bytes.end()));
    }

    // With a kernel cache of its own, a run that is killed cannot spoil another student's.
    std::vector<std::string> command = {"POCL_CACHE_DIR=" + bench.path("cache").string()};
    if (job.on_oclgrind) command = oclgrind_command(mark.kind);
    command.insert(command.end(), {bench.runner(), "run"});
    Run run = bench.run(subfolder, command, seconds);

    // The first block of counts is for a kernel of the runner's own.
    const size_t end_of_block = run.output.find("\n\n");
    if (job.counted && end_of_block != std::string::npos) run.output.erase(0, end_of_block);
    return run;
}

// Oclgrind's own complaint that it cannot simulate the kernel, or "".
std::string simulator_failure(const Workbench& bench, const std::string& subfolder,
                              const Run& run) {
    const std::string messages = run.output + bench.read(subfolder + "/" + OCLGRIND_LOG);
    const size_t at = messages.find("OCLGRIND FATAL ERROR");
    return at == std::string::npos ? "" : excerpt(messages.substr(at), 2);
}

Verdict judge_results(const Workbench& bench, const Case& test, const std::string& subfolder) {
    std::vector<Bytes> results;
    for (size_t i = 0; i < test.buffers.size(); i++) {
        const size_t size = test.buffers[i].initial.size() + 2 * GUARD_BYTES;
        const std::string bytes = bench.read(subfolder + "/" + result_file(i), size);
        if (bytes.size() != size) return {Status::CRASH, "it ended without leaving a result."};
        results.emplace_back(bytes.begin(), bytes.end());
    }
    return compare_results(test, results);
}

// The number after the first "saxpy.cl:" in a line that has the word "error", or 0.
size_t first_error_line(const std::string& log, const Source& source) {
    const std::string label = source.name + ":";
    for (const std::string& line : split_lines(log)) {
        const size_t at = line.find(label);
        if (at == std::string::npos || !contains(line, "error")) continue;
        return strtoul(line.c_str() + at + label.size(), nullptr, 10);
    }
    return 0;
}

Verdict judge_ending(const Run& run, const Source& source) {
    if (!run.mishap.passed()) return run.mishap;
    if (run.exit_code == EXIT_NOT_BUILT) return build_error(run.output, source);
    const size_t failure = run.output.find("error: cl");  // as CL_CHECK words it
    if (failure == std::string::npos) {
        return {Status::CRASH, "it ended with exit code " + std::to_string(run.exit_code) + "."};
    }
    const std::string message = run.output.substr(failure);
    return {Status::OPENCL_ERROR, excerpt(message.substr(message.find(' ') + 1), SHOWN_LINES),
            first_error_line(message, source)};
}

// A student who debugs with printf needs to see it.
void add_output(const std::string& output, Verdict& verdict) {
    const Status status = verdict.status;
    if (status == Status::BUILD_ERROR || status == Status::OPENCL_ERROR) return;
    if (trimmed(output).empty()) return;
    const std::string lines = "\n" + excerpt(output, SHOWN_LINES);
    verdict.message += "\nIt printed:" + replace_all(lines, "\n", "\n  | ");
}

Verdict judge_run(const Candidate& candidate, const Mark& mark, const Case& test,
                  const std::string& subfolder, const Run& run) {
    const Workbench& bench = candidate.bench;
    if (mark.kind == Mark::SAFETY) {
        const std::string log = bench.read(subfolder + "/" + OCLGRIND_LOG);
        const Verdict found = explain_findings(log, run.output, test, candidate.source);
        if (!found.passed()) return found;
    }

    Verdict verdict = run.succeeded() ? judge_results(bench, test, subfolder)
                                      : judge_ending(run, candidate.source);
    if (run.mishap.status == Status::CRASH && test.job.launches.empty()) {
        verdict.message +=
            "\nIn host code, look for a size that is not in bytes, or an object released twice.";
    }
    if (!verdict.passed() && !mark.needs_oclgrind()) add_output(run.output, verdict);

    // A broken rule of host code may be why the answer is wrong. A budget means nothing until the
    // answer is right.
    const bool rule_applies = mark.needs_oclgrind() ? verdict.passed() : run.succeeded();
    if (mark.rule && rule_applies) {
        const Evidence evidence = {count_traffic(run.output),
                                   bench.read(subfolder + "/" + CALLS_FILE)};
        const std::string complaint = mark.rule(evidence);
        const Status status = mark.needs_oclgrind() ? Status::OVER_BUDGET : Status::RULE_BROKEN;
        if (!complaint.empty()) return {status, complaint};
    }
    return verdict;
}

}  // namespace

Verdict build_error(const std::string& log, const Source& source) {
    const std::string named_log = replace_all(log, "input.cl:", source.name + ":");  // Oclgrind's
    const size_t line = first_error_line(named_log, source);
    const std::string place = line ? source.quote(line) + "\n" : "";
    return {Status::BUILD_ERROR, place + excerpt(named_log, 2 * SHOWN_LINES), line};
}

Trial try_case(const Candidate& candidate, const Mark& mark, const Case& test,
               const std::string& subfolder, double seconds) {
    const Workbench& bench = candidate.bench;
    Run run = start_runner(candidate, mark, test, subfolder, seconds, true);
    // Oclgrind lacks some operations that its own optimiser makes, such as one for x < 0 ? -x : x.
    if (mark.needs_oclgrind() && !simulator_failure(bench, subfolder, run).empty()) {
        run = start_runner(candidate, mark, test, subfolder, seconds, false);
        const std::string failure = simulator_failure(bench, subfolder, run);
        if (!failure.empty()) {
            return {{Status::NOT_JUDGED, "Oclgrind cannot run this kernel:\n" + failure},
                    run.seconds};
        }
    }
    const std::string time = bench.read(subfolder + "/" + TIME_FILE);
    return {judge_run(candidate, mark, test, subfolder, run), run.seconds, atof(time.c_str())};
}
