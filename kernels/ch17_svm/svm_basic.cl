// The same members in the same order as the host's Record. A pointer inside shared memory has to
// name its address space.
typedef struct {
    uint value;
    global const uint* partner;
    global const uint* extra;
} Record;

// The host made these pointers, and here they mean the same.
kernel void follow_pointers(global const Record* records, global uint* sums, uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        sums[i] = *records[i].partner + *records[i].extra;
    }
}
