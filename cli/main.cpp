#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <new>

#include "archive.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "file_size_limit.hpp"
#include "interrupts.hpp"
#include "restart.hpp"

namespace wavereel {
namespace {

/// Each sound file stays open for the whole run, and a film may have more than the usual soft limit of 1,024.
void allowManyOpenFiles() {
    rlimit files{};
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

int statusOf(int argc, const char* const* argv) {
    try {
        const int status = runCommandLine(argc, argv);
        flushOutput();
        return status;
    } catch (const InputError& failure) {
        for (const Diagnostic& diagnostic : failure.diagnostics()) printDiagnostic(diagnostic);
        return exit_status::badInput;
    } catch (const std::bad_alloc&) {
        printDiagnostic({.message = "out of memory"});
    } catch (const std::exception& failure) {
        printDiagnostic({.message = failure.what()});
    }
    return exit_status::machineFailed;
}

}  // namespace
}  // namespace wavereel

int main(int argc, char** argv) {
    wavereel::Restart::noteStart();
    wavereel::reportFileSizeLimit();
    wavereel::allowManyOpenFiles();
    wavereel::useArchiveFiles();
    const int status = wavereel::statusOf(argc, argv);
    std::fflush(nullptr);
    wavereel::dieIfInterrupted();
    // Every file is closed by now, and the system frees the rest far faster than a graphics driver does.
    _exit(status);
}
