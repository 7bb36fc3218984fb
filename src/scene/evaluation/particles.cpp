#include "scene/evaluation/particles.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "assets/image/painting.hpp"
#include "core/limits.hpp"
#include "scene/evaluation/births.hpp"
#include "scene/evaluation/materials.hpp"

namespace wavereel {
namespace {

constexpr int softSide = 128;

/// White, and clear from a distance of a half.
glm::vec4 softWhite(float distance) {
    const float inside = std::max(1 - 4 * distance * distance, 0.0f);
    return {1, 1, 1, inside * inside};
}

std::shared_ptr<const Texture> softDot() {
    static const auto texture =
        paintSquare("a soft dot", softSide, [](glm::vec2 at) { return softWhite(glm::length(at - 0.5f)); });
    return texture;
}

std::shared_ptr<const Texture> softLine() {
    static const auto texture =
        paintSquare("a soft line", softSide, [](glm::vec2 at) { return softWhite(at.y - 0.5f); });
    return texture;
}

/// A row of cells that faces -Z, with u along it. One cell is a billboard, and the device bends more into a trail.
std::shared_ptr<const Mesh> stripOf(int cells) {
    Mesh mesh{.bounds = {{-0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}}};
    for (int edge = 0; edge <= cells; ++edge) {
        for (const float v : {0.0f, 1.0f}) {
            mesh.uvs.emplace_back(static_cast<float>(edge) / static_cast<float>(cells), v);
            mesh.positions.emplace_back(mesh.uvs.back() - 0.5f, 0);
            mesh.normals.emplace_back(0, 0, -1);
        }
        const auto first = static_cast<uint32_t>(2 * edge);
        if (edge < cells)
            mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 3, first, first + 3, first + 2});
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

/// Lists what emitters draw, and adds the materials that they do not name. Those that look alike get the same parts.
class PartLister {
public:
    explicit PartLister(Scene& scene) : scene_(scene) {}

    void addPartsOf(Emitter& emitter) {
        if (const std::optional<Trail>& trail = emitter.trail) {
            const bool borrows = trail->material < 0 && emitter.rules.isBillboard && isBare(emitter.material);
            addSoft(emitter, trail->segments, borrows ? emitter.material : trail->material, softLine());
            emitter.parts.back().object.isTrail = true;
        }
        if (emitter.rules.isBillboard) addSoft(emitter, 1, emitter.material, softDot());
        const Model* model = emitter.geometry.model.get();
        for (size_t part = 0; part < emitter.geometry.parts.size(); ++part) {
            const auto own = [&] {
                return addMaterial(model ? materialOf(model->materials[model->parts[part].material]) : MaterialState());
            };
            add(emitter, emitter.geometry.parts[part], emitter.material >= 0 ? emitter.material : own());
        }
    }

private:
    /// Whether it is a built-in material that could show a soft shape, and has no texture to give it one.
    bool isBare(int index) const {
        if (index < 0) return false;
        const Material& material = scene_.materials[index];
        return !material.shader && material.blend != Blend::Opaque && material.layers.empty();
    }

    int addMaterial(MaterialState material) {
        scene_.modelMaterials.push_back(std::move(material));
        return static_cast<int>(scene_.materials.size() + scene_.modelMaterials.size()) - 1;
    }

    void addSoft(Emitter& emitter, int cells, int material, std::shared_ptr<const Texture> texture) {
        if (material < 0 && usualMaterial_ < 0) {
            const Material usual{.shading = Shading::Unlit, .blend = Blend::Alpha, .cull = Cull::None};
            usualMaterial_ = addMaterial(evaluateMaterial(usual, {}, {}));
        }
        std::shared_ptr<const Mesh>& strip = strips_[cells];
        if (!strip) strip = stripOf(cells);
        add(emitter, strip, material >= 0 ? material : usualMaterial_);
        if (material < 0 || isBare(material)) emitter.parts.back().texture = std::move(texture);
    }

    static void add(Emitter& emitter, std::shared_ptr<const Mesh> mesh, int material) {
        emitter.parts.push_back({{.mesh = std::move(mesh),
                                  .material = material,
                                  .worldFromObject = {glm::mat4(1)},
                                  .name = emitter.name,
                                  .layer = emitter.layer,
                                  .casting = emitter.casting,
                                  .receivesShadows = emitter.receivesShadows,
                                  .ignoredBy = UINT8_MAX}});
    }

