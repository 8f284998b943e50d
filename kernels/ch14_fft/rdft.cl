// The point `phase` steps clockwise round a unit circle of `size` steps.
float2 circle_point(uint phase, uint size) {
    // The second half turn is exactly the first, negated, so rounding errors cancel in a long sum.
    const uint half_turn = size / 2;
    const float direction = phase < half_turn ? 1.0f : -1.0f;
    const float angle = (float)(phase % half_turn) / (float)half_turn;  // in units of pi
    return direction * (float2)(cospi(angle), -sinpi(angle));
}

// Work-item k computes X[k], for k from 0 to size / 2, taking the signal two samples at a time.
// Every work-item reads the whole signal, so the spectrum needs a buffer of its own.
kernel void rdft(global const float2* pairs, global float* spectrum, uint size) {
    const uint k = get_global_id(0);
    if (k > size / 2) return;

    float2 sum = 0.0f, lost = 0.0f;
    uint phase = 0;  // k * n modulo size, kept as an integer: in float it would lose its low digits
    for (uint pair = 0; pair < size / 2; pair++) {
        const float2 first = circle_point(phase, size);
        const float2 second = circle_point((phase + k) % size, size);
        phase = (phase + 2 * k) % size;
        const float2 cosines = (float2)(first.x, second.x);
        const float2 sines = (float2)(first.y, second.y);

        // Kahan's summation: what one addition rounds away goes into the next.
        const float2 term = (float2)(dot(pairs[pair], cosines), dot(pairs[pair], sines)) + lost;
        const float2 new_sum = sum + term;
        lost = term - (new_sum - sum);
        sum = new_sum;
    }

    // X[0] and X[size / 2] have no imaginary part, so they share the first pair of floats.
    if (k == 0) {
        spectrum[0] = sum.x;
    } else if (k == size / 2) {
        spectrum[1] = sum.x;
    } else {
        vstore2(sum, k, spectrum);
    }
}
