#include "launches.h"

#include <algorithm>

namespace ocia::detail {

size_t tile_count(const GemmPass& pass, GemmTile tile) {
    return divide_up(pass.product.a.lines, tile.rows) * divide_up(pass.product.b.lines, tile.cols) *
           pass.batch.count * pass.batch.parts;
}

void multiply_in_tiles(const Gemm& plan, Commands* commands, const GemmPass& pass) {
    launch(commands, plan, plan.step->kernels[0], tile_count(pass, plan.division.tile),
           {pass.product, pass.batch, pass.a, pass.b, pass.c, pass.bias});
}

// ---- The steps that first pack A and B into panels ----

namespace {

// The copy of A or of B in one pass. It holds the lines of one product after those of another.
struct Copy {
    Packing packing;
    size_t lines;        // of all products
    Spacing first_line;  // of each product
};

struct Copies {
    Copy a, b;
};

}  // namespace

// A matrix that the whole batch shares is packed once.
static Copy copy_of(const GemmPass& pass, Spacing source, size_t lines, size_t padding) {
    const Batch& batch = pass.batch;
    const size_t padded_lines = next_multiple(lines, padding);
    const size_t matrix_lines = batch.parts * padded_lines;
    const bool is_shared = source.batch_stride == 0;
    return {{source, batch.parts, pass.product.k, batch.k, uint(padded_lines)},
            is_shared ? matrix_lines : batch.count * matrix_lines,
            {0, is_shared ? 0 : matrix_lines, padded_lines}};
}

static Copies copies_of(const Gemm& plan, const GemmPass& pass) {
    const GemmTile padding = plan.step->padding(plan.tuning, plan.division.tile);
    return {copy_of(pass, pass.batch.a, pass.product.a.lines, padding.rows),
            copy_of(pass, pass.batch.b, pass.product.b.lines, padding.cols)};
}

static Spacing in_floats(Spacing lines, size_t line_length) {
    return {0, lines.batch_stride * line_length, lines.part_stride * line_length};
}

GemmPass pack_panels(const Gemm& plan, Commands* commands, const GemmPass& pass, GemmTile widths,
                     GemmTile group_lines) {
    const auto [a, b] = copies_of(plan, pass);
    const size_t line_length = padded_k(*plan.step, pass.product.k),
                 pieces = line_length / PACK_SIDE;
    launch(commands, plan, "pack", a.lines / group_lines.rows * pieces,
           {pass.a, pass.product.a, a.packing, uint(widths.rows), plan.a.panels});
    launch(commands, plan, "pack", b.lines / group_lines.cols * pieces,
           {pass.b, pass.product.b, b.packing, uint(widths.cols), plan.b.panels});

    GemmPass packed = pass;
    packed.a = plan.a.panels;
    packed.b = plan.b.panels;
    packed.batch.a = in_floats(a.first_line, line_length);
    packed.batch.b = in_floats(b.first_line, line_length);
    return packed;
}

void multiply_panels(const Gemm& plan, Commands* commands, const GemmPass& pass) {
    multiply_in_tiles(
        plan, commands,
        pack_panels(plan, commands, pass, plan.division.tile, {PACK_SIDE, PACK_SIDE}));
}

void multiply_fragments(const Gemm& plan, Commands* commands, const GemmPass& pass) {
    const auto [a, b] = copies_of(plan, pass);
    const Product& product = pass.product;
    launch(commands, plan, "pack", (a.lines + b.lines) / FRAGMENT,
           {product, pass.a, pass.b, a.packing, b.packing, uint(a.lines / FRAGMENT), plan.a.panels,
            plan.b.panels, plan.a.scales, plan.b.scales},
           pack_group_size(plan.problem));
    launch(commands, plan, "multiply_fragments", tile_count(pass, plan.division.tile),
           {product, pass.batch, pass.a, pass.b, pass.c, pass.bias, plan.a.panels, plan.b.panels,
            a.first_line, b.first_line, plan.a.scales, plan.b.scales});
}

}  // namespace ocia::detail
