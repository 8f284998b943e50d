// sincos returns the sines and stores the cosines. The two share most of their work.
kernel void polar_rect(float4 radii, float4 angles, global float4* x, global float4* y) {
    float4 cosines;
    const float4 sines = sincos(angles, &cosines);
    *x = radii * cosines;
    *y = radii * sines;
}
