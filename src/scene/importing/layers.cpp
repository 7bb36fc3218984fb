#include "scene/importing/layers.hpp"

#include <fmt/format.h>

#include "scene/importing/json_values.hpp"

namespace wavereel::importing {

Layers::Layers(unity::Project& project, UniqueNames& objectNames)
    : names_(project.settings("TagManager")["layers"]), objectNames_(objectNames) {}

const std::string& Layers::add(const Node& node, bool isScreen) {
    std::string& name = used_[{node.layer, isScreen}];
    if (!name.empty()) return name;
    std::string own = node.layer < std::ssize(names_.items) ? names_.items[node.layer].text : "";
    if (own.empty()) own = node.layer == 0 ? "Default" : fmt::format("Layer {}", node.layer);
    return name = objectNames_.take(isScreen ? own + " screens" : own);
}

const std::string& Layers::addEmpty() {
    if (empty_.empty()) empty_ = objectNames_.take("Nothing");
    return empty_;
}

Json Layers::namesOf(int64_t bits, bool withScreens) const {
    Json names = listJson();
    for (const auto& [group, name] : used_) {
        if (((bits >> group.first) & 1) != 0 && (withScreens || !group.second)) names.items.push_back(textJson(name));
    }
    return names;
}

Json Layers::named(int64_t bits) {
    Json names = namesOf(bits, true);
    isMasked_ = isMasked_ || !names.items.empty();
    return names;
}

std::optional<Json> Layers::within(const unity::Value& mask, bool withScreens) {
    Json names = namesOf(mask["m_Bits"].integer(-1), withScreens);
    if (names.items.size() == used_.size()) return std::nullopt;
    isMasked_ = true;
    return names;
}

bool Layers::isWritten(const std::string& layer) const {
    const auto usual = used_.find({0, false});
    return isMasked_ || usual == used_.end() || usual->second != layer;
}

}  // namespace wavereel::importing
