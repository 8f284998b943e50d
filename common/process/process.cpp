#include "ocia_process.h"

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <csignal>
#include <cstring>
#include <sstream>

#include "ocia.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace {

Outcome mishap(const std::string& what) {
    return {EXIT_FAILED, what, ""};
}

Outcome not_started(const std::string& path, int error) {
    return mishap("could not be started (" + path + ": " + strerror(error) + ")");
}

std::vector<char*> as_argv(std::vector<std::string>& words) {
    std::vector<char*> argv(words.size() + 1, nullptr);
    for (size_t i = 0; i < words.size(); i++) argv[i] = words[i].data();
    return argv;
}

#ifdef _WIN32

// Windows joins the words into one line. Backslashes count as escapes only before a quote.
std::string in_quotes(const std::string& word) {
    std::string text = "\"";
    size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + "\"";
}

Outcome start_and_wait(std::vector<std::string> words, FILE* log) {
    const std::string path = words[0] + ".exe";
    for (std::string& word : words) word = in_quotes(word);
    const int own_stdout = _dup(1), own_stderr = _dup(2);
    if (log) {
        _dup2(_fileno(log), 1);
        _dup2(_fileno(log), 2);
    }
    const int code = int(_spawnv(_P_WAIT, path.c_str(), as_argv(words).data()));
    const int error = errno;
    _dup2(own_stdout, 1);
    _dup2(own_stderr, 2);
    _close(own_stdout);
    _close(own_stderr);
    if (code == -1) return not_started(path, error);
    return code < 0 ? mishap("crashed") : Outcome{code, "", ""};
}

#else

Outcome start_and_wait(std::vector<std::string> words, FILE* log) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (log) {
        posix_spawn_file_actions_adddup2(&actions, fileno(log), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(log), STDERR_FILENO);
    }
    pid_t child = 0;
    const int error =
        posix_spawn(&child, words[0].c_str(), &actions, nullptr, as_argv(words).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error) return not_started(words[0], error);

    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) fail("cannot wait for %s: %s", words[0].c_str(), strerror(errno));
    }
    if (WIFEXITED(status)) return {WEXITSTATUS(status), "", ""};
    const int signal = WTERMSIG(status);
    // Neither Ctrl-C nor `| head` is the program's fault.
    if (signal == SIGINT || (signal == SIGPIPE && !log)) raise(signal);
    return mishap("crashed with signal " + std::to_string(signal) + " (" + strsignal(signal) + ")");
}

#endif

std::string read_from_start(FILE* file) {
    rewind(file);
    std::string text;
    char piece[4096];
    while (const size_t size = fread(piece, 1, sizeof(piece), file)) text.append(piece, size);
    return text;
}

}  // namespace

Outcome run_program(const std::string& path, const std::vector<std::string>& arguments,
                    Output output) {
    std::vector<std::string> words = arguments;
    words.insert(words.begin(), path);
    fflush(stdout);
    if (output == Output::SHOW) return start_and_wait(words, nullptr);

    // A file and not a pipe, which a process that the program leaves behind could hold open.
    FILE* log = tmpfile();
    if (!log) fail("cannot make a temporary file: %s", strerror(errno));
    Outcome outcome = start_and_wait(words, log);
    outcome.output = read_from_start(log);
    fclose(log);
    return outcome;
}

std::vector<std::string> split_lines(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        if (!line.empty() && line.back() == '\r') line.pop_back();
        lines.push_back(line);
    }
    return lines;
}

void print_indented(const std::string& text) {
    for (const std::string& line : split_lines(text)) printf("    %s\n", line.c_str());
}
