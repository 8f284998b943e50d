// read_mm: read a Matrix Market file into the compressed rows that a kernel can walk.
//
// A file lists entries in any order, and a symmetric one only half of them. A kernel wants whole
// rows, each in one piece. This sample needs no device.
// Try: change the example's banner to `general`, and see which entries go missing.

#include <algorithm>

#include "ocia.h"
#include "ocia_files.h"
#include "ocia_matrix_market.h"

static const char* const EXAMPLE =
    "%%MatrixMarket matrix coordinate real symmetric\n"
    "% row, column, value; the lower triangle only\n"
    "4 4 6\n"
    "4 4 7\n"
    "1 1 4\n"
    "2 1 -1\n"
    "4 2 2.5\n"
    "2 2 5\n"
    "3 3 6\n";

static MatrixFile parse(const std::string& name, const std::string& text) {
    MatrixFile file;
    MatrixError error;
    if (!parse_matrix_market(name, text, &file, &error)) {
        fail("%s: line %zu: %s", error.file.c_str(), error.line, error.cause.c_str());
    }
    return file;
}

template <typename Number>
static void print_array(const char* name, const std::vector<Number>& numbers, size_t most) {
    printf("%-10s =", name);
    for (size_t i = 0; i < std::min(numbers.size(), most); i++)
        printf(" %.10g", double(numbers[i]));
    if (numbers.size() > most) printf(" and %zu more", numbers.size() - most);
    printf("\n");
}

int main(int argc, char** argv) {
    std::string input, output;
    size_t show = 12;
    parse_args(argc, argv,
               {text_option("--input", &input, "FILE", "the matrix (default: a 4 x 4 example)"),
                text_option("--output", &output, "FILE", "write it as coordinate real general"),
                count_option("--show", &show, "numbers to print of each array")});
    if (!output.empty()) require_writable(output);

    const MatrixFile file = input.empty() ? parse("example", EXAMPLE) : read_matrix_market(input);
    const SparseMatrix& matrix = file.matrix;
    printf("%zu x %zu, %s\n", matrix.rows, matrix.cols, describe_kind(file.header).c_str());
    printf("%zu entries in the file, %zu in the matrix\n", file.header.entries,
           matrix.values.size());
    print_array("row_starts", matrix.row_starts, show);
    print_array("columns", matrix.columns, show);
    print_array("values", matrix.values, show);

    // The example has a known answer. Any other matrix has to survive being written and read.
    bool passed = false;
    if (input.empty()) {
        const SparseMatrix expected = {
            4, 4, {0, 2, 5, 6, 8}, {0, 1, 0, 1, 3, 2, 1, 3}, {4, -1, -1, 5, 2.5, 6, 2.5, 7}};
        passed = expect(matrix == expected, "these are not the example's rows");
    } else {
        const MatrixFile copy = parse("the copy", format_matrix_market(matrix));
        passed = expect(matrix == copy.matrix, "writing and reading changed the matrix");
    }
    if (passed && !output.empty()) write_matrix_market(output, matrix);
    return report(passed);
}
