// Reads the input as an FBX, STL and PLY file.

#include "read_model.hpp"

void fuzz(std::string_view input) {
    for (const char* name : {"fuzz.fbx", "fuzz.stl", "fuzz.ply"}) allowRefusal([&] { readModelAs(name, input); });
}
