#include "selection.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <set>

#include "ocia.h"

namespace {

// "ch05", "ch5", "05" and "5" all give "5".
std::string chapter_number(std::string text) {
    if (text.compare(0, 2, "ch") == 0) text.erase(0, 2);
    return text.erase(0, text.find_first_not_of('0'));
}

bool is_in_chapter(const Sample& sample, const std::string& name) {
    const std::string prefix = sample.chapter.substr(0, sample.chapter.find('_'));
    return name == sample.chapter || chapter_number(name) == chapter_number(prefix);
}

// How many letters have to be added, removed or changed to turn one text into the other.
size_t edit_distance(const std::string& from, const std::string& to) {
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), size_t(0));
    for (const char letter : from) {
        const std::vector<size_t> above = row;
        row[0]++;
        for (size_t i = 1; i < row.size(); i++) {
            const size_t change = letter == to[i - 1] ? 0 : 1;
            row[i] = std::min({above[i] + 1, row[i - 1] + 1, above[i - 1] + change});
        }
    }
    return row.back();
}

// The nearest name if it is near enough to be a slip; else those that hold the text or are in it.
std::string suggestions(const std::vector<Sample>& samples, std::string typed) {
    for (char& letter : typed) letter = char(std::tolower(static_cast<unsigned char>(letter)));
    std::set<std::string> names;
    for (const Sample& sample : samples) names.insert({sample.name, sample.chapter});

    std::string nearest, overlapping;
    size_t nearest_distance = std::min<size_t>(typed.size() / 3 + 1, 3) + 1;
    for (const std::string& name : names) {
        const size_t distance = edit_distance(typed, name);
        if (distance < nearest_distance) {
            nearest = name;
            nearest_distance = distance;
        }
        const bool is_part = typed.size() >= 3 && name.find(typed) != std::string::npos;
        if (is_part || typed.find(name) != std::string::npos) {
            overlapping += (overlapping.empty() ? "" : " or ") + name;
        }
    }
    return nearest.empty() ? overlapping : nearest;
}

}  // namespace

const Sample* find_sample(const std::vector<Sample>& samples, const std::string& name) {
    for (const Sample& sample : samples) {
        if (sample.name == name) return &sample;
    }
    return nullptr;
}

std::vector<Sample> select_samples(const std::vector<Sample>& samples, const std::string& name) {
    if (name.empty()) return samples;
    std::vector<Sample> selected;
    for (const Sample& sample : samples) {
        if (sample.name == name || is_in_chapter(sample, name)) selected.push_back(sample);
    }
    if (!selected.empty()) return selected;

    const std::string close = suggestions(samples, name);
    const std::string question = close.empty() ? "" : "Did you mean " + close + "? ";
    refuse("there is no sample or chapter '%s'. %s`ocia list` shows them all.", name.c_str(),
           question.c_str());
}
