// The shapes of the tiles in 6_mixed_radix.cl and 7_cpu_mixed.cl.

#include <algorithm>

#include "radix_passes.h"

namespace ocia::detail {

// Six stages are enough for any radix up to this.
static const size_t LARGEST_RADIX = 24576;

// Even the smallest group has to hold a few columns of the largest butterfly.
static size_t tile_points(const Tuning& tuning) {
    return std::max<size_t>(tuning.group_size * tuning.per_item, 256);
}

// ---- In local memory ----

// Four points fill a sector, the 32 bytes that a GPU fetches at the least.
static const size_t FEWEST_COLUMNS = 4, BANKS = 16;  // in points

size_t local_tile_bytes(const Tuning& tuning) {
    const size_t points = tile_points(tuning);
    return (points + points / 16 + 2 * BANKS) * sizeof(cl_float2);
}

struct LocalTile {
    size_t columns, pitch;
};

// A tile aims at four fifths of its room, since a stage seldom shares out evenly.
static LocalTile local_tile(const RadixPass& pass, const Tuning& tuning) {
    const size_t aim = tile_points(tuning) * 4 / 5;
    const size_t slots = pass.radix + (pass.stages[0] % 4 == 0 ? (pass.radix - 1) / 16 : 0);
    size_t columns = std::max<size_t>(aim / pass.radix, 1);
    if (columns > 2 * BANKS) columns = std::min(columns, tile_points(tuning) / (slots | 1));
    if (columns >= BANKS) {
        columns = columns / BANKS * BANKS;
        while (columns > BANKS &&
               points_of_item(pass.stages, columns * pass.radix, tuning.group_size) >
                   std::max(tuning.per_item, pass.stages[0]))
            columns -= BANKS;
        return {columns, slots | 1};
    }
    if (pass.width() == 1) return {columns, slots | 1};

    // Items that run across a few columns cover several rows, and each needs a bank of its own.
    columns = columns >= 2 * FEWEST_COLUMNS ? 2 * FEWEST_COLUMNS : FEWEST_COLUMNS;
    const size_t rows = BANKS / columns;
    return {columns, (divide_up(slots, rows) | 1) * rows};
}

const RadixKernel LOCAL_TILES = {
    [](const Tuning& tuning) -> size_t { return tuning.per_item >= 80 ? 61 : 31; },
    [](const Tuning& tuning) { return std::min(tile_points(tuning), LARGEST_RADIX); },
    [](const Tuning& tuning) {
        return std::min(tile_points(tuning) / FEWEST_COLUMNS, LARGEST_RADIX);
    },
    [](const RadixPass& pass, const Tuning& tuning) {
        const LocalTile tile = local_tile(pass, tuning);
        return define("COLUMNS", tile.columns) + define("PITCH", tile.pitch) +
               define("LAST_RADIX", pass.stages.back());
    },
    [](const RadixPass& pass, const Tuning& tuning, size_t signals) {
        return divide_up(signals * pass.width(), local_tile(pass, tuning).columns);
    },
};

// ---- In SIMD registers ----

static const size_t LANES = 8;

static size_t longest_in_lanes(const Tuning& tuning) {
    return std::min(tile_points(tuning) / LANES, LARGEST_RADIX);
}

// A tile takes the time of at least eight rows.
static size_t tiles_of_item(const RadixPass& pass, const Tuning& tuning) {
    return longest_in_lanes(tuning) / std::max(pass.radix, LANES);
}

static size_t simd_tiles(const RadixPass& pass, size_t signals) {
    if (pass.width() == 1) return divide_up(signals, LANES);
    const size_t run = pass.stride > 1 ? pass.stride : pass.done > 1 ? pass.done : pass.width();
    return signals * (pass.width() / run) * divide_up(run, LANES);
}

const RadixKernel SIMD_TILES = {
    [](const Tuning&) -> size_t { return 13; },
    longest_in_lanes,
    longest_in_lanes,
    [](const RadixPass& pass, const Tuning& tuning) {
        return define("TILES", tiles_of_item(pass, tuning));
    },
    [](const RadixPass& pass, const Tuning& tuning, size_t signals) {
        return divide_up(simd_tiles(pass, signals), tiles_of_item(pass, tuning));
    },
};

}  // namespace ocia::detail
