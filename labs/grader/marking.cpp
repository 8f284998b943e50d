#include "marking.h"

Mark answer_mark(int points, Case test) {
    const std::string name = test.name;
    return {Mark::ON_DEVICE, name, points, {std::move(test)}, nullptr};
}

Mark safety_mark(int points, std::vector<Case> tests, std::string name) {
    return {Mark::SAFETY, std::move(name), points, std::move(tests), nullptr};
}

Mark budget_mark(int points, std::string name, Case test, Counter counter, uint64_t limit,
                 const std::string& advice) {
    const Rule rule = [=](const Evidence& evidence) -> std::string {
        const Traffic& traffic = evidence.traffic;
        if (!traffic.uncounted.empty()) {
            return "Oclgrind cannot count what " + traffic.uncounted +
                   " moves. Use plain loads and stores, or vloadn and vstoren.";
        }
        if (traffic.*counter <= limit) return "";
        return std::to_string(traffic.*counter) + " " + counter_name(counter) + "; the budget is " +
               std::to_string(limit) + ".\n" + advice;
    };
    return {Mark::TRAFFIC, std::move(name), points, {std::move(test)}, rule};
}

Mark calls_mark(int points, std::string name, Case test, Rule rule) {
    return {Mark::ON_DEVICE, std::move(name), points, {std::move(test)}, std::move(rule)};
}

Mark leaderboard_mark(Case test) {
    test.job.timed = true;
    const std::string name = test.name;
    return {Mark::LEADERBOARD, name, 0, {std::move(test)}, nullptr};
}
