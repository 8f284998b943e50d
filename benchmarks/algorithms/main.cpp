// ocia_bench: times our algorithms and their peers alike, each after its result has been verified.

#include <benchmark/benchmark.h>
#include <string.h>

#include <optional>
#include <regex>

#include "contender.h"
#include "sweep/shapes.h"

#ifdef MIN_TIME_HAS_UNIT
static const std::string SECONDS = "s";
#else
static const std::string SECONDS;
#endif

// A sweep's peer is the first of these that has the task and suits the device.
static const char* const REFERENCE_PEERS[] = {"cublas",   "cufft",   "cusparse", "cub",
                                              "openblas", "fftw",    "openmp",   "std",
                                              "vkfft",    "clblast", "boost"};

static bool ours_is_wrong = false;
static bool only_listing = false;

// Google Benchmark calls a benchmark many times over, and setting up takes far longer than a run.
// So the latest problem and contender are kept.
static struct {
    std::string problem_name, contender_name;
    std::unique_ptr<Problem> problem;
    std::optional<Contender> contender;
    const char* fault;
} latest;

static void set_up(const Task& task, const Implementation& implementation,
                   const std::string& size) {
    const std::string problem_name = task.name + "/" + size;
    if (latest.problem_name == problem_name && latest.contender_name == implementation.name) return;
    latest.contender.reset();
    if (latest.problem_name != problem_name) {
        latest.problem.reset();
        latest.problem = task.make_problem(size);
    }
    latest.problem_name = problem_name;
    latest.contender_name = implementation.name;
    latest.fault = nullptr;

    try {
        latest.contender = implementation.set_up(*latest.problem);
    } catch (const NotForThisDevice&) {
        latest.fault = "not for this device";
        return;
    } catch (const PlanFailed& failure) {
        // One shape's failure should not cost a long run its other results.
        fprintf(stderr, "error: %s: %s\n", algorithm_failure(), status_name(failure.status));
        latest.fault = "no plan";
        ours_is_wrong = true;
        return;
    }
    if (!gives_right_result(*latest.contender, *latest.problem)) {
        latest.fault = "wrong result";
        // Some peers have bugs at odd sizes. That shows in their row, but is no failure of ours.
        if (implementation.is_step || implementation.name == "ocia") ours_is_wrong = true;
    }
}

static void measure(benchmark::State& state, const Task& task, const Implementation& implementation,
                    const std::string& size) {
    set_up(task, implementation, size);
    if (latest.fault) {
        state.SkipWithError(latest.fault);
        return;
    }
    const Contender& contender = *latest.contender;
    while (state.KeepRunning()) {
        if (contender.restore) {
            state.PauseTiming();
            contender.restore();
            state.ResumeTiming();
        }
        contender.run();
    }
    // As totals, not rates: Google Benchmark would divide by the waiting thread's processor time.
    state.counters["bytes"] = latest.problem->bytes;
    if (latest.problem->flops > 0) state.counters["flops"] = latest.problem->flops;
    if (latest.problem->error > 0) state.counters["error"] = latest.problem->error;
}

static bool runs_here(const Implementation& implementation) {
    if (implementation.runs_beside == CPU_DEVICE) return device().is_cpu;
    if (implementation.runs_beside == NVIDIA_DEVICE) return device().is_nvidia;
    return true;
}

// A filter that starts with a minus sign names what to leave out.
static bool passes_filter(const std::string& name) {
    const std::string filter = benchmark::GetBenchmarkFilter();
    if (filter.empty() || filter == "all") return true;
    const bool excludes = filter[0] == '-';
    try {
        return std::regex_search(name, std::regex(filter.substr(excludes ? 1 : 0))) != excludes;
    } catch (const std::regex_error&) {
        refuse("--benchmark_filter needs a regular expression, not '%s'", filter.c_str());
    }
}

// Checks the size too, so that a bad one is refused before anything is timed.
static void register_one(const Task& task, const Implementation& implementation,
                         const std::string& size) {
    const std::string name = task.name + "/" + implementation.name + "/" + size;
    if (!passes_filter(name)) return;
    if (!only_listing) task.require_size(size);
    benchmark::RegisterBenchmark(name.c_str(), measure, task, implementation, size)
        ->Unit(benchmark::kMillisecond);
}

static void register_size(const Task& task, const std::string& size, bool with_steps) {
    for (const Implementation& implementation : implementations()) {
        if (implementation.task != task.name || !runs_here(implementation)) continue;
        if (with_steps || !implementation.is_step) register_one(task, implementation, size);
    }
}

static void register_standard_sizes() {
    for (const Task& task : tasks()) {
        const std::vector<std::string>& sizes = device().is_cpu ? task.cpu_sizes : task.gpu_sizes;
        for (const std::string& size : sizes) register_size(task, size, size == sizes.front());
    }
}

