// Both structs have the same members in the same order as the host's.
typedef struct Node {
    uint key;
    global struct Node* smaller;
    global struct Node* larger;
} Node;

typedef struct {
    uint key;
    global const Node* found;
} Search;

// Each work-item walks down from the root. What it stores is an address that the host can follow.
kernel void find_keys(global const Node* root, global Search* searches, uint count) {
    const size_t i = get_global_id(0);
    if (i >= count) return;
    const uint key = searches[i].key;

    global const Node* node = root;
    while (node && node->key != key) {
        node = key < node->key ? node->smaller : node->larger;
    }
    searches[i].found = node;
}
