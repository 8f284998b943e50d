#include "fft_plan.h"

namespace ocia::detail {

static bool is_power_of_two(size_t value) {
    return (value & (value - 1)) == 0;
}

ProblemKey FftProblem::key() const {
    std::string kind = is_real ? "fft real" : "fft";
    if (!is_power_of_two(length * rows)) {
        kind += largest_prime_factor(length * rows) <= 13 ? " smooth" : " bluestein";
    }
    if (rows == 1) return {kind, {length, max_batch}};
    return {kind + " 2d", {rows, length, max_batch}};
}

std::vector<Row> fft_table(const DeviceTraits& device, const FftProblem& problem) {
    // Below 64 points, an item of `constants` uses only a part of each sector that it touches.
    const bool suits_radix_16 =
        problem.is_complex_1d() && is_power_of_two(problem.length) && problem.length >= 64;
    // cpu_mixed is the faster, but is compiled for each pass. One program of `cpu` does any length.
    const bool is_brief = double(problem.length) * double(problem.max_batch) < 0x1p18;
    return {
        {device.is_cpu && suits_radix_16 && is_brief, "cpu"},
        {device.is_cpu, "cpu_mixed"},
        {device.is_cpu && suits_radix_16, "cpu"},
        {!suits_radix_16, "mixed_radix"},
        {true, "constants"},
        {true, "local"},
        {true, "registers"},
        {device.runs_cpu_steps && !suits_radix_16, "cpu_mixed"},  // if a simulator asks for `cpu`
    };
}

}  // namespace ocia::detail
