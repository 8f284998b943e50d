// A factor's part of a K-tile, copied to local memory just as it is stored: in rows along k, or in
// rows across the lines.
//
// A copy is fast only for aligned float4s, and a row may begin anywhere. So the copy starts up to
// three floats early, and the row lies that much further on in local memory. This is its shift. It
// repeats every four rows, and is the same in every K-tile.
#pragma once

#include "../nvidia.cl"
#include "shared.cl"
#include "tensor_ptx.cl"

#define INLINE __attribute__((always_inline))

#define BLOCK_DEPTH 32

// From one row to the next. There is room for the shift, and the rows begin in different banks.
#define PITCH_ALONG (BLOCK_DEPTH + 4)
#define PITCH_ACROSS(lines) (lines + 8)

#define BLOCK_VECTORS(lines) \
    ((lines >= 64 ? lines * PITCH_ALONG : BLOCK_DEPTH * PITCH_ACROSS(lines)) / 4)

// A tile's lines of A or of B. Their number and the two flags have to be constants where it is
// used.
typedef struct {
    global const float* first;
    uint stride;  // from one stored row to the next
    uint lines, existing_lines;
    bool is_along_k;
    bool is_popular;  // many groups read the same floats, and would queue for them at the L2 cache
} Factor;

INLINE Factor factor_of(global const float* matrix, Operand operand, uint first_line, uint lines,
                        bool is_popular) {
    const bool is_along_k = operand.k_stride == 1;
    const Factor factor = {matrix + index_of(operand, first_line, 0),
                           is_along_k ? operand.line_stride : operand.k_stride,
                           lines,
                           min(operand.lines - first_line, lines),
                           is_along_k,
                           is_popular};
    return factor;
}

INLINE uint pitch_of(Factor factor) {
    return factor.is_along_k ? PITCH_ALONG : PITCH_ACROSS(factor.lines);
}

INLINE uint shift_of(Factor factor, uint row) {
    return ((uint)(uintptr_t)factor.first / sizeof(float) + row * factor.stride) % 4;
}

// Starts the copy of one vector of `count` rows that lie `gap` apart, a multiple of 4. In a block
// that `is_cut` by the matrix's edge, what lies beyond becomes zeros.
INLINE void start_vectors(local float4* block, Factor factor, uint start, uint depth, bool is_cut,
                          uint vector, uint row, uint gap, uint count) {
    const uint rows = factor.is_along_k ? factor.existing_lines : depth;
    const uint length = factor.is_along_k ? depth : factor.existing_lines;
    const int place = (int)(4 * vector) - (int)shift_of(factor, row);
    const uint floats = clamp((int)length - place, 0, 4), pitch = pitch_of(factor) / 4;
    local float4* to = block + row * pitch + vector;
    global const float* from = factor.first + (size_t)row * factor.stride + place;
    from += factor.is_along_k ? start : (size_t)start * factor.stride;
#pragma unroll
    for (uint i = 0; i < count; i++, to += gap * pitch, from += (size_t)gap * factor.stride) {
        start_short_copy(to, from,
                         !is_cut                ? 4
                         : row + i * gap < rows ? floats
                                                : 0,
                         factor.is_popular);
    }
}

// The block begins at k = start. Of its values of k, `depth` exist.
INLINE void start_block(local float4* block, Factor factor, uint start, uint depth) {
    const uint id = get_local_id(0);
    const uint rows = factor.is_along_k ? factor.lines : BLOCK_DEPTH;
    const uint vectors = (factor.is_along_k ? BLOCK_DEPTH : factor.lines) / 4,
               gap = GROUP / vectors;
    if (depth == BLOCK_DEPTH && factor.existing_lines == factor.lines) {
        start_vectors(block, factor, start, depth, false, id % vectors, id / vectors, gap,
                      rows / gap);
    } else {
        start_vectors(block, factor, start, depth, true, id % vectors, id / vectors, gap,
                      rows / gap);
    }
    // A shifted row reaches into one more vector.
    if (id < rows && shift_of(factor, id) > 0) {
        start_vectors(block, factor, start, depth, true, vectors, id, 0, 1);
    }
}

// Of the 8 lines and 16 values of k that begin here, lane 4g + t reads line g, and every fourth
// value from t on.
INLINE float4 read_quarter(local const float4* block, Factor factor, uint line, uint k) {
    const uint g = lane_id() / 4, t = lane_id() % 4;
    const uint line_step = factor.is_along_k ? pitch_of(factor) : 1;
    const uint k_step = factor.is_along_k ? 1 : pitch_of(factor);
    local const float* own =
        (local const float*)block + shift_of(factor, factor.is_along_k ? g : t);
    own += g * line_step + t * k_step;
    own += line * line_step + k * k_step;
    return (float4)(own[0], own[4 * k_step], own[8 * k_step], own[12 * k_step]);
}
