// ocia_lab_limit; see limit.h.

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <thread>

#include "limit.h"

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

namespace {

volatile std::sig_atomic_t told_to_stop = 0;

void note_stop(int /*signal*/) {
    told_to_stop = 1;
}

bool printed_too_much() {
    std::error_code error;
    const uintmax_t size = fs::file_size(OUTPUT_FILE, error);
    return !error && size > MAX_OUTPUT_BYTES;
}

std::string supervise(char** command, double max_seconds, double& seconds) {
    std::string ending = start_command(command);
    while (ending.empty()) {
        const Clock::time_point before = Clock::now();
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        ending = poll_command();
        seconds += std::chrono::duration<double>(Clock::now() - before).count() * clock_rate();
        if (printed_too_much()) return "output";
        if (told_to_stop) return "crash it was interrupted";
        if (ending.empty() && seconds > max_seconds) return "time";
    }
    return ending;
}

}  // namespace

int main(int argc, char** argv) {
    int first = 3;
    // A program's path may hold a = too, but a variable's name has no slash in it.
    for (; first < argc && argv[first][strcspn(argv[first], "=/\\")] == '='; first++) {
        putenv(argv[first]);
    }
    if (first >= argc) {
        fputs("Usage: ocia_lab_limit FOLDER SECONDS [NAME=VALUE]... COMMAND...\n", stderr);
        return 2;
    }
    fs::current_path(argv[1]);
    signal(SIGINT, note_stop);
    signal(SIGTERM, note_stop);
#ifdef SIGHUP
    signal(SIGHUP, note_stop);
#endif

    double seconds = 0;
    const std::string ending = supervise(argv + first, atof(argv[2]), seconds);
    end_all_processes();
    printf("%.3f %s\n", seconds, ending.c_str());
    return 0;
}
