// Step 6: the idea of steps 3 and 4 for any radix. A group takes a tile of COLUMNS columns through
// up to six stages of butterflies, and swaps the points through local memory between them. A
// signal that fits in the tile is one column, so it is read once and written once.

#ifndef GROUP
#define GROUP 256
#endif
#ifndef PER_ITEM
#define PER_ITEM 20
#endif
#ifndef COLUMNS
#define COLUMNS 4
#define PITCH 1001  // from one column of the tile to the next; chosen against bank conflicts
#define LAST_RADIX 10
#endif

#ifndef DECLARE_TILE
#define DECLARE_TILE(name) local float2 name[COLUMNS * PITCH]
#endif

#include "signals.cl"

// The remainder tells the compiler the range, so it can drop tests that always come out the same.
#define ITEM ((uint)get_local_id(0) % GROUP)

// The rounds in which a group gets through so many pieces of work.
#define TURNS(count) (((count) + GROUP - 1) / GROUP)

// Neighbouring items have to touch neighbouring addresses. The first and last stages can see to
// that themselves, unless a column is in one piece and has only a few butterflies. Loads can do
// with shorter runs than stores, because the L1 cache keeps what one leaves for the next.
#define IS_LONG(radix) (RADIX / (radix) >= 16)
#define UNTANGLES (WRITES == HALF_OF_EVEN)
#define STAGE_READS (WIDTH > 1 || RADIX / RADIX_1 >= 4)
#define STAGE_WRITES (!UNTANGLES && (SPREAD > 1 || IS_LONG(LAST_RADIX)))

// A point or a butterfly of the tile.
typedef struct {
    uint signal;  // counted from the tile's first
    uint column;  // in the signal
    uint start;   // of that column in the tile
    uint row;
    uint exists;
} Place;

// This item's place in one turn through `rows` rows. Items run down the columns, or across them.
// Only `columns` of the last tile's columns exist.
static INLINE Place place_of_item(uint columns, uint turn, uint rows, bool runs_down) {
    const uint number = turn * GROUP + ITEM;
    const uint in_tile = runs_down ? number / rows : number % COLUMNS;
    const uint column = (uint)(get_group_id(0) * COLUMNS % WIDTH) + in_tile;
    Place place;
    place.signal = column / WIDTH;
    place.column = column % WIDTH;
    place.start = in_tile * PITCH;
    place.row = runs_down ? number % rows : number / COLUMNS;
    place.exists = number < COLUMNS * rows && (COLUMNS == 1 || in_tile < columns);
    return place;
}

static INLINE Complex get(local const float2* tile, Place place, uint row, uint step) {
    const float2 point = tile[place.start + slot_after(row, step)];
    return make_complex(point.x, point.y);
}

static INLINE void put(Complex z, local float2* tile, Place place, uint row, uint step) {
    tile[place.start + slot_after(row, step)] = (float2)(z.re, z.im);
}

// Multiplies x[i] by w^i, where w = exp(-2 pi i k / points). Each product adds to the error, so the
// powers are built from both w and w^4.
static INLINE void apply_twiddles(Complex* x, uint radix, uint k, uint points) {
    Complex powers[MAX_BUTTERFLY];
    UNROLL
    for (uint i = 1; i < radix; i++) {
        const uint factor = i % 4 == 0 ? 4 : i < 4 ? 1 : i % 4;
        if (i != factor) {
            powers[i] = times(powers[i - factor], powers[factor]);
        } else if (4 * i <= radix) {  // so the angle is under a quarter turn
            powers[i] = small_twiddle(k * ((float)i / points));
        } else {
            powers[i] = twiddle(i * k, points);
        }
        x[i] = times(x[i], powers[i]);
    }
}

// Merges every `radix` transforms of `done` rows into one. `round` is 1, or 2 for the transform
// after Bluestein's filter.
static INLINE void stage(Job job, uint columns, local float2* tile, uint round, uint done,
                         uint radix) {
    if (radix == 1) return;
    const uint butterflies = RADIX / radix, earlier = round == 1 ? DONE : 1;
    const bool reads = STAGE_READS && round == 1 && done == 1;
    const bool writes = STAGE_WRITES && round == 1 + CONVOLVES && done == butterflies;
    const bool runs_down = writes ? SPREAD == 1 : WIDTH == 1 && (reads || IS_LONG(radix));

    Complex points[TURNS(COLUMNS * RADIX) + MAX_BUTTERFLY];
    UNROLL
    for (uint turn = 0; turn < TURNS(COLUMNS * butterflies); turn++) {
        const Place place = place_of_item(columns, turn, butterflies, runs_down);
        // With a branch around them, a turn's loads would wait for those of the turn before.
        if (!reads && !place.exists) continue;
        Complex* x = points + turn * radix;
        UNROLL
        for (uint i = 0; i < radix; i++) {
            const uint at = source(place.column, place.row + i * butterflies);
            x[i] = reads ? read_points(job, place.signal, at, place.exists)
                         : get(tile, place, place.row, i * butterflies);
            if (round == 2 && done == 1) x[i] = filtered(job, x[i], at, 1);
        }
    }
    if (!reads && !writes) barrier(CLK_LOCAL_MEM_FENCE);

    UNROLL
    for (uint turn = 0; turn < TURNS(COLUMNS * butterflies); turn++) {
        const Place place = place_of_item(columns, turn, butterflies, runs_down);
        if (!place.exists) continue;
        Complex* x = points + turn * radix;
        const uint k = place.row % done, first_row = (place.row - k) * radix + k;
        uint signal_k = k * earlier + frequency(place.column) % earlier;
        // This adds nothing, but the compiler cannot know. If it saw that both rounds have the same
        // twiddle factors, it would keep them all in registers.
        if (round == 2) signal_k += job.flip == 0;
        if (earlier * done > 1) apply_twiddles(x, radix, signal_k, earlier * done * radix);
        butterfly(x, radix);
        UNROLL
        for (uint i = 0; i < radix; i++) {
            if (writes) {
                write_points(job, x[i], place.signal, target(place.column, k + i * done), 1);
            } else {
                put(x[i], tile, place, first_row, i * done);
            }
        }
    }
    // In place, other items will overwrite what this one has read from global memory.
    if (!writes && reads) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (!writes && !reads) barrier(CLK_LOCAL_MEM_FENCE);
}

