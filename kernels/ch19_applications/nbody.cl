// Moves every body by one time step. A body is its position in xyz and its mass in w.
//
// All work-items need all bodies. So a group fetches them a tile at a time, one body for each
// work-item, and then all of its work-items read the whole tile from local memory.
kernel void move_bodies(global const float4* bodies, global float4* moved,
                        global float4* velocities, local float4* tile, uint count, float time_step,
                        float softening) {
    const uint id = get_global_id(0), local_id = get_local_id(0), tile_size = get_local_size(0);

    // A work-item past the end cannot leave yet: it has to fetch, and to reach the barriers.
    const float4 body = bodies[min(id, count - 1)];

    float3 acceleration = 0.0f;
    for (uint first = 0; first < count; first += tile_size) {
        // The last tile is filled up with bodies of no mass.
        tile[local_id] = first + local_id < count ? bodies[first + local_id] : (float4)(0.0f);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint i = 0; i < tile_size; i++) {
            // Softening keeps the pull finite at close range. A body's pull on itself is then 0.
            const float3 towards = tile[i].xyz - body.xyz;
            const float nearness = rsqrt(dot(towards, towards) + softening * softening);
            acceleration += tile[i].w * nearness * nearness * nearness * towards;
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // nobody may overwrite the tile while others still read it
    }
    if (id >= count) return;

    // The new position goes to another buffer, since other groups still need the old one.
    const float3 velocity = velocities[id].xyz + time_step * acceleration;
    velocities[id] = (float4)(velocity, 0.0f);
    moved[id] = (float4)(body.xyz + time_step * velocity, body.w);
}
