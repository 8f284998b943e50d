# py_create_queue: make a context and a profiling queue with PyOpenCL, and query the queue.
#
# Each OpenCL object is a Python object, released when the last reference to it goes. A call that
# fails raises cl.Error, so there is no status to check.
# Try: print queue.device.max_compute_units. Every get_info() query is also an attribute.

import pyopencl as cl

import ocia


def main(device: cl.Device) -> bool:
    context = cl.Context([device])
    profiling = cl.command_queue_properties.PROFILING_ENABLE
    queue = cl.CommandQueue(context, device, properties=profiling)

    # One call stands for both of C's: get_info() asks for the size and knows the type.
    queue_device = queue.get_info(cl.command_queue_info.DEVICE)
    is_profiling = bool(queue.get_info(cl.command_queue_info.PROPERTIES) & profiling)
    print(f"The queue's device: {queue_device.get_info(cl.device_info.NAME)}")
    print(f"Profiling: {'on' if is_profiling else 'off'}")

    return (ocia.expect(queue_device == device, f"the queue was made for {device.name}")
            and ocia.expect(is_profiling, "the queue was made with profiling on"))


if __name__ == "__main__":
    ocia.run(main)
