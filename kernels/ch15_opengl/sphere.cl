// One work-item a vertex. The host defines RADIUS, MERIDIANS and POINTS (on each meridian).
kernel void sphere(global float4* vertices, float turn) {
    const int id = get_global_id(0);
    if (id >= MERIDIANS * POINTS) return;
    const int meridian = id / POINTS;

    // Every other meridian runs upwards, so that one unbroken line can visit all points.
    const int point = meridian % 2 == 0 ? id % POINTS : POINTS - 1 - id % POINTS;

    const float from_pole = M_PI_F * point / (POINTS - 1);
    const float around = 2.0f * M_PI_F * meridian / MERIDIANS + turn;
    const float ring = RADIUS * sin(from_pole);
    vertices[id] = (float4)(ring * cos(around), RADIUS * cos(from_pole), ring * sin(around), 1.0f);
}
