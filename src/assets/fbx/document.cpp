#include "assets/fbx/document.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/limits.hpp"

namespace wavereel {
namespace {

/// What uses an object may search its records and sources, so each use after the first counts them again.
constexpr int64_t mostFbxSharedEntries = 100'000'000;

/// Text files write `Model::Arm`, and binary ones `Arm`, two marker bytes and `Model`.
std::string_view fbxNameIn(std::string_view full, bool isBinary) {
    if (isBinary) return full.substr(0, full.find(std::string_view("\0\1", 2)));
    const size_t colons = full.find("::");
    return colons == std::string_view::npos ? full : full.substr(colons + 2);
}

/// Since FBX 2019.5 a file may choose a coarser tick, in which any common frame lasts a whole number.
double fbxTicksPerSecond(const FbxRecord& header) {
    constexpr int64_t oldTicks = 127;
    const FbxRecord& choice = header["OtherFlags"]["TCDefinition"];
    const bool isNew = header["FBXHeaderVersion"].integer() >= 1004 && choice.exists() && choice.integer() != oldTicks;
    return isNew ? 141'120'000 : 46'186'158'000;
}

const FbxRecord& fbxSettingsIn(const FbxFile& file) {
    return (file.isVersion6() ? file.root["Objects"] : file.root)["GlobalSettings"];
}

void connectFbxObjects(FbxObject& source, FbxObject& target, std::string_view property = {}) {
    target.sources.push_back({&source, property});
    source.targets.push_back({&target, property});
}

/// Version 6 connects textures to a node, and lists one for each face. A material takes that of its first face.
void giveTexturesToMaterials(const FbxObject& node, const std::map<const FbxObject*, FbxObject*>& changeable) {
    const std::vector<const FbxObject*> materials = node.sourcesOf("Material");
    const std::vector<const FbxObject*> textures = node.sourcesOf("Texture");
    if (textures.empty()) return;
    const std::vector<int32_t> slots = node.record["LayerElementMaterial"]["Materials"].array<int32_t>();
    for (const auto& [layer, property] : {std::pair("LayerElementTexture", "DiffuseColor"),
                                          {"LayerElementTransparentTextures", "TransparentColor"},
                                          {"LayerElementEmissiveTextures", "EmissiveColor"},
                                          {"LayerElementNormalMapTextures", "NormalMap"}}) {
        const std::vector<int32_t> ids = node.record[layer]["TextureId"].array<int32_t>();
        std::map<size_t, size_t> textureOfSlot;
        for (size_t face = 0; face < std::max(slots.size(), ids.size()) && !ids.empty(); ++face) {
            const auto at = [&](const std::vector<int32_t>& list) { return list[std::min(face, list.size() - 1)]; };
            textureOfSlot.try_emplace(slots.empty() ? 0 : at(slots), at(ids));
        }
        for (const auto& [slot, texture] : textureOfSlot) {
            if (slot < materials.size() && texture < textures.size())
                changeable.at(materials[slot])->sources.push_back({textures[texture], property});
        }
    }
}

}  // namespace

double FbxProperties::Values::number(size_t component, double fallback) const {
    const size_t index = first + component;
    const bool isStated = record != nullptr && index < record->values.size();
    return isStated && std::isfinite(record->number(index)) ? record->number(index) : fallback;
}

FbxProperties::FbxProperties(const FbxRecord& owner, const FbxProperties* defaults) : defaults_(defaults) {
    for (const FbxRecord& property : owner["Properties70"].children) own_[property.text()] = {&property, 4};
    for (const FbxRecord& property : owner["Properties60"].children) own_[property.text()] = {&property, 3};
}

FbxProperties::Values FbxProperties::find(std::string_view name) const {
    if (const auto found = own_.find(name); found != own_.end()) return found->second;
    return defaults_ == nullptr ? Values() : defaults_->find(name);
}

double FbxProperties::number(std::string_view name, double fallback) const {
    return find(name).number(0, fallback);
}

glm::dvec3 FbxProperties::vector(std::string_view name, double fallback) const {
    const Values values = find(name);
    return {values.number(0, fallback), values.number(1, fallback), values.number(2, fallback)};
}

std::string_view FbxProperties::text(std::string_view name) const {
    const Values values = find(name);
    return values.record == nullptr ? std::string_view() : values.record->text(values.first);
}

FbxProperties FbxProperties::renamed(std::string_view name, std::string_view newName) const {
    FbxProperties one;
    one.own_[newName] = find(name);
    return one;
}

int FbxProperties::choice(std::string_view name, int count, int fallback) const {
    const double chosen = number(name, fallback);
    return chosen >= 0 && chosen < count ? static_cast<int>(chosen) : 0;
}

std::vector<const FbxObject*> FbxObject::sourcesOf(std::string_view sourceType, std::string_view sourceSubtype) const {
    std::vector<const FbxObject*> found;
    for (const auto& [object, property] : sources) {
        if (property.empty() && object->type == sourceType &&
            (sourceSubtype.empty() || object->subtype == sourceSubtype))
            found.push_back(object);
    }
    return found;
}

const FbxObject* FbxObject::sourceAt(std::string_view property, std::string_view sourceType) const {
    for (const FbxConnection& source : sources) {
        if (source.property == property && source.object->type == sourceType) return source.object;
    }
    return nullptr;
}

FbxDocument::FbxDocument(std::string_view bytes)
    : file_(parseFbx(bytes)),
      settings_(fbxSettingsIn(file_)),
      secondsPerTick_(1 / fbxTicksPerSecond(file_.root["FBXHeaderExtension"])) {
    for (const FbxRecord& type : file_.root["Definitions"].children) {
        defaults_.try_emplace(type.text(), type["PropertyTemplate"]);
    }

    objects_.push_back({.record = file_.root});
    if (file_.isVersion6()) {
        readVersion6Objects();
    } else {
        readObjects();
    }

    FbxTally shared{"the records and connections of shared objects", mostFbxSharedEntries};
    for (const FbxObject& object : objects_) {
        if (object.targets.empty()) continue;
        shared.add((object.targets.size() - 1) * (object.record.children.size() + object.sources.size()));
    }
}

void FbxDocument::readObjects() {
    std::unordered_map<int64_t, FbxObject*> objectWithId{{0, &objects_.front()}};
    for (const FbxRecord& record : file_.root["Objects"].children) {
        objects_.push_back({.record = record,
                            .type = record.name,
                            .subtype = record.text(2),
                            .name = fbxNameIn(record.text(1), file_.isBinary),
                            .properties = FbxProperties(record, &defaults_[record.name])});
        if (record.integer() != 0) objectWithId[record.integer()] = &objects_.back();
    }

    for (const FbxRecord& connection : file_.root["Connections"].children) {
        const std::string_view kind = connection.text();
        const auto source = objectWithId.find(connection.integer(1));
        const auto target = objectWithId.find(connection.integer(2));
        if (!kind.starts_with('O') || source == objectWithId.end() || target == objectWithId.end()) continue;
        connectFbxObjects(*source->second, *target->second, kind == "OP" ? connection.text(3) : std::string_view());
    }
}

/// The node's record holds its mesh and the mesh's blend shapes, whose weights are among the node's properties.
FbxObject& FbxDocument::addVersion6Geometry(FbxObject& node, FbxTally& shapes) {
    const auto addSource = [&](FbxObject& target, const FbxRecord& record, std::string_view type,
                               std::string_view subtype) -> FbxObject& {
        objects_.push_back({.record = record, .type = type, .subtype = subtype, .name = node.name});
        connectFbxObjects(objects_.back(), target);
        return objects_.back();
    };
    FbxObject& geometry = addSource(node, node.record, "Geometry", "Mesh");
    for (const FbxRecord& shape : node.record.children) {
        if (shape.name != "Shape") continue;
        shapes.add(1);
        FbxObject& deformer = addSource(geometry, shape, "Deformer", "BlendShape");
        FbxObject& channel = addSource(deformer, shape, "Deformer", "BlendShapeChannel");
        channel.properties = node.properties.renamed(shape.text(), "DeformPercent");
        addSource(channel, shape, "Geometry", "Shape");
    }
    return geometry;
}

void FbxDocument::readVersion6Objects() {
    using namespace std::string_view_literals;
    std::unordered_map<std::string_view, FbxObject*> named{
        {file_.isBinary ? "Scene\0\1Model"sv : "Model::Scene"sv, &objects_.front()}};
    std::map<const FbxObject*, FbxObject*> geometryOf;
    std::map<const FbxObject*, FbxObject*> materials;
    FbxTally shapes{"the file's blend shapes", limits::copies};
    for (const FbxRecord& record : file_.root["Objects"].children) {
        FbxObject& object =
            objects_.emplace_back(FbxObject{.record = record,
                                            .type = record.name,
                                            .subtype = record.text(1),
                                            .name = fbxNameIn(record.text(), file_.isBinary),
                                            .properties = FbxProperties(record, &defaults_[record.name])});
        named.try_emplace(record.text(), &object);
        if (object.type == "Material") materials[&object] = &object;
        if (object.type != "Model" || !record["PolygonVertexIndex"].exists()) continue;
        geometryOf[&object] = &addVersion6Geometry(object, shapes);
    }

    for (const FbxRecord& connection : file_.root["Connections"].children) {
        const std::string_view kind = connection.text();
        const auto source = named.find(connection.text(1));
        const auto target = named.find(connection.text(2));
        if (!kind.starts_with('O') || source == named.end() || target == named.end()) continue;
        const auto geometry = source->second->type == "Deformer" ? geometryOf.find(target->second) : geometryOf.end();
        connectFbxObjects(*source->second, geometry != geometryOf.end() ? *geometry->second : *target->second,
                          kind == "OP" ? connection.text(3) : std::string_view());
    }
    for (const FbxObject& object : objects_) {
        if (geometryOf.contains(&object)) giveTexturesToMaterials(object, materials);
    }
}

}  // namespace wavereel
