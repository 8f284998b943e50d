// Component i of a result is input[mask[i]], so the mask sets the result's length. Its components
// are unsigned and as wide as the input's: uint for float, uchar for char.
kernel void shuffle_test(float4 quarters, char8 first, char8 second, global float8* numbers,
                         global char16* text) {
    const uint8 number_mask = (uint8)(1, 2, 0, 1, 3, 1, 2, 3);
    *numbers = shuffle(quarters, number_mask);

    // shuffle2 counts straight through both inputs: 0 to 7 are in `first`, 8 to 15 in `second`.
    const uchar16 text_mask = (uchar16)(9, 4, 11, 3, 12, 6, 2, 1, 15, 14, 7, 0, 10, 5, 8, 13);
    *text = shuffle2(first, second, text_mask);
}
