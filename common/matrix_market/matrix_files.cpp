// Connects the parser and the writer to users' files.

#include <filesystem>
#include <new>

#include "ocia.h"
#include "ocia_files.h"
#include "ocia_matrix_market.h"

static size_t length_if_known(const std::string& path) {
    std::error_code error;
    const uintmax_t bytes = std::filesystem::file_size(path, error);
    return error || bytes > SIZE_MAX ? SIZE_MAX : size_t(bytes);
}

[[noreturn]] static void refuse_matrix(const MatrixError& error) {
    if (error.line == 0) refuse("%s: %s", error.file.c_str(), error.cause.c_str());
    refuse("%s: line %zu: %s", error.file.c_str(), error.line, error.cause.c_str());
}

MatrixFile read_matrix_market(const std::string& path) {
    TextReader reader = open_text(path);
    const auto read_piece = [&reader](std::string* text) { return read_text(&reader, text); };
    const MatrixText text = {path, length_if_known(path), read_piece};
    MatrixFile file;
    MatrixError error;
    try {
        if (!parse_matrix_market(text, &file, &error)) refuse_matrix(error);
    } catch (const std::bad_alloc&) {
        refuse("%s: the matrix does not fit in memory", path.c_str());
    }
    close_text(&reader);
    return file;
}

void write_matrix_market(const std::string& path, const SparseMatrix& matrix) {
    const std::string text = format_matrix_market(matrix);
    write_file(path, text.data(), text.size());
}

void write_matrix_market(const std::string& path, const std::vector<double>& column) {
    const std::string text = format_matrix_market(column);
    write_file(path, text.data(), text.size());
}
