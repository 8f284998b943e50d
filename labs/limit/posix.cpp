// The limits on Linux. Other Unix systems have no /proc, so there memory is not limited, and a
// process that leaves its process group is not found.

#ifndef _WIN32

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <vector>

#include "limit.h"

namespace fs = std::filesystem;

namespace {

pid_t child = 0;

struct Process {
    pid_t id;
    size_t resident_bytes;
};

std::multimap<pid_t, Process> processes_by_parent() {
    std::multimap<pid_t, Process> processes;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc", ignored)) {
        const pid_t id = atoi(entry.path().filename().c_str());
        if (id == 0) continue;
        std::ifstream file(entry.path() / "stat");
        std::string line;
        if (!std::getline(file, line, '\0')) continue;  // it has just ended
        // The name, in brackets, is field 2. The parent is field 4 and the resident pages field 24.
        std::istringstream fields(line.substr(line.rfind(')') + 1));
        std::string skipped;
        pid_t parent = 0;
        size_t pages = 0;
        fields >> skipped >> parent;
        for (int field = 5; field < 24; field++) fields >> skipped;
        fields >> pages;
        processes.insert({parent, {id, pages * size_t(getpagesize())}});
    }
    return processes;
}

std::vector<Process> descendants() {
    const std::multimap<pid_t, Process> processes = processes_by_parent();
    std::vector<Process> found = {{getpid(), 0}};
    for (size_t i = 0; i < found.size(); i++) {
        const auto [first, last] = processes.equal_range(found[i].id);
        for (auto entry = first; entry != last; ++entry) found.push_back(entry->second);
    }
    found.erase(found.begin());
    return found;
}

// Memory is watched, not capped: GPU drivers reserve far more address space than they use.
std::string check_use() {
    const std::vector<Process> processes = descendants();
    if (processes.size() > MAX_PROCESSES) {
        return "crash it started more than " + std::to_string(MAX_PROCESSES) + " processes";
    }
    size_t bytes = 0;
    for (const Process& process : processes) bytes += process.resident_bytes;
    return bytes > MAX_MEMORY_BYTES ? "memory" : "";
}

std::string describe_signal(int signal) {
    const std::string name = std::string("it ended with '") + strsignal(signal) + "'";
    if (signal == SIGFPE) return name + ". The usual cause is an integer division by zero.";
    if (signal != SIGSEGV && signal != SIGBUS) return name + ".";
    return name + ". The usual cause is an index far outside its array, or a bad pointer.";
}

// Writes errno to `failure` if the command cannot be started.
[[noreturn]] void become_command(char** words, int failure) {
    setsid();
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    const rlimit file_size = {MAX_FILE_BYTES, MAX_FILE_BYTES}, no_core_dump = {0, 0};
    setrlimit(RLIMIT_FSIZE, &file_size);
    setrlimit(RLIMIT_CORE, &no_core_dump);
    const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const int output = open(OUTPUT_FILE, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (input >= 0 && output >= 0) {
        dup2(input, STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        execvp(words[0], words);
    }
    const int error = errno;
    _exit(write(failure, &error, sizeof(error)) < 0 ? 2 : 1);
}

}  // namespace

std::string start_command(char** words) {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);  // orphans become our children, so none gets out of sight
#endif
    int failure[2];
    if (pipe(failure) != 0) return std::string("unstarted ") + strerror(errno);
    for (const int end : failure) fcntl(end, F_SETFD, FD_CLOEXEC);
    child = fork();
    if (child == 0) become_command(words, failure[1]);
    int error = errno;
    close(failure[1]);
    // A command that starts closes the pipe without a word.
    if (child > 0 && read(failure[0], &error, sizeof(error)) <= 0) return "";
    return std::string("unstarted ") + words[0] + ": " + strerror(error);
}

std::string poll_command() {
    int status = 0;
    if (waitpid(child, &status, WNOHANG) == child) {
        if (WIFEXITED(status)) return "exit " + std::to_string(WEXITSTATUS(status));
        return "crash " + describe_signal(WTERMSIG(status));
    }
    static int polls = 0;
    const int polls_between_checks = 10;  // reading all of /proc takes a few milliseconds
    return ++polls % polls_between_checks == 0 ? check_use() : "";
}

// One student's runaway threads, or any other load, must not use up another student's time. A check
// by itself keeps up to two threads a core busy.
double clock_rate() {
    static const double usual_threads = 2.0 * double(sysconf(_SC_NPROCESSORS_ONLN));
    const double slowest_rate = 0.1;
    std::ifstream file("/proc/loadavg");
    double average = 0, runnable = 0;
    file >> average >> average >> average >> runnable;
    const double others = runnable - 1;
    return others > usual_threads ? std::max(usual_threads / others, slowest_rate) : 1;
}

void end_all_processes() {
    if (child > 0) kill(-child, SIGKILL);
    // While any process is left we have a child, and waitpid() does not fail.
    for (pid_t ended = 0; ended >= 0; ended = waitpid(-1, nullptr, WNOHANG)) {
        if (ended > 0) continue;
        for (const Process& process : descendants()) kill(process.id, SIGKILL);
        usleep(1000);
    }
}

#endif
