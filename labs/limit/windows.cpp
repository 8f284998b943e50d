// The limits on Windows, where a job object holds the command and all that it starts.

#ifdef _WIN32

#include <windows.h>

#include "limit.h"
#include "ocia_process.h"

namespace {

HANDLE job = nullptr;
PROCESS_INFORMATION child = {};

HANDLE open_inheritable(const char* path, DWORD access, DWORD disposition) {
    SECURITY_ATTRIBUTES inheritable = {sizeof(inheritable), nullptr, TRUE};
    return CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE, &inheritable, disposition,
                       FILE_ATTRIBUTE_NORMAL, nullptr);
}

void create_job() {
    job = CreateJobObjectA(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
    limits.BasicLimitInformation.ActiveProcessLimit = DWORD(MAX_PROCESSES);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
}

}  // namespace

std::string start_command(char** words) {
    std::string line;
    for (char** word = words; *word; word++) line += windows_word(*word) + " ";

    STARTUPINFOA start = {};
    start.cb = sizeof(start);
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = open_inheritable("NUL", GENERIC_READ, OPEN_EXISTING);
    start.hStdOutput = start.hStdError =
        open_inheritable(OUTPUT_FILE, GENERIC_WRITE, CREATE_ALWAYS);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // a crash must open no dialog
    if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr,
                        nullptr, &start, &child)) {
        return "unstarted " + std::string(words[0]) + ": error " + std::to_string(GetLastError());
    }
    create_job();
    AssignProcessToJobObject(job, child.hProcess);
    ResumeThread(child.hThread);
    return "";
}

std::string poll_command() {
    if (WaitForSingleObject(child.hProcess, 0) == WAIT_OBJECT_0) {
        DWORD code = 0;
        GetExitCodeProcess(child.hProcess, &code);
        const DWORD first_exception = 0x80000000;
        if (code < first_exception) return "exit " + std::to_string(code);
        return "crash it ended with an exception. The usual cause is an index far outside its "
               "array.";
    }
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION use = {};
    QueryInformationJobObject(job, JobObjectExtendedLimitInformation, &use, sizeof(use), nullptr);
    return use.PeakJobMemoryUsed > MAX_MEMORY_BYTES ? "memory" : "";
}

double clock_rate() {
    return 1;
}

void end_all_processes() {
    if (!job) return;
    TerminateJobObject(job, 1);
    WaitForSingleObject(child.hProcess, INFINITE);
}

#endif
