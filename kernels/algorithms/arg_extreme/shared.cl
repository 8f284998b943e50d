// For all steps of arg_extreme: a reduction of elements that carry their index. The host defines
// what reduce needs for a minimum or maximum, and IS_MAX and IS_FLOAT. The count is never 0.
#pragma once

#ifndef IS_MAX
#define IS_MAX 0
#define IS_FLOAT 1
#define COMBINE fmin
#define IDENTITY NAN
#endif

#include "../reduce/shared.cl"

typedef struct {
    T value;
    ulong index;
} Element;

// Any number is better than NaN. Of two equal values neither is better, and -0 equals +0.
bool is_better(T a, T b) {
#if IS_FLOAT
    if (isnan(a)) return false;
#endif
    return IS_MAX ? !(a <= b) : !(a >= b);
}

// The better one, or the first of equals. So the answer does not depend on the order of the calls.
Element best_of(Element a, Element b) {
    const bool takes_b =
        b.index < a.index ? !is_better(a.value, b.value) : is_better(b.value, a.value);
    // Field by field, or NVIDIA's compiler puts both structs in memory.
    const Element best = {takes_b ? b.value : a.value, takes_b ? b.index : a.index};
    return best;
}

// reduce_group(), for elements.
Element best_in_group(Element mine, local Element* tree) {
    const uint item = get_local_id(0);
    tree[item] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 1  // unrolled, it takes so many registers that fewer groups fit a compute unit
    for (uint left = GROUP / 2; left > 0; left /= 2) {
        if (item < left) tree[item] = best_of(tree[item], tree[item + left]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return tree[0];
}

// The best of the groups' partial results.
Element best_partial(volatile global const T* values, volatile global const ulong* indices,
                     uint count, local Element* tree) {
    Element mine = {values[0], indices[0]};
    for (uint first = get_local_id(0); first < count; first += 4 * GROUP) {
        Element loaded[4];  // past the end, the last one again
#pragma unroll
        for (uint k = 0; k < 4; k++) {
            const uint i = min(first + k * GROUP, count - 1);
            loaded[k].value = values[i];
            loaded[k].index = indices[i];
        }
#pragma unroll
        for (uint k = 0; k < 4; k++) mine = best_of(mine, loaded[k]);
    }
    return best_in_group(mine, tree);
}

void store_element(Element element, volatile global T* value, volatile global ulong* index) {
    if (get_local_id(0) == 0) {
        *value = element.value;
        *index = element.index;
    }
}

// The second launch, of one group.
kernel void find_in_partials(global const T* values, global const ulong* indices, uint count,
                             global T* value, ulong value_offset, global ulong* index,
                             ulong index_offset) {
    local Element tree[GROUP];
    const Element best = best_partial(values, indices, count, tree);
    store_element(best, value + value_offset, index + index_offset);
}
