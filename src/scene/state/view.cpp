#include "scene/state/view.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scene/state/state.hpp"

namespace wavereel {
namespace {

struct NamedMode {
    std::string_view name;
    ViewMode mode;
    bool hasSubject;
};

constexpr std::array<NamedMode, 8> namedModes{{
    {"color", ViewMode::Color, false},
    {"depth", ViewMode::Depth, false},
    {"normals", ViewMode::Normals, false},
    {"wireframe", ViewMode::Wireframe, false},
    {"cascades", ViewMode::Cascades, true},
    {"shadow_map", ViewMode::ShadowMap, true},
    {"shadow_map_rgba", ViewMode::PackedShadowMap, true},
    {"cookie", ViewMode::Cookie, true},
}};

/// `noun` is what `entries` are, and `wanted` what `suits` asks of one.
template <class Entry, class Test>
int findEntry(const std::vector<Entry>& entries, const std::string& name, std::string_view noun,
              std::string_view wanted, Test suits) {
    std::vector<std::string> names;
    for (size_t index = 0; index < entries.size(); ++index) {
        const Entry& entry = entries[index];
        if ((name.empty() || entry.name == name) && suits(entry)) return static_cast<int>(index);
        names.push_back(entry.name);
    }
    if (name.empty()) throw InputError(fmt::format("this view needs {}, and the scene has none", wanted));
    if (std::ranges::find(names, name) != names.end()) {
        throw InputError(fmt::format("this view needs {}, and \"{}\" is not one", wanted, name));
    }
    throw InputError(fmt::format("no {} \"{}\" to view{}", noun, name, closestHint(name, names)));
}

}  // namespace

View parseView(std::string_view text) {
    const size_t colon = text.find(':');
    const std::string_view name = text.substr(0, colon);
    std::vector<std::string> names;
    for (const NamedMode& each : namedModes) {
        names.emplace_back(each.name);
        if (each.name != name) continue;
        if (colon == std::string_view::npos) return {.mode = each.mode};
        if (!each.hasSubject) throw InputError(fmt::format("the view \"{}\" takes no name after it", name));
        return {.mode = each.mode, .subject = std::string(text.substr(colon + 1))};
    }
    throw InputError(fmt::format("no view \"{}\"{}", name, closestHint(name, names)));
}

int findSubject(const View& view, const SceneState& state) {
    const auto casts = [](const LightState& light) { return light.shadows != ShadowMode::None; };
    switch (view.mode) {
        case ViewMode::Cascades:
            return findEntry(
                state.lights, view.subject, "light", "a directional light with shadows",
                [&](const LightState& each) { return casts(each) && each.type == LightType::Directional; });
        case ViewMode::ShadowMap:
        case ViewMode::PackedShadowMap:
            return findEntry(state.lights, view.subject, "light", "a light with shadows", casts);
        case ViewMode::Cookie:
            return findEntry(state.projectors, view.subject, "projector", "a projector with a cookie",
                             [](const ProjectorState& each) { return each.material < 0; });
        default: return -1;
    }
}

}  // namespace wavereel
