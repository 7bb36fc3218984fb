#pragma once

#include <string>
#include <string_view>

namespace wavereel::unity {

/// With U+FFFD for each byte that is not UTF-8, and for each control character but tabs and line ends.
std::string printable(std::string_view text);

/// Makes YAML of what only Unity reads: an empty key, a value that needs quotes and has none, an escaped surrogate
/// pair, an unknown escape, and all that `printable` replaces. Each line keeps its number.
std::string repairedYaml(std::string_view text);

}  // namespace wavereel::unity
