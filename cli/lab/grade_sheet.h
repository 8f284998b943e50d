// The grades as a CSV file. docs/teaching.md lists the columns.
#pragma once

#include "judge.h"

struct Student {
    std::string name;  // of their folder
    Submission submission;
    Report report;
};

std::string grade_sheet(const Exam& exam, const std::vector<Student>& students);
