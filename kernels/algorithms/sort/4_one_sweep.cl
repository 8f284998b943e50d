// Step 4 (NVIDIA): drop each pass's counting kernel and scan. One early reading of the keys gives
// the digits' starts for all four passes. In a pass, each tile posts its counts on a board and looks
// back over the earlier tiles' posts, as scan/4_look_back.cl does. This is Adinets and Merrill's
// Onesweep.
//
// A pass's board starts as zeros, in rows of RADIX words:
//   row 0       its first word hands out the tiles
//   row 1       where each digit starts, posted as the total of all that precedes tile 0
//   row 2 + t   the posts of tile t

#define PASSES (32 / DIGIT_BITS)

// A post is a count with one of these flags.
#define TILE_COUNT 0x40000000u
#define RUNNING_TOTAL 0x80000000u
#define FLAGS (TILE_COUNT | RUNNING_TOTAL)

global uint* board_of(global uint* boards, uint count, uint pass) {
    const uint tiles = (count + TILE - 1) / TILE;
    return boards + pass * (tiles + 2) * RADIX;
}

kernel void count_all_digits(global const uint* keys, uint count, global uint* boards) {
    local uint counts[PASSES][RADIX];
    const uint digit = get_local_id(0);
    for (uint pass = 0; pass < PASSES; pass++) counts[pass][digit] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint tile = get_group_id(0); tile * TILE < count; tile += get_num_groups(0)) {
        uint mine[PER_ITEM];
        load_rows(keys, count, tile, mine);
#pragma unroll
        for (uint k = 0; k < PER_ITEM; k++) {
#pragma unroll
            for (uint pass = 0; pass < PASSES; pass++) {
                atomic_inc(&counts[pass][digit_of(mine[k], pass * DIGIT_BITS)]);
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint pass = 0; pass < PASSES; pass++) {
        atomic_add(board_of(boards, count, pass) + RADIX + digit, counts[pass][digit]);
    }
}

// A group for each pass.
kernel void post_digit_starts(uint count, global uint* boards) {
    local uint warp_sums[WARPS];
    global uint* post = board_of(boards, count, get_group_id(0)) + RADIX + get_local_id(0);
    *post = RUNNING_TOTAL | scan_digits(*post, warp_sums);
}

// Where this tile's keys with this item's digit start in the output.
uint look_back(volatile global const uint* my_post) {
    uint start = 0;
    for (volatile global const uint* earlier = my_post - RADIX;; earlier -= RADIX) {
        uint post = *earlier;
        while (post == 0) post = *earlier;
        start += post & ~FLAGS;
        if (post & RUNNING_TOTAL) return start;
    }
}

kernel void sweep(global const uint* keys, global const uint* values, uint count, uint shift,
                  global uint* boards, global uint* out_keys, global uint* out_values) {
    local Tile tile;
    local uint ticket;
    const uint digit = get_local_id(0);
    global uint* board = board_of(boards, count, shift / DIGIT_BITS);

    // Tiles go to groups in the order in which those start, so none waits for one yet to start.
    if (get_local_id(0) == 0) ticket = atomic_inc(board);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint tile_number = ticket;
    volatile global uint* my_post = board + (2 + tile_number) * RADIX + digit;

    uint my_keys[PER_ITEM], my_values[PER_ITEM];
    load_rows(keys, count, tile_number, my_keys);
    if (HAS_VALUES) load_rows(values, count, tile_number, my_values);
    const uint digit_count = count_tile(&tile, my_keys, shift);
    *my_post = TILE_COUNT | digit_count;

    // Ordering the tile first gives the earlier tiles time to post.
    const uint start_in_tile = assign_places(&tile, digit_count);
    order_tile(&tile, my_keys, my_values, shift);
    const uint start = look_back(my_post);
    *my_post = RUNNING_TOTAL | (start + digit_count);

    tile.to_output[digit] = start - start_in_tile;
    write_tile(&tile, count, shift, out_keys, out_values);
}
