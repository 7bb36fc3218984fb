#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "assets/file_signature.hpp"
#include "assets/obj/mtl_parser.hpp"
#include "assets/obj/obj_parser.hpp"
#include "assets/reading/model_formats.hpp"
#include "assets/reading/opacity.hpp"
#include "assets/reading/statements.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

/// A `#` may start a comment or belong to the name, and only the files that exist can tell which.
std::string fileNameIn(std::string_view rest, const SourceLocation& where, ModelFiles& files) {
    std::string whole(withoutQuotes(rest));
    std::string uncommented(withoutQuotes(withoutComment(rest)));
    return whole == uncommented || files.find(whole, where) ? whole : uncommented;
}

/// Splits "a.mtl my b.mtl" after each extension.
std::vector<std::string> libraryNamesIn(std::string_view list) {
    std::vector<std::string> names;
    const std::string lower = lowercase(list);
    for (size_t start = 0, end = 1; end <= list.size(); ++end) {
        const std::string_view name = std::string_view(lower).substr(start, end - start);
        const bool complete = name.ends_with(".mtl") || name.ends_with(".mtl\"");
        if (end == list.size() || (complete && (list[end] == ' ' || list[end] == '\t'))) {
            names.emplace_back(withoutQuotes(trimmed(list.substr(start, end - start))));
            start = end;
        }
    }
    return names;
}

/// The materials of all the libraries that an OBJ file names.
class MaterialLibraries {
public:
    MaterialLibraries(const std::vector<ObjReference>& references, ModelFiles& files) : files_(files) {
        for (const ObjReference& reference : references) {
            const SourceLocation where{files.where().file, reference.line};
            const std::string list = fileNameIn(reference.name, where, files);
            for (const std::string& name : files.find(list, where) ? std::vector{list} : libraryNamesIn(list)) {
                if (namesRead_.insert(name).second) read(name, where);
            }
        }
        complete_ = !references.empty() && files.record().missing.all().empty();
        for (MtlMaterial& material : materials_) byName_.emplace(material.name, &material);
        for (MtlMaterial& material : materials_) byName_.emplace(plainName(material.name), &material);
    }

    /// Null for a material that no library has.
    MtlMaterial* find(const ObjReference& use) {
        auto found = byName_.find(use.name);
        if (found == byName_.end()) found = byName_.find(plainName(use.name));
        if (found != byName_.end()) return found->second;
        warnOfUnknown(use);
        return nullptr;
    }

private:
    static std::string plainName(std::string_view name) { return lowercase(withoutQuotes(withoutComment(name))); }

    void read(const std::string& name, const SourceLocation& where) {
        const std::optional<std::filesystem::path> path = files_.find(name, where);
        std::string text;
        try {
            if (!path) throw InputError(fmt::format("cannot find the material library \"{}\"", printable(name)));
            text = files_.read(*path);
            if (const auto kind = foreignKindOf(text); kind && !text.empty()) {
                throw InputError(
                    fmt::format("cannot read the material library \"{}\": it is {}", path->string(), *kind));
            }
        } catch (const InputError& error) {
            files_.record().missing.warning(where, error.diagnostics().front().message);
            return;
        }
        for (MtlMaterial& material : parseMtl(text, path->string(), files_.record().diagnostics)) {
            materials_.push_back(std::move(material));
        }
    }

    void warnOfUnknown(const ObjReference& use) {
        constexpr size_t mostWarnings = 10;
        const bool meansNone = use.name.empty() || use.name == "(null)" || use.name == "None";
        if (!complete_ || meansNone || unknown_.size() == mostWarnings || !unknown_.insert(use.name).second) return;
        std::vector<std::string> names;
        names.reserve(materials_.size());
        for (const MtlMaterial& material : materials_) names.push_back(material.name);
        files_.record().diagnostics.warning({files_.where().file, use.line},
                                            fmt::format("no library has the material \"{}\", so it is white{}",
                                                        printable(use.name), closestHint(use.name, names)));
    }

    ModelFiles& files_;
    std::vector<MtlMaterial> materials_;
    std::map<std::string, MtlMaterial*> byName_;
    std::set<std::string> namesRead_;
    std::set<std::string> unknown_;
    bool complete_ = false;  ///< There are libraries, and none is missing.
};

/// The faces of each material, in the order of first use.
struct FacesByMaterial {
    std::vector<MtlMaterial*> materials;
    std::vector<std::vector<FaceRange>> faces;
};

FacesByMaterial groupFaces(const ObjFile& obj, MaterialLibraries& libraries) {
    FacesByMaterial groups;
    std::map<const MtlMaterial*, size_t> indices;
    const std::vector<ObjReference>& changes = obj.materialChanges;
    for (size_t i = 0; i <= changes.size(); ++i) {
        const FaceRange range{
            i > 0 ? changes[i - 1].firstFace : 0,
            i < changes.size() ? changes[i].firstFace : static_cast<uint32_t>(obj.polygons.faceCount())};
        if (range.begin == range.end) continue;
        MtlMaterial* material = i > 0 ? libraries.find(changes[i - 1]) : nullptr;
        const auto [entry, isNew] = indices.try_emplace(material, groups.materials.size());
        if (isNew) {
            groups.materials.push_back(material);
            groups.faces.emplace_back();
        }
        groups.faces[entry->second].push_back(range);
    }
    return groups;
}

/// The `g` groups that have faces, as nodes in the order of first use.
struct ObjNodes {
    std::vector<ModelNode> nodes;
    std::map<uint32_t, size_t> nodeFrom;  ///< By the first face of each run.
};

