// The system A x = b that steep_desc and conj_grad solve: options, loading and input checks.
#pragma once

#include "ocia.h"
#include "ocia_sparse.h"

struct SolverOptions {
    std::string input, rhs, output;
    size_t size = 10000;
    size_t seed = 1;
    double tolerance = 0;  // 0 leaves it to the precision
    size_t max_iterations = 100000;
    bool no_fp64 = false;
};

SolverOptions parse_solver_args(int argc, char** argv, const char* summary = OCIA_SUMMARY);

struct LinearSystem {
    std::string name;
    SparseMatrix a;
    std::vector<double> b;
    std::vector<double> scale;  // 1 / sqrt of each diagonal element
};

// Reads or makes the system. Refuses one that is too large for the device, not square, not
// symmetric, or plainly not positive definite.
LinearSystem load_system(const SolverOptions& options, cl_device_id device);

// The values of S A S, where S has `scale` on its diagonal. They lie between -1 and 1 whatever the
// units of A, so they fit a float.
std::vector<double> scaled_values(const LinearSystem& system);

// A v, on the host.
std::vector<double> host_multiply(const SparseMatrix& a, const std::vector<double>& v);
