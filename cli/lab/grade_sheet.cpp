#include "grade_sheet.h"

#include "text.h"

namespace {

using Cells = std::vector<std::string>;

// A spreadsheet would run a cell that starts with one of these as a formula, quoted or not.
std::string text_cell(const std::string& text) {
    const std::string visible = trimmed(text);
    const bool is_formula = !visible.empty() && contains("=+-@", visible.substr(0, 1));
    const std::string guard = is_formula ? "'" : "";
    return "\"" + guard + replace_all(as_valid_utf8(text), "\"", "\"\"") + "\"";
}

std::string row_of(const Cells& cells) {
    std::string row;
    for (const std::string& cell : cells) row += (row.empty() ? "" : ",") + cell;
    return row + "\r\n";
}

Cells cells_of(const Student& student) {
    const Report& report = student.report;
    Cells cells = {text_cell(student.name),
                   std::to_string(report.score()),
                   std::to_string(report.max_score()),
                   std::to_string(report.unjudged()),
                   status_word(report.status()),
                   report.milliseconds ? std::to_string(*report.milliseconds) : "",
                   report.lab,
                   std::to_string(report.seed)};
    for (const MarkResult& mark : report.marks) {
        const bool judged = mark.verdict.status != Status::NOT_JUDGED;
        cells.push_back(judged ? std::to_string(mark.score()) : "");
    }
    return cells;
}

}  // namespace

std::string grade_sheet(const Exam& exam, const std::vector<Student>& students) {
    Cells heading = {"student", "score",   "max_score", "unjudged",
                     "status",  "time_ms", "lab",       "seed"};
    for (const Mark& mark : exam.marks) heading.push_back(text_cell(mark.name));

    const std::string byte_order_mark = "\xEF\xBB\xBF";  // without it Excel garbles accents
    std::string sheet = byte_order_mark + row_of(heading);
    for (const Student& student : students) sheet += row_of(cells_of(student));
    return sheet;
}
