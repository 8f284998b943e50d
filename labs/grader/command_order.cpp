#include "command_order.h"

#include <bitset>
#include <map>

#include "calls.h"
#include "ocia_text.h"

namespace {

const size_t MAX_COMMANDS = 512;
const char* const UPLOAD = "clEnqueueWriteBuffer";
const char* const KERNEL = "clEnqueueNDRangeKernel";
const char* const DOWNLOAD = "clEnqueueReadBuffer";

using CommandSet = std::bitset<MAX_COMMANDS>;

struct Command {
    Call call;
    uint64_t reads = 0, writes = 0;  // buffers
    CommandSet predecessors;         // these are sure to end before it starts
};

struct Queue {
    bool in_order = true;
    CommandSet commands;
};

struct Schedule {
    std::vector<Command> commands;
    std::map<uint64_t, Queue> queues;
    std::map<uint64_t, size_t> command_of_event;
    std::map<std::pair<uint64_t, uint64_t>, uint64_t> arguments;  // by kernel and index
    CommandSet flushed;
    CommandSet finished;  // the host has waited for these
    std::string problem;
};

CommandSet with_predecessors(const Schedule& schedule, const CommandSet& set) {
    CommandSet all = set;
    for (size_t i = 0; i < schedule.commands.size(); i++) {
        if (set[i]) all |= schedule.commands[i].predecessors;
    }
    return all;
}

CommandSet commands_of_events(Schedule& schedule, const Call& call, size_t first_event) {
    CommandSet set;
    for (size_t i = first_event; i < call.numbers.size(); i++) {
        const auto found = schedule.command_of_event.find(call.numbers[i]);
        if (found != schedule.command_of_event.end()) {
            set.set(found->second);
        } else {
            schedule.problem = call.where() +
                               " waits for an event that the grader cannot follow. " +
                               "Use only those of writes, kernels and reads.";
        }
    }
    return set;
}

// A wait flushes the queues of the commands that it names, and no others.
void host_waits(Schedule& schedule, const Call& call, const CommandSet& named) {
    for (const auto& [handle, queue] : schedule.queues) {
        if ((queue.commands & named).any()) schedule.flushed |= queue.commands;
    }
    schedule.finished |= with_predecessors(schedule, named);
    for (size_t i = 0; i < schedule.commands.size(); i++) {
        if (!schedule.finished[i] || schedule.flushed[i]) continue;
        schedule.problem = call.where() + " may wait for ever: it needs " +
                           schedule.commands[i].call.where() +
                           ", which is in another queue that has had no clFlush.";
        return;
    }
}

void enqueue(Schedule& schedule, const Call& call) {
    const size_t index = schedule.commands.size();
    if (index == MAX_COMMANDS) {
        schedule.problem = "there are too many commands; each chunk needs only three.";
        return;
    }
    Queue& queue = schedule.queues[call.number(0)];
    const uint64_t object = call.number(1), event = call.number(3);
    CommandSet before = commands_of_events(schedule, call, 4) | schedule.finished;
    if (queue.in_order) before |= queue.commands;

    Command command = {call, 0, 0, with_predecessors(schedule, before)};
    if (call.name == UPLOAD) command.writes = object;
    if (call.name == DOWNLOAD) command.reads = object;
    if (call.name == KERNEL) {
        command.reads = schedule.arguments[{object, 0}];
        command.writes = schedule.arguments[{object, 1}];
    }
    schedule.commands.push_back(command);
    queue.commands.set(index);
    if (event) schedule.command_of_event[event] = index;
    const bool blocks = call.number(2) != 0;
    if (blocks) host_waits(schedule, call, CommandSet().set(index));
}

Schedule replay(const Evidence& evidence) {
    Schedule schedule;
    for (const Call& call : parse_calls(evidence.calls)) {
        const uint64_t object = call.number(0);
        if (call.name == "clCreateCommandQueue") {
            const bool in_order = !(call.number(1) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
            schedule.queues[object] = {in_order, {}};
        } else if (call.name == "clSetKernelArg") {
            schedule.arguments[{object, call.number(1)}] = call.number(2);
        } else if (starts_with(call.name, "clEnqueue")) {
            enqueue(schedule, call);
        } else if (call.name == "clFlush" || call.name == "clReleaseCommandQueue") {
            schedule.flushed |= schedule.queues[object].commands;
        } else if (call.name == "clFinish") {
            host_waits(schedule, call, schedule.queues[object].commands);
        } else if (call.name == "clWaitForEvents") {
            host_waits(schedule, call, commands_of_events(schedule, call, 0));
        }
        if (!schedule.problem.empty()) break;
    }
    return schedule;
}

bool are_ordered(const Schedule& schedule, size_t a, size_t b) {
    return schedule.commands[a].predecessors[b] || schedule.commands[b].predecessors[a];
}

bool share_a_buffer(const Command& writer, const Command& other) {
    return writer.writes && (writer.writes == other.reads || writer.writes == other.writes);
}

// "clEnqueueReadBuffer at line 40 (chunk 2)", if each chunk has one command of each kind.
std::string describe(const Schedule& schedule, size_t index) {
    const Call& call = schedule.commands[index].call;
    size_t chunk = 0;
    for (size_t i = 0; i < index; i++) chunk += schedule.commands[i].call.name == call.name;
    return call.where() + " (chunk " + std::to_string(chunk) + ")";
}

std::string find_disorder(const Schedule& schedule) {
    if (!schedule.problem.empty()) return schedule.problem;
    const std::vector<Command>& commands = schedule.commands;
    for (size_t late = 0; late < commands.size(); late++) {
        for (size_t early = late; early-- > 0;) {
            const bool conflict = share_a_buffer(commands[early], commands[late]) ||
                                  share_a_buffer(commands[late], commands[early]);
            if (!conflict || are_ordered(schedule, early, late)) continue;
            return describe(schedule, late) + " does not wait for " + describe(schedule, early) +
                   ", and they use the same buffer.";
        }
    }
    for (size_t i = 0; i < commands.size(); i++) {
        if (!schedule.finished[i])
            return "run() returns without waiting for " + describe(schedule, i) + ".";
    }
    return "";
}

std::vector<size_t> commands_named(const Schedule& schedule, const char* name) {
    std::vector<size_t> indexes;
    for (size_t i = 0; i < schedule.commands.size(); i++) {
        if (schedule.commands[i].call.name == name) indexes.push_back(i);
    }
    return indexes;
}

bool can_overlap(const Schedule& schedule, size_t kernel, const char* transfer_name) {
    for (const size_t transfer : commands_named(schedule, transfer_name)) {
        if (!are_ordered(schedule, kernel, transfer)) return true;
    }
    return false;
}

}  // namespace

std::string commands_are_ordered(const Evidence& evidence) {
    return find_disorder(replay(evidence));
}

std::string transfers_can_overlap(const Evidence& evidence) {
    const Schedule schedule = replay(evidence);
    if (!find_disorder(schedule).empty())
        return "this mark needs the commands in a safe order first.";
    const std::vector<size_t> kernels = commands_named(schedule, KERNEL);
    if (kernels.size() < 3) return "each chunk needs a launch of its own.";
    for (size_t i = 1; i + 1 < kernels.size(); i++) {
        for (const std::string transfer : {UPLOAD, DOWNLOAD}) {
            if (can_overlap(schedule, kernels[i], transfer.c_str())) continue;
            return "no " + transfer + " can run during " + describe(schedule, kernels[i]) +
                   ".\nLook for a shared in-order queue, a blocking call, a needless wait, or "
                   "too few buffers.";
        }
    }
    return "";
}
