// Turns the constants in an answer back into their names.
#pragma once

#include "display_device_info_answers.h"
#include "display_device_info_queries.h"

struct Constant {
    Type type;
    cl_ulong value;
    const char* name;
};

#define CONSTANT(type, name) \
    { Type::type, name, #name }

inline const Constant CONSTANTS[] = {
    CONSTANT(DEVICE_TYPE, CL_DEVICE_TYPE_DEFAULT),
    CONSTANT(DEVICE_TYPE, CL_DEVICE_TYPE_CPU),
    CONSTANT(DEVICE_TYPE, CL_DEVICE_TYPE_GPU),
    CONSTANT(DEVICE_TYPE, CL_DEVICE_TYPE_ACCELERATOR),
    CONSTANT(DEVICE_TYPE, CL_DEVICE_TYPE_CUSTOM),

    CONSTANT(FP_CONFIG, CL_FP_DENORM),
    CONSTANT(FP_CONFIG, CL_FP_INF_NAN),
    CONSTANT(FP_CONFIG, CL_FP_ROUND_TO_NEAREST),
    CONSTANT(FP_CONFIG, CL_FP_ROUND_TO_ZERO),
    CONSTANT(FP_CONFIG, CL_FP_ROUND_TO_INF),
    CONSTANT(FP_CONFIG, CL_FP_FMA),
    CONSTANT(FP_CONFIG, CL_FP_SOFT_FLOAT),
    CONSTANT(FP_CONFIG, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),

    CONSTANT(EXECUTION, CL_EXEC_KERNEL),
    CONSTANT(EXECUTION, CL_EXEC_NATIVE_KERNEL),

    CONSTANT(QUEUE, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
    CONSTANT(QUEUE, CL_QUEUE_PROFILING_ENABLE),
    CONSTANT(QUEUE, CL_QUEUE_ON_DEVICE),
    CONSTANT(QUEUE, CL_QUEUE_ON_DEVICE_DEFAULT),

    CONSTANT(AFFINITY, CL_DEVICE_AFFINITY_DOMAIN_NUMA),
    CONSTANT(AFFINITY, CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE),
    CONSTANT(AFFINITY, CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE),
    CONSTANT(AFFINITY, CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE),
    CONSTANT(AFFINITY, CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE),
    CONSTANT(AFFINITY, CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE),

    CONSTANT(SVM, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER),
    CONSTANT(SVM, CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
    CONSTANT(SVM, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM),
    CONSTANT(SVM, CL_DEVICE_SVM_ATOMICS),

    CONSTANT(ATOMICS, CL_DEVICE_ATOMIC_ORDER_RELAXED),
    CONSTANT(ATOMICS, CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
    CONSTANT(ATOMICS, CL_DEVICE_ATOMIC_ORDER_SEQ_CST),
    CONSTANT(ATOMICS, CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
    CONSTANT(ATOMICS, CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP),
    CONSTANT(ATOMICS, CL_DEVICE_ATOMIC_SCOPE_DEVICE),
    CONSTANT(ATOMICS, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES),

    CONSTANT(ENQUEUE, CL_DEVICE_QUEUE_SUPPORTED),
    CONSTANT(ENQUEUE, CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT),

    CONSTANT(CACHE_TYPE, CL_NONE),
    CONSTANT(CACHE_TYPE, CL_READ_ONLY_CACHE),
    CONSTANT(CACHE_TYPE, CL_READ_WRITE_CACHE),

    CONSTANT(LOCAL_TYPE, CL_NONE),
    CONSTANT(LOCAL_TYPE, CL_LOCAL),
    CONSTANT(LOCAL_TYPE, CL_GLOBAL),

    CONSTANT(PARTITIONS, CL_DEVICE_PARTITION_EQUALLY),
    CONSTANT(PARTITIONS, CL_DEVICE_PARTITION_BY_COUNTS),
    CONSTANT(PARTITIONS, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN),
    CONSTANT(PARTITIONS, CL_DEVICE_PARTITION_BY_NAMES_INTEL),
};

#undef CONSTANT

inline std::string hexadecimal(cl_ulong value) {
    char text[24];
    snprintf(text, sizeof(text), "0x%llx", static_cast<unsigned long long>(value));
    return text;
}

// An enumeration is one value, so compare with ==. Testing its bits gives wrong names.
inline std::string value_name(cl_ulong value, Type type) {
    for (const Constant& constant : CONSTANTS) {
        if (constant.type == type && constant.value == value) return constant.name;
    }
    return hexadecimal(value);
}

// A bitfield is a set of flags, so test with &. Bits that a vendor has added show as a number.
inline std::vector<std::string> bit_names(cl_ulong bits, Type type) {
    std::vector<std::string> names;
    for (const Constant& constant : CONSTANTS) {
        if (constant.type != type || !(bits & constant.value)) continue;
        names.emplace_back(constant.name);
        bits &= ~constant.value;
    }
    if (bits != 0) names.push_back(hexadecimal(bits));
    return names;
}

// A list of properties ends at a zero, or with the answer.
inline std::vector<std::string> partition_names(const Answer& answer) {
    std::vector<std::string> names;
    for (const auto property : as_array<cl_device_partition_property>(answer)) {
        if (property == 0) break;
        names.push_back(value_name(cl_ulong(property), Type::PARTITIONS));
    }
    return names;
}

inline std::string join(const std::vector<std::string>& items, const char* separator) {
    std::string text;
    for (size_t i = 0; i < items.size(); i++) {
        if (i > 0) text += separator;
        text += items[i];
    }
    return text;
}
