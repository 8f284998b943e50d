// Right for a single work-item only: several would race for the counter.
kernel void count_run(global int* runs) {
    *runs += 1;
}
