#pragma once

#include "unity/serialized/serialized_file.hpp"

namespace wavereel::unity {

/// Whether the bytes start as a binary file of any version does.
bool isBinaryFile(std::string_view bytes);

/// Throws InputError, with no location.
SerializedFile parseBinaryObjects(std::string_view bytes);

}  // namespace wavereel::unity
