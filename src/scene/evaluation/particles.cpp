#include "scene/evaluation/particles.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "assets/image/painting.hpp"
#include "core/limits.hpp"
#include "scene/evaluation/births.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/evaluation/placer.hpp"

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

/// Lists what an emitter draws, and adds the materials that it does not name.
class PartLister {
public:
    PartLister(Scene& scene, const Emitter& emitter) : scene_(scene), emitter_(emitter) {}

    std::vector<ParticlePart> run() {
        if (const std::optional<Trail>& trail = emitter_.trail) {
            const bool borrows = trail->material < 0 && emitter_.rules.isBillboard && isBare(emitter_.material);
            addSoft(stripOf(trail->segments), borrows ? emitter_.material : trail->material, softLine());
            parts_.back().object.isTrail = true;
        }
        if (emitter_.rules.isBillboard) addSoft(stripOf(1), emitter_.material, softDot());
        const Model* model = emitter_.geometry.model.get();
        for (size_t part = 0; part < emitter_.geometry.parts.size(); ++part) {
            const auto own = [&] {
                return addMaterial(model ? materialOf(model->materials[model->parts[part].material]) : MaterialState());
            };
            add(emitter_.geometry.parts[part], emitter_.material >= 0 ? emitter_.material : own());
        }
        return std::move(parts_);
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

    void addSoft(std::shared_ptr<const Mesh> mesh, int material, std::shared_ptr<const Texture> texture) {
        const Material usual{.shading = Shading::Unlit, .blend = Blend::Alpha, .cull = Cull::None};
        add(std::move(mesh), material >= 0 ? material : addMaterial(evaluateMaterial(usual, {}, {})));
        if (material < 0 || isBare(material)) parts_.back().texture = std::move(texture);
    }

    void add(std::shared_ptr<const Mesh> mesh, int material) {
        parts_.push_back({{.mesh = std::move(mesh),
                           .material = material,
                           .worldFromObject = {glm::mat4(1)},
                           .name = emitter_.name,
                           .layer = emitter_.layer,
                           .casting = emitter_.casting,
                           .receivesShadows = emitter_.receivesShadows,
                           .ignoredBy = UINT8_MAX}});
    }

    Scene& scene_;
    const Emitter& emitter_;
    std::vector<ParticlePart> parts_;
};

bool birthsDiffer(const Scene& scene, const Emitter& emitter) {
    const Placement& placement = emitter.placement;
    const auto isLoose = [&](int object) { return object >= 0 && !scene.objects[object].fixed; };
    const bool moves = placement.position.usesTime() || placement.aimValue.usesTime() || placement.scale.usesTime() ||
                       isLoose(placement.parent) || isLoose(placement.aimObject);
    return emitter.velocity.usesTime() || emitter.speed.usesTime() || emitter.size.usesTime() ||
           emitter.color.one.usesTime() || emitter.color.other.usesTime() || (!emitter.isLocal && moves);
}

/// Each emitter's count. Throws InputError at the one that takes the scene past the limit.
std::vector<uint32_t> checkedCounts(const Scene& scene, double time) {
    std::vector<uint32_t> counts;
    counts.reserve(scene.emitters.size());
    double vertices = 0;
    for (const Emitter& emitter : scene.emitters) {
        const double count = std::max(countParticles(emitter, time), 0.0);
        size_t each = 0;
        for (const ParticlePart& part : emitter.parts) each += part.object.mesh->positions.size();
        each = std::max<size_t>(each, 4);
        vertices += count * static_cast<double>(each);
        if (vertices > limits::particleVertices) {
            throw InputError(
                emitter.where,
                fmt::format("at {:g} s, {:.0f} particles of {} vertices each bring the scene's particles to "
                            "{:.0f} vertices, and the limit is {}; emit fewer, or shorten their lifetime",
                            time, count, each, vertices, limits::particleVertices));
        }
        counts.push_back(static_cast<uint32_t>(count));
    }
    return counts;
}

/// Even steps across the duration, and soon after each emitter's first bursts and its end, where it may be fullest.
std::vector<double> timesToTry(const Scene& scene, int steps) {
    constexpr size_t mostTimes = 256;
    const double duration = scene.output.duration;
    std::vector<double> times;
    for (int step = 0; step <= steps; ++step) times.push_back(duration * step / steps);
    for (const Emitter& emitter : scene.emitters) {
        if (times.size() < mostTimes) times.push_back(std::clamp(emitter.to, 0.0, duration));
        for (size_t burst = 0; burst < emitter.bursts.size() && times.size() < mostTimes; ++burst)
            times.push_back(std::clamp(emitter.bursts[burst].time, 0.0, duration));
    }
    return times;
}

ParticlesState evaluateParticles(const Emitter& emitter, const Scene& scene, const Tracks& tracks, Instant now) {
    ParticlesState particles{
        .rules = emitter.rules,
        .cohorts = cohortsAt(emitter, scene, tracks, now),
        .source = Placer(scene, now.time, tracks, now.frameTime).worldFromPlaced(emitter.placement)[3]};
    if (particles.rules.floor) *particles.rules.floor -= scene.origin.y;
    for (const Cohort& cohort : particles.cohorts) particles.count += cohort.count;
    if (particles.count > 0) measureParticles(particles, emitter.trail ? emitter.trail->shape.duration : 0);
    return particles;
}

}  // namespace

