// The result of checking one student's file, and its forms as text and as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

// In the order in which a student should attend to them.
enum class Status {
    NOT_SET_UP,
    MISSING_FILE,
    BUILD_ERROR,
    TIMEOUT,
    MEMORY_LIMIT,
    OUTPUT_LIMIT,
    CRASH,
    OPENCL_ERROR,
    BAD_ACCESS,
    RACE,
    WRONG_ANSWER,
    RULE_BROKEN,
    OVER_BUDGET,
    NOT_RUN,
    NOT_JUDGED,
    PASSED
};

// "wrong_answer"
const char* status_word(Status status);

struct Verdict {
    Status status = Status::PASSED;
    std::string message;
    size_t line = 0;  // of the student's file, if known

    bool passed() const { return status == Status::PASSED; }
};

struct MarkResult {
    std::string name;
    int points;
    Verdict verdict;

    int score() const { return verdict.passed() ? points : 0; }
};

struct Report {
    std::string lab;
    std::string file;
    size_t seed = 0;
    std::string device;
    Verdict obstacle;  // what kept every mark from being tried, such as a build error
    std::vector<MarkResult> marks;
    std::optional<double> milliseconds;  // for the leaderboard
    Verdict leaderboard;                 // why there is no time, if it was tried

    int score() const;
    int max_score() const;
    int unjudged() const;
    // The most pressing one.
    Status status() const;
};

// "wrong answer: y[3]: expected ..."
std::string verdict_text(const Verdict& verdict);
std::string report_text(const Report& report);

// Replaces the bytes that are not.
std::string as_valid_utf8(const std::string& text);

// One line each.
std::string report_json(const Report& report);
std::string gradescope_json(const Report& report);
