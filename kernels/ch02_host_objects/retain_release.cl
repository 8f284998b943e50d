// The sample needs a kernel object to count, and never runs it.
kernel void never_launched(global int* value) {
    *value = 1;
}
