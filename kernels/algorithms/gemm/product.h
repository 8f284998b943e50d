// Included by both the host and the kernels.
#pragma once

// A line is a row of op(A) or a column of op(B), and each result is the dot product of two lines.
// Seen that way, a transpose only swaps the two strides.
typedef struct {
    uint lines, line_stride, k_stride;
} Operand;

typedef struct {
    Operand a, b;
    uint k, c_stride;
    float alpha, beta;
    uint has_bias, has_relu;
} Product;

// Where the A, B or C of each product of a launch begins in its buffer.
typedef struct {
    ulong offset, batch_stride, part_stride;
} Spacing;

// One launch makes many products of one shape: those of `count` matrices, each split along k into
// `parts`. A product with no batch and no split has 1 for both.
typedef struct {
    Spacing a, b, c;
    ulong bias_offset;
    uint count, parts;
    uint k;  // of all parts together; the last part may be shorter than Product's k
    uint padding;
} Batch;

// What packing needs to know of a Batch, for A or for B.
typedef struct {
    Spacing source;
    uint parts, part_k, k;
    uint lines;  // of one product, with the padding
} Packing;

// A work-group's items form a grid, with at most this many columns.
#define PORTABLE_ACROSS 16
#define TENSOR_ACROSS 8

#define PACK_SIDE 32      // packing pads k to a multiple of this
#define FRAGMENT 16       // the side of a fragment; see fragment_panels.cl
#define WGMMA_DEPTH 64    // the values of k in a K-tile of 11_wgmma.cl
#define PARTS_AN_ITEM 64  // see add_parts.cl
#define CPU_THIN_LINES 8  // the most that a thin factor has; see cpu_thin.cl
#define CPU_STRIP 2048    // the most lines of the wide factor that one item takes

#ifdef __OPENCL_VERSION__
#define IN_ONE_LOAD __attribute__((aligned(16)))
#else
#define IN_ONE_LOAD
#endif

// How scaled_halves.cl has scaled a line.
typedef struct {
    float unit;     // the line was divided by this
    float largest;  // after that
    float underflow_count;
    float padding;
} IN_ONE_LOAD LineScale;
