#include "interrupts.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace wavereel {
namespace {

constexpr unsigned secondsToStop = 3;

std::atomic<int> caughtSignal = 0;

void onSignal(int number) {
    int none = 0;
    if (!caughtSignal.compare_exchange_strong(none, number)) dieIfInterrupted();
    alarm(secondsToStop);
}

}  // namespace

void catchInterrupts() {
    for (const int number : {SIGINT, SIGTERM, SIGALRM}) std::signal(number, onSignal);
    if (std::signal(SIGHUP, onSignal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
}

bool interrupted() {
    return caughtSignal != 0;
}

int interruptingSignal() {
    return caughtSignal;
}

void dieIfInterrupted() {
    const int number = caughtSignal;
    if (number == 0) return;
    std::signal(number, SIG_DFL);
    std::raise(number);
    // Reached inside the signal's own handler, and by a container's first process, which is immune to it.
    _exit(128 + number);
}

}  // namespace wavereel
