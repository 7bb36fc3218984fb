#include "restart.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "core/machine.hpp"
#include "core/text.hpp"
#include "core/unfinished_files.hpp"
#include "interrupts.hpp"
#include "packing.hpp"

namespace wavereel {
namespace {

/// Names the descriptor of a packed `Handover`.
constexpr const char* handoverVariable = "WAVEREEL_HANDOVER";

std::vector<char*> startEnvironment;

struct Handover {
    std::string state;
    std::vector<std::filesystem::path> unfinishedFiles;
    sigset_t blockedSignals{};
    std::array<char, 16> processName{};  ///< `exec` would leave it as "exe".
};

auto membersOf(Handover& it) {
    return std::tie(it.state, it.unfinishedFiles, it.blockedSignals, it.processName);
}

/// With the one that lists them, which is closed again.
std::vector<int> openDescriptors() {
    std::vector<int> descriptors;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
        descriptors.push_back(std::stoi(entry.path().filename()));
    }
    return descriptors;
}

[[noreturn]] void execWith(const Handover& handover) {
    std::vector<std::string> words = startingCommand();
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    const std::string bytes = packed(handover);
    const int descriptor = memfd_create("handover", 0);
    if (descriptor >= 0 && write(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes)) {
        std::string setting = fmt::format("{}={}", handoverVariable, descriptor);
        std::vector<char*> environment = startEnvironment;
        std::erase_if(environment, [](std::string_view each) { return takeField(each, '=') == handoverVariable; });
        environment.insert(environment.end(), {setting.data(), nullptr});
        // This very build, even if it has been replaced.
        execve("/proc/self/exe", arguments.data(), environment.data());
    }
    throw std::system_error(errno, std::generic_category());
}

void removeUnfinishedFiles(const Handover& handover) {
    for (const std::filesystem::path& file : handover.unfinishedFiles) unlink(file.c_str());
}

}  // namespace

void Restart::noteStart() {
    for (char** variable = environ; *variable != nullptr; ++variable) startEnvironment.push_back(*variable);
}

Restart::Restart() {
    const char* variable = std::getenv(handoverVariable);
    if (const std::optional<int> descriptor = numberFrom<int>(variable != nullptr ? variable : "")) {
        std::string bytes(std::max<off_t>(0, lseek(*descriptor, 0, SEEK_END)), '\0');
        bytes.resize(std::max<ssize_t>(0, pread(*descriptor, bytes.data(), bytes.size(), 0)));
        auto handover = unpacked<Handover>(bytes);
        close(*descriptor);
        removeUnfinishedFiles(handover);
        state_ = std::move(handover.state);
        prctl(PR_SET_NAME, handover.processName.data());
        pthread_sigmask(SIG_SETMASK, &handover.blockedSignals, nullptr);
    }
    inherited_ = openDescriptors();
    std::erase_if(inherited_, [](int descriptor) { return fcntl(descriptor, F_GETFD) != 0; });
}

std::string Restart::takeState() {
    return std::exchange(state_, {});
}

void Restart::again(const std::string& state) const {
    std::fflush(stdout);
    Handover handover{.state = state, .unfinishedFiles = abandonUnfinishedFiles()};
    prctl(PR_GET_NAME, handover.processName.data());

    // A signal that is blocked outlasts `exec`, and so waits until there is a handler again.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &handover.blockedSignals);
    try {
        // A driver need not have opened its device so.
        for (const int descriptor : openDescriptors()) {
            if (std::ranges::count(inherited_, descriptor) == 0) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        }
        if (interrupted()) std::raise(interruptingSignal());
        execWith(handover);
    } catch (const std::exception& failure) {
        printDiagnostic({.message = fmt::format("cannot go on after the timeout: {}", failure.what())});
    }
    removeUnfinishedFiles(handover);
    _exit(exit_status::machineFailed);
}

}  // namespace wavereel
