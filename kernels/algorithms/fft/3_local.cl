// Step 3: several items share a column, and swap points through local memory between their
// butterflies. A signal that fits in the group's tile is read once and written once. A longer one
// takes a pass for every eight or nine levels.

#define TILE_SLOTS (GROUP * 17 + GROUP / 2)  // 16 points an item, and the gaps of slot()
#define WHOLE_GROUP __attribute__((reqd_work_group_size(GROUP, 1, 1)))

// An item holds rows first_row, first_row + team, first_row + 2 team ... of one column of the tile,
// where a team is the radix / 16 items that share the column.
typedef struct {
    uint column, first_row;
} Seat;

// Neighbouring items have to touch neighbouring addresses. Those may run down a column or across.
INLINE Seat take_seat(uint team_bits, bool runs_down) {
    const uint item = get_local_id(0), column_bits = 31 - clz((uint)GROUP) - team_bits;
    const Seat down = {item >> team_bits, low_bits(item, team_bits)};
    const Seat across = {low_bits(item, column_bits), item >> column_bits};
    if (runs_down) return down;
    return across;
}

// A gap after every 16 rows and one after each column keep either seating free of bank conflicts.
INLINE uint slot(uint team_bits, uint column, uint row) {
    return column * ((17 << team_bits) + 1) + row + row / 16;
}

INLINE void transform_tile(Pass pass, global const float2* input, global float2* output,
                           local float2* tile) {
    const uint team_bits = pass.radix_bits - 4;
    const size_t first_column = get_group_id(0) * (GROUP >> team_bits);
    Seat seat = take_seat(team_bits, width_bits(pass) == 0);
    size_t column = first_column + seat.column;

    Complex x[16];
#pragma unroll
    for (uint i = 0; i < 16; i++) {
        const size_t at = source(pass, column, seat.first_row + (i << team_bits));
        const float2 point = entering(pass, column < pass.columns ? input[at] : (float2)(0));
        x[i] = make_complex(point.x, point.y);
    }
    butterfly16(x, frequency(pass, column), pass.done_bits, pass.skipped_levels);

    // The column goes through passes of radix 16 just as a whole signal does in step 2.
    for (uint done_bits = 0; done_bits < team_bits; done_bits += 4) {
        const uint k = low_bits(seat.first_row, done_bits);
#pragma unroll
        for (uint i = 0; i < 16; i++) {
            const uint row = (seat.first_row - k) * 16 + k + (i << done_bits);
            tile[slot(team_bits, seat.column, row)] = (float2)(x[i].re, x[i].im);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        seat = take_seat(team_bits, pass.done_bits == 0);
        column = first_column + seat.column;
#pragma unroll
        for (uint i = 0; i < 16; i++) {
            const uint row = seat.first_row + (i << team_bits);
            const float2 point = tile[slot(team_bits, seat.column, row)];
            x[i] = make_complex(point.x, point.y);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        const uint next_bits = min(done_bits + 4, team_bits);
        const uint next_k = low_bits(seat.first_row, next_bits) << pass.done_bits;
        butterfly16(x, next_k + frequency(pass, column), pass.done_bits + next_bits,
                    done_bits + 4 - next_bits);
    }

    if (column >= pass.columns) return;
#pragma unroll
    for (uint i = 0; i < 16; i++) {
        const size_t at = target(pass, column, seat.first_row + (i << team_bits));
        output[at] = leaving(pass, (float2)(x[i].re, x[i].im));
    }
}

kernel WHOLE_GROUP void fft_pass(Pass pass, global const float2* input, global float2* output) {
    local float2 tile[TILE_SLOTS];
    transform_tile(pass, input, output, tile);
}
