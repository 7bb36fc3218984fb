#pragma once

#include "scene/reading/reader.hpp"

namespace wavereel {

/// Reads and parses a JSON file, or imports a Unity scene, and records it in `context.inputs`. Throws InputError.
Json loadJson(const std::filesystem::path& path, const LoadContext& context);

/// Lays a document over the files that its `include` names, and those over theirs. `output` and the maps of named
/// entries are merged by key; any other key is replaced whole. Every value keeps its own file, for messages and paths.
/// Throws InputError if a file cannot be taken in, since much else would then seem to be wrong.
void mergeIncludes(Json& document, const LoadContext& context);

}  // namespace wavereel
