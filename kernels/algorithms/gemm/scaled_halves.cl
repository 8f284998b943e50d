// How a float becomes a high and a low half, and how a sum of their products becomes a result.
//
// What a half lacks is range. Each line is scaled by a power of two that puts its largest element
// near 2^15. Elements down to 2^-27 of that keep their bits; smaller ones underflow, and may be
// off by 2^-36. Where that could show in a result, the tile is done again without tensor cores.
#pragma once

#include "fragment_panels.cl"
#include "tensor_ptx.cl"

#define LOW_SCALE 2048.0f  // lifts a low part into the range of its high part
#define UNDERFLOW_LIMIT 0x1p-13f
#define UNDERFLOW_ERROR 0x1p-36f

// The limits keep the product of two units a normal float. Beyond them an element underflows, or
// overflows a half and so makes its results NaN.
float unit_for(float largest) {
    return ldexp(0x1p-14f, clamp(ilogb(largest), -48, 48));
}

// Exact, which OpenCL's division need not be.
float divide_by_unit(float value, float unit) {
    return ldexp(value, -ilogb(unit));
}

float largest_of(float4 values) {
    const float2 pair = fmax(fabs(values.lo), fabs(values.hi));
    return fmax(pair.x, pair.y);
}

uint count_underflows(float4 values, float unit) {
    const int4 underflows = values != 0.0f && fabs(values) < UNDERFLOW_LIMIT * unit;  // true is -1
    return -(underflows.s0 + underflows.s1 + underflows.s2 + underflows.s3);
}

// Two words of high parts, then two of low parts.
uint4 split(float4 values) {
    const uint2 high = (uint2)(to_halves(values.lo), to_halves(values.hi));
    const float4 low = (values - (float4)(from_halves(high.x), from_halves(high.y))) * LOW_SCALE;
    return (uint4)(high, to_halves(low.lo), to_halves(low.hi));
}

// Two passes over the lines: one finds their scales, and one splits them.
void pack_lines(Lines lines, local Findings* findings) {
    local uint* largest = findings->largest;  // positive floats order as their bits do
    local uint* underflow_count = findings->underflow_count;
    const uint id = get_local_id(0), g = lane_id() / 4, first_k = warp_id() * FRAGMENT;
    if (id < FRAGMENT) largest[id] = underflow_count[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    float2 most = 0;
    for (uint k = first_k; k < lines.padded_k; k += 2 * PACK_STRIDE) {
#pragma unroll
        for (uint ahead = 0; ahead < 2 * PACK_STRIDE; ahead += PACK_STRIDE) {
            most.x = fmax(most.x, largest_of(read_quarter(lines.upper, k + ahead)));
            most.y = fmax(most.y, largest_of(read_quarter(lines.lower, k + ahead)));
        }
    }
    atomic_max(&largest[g], as_uint(most.x));
    atomic_max(&largest[g + 8], as_uint(most.y));
    barrier(CLK_LOCAL_MEM_FENCE);

    const float2 unit = {unit_for(as_float(largest[g])), unit_for(as_float(largest[g + 8]))};
    const float2 scale = {divide_by_unit(1, unit.x), divide_by_unit(1, unit.y)};
    uint2 underflows = 0;
    for (uint k = first_k; k < lines.padded_k; k += PACK_STRIDE) {
        const float4 upper = read_quarter(lines.upper, k), lower = read_quarter(lines.lower, k);
        underflows += (uint2)(count_underflows(upper, unit.x), count_underflows(lower, unit.y));
        write_fragment(lines, k, split(upper * scale.x), split(lower * scale.y));
    }
    if (underflows.x > 0) atomic_add(&underflow_count[g], underflows.x);
    if (underflows.y > 0) atomic_add(&underflow_count[g + 8], underflows.y);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (id < FRAGMENT) {
        const float size = as_float(largest[id]);
        const LineScale found = {unit_for(size), divide_by_unit(size, unit_for(size)),
                                 underflow_count[id], 0};
        lines.scales[id] = found;
    }
}

// Undoes the scaling, or gives NaN if underflows could matter more than one rounding does.
float unscale(float sum, LineScale a, LineScale b) {
    const float error_bound =
        UNDERFLOW_ERROR * (a.underflow_count * b.largest + b.underflow_count * a.largest);
    return error_bound <= fabs(sum) * 0x1p-24f ? sum * (a.unit * b.unit) : NAN;
}
