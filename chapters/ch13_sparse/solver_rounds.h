// The host's watch over a solver: when to stop, and whether the answer is right.
//
// The residual that a solver updates step by step drifts away from the true one, b - A x. So the
// device works in rounds. Each starts from the true residual, computed on the host in double, and
// returns a correction to x. One round is usually enough.
#pragma once

#include "linear_system.h"

struct Solve {
    SolverOptions options;
    LinearSystem system;
    bool use_double = false;

    std::vector<double> x;
    double residual = 0;  // the true one: |b - A x| / |b|
    size_t iterations = 0;
    size_t rounds = 0;
    bool not_positive_definite = false;
    bool out_of_range = false;
    double last_progress_ms = 0;

    // The device solves (S A S) correction = round_rhs, a vector of length 1.
    std::vector<double> round_rhs;
    double round_unit = 0;    // what round_rhs was divided by
    double round_target = 0;  // the length at which the device's residual is small enough
};

// Loads the system, picks the precision and starts from x = 0.
Solve start_solve(const SolverOptions& options, cl_device_id device);

// Sets round_rhs, or returns false if x is good enough or another round would not help.
bool begin_round(Solve* solve);

// Whether to take another step, given the device's r . r. Shows progress once a second.
bool keep_iterating(Solve* solve, double r_dot_r);

// Adds the correction to x. The last search direction is evidence if A is not positive definite.
void end_round(Solve* solve, const std::vector<double>& correction,
               const std::vector<double>& direction);

// Prints the outcome, writes --output if x is a solution, and returns the exit code.
[[nodiscard]] int finish_solve(const Solve& solve);
