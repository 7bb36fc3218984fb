#include "scene/importing/imported_model.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

using unity::Value;

ModelChoice choiceIn(const Value& importer, const ModelTree& tree) {
    constexpr int64_t calculated = 1;
    const Value& meshes = importer["meshes"];
    const Value& normals = importer["tangentSpace"];
    double scale = meshes["globalScale"].number(1);
    // Unity 4 had no such setting, and took a file's unit for a metre.
    if (!meshes["useFileScale"].flag(meshes.isEmpty())) scale /= tree.ownFromFile[1][1];
    ModelChoice choice{.scale = static_cast<float>(numberJson(scale > 0 ? scale : 1).number),
                       .swapsUvs = meshes["swapUVChannels"].flag(),
                       .bakesAxes = meshes["bakeAxisConversion"].flag()};
    if (normals["normalImportMode"].integer() == calculated)
        choice.smoothingDegrees = static_cast<float>(std::clamp(normals["normalSmoothAngle"].number(60), 0.0, 180.0));
    return choice;
}

}  // namespace

const ImportedModel& importedModel(const std::filesystem::path& file, Context& context) {
    if (const auto known = context.models.find(file); known != context.models.end()) return *known->second;
    if (!isModelFile(file)) {
        throw InputError(fmt::format(
            "cannot read the model \"{}\": {} files are not supported; export it as FBX, and use that in the scene",
            file.string(), file.extension().string()));
    }
    Diagnostics unheeded;  // Loading the scene tells of what matters to it.
    const auto tree =
        context.assets.modelTree(file, context.inputs, unheeded, MissingFiles::Warn, OwnMaterials::Replaced);
    const Value& importer = context.project.importSettings(file);
    ImportedModel model{tree, choiceIn(importer, *tree), ModelIds(importer), std::vector<int64_t>(tree->nodes.size())};
    for (int node = 0; node < std::ssize(tree->nodes); ++node) {
        if (tree->nodes[node].instances.empty()) continue;
        model.meshOfNode[node] = model.ids.ofAsset("Mesh", tree->nodes[node].name);
        model.nodeOfMesh[model.meshOfNode[node]] = node;
    }
    model.isCollapsed = std::ranges::count(tree->nodes, -1, &ModelNode::parent) == 1 &&
                        lowercase(file.extension().string()) != ".obj" &&
                        !importer["meshes"]["preserveHierarchy"].flag();
    return *(context.models[file] = std::make_shared<const ImportedModel>(std::move(model)));
}

}  // namespace wavereel::importing
