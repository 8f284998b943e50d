kernel void append_digit(global int* numbers, int base, int digit) {
    const size_t i = get_global_id(0);
    numbers[i] = numbers[i] * base + digit;
}
