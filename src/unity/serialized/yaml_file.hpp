#pragma once

#include "unity/serialized/serialized_file.hpp"

namespace wavereel::unity {

/// Both take text with line feeds and no byte-order mark, and throw InputError, which blames `name`.
SerializedFile parseYamlObjects(std::string_view text, const std::string& name);
Value parseYamlMap(std::string_view text, const std::string& name);

}  // namespace wavereel::unity
