#pragma once

#include <string>
#include <string_view>

namespace wavereel {

/// As RFC 4648 has it, with padding. Throws InputError from 1.5 GiB.
std::string encodeBase64(std::string_view bytes);

}  // namespace wavereel
