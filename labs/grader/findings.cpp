#include "findings.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "answers.h"
#include "ocia_process.h"

namespace {

const size_t MAX_SHOWN = 3;

struct Finding {
    std::string heading;                  // "Invalid read of size 4 at global memory address 0x..."
    std::vector<std::string> work_items;  // by global ID: "15", or "(15,2)" in two dimensions
    std::vector<std::string> groups;
    std::vector<size_t> lines;
};

// For "Global(15,2,0)": "(15,2)" in two dimensions, and "15" in one.
std::string id_after(const std::string& line, const std::string& label, size_t dimensions) {
    const size_t start = line.find(label) + label.size();
    size_t end = start;
    for (size_t i = 0; i < dimensions && end < line.size(); i++)
        end = line.find_first_of(",)", end + 1);
    const std::string id = line.substr(start, end - start);
    return dimensions > 1 ? "(" + id + ")" : id;
}

// A finding starts with a line that is not indented.
std::vector<Finding> parse_log(const std::string& log, size_t dimensions) {
    std::vector<Finding> findings;
    for (const std::string& line : split_lines(log)) {
        if (line.empty() || starts_with(line, "Oclgrind: ")) continue;
        if (line[0] != '\t' || findings.empty()) {
            findings.push_back({line, {}, {}, {}});
        } else if (starts_with(line, "\tAt line ")) {
            findings.back().lines.push_back(strtoul(line.c_str() + 9, nullptr, 10));
        } else if (contains(line, "ntity:") && contains(line, "Global(")) {
            findings.back().work_items.push_back(id_after(line, "Global(", dimensions));
            findings.back().groups.push_back(id_after(line, "Group(", 3));
        }
    }
    return findings;
}

struct Place {
    const Buffer* buffer;  // null if the address is in none of ours
    long long offset;
};

// An address holds the buffer's number above a 48-bit offset. The runner makes its buffers first,
// so they are numbered from 1 in the case's order.
Place place_of(const std::string& heading, const Case& test) {
    const std::string label = "global memory address ";
    const size_t at = heading.find(label);
    if (at == std::string::npos || test.job.launches.empty()) return {nullptr, 0};
    const uint64_t address = strtoull(heading.c_str() + at + label.size(), nullptr, 16);
    const uint64_t span = uint64_t(1) << 48;
    const uint64_t nearest = (address + span / 2) / span;  // an index of -1 falls just below it
    if (nearest < 1 || nearest > test.buffers.size()) return {nullptr, 0};
    return {&test.buffers[nearest - 1], static_cast<long long>(address - nearest * span)};
}

std::string memory_of(const std::string& heading) {
    if (contains(heading, "local memory")) return "local memory";
    return contains(heading, "private memory") ? "private memory" : "global memory";
}

std::string explain_access(const Finding& finding, const Case& test) {
    const std::string who =
        finding.work_items.empty() ? "a work-item" : "work-item " + finding.work_items[0];
    const bool reads = starts_with(finding.heading, "Invalid read");
    const std::string start = who + (reads ? " reads " : " writes to ");
    const Place place = place_of(finding.heading, test);
    if (!place.buffer) return start + memory_of(finding.heading) + " outside its array";
    // A vector can start inside the buffer and end outside it.
    const auto size = static_cast<long long>(place.buffer->initial.size());
    const bool starts_inside = place.offset >= 0 && place.offset < size;
    return start + describe_stray(*place.buffer, starts_inside ? size : place.offset);
}

std::string explain_race(const Finding& finding, const Case& test) {
    std::string where = "the same place in " + memory_of(finding.heading);
    const Place place = place_of(finding.heading, test);
    if (place.buffer) {
        const size_t index = size_t(place.offset) / element_size(place.buffer->element);
        where = place.buffer->name + "[" + std::to_string(index) + "]";
    }
    const bool knows_both = finding.work_items.size() == 2;
    const std::string who =
        knows_both ? "work-items " + finding.work_items[0] + " and " + finding.work_items[1]
                   : "two work-items";
    const std::string what = starts_with(finding.heading, "Write-write")
                                 ? " both write to " + where
                                 : " use " + where + ", one reading and one writing";
    if (knows_both && finding.groups[0] != finding.groups[1]) {
        return who + what + "; they are in different work-groups, which no barrier can order";
    }
    const std::string fence = contains(finding.heading, "local memory") ? "LOCAL" : "GLOBAL";
    return who + what + ", with no barrier(CLK_" + fence + "_MEM_FENCE) or atomic to order them";
}

Verdict explain(const Finding& finding, const Case& test, const Source& source) {
    const std::string& heading = finding.heading;
    Verdict verdict = {Status::BAD_ACCESS, "Oclgrind says: " + heading};
    if (contains(heading, "data race")) {
        verdict = {Status::RACE, explain_race(finding, test)};
    } else if (contains(heading, "divergence")) {
        verdict = {Status::RACE,
                   "only some work-items of a group reach this barrier; all of them have to"};
    } else if (starts_with(heading, "Invalid read of") ||
               starts_with(heading, "Invalid write of")) {
        verdict.message = explain_access(finding, test);
    } else if (contains(heading, "read-only buffer")) {
        verdict.message = "a kernel writes to a buffer that was created as read-only";
    } else if (contains(heading, "write-only buffer")) {
        verdict.message = "a kernel reads a buffer that was created as write-only";
    } else if (contains(heading, "exceeds static array size")) {
        verdict.message = "an index is past the end of its array (" + heading + ")";
    } else if (contains(heading, "aligned")) {
        verdict.message = "a pointer is not aligned for its type; vloadn and vstoren allow that";
    }
    // The kernel of a lab on host code is not in the student's file.
    if (test.job.launches.empty()) return verdict;
    for (const size_t line : std::set<size_t>(finding.lines.begin(), finding.lines.end())) {
        verdict.message += "\n  " + source.quote(line);
        if (verdict.line == 0) verdict.line = line;
    }
    return verdict;
}

Verdict explain_api_error(const std::string& output) {
    const size_t at = output.find("Oclgrind - OpenCL runtime error detected");
    if (at == std::string::npos) return {};
    const std::string report = output.substr(at, output.find("\n\n", at) - at);
    return {Status::OPENCL_ERROR, excerpt(replace_all(report, "\t", "  "), 4)};
}

}  // namespace

Verdict explain_findings(const std::string& log, const std::string& output, const Case& test,
                         const Source& source) {
    Verdict all;
    // One mistake gives a report for each work-item, so those at the same lines count as one.
    std::set<std::pair<Status, size_t>> seen;
    const std::vector<Launch>& launches = test.job.launches;
    const size_t dimensions = launches.empty() ? 1 : launches[0].global_size.size();
    for (const Finding& finding : parse_log(log, dimensions)) {
        const Verdict one = explain(finding, test, source);
        if (!seen.insert({one.status, one.line}).second) continue;
        if (seen.size() == 1) {
            all = one;
        } else if (seen.size() <= MAX_SHOWN) {
            all.message += "\n" + verdict_text(one);
        }
    }
    return all.passed() ? explain_api_error(output) : all;
}
