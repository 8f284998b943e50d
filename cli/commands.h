// The subcommands. Each has a file of its own and returns the program's exit code.
#pragma once

#include <string>
#include <vector>

int list_command(const std::string& chapter);

// `name` is a sample, a chapter, or "" for everything. `options` are for the samples.
int run_command(const std::string& name, const std::vector<std::string>& options);

int find_command(const std::vector<std::string>& arguments, bool every_line);

// These two share export.cpp.
int export_command(const std::string& name, const std::string& folder);
int new_command(const std::string& folder);

int doctor_command(const std::string& device, bool as_json);

struct BenchOptions {
    std::string task, device, sizes, output;  // "" if not given
    int repetitions = 5;
};

int bench_command(const BenchOptions& options);

// Hidden: the half of the other commands that calls OpenCL. See probe.h.
int probe_command(std::vector<std::string> options);
