// Reads the input as a file of Unity's that holds meshes.

#include "read_model.hpp"

void fuzz(std::string_view input) {
    readModelAs("fuzz.asset", input);
}
