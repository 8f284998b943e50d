// ocia_lab_limit FOLDER SECONDS [NAME=VALUE]... COMMAND...
//
// Runs the command in the folder, with no input and with its output in a file there. Stops it at a
// limit, ends every process that it left behind, and prints one line: the seconds that it
// was charged, and then
//
//   exit CODE | crash WHY | unstarted WHY | time | memory | output
//
// This protects a grading run from accidents. It is no sandbox.
#pragma once

#include <string>

constexpr size_t MEBIBYTE = 1024 * 1024;
constexpr size_t MAX_MEMORY_BYTES = 1024 * MEBIBYTE;  // of all its processes together
constexpr size_t MAX_OUTPUT_BYTES = 1 * MEBIBYTE;
constexpr size_t MAX_FILE_BYTES = 256 * MEBIBYTE;
constexpr size_t MAX_PROCESSES = 32;

constexpr const char* OUTPUT_FILE = "output.txt";

// What posix.cpp and windows.cpp each provide. The first two return one of the lines above, or ""
// while the command is running.
std::string start_command(char** words);
std::string poll_command();
void end_all_processes();

// How fast the clock runs just now: 1, or less while the machine is overloaded.
double clock_rate();
