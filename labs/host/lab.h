// All that a lab on host code includes. The grader compiles with its own copy of this file.
#pragma once

#include <stdio.h>

#include "task.h"

// The function that you write.
extern "C" void run(const Task* task);

// As in the samples: unless the status is CL_SUCCESS, both print the call, the status, the line and
// the likely cause, and exit. They work in any function that has `task`.
#define CL_CHECK(call) task->check_status((call), #call, __FILE__, __LINE__)
#define CL_CHECK_ERR(err, call_name) task->check_status((err), (call_name), __FILE__, __LINE__)
