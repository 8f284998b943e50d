#include "program_cache.h"

#include <stdint.h>
#include <stdio.h>

#include <string_view>

#include "optional_files.h"
#include "program_binary.h"

namespace ocia::detail {

static const size_t HASH_DIGITS = 16;
static const size_t MAX_ENTRY_BYTES = 256 << 20;

// The 64-bit FNV-1a hash, in hexadecimal.
static std::string hash_of(std::string_view bytes) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes) hash = (hash ^ uint8_t(byte)) * 0x100000001b3;
    char digits[HASH_DIGITS + 1];
    snprintf(digits, sizeof(digits), "%08x%08x", unsigned(hash >> 32), unsigned(hash));
    return digits;
}

CacheEntry cache_entry(const Target& target, const std::string& source,
                       const std::string& options) {
    const DeviceIdentity identity = identify(target.device);
    std::string key = "\nocia program 1\n";
    // With their lengths, so that no key is the beginning of another.
    for (const std::string& part :
         {identity.device, identity.driver, std::to_string(sizeof(void*)), options, source}) {
        key += std::to_string(part.size()) + " " + part + "\n";
    }
    return {std::filesystem::path(target.options.cache_folder) / (hash_of(key) + ".program"), key};
}

// "" unless the file is whole and has this key. Some drivers crash on a damaged binary.
static std::string checked_binary(const std::string& file, const std::string& key) {
    if (file.size() < HASH_DIGITS + key.size()) return "";
    const std::string_view rest = std::string_view(file).substr(HASH_DIGITS);
    const bool is_whole = file.compare(0, HASH_DIGITS, hash_of(rest)) == 0;
    return is_whole && rest.substr(0, key.size()) == key ? std::string(rest.substr(key.size()))
                                                         : "";
}

cl_program load_program(const Target& target, const CacheEntry& entry, const std::string& options) {
    std::error_code ignored;
    if (!std::filesystem::exists(entry.path, ignored)) return nullptr;

    std::string file;
    std::string fault = read_whole_file(entry.path, MAX_ENTRY_BYTES, &file);
    if (fault.empty()) {
        const std::string binary = checked_binary(file, entry.key);
        cl_program program = binary.empty() ? nullptr : build_binary(target, binary, options);
        if (program) return program;
        fault = binary.empty() ? "it is damaged or stale" : "the driver refused it";
    }
    warn("the cached program " + entry.path.string() + " was compiled again: " + fault);
    return nullptr;
}

void store_program(const Target& target, const CacheEntry& entry, cl_program program) {
    const std::string binary = binary_of(program, target.device);
    const std::string rest = entry.key + binary;
    const std::string fault = binary.empty() ? "the driver gives no binary"
                                             : write_whole_file(entry.path, hash_of(rest) + rest);
    if (fault.empty()) return;
    warn("cannot write to the cache folder " + std::string(target.options.cache_folder) + ": " +
         fault);
}

}  // namespace ocia::detail
