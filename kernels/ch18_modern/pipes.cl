#define PACKETS_EACH 8
#define BINS 256

// Park and Miller's generator. The result lies in (0, 1] and has 23 bits, so a float holds it.
float next_uniform(uint* state) {
    *state = (ulong)*state * 16807 % 2147483647;
    return ((*state >> 8) + 1) * 0x1p-23f;
}

// The Box-Muller transform turns two uniform numbers into two Gaussian ones.
float2 next_gaussian_pair(uint* state) {
    const float radius = sqrt(-2 * log(next_uniform(state)));
    const float half_turns = 2 * next_uniform(state);
    return radius * (float2)(cospi(half_turns), sinpi(half_turns));
}

kernel void produce(global const uint* seeds, write_only pipe float2 noise) {
    // One reservation for the whole group, in which each item has its own numbered places.
    const reserve_id_t places =
        work_group_reserve_write_pipe(noise, get_local_size(0) * PACKETS_EACH);
    if (!is_valid_reserve_id(places)) return;  // the pipe is full, and a pipe never waits

    uint state = seeds[get_global_id(0)];
    for (uint i = 0; i < PACKETS_EACH; i++) {
        const float2 packet = next_gaussian_pair(&state);
        write_pipe(noise, places, get_local_id(0) * PACKETS_EACH + i, &packet);
    }
    work_group_commit_write_pipe(noise, places);
}

// The bins cover -10 to 10.
int bin_of(float value) {
    return clamp((int)((value + 10) * (BINS / 20.0f)), 0, BINS - 1);
}

kernel void consume(read_only pipe float2 noise, global uint* bins, global uint* received) {
    const reserve_id_t places = work_group_reserve_read_pipe(noise, get_local_size(0));
    if (!is_valid_reserve_id(places)) return;  // too few packets are left

    float2 packet;
    const bool has_packet = read_pipe(noise, places, get_local_id(0), &packet) == 0;
    work_group_commit_read_pipe(noise, places);
    if (has_packet) {
        atomic_inc(&bins[bin_of(packet.x)]);
        atomic_inc(&bins[bin_of(packet.y)]);
    }

    const uint packets = work_group_reduce_add(has_packet ? 1u : 0u);
    if (get_local_id(0) == 0) atomic_add(received, packets);
}
