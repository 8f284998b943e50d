// svm_tree: search a binary tree on the device, just as the host linked it.
//
// With buffers, every pointer would have to become an index and every answer a pointer again. In
// shared virtual memory the kernel follows the host's pointers and answers with addresses.
// Try: count the steps of each search in the kernel, in a new member of both Search structs.

#define CL_TARGET_OPENCL_VERSION 200
#include <algorithm>

#include "ocia.h"

struct Node {
    cl_uint key;
    Node* smaller;
    Node* larger;
};

struct Search {
    cl_uint key;
    const Node* found;  // the kernel's answer; null if no node has the key
};

// A device older than OpenCL 2.0 does not know the query, and has none of the SVM functions.
static cl_device_svm_capabilities svm_capabilities(cl_device_id device) {
    cl_device_svm_capabilities bits = 0;
    if (device_version(device) < 200) return bits;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof(bits), &bits, nullptr));
    return bits;
}

// clSVMAlloc has no status. A null pointer is all that it says about a failure.
static void* allocate_shared(cl_context context, size_t bytes) {
    void* memory = clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, /*default alignment*/ 0);
    if (!memory) fail("clSVMAlloc could not allocate %zu bytes", bytes);
    return memory;
}

// Sorted, without repeats, and all even, so that an odd key is sure to be absent.
static std::vector<cl_uint> make_keys(size_t count, size_t seed) {
    std::vector<cl_uint> keys = random_uints(count, seed);
    for (cl_uint& key : keys) key &= ~1u;
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

// Links `count` nodes, from `root` on, into a balanced tree. homes[i] receives the node of keys[i].
static Node* build_tree(Node* root, const cl_uint* keys, const Node** homes, size_t count) {
    if (count == 0) return nullptr;
    const size_t middle = count / 2, after = middle + 1;
    homes[middle] = root;
    root->key = keys[middle];
    root->smaller = build_tree(root + 1, keys, homes, middle);
    root->larger = build_tree(root + after, keys + after, homes + after, count - after);
    return root;
}

static bool check_answers(const Search* searches, const std::vector<const Node*>& expected) {
    size_t hits = 0;
    for (size_t i = 0; i < expected.size(); i++) {
        const void* want = expected[i];
        const void* got = searches[i].found;
        if (!expect(got == want, "search %zu: expected %p, got %p", i, want, got)) return false;
        if (got) hits++;
    }
    printf("%zu searches: %zu found, %zu absent\n", expected.size(), hits, expected.size() - hits);
    return true;
}

int main(int argc, char** argv) {
    size_t size = 1024 * 1024, seed = 1;
    parse_args(argc, argv, {count_option("--size", &size, "keys"), seed_option(&seed)});
    const size_t search_count = std::max<size_t>(size / 4, 2);

    cl_device_id device = create_device();
    if (!(svm_capabilities(device) & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)) {
        skip("the device has no shared virtual memory");
    }
    require_memory(device, 2, size, sizeof(Node));  // the searches fit in the second

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");
    cl_program program =
        build_program(context, device, "ch17_svm/svm_tree.cl", modern_language_option(device));
    cl_kernel kernel = clCreateKernel(program, "find_keys", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    const size_t node_bytes = size * sizeof(Node), search_bytes = search_count * sizeof(Search);
    Node* nodes = static_cast<Node*>(allocate_shared(context, node_bytes));
    Search* searches = static_cast<Search*>(allocate_shared(context, search_bytes));
    const cl_map_flags overwrite = CL_MAP_WRITE_INVALIDATE_REGION;
    CL_CHECK(
        clEnqueueSVMMap(queue, CL_BLOCKING, overwrite, nodes, node_bytes, 0, nullptr, nullptr));
    CL_CHECK(clEnqueueSVMMap(queue, CL_BLOCKING, overwrite, searches, search_bytes, 0, nullptr,
                             nullptr));

    const std::vector<cl_uint> keys = make_keys(size, seed);
    std::vector<const Node*> homes(keys.size());
    const Node* root = build_tree(nodes, keys.data(), homes.data(), keys.size());
    printf("%zu random keys make a tree of %zu nodes\n", size, keys.size());

    // Hits and misses in turn. Each answer starts out wrong, so that one left unwritten shows.
    const std::vector<cl_uint> picks = random_uints(search_count, seed + 1);
    std::vector<const Node*> expected(search_count);
    for (size_t i = 0; i < search_count; i++) {
        const size_t pick = picks[i] % keys.size();
        const bool hit = i % 2 == 0;
        expected[i] = hit ? homes[pick] : nullptr;
        searches[i].key = hit ? keys[pick] : keys[pick] + 1;
        searches[i].found = hit ? nullptr : root;
    }
    CL_CHECK(clEnqueueSVMUnmap(queue, nodes, 0, nullptr, nullptr));
    CL_CHECK(clEnqueueSVMUnmap(queue, searches, 0, nullptr, nullptr));

    // Every node is in the root's allocation, so there is no need for clSetKernelExecInfo.
    const cl_uint count = cl_uint(search_count);
    CL_CHECK(clSetKernelArgSVMPointer(kernel, 0, root));
    CL_CHECK(clSetKernelArgSVMPointer(kernel, 1, searches));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(count), &count));
    const size_t local_size = work_group_size(kernel, device, 256);
    const size_t global_size = round_up(search_count, local_size);
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));

    // Comparing addresses reads no node, so the tree can stay with the device.
    CL_CHECK(clEnqueueSVMMap(queue, CL_BLOCKING, CL_MAP_READ, searches, search_bytes, 0, nullptr,
                             nullptr));
    const bool passed = check_answers(searches, expected);
    CL_CHECK(clEnqueueSVMUnmap(queue, searches, 0, nullptr, nullptr));

    CL_CHECK(clFinish(queue));  // clSVMFree would not wait for the unmap
    clSVMFree(context, searches);
    clSVMFree(context, nodes);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(passed);
}
