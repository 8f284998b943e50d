// Lab 10: stream an array through the device in chunks, so that transfers can overlap the kernel.

#include "lab.h"

static cl_command_queue create_queue(const Task* task, cl_context context) {
    cl_int err;
    cl_command_queue queue = clCreateCommandQueue(context, task->device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    return queue;
}

static cl_mem create_chunk_buffer(const Task* task, cl_context context, cl_mem_flags flags) {
    cl_int err;
    cl_mem buffer =
        clCreateBuffer(context, flags, task->chunk_size * sizeof(cl_uint), nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    return buffer;
}

// Enqueues scramble for `count` elements. The last three parameters are those of any clEnqueue call.
static void launch(const Task* task, cl_command_queue queue, cl_kernel kernel, cl_mem input,
                   cl_mem output, cl_uint count, cl_uint wait_count, const cl_event* wait_list,
                   cl_event* event) {
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &output));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(count), &count));
    const size_t local_size = 32;
    const size_t global_size = (count + local_size - 1) / local_size * local_size;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size,
                                    wait_count, wait_list, event));
}

// BEGIN SOLUTION
// The chunks use the slots in turn. The events are those of the slot's latest chunk, or null.
struct Slot {
    cl_mem input, output;
    cl_event computed, downloaded;
};

struct Queues {
    cl_command_queue upload, compute, download;
};

static void release_events(const Task* task, const Slot& slot) {
    if (!slot.computed) return;
    CL_CHECK(clReleaseEvent(slot.computed));
    CL_CHECK(clReleaseEvent(slot.downloaded));
}

static void enqueue_chunk(const Task* task, const Queues& queues, cl_kernel kernel, Slot* slot,
                          size_t first, size_t count) {
    const size_t bytes = count * sizeof(cl_uint);
    const Slot before = *slot;
    const bool reused = before.computed != nullptr;

    // The input buffer is free once the slot's last kernel has read it.
    cl_event uploaded;
    CL_CHECK(clEnqueueWriteBuffer(queues.upload, slot->input, CL_NON_BLOCKING, 0, bytes,
                                  task->input + first, reused ? 1 : 0,
                                  reused ? &before.computed : nullptr, &uploaded));
    // A command that another queue waits for has to be flushed, or it may never start.
    CL_CHECK(clFlush(queues.upload));

    // The output buffer is free once the slot's last result has left it.
    const cl_event kernel_needs[] = {uploaded, before.downloaded};
    launch(task, queues.compute, kernel, slot->input, slot->output, cl_uint(count), reused ? 2 : 1,
           kernel_needs, &slot->computed);
    CL_CHECK(clFlush(queues.compute));

    CL_CHECK(clEnqueueReadBuffer(queues.download, slot->output, CL_NON_BLOCKING, 0, bytes,
                                 task->output + first, 1, &slot->computed, &slot->downloaded));
    CL_CHECK(clFlush(queues.download));

    CL_CHECK(clReleaseEvent(uploaded));
    release_events(task, before);
}

// END SOLUTION
static void stream(const Task* task, cl_context context, cl_kernel kernel) {
    // BEGIN SOLUTION
    const Queues queues = {create_queue(task, context), create_queue(task, context),
                           create_queue(task, context)};
    Slot slots[2] = {};
    for (Slot& slot : slots) {
        slot.input = create_chunk_buffer(task, context, CL_MEM_READ_ONLY);
        slot.output = create_chunk_buffer(task, context, CL_MEM_WRITE_ONLY);
    }

    for (size_t chunk = 0; chunk * task->chunk_size < task->count; chunk++) {
        const size_t first = chunk * task->chunk_size;
        const size_t left = task->count - first;
        const size_t count = left < task->chunk_size ? left : task->chunk_size;
        enqueue_chunk(task, queues, kernel, &slots[chunk % 2], first, count);
    }
    // The last download comes after everything else.
    CL_CHECK(clFinish(queues.download));

    for (const Slot& slot : slots) {
        release_events(task, slot);
        CL_CHECK(clReleaseMemObject(slot.output));
        CL_CHECK(clReleaseMemObject(slot.input));
    }
    CL_CHECK(clReleaseCommandQueue(queues.download));
    CL_CHECK(clReleaseCommandQueue(queues.compute));
    CL_CHECK(clReleaseCommandQueue(queues.upload));
    // END SOLUTION
    //> // Your code goes here: create queues and buffers with the helpers above, pass each chunk
    //> // through the device, wait, and release what you created.
}

void run(const Task* task) {
    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &task->device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    const char* source = task->kernel_source;
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateProgramWithSource");
    CL_CHECK(clBuildProgram(program, 1, &task->device, "", nullptr, nullptr));
    cl_kernel kernel = clCreateKernel(program, "scramble", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    stream(task, context, kernel);

    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseContext(context));
}
