#include "progress_bar.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cstdio>

ProgressBar::ProgressBar(std::string label, size_t total) : label(std::move(label)), total(total) {
    if (total > 0) draw();
}

void ProgressBar::advance() {
    const std::lock_guard<std::mutex> lock(mutex);
    done++;
    draw();
}

void ProgressBar::draw() const {
    const bool on_terminal = isatty(fileno(stderr));
    const bool at_new_tenth = done == 0 || done * 10 / total != (done - 1) * 10 / total;
    if (!on_terminal && !at_new_tenth) return;

    const size_t width = 30;
    std::string bar(done * width / total, '#');
    bar.resize(width, '.');
    const char end = on_terminal && done < total ? '\r' : '\n';
    fprintf(stderr, "%s [%s] %zu/%zu%c", label.c_str(), bar.c_str(), done, total, end);
}