void prepareEmitters(Scene& scene) {
    // An object with no copies is hidden, with all that hangs on it.
    std::erase_if(scene.emitters, [&](const Emitter& emitter) {
        return emitter.placement.parent >= 0 && scene.objects[emitter.placement.parent].count == 0;
    });
    if (scene.emitters.empty()) return;
    for (Emitter& emitter : scene.emitters) {
        emitter.parts = PartLister(scene, emitter).run();
        emitter.birthsDiffer = birthsDiffer(scene, emitter);
    }
    for (const double time : timesToTry(scene, 64)) {
        const std::vector<uint32_t> counts = checkedCounts(scene, time);
        size_t triangles = 0;
        for (size_t index = 0; index < counts.size(); ++index) {
            for (const ParticlePart& part : scene.emitters[index].parts)
                triangles += counts[index] * part.object.mesh->triangleCount();
        }
        scene.peakParticleTriangles = std::max(scene.peakParticleTriangles, static_cast<int64_t>(triangles));
    }
}

void addParticles(const Scene& scene, const Tracks& tracks, Instant now, SceneState& state) {
    state.peakParticleTriangles = scene.peakParticleTriangles;
    const std::vector<uint32_t> counts = checkedCounts(scene, state.time);
    for (size_t index = 0; index < counts.size(); ++index) {
        if (counts[index] == 0) continue;
        const Emitter& emitter = scene.emitters[index];
        const auto particles = std::make_shared<const ParticlesState>(evaluateParticles(emitter, scene, tracks, now));
        if (particles->count == 0) continue;
        for (const auto& [part, texture] : emitter.parts) {
            ObjectState& object = state.objects.emplace_back(part);
            object.particles = particles;
            if (!texture) continue;
            MaterialState soft = state.materials[part.material];
            soft.layers = {{.texture = texture, .wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp}};
            object.material = static_cast<int>(state.materials.size());
            state.materials.push_back(std::move(soft));
        }
    }
}

Bounds measureFramedParticles(const Scene& scene, const Tracks& tracks) {
    Bounds bounds;
    for (const Emitter& emitter : scene.emitters) {
        if (!emitter.framed) continue;
        // A short burst may fall between any two steps.
        constexpr int steps = 16;
        const double duration = scene.output.duration;
        const double start = emitter.bursts.empty() ? emitter.from : emitter.bursts.front().time;
        for (int step = 0; step <= 2 * steps; ++step) {
            const double aging = start + emitter.rules.lifetime.y * (step - steps - 0.5) / steps;
            const double time = step <= steps ? duration * step / steps : std::clamp(aging, 0.0, duration);
            if (countParticles(emitter, time) > limits::particleVertices) continue;  // A frame there is refused.
            const ParticlesState particles = evaluateParticles(emitter, scene, tracks, {time});
            if (particles.count == 0) continue;
            for (const ParticlePart& part : emitter.parts) bounds.add(boundsOf(particles, part.object));
        }
    }
    return bounds;
}

}  // namespace wavereel
