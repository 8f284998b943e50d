// Rules about the order in which a student's commands may run. They go by what OpenCL guarantees,
// from queues, wait lists and the host's waits, and not by what one device happened to do.
//
// A kernel counts as reading its first argument and writing its second, each as a whole.
#pragma once

#include "marking.h"

// Commands that use one buffer are ordered, queues are flushed, and the host waits for the results.
std::string commands_are_ordered(const Evidence& evidence);

// That, and an upload and a download are free to run during each kernel but the first and last.
std::string transfers_can_overlap(const Evidence& evidence);
