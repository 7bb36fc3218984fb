#pragma once

#include <string>

namespace wavereel {

/// Differs between any two builds whose code differs: the linker's build ID, in hexadecimal.
const std::string& buildId();

}  // namespace wavereel
