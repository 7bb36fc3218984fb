#include "scene/importing/conversion.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "scene/importing/json_values.hpp"
#include "scene/importing/transforms.hpp"

namespace wavereel::importing {
namespace {

double queueOf(const ImportedMaterial& material) {
    const Json* own = material.keys.find("queue");
    return own != nullptr ? own->number : material.shader->drawn().queue;
}

void showSprite(ImportedMaterial& material, const SpriteUse& sprite, MaterialReader& reader, unity::Project& project) {
    material.name = sprite.image.stem();
    if (const shaderlab::Property* main = material.shader->findProperty("_MainTex")) {
        std::optional<Json> image = reader.texture({{project.guidOf(sprite.image), 1}, sprite.image}, *main, material);
        if (image) setProperty(material.keys, main->name, std::move(*image));
    }
}

void drawLater(ImportedMaterial& material, int64_t queues) {
    const double queue = queueOf(material) + static_cast<double>(queues);
    material.keys = shaderKeysOf(material);
    put(material.keys, "queue", numberJson(std::clamp(queue, 0.0, 5000.0)));
}

}  // namespace

Conversion::Conversion(const std::filesystem::path& file, AssetFiles& assetFiles, UniqueNames& objectNames,
                       UniqueNames& materialNames)
    : files(assetFiles),
      hierarchy(file, files),
      animation(hierarchy, files, leftOut),
      materials(files),
      layers(files.context().project, objectNames),
      objectNames_(objectNames),
      materialNames_(materialNames) {}

Json& Conversion::objectOf(const Node& node) {
    std::vector<const Node*> line;
    for (const Node* each = &node; each != nullptr && !objects_.contains(each); each = each->parent)
        line.push_back(each);
    for (const Node* each : line | std::views::reverse) {
        Json entry = objectJson();
        entry.key = objectNames_.take(each->name);
        if (each->parent != nullptr) put(entry, "parent", textJson(objects_.at(each->parent).key));
        putTransform(entry, *each, animation, true);
        objects_.emplace(each, std::move(entry));
    }
    return objects_.at(&node);
}

const Json* Conversion::meshOf(const Node& node) const {
    const auto found = objects_.find(&node);
    return found == objects_.end() ? nullptr : found->second.find("mesh");
}

Json Conversion::placedAt(const Node& node, const Part& component) {
    Json entry = objectJson();
    const bool isObject = objects_.contains(&node);
    if (isObject || node.parent != nullptr)
        put(entry, "parent", textJson(objectOf(isObject ? node : *node.parent).key));
    if (!isObject) putTransform(entry, node, animation, false);
    blame(entry, hierarchy.parts().whereIs(component));
    leftOut.use(&component);
    return entry;
}

const ImportedMaterial& Conversion::materialOf(const Asset& material, const Node* animated, const SpriteUse& sprite) {
    Asset identity = material;
    if (!identity.file.empty()) identity.reference.guid.clear();
    const std::tuple key(identity, animated, sprite);
    if (const auto known = materials_.find(key); known != materials_.end()) return known->second;
    ImportedMaterial imported = materials.read(material, animated, animated != nullptr ? &animation : nullptr);
    if (!sprite.image.empty()) showSprite(imported, sprite, materials, files.context().project);
    if (sprite.queuesLater != 0) drawLater(imported, sprite.queuesLater);
    imported.name = materialNames_.take(animated != nullptr ? fmt::format("{} of {}", imported.name, animated->name)
                                                            : imported.name);
    hasLateQueue = hasLateQueue || queueOf(imported) > 2500;
    showTexturesOf(imported);
    return materials_.emplace(key, std::move(imported)).first->second;
}

void Conversion::attempt(const Part& component, const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& failure) {
        for (const Diagnostic& each : failure.diagnostics()) {
            each.where.file.empty() ? report(each.severity, component, each.message) : files.context().report(each);
        }
    }
}

void Conversion::report(Severity severity, const Part& component, std::string_view message) {
    if (severity != Severity::Note && !reported_.emplace(message).second) return;
    const Node* node = hierarchy.nodeOf(&component);
    files.context().report(
        {severity, hierarchy.parts().whereIs(component),
         fmt::format("{}: {}", node != nullptr ? jsonString(node->name) : component.type(), message)});
}

void Conversion::dropUsualLayer(Json& entry) const {
    std::erase_if(entry.items,
                  [&](const Json& member) { return member.key == "layer" && !layers.isWritten(member.text); });
}

Json Conversion::takeObjects() {
    constexpr std::string_view first[] = {"mesh", "material"};
    Json map = objectJson();
    for (const Node& node : hierarchy.nodes()) {
        const auto found = objects_.find(&node);
        if (found == objects_.end()) continue;
        Json& entry = map.items.emplace_back(std::move(found->second));
        dropUsualLayer(entry);
        std::ranges::stable_sort(entry.items, {},
                                 [&](const Json& member) { return std::ranges::find(first, member.key); });
        blame(entry, hierarchy.parts().whereIs(*node.object));
    }
    if (const std::string& name = layers.emptyName(); !name.empty())
        put(put(map, name, objectJson()), "layer", textJson(name));
    return map;
}

Json Conversion::takeMaterials() {
    Json map = objectJson();
    for (auto& [key, material] : materials_) put(map, material.name, std::move(material.keys));
    std::ranges::sort(map.items, {}, &Json::key);
    return map;
}

void Conversion::noteLeftOut(const std::filesystem::path& file) {
    animation.finish(leftOut);
    const std::string lines = leftOut.describe(hierarchy);
    if (!lines.empty())
        files.context().diagnostics.note({file}, "scripts are not run, and these are left out:" + lines);
}

}  // namespace wavereel::importing
