#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace wavereel {

/// Results go to standard output. These throw MachineError.
void printOutput(std::string_view bytes);
void flushOutput();

/// Messages go to standard error, and a failure to write one is no reason to stop.
void printMessage(std::string_view text);
void printDiagnostic(const Diagnostic& diagnostic);

/// "1 frame", "2 frames"
std::string counted(int64_t count, std::string_view noun);

/// "0.25 s", "42 s", "3:07", "2:03:07"
std::string durationText(double seconds);

}  // namespace wavereel
