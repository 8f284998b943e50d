// The fast steps first copy A and B into panels. A panel holds the lines that one tile needs, in
// the order of use: all their elements for k = 0, then all for k = 1, and so on, padded with zeros.
// Whatever the transposes, strides and sizes, the product then reads whole, aligned vectors.
// Copying takes n^2 work and the product n^3, so it costs little.
#pragma once

#include "shared.cl"

#ifndef K_PADDING
#define K_PADDING PACK_SIDE
#endif

// The length of a line in a panel. A panel is never empty, so a first K-tile can always be read.
uint padded_k(uint k) {
    return max((k + K_PADDING - 1) / K_PADDING, 1u) * K_PADDING;
}

// Where the panel begins whose first line this is.
size_t panel_start(uint line, uint k) {
    return (size_t)line * padded_k(k);
}

// The copy holds the lines of one product after those of another. This is where one of them is
// from.
typedef struct {
    size_t start;  // of its product's matrix
    uint line;     // in that matrix
    uint k_end;
} Source;

Source source_of(Packing packing, uint packed_line) {
    const uint index = packed_line / packing.lines;
    const Source source = {start_of(packing.source, packing.parts, index),
                           packed_line % packing.lines,
                           length_of_part(index % packing.parts, packing.part_k, packing.k)};
    return source;
}
