#include "gemm.h"

#include "ocia_gemm.h"
#include "step_table.h"

// The factors' sizes and transposes, without their elements.
static RandomFactors parse_shape(const std::string& size, bool is_batched) {
    const size_t underscore = size.find('_');
    const std::string numbers = size.substr(0, underscore);
    const std::string ops = underscore == std::string::npos ? "nn" : size.substr(underscore + 1);
    if (ops != "nn" && ops != "nt" && ops != "tn" && ops != "tt") {
        refuse("a size of gemm may end in _nn, _nt, _tn or _tt, not '_%s'", ops.c_str());
    }

    std::vector<size_t> sides;
    for (size_t start = 0; start <= numbers.size();) {
        const size_t end = std::min(numbers.find('x', start), numbers.size());
        sides.push_back(parse_size(numbers.substr(start, end - start)));
        start = end + 1;
    }
    if (sides.size() == 1) sides = {sides[0], sides[0], sides[0]};
    if (sides.size() != (is_batched ? 4 : 3)) {
        refuse("a size of %s, not '%s'",
               is_batched ? "gemm_batch is MxNxKxBATCH" : "gemm is N or MxNxK", size.c_str());
    }
    const size_t batch = is_batched ? sides[3] : 1;
    return {sides[0], sides[1], sides[2], {}, {}, batch, ops[0] == 't', ops[1] == 't'};
}

static void require_room(const RandomFactors& shape) {
    const size_t largest = std::max({shape.m * shape.k, shape.k * shape.n, shape.m * shape.n});
    require_memory(device().id, 5, largest, shape.batch * sizeof(float));
}

void GemmProblem::require_size(const std::string& size) {
    require_room(parse_shape(size, false));
}

void GemmBatchProblem::require_size(const std::string& size) {
    require_room(parse_shape(size, true));
}

static RandomFactors factors_of(const RandomFactors& shape) {
    RandomFactors factors = random_factors(shape.m, shape.n, shape.k, 1, shape.batch);
    factors.a_is_transposed = shape.a_is_transposed;
    factors.b_is_transposed = shape.b_is_transposed;
    return factors;
}

GemmProblem::GemmProblem(const std::string& size, bool is_batched)
    : RandomFactors(factors_of(parse_shape(size, is_batched))) {
    bytes = double((a.size() + b.size() + results()) * sizeof(float));
    flops = 2 * double(results()) * double(k);
}

bool GemmProblem::is_solved_by(const Contender& contender) const {
    std::vector<float> c(results());
    contender.read(c.data());
    const double tf32_epsilon = 0x1p-10;
    error = product_error(*this, c);
    return error <= allowed_product_error(k) + (contender.multiplies_in_tf32 ? tf32_epsilon : 0);
}

GemmLayerProblem::GemmLayerProblem(const std::string& size)
    : GemmProblem(size), bias(random_floats(n, -1, 1, 3)) {}

bool GemmLayerProblem::is_solved_by(const Contender& contender) const {
    std::vector<float> c(results());
    contender.read(c.data());
    return layer_error(*this, bias, c) <= allowed_product_error(k);
}

// With a bias, it applies ReLU too.
static Contender multiply(const GemmProblem& problem, const ocia::PlanOptions& options,
                          const Buffer& bias) {
    const size_t m = problem.m, n = problem.n, k = problem.k;
    const ocia::GemmShape shape = {m, n, k, problem.batch};
    cl_int err;
    const auto gemm = own(ocia::gemm_create(device().context, device().id, shape, options, &err),
                          gemm_release, &err);
    const Buffer a = make_buffer(problem.a), b = make_buffer(problem.b);
    const Buffer c = make_buffer(problem.results() * sizeof(float));
    const auto enqueue = [=, &problem] {
        const GemmOp a_op = problem.a_is_transposed ? TRANSPOSED : AS_STORED;
        const GemmOp b_op = problem.b_is_transposed ? TRANSPOSED : AS_STORED;
        ocia::GemmCall call = {m,
                               {a.get(), problem.a_stride(), a_op, 0, m * k},
                               {b.get(), problem.b_stride(), b_op, 0, k * n},
                               {c.get(), n, 0, m * n}};
        call.batch = problem.batch;
        call.bias = bias.get();
        call.relu = bias != nullptr;
        ALGORITHM_CHECK(ocia::gemm_enqueue(gemm.get(), device().queue, call, 0, nullptr, nullptr));
    };
    return opencl_contender(enqueue, c);
}

template <typename Products>
static Contender ours(const Products& problem, const ocia::PlanOptions& options) {
    return multiply(problem, options, nullptr);
}

static Contender our_layer(const GemmLayerProblem& problem, const ocia::PlanOptions& options) {
    return multiply(problem, options, make_buffer(problem.bias));
}

static const bool added[] = {
    add_task({"4096", "4097", "8192", "1024", "65536x256x1024"},
             {"1024", "1025", "256", "16384x64x256"}, gemm_steps(), ours<GemmProblem>),
    add_task({"256x256x256x512", "32x32x32x65536", "4x4x4x4194304"},
             {"64x64x64x512", "8x8x8x65536"}, {}, ours<GemmBatchProblem>),
    add_task({"8192x4096x1024", "64x4096x4096_nt"}, {"512x1024x784"}, {}, our_layer),
};
