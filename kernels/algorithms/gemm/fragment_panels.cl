// Packing for tensor cores. A fragment is 16 lines by 16 values of k. A panel holds the fragments
// of its lines for the first 16 values of k, then those for the next 16, and so on.
//
// A work-group packs 16 lines, and its warps take turns along k. Lane 4g + t has a quarter of the
// fragment's line g, the upper one, and of its line g + 8, the lower one.
#pragma once

#ifndef PACK_GROUP
#define PACK_GROUP 256
#endif

#include "../nvidia.cl"
#include "panels.cl"

#define FRAGMENT_VECTORS (2 * WARP)
#define PACK_STRIDE (PACK_GROUP / WARP * FRAGMENT)  // from one of a warp's turns to the next

typedef uint4 Fragment[2][WARP];

// A line of the padding has no elements.
typedef struct {
    global const float* elements;
    uint k_stride, k_end;
} SourceLine;

// This lane's two lines, and where the copies of the group's 16 go.
typedef struct {
    SourceLine upper, lower;
    uint padded_k;
    bool is_b;
    global uint4* fragments;  // the first
    uint panel_lines;
    global LineScale* scales;
} Lines;

// What the group finds out about each of its lines.
typedef struct {
    uint largest[FRAGMENT], underflow_count[FRAGMENT];
} Findings;

// Four elements of one line. Which four does not matter to a sum, so long as A and B agree.
float4 read_quarter(SourceLine line, uint start) {
    const uint k = start + lane_id() % 4;
    const size_t gap = (size_t)4 * line.k_stride;
    global const float* first = line.elements + (size_t)k * line.k_stride;
    return (float4)(k < line.k_end ? first[0] : 0, k + 4 < line.k_end ? first[gap] : 0,
                    k + 8 < line.k_end ? first[2 * gap] : 0,
                    k + 12 < line.k_end ? first[3 * gap] : 0);
}

SourceLine source_line(global const float* matrix, Operand operand, Source source, uint number) {
    const uint line = source.line + number;
    const SourceLine found = {matrix + source.start + index_of(operand, line, 0), operand.k_stride,
                              line < operand.lines ? source.k_end : 0};
    return found;
}

global uint4* fragment_at(Lines lines, uint start) {
    return lines.fragments + (size_t)start * lines.panel_lines / 4;
}

// Each step has its own two. One says what the floats become, and the other in which order a
// fragment holds them.
void pack_lines(Lines lines, local Findings* findings);
void write_fragment(Lines lines, uint start, uint4 upper, uint4 lower);

// The first groups take the lines of A, and the others those of B.
FOR_GROUPS_OF(PACK_GROUP)
kernel void pack(Product p, global const float* a, global const float* b, Packing a_packing,
                 Packing b_packing, uint a_groups, global uint4* a_panels, global uint4* b_panels,
                 global LineScale* a_scales, global LineScale* b_scales) {
    local Findings findings;
    const bool is_b = get_group_id(0) >= a_groups;
    const uint line = ((uint)get_group_id(0) - (is_b ? a_groups : 0)) * FRAGMENT;
    const Source source = source_of(is_b ? b_packing : a_packing, line);
    const uint panel_lines = is_b ? TILE_COLS : TILE_ROWS, in_panel = line % panel_lines;

    Lines lines;
    lines.upper = source_line(is_b ? b : a, is_b ? p.b : p.a, source, lane_id() / 4);
    lines.lower = source_line(is_b ? b : a, is_b ? p.b : p.a, source, lane_id() / 4 + 8);
    lines.padded_k = padded_k(p.k);
    lines.is_b = is_b;
    lines.fragments = (is_b ? b_panels : a_panels) + panel_start(line - in_panel, p.k) / 4 +
                      in_panel / FRAGMENT * FRAGMENT_VECTORS;
    lines.panel_lines = panel_lines;
    lines.scales = (is_b ? b_scales : a_scales) + line;
    pack_lines(lines, &findings);
}
