// a * b + c can need 64 bits. These built-ins reach both halves with 32-bit arithmetic.
kernel void mad_test(uint a, uint b, uint c, global uint* results) {
    const uint low = mad24(a, b, c);  // a and b have to fit in 24 bits
    const uint carry = low < c;       // adding c wrapped round; a scalar true is 1

    results[0] = low;
    results[1] = mad_hi(a, b, c);  // adds c to the HIGH half, so it is no part of a * b + c
    results[2] = mul_hi(a, b);
    results[3] = mul_hi(a, b) + carry;
}
