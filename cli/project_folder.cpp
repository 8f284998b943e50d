// Puts a project on the disk, and takes it back if any part fails.

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "ocia.h"
#include "project.h"

namespace fs = std::filesystem;

namespace {

// Remembers what it made, so that it never removes anything else.
class Writer {
public:
    void write(const fs::path& path, const std::string& bytes) {
        make_folder(path.parent_path());
        FILE* file = fopen(path.string().c_str(), "wbx");
        if (!file) give_up(path, strerror(errno));
        made.push_back(path);
        const bool written = fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
        const bool closed = fclose(file) == 0;
        if (!written || !closed) give_up(path, strerror(errno));
    }

private:
    void make_folder(const fs::path& folder) {
        std::error_code error;
        if (fs::is_directory(folder, error)) return;
        if (fs::exists(folder, error)) give_up(folder, "it is a file, not a folder");
        if (folder.has_relative_path()) make_folder(folder.parent_path());
        if (fs::create_directory(folder, error)) made.push_back(folder);
        if (error) give_up(folder, error.message());
    }

    [[noreturn]] void give_up(const fs::path& path, const std::string& cause) {
        std::error_code ignored;
        for (; !made.empty(); made.pop_back()) fs::remove(made.back(), ignored);
        refuse("%s: cannot write: %s", path.string().c_str(), cause.c_str());
    }

    std::vector<fs::path> made;
};

// The absolute path, without links, of a folder that is empty or does not exist yet.
fs::path require_free_folder(const std::string& folder) {
    if (folder.empty()) refuse("the folder's name is empty; the current folder is .");
    try {
        fs::path path = fs::weakly_canonical(fs::absolute(folder));
        if (!fs::exists(path)) return path;
        if (!fs::is_directory(path)) refuse("%s: is a file, not a folder", folder.c_str());
        if (!fs::is_empty(path)) {
            refuse("%s: is not empty; name a new or empty folder", folder.c_str());
        }
        return path;
    } catch (const fs::filesystem_error& error) {
        refuse("%s: cannot write: %s", folder.c_str(), error.code().message().c_str());
    }
}

}  // namespace

void write_project(const Project& project, const std::string& folder) {
    const fs::path root = require_free_folder(folder);
    Writer writer;
    for (const auto& [path, bytes] : project.files) writer.write(root / path, bytes);
}