static const Implementation* find_implementation(const Task& task, const std::string& name) {
    for (const Implementation& known : implementations()) {
        if (known.task == task.name && known.name == name && runs_here(known)) return &known;
    }
    return nullptr;
}

static const Implementation* reference_peer(const Task& task) {
    for (const char* name : REFERENCE_PEERS) {
        if (const Implementation* peer = find_implementation(task, name)) return peer;
    }
    return nullptr;
}

static void register_sweep(const Sweep& sweep) {
    for (const Task& task : tasks()) {
        const std::vector<std::string> shapes = draw_shapes(task.name, sweep);
        const Implementation* peer = reference_peer(task);
        if (peer && !shapes.empty()) {
            for (const std::string& shape : shapes) {
                register_one(task, *find_implementation(task, "ocia"), shape);
                register_one(task, *peer, shape);
            }
        } else if (passes_filter(task.name + "/ocia/")) {
            fprintf(stderr, "warning: the sweep leaves out %s, which has no %s\n",
                    task.name.c_str(), peer ? "rule for drawing shapes" : "peer in this build");
        }
    }
    benchmark::AddCustomContext("sweep", "seed " + std::to_string(sweep.seed) + ", up to " +
                                             std::to_string(sweep.megabytes) + " MB");
}

static void describe_setting() {
    cl_platform_id platform = nullptr;
    CL_CHECK(clGetDeviceInfo(device().id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform,
                             nullptr));
    benchmark::AddCustomContext("device", device_string(device().id, CL_DEVICE_NAME));
    benchmark::AddCustomContext("runtime", platform_string(platform, CL_PLATFORM_NAME) + " " +
                                               device_string(device().id, CL_DRIVER_VERSION));
    std::string peers;
    for (const auto& [library, version] : peer_versions()) {
        peers.append(peers.empty() ? "" : ", ").append(library).append(" ").append(version);
    }
    benchmark::AddCustomContext("peers", peers);
}

int main(int argc, char** argv) {
    std::vector<char*> ours = {argv[0]}, theirs = {argv[0]};
    for (int i = 1; i < argc; i++) {
        const bool is_theirs = strncmp(argv[i], "--benchmark_", strlen("--benchmark_")) == 0;
        (is_theirs ? theirs : ours).push_back(argv[i]);
        const std::string word = argv[i];
        if (word == "--benchmark_list_tests" || word == "--benchmark_list_tests=true") {
            only_listing = true;
        }
    }
    std::string sizes, tuning_file;
    Sweep sweep;
    bool lists_tasks = false;
    parse_args(
        int(ours.size()), ours.data(),
        {text_option("--sizes", &sizes, "TASK/SIZE,...", "run these, not the standard sizes"),
         count_option("--sweep", &sweep.shapes, "run this many random shapes of each task", 0,
                      1000),
         seed_option(&sweep.seed),
         count_option("--megabytes", &sweep.megabytes,
                      "the most data of a shape; 0 for 1000 on a GPU and 64 on a CPU", 0, 4000),
         flag_option("--portable-only", &settings().plan.portable_only, "use no step with PTX"),
         text_option("--tuning-file", &tuning_file, "FILE", "what `ocia tune` saved"),
         flag_option("--list-tasks", &lists_tasks, "list the tasks and exit")},
        "time the tuned algorithms beside their peers. Also takes Google Benchmark's\n"
        "options, such as --benchmark_filter=^sort/ and --benchmark_out=FILE.");
    if (lists_tasks) {
        print_task_names();
        return EXIT_PASSED;
    }
    if (sweep.shapes > 0 && !sizes.empty()) refuse("--sweep and --sizes do not go together");
    settings().plan.tuning_file = tuning_file.c_str();

    // It goes first, so that the user's own takes its place.
    std::string min_time = "--benchmark_min_time=" + ((sweep.shapes ? "0.005" : "0.1") + SECONDS);
    theirs.insert(theirs.begin() + 1, min_time.data());
    int their_count = int(theirs.size());
    benchmark::Initialize(&their_count, theirs.data());
    if (benchmark::ReportUnrecognizedArguments(their_count, theirs.data())) return EXIT_USAGE;

    if (sweep.shapes > 0) {
        if (sweep.megabytes == 0) sweep.megabytes = device().is_cpu ? 64 : 1000;
        settings().checks_quickly = true;
        register_sweep(sweep);
    } else if (sizes.empty()) {
        register_standard_sizes();
    } else {
        for (const Job& job : parse_jobs(sizes)) register_size(*job.task, job.size, true);
    }
    describe_setting();
    const size_t matches = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    latest.contender.reset();  // while the runtimes are still there
    if (matches == 0) return EXIT_USAGE;
    return ours_is_wrong ? EXIT_FAILED : EXIT_PASSED;
}
