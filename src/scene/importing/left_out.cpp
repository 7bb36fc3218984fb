#include "scene/importing/left_out.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"

namespace wavereel::importing {
namespace {

/// These change no picture by themselves.
bool isUnseen(const Part& component) {
    return component.type().ends_with("Collider") || component.type().ends_with("Collider2D") ||
           isAmong(component.type(),
                   "MeshFilter AudioListener AudioReverbZone FlareLayer GUILayer Behaviour "
                   "CanvasRenderer ParticleSystemRenderer VFXRenderer OcclusionArea LODGroup") ||
           (component.type() == "MonoBehaviour" && Hierarchy::isSubScene(component));
}

std::string listOfObjects(const std::vector<const Node*>& nodes) {
    constexpr size_t mostNamed = 5;
    std::vector<std::string> names;
    for (size_t index = 0; index < std::min(nodes.size(), mostNamed); ++index)
        names.push_back(jsonString(nodes[index]->name));
    const size_t more = nodes.size() - names.size();
    return fmt::format("{}{}", fmt::join(names, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

}  // namespace

std::string scriptName(const Part& script, const Hierarchy& hierarchy) {
    const std::filesystem::path file = hierarchy.parts().assetAt(script, script["m_Script"]).file;
    if (!file.empty()) return file.filename();
    const std::string& written = script["m_EditorClassIdentifier"].text;
    return written.empty() ? "a script from outside the project" : written.substr(written.find_last_of(".:") + 1);
}

std::string LeftOut::describe(const Hierarchy& hierarchy) const {
    std::vector<std::string> order;
    std::map<std::string, std::vector<const Node*>> losers;
    std::set<const Node*> onCanvas;
    for (const Node& node : hierarchy.nodes()) {
        const auto extras = extras_.find(&node);
        std::set<std::string> lost = extras != extras_.end() ? extras->second : std::set<std::string>();
        if (onCanvas.contains(node.parent) || node.find("Canvas") != nullptr) onCanvas.insert(&node);
        if (onCanvas.contains(&node) && !onCanvas.contains(node.parent)) lost.insert("Canvas, with all that is on it");
        for (const Part* component : node.components) {
            if (onCanvas.contains(&node) || used_.contains(component) || !component->isEnabled() ||
                isUnseen(*component))
                continue;
            lost.insert(component->type() == "MonoBehaviour" ? scriptName(*component, hierarchy) : component->type());
        }
        if (lost.empty()) continue;
        const auto [entry, isNew] = losers.try_emplace(fmt::format("{}", fmt::join(lost, ", ")));
        if (isNew) order.push_back(entry->first);
        entry->second.push_back(&node);
    }
    std::string lines;
    for (const std::string& things : order) lines += fmt::format("\n  {}: {}", listOfObjects(losers[things]), things);
    return lines;
}

}  // namespace wavereel::importing
