#include "assets/fbx/document.hpp"

#include <cmath>
#include <unordered_map>

namespace wavereel {
namespace {

/// A property's record starts with its name, type, label and flags.
constexpr size_t firstFbxPropertyValue = 4;

/// What uses an object may search its records and sources, so each use after the first counts them again.
constexpr int64_t mostFbxSharedEntries = 100'000'000;

double fbxPropertyNumber(const FbxRecord* property, size_t component, double fallback) {
    const size_t index = firstFbxPropertyValue + component;
    const bool isStated = property != nullptr && index < property->values.size();
    return isStated && std::isfinite(property->number(index)) ? property->number(index) : fallback;
}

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

}  // namespace

FbxProperties::FbxProperties(const FbxRecord& owner, const FbxProperties* defaults) : defaults_(defaults) {
    for (const FbxRecord& property : owner["Properties70"].children) own_[property.text()] = &property;
}

const FbxRecord* FbxProperties::find(std::string_view name) const {
    if (const auto found = own_.find(name); found != own_.end()) return found->second;
    return defaults_ == nullptr ? nullptr : defaults_->find(name);
}

double FbxProperties::number(std::string_view name, double fallback) const {
    return fbxPropertyNumber(find(name), 0, fallback);
}

glm::dvec3 FbxProperties::vector(std::string_view name, double fallback) const {
    const FbxRecord* property = find(name);
    return {fbxPropertyNumber(property, 0, fallback), fbxPropertyNumber(property, 1, fallback),
            fbxPropertyNumber(property, 2, fallback)};
}

std::string_view FbxProperties::text(std::string_view name) const {
    const FbxRecord* property = find(name);
    return property == nullptr ? std::string_view() : property->text(firstFbxPropertyValue);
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
      settings_(file_.root["GlobalSettings"]),
      secondsPerTick_(1 / fbxTicksPerSecond(file_.root["FBXHeaderExtension"])) {
    for (const FbxRecord& type : file_.root["Definitions"].children) {
        defaults_.try_emplace(type.text(), type["PropertyTemplate"]);
    }

    std::unordered_map<int64_t, FbxObject*> objectWithId{{0, &objects_.emplace_back(FbxObject{.record = file_.root})}};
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
        const std::string_view property = kind == "OP" ? connection.text(3) : std::string_view();
        target->second->sources.push_back({source->second, property});
        source->second->targets.push_back({target->second, property});
    }

    FbxTally shared{"the records and connections of shared objects", mostFbxSharedEntries};
    for (const FbxObject& object : objects_) {
        if (object.targets.empty()) continue;
        shared.add((object.targets.size() - 1) * (object.record.children.size() + object.sources.size()));
    }
}

}  // namespace wavereel
