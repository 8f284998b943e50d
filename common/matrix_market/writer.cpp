// Turns matrices into Matrix Market text.

#include "numbers.h"
#include "ocia_matrix_market.h"

std::string format_matrix_market(const SparseMatrix& matrix) {
    std::string text = "%%MatrixMarket matrix coordinate real general\n";
    text += std::to_string(matrix.rows) + " " + std::to_string(matrix.cols) + " " +
            std::to_string(matrix.values.size()) + "\n";
    for (size_t row = 0; row < matrix.rows; row++) {
        for (size_t i = matrix.row_starts[row]; i < matrix.row_starts[row + 1]; i++) {
            text += std::to_string(row + 1) + " " + std::to_string(matrix.columns[i] + 1) + " ";
            append_real(matrix.values[i], &text);
            text += '\n';
        }
    }
    return text;
}

std::string format_matrix_market(const std::vector<double>& column) {
    std::string text = "%%MatrixMarket matrix array real general\n";
    text += std::to_string(column.size()) + " 1\n";
    for (const double value : column) {
        append_real(value, &text);
        text += '\n';
    }
    return text;
}
