// What the tests of common/ share.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "ocia.h"

#define EXPECT_REFUSED(statement, message) \
    EXPECT_EXIT(statement, testing::ExitedWithCode(EXIT_USAGE), message)
#define EXPECT_FAILS(statement, message) \
    EXPECT_EXIT(statement, testing::ExitedWithCode(EXIT_FAILED), message)

inline void set_environment(const char* name, const std::string& value) {
#ifdef _WIN32
    _putenv_s(name, value.c_str());
#else
    setenv(name, value.c_str(), 1);
#endif
}

inline std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

// With a byte-order mark, as Windows editors save it.
inline std::string as_utf16(const std::u16string& text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : u"\uFEFF" + text) {
        bytes += char(big_endian ? unit >> 8 : unit & 0xFF);
        bytes += char(big_endian ? unit & 0xFF : unit >> 8);
    }
    return bytes;
}

// Gives each test an empty folder. A death test runs the test again in a child that never cleans
// up, so the name is fixed: the child gets the same folder, and the parent removes it.
class FolderTest : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::remove_all(folder);
        std::filesystem::create_directory(folder);
    }
    void TearDown() override { std::filesystem::remove_all(folder); }

    std::string make_file(const std::string& name, const std::string& bytes) const {
        std::ofstream(folder / name, std::ios::binary) << bytes;
        return (folder / name).string();
    }

    const std::filesystem::path folder = std::filesystem::absolute("common test files");
};
