// Writes an answer for people to read.
#pragma once

#include "display_device_info_names.h"

// 49152 gives "49152 bytes (48 KiB)".
inline std::string size_text(cl_ulong bytes) {
    std::string text = std::to_string(bytes) + " bytes";
    double amount = double(bytes);
    char readable[32] = "";
    for (const char* unit : {"KiB", "MiB", "GiB", "TiB"}) {
        if (amount < 1024) break;
        amount /= 1024;
        snprintf(readable, sizeof(readable), " (%.4g %s)", amount, unit);
    }
    return text + readable;
}

inline std::string version_text(cl_version version) {
    return std::to_string(CL_VERSION_MAJOR(version)) + "." +
           std::to_string(CL_VERSION_MINOR(version)) + "." +
           std::to_string(CL_VERSION_PATCH(version));
}

inline std::string list_text(const std::vector<std::string>& items, const char* separator) {
    return items.empty() ? "(none)" : join(items, separator);
}

inline std::string sizes_text(const Answer& answer) {
    std::vector<std::string> items;
    for (const size_t size : as_array<size_t>(answer)) items.push_back(std::to_string(size));
    return list_text(items, " x ");
}

inline std::string name_versions_text(const Answer& answer) {
    std::vector<std::string> items;
    for (const cl_name_version& item : as_array<cl_name_version>(answer)) {
        items.push_back(up_to_zero(item.name, sizeof(item.name)) + " " +
                        version_text(item.version));
    }
    return list_text(items, ", ");
}

inline std::string as_text(const Answer& answer, Type type) {
    if (answer.status != CL_SUCCESS) return "<" + failure(answer) + ">";

    const cl_ulong number = as_number(answer);
    switch (type) {
        case Type::TEXT: return as_string(answer).empty() ? "(none)" : as_string(answer);
        case Type::BOOL: return number ? "yes" : "no";
        case Type::NUMBER: return std::to_string(number);
        case Type::BYTES: return size_text(number);
        case Type::BITS: return std::to_string(number) + " bits";
        case Type::PIXELS: return std::to_string(number) + " pixels";
        case Type::MEGAHERTZ: return std::to_string(number) + " MHz";
        case Type::NANOSECONDS: return std::to_string(number) + " ns";
        case Type::ID: return hexadecimal(number);
        case Type::VERSION: return version_text(cl_version(number));
        case Type::HANDLE: return number ? hexadecimal(number) : "(none)";
        case Type::SIZES: return sizes_text(answer);
        case Type::NAME_VERSIONS: return name_versions_text(answer);
        case Type::PARTITIONS: return list_text(partition_names(answer), ", ");
        case Type::CACHE_TYPE:
        case Type::LOCAL_TYPE: return value_name(number, type);
        default: return list_text(bit_names(number, type), " | ");  // the bitfields
    }
}
