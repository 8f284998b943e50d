// The C++ standard library, on one core.

#include <numeric>

#include "host.h"
#include "scan.h"
#include "sort.h"

static Contender scan(const ScanProblem& problem) {
    const auto output = make_host_array<cl_uint>(problem.input.size());
    const auto run = [&input = problem.input, output] {
        std::exclusive_scan(input.begin(), input.end(), output->begin(), cl_uint(0));
    };
    return host_contender(run, output);
}

static Contender sort(const SortProblem& problem) {
    const auto keys = make_host_array<cl_uint>(problem.input.size());
    Contender contender = host_contender([=] { std::sort(keys->begin(), keys->end()); }, keys);
    contender.restore = [&input = problem.input, keys] { *keys = input; };
    return contender;
}

static const bool added[] = {
    add_peer("std", CPU_DEVICE, scan),
    add_peer("std", CPU_DEVICE, sort),
#if defined(__GNUC__) && !defined(__clang__)
    add_version("GCC", __VERSION__),
#endif
};
