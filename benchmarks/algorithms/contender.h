// What the benchmark is made of: a Problem holds a task's input and knows its right answer, and a
// Contender is one implementation, set up to solve it.
#pragma once

#include <functional>
#include <memory>

#include "ocia.h"
#include "ocia_algorithm.h"

struct Device {
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    bool is_cpu;
    bool is_nvidia;
};

// The one that --device chose.
const Device& device();

// What the command line asks for. Set it before the first call of device().
struct Settings {
    ocia::PlanOptions plan;       // for our default and our steps
    bool names_device = true;     // on stderr
    bool checks_quickly = false;  // a large FFT by a checksum, not against a transform on the host
};

Settings& settings();

struct Contender {
    std::function<void()> run;               // timed; returns when the result is complete
    std::function<void(void* result)> read;  // copies the result to the host
    std::function<void()> restore = {};      // untimed, before each run, if the input is used up
    bool multiplies_in_tf32 = false;         // so it is held to 11 bits, not 24
};

struct Problem {
    virtual ~Problem() = default;
    virtual bool is_solved_by(const Contender& contender) const = 0;

    double bytes = 0;          // that the task must at the least read and write
    double flops = 0;          // for a task that arithmetic limits
    mutable double error = 0;  // relative, of the latest result, for a task that measures it
};

struct Task {
    std::string name;
    // The first is the headline size, at which every step runs too.
    std::vector<std::string> gpu_sizes, cpu_sizes;
    // Refuses a size that is badly written or too large for the device, without making the input.
    std::function<void(const std::string& size)> require_size;
    std::function<std::unique_ptr<Problem>(const std::string& size)> make_problem;
    std::function<Contender(const Problem&, const ocia::PlanOptions&)> set_up_ours;
};

enum RunsBeside { ANY_DEVICE, CPU_DEVICE, NVIDIA_DEVICE };

struct Implementation {
    std::string task;
    std::string name;
    RunsBeside runs_beside;
    bool is_step;
    std::function<Contender(const Problem&)> set_up;
};

// Each task's and each peer's file adds to these while the program starts.
std::vector<Task>& tasks();
std::vector<Implementation>& implementations();

// A task and one of its sizes.
struct Job {
    const Task* task;
    std::string size;
};

// From "TASK/SIZE,...". Refuses a task that does not exist.
std::vector<Job> parse_jobs(const std::string& list);

void print_task_names();

// "CLBlast" and "1.5.3", for the JSON's context.
std::vector<std::pair<std::string, std::string>>& peer_versions();
bool add_version(const std::string& library, const std::string& version);

template <typename P>
bool add_peer(const char* name, RunsBeside runs_beside, Contender (*set_up)(const P&)) {
    implementations().push_back({P::TASK, name, runs_beside, false, [=](const Problem& problem) {
                                     return set_up(static_cast<const P&>(problem));
                                 }});
    return true;
}

// Adds the task, our default as "ocia", and each step under its own name.
template <typename P>
bool add_task(const std::vector<std::string>& gpu_sizes, const std::vector<std::string>& cpu_sizes,
              const std::vector<Step>& steps,
              Contender (*set_up)(const P&, const ocia::PlanOptions&)) {
    const auto set_up_ours = [=](const Problem& problem, const ocia::PlanOptions& options) {
        return set_up(static_cast<const P&>(problem), options);
    };
    tasks().push_back({P::TASK, gpu_sizes, cpu_sizes, P::require_size,
                       [](const std::string& size) { return std::make_unique<P>(size); },
                       set_up_ours});
    const auto add = [&](const char* name, const char* step, RunsBeside runs_beside) {
        implementations().push_back(
            {P::TASK, name, runs_beside, step != BEST_STEP, [=](const Problem& problem) {
                 ocia::PlanOptions options = settings().plan;
                 options.step = step;
                 return set_up_ours(problem, options);
             }});
    };
    add("ocia", BEST_STEP, ANY_DEVICE);
    for (const Step& step : steps) {
        const RunsBeside device_kind = is_cpu_step(step) ? CPU_DEVICE : ANY_DEVICE;
        add(step.name, step.name, step.nvidia_generation > 0 ? NVIDIA_DEVICE : device_kind);
    }
    return true;
}

// A whole number from 1 to MAX_COUNT; anything else is refused.
size_t parse_size(const std::string& text);

// The numbers of a size such as 300x20.
std::vector<size_t> parse_sizes(const std::string& text);

// Runs the contender once, which also compiles whatever is compiled on first use.
bool gives_right_result(const Contender& contender, const Problem& problem);

// Takes over what an x_create returned, and prints its warning. Throws NotForThisDevice if that was
// its answer, and PlanFailed for any other failure.
struct NotForThisDevice {};
struct PlanFailed {
    cl_int status;
};
void require_created(cl_int status);

template <typename Algorithm>
std::shared_ptr<Algorithm> own(Algorithm* algorithm, cl_int (*release)(Algorithm*),
                               const cl_int* status) {
    require_created(*status);
    return {algorithm, release};
}

// ---- For contenders that use OpenCL ----

using Buffer = std::shared_ptr<std::remove_pointer_t<cl_mem>>;

// Without contents it is full of NaN, so that a part of an output that is never written shows.
Buffer make_buffer(size_t bytes, const void* contents = nullptr);

template <typename Element>
Buffer make_buffer(const std::vector<Element>& contents) {
    return make_buffer(contents.size() * sizeof(Element), contents.data());
}

// The contender that calls `enqueue`, waits for the queue, and has its result in `output`.
// If `original` is given, it is copied to `output` before each run.
Contender opencl_contender(const std::function<void()>& enqueue, const Buffer& output,
                           const Buffer& original = nullptr);
