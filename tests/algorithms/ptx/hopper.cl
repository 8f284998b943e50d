// kernels/algorithms/hopper.cl for Intel's CPU runtime, which has local memory enough.

#define LARGE_LOCAL(Type, name) \
    local Type name##_room;     \
    local Type* name = &name##_room
