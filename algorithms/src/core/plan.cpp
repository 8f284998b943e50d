#include "plan.h"

#include "../../../common/kernel_includes.h"
#include "hopper.h"
#include "kernel_files.h"
#include "optional_files.h"
#include "program_cache.h"

namespace ocia::detail {

static std::string compiler_log(const Plan& plan) {
    size_t size = 0;
    cl_int status =
        clGetProgramBuildInfo(plan.program, plan.device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::vector<char> log(size + 1);
    if (status == CL_SUCCESS) {
        status = clGetProgramBuildInfo(plan.program, plan.device, CL_PROGRAM_BUILD_LOG, size,
                                       log.data(), nullptr);
    }
    return status == CL_SUCCESS ? log.data() : "The build log could not be read.";
}

static bool compile_program(Plan* plan, const std::string& source, const std::string& options) {
    const char* text = source.c_str();
    cl_int err;
    plan->program = clCreateProgramWithSource(plan->context, 1, &text, nullptr, &err);
    if (!note_status(&plan->status, err, "clCreateProgramWithSource")) return false;

    err = clBuildProgram(plan->program, 1, &plan->device, options.c_str(), nullptr, nullptr);
    // Some drivers return this for a source that only their assembler refuses.
    if (err == CL_INVALID_BINARY) err = CL_BUILD_PROGRAM_FAILURE;
    const std::string log =
        err == CL_BUILD_PROGRAM_FAILURE ? with_places_of(source, compiler_log(*plan)) + "\n" : "";
    return note_status(&plan->status, err, (log + "clBuildProgram").c_str());
}

static bool compile_step(Plan* plan, const StepBase& step, const std::string& source,
                         const std::string& options) {
    if (!compile_program(plan, source, options)) return false;
    if (!step.needs_hopper) return true;
    cl_program first_build = plan->program;
    const size_t registers = step.most_registers ? step.most_registers(plan->tuning) : 0;
    plan->program = build_again_for_hopper(*plan, first_build, registers);
    note_status(&plan->status, clReleaseProgram(first_build), "clReleaseProgram");
    return require(&plan->status, plan->program != nullptr, NOT_FOR_THIS_DEVICE,
                   "the step %s needs the target sm_90a, which the driver refuses", step.name);
}

static bool build_program(Plan* plan, const StepBase& step, const std::string& source,
                          const std::string& options) {
    if (!is_given(plan->options.cache_folder)) return compile_step(plan, step, source, options);
    const CacheEntry entry = cache_entry(*plan, source, options);
    plan->program = load_program(*plan, entry, options);
    if (plan->program) return true;
    if (!compile_step(plan, step, source, options)) return false;
    store_program(*plan, entry, plan->program);
    return true;
}

// Returns the largest group that the kernel can run with, as far as this build can tell.
static size_t add_kernel(Plan* plan, const StepBase& step, const char* name) {
    const size_t group_size = plan->tuning.group_size;
    cl_int err;
    cl_kernel kernel = clCreateKernel(plan->program, name, &err);
    // This is how Apple's driver says that a kernel needs too much local memory.
    if (err == CL_INVALID_KERNEL || err == CL_OUT_OF_RESOURCES) return group_size / 2;
    if (!note_status(&plan->status, err, "clCreateKernel")) return 0;
    plan->kernels[name] = kernel;
    // NVIDIA's driver reports 256 for every kernel, whatever it can run.
    if (step.nvidia_generation > 0) return group_size;

    size_t items = 0;
    cl_ulong local_bytes = 0;
    err = clGetKernelWorkGroupInfo(kernel, plan->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof(items),
                                   &items, nullptr);
    note_status(&plan->status, err, "clGetKernelWorkGroupInfo");
    err = clGetKernelWorkGroupInfo(kernel, plan->device, CL_KERNEL_LOCAL_MEM_SIZE,
                                   sizeof(local_bytes), &local_bytes, nullptr);
    note_status(&plan->status, err, "clGetKernelWorkGroupInfo");
    return local_bytes > plan->traits.local_bytes ? std::min(items, group_size / 2) : items;
}

static void release_kernels(Plan* plan) {
    for (const auto& kernel : plan->kernels) {
        note_status(&plan->status, clReleaseKernel(kernel.second), "clReleaseKernel");
    }
    if (plan->program) {
        note_status(&plan->status, clReleaseProgram(plan->program), "clReleaseProgram");
    }
    plan->kernels.clear();
    plan->program = nullptr;
}

// A kernel's own limits are known only once it is built, so this may take several rounds.
void build_kernels(Plan* plan, const StepBase& step,
                   const std::function<std::string(const Tuning&)>& options) {
    const std::string source = algorithm_source(step.file);
    Tuning& tuning = plan->tuning;
    const size_t least = step.nvidia_generation > 0 ? tuning.group_size : step.min_group_size;
    while (plan->status == CL_SUCCESS) {
        const std::string sizes =
            define("GROUP", tuning.group_size) + define("PER_ITEM", tuning.per_item);
        if (!build_program(plan, step, source, options(tuning) + sizes)) break;
        size_t limit = tuning.group_size;
        for (const char* name : step.kernels) {
            if (plan->status == CL_SUCCESS) limit = std::min(limit, add_kernel(plan, step, name));
        }
        if (limit == tuning.group_size) break;

        release_kernels(plan);
        require(&plan->status, limit >= least, NOT_FOR_THIS_DEVICE,
                "the step %s exceeds the device's limits even with work-groups of %zu", step.name,
                least);
        while (tuning.group_size > limit) tuning.group_size /= 2;
    }
    plan->tile = tuning.group_size * tuning.per_item;
}

bool is_refusal(cl_int status) {
    return status == NOT_FOR_THIS_DEVICE || status == CL_BUILD_PROGRAM_FAILURE ||
           status == CL_INVALID_KERNEL_NAME || status == CL_INVALID_KERNEL_DEFINITION ||
           status == CL_INVALID_PROGRAM_EXECUTABLE || status == CL_OUT_OF_RESOURCES;
}

cl_mem add_scratch(Plan* plan, size_t bytes, const void* contents) {
    if (plan->status != CL_SUCCESS || bytes == 0) return nullptr;
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents ? CL_MEM_COPY_HOST_PTR : 0);
    cl_int err;
    cl_mem buffer = clCreateBuffer(plan->context, flags, bytes, const_cast<void*>(contents), &err);
    if (!require(&plan->status, err == CL_SUCCESS, err,
                 "clCreateBuffer of %zu bytes of scratch memory", bytes)) {
        return nullptr;
    }
    plan->scratch.push_back(buffer);
    plan->scratch_bytes += bytes;
    return buffer;
}

PlanOptions options_for_part(const Plan& plan) {
    PlanOptions options = plan.options;
    options.step = BEST_STEP;
    return options;
}

PlanInfo plan_info(const Plan* plan) {
    if (!plan) return {};
    size_t scratch_bytes = plan->scratch_bytes;
    for (const Plan* part : plan->parts) scratch_bytes += part->scratch_bytes;
    return {plan->listed_step, plan->tile, scratch_bytes};
}

// If the plan has failed already, that stays the failure to explain.
cl_int release_plan(Plan* plan) {
    if (!plan) return CL_SUCCESS;
    for (Plan* part : plan->parts) {
        part->status = plan->status;
        plan->status = release_plan(part);
    }
    for (cl_mem buffer : plan->scratch) {
        note_status(&plan->status, clReleaseMemObject(buffer), "clReleaseMemObject");
    }
    release_kernels(plan);
    const cl_int status = plan->status;
    delete plan;
    return status;
}

}  // namespace ocia::detail
