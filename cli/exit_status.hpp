#pragma once

/// What the program's exit status means. A signal gives 128 + its number.
namespace wavereel::exit_status {

constexpr int done = 0;
constexpr int badInput = 2;
constexpr int machineFailed = 3;

}  // namespace wavereel::exit_status