ObjNodes nodesOf(const ObjFile& obj) {
    std::map<uint32_t, std::string_view> nameFrom{{0, {}}};
    for (const ObjReference& group : obj.groupNames) nameFrom[group.firstFace] = group.name;
    nameFrom.erase(obj.polygons.faceCount());
    ObjNodes result;
    std::map<std::string_view, size_t> indices;
    for (const auto& [firstFace, name] : nameFrom) {
        const auto [entry, isNew] = indices.try_emplace(name.empty() ? "default" : name, result.nodes.size());
        if (isNew) result.nodes.push_back({.name = std::string(entry->first), .hasMesh = true});
        result.nodeFrom[firstFace] = entry->second;
    }
    return result;
}

/// The faces that a node has of one material.
struct ObjSubmesh {
    size_t node = 0;
    int material = 0;
    std::vector<FaceRange> faces;
};

/// In the order of first use.
std::vector<ObjSubmesh> submeshesOf(const FacesByMaterial& groups, const ObjNodes& nodes) {
    std::map<std::pair<size_t, int>, std::vector<FaceRange>> faces;
    for (int material = 0; material < std::ssize(groups.faces); ++material) {
        for (FaceRange range : groups.faces[material]) {
            for (auto next = nodes.nodeFrom.upper_bound(range.begin); range.begin < range.end;) {
                const size_t node = std::prev(next)->second;
                const uint32_t end = next == nodes.nodeFrom.end() ? range.end : std::min(range.end, (next++)->first);
                faces[{node, material}].push_back({std::exchange(range.begin, end), end});
            }
        }
    }
    if (std::ssize(faces) > limits::copies) {
        throw InputError(
            fmt::format("the file's groups have {} sub-meshes, and the limit is {}", faces.size(), limits::copies));
    }
    std::vector<ObjSubmesh> submeshes;
    submeshes.reserve(faces.size());
    for (auto& [key, ranges] : faces) submeshes.push_back({key.first, key.second, std::move(ranges)});
    std::ranges::sort(submeshes, {}, [](const ObjSubmesh& each) { return each.faces.front().begin; });
    return submeshes;
}

void applyEmission(ModelMaterial& material, const MtlMaterial& source) {
    const MtlMap& map = source.emissionMap;
    if (!map.name.empty() && !map.sampling.texture) return;  // All of it would glow, not just its windows.
    material.pbr.emissionIntensity = std::max({source.emission.r, source.emission.g, source.emission.b, 1.0f});
    material.pbr.emission = {source.emission / material.pbr.emissionIntensity, 1};
    material.pbr.emissionMap = map.sampling;
}

std::vector<ModelMaterial> loadMtlMaterials(const std::vector<MtlMaterial*>& used, ModelFiles& files) {
    std::vector<ImageSource> sources;
    for (MtlMaterial* material : used) {
        if (material == nullptr) continue;
        for (MtlMap* map : {&material->colorMap, &material->opacityMap, &material->emissionMap}) {
            if (map->name.empty()) continue;
            sources.push_back({fileNameIn(map->name, map->where, files), map->where, {}, &map->sampling.texture});
        }
    }
    files.loadTextures(sources);

    std::vector<ModelMaterial> materials(used.size());
    for (size_t i = 0; i < used.size(); ++i) {
        if (used[i] == nullptr) continue;
        materials[i] = {.name = used[i]->name, .color = used[i]->color, .colorMap = used[i]->colorMap.sampling};
        materials[i].colorMapName = withoutQuotes(used[i]->colorMap.name);
        applyOpacity(materials[i], used[i]->opacityMap.sampling);
        applyEmission(materials[i], *used[i]);
    }
    return materials;
}

}  // namespace

Model loadObj(std::string_view text, ModelFiles& files) {
    const ObjFile obj = parseObj(text, files.where().file, files.record().diagnostics);
    MaterialLibraries libraries(obj.libraries, files);
    const FacesByMaterial groups = groupFaces(obj, libraries);

    Model model{.materials = loadMtlMaterials(groups.materials, files), .origin = obj.origin * glm::vec3(-1, 1, 1)};
    std::vector<Mesh> meshes = meshesOf(obj.polygons, groups.faces);
    for (size_t i = 0; i < meshes.size(); ++i) {
        if (meshes[i].indices.empty()) continue;
        model.bounds.add(meshes[i].bounds);
        model.parts.push_back({std::make_shared<const Mesh>(std::move(meshes[i])), static_cast<int>(i)});
    }
    if (model.parts.empty()) throw InputError("the file has no faces with any area");
    model.meshNames = meshNamesOf(nodesOf(obj).nodes);
    return model;
}

ModelTree loadObjTree(std::string_view text, ModelFiles& files) {
    const ObjFile obj = parseObj(text, files.where().file, files.record().diagnostics);
    MaterialLibraries libraries(obj.libraries, files);
    const FacesByMaterial groups = groupFaces(obj, libraries);
    const ObjNodes nodes = nodesOf(obj);
    const std::vector<ObjSubmesh> submeshes = submeshesOf(groups, nodes);

    std::vector<std::vector<FaceRange>> faces(submeshes.size());
    std::ranges::transform(submeshes, faces.begin(), &ObjSubmesh::faces);
    std::vector<Mesh> meshes = meshesOf(obj.polygons, faces);
    std::vector<std::vector<ModelPart>> parts(nodes.nodes.size());
    for (size_t i = 0; i < meshes.size(); ++i)
        parts[submeshes[i].node].push_back({std::make_shared<const Mesh>(std::move(meshes[i])), submeshes[i].material});

    ModelTree tree{.materials = loadMtlMaterials(groups.materials, files)};
    for (size_t node = 0; node < parts.size(); ++node)
        addMeshNode(tree, nodes.nodes[node].name, std::exchange(parts[node], {}), obj.origin * glm::vec3(-1, 1, 1));
    return tree;
}

}  // namespace wavereel
