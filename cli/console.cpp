#include "console.hpp"

#include <cerrno>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

#include "core/atomic_file.hpp"

namespace wavereel {

void printOutput(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) throwWriteError("standard output", errno);
}

void flushOutput() {
    if (std::fflush(stdout) != 0) throwWriteError("standard output", errno);
}

void printMessage(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void printDiagnostic(const Diagnostic& diagnostic) {
    printMessage((diagnostic.where.file.empty() ? "wavereel: " : "") + toString(diagnostic) + '\n');
}

std::string counted(int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string durationText(double seconds) {
    if (seconds < 10) return fmt::format("{:.2f} s", seconds);
    const int64_t whole = std::llround(seconds);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace wavereel
