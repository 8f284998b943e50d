// For few keys: a radix sort makes six launches or more, and each takes longer than sorting 1,000
// keys does. This merge sort needs one launch for a tile of keys, which a group holds in local
// memory.
//
// Each item sorts its share of the tile. Then, round by round, the group merges pairs of sorted
// runs. More keys than a tile need one more launch for each merge of WAYS runs into one.
//
// Of two equal keys the one from the left run goes first, which makes the sort stable.

#ifndef PER_ITEM
#define PER_ITEM 3
#endif
#ifndef WAYS
#define WAYS 16
#endif

#include "shared.cl"

bool is_before(Key a, Key b) {
    return sortable(a) < sortable(b);
}

void insertion_sort(local Key* keys, local uint* values, uint begin, uint end) {
    for (uint i = begin + 1; i < end; i++) {
        const Key key = keys[i];
        const uint value = HAS_VALUES ? values[i] : 0;
        uint place = i;
        for (; place > begin && is_before(key, keys[place - 1]); place--) {
            keys[place] = keys[place - 1];
            if (HAS_VALUES) values[place] = values[place - 1];
        }
        keys[place] = key;
        if (HAS_VALUES) values[place] = value;
    }
}

// Of the first `merged` keys of two merged runs, how many come from the left run. This binary
// search is known as merge path. It lets every item start in the middle of a merge.
uint merge_path(local const Key* left, uint left_length, local const Key* right, uint right_length,
                uint merged) {
    uint low = sub_sat(merged, right_length), high = min(merged, left_length);
    while (low < high) {
        const uint middle = (low + high) / 2;
        if (is_before(right[merged - 1 - middle], left[middle])) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

// Finds the keys that belong from `begin` to `end`, once the runs are merged in pairs.
void merge_share(local const Key* keys, local const uint* values, uint length, uint run_length,
                 uint begin, uint end, Key* my_keys, uint* my_values) {
    const uint pair = begin - begin % (2 * run_length);
    const uint left_end = min(pair + run_length, length);
    const uint right_end = min(left_end + run_length, length);
    const uint from_left = merge_path(keys + pair, left_end - pair, keys + left_end,
                                      right_end - left_end, begin - pair);
    uint left = pair + from_left, right = left_end + (begin - left);
#pragma unroll
    for (uint k = 0; k < PER_ITEM; k++) {
        if (begin + k >= end) continue;
        const bool takes_right =
            left == left_end || (right < right_end && is_before(keys[right], keys[left]));
        const uint taken = takes_right ? right++ : left++;
        my_keys[k] = keys[taken];
        if (HAS_VALUES) my_values[k] = values[taken];
    }
}

void sort_tile(local Key* keys, local uint* values, uint length) {
    // With an odd share, neighbouring items start in different banks.
    const uint share = min((length + GROUP - 1) / GROUP | 1, (uint)PER_ITEM);
    const uint begin = min((uint)get_local_id(0) * share, length), end = min(begin + share, length);
    insertion_sort(keys, values, begin, end);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint run_length = share; run_length < length; run_length *= 2) {
        Key my_keys[PER_ITEM];
        uint my_values[PER_ITEM];
        merge_share(keys, values, length, run_length, begin, end, my_keys, my_values);
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint k = 0; k < PER_ITEM; k++) {
            if (begin + k >= end) continue;
            keys[begin + k] = my_keys[k];
            if (HAS_VALUES) values[begin + k] = my_values[k];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// The output may be the input itself.
kernel void sort_tiles(global const Key* keys, ulong keys_offset, global const uint* values,
                       ulong values_offset, uint count, global Key* out_keys, ulong out_keys_offset,
                       global uint* out_values, ulong out_values_offset) {
    local Key tile_keys[TILE];
    local uint tile_values[HAS_VALUES ? TILE : 1];
    const uint first = (uint)get_group_id(0) * TILE;
    const uint length = min(count - first, (uint)TILE);

    for (uint i = get_local_id(0); i < length; i += GROUP) {
        tile_keys[i] = keys[keys_offset + first + i];
        if (HAS_VALUES) tile_values[i] = values[values_offset + first + i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    sort_tile(tile_keys, tile_values, length);
    for (uint i = get_local_id(0); i < length; i += GROUP) {
        out_keys[out_keys_offset + first + i] = tile_keys[i];
        if (HAS_VALUES) out_values[out_values_offset + first + i] = tile_values[i];
    }
}

// How many of the sorted keys from `begin` to `end` go before key i.
uint rank_in(global const Key* keys, uint begin, uint end, uint i) {
    const Key key = keys[i];
    uint low = begin, high = end;
    while (low < high) {
        const uint middle = low + (high - low) / 2;
        if (middle < i ? !is_before(key, keys[middle]) : is_before(keys[middle], key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low - begin;
}

#define KEYS_A_GROUP (GROUP > WAYS ? GROUP / WAYS : 1)

// Merges every WAYS runs in global memory. A key's new place is the sum of its ranks in those runs,
// and an item finds one of them.
kernel void merge_runs(global const Key* keys, ulong keys_offset, global const uint* values,
                       ulong values_offset, uint count, uint run_length, global Key* out_keys,
                       ulong out_keys_offset, global uint* out_values, ulong out_values_offset) {
    local uint ranks[WAYS][KEYS_A_GROUP];
    keys += keys_offset;
    const uint id = get_local_id(0), own = id % KEYS_A_GROUP;
    const uint i = (uint)get_group_id(0) * KEYS_A_GROUP + own;
    const uint first = i / run_length / WAYS * WAYS * run_length;
    for (uint way = id / KEYS_A_GROUP; way < WAYS && i < count; way += GROUP / KEYS_A_GROUP) {
        const uint begin = (uint)min(first + (ulong)way * run_length, (ulong)count);
        ranks[way][own] = rank_in(keys, begin, begin + min(run_length, count - begin), i);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id >= KEYS_A_GROUP || i >= count) return;

    uint place = first;
    for (uint way = 0; way < WAYS; way++) place += ranks[way][own];
    out_keys[out_keys_offset + place] = keys[i];
    if (HAS_VALUES) out_values[out_values_offset + place] = values[values_offset + i];
}
