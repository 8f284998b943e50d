// as_uchar16 keeps the 128 bits and changes their type. A convert_ function would keep the values.
kernel void vector_bytes(uint4 words, global uchar16* bytes) {
    *bytes = as_uchar16(words);
}
