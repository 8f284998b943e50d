// The grader includes this ahead of a student's host code, to learn which OpenCL calls it makes.
// Each call that succeeds adds a line to a file: the line number, the call's name, and some numbers
// that grader/calls.h explains.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include <initializer_list>

#include "task.h"

namespace call_trace {

struct Site {
    int line;
    const char* name;
};

inline uint64_t id(const void* handle) {
    return reinterpret_cast<uintptr_t>(handle);
}

inline void record(Site site, std::initializer_list<uint64_t> numbers, cl_uint event_count = 0,
                   const cl_event* events = nullptr) {
    static FILE* const file = fopen("calls.txt", "w");
    if (!file) return;
    fprintf(file, "%d %s", site.line, site.name);
    for (const unsigned long long number : numbers) fprintf(file, " %llu", number);
    for (cl_uint i = 0; i < event_count; i++) {
        fprintf(file, " %llu", static_cast<unsigned long long>(id(events[i])));
    }
    fputc('\n', file);
}

template <typename Handle>
Handle created(Site site, Handle handle, uint64_t detail = 0) {
    if (handle) record(site, {id(handle), detail});
    return handle;
}

template <typename Handle>
cl_int called_on(Site site, cl_int(CL_API_CALL* function)(Handle), Handle handle) {
    const cl_int status = function(handle);
    if (status == CL_SUCCESS) record(site, {id(handle)});
    return status;
}

inline cl_command_queue create_queue(Site site, cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int* err) {
    return created(site, clCreateCommandQueue(context, device, properties, err), properties);
}

inline cl_mem create_buffer(Site site, cl_context context, cl_mem_flags flags, size_t size,
                            void* host, cl_int* err) {
    return created(site, clCreateBuffer(context, flags, size, host, err), size);
}

inline cl_int set_argument(Site site, cl_kernel kernel, cl_uint index, size_t size,
                           const void* value) {
    const cl_int status = clSetKernelArg(kernel, index, size, value);
    if (status == CL_SUCCESS && value && size == sizeof(cl_mem)) {
        record(site, {id(kernel), index, id(*static_cast<const cl_mem*>(value))});
    }
    return status;
}

// One variable may be both the wait list and the place for the new event, so the new event is
// stored only after the list is recorded.
struct Command {
    Site site;
    cl_command_queue queue;
    const void* object;
    cl_bool blocking;
    cl_uint wait_count;
    const cl_event* waits;
    cl_event* event;
    cl_event new_event = nullptr;

    cl_event* event_place() { return event ? &new_event : nullptr; }

    cl_int enqueued(cl_int status) {
        if (status != CL_SUCCESS) return status;
        record(site, {id(queue), id(object), blocking, id(new_event)}, wait_count, waits);
        if (event) *event = new_event;
        return status;
    }
};

inline cl_int write_buffer(Site site, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                           size_t offset, size_t size, const void* host, cl_uint wait_count,
                           const cl_event* waits, cl_event* event) {
    Command command = {site, queue, buffer, blocking, wait_count, waits, event};
    return command.enqueued(clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host,
                                                 wait_count, waits, command.event_place()));
}

inline cl_int read_buffer(Site site, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                          size_t offset, size_t size, void* host, cl_uint wait_count,
                          const cl_event* waits, cl_event* event) {
    Command command = {site, queue, buffer, blocking, wait_count, waits, event};
    return command.enqueued(clEnqueueReadBuffer(queue, buffer, blocking, offset, size, host,
                                                wait_count, waits, command.event_place()));
}

inline cl_int launch(Site site, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t* offset, const size_t* global_size, const size_t* local_size,
                     cl_uint wait_count, const cl_event* waits, cl_event* event) {
    Command command = {site, queue, kernel, CL_FALSE, wait_count, waits, event};
    return command.enqueued(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global_size,
                                                   local_size, wait_count, waits,
                                                   command.event_place()));
}

inline cl_int wait_for(Site site, cl_uint count, const cl_event* events) {
    const cl_int status = clWaitForEvents(count, events);
    if (status == CL_SUCCESS) record(site, {}, count, events);
    return status;
}

}  // namespace call_trace

// A macro's name is not expanded again inside it, so there it means the real function.
#define TRACE_WITH(wrapper, name, ...) call_trace::wrapper({__LINE__, #name}, __VA_ARGS__)
#define TRACE_CREATE(name, ...) call_trace::created({__LINE__, #name}, name(__VA_ARGS__))
#define TRACE_ON(name, handle) call_trace::called_on({__LINE__, #name}, name, handle)

#define clCreateCommandQueue(...) TRACE_WITH(create_queue, clCreateCommandQueue, __VA_ARGS__)
#define clCreateBuffer(...) TRACE_WITH(create_buffer, clCreateBuffer, __VA_ARGS__)
#define clSetKernelArg(...) TRACE_WITH(set_argument, clSetKernelArg, __VA_ARGS__)
#define clEnqueueWriteBuffer(...) TRACE_WITH(write_buffer, clEnqueueWriteBuffer, __VA_ARGS__)
#define clEnqueueReadBuffer(...) TRACE_WITH(read_buffer, clEnqueueReadBuffer, __VA_ARGS__)
#define clEnqueueNDRangeKernel(...) TRACE_WITH(launch, clEnqueueNDRangeKernel, __VA_ARGS__)
#define clWaitForEvents(...) TRACE_WITH(wait_for, clWaitForEvents, __VA_ARGS__)

#define clCreateContext(...) TRACE_CREATE(clCreateContext, __VA_ARGS__)
#define clCreateProgramWithSource(...) TRACE_CREATE(clCreateProgramWithSource, __VA_ARGS__)
#define clCreateKernel(...) TRACE_CREATE(clCreateKernel, __VA_ARGS__)

#define clFlush(queue) TRACE_ON(clFlush, queue)
#define clFinish(queue) TRACE_ON(clFinish, queue)
#define clRetainContext(handle) TRACE_ON(clRetainContext, handle)
#define clReleaseContext(handle) TRACE_ON(clReleaseContext, handle)
#define clRetainCommandQueue(handle) TRACE_ON(clRetainCommandQueue, handle)
#define clReleaseCommandQueue(handle) TRACE_ON(clReleaseCommandQueue, handle)
#define clRetainProgram(handle) TRACE_ON(clRetainProgram, handle)
#define clReleaseProgram(handle) TRACE_ON(clReleaseProgram, handle)
#define clRetainKernel(handle) TRACE_ON(clRetainKernel, handle)
#define clReleaseKernel(handle) TRACE_ON(clReleaseKernel, handle)
#define clRetainMemObject(handle) TRACE_ON(clRetainMemObject, handle)
#define clReleaseMemObject(handle) TRACE_ON(clReleaseMemObject, handle)
#define clRetainEvent(handle) TRACE_ON(clRetainEvent, handle)
#define clReleaseEvent(handle) TRACE_ON(clReleaseEvent, handle)
