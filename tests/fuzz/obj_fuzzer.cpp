#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "assets/obj/mtl_parser.hpp"
#include "assets/obj/obj_parser.hpp"

// Reads the input as an OBJ file and as an MTL file. It opens no file, whatever the input names.

namespace {

void checkMesh(const wavereel::Mesh& mesh) {
    if (mesh.normals.size() != mesh.positions.size() || mesh.indices.size() % 3 != 0) std::abort();
    for (const uint32_t index : mesh.indices) {
        if (index >= mesh.positions.size()) std::abort();
    }
    for (const glm::vec3& normal : mesh.normals) {
        if (!(std::abs(glm::length(normal) - 1) < 1e-3f)) std::abort();
    }
}

void readAsObj(std::string_view text, wavereel::Diagnostics& diagnostics) {
    const size_t blockBytes = text.size() % 8 == 0 ? text.size() / 3 : text.size();  // Threads are slow to start.
    const wavereel::ObjFile obj = wavereel::parseObj(text, "fuzz.obj", diagnostics, blockBytes);
    const std::vector<wavereel::FaceRange> faces{{0, static_cast<uint32_t>(obj.polygons.faceCount())}};
    checkMesh(wavereel::meshesOf(obj.polygons, {&faces, 1}).front());
}

void readAsMtl(std::string_view text, wavereel::Diagnostics& diagnostics) {
    wavereel::parseMtl(text, "fuzz.mtl", diagnostics);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    for (const auto read : {readAsObj, readAsMtl}) {
        try {
            wavereel::Diagnostics diagnostics;
            read({reinterpret_cast<const char*>(data), size}, diagnostics);
        } catch (const wavereel::InputError&) {
            // A refusal is a right answer.
        }
    }
    return 0;
}
