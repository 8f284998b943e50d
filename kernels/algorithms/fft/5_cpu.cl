// For CPUs: a group is one item, and REAL is float8, so the same butterflies do eight columns at
// once in SIMD registers. Private arrays, which stay in the cache, take the place of local memory.

#define MAX_RADIX (PER_ITEM / 8)

// A butterfly's rows are a power of two apart. Without gaps they would evict each other from the
// cache, which has room for only a few lines whose addresses end alike.
INLINE uint slot(uint row) {
    return row + row / 16;
}

// Dealing the even and the odd elements of all rows apart, three times over, transposes them.
INLINE void transpose8(float8* block) {
    float8 dealt[8];
#pragma unroll
    for (uint round = 0; round < 3; round++) {
#pragma unroll
        for (uint r = 0; r < 4; r++) {
            dealt[r] = (float8)(block[2 * r].even, block[2 * r + 1].even);
            dealt[r + 4] = (float8)(block[2 * r].odd, block[2 * r + 1].odd);
        }
#pragma unroll
        for (uint r = 0; r < 8; r++) block[r] = dealt[r];
    }
}

// Past the end of the batch, the last column is done several times over.
INLINE size_t existing(Pass pass, size_t column) {
    return min((ulong)column, pass.columns - 1);
}

// In memory the eight columns lie side by side, unless each is a whole signal.
INLINE void load_columns(Pass pass, global const float2* input, size_t first, Complex* rows) {
    for (uint row = 0; row < 1u << pass.radix_bits; row += 4) {
        if (width_bits(pass) > 0) {
#pragma unroll
            for (uint r = row; r < row + 4; r++) {
                global const float* from = (global const float*)(input + source(pass, first, r));
                const float8 a = vload8(0, from), b = vload8(1, from);
                rows[slot(r)].re = (float8)(a.even, b.even);
                rows[slot(r)].im = (float8)(a.odd, b.odd) * pass.flip;
            }
        } else {
            float8 block[8];
#pragma unroll
            for (uint c = 0; c < 8; c++) {
                const size_t at = source(pass, existing(pass, first + c), 0) + row;
                block[c] = vload8(0, (global const float*)(input + at));
            }
            transpose8(block);
#pragma unroll
            for (uint r = 0; r < 4; r++) {
                rows[slot(row) + r] = make_complex(block[2 * r], block[2 * r + 1] * pass.flip);
            }
        }
    }
}

// They go back side by side too, except in the first pass.
INLINE void store_columns(Pass pass, const Complex* rows, size_t first, global float2* output) {
    for (uint row = 0; row < 1u << pass.radix_bits; row += 4) {
        float8 block[8];
#pragma unroll
        for (uint r = 0; r < 4; r++) {
            block[2 * r] = rows[slot(row) + r].re * pass.scale;
            block[2 * r + 1] = rows[slot(row) + r].im * (pass.scale * pass.flip);
        }
        if (pass.done_bits > 0) {
#pragma unroll
            for (uint r = 0; r < 4; r++) {
                global float* to = (global float*)(output + target(pass, first, row + r));
                const float8 re = block[2 * r], im = block[2 * r + 1];
                vstore8((float8)(re.lo, im.lo).s04152637, 0, to);
                vstore8((float8)(re.hi, im.hi).s04152637, 1, to);
            }
        } else {
            transpose8(block);
#pragma unroll
            for (uint c = 0; c < 8; c++) {
                const size_t at = target(pass, existing(pass, first + c), 0) + row;
                vstore8(block[c], 0, (global float*)(output + at));
            }
        }
    }
}

// One pass of radix 16 down the columns, whose transforms so far have 2^levels_done points.
INLINE void merge_rows(Pass pass, size_t first, uint levels_done, const Complex* from,
                       Complex* to) {
    const uint team_bits = pass.radix_bits - 4, done_bits = min(levels_done, team_bits);
    const float8 lanes = (float8)(0, 1, 2, 3, 4, 5, 6, 7);
    const float8 column_k = pass.done_bits > 0 ? frequency(pass, first) + lanes : (float8)(0);
    for (uint row = 0; row < 1u << team_bits; row++) {
        const uint k = low_bits(row, done_bits);
        Complex x[16];
#pragma unroll
        for (uint i = 0; i < 16; i++) x[i] = from[slot(row + (i << team_bits))];
        butterfly16(x, column_k + (k << pass.done_bits), pass.done_bits + done_bits,
                    levels_done - done_bits);
#pragma unroll
        for (uint i = 0; i < 16; i++) to[slot((row - k) * 16 + k + (i << done_bits))] = x[i];
    }
}

kernel void fft_pass(Pass pass, global const float2* input, global float2* output) {
    Complex rows[2][MAX_RADIX + MAX_RADIX / 16];
    const size_t share = PER_ITEM >> pass.radix_bits, begin = get_group_id(0) * share;
    for (size_t first = begin; first < begin + share && first < pass.columns; first += 8) {
        uint side = 0;
        load_columns(pass, input, first, rows[side]);
        for (uint levels_done = 0; levels_done < pass.radix_bits; levels_done += 4) {
            merge_rows(pass, first, levels_done, rows[side], rows[1 - side]);
            side = 1 - side;
        }
        store_columns(pass, rows[side], first, output);
    }
}
