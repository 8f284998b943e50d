// Puts Oclgrind's reports into plain words.
#pragma once

#include "case.h"
#include "report.h"
#include "text.h"

// `log` is what Oclgrind wrote about the kernels. Its reports on API calls are in `output`.
// Passes if there are none.
Verdict explain_findings(const std::string& log, const std::string& output, const Case& test,
                         const Source& source);
