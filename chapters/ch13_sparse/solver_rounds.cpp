#include "solver_rounds.h"

#include <float.h>
#include <math.h>

#include <algorithm>

#include "ocia_matrix_market.h"

static double largest_magnitude(const std::vector<double>& v) {
    double largest = 0;
    for (const double value : v) {
        if (!isfinite(value)) return INFINITY;
        largest = std::max(largest, fabs(value));
    }
    return largest;
}

// |v| / unit. With a unit near v's own size, the squares neither overflow nor vanish.
static double length_in(double unit, const std::vector<double>& v) {
    double sum = 0;
    for (const double value : v) sum += (value / unit) * (value / unit);
    return sqrt(sum);
}

// Whether A bends the wrong way along S v. The device only suggests v: a broken kernel cannot
// make this true of a good matrix.
static bool disproves_definiteness(const LinearSystem& system, const std::vector<double>& v) {
    const double unit = largest_magnitude(v);
    if (unit == 0 || !isfinite(unit)) return false;
    std::vector<double> w(v.size());
    for (size_t i = 0; i < v.size(); i++) w[i] = v[i] / unit * system.scale[i];
    const std::vector<double> aw = host_multiply(system.a, w);
    double curvature = 0;
    for (size_t i = 0; i < v.size(); i++) curvature += w[i] * aw[i];
    // S A S has ones on its diagonal, so less than this is zero as far as double can tell.
    const double length = length_in(unit, v);
    return curvature <= DBL_EPSILON * length * length;
}

Solve start_solve(const SolverOptions& options, cl_device_id device) {
    Solve solve;
    solve.options = options;
    solve.system = load_system(options, device);
    solve.use_double = !options.no_fp64 && has_extension(device, "cl_khr_fp64");
    // A float has 7 digits, and a residual loses one or two of them to rounding.
    if (options.tolerance == 0) solve.options.tolerance = solve.use_double ? 1e-6 : 1e-5;
    solve.x.assign(solve.system.b.size(), 0);
    printf("%zu unknowns, %zu entries, in %s\n", solve.x.size(), solve.system.a.values.size(),
           solve.use_double ? "double" : "float");
    return solve;
}

static bool is_solved(const Solve& solve) {
    return solve.residual <= solve.options.tolerance;  // false for NaN
}

bool begin_round(Solve* solve) {
    const LinearSystem& system = solve->system;
    const double b_unit = largest_magnitude(system.b);
    if (b_unit == 0) return false;  // x = 0 is exact

    std::vector<double> r = host_multiply(system.a, solve->x);
    for (size_t i = 0; i < r.size(); i++) r[i] = system.b[i] - r[i];
    solve->residual = length_in(b_unit, r) / length_in(b_unit, system.b);
    if (is_solved(*solve) || solve->not_positive_definite) return false;
    if (solve->iterations >= solve->options.max_iterations) return false;

    for (size_t i = 0; i < r.size(); i++) r[i] *= system.scale[i];
    const double largest = largest_magnitude(r);
    const double length = largest * length_in(largest, r);
    // Every round aims to gain a digit or more. One that fell far short shows that no more is to
    // be had.
    const bool has_stalled = solve->rounds > 0 && length > 0.5 * solve->round_unit;
    solve->out_of_range = !isfinite(length);
    if (has_stalled || solve->out_of_range) return false;

    for (double& value : r) value /= length;
    solve->round_rhs = std::move(r);
    solve->round_unit = length;
    const double wanted = 0.5 * solve->options.tolerance / solve->residual;
    solve->round_target = std::clamp(wanted, solve->use_double ? 1e-14 : 1e-6, 0.1);
    if (solve->rounds++ == 0) solve->last_progress_ms = now_ms();
    return true;
}

bool keep_iterating(Solve* solve, double r_dot_r) {
    const double length = sqrt(r_dot_r);
    if (now_ms() - solve->last_progress_ms >= 1000) {
        fprintf(stderr, "iteration %zu: residual about %.1e\n", solve->iterations,
                length * solve->residual);
        solve->last_progress_ms = now_ms();
    }
    // A residual grows by at most the root of the condition number, so past this it is diverging.
    const double DIVERGED = 1e8;
    return length > solve->round_target && length < DIVERGED &&
           solve->iterations < solve->options.max_iterations;
}

void end_round(Solve* solve, const std::vector<double>& correction,
               const std::vector<double>& direction) {
    const LinearSystem& system = solve->system;
    solve->not_positive_definite =
        disproves_definiteness(system, direction) || disproves_definiteness(system, correction);
    for (size_t i = 0; i < correction.size(); i++) {
        solve->x[i] += correction[i] * solve->round_unit * system.scale[i];
    }
}

static const char* why_unsolved(const Solve& solve) {
    if (solve.out_of_range) return "the numbers left the range of double";
    if (solve.iterations >= solve.options.max_iterations) return "--max-iterations was reached";
    return "the residual stopped falling";
}

int finish_solve(const Solve& solve) {
    if (solve.not_positive_definite) {
        refuse(
            "%s: the matrix is not positive definite: the search found a vector v for which "
            "v . Av is negative, or zero to within rounding",
            solve.system.name.c_str());
    }
    printf("iterations: %zu\n", solve.iterations);
    printf("true relative residual: %.2e (tolerance %g)\n", solve.residual,
           solve.options.tolerance);
    if (!expect(is_solved(solve), "no convergence: %s", why_unsolved(solve))) return report(false);

    printf("x =");
    for (size_t i = 0; i < std::min<size_t>(solve.x.size(), 4); i++) printf(" %.4g", solve.x[i]);
    printf("%s\n", solve.x.size() > 4 ? " ..." : "");
    if (!solve.options.output.empty()) write_matrix_market(solve.options.output, solve.x);
    return report(true);
}
