#include "assets/fbx/trial_run.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "core/error.hpp"

namespace wavereel {
namespace {

[[noreturn]] void runAsChild(const std::function<void()>& work, int cpuSeconds) noexcept {
    close(STDERR_FILENO);
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit cpu{static_cast<rlim_t>(cpuSeconds), static_cast<rlim_t>(cpuSeconds)};
    setrlimit(RLIMIT_CPU, &cpu);
    work();
    _exit(0);
}

}  // namespace

bool survivesTrialRun(const std::function<void()>& work, int cpuSeconds) {
    const pid_t child = fork();
    if (child < 0) throw MachineError("cannot start a process: " + std::generic_category().message(errno));
    if (child == 0) runAsChild(work, cpuSeconds);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace wavereel
