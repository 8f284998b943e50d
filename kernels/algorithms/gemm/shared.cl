// For all steps of gemm. The host defines the work-group size GROUP, and the block of results that
// one work-item makes: ITEM_ROWS x ITEM_COLS.
#pragma once

#ifndef GROUP
#define GROUP 256
#endif
#ifndef ITEM_ROWS
#define ITEM_ROWS 1
#endif
#ifndef ITEM_COLS
#define ITEM_COLS 1
#endif
#ifndef MAX_ACROSS
#define MAX_ACROSS PORTABLE_ACROSS
#endif

#include "product.h"

// A group's items form a grid, and their blocks together are the group's tile of C.
#define ACROSS (GROUP < MAX_ACROSS ? GROUP : MAX_ACROSS)
#define DOWN (GROUP / ACROSS)
#define TILE_ROWS (DOWN * ITEM_ROWS)
#define TILE_COLS (ACROSS * ITEM_COLS)

// A compiler that knows the group's size knows how many registers an item may have.
#define FOR_GROUPS_OF(size) __attribute__((reqd_work_group_size(size, 1, 1)))

typedef struct {
    uint row, col;
} Place;

size_t index_of(Operand operand, uint line, uint k) {
    return (size_t)line * operand.line_stride + (size_t)k * operand.k_stride;
}

// Zeros past the edges add nothing to a sum, so partial tiles need no other care.
float element_or_zero(global const float* matrix, Operand operand, uint line, uint k, uint k_end) {
    return line < operand.lines && k < k_end ? matrix[index_of(operand, line, k)] : 0;
}

// ---- Which product, and which tile of it ----

#define BAND 8  // see tile_corner()

uint tiles_down(Product p) {
    return (p.a.lines + TILE_ROWS - 1) / TILE_ROWS;
}

uint tiles_across(Product p) {
    return (p.b.lines + TILE_COLS - 1) / TILE_COLS;
}

uint tiles_a_product(Product p) {
    return tiles_down(p) * tiles_across(p);
}

// Which of the launch's products this group works on.
uint product_index(Product p) {
    return (uint)get_group_id(0) / tiles_a_product(p);
}

// The first row and column of this group's tile. Groups go through C in bands of a few rows of
// tiles, column by column. Those that run together then share much of A and of B in the cache.
Place tile_corner(Product p) {
    const uint tile = (uint)get_group_id(0) % tiles_a_product(p);
    const uint top = tile / tiles_across(p) / BAND * BAND;
    const uint height = min(tiles_down(p) - top, (uint)BAND),
               in_band = tile - top * tiles_across(p);
    const Place corner = {(top + in_band % height) * TILE_ROWS, in_band / height * TILE_COLS};
    return corner;
}

size_t start_of(Spacing spacing, uint parts, uint index) {
    return spacing.offset + index / parts * spacing.batch_stride +
           index % parts * spacing.part_stride;
}

uint length_of_part(uint part, uint part_k, uint k) {
    return min(part_k, k - part * part_k);
}

// Moves the pointers from the start of their buffers to the matrices of one product, and returns
// that product with its own k. From there on, a step need not know of offsets, batches or parts.
// It returns a copy because PoCL's work-items share a struct that is a kernel's parameter.
Product select_product(uint index, Product each, Batch batch, global const float** a,
                       global const float** b, global float** c, global const float** bias) {
    *a += start_of(batch.a, batch.parts, index);
    *b += start_of(batch.b, batch.parts, index);
    *c += start_of(batch.c, batch.parts, index);
    *bias += batch.bias_offset;
    Product p = each;
    p.k = length_of_part(index % batch.parts, each.k, batch.k);
    return p;
}

// ---- From a sum to an element of C ----

// With beta 0 the old value is not read: it may be NaN, and 0 * NaN is NaN.
void store_result(Product p, global float* c, global const float* bias, uint row, uint col,
                  float sum) {
    if (row >= p.a.lines || col >= p.b.lines) return;
    global float* result = c + (size_t)row * p.c_stride + col;
    float value = p.beta == 0 ? p.alpha * sum : p.alpha * sum + p.beta * *result;
    if (p.has_bias) value += bias[col];
    *result = p.has_relu && value < 0 ? 0 : value;  // fmax would turn NaN into 0
}