    Scene& scene_;
    std::map<int, std::shared_ptr<const Mesh>> strips_;  ///< By their cells.
    int usualMaterial_ = -1;
};

bool birthsDiffer(const Scene& scene, const Emitter& emitter) {
    const Placement& placement = emitter.placement;
    const auto isLoose = [&](int object) { return object >= 0 && !scene.objects[object].fixed; };
    const bool moves = placement.position.usesTime() || placement.aimValue.usesTime() || placement.scale.usesTime() ||
                       isLoose(placement.parent) || isLoose(placement.aimObject);
    return emitter.velocity.usesTime() || emitter.speed.usesTime() || emitter.size.usesTime() ||
           emitter.color.one.usesTime() || emitter.color.other.usesTime() || (!emitter.isLocal && moves);
}

/// Adds an emitter's vertices to the scene's at one time. Throws InputError if that takes them past the limit.
void addVertices(double& vertices, const Emitter& emitter, double count, double time) {
    size_t each = 0;
    for (const ParticlePart& part : emitter.parts) each += part.object.mesh->positions.size();
    each = std::max<size_t>(each, 4);
    vertices += count * static_cast<double>(each);
    if (vertices <= limits::particleVertices) return;
    throw InputError(emitter.where,
                     fmt::format("at {:g} s, {:.0f} particles of {} vertices each bring the scene's particles to "
                                 "{:.0f} vertices, and the limit is {}; emit fewer, or shorten their lifetime",
                                 time, count, each, vertices, limits::particleVertices));
}

void checkCopies(const Emitter& emitter) {
    if (emitter.copies > 1 && emitter.rate.usesCopy())
        throw InputError(emitter.where, R"(its "rate" cannot use i: all the copies of its parent emit at one rate)");
    if (static_cast<size_t>(emitter.copies) <= limits::cohorts) return;
    throw InputError(emitter.where, fmt::format("its parent has {} copies, and at most {} can emit; use a \"shape\" to "
                                                "spread the particles",
                                                emitter.copies, limits::cohorts));
}

/// Even steps across the duration, and soon after each emitter's first bursts and its end, where it may be fullest.
std::vector<double> timesToTry(const Scene& scene, int steps) {
    constexpr size_t mostTimes = 256;
    const double duration = scene.output.duration.forTiming();
    std::vector<double> times;
    for (int step = 0; step <= steps; ++step) times.push_back(duration * step / steps);
    for (const Emitter& emitter : scene.emitters) {
        if (times.size() < mostTimes) times.push_back(std::clamp(emitter.to, 0.0, duration));
        for (size_t burst = 0; burst < emitter.bursts.size() && times.size() < mostTimes; ++burst)
            times.push_back(std::clamp(emitter.bursts[burst].time, 0.0, duration));
    }
    return times;
}

/// There must be some particles, and no more than the limit.
EmitterState stateOfEmitter(const Emitter& emitter, const Scene& scene, Births births) {
    EmitterState state{.rules = emitter.rules,
                       .cohorts = std::move(births.cohorts),
                       .count = static_cast<uint32_t>(births.count),
                       .source = births.source};
    if (state.rules.floor) *state.rules.floor -= scene.origin.y;
    measureParticles(state, emitter.trail ? emitter.trail->shape.duration : 0);
    return state;
}

Bounds boundsOfParts(const EmitterState& state, const Emitter& emitter) {
    Bounds bounds;
    for (const ParticlePart& part : emitter.parts) bounds.add(boundsOf(state, part.object));
    return bounds;
}

/// Whether its particles are to blend in depth order with those of other emitters.
bool mingles(const Emitter& emitter, const SceneState& state) {
    const auto blends = [&](const ParticlePart& part) {
        const MaterialState& material = state.materials[part.object.material];
        return !material.shader && material.blend == Blend::Alpha;
    };
    return emitter.rules.order == ParticleOrder::Depth && std::ranges::any_of(emitter.parts, blends);
}

bool partsAreAlike(const ParticlePart& a, const ParticlePart& b) {
    const auto lookOf = [](const ParticlePart& part) {
        const ObjectState& o = part.object;
        return std::tie(o.mesh, o.material, part.texture, o.isTrail, o.layer, o.casting, o.receivesShadows);
    };
    return lookOf(a) == lookOf(b);
}

/// Emitters that one draw can take. A sort of them all is far cheaper than ordering each pixel.
struct Cloud {
    const Emitter* first = nullptr;
    bool isOpen = false;  ///< Others may join it.
    ParticlesState particles;
    Bounds bounds;
    size_t cohorts = 0;
};

void addToClouds(std::vector<Cloud>& clouds, const Emitter& emitter, EmitterState particles, bool mayJoin) {
    const Bounds bounds = boundsOfParts(particles, emitter);
    const auto takesIt = [&](const Cloud& cloud) {
        return cloud.isOpen && cloud.bounds.touches(bounds) &&
               cloud.cohorts + particles.cohorts.size() <= limits::cohorts &&
               std::ranges::equal(cloud.first->parts, emitter.parts, partsAreAlike);
    };
    const auto found = mayJoin ? std::ranges::find_if(clouds, takesIt) : clouds.end();
    Cloud& cloud = found != clouds.end() ? *found : clouds.emplace_back(Cloud{&emitter, mayJoin});
    cloud.bounds.add(bounds);
    cloud.cohorts += particles.cohorts.size();
    cloud.particles.add(std::move(particles));
}

void addObjectsOf(Cloud cloud, SceneState& state) {
    const auto particles = std::make_shared<const ParticlesState>(std::move(cloud.particles));
    for (const auto& [part, texture] : cloud.first->parts) {
        ObjectState& object = state.objects.emplace_back(part);
        object.particles = particles;
        if (!texture) continue;
        MaterialState soft = state.materials[part.material];
        soft.layers = {{.texture = texture, .wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp}};
        object.material = static_cast<int>(state.materials.size());
        state.materials.push_back(std::move(soft));
    }
}

}  // namespace

void prepareEmitters(Scene& scene) {
    // An object with no copies is hidden, with all that hangs on it.
    std::erase_if(scene.emitters, [](const Emitter& emitter) { return emitter.copies == 0; });
    if (scene.emitters.empty()) return;
    PartLister lister(scene);
    for (Emitter& emitter : scene.emitters) {
        checkCopies(emitter);
        lister.addPartsOf(emitter);
        emitter.birthsDiffer = birthsDiffer(scene, emitter);
    }
    for (const double time : timesToTry(scene, 64)) {
        double vertices = 0;
        size_t triangles = 0;
        for (const Emitter& emitter : scene.emitters) {
            const double count = std::max(countParticles(emitter, time), 0.0);
            addVertices(vertices, emitter, count, time);
            for (const ParticlePart& part : emitter.parts)
                triangles += static_cast<size_t>(count) * part.object.mesh->triangleCount();
        }
        scene.peakParticleTriangles = std::max(scene.peakParticleTriangles, static_cast<int64_t>(triangles));
    }
}

void addParticles(const Scene& scene, const Tracks& tracks, Placer& placer, SceneState& state) {
    state.peakParticleTriangles = scene.peakParticleTriangles;
    std::vector<Cloud> clouds;
    double vertices = 0;
    for (const Emitter& emitter : scene.emitters) {
        Births births = listBirths(emitter, scene, tracks, placer);
        if (births.count == 0) continue;
        addVertices(vertices, emitter, births.count, state.time);
        addToClouds(clouds, emitter, stateOfEmitter(emitter, scene, std::move(births)), mingles(emitter, state));
    }
    for (Cloud& cloud : clouds) addObjectsOf(std::move(cloud), state);
}

void addParticlesApart(const Scene& scene, const Tracks& tracks, Placer& placer, SceneState& state) {
    const double frameTime = placer.instant().frameTime.value_or(placer.time());
    double vertices = 0;
    for (const Emitter& emitter : scene.emitters) {
        Births births = followBirths(emitter, scene, tracks, placer, frameTime);
        if (births.count == 0) continue;
        addVertices(vertices, emitter, births.count, frameTime);
        EmitterState particles = stateOfEmitter(emitter, scene, std::move(births));
        particles.rules.order = ParticleOrder::None;
        Cloud cloud{&emitter};
        cloud.particles.add(std::move(particles));
        addObjectsOf(std::move(cloud), state);
    }
}

Bounds measureFramedParticles(const Scene& scene, const Tracks& tracks) {
    Bounds bounds;
    for (const Emitter& emitter : scene.emitters) {
        if (!emitter.framed) continue;
        // A short burst may fall between any two steps.
        constexpr int steps = 16;
        const double duration = scene.output.duration.forPictures();
        const double start = emitter.bursts.empty() ? emitter.from : emitter.bursts.front().time;
        for (int step = 0; step <= 2 * steps; ++step) {
            const double aging = start + emitter.rules.lifetime.y * (step - steps - 0.5) / steps;
            const double time = step <= steps ? duration * step / steps : std::clamp(aging, 0.0, duration);
            Placer placer(scene, time, tracks);
            Births births = listBirths(emitter, scene, tracks, placer);
            if (births.count == 0 || births.count > limits::particleVertices) continue;  // Too many are refused later.
            bounds.add(boundsOfParts(stateOfEmitter(emitter, scene, std::move(births)), emitter));
        }
    }
    return bounds;
}

}  // namespace wavereel
