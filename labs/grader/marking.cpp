#include "marking.h"

Mark answer_mark(int points, Case test) {
    const std::string name = test.name;
    return {Mark::ON_DEVICE, name, points, {std::move(test)}, nullptr};
}

Mark safety_mark(int points, std::vector<Case> tests, std::string name) {
    return {Mark::SAFETY, std::move(name), points, std::move(tests), nullptr};
}

Rule at_most(Counter counter, uint64_t limit, const std::string& advice) {
    return [=](const Evidence& evidence) -> std::string {
        const Traffic& traffic = evidence.traffic;
        if (!traffic.uncounted.empty()) {
            return "Oclgrind cannot count what " + traffic.uncounted +
                   " moves. Use plain loads and stores, or vloadn and vstoren.";
        }
        if (traffic.*counter <= limit) return "";
        return std::to_string(traffic.*counter) + " " + counter_name(counter) + "; the budget is " +
               std::to_string(limit) + ".\n" + advice;
    };
}

Rule at_least_barriers(uint64_t fewest, const std::string& advice) {
    return [=](const Evidence& evidence) -> std::string {
        const Traffic& traffic = evidence.traffic;
        if (traffic.prints) return "what printf prints gets mixed with the counts; take it out.";
        if (traffic.barriers >= fewest) return "";
        return std::to_string(traffic.barriers) + " " + counter_name(&Traffic::barriers) +
               "; the sheet asks for at least " + std::to_string(fewest) + ".\n" + advice;
    };
}

Rule both(const Rule& first, const Rule& second) {
    return [=](const Evidence& evidence) {
        const std::string complaint = first(evidence);
        return complaint.empty() ? second(evidence) : complaint;
    };
}

Mark traffic_mark(int points, std::string name, Case test, Rule rule) {
    return {Mark::TRAFFIC, std::move(name), points, {std::move(test)}, std::move(rule)};
}

Mark budget_mark(int points, std::string name, Case test, Counter counter, uint64_t limit,
                 const std::string& advice) {
    return traffic_mark(points, std::move(name), std::move(test), at_most(counter, limit, advice));
}

Mark calls_mark(int points, std::string name, Case test, Rule rule) {
    return {Mark::ON_DEVICE, std::move(name), points, {std::move(test)}, std::move(rule)};
}

Mark leaderboard_mark(Case test) {
    test.job.timed = true;
    const std::string name = test.name;
    return {Mark::LEADERBOARD, name, 0, {std::move(test)}, nullptr};
}
