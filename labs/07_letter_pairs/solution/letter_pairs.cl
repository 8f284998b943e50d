// Lab 7: count how often each letter follows each other letter in a text.

#define LETTERS 26
#define PAIRS (LETTERS * LETTERS)
#define SPAN 2048  // characters for each work-group

// BEGIN SOLUTION
// From 0 for a or A to 25 for z or Z, and -1 for anything else.
int letter_number(uchar character) {
    if (character >= 'a' && character <= 'z') return character - 'a';
    if (character >= 'A' && character <= 'Z') return character - 'A';
    return -1;
}

// END SOLUTION
// Launched in work-groups of 64, with a group for every SPAN characters or part of SPAN.
kernel void count_pairs(global const uchar* text, uint n, global uint* counts) {
    // BEGIN SOLUTION
    local uint group_counts[PAIRS];
    const uint item = get_local_id(0);
    const uint items = get_local_size(0);
    for (uint pair = item; pair < PAIRS; pair += items) group_counts[pair] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);  // nobody counts until all is cleared

    // A pair belongs to the group that has its first letter, even if the next group has the second.
    // The text's last character starts no pair.
    const uint start = get_group_id(0) * SPAN;
    const uint end = min(start + SPAN, n - 1);
    for (uint i = start + item; i < end; i += items) {
        const int first = letter_number(text[i]);
        const int second = letter_number(text[i + 1]);
        if (first >= 0 && second >= 0) atomic_inc(&group_counts[first * LETTERS + second]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // nobody reports until all is counted

    // Other groups add to the same counts at the same time.
    for (uint pair = item; pair < PAIRS; pair += items) {
        if (group_counts[pair] > 0) atomic_add(&counts[pair], group_counts[pair]);
    }
    // END SOLUTION
    //> // This group counts the pairs that start in its span, from get_group_id(0) * SPAN on.
    //> // First count straight into `counts`. Then give the group a table in local memory.
}
