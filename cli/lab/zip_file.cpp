#include "zip_file.h"

#include <cstdint>

namespace {

const uint32_t LOCAL_HEADER = 0x04034B50, DIRECTORY_ENTRY = 0x02014B50, DIRECTORY_END = 0x06054B50;

// Little-endian.
std::string field(size_t number, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; i++) text += char((number >> (8 * i)) & 0xFF);
    return text;
}

uint32_t crc32(const std::string& bytes) {
    const uint32_t polynomial = 0xEDB88320;
    uint32_t crc = 0xFFFFFFFF;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (crc & 1 ? polynomial : 0);
    }
    return ~crc;
}

// The fields that a file's own header and its entry in the directory have in common.
std::string describe(const std::string& name, const std::string& bytes) {
    std::string text = field(10, 2);             // version 1.0 can unpack it
    text += field(1 << 11, 2);                   // the name is in UTF-8
    text += field(0, 2);                         // not compressed
    text += field(0, 2) + field(1 << 5 | 1, 2);  // 0:00 on 1 January 1980: every build is the same
    text += field(crc32(bytes), 4);
    text += field(bytes.size(), 4) + field(bytes.size(), 4);  // packed and unpacked
    return text + field(name.size(), 2) + field(0, 2);        // no extra field
}

}  // namespace

std::string zip_file(const Files& files) {
    std::string archive, directory;
    for (const auto& [name, bytes] : files) {
        const std::string description = describe(name, bytes);
        const size_t mode = is_script(bytes) ? 0100755 : 0100644;
        directory += field(DIRECTORY_ENTRY, 4);
        directory += field(3 << 8 | 10, 2);  // made on Unix, so the mode counts
        directory += description;
        directory += field(0, 2) + field(0, 2) + field(0, 2);  // no comment, disk 0, no attributes
        directory += field(mode << 16, 4) + field(archive.size(), 4);
        directory += name;

        archive += field(LOCAL_HEADER, 4);
        archive += description;
        archive += name;
        archive += bytes;
    }

    std::string end = field(DIRECTORY_END, 4) + field(0, 2) + field(0, 2);  // all on disk 0
    end += field(files.size(), 2) + field(files.size(), 2);                 // there, and in all
    end += field(directory.size(), 4) + field(archive.size(), 4) + field(0, 2);  // no comment
    return archive + directory + end;
}
