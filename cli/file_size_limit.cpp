#include "file_size_limit.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>

#include "commands.hpp"

namespace wavereel {
namespace {

std::atomic<bool> limitWasMet = false;

/// The write then fails, and is reported like a full disk.
void noteLimit(int /*signal*/) {
    limitWasMet = true;
}

/// Newer versions of lavapipe keep their memory in a file, and go on to use it when it could not grow.
void explainBusError(int signal) {
    if (!limitWasMet) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        return;
    }
    constexpr std::string_view message =
        "error: the Vulkan driver keeps its memory in a file, which met the limit on file sizes; raise `ulimit -f`\n";
    static std::atomic_flag reported;
    while (reported.test_and_set()) pause();  // Each of the driver's threads may come here.
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(exit_status::machineFailed);
}

}  // namespace

void reportFileSizeLimit() {
    std::signal(SIGXFSZ, noteLimit);
    std::signal(SIGBUS, explainBusError);
}

}  // namespace wavereel
