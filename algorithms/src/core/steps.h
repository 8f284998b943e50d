// Steps as data, and the choice among them. Nothing here calls OpenCL, so a test can ask what any
// device would get. docs/architecture.md says how to add a step.
#pragma once

#include <string.h>

#include "device.h"

namespace ocia::detail {

struct Commands;

// The sizes that a step's kernels are compiled with.
struct Tuning {
    size_t group_size = 0;  // GROUP in the kernels
    size_t per_item = 0;    // PER_ITEM
    size_t item_rows = 0;   // gemm: an item's results are a block with this many rows
    size_t digit_bits = 0;  // sort: the bits that one pass sorts by
    size_t tile_side = 0;   // transpose and gemm: the columns of a group's tile
};

// What a tuning file knows a problem by. Every Problem has a function key() that gives it.
struct ProblemKey {
    std::string kind;  // the algorithm's name, then whatever changes its kernels, as single words
    std::vector<size_t> sizes;
};

// What the steps of all algorithms have in common.
struct StepBase {
    StepBase(const char* step_name, const char* step_file, const char* step_idea)
        : name(step_name), listed_name(step_name), file(step_file), idea(step_idea) {}

    const char* name;
    // A step can have a second form with its own kernels, which the table chooses for some
    // problems. Users know both by the first one's name.
    const char* listed_name;
    const char* file;  // in kernels/algorithms/
    const char* idea;
    std::vector<const char*> kernels;
    Tuning tuning = {256, 1};
    std::vector<Tuning> variants;  // other tunings that the kernels take, for `ocia tune` to try
    int nvidia_generation = 0;  // the least that its inline PTX needs; such a group never shrinks
    bool needs_hopper = false;  // and no later generation; see hopper.h
    size_t (*most_registers)(const Tuning&) = nullptr;  // of an item, in such a step
    size_t min_group_size = 1;
    size_t (*local_bytes)(const Tuning&) = nullptr;  // for a step that may need more than 16 KiB
};

// A step of one algorithm. Its Problem is what x_create was asked for, and its Arguments are those
// of x_enqueue, already checked.
template <typename Algorithm, typename ProblemType, typename Arguments>
struct StepOf : StepBase {
    using StepBase::StepBase;
    using Problem = ProblemType;

    // Why the step cannot solve this problem on this device, or null.
    const char* (*obstacle)(const DeviceTraits&, const Problem&) = nullptr;
    // Build options besides GROUP and PER_ITEM.
    std::string (*options)(const Problem&, const Tuning&) = nullptr;
    // Allocates scratch memory, once the kernels are built and the tuning is final.
    void (*prepare)(Algorithm*) = nullptr;
    void (*enqueue)(const Algorithm&, Commands*, const Arguments&) = nullptr;
};

// A row of an algorithm's tuning.cpp. Zero fields of the tuning take the step's own values.
struct Row {
    bool applies;
    const char* step;
    Tuning tuning = {};
};

struct Candidate {
    size_t index;  // in the ladder
    Tuning tuning;
};

Step public_step(const StepBase& step);

// The step's tuning, changed by the first row that applies to it and shrunk to fit the device.
Tuning tuning_for(const StepBase& step, const std::vector<Row>& rows, const DeviceTraits& device);

// Why the device cannot run the step with this tuning, or "".
std::string device_obstacle(const StepBase& step, const Tuning& tuning, const DeviceTraits& device);

// An unknown name is a failure, whose message lists the choices.
void require_step(cl_int* status, const std::vector<Step>& steps, const char* name);

// An algorithm's steps from naive to fast, and its table of the best ones for a device.
template <typename AlgorithmStep>
struct Ladder {
    using Problem = typename AlgorithmStep::Problem;
    using Table = std::vector<Row> (*)(const DeviceTraits&, const Problem&);

    Ladder(Table rows, std::vector<AlgorithmStep> all) : table(rows), steps(std::move(all)) {
        for (const StepBase& step : steps) {
            if (strcmp(step.name, step.listed_name) == 0) listing.push_back(public_step(step));
        }
    }

    size_t index_of(const char* name) const {
        size_t index = 0;
        while (strcmp(steps.at(index).name, name) != 0) index++;
        return index;
    }

    // Second forms are at the end of the ladder, so a listed step has the same index in both.
    const Step* listed(const StepBase& step) const { return &listing[index_of(step.listed_name)]; }

    // What to try, best first: the wanted step alone, or for BEST_STEP all that the table offers.
    // If there is nothing to try, *status says why.
    std::vector<Candidate> candidates(const DeviceTraits& device, const Problem& problem,
                                      const char* wanted, cl_int* status) const {
        std::vector<Row> rows = table(device, problem);
        if (wanted) {
            require_step(status, listing, wanted);
            rows.push_back({true, wanted});
        }
        if (*status != CL_SUCCESS) return {};

        std::vector<Candidate> found;
        std::string reason;
        for (const Row& row : rows) {
            const size_t index = index_of(row.step);
            if (wanted && strcmp(steps[index].listed_name, wanted) != 0) continue;
            bool is_new = row.applies;
            for (const Candidate& earlier : found) is_new = is_new && earlier.index != index;
            if (!is_new) continue;

            const AlgorithmStep& step = steps[index];
            const Tuning tuning = tuning_for(step, rows, device);
            const char* own_obstacle = step.obstacle ? step.obstacle(device, problem) : nullptr;
            reason = device_obstacle(step, tuning, device);
            if (reason.empty() && own_obstacle) reason = own_obstacle;
            if (reason.empty()) found.push_back({index, tuning});
            reason.insert(0, "the step " + std::string(step.listed_name) + " ");
        }
        require(status, !found.empty(), NOT_FOR_THIS_DEVICE, "%s", reason.c_str());
        return found;
    }

    Table table;
    std::vector<AlgorithmStep> steps;
    std::vector<Step> listing;  // what x_steps() gives
};

inline size_t divide_up(size_t count, size_t divisor) {
    return count / divisor + (count % divisor != 0);
}

// " -DNAME=value", as a build option.
inline std::string define(const char* name, size_t value) {
    return " -D" + std::string(name) + "=" + std::to_string(value);
}

}  // namespace ocia::detail
