#include "radix_passes.h"

#include <math.h>
#include <stdint.h>

#include <algorithm>

namespace ocia::detail {

static const size_t USUAL_BUTTERFLY = 16, LARGEST_BUTTERFLY = 28, MAX_STAGES = 6;

// Largest first.
static std::vector<size_t> prime_factors(size_t value) {
    std::vector<size_t> primes;
    for (size_t prime = 2; value > 1; prime++) {
        if (prime * prime > value) prime = value;
        for (; value % prime == 0; value /= prime) primes.insert(primes.begin(), prime);
    }
    return primes;
}

size_t largest_prime_factor(size_t length) {
    return length > 1 ? prime_factors(length).front() : 1;
}

// `count` factors of at most `limit`, largest first and as even as can be. Empty if there are none.
static std::vector<size_t> factors_of(size_t value, size_t count, size_t limit) {
    if (count == 1) return value <= limit ? std::vector{value} : std::vector<size_t>();
    const size_t root = size_t(pow(double(value), 1 / double(count)));
    for (size_t largest = std::max<size_t>(root, 2); largest <= limit; largest++) {
        if (value % largest != 0) continue;
        std::vector<size_t> factors = factors_of(value / largest, count - 1, largest);
        if (factors.empty()) continue;
        factors.insert(factors.begin(), largest);
        return factors;
    }
    return {};
}

static std::vector<size_t> fewest_factors(size_t smooth_value, size_t limit) {
    std::vector<size_t> factors;
    for (size_t count = 1; factors.empty(); count++) {
        factors = factors_of(smooth_value, count, limit);
    }
    return factors;
}

size_t points_of_item(const std::vector<size_t>& stages, size_t points, size_t items) {
    size_t most = 0;
    for (const size_t stage : stages)
        most = std::max(most, divide_up(points / stage, items) * stage);
    return most;
}

// Each prime above 13 is a stage of its own. The first stage writes its radix apart. That is free
// of bank conflicts if the radix is odd, or 16 with the padding of SLOT().
static std::vector<size_t> stages_up_to(size_t largest_butterfly, size_t radix) {
    std::vector<size_t> stages;
    for (const size_t prime : prime_factors(radix)) {
        if (prime < USUAL_BUTTERFLY) break;
        stages.push_back(prime);
        radix /= prime;
    }
    if (radix == 1 && !stages.empty()) return stages;
    for (const size_t stage : fewest_factors(radix, largest_butterfly)) stages.push_back(stage);
    std::stable_partition(stages.begin(), stages.end(),
                          [](size_t stage) { return stage == 16 || stage % 2 == 1; });
    return stages;
}

// Larger butterflies are for a signal that has the tile to itself, if they save a stage and the
// items have about enough room for them. There is none of 24 points.
std::vector<size_t> stages_of(size_t radix, const Tuning& tuning) {
    std::vector<size_t> usual = stages_up_to(USUAL_BUTTERFLY, radix);
    if (2 * radix <= tuning.group_size * tuning.per_item) return usual;
    const std::vector<size_t> large = stages_up_to(LARGEST_BUTTERFLY, radix);
    const bool is_better = large.size() < usual.size() &&
                           std::count(large.begin(), large.end(), 24) == 0 &&
                           points_of_item(large, radix, tuning.group_size) <= tuning.per_item + 2;
    return is_better ? large : usual;
}

// In steps through a tile: one for each stage, and about three for the trip through memory.
static size_t cost_of_point(const std::vector<size_t>& radices, const Tuning& tuning) {
    size_t cost = 0;
    for (const size_t radix : radices) {
        const bool splits_cache_lines = radices.size() > 1 && radix % 8 != 0;
        cost += (splits_cache_lines ? 4 : 3) + stages_of(radix, tuning).size();
    }
    return cost;
}

// The lengths from `least` to `most` that are made of 2, 3, 5 and 7, whose butterflies are cheap.
static std::vector<size_t> good_lengths(size_t least, size_t most) {
    std::vector<size_t> lengths = {1};
    for (const size_t prime : {2, 3, 5, 7}) {
        for (size_t i = 0; i < lengths.size(); i++) {
            if (lengths[i] * prime <= most) lengths.push_back(lengths[i] * prime);
        }
    }
    std::sort(lengths.begin(), lengths.end());
    return {std::lower_bound(lengths.begin(), lengths.end(), least), lengths.end()};
}

Axis plan_axis(Axis axis, const RadixKernel& kernel, const Tuning& tuning) {
    // A convolution of two signals needs twice their length, or its ends would wrap around.
    const std::vector<size_t> choices =
        largest_prime_factor(axis.length) <= kernel.largest_prime(tuning)
            ? std::vector{axis.length}
            : good_lengths(2 * axis.length - 1, 5 * axis.length / 2);
    size_t least_cost = SIZE_MAX;
    for (const size_t padded : choices) {
        const bool fits = axis.stride == 1 && padded <= kernel.longest_signal(tuning);
        const std::vector<size_t> radices =
            fits ? std::vector{padded} : fewest_factors(padded, kernel.longest_column(tuning));
        const size_t cost = padded * cost_of_point(radices, tuning);
        if (cost >= least_cost) continue;
        least_cost = cost;
        axis.padded = padded;
        axis.radices = radices;
    }
    for (const size_t radix : axis.radices) axis.stages.push_back(stages_of(radix, tuning));
    return axis;
}

std::vector<RadixPass> passes_of(const Axis& axis, FftDirection direction) {
    std::vector<RadixPass> passes;
    size_t done = 1;
    const auto add_pass = [&](size_t i) {
        passes.push_back({axis.length, axis.padded, axis.stride, done, axis.radices[i],
                          BETWEEN_PASSES, BETWEEN_PASSES, false, axis.stages[i]});
        done *= axis.radices[i];
    };
    for (size_t i = 0; i < axis.radices.size(); i++) add_pass(i);
    if (axis.padded > axis.length) {
        // The last pass of one transform has the same columns as the first of the next, if their
        // radix is the same. So one launch does both, and the multiplication between them.
        passes.back().convolves = true;
        done = axis.radices.back();
        for (size_t i = axis.radices.size() - 1; i-- > 0;) add_pass(i);
    }
    passes.front().reads = direction == FFT_FORWARD ? axis.signal : axis.spectrum;
    passes.back().writes = direction == FFT_FORWARD ? axis.spectrum : axis.signal;
    if (passes.back().writes == HALF_OF_EVEN && passes.size() > 1) passes.back().writes = TANGLED;
    return passes;
}

std::string pass_options(const RadixPass& pass) {
    std::string options = define("LENGTH", pass.length) + define("PADDED", pass.padded) +
                          define("STRIDE", pass.stride) + define("DONE", pass.done) +
                          define("RADIX", pass.radix) + define("READS", pass.reads) +
                          define("WRITES", pass.writes) + define("CONVOLVES", pass.convolves);
    std::vector<size_t> stages = pass.stages;
    stages.resize(MAX_STAGES, 1);
    for (size_t i = 0; i < MAX_STAGES; i++) {
        options += define(("RADIX_" + std::to_string(i + 1)).c_str(), stages[i]);
    }
    return options;
}

size_t floats_in_signal(const RadixPass& pass, Format format) {
    if (format == BETWEEN_PASSES) return 2 * pass.padded * pass.stride;
    if (format == REAL_POINTS) return pass.length;
    if (format == HALF_OF_ODD) return 2 * (pass.length / 2 + 1);
    if (format == HALF_OF_EVEN) return 2 * (pass.length + 1);
    if (format == TANGLED) return 2 * TANGLED_POINTS(pass.length);
    return 2 * pass.length * pass.stride;
}

}  // namespace ocia::detail
