#include "scene/importing/particles.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scene/importing/json_values.hpp"
#include "scene/importing/particle_system.hpp"

namespace wavereel::importing {
namespace {

/// Those that other systems' particles set off.
std::set<const Part*> subEmittersIn(const Hierarchy& hierarchy) {
    std::set<const Part*> found;
    for (const Node& node : hierarchy.nodes()) {
        const Part* system = node.find("ParticleSystem");
        if (system == nullptr || !(*system)["SubModule"]["enabled"].flag()) continue;
        const unity::Value& module = (*system)["SubModule"];
        for (const unity::Value& each : module["subEmitters"].items)
            found.insert(hierarchy.parts().partAt(*system, each["emitter"]));
        for (const unity::Value& field : module.items) {  // Before Unity 5.5, each had a field of its own.
            if (field.key.starts_with("subEmitter")) found.insert(hierarchy.parts().partAt(*system, field));
        }
    }
    return found;
}

void leaveOutModules(const ParticleSystem& particles) {
    constexpr std::pair<const char*, const char*> modules[] = {{"CollisionModule", "collisions"},
                                                               {"SubModule", "sub-emitters"},
                                                               {"LightsModule", "lights"},
                                                               {"ExternalForcesModule", "external forces"},
                                                               {"SizeBySpeedModule", "size by speed"},
                                                               {"RotationBySpeedModule", "rotation by speed"},
                                                               {"ColorBySpeedModule", "colour by speed"},
                                                               {"LifetimeByEmitterSpeedModule", "lifetime by speed"}};
    for (const auto& [name, words] : modules) {
        if (!particles.module(name).isEmpty()) particles.leaveOut(words);
    }
    if (particles.system["ringBufferMode"].flag()) particles.leaveOut("ring buffer");
}

}  // namespace

ParticleSystem::ParticleSystem(Conversion& scene, const Node& holder, const Part& component)
    : conversion(scene),
      node(holder),
      system(component),
      initial(system["InitialModule"]),
      entry(objectJson()),
      pace(std::clamp(system["simulationSpeed"].orElse(system["speed"]).number(1), 1e-3, 1e3)),
      start(std::max(ParticleNumber(system["startDelay"]).mean(), 0.0) / pace),
      duration(std::clamp(system["lengthInSec"].number(5) / pace, 0.01, 1e5)),
      loops(system["looping"].flag(true)),
      lifetime(glm::clamp(ParticleNumber(initial["startLifetime"], 5).range() / pace, 1e-4, 1e5)) {
    if (loops && system["prewarm"].flag()) start = -duration;
}

const unity::Value& ParticleSystem::module(std::string_view name) const {
    static const unity::Value off;
    return system[name]["enabled"].flag() ? system[name] : off;
}

void ParticleSystem::leaveOut(std::string_view what) const {
    conversion.leftOut.add(node, fmt::format("its particles' {}", what));
}

Json ParticleSystem::overCycle(const ParticleNumber& number, double factor, double least, bool asRange) const {
    const auto ends = [&](double share) {
        return glm::max(factor * (asRange ? number.at(share) : glm::dvec2(number.meanAt(share))), least);
    };
    if (!number.isCurve()) return rangeJson(ends(0));
    Json both = listJson();
    for (int end = 0; end < (asRange && number.isRandom() ? 2 : 1); ++end) {
        std::vector<Sample> samples;
        for (const double share : number.shares()) samples.push_back({start + share * duration, ends(share)[end]});
        both.items.push_back(keysJson(std::move(samples), {.length = duration, .loop = loops ? "repeat" : ""}));
    }
    return both.items.size() == 1 ? both.items[0] : both;
}

Json emittersOf(Conversion& conversion, int64_t layerBits) {
    const std::set<const Part*> subEmitters = subEmittersIn(conversion.hierarchy);
    std::optional<bool> isLinear;
    Json map = objectJson();
    for (const Node& node : conversion.hierarchy.nodes()) {
        const Part* system = node.find("ParticleSystem");
        if (system == nullptr) continue;
        conversion.leftOut.use(system);
        const Part* renderer = node.find("ParticleSystemRenderer");
        if (renderer == nullptr || ((layerBits >> node.layer) & 1) == 0) continue;
        if (subEmitters.contains(system) || !(*system)["playOnAwake"].flag(true)) {
            conversion.leftOut.add(node, subEmitters.contains(system) ? "its particles, which are a sub-emitter's"
                                                                      : "its particles, which wait to be played");
            continue;
        }
        if (!isLinear) isLinear = readProjectSettings(conversion.files).isLinear;
        conversion.attempt(*renderer, [&] {
            ParticleSystem particles(conversion, node, *system);
            const std::string name = conversion.objectOf(node).key;
            put(particles.entry, "parent", textJson(name));
            putEmission(particles);
            putMotion(particles);
            if (!putLook(particles, *renderer, *isLinear)) return;
            leaveOutModules(particles);
            if (!(*system)["autoRandomSeed"].flag(true))
                put(particles.entry, "seed",
                    numberJson(static_cast<double>((*system)["randomSeed"].integer() & 0xFFFFFF)));
            blame(put(map, name, std::move(particles.entry)), conversion.hierarchy.parts().whereIs(*system));
        });
    }
    return map;
}

}  // namespace wavereel::importing
