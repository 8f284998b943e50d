// Runs one case in a process of its own, and judges it from the files that it leaves.
#pragma once

#include "machine.h"
#include "text.h"

// A student's file on a workbench, ready to run.
struct Candidate {
    const Setup& setup;
    const Workbench& bench;
    Source source;
};

struct Trial {
    Verdict verdict;
    double seconds = 0;       // as charged against the time limit
    double milliseconds = 0;  // of a timed case's kernels
};

// `subfolder` has to be a new one.
Trial try_case(const Candidate& candidate, const Mark& mark, const Case& test,
               const std::string& subfolder, double seconds);

// The compiler's log, with the line of its first error.
Verdict build_error(const std::string& log, const Source& source);
