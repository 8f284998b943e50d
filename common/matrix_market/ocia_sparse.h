// A sparse matrix in compressed sparse row (CSR) form, ready to copy into three OpenCL buffers.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <vector>

// Row r has the entries from row_starts[r] up to, but not including, row_starts[r + 1].
// Indices count from 0. Within a row the columns ascend, and none occurs twice.
struct SparseMatrix {
    size_t rows = 0, cols = 0;
    std::vector<uint32_t> row_starts;
    std::vector<uint32_t> columns;
    std::vector<double> values;
};

struct MatrixEntry {
    uint32_t row, col;
    double value;
};

// Takes entries in any order, in linear time. Those at one position are summed in the order given.
SparseMatrix compress_rows(size_t rows, size_t cols, std::vector<MatrixEntry> entries);

// The stored value at a position, or nullptr.
const double* find_entry(const SparseMatrix& matrix, size_t row, size_t col);

// The value at a position: 0 where nothing is stored.
double value_at(const SparseMatrix& matrix, size_t row, size_t col);

// The same shape, the same stored positions and equal values.
bool operator==(const SparseMatrix& a, const SparseMatrix& b);
