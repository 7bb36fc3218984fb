#include <cstdint>
#include <cstdlib>

#include "assets/model_reader.hpp"

// Reads the input as an FBX, STL and PLY file. It opens no file, whatever the input names.

namespace {

void readAs(const char* name, std::string_view bytes) {
    wavereel::InputFiles inputs{wavereel::ReadScope(std::span<const std::filesystem::path>())};
    wavereel::ModelFiles files(name, inputs, [](std::string_view, const std::string&) { return nullptr; });
    const wavereel::Model model = wavereel::readModel(bytes, files);
    if (static_cast<int64_t>(model.triangleCount()) > wavereel::countModelTriangles(bytes, files)) std::abort();
    for (const wavereel::ModelPart& part : model.parts) {
        for (const uint32_t index : part.mesh->indices) {
            if (index >= part.mesh->positions.size() || index >= part.mesh->normals.size()) std::abort();
        }
    }
    wavereel::clipBounds(model, wavereel::defaultClips(model));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    for (const char* name : {"fuzz.fbx", "fuzz.stl", "fuzz.ply"}) {
        try {
            readAs(name, {reinterpret_cast<const char*>(data), size});
        } catch (const wavereel::InputError&) {
            // A refusal is a right answer.
        }
    }
    return 0;
}
