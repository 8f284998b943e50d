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
bool has_global_pointer(const std::string& call) {
    return contains(call, "U3AS1") || contains(call, "U3AS2");
}

// The mangled name of a vloadn or vstoren ends in a letter for the element's type.
uint64_t element_bytes(const std::string& call) {
    const auto is = [&](const std::string& type) { return ends_with(call, type + "()"); };
    if (is("Dh") || is("s") || is("t")) return 2;  // half, short, ushort
    if (is("c") || is("h")) return 1;              // char, uchar
    if (is("i") || is("j") || is("f")) return 4;   // int, uint, float
    return 8;
}

// 16 for "call _Z6vload4mPU3AS1Kf()".
uint64_t vector_bytes(const std::string& call) {
    for (const int width : {2, 3, 4, 8, 16}) {
        for (const std::string stem : {"vload", "vstore", "_half"}) {
            if (contains(call, stem + std::to_string(width))) return width * element_bytes(call);
        }
    }
    return element_bytes(call);
}

void count_call(const std::string& call, uint64_t times, Traffic& traffic) {
    if (contains(call, "barrier")) traffic.barriers += times;
    if (contains(call, "printf")) traffic.prints = true;
    if (contains(call, "llvm.mem") && contains(call, ".p1")) {
        traffic.uncounted = "a copy of a whole array or struct";
    }
    if (!has_global_pointer(call) || contains(call, "prefetch")) return;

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
