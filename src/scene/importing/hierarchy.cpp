#include "scene/importing/hierarchy.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"

namespace wavereel::importing {
namespace {

/// What a lost instance's changes tell of it.
struct InstanceHints {
    std::string name;
    bool isHidden = false;
    bool isDrawn = false;
};

InstanceHints hintsOf(const Part& instance) {
    const std::vector<unity::Value>& changes = instance["m_Modification"]["m_Modifications"].items;
    const auto changeOf = [&](std::string_view path) -> const unity::Value& {
        const auto found = std::ranges::find_if(
            changes, [&](const unity::Value& change) { return change["propertyPath"].text.starts_with(path); });
        return found != changes.end() ? *found : instance[""];
    };
    // Only the root's name is always among the changes.
    const bool isOff = !changeOf("m_IsActive")["value"].flag(true) &&
                       changeOf("m_IsActive")["target"].reference() == changeOf("m_Name")["target"].reference();
    return {.name = changeOf("m_Name")["value"].text,
            .isHidden = isOff || !changeOf("m_AnchorMin").isEmpty(),
            .isDrawn = !changeOf("m_Materials").isEmpty()};
}

}  // namespace

glm::dquat Node::rotation() const {
    const glm::dvec4 parts = transform->fields()["m_LocalRotation"].vector({0, 0, 0, 1});
    return glm::normalize(glm::dquat(parts.w, parts.x, parts.y, parts.z));
}

const Part* Node::find(std::string_view type) const {
    const auto found =
        std::ranges::find_if(components, [&](const Part* part) { return part->type() == type && part->isEnabled(); });
    return found == components.end() ? nullptr : *found;
}

const Part* Node::findScriptWith(std::string_view field) const {
    const auto found = std::ranges::find_if(components, [&](const Part* part) {
        return part->type() == "MonoBehaviour" && part->isEnabled() && !(*part)[field].isEmpty();
    });
    return found == components.end() ? nullptr : *found;
}

Hierarchy::Hierarchy(const std::filesystem::path& file, AssetFiles& files) : expansion_(files) {
    expansion_.add(file);
    addNodes(0, lowercase(file.extension().string()) == ".prefab");
    std::set<std::filesystem::path> loaded{files.locate({files.context().project.guidOf(file), 1}, file).file};
    for (size_t next = 0; next < nodes_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
        const Part* script = nodes_[next].findScriptWith("_SceneAsset");
        if (script == nullptr || !isSubScene(*script)) continue;
        const Asset scene = expansion_.assetAt(*script, (*script)["_SceneAsset"]);
        if (scene.isNull()) continue;
        if (!scene.isPresent()) {
            files.context().diagnostics.error(
                expansion_.whereIs(*script),
                fmt::format("{}: {}", jsonString(nodes_[next].name), files.whyLost(scene, "sub-scene")));
        } else if (loaded.insert(scene.file).second) {
            const size_t first = expansion_.parts().size();
            expansion_.add(scene.file);
            addNodes(first, false);
        }
    }
    std::set<std::string> reported;
    for (const LostInstance& lost : expansion_.lost()) {
        const std::string cause = toString(lost.causes.front());
        if (!reported.contains(cause) && reportLost(lost, files.context())) reported.insert(cause);
    }
}

bool Hierarchy::isSubScene(const Part& script) {
    return script["m_Script"].reference().guid == "45a335734b1572644a6a5d09d87adc65" &&
           script["AutoLoadScene"].flag(true);
}

const Node* Hierarchy::nodeOf(const Part* part) const {
    const auto found = nodeOf_.find(part);
    return found == nodeOf_.end() ? nullptr : found->second;
}

/// Objects in a cycle of parents are reached from no root, and so are left out.
void Hierarchy::addNodes(size_t firstPart, bool isPrefab) {
    std::unordered_map<const Part*, std::vector<const Part*>> components;  // By GameObject.
    std::unordered_map<const Part*, std::vector<const Part*>> children;    // By Transform; the roots under null.
    for (const Part& part : expansion_.parts() | std::views::drop(firstPart)) {
        const Part* object = expansion_.partAt(part, part["m_GameObject"]);
        if (object == nullptr || part.removed) continue;
        const Part* father = part.father != nullptr ? part.father : expansion_.partAt(part, part["m_Father"]);
        if (!part.isTransform()) {
            components[object].push_back(&part);
        } else if (father != nullptr || part["m_Father"].reference().isNull()) {
            children[father].push_back(&part);
        }
    }
    std::vector<std::pair<const Part*, Node*>> pending;
    const auto addChildren = [&](const Part* father, Node* parent) {
        std::vector<const Part*>& transforms = children[father];
        std::ranges::stable_sort(transforms, {}, [](const Part* part) { return (*part)["m_RootOrder"].integer(); });
        for (const Part* transform : transforms | std::views::reverse) pending.emplace_back(transform, parent);
    };
    addChildren(nullptr, nullptr);
    while (!pending.empty()) {
        const auto [transform, parent] = pending.back();
        pending.pop_back();
        const Part& object = *expansion_.partAt(*transform, (*transform)["m_GameObject"]);
        // A prefab that is saved switched off is switched on by whoever uses it.
        const bool isActive = object["m_IsActive"].flag(true) || (isPrefab && parent == nullptr);
        if (object.removed || !isActive) continue;
        Node& node = nodes_.emplace_back(Node{.name = object["m_Name"].text,
                                              .object = &object,
                                              .transform = transform,
                                              .parent = parent,
                                              .components = std::move(components[&object]),
                                              .layer = static_cast<int>(object["m_Layer"].integer() & 31)});
        if (parent != nullptr) parent->children.push_back(&node);
        nodeOf_[&object] = nodeOf_[transform] = &node;
        for (const Part* component : node.components) nodeOf_[component] = &node;
        addChildren(transform, &node);
    }
}

bool Hierarchy::reportLost(const LostInstance& lost, Context& context) const {
    const Part& instance = *lost.instance;
    const unity::Value& parent = instance["m_Modification"]["m_TransformParent"];
    const InstanceHints hints = hintsOf(instance);
    if (hints.isHidden || (!parent.reference().isNull() && nodeOf(expansion_.partAt(instance, parent)) == nullptr))
        return false;
    // Of a prefab that has left no trace, nothing says whether it ever showed.
    const bool isNeeded = lost.isOfTheProject || hints.isDrawn || context.missing == MissingFiles::Fail;
    for (const Diagnostic& cause : lost.causes) {
        const std::string why = cause.where.file.empty() ? cause.message : cause.where.file + ": " + cause.message;
        context.report({isNeeded ? Severity::Error : Severity::Warning, expansion_.whereIs(instance),
                        fmt::format("{}: {}", hints.name.empty() ? "an instance" : jsonString(hints.name), why)});
    }
    return true;
}

}  // namespace wavereel::importing
