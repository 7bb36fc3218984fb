#pragma once

#include "assets/model_reader.hpp"
#include "fuzzer.hpp"

/// Reads and poses a model in the format that `name` says. It opens no file, whatever the bytes name.
inline void readModelAs(const char* name, std::string_view bytes) {
    wavereel::InputFiles inputs{wavereel::ReadScope(std::span<const std::filesystem::path>())};
    wavereel::ModelFiles files(name, inputs, [](std::string_view, const std::string&) { return nullptr; });
    const wavereel::Model model = wavereel::readModel(bytes, files);
    require(static_cast<int64_t>(model.triangleCount()) <= wavereel::countModelTriangles(bytes, files));
    for (const wavereel::ModelPart& part : model.parts) {
        for (const uint32_t index : part.mesh->indices) {
            require(index < part.mesh->positions.size() && index < part.mesh->normals.size());
        }
    }
    wavereel::clipBounds(model, wavereel::defaultClips(model));

    const wavereel::ModelTree tree = wavereel::readModelTree(bytes, files);
    if (tree.nodeWithMesh.empty()) return;
    const wavereel::Model node =
        modelOf(tree, {.node = tree.nodeWithMesh.begin()->first, .smoothingDegrees = 30, .swapsUvs = true}, true);
    wavereel::clipBounds(node, wavereel::defaultClips(node));
}
