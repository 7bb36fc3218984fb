// Reads the input as an OBJ file and as an MTL file. It opens no file, whatever the input names.

#include <cmath>

#include "assets/obj/mtl_parser.hpp"
#include "assets/obj/obj_parser.hpp"
#include "read_model.hpp"

namespace {

using namespace wavereel;

void checkMesh(const Mesh& mesh) {
    require(mesh.normals.size() == mesh.positions.size() && mesh.indices.size() % 3 == 0);
    for (const uint32_t index : mesh.indices) require(index < mesh.positions.size());
    for (const glm::vec3& normal : mesh.normals) require(std::abs(glm::length(normal) - 1) < 1e-3f);
}

void readObj(std::string_view text, Diagnostics& diagnostics) {
    const size_t blockBytes = text.size() % 8 == 0 ? text.size() / 3 : text.size();  // Threads are slow to start.
    const ObjFile obj = parseObj(text, "fuzz.obj", diagnostics, blockBytes);
    const std::vector<FaceRange> faces{{0, static_cast<uint32_t>(obj.polygons.faceCount())}};
    checkMesh(meshesOf(obj.polygons, {&faces, 1}).front());
}

}  // namespace

void fuzz(std::string_view input) {
    Diagnostics diagnostics;
    allowRefusal([&] { readObj(input, diagnostics); });
    allowRefusal([&] { readModelAs("fuzz.obj", input); });
    parseMtl(input, "fuzz.mtl", diagnostics);
}
