#include "scene/reading/link.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "scene/evaluation/tracks.hpp"
#include "scene/reading/video_tables.hpp"

namespace wavereel {
namespace {

/// An entry's key if it has it, else the entry.
const Json& writtenAt(Reader& reader, const char* section, size_t index, std::string_view key) {
    const Json& entry = reader.document().find(section)->items[index];
    const Json* member = entry.find(key);
    return member != nullptr ? *member : entry;
}

/// `trail` ends with the object whose link closes a cycle by leading to `start`.
void reportCycle(Reader& reader, const Scene& scene, const std::vector<int>& trail, int start, const char* key) {
    constexpr int mostNamed = 8;
    const int last = trail.back();
    std::string names = jsonString(scene.objects[last].name);
    auto next = std::ranges::find(trail, start);
    for (int named = 0; next != trail.end() && named < mostNamed; ++next, ++named) {
        names += " -> " + jsonString(scene.objects[*next].name);
    }
    reader.error(writtenAt(reader, "objects", last, key), fmt::format("these depend on each other in a cycle: {}{}",
                                                                      names, next == trail.end() ? "" : " -> ..."));
}

/// A search in depth that keeps its own stack, since a chain may be as long as the scene. It cuts every cycle.
std::vector<int> dependencyOrder(Reader& reader, Scene& scene) {
    enum class Mark : uint8_t { New, Open, Done };
    std::vector<Mark> marks(scene.objects.size(), Mark::New);
    std::vector<int> order;
    std::vector<int> trail;
    for (size_t root = 0; root < marks.size(); ++root) {
        if (marks[root] == Mark::New) trail.push_back(static_cast<int>(root));
        while (!trail.empty()) {
            const int object = trail.back();
            marks[object] = Mark::Open;
            Placement& placement = scene.objects[object].placement;
            const auto isPending = [&](int other) { return other >= 0 && marks[other] != Mark::Done; };
            const std::array<std::pair<int*, const char*>, 3> links{
                {{&placement.parent, placement.follows ? "follow" : "parent"},
                 {&placement.aimObject, "look_at"},
                 {&placement.surface, "ride"}}};
            const auto* pending = std::ranges::find_if(links, [&](const auto& each) { return isPending(*each.first); });
            if (pending == links.end()) {
                marks[object] = Mark::Done;
                order.push_back(object);
                trail.pop_back();
            } else if (int& link = *pending->first; marks[link] == Mark::Open) {
                reportCycle(reader, scene, trail, link, pending->second);
                link = -1;
            } else {
                trail.push_back(link);
            }
        }
    }
    return order;
}

void inheritCounts(Reader& reader, Scene& scene, const std::vector<int>& order) {
    for (const int index : order) {
        Object& object = scene.objects[index];
        if (object.placement.parent < 0) continue;
        Object& parent = scene.objects[object.placement.parent];
        parent.isParent = true;
        const Json* count = reader.document().find("objects")->items[index].find("count");
        if (count == nullptr || parent.count == 0) {
            object.count = parent.count;
        } else if (parent.count != 1 && object.count != 0 && object.count != parent.count) {
            reader.error(*count,
                         fmt::format("must be left out, or {} like that of {}: each copy goes with one of those",
                                     parent.count, jsonString(parent.name)));
        }
    }
    for (Emitter& emitter : scene.emitters) {
        if (emitter.placement.parent < 0) continue;
        Object& parent = scene.objects[emitter.placement.parent];
        parent.isParent = true;
        emitter.copies = parent.count;
    }
}

void checkShadowedLights(Reader& reader, const Scene& scene) {
    int shadowed = 0;
    for (size_t index = 0; index < scene.lights.size(); ++index) {
        if (scene.lights[index].shadows.mode == ShadowMode::None || ++shadowed != limits::shadowedLights + 1) continue;
        reader.error(writtenAt(reader, "lights", index, "shadows"),
                     fmt::format(R"(at most {} lights can have shadows; give the others "shadows": "none")",
                                 limits::shadowedLights));
    }
}

void checkSimulationLength(Reader& reader, const Scene& scene) {
    const double longest = limits::physicsSteps * Tracks::step;
    const double duration = scene.output.duration.forTiming();
    const auto dynamic = std::ranges::find_if(scene.objects, &Object::isDynamic);
    if (dynamic == scene.objects.end() || duration <= longest) return;
    reader.error(writtenAt(reader, "objects", dynamic - scene.objects.begin(), "body"),
                 fmt::format("the limit on a simulation is {} steps, or {} s, and the scene lasts {} s",
                             limits::physicsSteps, longest, duration));
}

}  // namespace

std::vector<int> linkScene(Reader& reader, Scene& scene) {
    std::vector<int> order = dependencyOrder(reader, scene);
    inheritCounts(reader, scene, order);
    checkShadowedLights(reader, scene);
    checkSimulationLength(reader, scene);
    muteUnusedVideos(scene);
    return order;
}

}  // namespace wavereel
