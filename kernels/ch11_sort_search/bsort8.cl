// A bitonic sorting network for eight floats. Directions are masks, as vector comparisons give
// them: 0 for ascending and -1 for descending.

#define LANES ((uint4)(0, 1, 2, 3))

// Orders each lane with the one `distance` (1 or 2) away: two comparators at once, and no branch.
float4 order_lanes(float4 own, uint distance, int4 descending) {
    const float4 partner = shuffle(own, LANES ^ distance);
    const int4 is_upper_lane = (LANES & distance) != 0;
    const int4 wants_larger = is_upper_lane ^ descending;
    const int4 takes_partner = select(partner < own, own < partner, wants_larger);
    return select(own, partner, takes_partner);
}

// Sorts four values that are bitonic: they rise and then fall, or are a rotation of such values.
float4 merge4(float4 values, int descending) {
    values = order_lanes(values, 2, (int4)(descending));
    return order_lanes(values, 1, (int4)(descending));
}

// One pair ascending and the other descending make any four values bitonic.
float4 sort4(float4 values, int descending) {
    return merge4(order_lanes(values, 1, (int4)(0, 0, -1, -1)), descending);
}

kernel void bsort8(global float4* data, int descending) {
    global float4* row = data + 2 * get_global_id(0);
    const float4 rising = sort4(row[0], 0);
    const float4 falling = sort4(row[1], -1);

    // Four comparators across the two vectors. In shuffle2, 0 to 3 pick from the first vector and
    // 4 to 7 from the second, so adding 4 to a lane's index swaps that lane.
    const int4 out_of_order = (rising > falling) ^ descending;
    const uint4 picks = LANES + as_uint4(out_of_order & 4);
    row[0] = merge4(shuffle2(rising, falling, picks), descending);
    row[1] = merge4(shuffle2(falling, rising, picks), descending);
}
