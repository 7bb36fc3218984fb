// Reads the input as a glTF or GLB file. tinygltf parses it, but trusts its indices, offsets and counts.

#include "read_model.hpp"

void fuzz(std::string_view input) {
    readModelAs("fuzz.gltf", input);
}
