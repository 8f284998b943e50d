// What a lab's marking.cpp is written with. docs/teaching.md says how to add a lab.
#pragma once

#include <functional>

#include "case.h"
#include "traffic.h"

// What was seen of a run.
struct Evidence {
    Traffic traffic;    // under Oclgrind
    std::string calls;  // what host/call_trace.h recorded of host code
};

// Returns "" if the rule was kept, or else tells the student what is wrong.
using Rule = std::function<std::string(const Evidence&)>;

// Every kind of mark needs the right answer in all of its cases, so an empty kernel earns nothing.
struct Mark {
    enum Kind { ON_DEVICE, SAFETY, TRAFFIC, LEADERBOARD } kind;
    std::string name;
    int points;
    std::vector<Case> cases;
    Rule rule;

    bool needs_oclgrind() const { return kind == SAFETY || kind == TRAFFIC; }
};

// The right answer on the student's device. The mark takes the case's name.
Mark answer_mark(int points, Case test);

// Oclgrind finds no race, bad access or misuse of the API. Keep to a few thousand work-items.
Mark safety_mark(int points, std::vector<Case> tests,
                 std::string name = "no races or bad accesses");

// Oclgrind counts no more than `limit` of `counter`, such as &Traffic::global_bytes_read.
Rule at_most(Counter counter, uint64_t limit, const std::string& advice);

// Tells work that a group shares from one work-item's loop, though idle barriers would fool it.
Rule at_least_barriers(uint64_t fewest, const std::string& advice);

Rule both(const Rule& first, const Rule& second);

// Oclgrind's counts keep a rule.
Mark traffic_mark(int points, std::string name, Case test, Rule rule);

// The same, for the rule at_most().
Mark budget_mark(int points, std::string name, Case test, Counter counter, uint64_t limit,
                 const std::string& advice);

// The OpenCL calls of the student's host code keep a rule.
Mark calls_mark(int points, std::string name, Case test, Rule rule);

// Earns no points. It is timed once all the other marks are earned.
Mark leaderboard_mark(Case test);

// The same seed has to give the same cases. Easy marks come first: a time-out ends the run.
using Marking = std::vector<Mark> (*)(size_t seed);

// Call it for a variable at file scope. `file` is the one file that the student edits, and has to
// differ from every other lab's.
bool register_lab(const char* folder, const char* file, Marking marking);
