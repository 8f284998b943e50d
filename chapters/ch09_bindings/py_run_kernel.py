# py_run_kernel: launch a kernel from Python, with a scalar, a buffer and local memory as arguments.
#
# NumPy supplies what Python's own numbers and lists lack: a fixed size and a layout in memory.
# Try: pass a plain 5.0 as the factor. How many bytes should PyOpenCL send for it?

import numpy as np
import pyopencl as cl

import ocia

ITEMS = 25  # each takes four floats


def main(device: cl.Device) -> bool:
    values = np.arange(1, 4 * ITEMS + 1, dtype=np.float32)
    factor = np.float32(5)

    context = cl.Context([device])
    queue = cl.CommandQueue(context, device)
    source = ocia.read_kernel_source("ch09_bindings/py_run_kernel.cl")
    kernel = cl.Kernel(cl.Program(context, source).build(), "scale")

    # One work-group if the kernel's limit allows; the size has to divide the number of items.
    limit = kernel.get_work_group_info(cl.kernel_work_group_info.WORK_GROUP_SIZE, device)
    local_size = max(size for size in (1, 5, ITEMS) if size <= limit)

    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    values_buf = cl.Buffer(context, flags, hostbuf=values)
    staging = cl.LocalMemory(4 * local_size * values.itemsize)

    # Calling the kernel sets its arguments and enqueues it. The sizes are tuples, even in 1D.
    kernel(queue, (ITEMS,), (local_size,), factor, values_buf, staging)

    # The types of target and source decide what kind of copy this is. It blocks by default.
    result = np.empty_like(values)
    cl.enqueue_copy(queue, result, values_buf)
    print(f"{len(result)} results: {result[0]:g} {result[1]:g} {result[2]:g} to {result[-1]:g}")

    # Small whole numbers are exact in float, so no tolerance is needed.
    return all(ocia.expect(got == want, f"position {i}: expected {want:g}, got {got:g}")
               for i, (got, want) in enumerate(zip(result, values * factor)))


if __name__ == "__main__":
    ocia.run(main)
