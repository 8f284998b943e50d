// A bar on stderr. Where that is not a terminal, it prints a line at each tenth.
#pragma once

#include <mutex>
#include <string>

class ProgressBar {
public:
    ProgressBar(std::string label, size_t total);

    // Any thread may call this.
    void advance();

private:
    void draw() const;

    std::string label;
    size_t total;
    size_t done = 0;
    std::mutex mutex;
};
