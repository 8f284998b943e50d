// Times the Matrix Market reader from a file to compressed rows, at two sizes to show linearity.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "ocia_files.h"
#include "ocia_matrix_market.h"

enum class Order { BY_ROW, SHUFFLED };

static const size_t ENTRIES_PER_ROW = 10;

// Values have all 17 digits, which is the most work that a real file asks for.
static std::string make_text(size_t count, Order order) {
    const size_t side = count / ENTRIES_PER_ROW, band = side / ENTRIES_PER_ROW;
    std::mt19937 random(1);
    std::vector<MatrixEntry> entries(count);
    for (size_t i = 0; i < count; i++) {
        const size_t col = i % ENTRIES_PER_ROW * band + random() % band;
        entries[i] = {uint32_t(i / ENTRIES_PER_ROW), uint32_t(col), double(random()) / 3e6 - 700};
    }
    if (order == Order::SHUFFLED) std::shuffle(entries.begin(), entries.end(), random);

    std::string text = "%%MatrixMarket matrix coordinate real general\n";
    char line[80];
    snprintf(line, sizeof(line), "%zu %zu %zu\n", side, side, count);
    text += line;
    for (const MatrixEntry& entry : entries) {
        snprintf(line, sizeof(line), "%u %u %.16e\n", entry.row + 1, entry.col + 1, entry.value);
        text += line;
    }
    return text;
}

static std::string write_temporary_file(const std::string& text) {
    const std::string name = "ocia-bench-" + std::to_string(std::random_device()()) + ".mtx";
    std::string path = (std::filesystem::temp_directory_path() / name).string();
    write_file(path, text.data(), text.size());
    return path;
}

static void read_matrix(benchmark::State& state, Order order) {
    const size_t count = size_t(state.range(0));
    const std::string path = write_temporary_file(make_text(count, order));
    while (state.KeepRunning()) {
        const MatrixFile file = read_matrix_market(path);
        if (file.matrix.values.size() != count) state.SkipWithError("entries were lost");
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
    state.SetBytesProcessed(state.iterations() * int64_t(std::filesystem::file_size(path)));
    std::filesystem::remove(path);
}

// A fixed count, because the search for one would write the file anew for each attempt.
static void at_two_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(500'000)->Arg(5'000'000)->Iterations(3)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(read_matrix, by_row, Order::BY_ROW)->Apply(at_two_sizes);
BENCHMARK_CAPTURE(read_matrix, shuffled, Order::SHUFFLED)->Apply(at_two_sizes);
