// Included by both the host and the kernels. The host cuts the matrix into tiles of about equal
// work: whole rows, or a piece of a very long one.
#pragma once

typedef struct {
    uint first_row, rows;  // no rows for a piece
    uint first_entry, entries;
} Tile;

// A row with more entries than a tile holds.
typedef struct {
    uint row, first_tile, tiles;
} SplitRow;
