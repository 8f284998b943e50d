typedef struct {
    uint start, length, letter;
} Run;

// One work-item for each run. It launches a child with one work-item for each of the run's letters.
kernel void expand_runs(global const Run* runs, global char* text, global int* statuses) {
    const Run run = runs[get_global_id(0)];
    global char* place = text + run.start;
    const char letter = run.letter;

    // The block is the child kernel. It gets copies of the variables that it names, so it may use
    // pointers to global memory, but none to this item's private or local memory.
    void (^fill)(void) = ^{
      place[get_global_id(0)] = letter;
    };
    statuses[get_global_id(0)] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT,
                                                ndrange_1D(run.length), fill);
}
