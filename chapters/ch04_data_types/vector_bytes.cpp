// vector_bytes: see the device's byte order by viewing a uint4 as 16 bytes.
//
// The components keep their order in memory on every device. The bytes inside each one may not.
// Try: make the kernel store as_uchar16(words.wzyx), and predict the output.

#include "ocia.h"

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_device_id device = create_device();
    cl_bool little_endian = CL_FALSE;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_ENDIAN_LITTLE, sizeof(little_endian), &little_endian,
                             nullptr));
    printf("The device is %s-endian.\n", little_endian ? "little" : "big");

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch04_data_types/vector_bytes.cl");
    cl_kernel kernel = clCreateKernel(program, "vector_bytes", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    cl_uchar bytes[16] = {};
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem bytes_buf = clCreateBuffer(context, output, sizeof(bytes), bytes, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    // cl_uint4 is the host's twin of uint4: a union whose array `s` holds the components.
    const cl_uint4 words = {{0x00010203, 0x04050607, 0x08090A0B, 0x0C0D0E0F}};
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(words), &words));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &bytes_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, bytes_buf, CL_BLOCKING, 0, sizeof(bytes), bytes, 0, nullptr,
                                 nullptr));
    printf("bytes:");
    for (cl_uchar byte : bytes) printf(" %X", byte);
    printf("\n");

    CL_CHECK(clReleaseMemObject(bytes_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const cl_uchar low_first[16] = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
    const cl_uchar high_first[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return report(all_equal(bytes, little_endian ? low_first : high_first, 16));
}