static INLINE void transform_tile(Job job, uint columns, local float2* tile, uint round) {
    stage(job, columns, tile, round, 1, RADIX_1);
    stage(job, columns, tile, round, RADIX_1, RADIX_2);
    stage(job, columns, tile, round, RADIX_1 * RADIX_2, RADIX_3);
    stage(job, columns, tile, round, RADIX_1 * RADIX_2 * RADIX_3, RADIX_4);
    stage(job, columns, tile, round, RADIX_1 * RADIX_2 * RADIX_3 * RADIX_4, RADIX_5);
    stage(job, columns, tile, round, RADIX / RADIX_6, RADIX_6);
}

// A point of the tile, in the order of the addresses. If the format has neither padding nor half
// spectra, the columns follow each other in memory and the point's number is its position.
static INLINE Place place_of_point(uint columns, uint turn, enum Format format, uint* slot) {
    Place place = place_of_item(columns, turn, RADIX, true);
    const uint number = turn * GROUP + ITEM;
    *slot = number + number / RADIX * (PITCH - RADIX) + (SLOT(place.row) - place.row);
    place.exists = number < columns * RADIX;
    const bool is_half = format == HALF_OF_ODD || format == HALF_OF_EVEN || format == TANGLED;
    if (format == BETWEEN_PASSES || (PADDED == LENGTH && !is_half)) {
        place.signal = 0;
        place.column = get_group_id(0) * COLUMNS % WIDTH;
        place.row = number;
    }
    return place;
}

// Many short signals. All loads start before the first is used.
static INLINE void fill_tile(Job job, uint columns, local float2* tile) {
    Complex points[TURNS(COLUMNS * RADIX)];
    uint slots[TURNS(COLUMNS * RADIX)];
    UNROLL
    for (uint turn = 0; turn < TURNS(COLUMNS * RADIX); turn++) {
        const Place place = place_of_point(columns, turn, READS, &slots[turn]);
        points[turn] = read_points(job, place.signal, place.row, place.exists);
    }
    UNROLL
    for (uint turn = 0; turn < TURNS(COLUMNS * RADIX); turn++) {
        if (turn * GROUP + ITEM >= COLUMNS * RADIX) continue;
        tile[slots[turn]] = (float2)(points[turn].re, points[turn].im);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

static INLINE void empty_tile(Job job, uint columns, local const float2* tile) {
    UNROLL
    for (uint turn = 0; turn < TURNS(COLUMNS * RADIX); turn++) {
        uint slot;
        const Place place = place_of_point(columns, turn, WRITES, &slot);
        const float2 point = place.exists ? tile[slot] : 0;
        write_points(job, make_complex(point.x, point.y), place.signal,
                     target(place.column, place.row), place.exists);
    }
}

// The tile holds whole transforms of real pairs, and each item untangles two points of one.
static INLINE void untangle_tile(Job job, uint columns, local const float2* tile) {
    UNROLL
    for (uint turn = 0; turn < TURNS(COLUMNS * PAIRS); turn++) {
        const Place place = place_of_item(columns, turn, PAIRS, true);
        if (!place.exists) continue;
        const uint k = place.row, mirrored = k == 0 ? 0 : LENGTH - k;
        Complex low = finished(job, get(tile, place, k, 0), k, 1);
        Complex high = finished(job, get(tile, place, mirrored, 0), mirrored, 1);
        untangle_pair(&low, &high, twiddle(k, 2 * LENGTH));
        global float* spectrum = job.output + place.signal * floats_in_signal(WRITES);
        store_points(high, spectrum + 2 * (LENGTH - k), -1, 1);
        store_points(low, spectrum + 2 * k, 1, 1);
    }
}

// The hint keeps Intel's CPU runtime from running several items in one SIMD register, which gave
// wrong results there for Bluestein's method in several passes.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1), vec_type_hint(float2))) void radix_pass(
    global const float* input, ulong input_offset, global float* output, ulong output_offset,
    ulong signals, float flip, global const float* restrict chirp,
    global const float* restrict filter) {
    DECLARE_TILE(tile);
    const size_t first_column = get_group_id(0) * COLUMNS, first_signal = first_column / WIDTH;
    const uint columns = (uint)min(signals * WIDTH - first_column, (ulong)COLUMNS);
    const Job job = {input + input_offset + first_signal * floats_in_signal(READS),
                     output + output_offset + first_signal * floats_in_signal(WRITES), chirp,
                     filter, flip};
    if (!STAGE_READS) fill_tile(job, columns, tile);
    transform_tile(job, columns, tile, 1);
    if (CONVOLVES) transform_tile(job, columns, tile, 2);
    if (UNTANGLES) {
        untangle_tile(job, columns, tile);
    } else if (!STAGE_WRITES) {
        empty_tile(job, columns, tile);
    }
}
