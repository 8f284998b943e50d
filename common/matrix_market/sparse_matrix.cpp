// Builds CSR matrices and looks things up in them.

#include <algorithm>
#include <numeric>

#include "ocia_sparse.h"

static bool comes_before(const MatrixEntry& a, const MatrixEntry& b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

// A counting sort: linear, and it keeps the order of entries with equal keys.
static void sort_by(uint32_t MatrixEntry::*key, size_t keys, std::vector<MatrixEntry>* entries) {
    std::vector<uint32_t> next_place(keys + 1);
    for (const MatrixEntry& entry : *entries) next_place[entry.*key + 1]++;
    std::partial_sum(next_place.begin(), next_place.end(), next_place.begin());

    std::vector<MatrixEntry> sorted(entries->size());
    for (const MatrixEntry& entry : *entries) sorted[next_place[entry.*key]++] = entry;
    entries->swap(sorted);
}

SparseMatrix compress_rows(size_t rows, size_t cols, std::vector<MatrixEntry> entries) {
    if (!std::is_sorted(entries.begin(), entries.end(), comes_before)) {
        sort_by(&MatrixEntry::col, cols, &entries);
        sort_by(&MatrixEntry::row, rows, &entries);
    }

    SparseMatrix matrix = {rows, cols, std::vector<uint32_t>(rows + 1), {}, {}};
    matrix.columns.reserve(entries.size());
    matrix.values.reserve(entries.size());
    for (size_t i = 0; i < entries.size(); i++) {
        const bool is_duplicate = i > 0 && !comes_before(entries[i - 1], entries[i]);
        if (is_duplicate) {
            matrix.values.back() += entries[i].value;
        } else {
            matrix.columns.push_back(entries[i].col);
            matrix.values.push_back(entries[i].value);
            matrix.row_starts[entries[i].row + 1]++;
        }
    }
    std::partial_sum(matrix.row_starts.begin(), matrix.row_starts.end(), matrix.row_starts.begin());
    return matrix;
}

const double* find_entry(const SparseMatrix& matrix, size_t row, size_t col) {
    const auto first = matrix.columns.begin() + matrix.row_starts[row];
    const auto last = matrix.columns.begin() + matrix.row_starts[row + 1];
    const auto found = std::lower_bound(first, last, col);
    if (found == last || *found != col) return nullptr;
    return &matrix.values[size_t(found - matrix.columns.begin())];
}

double value_at(const SparseMatrix& matrix, size_t row, size_t col) {
    const double* value = find_entry(matrix, row, col);
    return value ? *value : 0;
}

bool operator==(const SparseMatrix& a, const SparseMatrix& b) {
    return a.rows == b.rows && a.cols == b.cols && a.row_starts == b.row_starts &&
           a.columns == b.columns && a.values == b.values;
}
