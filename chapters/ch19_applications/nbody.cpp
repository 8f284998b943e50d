// nbody: two galaxies collide, with the bodies passed through local memory in tiles.
//
// Every body pulls on every other, so a step reads each body n times. Orbits are chaotic, and float
// and double soon part ways. So the first steps are compared with the host, and the whole run has
// to keep the total momentum.
// Try: --size 4096 --steps 130 --output galaxies.png

#include <math.h>

#include <algorithm>

#include "ocia.h"
#include "ocia_files.h"
#include "ocia_png.h"

static const float TIME_STEP = 0.01f, SOFTENING = 0.05f;
static const size_t COMPARED_STEPS = 3;
static const size_t MAX_BODIES = 32768;  // the host's steps take seconds at this size

// Four values a body in each: x, y, z and mass; and the velocity's x, y, z and a spare.
struct System {
    std::vector<float> bodies, velocities;
};

// Two spinning discs with a mass of about 1 each, which pass each other closely.
static System make_galaxies(size_t count, size_t seed) {
    const std::vector<float> random = random_floats(4 * count, 0, 1, seed);
    System system;
    for (size_t i = 0; i < count; i++) {
        const float* r = &random[4 * i];
        const float side = i % 2 == 0 ? 1.0f : -1.0f;
        const float radius = 0.5f * r[0], angle = 6.2831853f * r[1];
        const float x = radius * cosf(angle), y = radius * sinf(angle), z = 0.1f * (r[2] - 0.5f);
        const float mass = (1 + 2 * r[3]) / float(count);
        const float spin = 1.5f / (radius + 0.1f);  // roughly balances the disc's own pull
        system.bodies.insert(system.bodies.end(), {x + 0.8f * side, y + 0.4f * side, z, mass});
        system.velocities.insert(system.velocities.end(), {-spin * y - side / 2, spin * x, 0, 0});
    }
    return system;
}

static void step_on_host(System* system) {
    std::vector<float>& bodies = system->bodies;
    for (size_t i = 0; i < bodies.size(); i += 4) {
        double acceleration[3] = {};
        for (size_t j = 0; j < bodies.size(); j += 4) {
            double towards[3], squared = SOFTENING * SOFTENING;
            for (size_t k = 0; k < 3; k++) {
                towards[k] = double(bodies[j + k]) - bodies[i + k];
                squared += towards[k] * towards[k];
            }
            const double pull = bodies[j + 3] / (squared * sqrt(squared));
            for (size_t k = 0; k < 3; k++) acceleration[k] += pull * towards[k];
        }
        for (size_t k = 0; k < 3; k++) {
            system->velocities[i + k] += float(TIME_STEP * acceleration[k]);
        }
    }
    for (size_t i = 0; i < bodies.size(); i++) bodies[i] += TIME_STEP * system->velocities[i];
}

static bool agrees_with_host(const System& got, System host, size_t steps) {
    for (size_t step = 0; step < steps; step++) step_on_host(&host);
    // The kernel adds up thousands of pulls in float. That leaves values near 1 a few 1e-7 off.
    const size_t values = host.bodies.size();
    return all_close(got.velocities.data(), host.velocities.data(), values, 0, 1e-5) &&
           all_close(got.bodies.data(), host.bodies.data(), values, 0, 1e-5);
}

static std::vector<double> momentum(const System& system) {
    std::vector<double> total(3);
    for (size_t i = 0; i < system.bodies.size(); i += 4) {
        const double mass = system.bodies[i + 3];
        for (size_t k = 0; k < 3; k++) total[k] += mass * system.velocities[i + k];
    }
    return total;
}

