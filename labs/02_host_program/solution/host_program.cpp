// Lab 2: the host's side of two kernels in a row, input -> scramble -> chain -> output.

#include "lab.h"

// BEGIN SOLUTION
// Both kernels take a source, a destination and the count.
static void launch(const Task* task, cl_command_queue queue, cl_program program, const char* name,
                   cl_mem source, cl_mem destination) {
    cl_int err;
    cl_kernel kernel = clCreateKernel(program, name, &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    const cl_uint count = cl_uint(task->count);
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &source));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &destination));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(count), &count));

    const size_t local_size = 32;
    const size_t global_size = (task->count + local_size - 1) / local_size * local_size;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    // The queue keeps the kernel alive for as long as it needs it.
    CL_CHECK(clReleaseKernel(kernel));
}

// END SOLUTION
void run(const Task* task) {
    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &task->device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");

    // BEGIN SOLUTION
    cl_command_queue queue = clCreateCommandQueue(context, task->device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    const char* source = task->kernel_source;
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateProgramWithSource");
    CL_CHECK(clBuildProgram(program, 1, &task->device, "", nullptr, nullptr));

    const size_t bytes = task->count * sizeof(cl_uint);
    cl_mem input = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    // One kernel writes it and the other reads it. The host never sees it.
    cl_mem scrambled = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem output = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    // The queue is in order, so only the last command has to block.
    CL_CHECK(clEnqueueWriteBuffer(queue, input, CL_NON_BLOCKING, 0, bytes, task->input, 0, nullptr,
                                  nullptr));
    launch(task, queue, program, "scramble", input, scrambled);
    launch(task, queue, program, "chain", scrambled, output);
    CL_CHECK(clEnqueueReadBuffer(queue, output, CL_BLOCKING, 0, bytes, task->output, 0, nullptr,
                                 nullptr));

    CL_CHECK(clReleaseMemObject(output));
    CL_CHECK(clReleaseMemObject(scrambled));
    CL_CHECK(clReleaseMemObject(input));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    // END SOLUTION
    //> // 1. Create a queue, and build a program from task->kernel_source.
    //>
    //> // 2. Create the three buffers, and send task->input to the first.
    //>
    //> // 3. Launch scramble, and then chain.
    //>
    //> // 4. Read the result into task->output.
    //>
    //> // 5. Release what you created.
    CL_CHECK(clReleaseContext(context));
}
