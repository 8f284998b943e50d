#include "traffic.h"

#include <cstdio>
#include <cstdlib>

#include "ocia_process.h"
#include "text.h"

namespace {

// Counts stop here, far above any budget, so that forged ones cannot wrap a sum round to zero.
const uint64_t MAX_COUNT_A_LINE = uint64_t(1) << 36;

uint64_t number_at(const std::string& text, size_t position) {
    const uint64_t number = strtoull(text.c_str() + position, nullptr, 10);
    return number < MAX_COUNT_A_LINE ? number : MAX_COUNT_A_LINE;
}

// In a built-in's mangled name, AS1 is a pointer to global memory and AS2 to constant memory.
size_t global_pointer_in(const std::string& call) {
    const size_t global = call.find("U3AS1");
    return global != std::string::npos ? global : call.find("U3AS2");
}

// For "_Z6vload4mPU3AS1Kf()": 4 elements, and f for float.
uint64_t vector_bytes(const std::string& call) {
    const size_t verb = call.find('v');
    const size_t digits = call.find_first_not_of("vloadstre_hf", verb);
    const uint64_t width = digits == std::string::npos ? 0 : number_at(call, digits);
    const char type = call[call.size() - 3];
    uint64_t element_bytes = 8;
    if (contains("cah", {type})) element_bytes = 1;
    if (contains("st", {type}) || contains(call, "_half")) element_bytes = 2;
    if (contains("ijf", {type})) element_bytes = 4;
    return (width >= 2 && width <= 16 ? width : 1) * element_bytes;
}

void count_call(const std::string& call, uint64_t times, Traffic& traffic) {
    if (contains(call, "barrier")) traffic.barriers += times;
    if (contains(call, "llvm.mem") && (contains(call, ".p1") || contains(call, ".p2"))) {
        traffic.uncounted = "a copy of a whole array or struct";
    }
    if (global_pointer_in(call) == std::string::npos || contains(call, "prefetch")) return;

    traffic.global_accesses += times;
    if (contains(call, "vload")) {
        traffic.global_bytes_read += times * vector_bytes(call);
    } else if (contains(call, "vstore")) {
        traffic.global_bytes_written += times * vector_bytes(call);
    } else if (contains(call, "atom")) {
        traffic.global_atomics += times;
        traffic.global_bytes_read += times * 4;
        traffic.global_bytes_written += times * 4;
    } else if (contains(call, "async_work_group")) {
        traffic.uncounted = "an asynchronous copy";
    }
}

// "64 - load global (256 bytes)" or "32 - call _Z7barrierj()"
void count_line(const std::string& line, Traffic& traffic) {
    const size_t dash = line.find(" - ");
    if (dash == std::string::npos) return;
    const uint64_t times = number_at(line, 0);
    const std::string what = line.substr(dash + 3);
    const uint64_t bytes = number_at(what, what.find('(') + 1);

    if (starts_with(what, "load global") || starts_with(what, "load constant")) {
        traffic.global_accesses += times;
        traffic.global_bytes_read += bytes;
    } else if (starts_with(what, "store global")) {
        traffic.global_accesses += times;
        traffic.global_bytes_written += bytes;
    } else if (starts_with(what, "call ")) {
        count_call(what, times, traffic);
    }
}

}  // namespace

const char* counter_name(Counter counter) {
    if (counter == &Traffic::global_bytes_read) return "bytes read from global memory";
    if (counter == &Traffic::global_bytes_written) return "bytes written to global memory";
    if (counter == &Traffic::global_accesses) return "accesses to global memory";
    if (counter == &Traffic::global_atomics) return "atomics on global memory";
    return "barriers passed, summed over the work-items";
}

Traffic count_traffic(const std::string& oclgrind_output) {
    Traffic traffic;
    bool saw_counts = false;
    for (const std::string& line : split_lines(oclgrind_output)) {
        saw_counts = saw_counts || contains(line, "Instructions executed for kernel");
        if (saw_counts) count_line(line, traffic);
    }
    if (!saw_counts) traffic.uncounted = "this kernel";
    return traffic;
}
