// One generation on a square board whose opposite edges are joined. A cell is 1 or 0.
kernel void next_generation(global const uchar* board, global uchar* next, int size) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= size) return;

    const int left = x == 0 ? size - 1 : x - 1, right = x == size - 1 ? 0 : x + 1;
    global const uchar* above = board + size * (y == 0 ? size - 1 : y - 1);
    global const uchar* row = board + size * y;
    global const uchar* below = board + size * (y == size - 1 ? 0 : y + 1);

    int neighbours = above[left] + above[x] + above[right];
    neighbours += row[left] + row[right];
    neighbours += below[left] + below[x] + below[right];
    next[size * y + x] = neighbours == 3 || (neighbours == 2 && row[x] == 1);
}
