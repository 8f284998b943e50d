// Writes an answer as JSON, for programs to read.
#pragma once

#include "display_device_info_names.h"

// The length of the UTF-8 character of several bytes at this position, or 0 if there is none.
inline size_t utf8_length(const std::string& text, size_t position) {
    const unsigned char first = text[position];
    if (first < 0xC2 || first > 0xF4) return 0;
    size_t length = 2;
    if (first >= 0xE0) length = 3;
    if (first >= 0xF0) length = 4;
    for (size_t i = 1; i < length; i++) {
        if ((text[position + i] & 0xC0) != 0x80) return 0;  // also stops at the end of the text
    }
    return length;
}

// JSON is UTF-8, and a driver's text need not be. A stray byte is taken as Latin-1.
inline std::string json_string(const std::string& text) {
    std::string json = "\"";
    for (size_t i = 0; i < text.size(); i++) {
        const unsigned char byte = text[i];
        const size_t length = utf8_length(text, i);
        if (length > 0) {
            json += text.substr(i, length);
            i += length - 1;
        } else if (byte < 0x20 || byte >= 0x80) {
            char escape[8];
            snprintf(escape, sizeof(escape), "\\u%04x", byte);
            json += escape;
        } else {
            if (byte == '"' || byte == '\\') json += '\\';
            json += text[i];
        }
    }
    return json + "\"";
}

inline std::string json_member(const char* key, const std::string& json) {
    return json_string(key) + ": " + json;
}

inline std::string json_object(const std::vector<std::string>& members) {
    return "{" + join(members, ", ") + "}";
}

inline std::string json_array(const std::vector<std::string>& items) {
    return "[" + join(items, ", ") + "]";
}

inline std::string names_json(std::vector<std::string> names) {
    for (std::string& name : names) name = json_string(name);
    return json_array(names);
}

inline std::string sizes_json(const Answer& answer) {
    std::vector<std::string> items;
    for (const size_t size : as_array<size_t>(answer)) items.push_back(std::to_string(size));
    return json_array(items);
}

inline std::string name_versions_json(const Answer& answer) {
    std::vector<std::string> items;
    for (const cl_name_version& item : as_array<cl_name_version>(answer)) {
        const std::string name = json_string(up_to_zero(item.name, sizeof(item.name)));
        const std::string version = std::to_string(item.version);
        items.push_back(json_object({json_member("name", name), json_member("version", version)}));
    }
    return json_array(items);
}

inline std::string as_json(const Answer& answer, Type type) {
    if (answer.status != CL_SUCCESS) {
        return json_object({json_member("error", json_string(failure(answer)))});
    }

    const cl_ulong number = as_number(answer);
    switch (type) {
        case Type::TEXT: return json_string(as_string(answer));
        case Type::BOOL: return number ? "true" : "false";
        case Type::NUMBER:
        case Type::BYTES:
        case Type::BITS:
        case Type::PIXELS:
        case Type::MEGAHERTZ:
        case Type::NANOSECONDS:
        case Type::ID:
        case Type::VERSION: return std::to_string(number);
        case Type::HANDLE: return number ? json_string(hexadecimal(number)) : "null";
        case Type::SIZES: return sizes_json(answer);
        case Type::NAME_VERSIONS: return name_versions_json(answer);
        case Type::PARTITIONS: return names_json(partition_names(answer));
        case Type::CACHE_TYPE:
        case Type::LOCAL_TYPE: return json_string(value_name(number, type));
        default: return names_json(bit_names(number, type));  // the bitfields
    }
}
