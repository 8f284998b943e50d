// The greatest common divisor. program_link_gcd.cl defines it.
uint gcd(uint a, uint b);