// Seen from above, from -2 to 2. One galaxy is orange and the other blue.
static Picture draw_bodies(const std::vector<float>& bodies) {
    const int side = 320, glows[2][3] = {{40000, 26000, 12000}, {16000, 28000, 44000}};
    Picture picture = blank_picture(side, side);
    for (size_t i = 0; i < bodies.size() / 4; i++) {
        const float x = (2 + bodies[4 * i]) / 4 * side, y = (2 - bodies[4 * i + 1]) / 4 * side;
        const bool is_in_view = x >= 0 && x < side && y >= 0 && y < side;
        if (!is_in_view) continue;
        cl_ushort* pixel = &picture.rgba[4 * (size_t(y) * side + size_t(x))];
        for (int c = 0; c < 3; c++) {
            pixel[c] = cl_ushort(std::min<int>(pixel[c] + glows[i % 2][c], FULL_VALUE));
        }
    }
    return picture;
}

static System read_system(cl_command_queue queue, cl_mem bodies, cl_mem velocities, size_t count) {
    System system = {std::vector<float>(4 * count), std::vector<float>(4 * count)};
    const size_t bytes = count * sizeof(cl_float4);
    CL_CHECK(clEnqueueReadBuffer(queue, bodies, CL_BLOCKING, 0, bytes, system.bodies.data(), 0,
                                 nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, velocities, CL_BLOCKING, 0, bytes, system.velocities.data(),
                                 0, nullptr, nullptr));
    return system;
}

int main(int argc, char** argv) {
    size_t size = 1024, steps = 60, seed = 1;
    std::string output;
    parse_args(argc, argv,
               {count_option("--size", &size, "bodies", 1, MAX_BODIES),
                count_option("--steps", &steps, "time steps", 1, 100000), seed_option(&seed),
                text_option("--output", &output, "FILE", "where to save the last step as a PNG")});
    if (!output.empty()) require_writable(output);

    cl_device_id device = create_device();
    require_memory(device, 3, size, sizeof(cl_float4));
    System start = make_galaxies(size, seed);

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch19_applications/nbody.cl");
    cl_kernel kernel = clCreateKernel(program, "move_bodies", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    const size_t bytes = size * sizeof(cl_float4);
    const cl_mem_flags filled = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    cl_mem bodies_buf = clCreateBuffer(context, filled, bytes, start.bodies.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem moved_buf = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem velocities_buf = clCreateBuffer(context, filled, bytes, start.velocities.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    const cl_uint count = cl_uint(size);
    const size_t local_size = work_group_size(kernel, device, 128);
    const size_t global_size = round_up(size, local_size);
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &velocities_buf));
    CL_CHECK(clSetKernelArg(kernel, 3, local_size * sizeof(cl_float4), nullptr));
    CL_CHECK(clSetKernelArg(kernel, 4, sizeof(count), &count));
    CL_CHECK(clSetKernelArg(kernel, 5, sizeof(float), &TIME_STEP));
    CL_CHECK(clSetKernelArg(kernel, 6, sizeof(float), &SOFTENING));

    const size_t compared_steps = std::min(steps, COMPARED_STEPS);
    System early;
    for (size_t step = 1; step <= steps; step++) {
        CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &bodies_buf));
        CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &moved_buf));
        CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                        nullptr, nullptr));
        std::swap(bodies_buf, moved_buf);
        if (step == compared_steps) early = read_system(queue, bodies_buf, velocities_buf, size);
    }
    const System end = read_system(queue, bodies_buf, velocities_buf, size);

    const std::vector<double> before = momentum(start), after = momentum(end);
    printf("%zu bodies, %zu steps, tiles of %zu\n", size, steps, local_size);
    printf("momentum before: %8.5f %8.5f\n", before[0], before[1]);
    printf("momentum after:  %8.5f %8.5f\n", after[0], after[1]);

    CL_CHECK(clReleaseMemObject(velocities_buf));
    CL_CHECK(clReleaseMemObject(moved_buf));
    CL_CHECK(clReleaseMemObject(bodies_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    // Pulls cancel in pairs. What is left is the rounding of the velocities, once in each step.
    const bool passed = agrees_with_host(early, start, compared_steps) &&
                        all_close(after.data(), before.data(), 3, 0, 1e-6 * double(steps));
    if (passed && !output.empty()) write_png(output, draw_bodies(end.bodies));
    return report(passed);
}
