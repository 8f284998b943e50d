// Step 3: a group takes a tile, so all groups have about the same work. Its items first multiply
// the entries side by side, whichever rows they are in, and only then add them up by row.

#ifndef PER_ITEM
#define PER_ITEM 8
#endif

#include "tiles.cl"

// Each loop's loads are independent of each other, so that all PER_ITEM are in flight at once.
void multiply_entries(uint count, global const uint* columns, global const T* values,
                      global const T* x, local T* products) {
    uint my_columns[PER_ITEM];
    T my_values[PER_ITEM];
#pragma unroll
    for (uint k = 0; k < PER_ITEM; k++) {
        // Past the end it repeats the last entry, whose extra products nobody adds.
        const uint i = min(k * GROUP + (uint)get_local_id(0), count - 1);
        my_columns[k] = columns[i];
        my_values[k] = values[i];
    }
#pragma unroll
    for (uint k = 0; k < PER_ITEM; k++) {
        products[k * GROUP + get_local_id(0)] = my_values[k] * x[my_columns[k]];
    }
}

T sum_products(local const T* products, uint begin, uint end, uint stride) {
    T sum = 0;
    for (uint i = begin; i < end; i += stride) sum += products[i];
    return sum;
}

kernel void multiply_tiles(global const Tile* tiles, global const uint* row_starts,
                           global const uint* columns, ulong columns_offset, global const T* values,
                           ulong values_offset, global const T* x, ulong x_offset,
                           global T* piece_sums, global T* y, ulong y_offset) {
    columns += columns_offset;
    values += values_offset;
    x += x_offset;
    y += y_offset;
    local T products[GROUP * PER_ITEM], tree[GROUP];
    const Tile tile = tiles[get_group_id(0)];
    const uint item = get_local_id(0), first = tile.first_entry;

    // The fewer rows, the larger the team of items that adds up each. A piece counts as one.
    // PoCL 3.1 miscompiles the tree below for groups of 2, so those form no teams.
    const uint team_bits = GROUP <= 2 ? 0 : 31 - clz(GROUP / clamp(tile.rows, 1u, (uint)GROUP));
    const uint team_size = 1 << team_bits;
    const uint team = item >> team_bits, member = item & (team_size - 1);
    const uint row = tile.first_row + team;

    // Loaded early, so that their latency overlaps that of the entries.
    const uint begin = team < tile.rows ? row_starts[row] : first;
    const uint end = team < tile.rows ? row_starts[row + 1] : first;
    if (tile.entries > 0) {
        multiply_entries(tile.entries, columns + first, values + first, x, products);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // A tile of nearly empty rows has more of them than the group has items.
    for (uint more = row + GROUP; more - tile.first_row < tile.rows; more += GROUP) {
        y[more] = sum_products(products, row_starts[more] - first, row_starts[more + 1] - first, 1);
    }

    const uint last = tile.rows == 0 ? tile.entries : end - first;
    T sum = sum_products(products, begin - first + member, last, team_size);
    for (uint half_team = team_size / 2; half_team > 0; half_team /= 2) {
        if (member >= half_team && member < 2 * half_team) tree[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (member < half_team) sum += tree[item + half_team];
    }
    if (member == 0 && team < tile.rows) y[row] = sum;
    if (item == 0 && tile.rows == 0) piece_sums[get_group_id(0)] = sum;
}
