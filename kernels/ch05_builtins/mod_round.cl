kernel void mod_round(float x, float y, float4 halves, global float* remainders,
                      global float4* rounded) {
    // Both give x - n * y, for a whole number n near x / y.
    remainders[0] = fmod(x, y);       // n is rounded toward zero
    remainders[1] = remainder(x, y);  // n is the nearest, so the result can be negative

    rounded[0] = rint(halves);   // to the nearest; a tie goes to the even neighbour
    rounded[1] = round(halves);  // to the nearest; a tie goes away from zero
    rounded[2] = ceil(halves);   // up
    rounded[3] = floor(halves);  // down
    rounded[4] = trunc(halves);  // toward zero
}
