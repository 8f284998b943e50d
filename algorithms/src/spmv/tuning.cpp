#include "spmv_plan.h"

namespace ocia::detail {

// Long rows would leave the usual tile half empty. If they are of about one length, the tile is
// made to hold a whole number of them, or an even share of one. Fewer items with more entries each
// also have a shorter tree.
static Tuning tile_for_long_rows(const SpmvProblem& problem) {
    const size_t items = 128, least = 12 * items, most = 24 * items, length = problem.longest_row;
    const bool are_alike = double(problem.entries) >= 0.75 * double(length) * double(problem.rows);
    if (length <= 512 || !are_alike) return {};
    const size_t entries = length < least ? length * divide_up(least, length)
                                          : divide_up(length, divide_up(length, most));
    return {items, divide_up(entries, items)};
}

std::vector<Row> spmv_table(const DeviceTraits& device, const SpmvProblem& problem) {
    return {
        {device.is_cpu, "cpu"},
        {true, "balanced", tile_for_long_rows(problem)},
        {true, "row_an_item"},
    };
}

}  // namespace ocia::detail
