// For the steps of transpose in which a group takes a square tile. The host defines its SIDE and
// the work-group size GROUP.

// The first row and column of this group's tile of the input.
typedef struct {
    uint row, col;
} Corner;

Corner tile_corner(uint rows, uint cols) {
    const uint group = get_group_id(0);
#if ORDER == 1
    const uint tiles_across = (cols + SIDE - 1) / SIDE;
    const Corner corner = {group / tiles_across * SIDE, group % tiles_across * SIDE};
#else
    const uint tiles_down = (rows + SIDE - 1) / SIDE;
    const Corner corner = {group % tiles_down * SIDE, group / tiles_down * SIDE};
#endif
    return corner;
}

size_t index_of(uint row, uint col, uint cols) {
    return (size_t)row * cols + col;
}
