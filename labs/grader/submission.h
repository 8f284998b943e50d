// Finds a lab's file among what a student handed in.
#pragma once

#include <filesystem>

#include "labs.h"
#include "report.h"

// Forgives what Windows does to a name: other capitals, and Notepad's .txt at the end.
bool is_lab_file(const std::filesystem::path& path, const Lab& lab);

// Hidden, or what macOS adds to a zip file.
bool is_clutter(const std::filesystem::path& path);

struct Submission {
    std::filesystem::path file;
    Verdict problem;  // why there is no file
};

// Looks in the folder and then ever deeper, as an unpacked archive may have folders of its own.
// Links are not followed: one could lead to a solution or to another student's work.
Submission find_submission(const std::filesystem::path& folder, const Lab& lab);
