#pragma once

// A seal is a text in a file that holds a note and a hash of all the file's other bytes. It goes into any format that
// keeps a text as it is, with no checksum over it.

#include <optional>
#include <string>
#include <string_view>

namespace wavereel {

/// The text to put in the file, still without the hash.
std::string openSeal(std::string_view note);

/// Writes the hash into the seal of a finished file.
std::string closeSeal(std::string file);

/// The note, if the hash is true.
std::optional<std::string> inspectSeal(std::string_view file);

/// The note in any part of a file that has the whole seal. The hash is not checked.
std::optional<std::string> peekSeal(std::string_view part);

}  // namespace wavereel
