// Compares 16 bytes at a time, and so reads up to 15 bytes past the end of the text and the word.
// The host pads both buffers for that.
bool matches(global const uchar* text, global const uchar* word, uint length) {
    if (text[0] != word[0]) return false;  // the usual case, and the cheapest to find

    const uchar16 lanes = (uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (uint done = 0; done < length; done += 16) {
        const char16 same = vload16(0, text + done) == vload16(0, word + done);
        const char16 past_word = lanes >= (uchar)min(length - done, 16u);
        if (!all(same | past_word)) return false;
    }
    return true;
}

// Dimension 0 divides the text and dimension 1 picks the word. A match belongs to the work-item
// that owns its last byte, so none is lost or counted twice at a border. The first `seen` bytes
// belong to nobody: they repeat the end of the piece before this one.
kernel void count_words(global const uchar* text, uint seen, uint size, uint bytes_per_item,
                        global const uchar* letters, global const uint* word_starts,
                        global uint* counts) {
    local uint group_count;
    if (get_local_id(0) == 0) group_count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const size_t word = get_global_id(1);
    global const uchar* spelling = letters + word_starts[word];
    const uint length = word_starts[word + 1] - word_starts[word];
    const uint first_owned = seen + get_global_id(0) * bytes_per_item;
    const uint end_owned = min(first_owned + bytes_per_item, size);
    for (uint last = max(first_owned, length - 1); last < end_owned; last++) {
        if (matches(text + (last + 1 - length), spelling, length)) atomic_inc(&group_count);
    }

    // Many cheap local atomics, then one global atomic for the whole group.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) atomic_add(&counts[word], group_count);
}
