#include "workbench.h"

#include <atomic>
#include <csignal>
#include <fstream>
#include <random>
#include <sstream>

#include "../limit/limit.h"
#include "ocia_process.h"
#include "text.h"

namespace fs = std::filesystem;

namespace {

std::atomic<bool> interrupted{false};

std::string in_mebibytes(size_t bytes) {
    return std::to_string(bytes / MEBIBYTE) + " MiB";
}

// limit/limit.h lists the lines.
Run parse_ending(const std::string& line) {
    Run run;
    std::string word, detail;
    std::istringstream fields(line);
    fields >> run.seconds >> word >> std::ws;
    std::getline(fields, detail);
    if (word == "exit") {
        run.exit_code = atoi(detail.c_str());
    } else if (word == "time") {
        run.mishap = {Status::TIMEOUT,
                      "it did not finish in time. Look for a loop or a wait that never ends.\n"
                      "On a slow or busy computer, raise --time-limit."};
    } else if (word == "memory") {
        run.mishap = {Status::MEMORY_LIMIT, "it used more than " + in_mebibytes(MAX_MEMORY_BYTES)};
    } else if (word == "output") {
        run.mishap = {Status::OUTPUT_LIMIT, "it printed more than " +
                                                in_mebibytes(MAX_OUTPUT_BYTES) +
                                                ". Let only one work-item print."};
    } else if (word == "unstarted") {
        run.started = false;
        run.mishap = {Status::NOT_JUDGED, "the grader could not start " + detail};
    } else if (word == "crash") {
        run.mishap = {Status::CRASH, detail};
    } else {
        run.mishap = {Status::NOT_JUDGED, "ocia_lab_limit failed: " + line};
    }
    return run;
}

}  // namespace

void catch_interrupts() {
    signal(SIGINT, [](int /*signal*/) { interrupted = true; });
}

void throw_if_interrupted() {
    if (interrupted) throw Interrupted();
}

Workbench::Workbench(fs::path programs) : programs(std::move(programs)) {
    std::random_device random;
    const fs::path parent = fs::absolute(fs::temp_directory_path());
    do {
        folder = parent / ("ocia-lab-" + std::to_string(random()));
    } while (!fs::create_directory(folder));
    fs::permissions(folder, fs::perms::owner_all);
}

Workbench::~Workbench() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
}

std::string Workbench::runner() const {
    return (programs / "ocia_lab_runner").string();
}

void Workbench::write(const std::string& name, const std::string& contents) const {
    fs::create_directories(path(name).parent_path());
    fs::remove_all(path(name));  // opening a pipe that was left here would wait for ever
    std::ofstream file(path(name), std::ios::binary);
    file << contents << std::flush;
    if (!file) throw std::runtime_error("cannot write " + path(name).string());
}

std::string Workbench::read(const std::string& name, size_t max_bytes) const {
    std::error_code error;
    const uintmax_t size = fs::file_size(path(name), error);
    if (error) return "";
    std::string contents(size < max_bytes ? size_t(size) : max_bytes, '\0');
    std::ifstream file(path(name), std::ios::binary);
    file.read(contents.data(), std::streamsize(contents.size()));
    return file ? contents : "";
}

Run Workbench::run(const std::string& subfolder, const std::vector<std::string>& command,
                   double seconds) const {
    throw_if_interrupted();
    fs::create_directories(path(subfolder));
    // In the C locale, Oclgrind's counts have no separators and the compiler speaks English.
    std::vector<std::string> arguments = {path(subfolder).string(), std::to_string(seconds),
                                          "LC_ALL=C", "TMPDIR=" + folder.string()};
    arguments.insert(arguments.end(), command.begin(), command.end());
    const Outcome outcome =
        run_program((programs / "ocia_lab_limit").string(), arguments, Output::CAPTURE);
    throw_if_interrupted();

    Run run = parse_ending(trimmed(outcome.output + outcome.mishap));
    run.output = read(subfolder + "/" + OUTPUT_FILE);
    return run;
}
