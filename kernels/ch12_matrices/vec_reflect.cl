// Mirrors x in the plane through the origin to which `normal` is perpendicular. Taking away x's
// part along the normal once would land on the plane; twice lands as far on the other side.
kernel void vec_reflect(float4 x, float4 normal, global float4* reflected) {
    const float4 unit_normal = normal / length(normal);
    *reflected = x - 2.0f * dot(x, unit_normal) * unit_normal;
}
