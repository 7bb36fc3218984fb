// How a ParticleSystem's particles are drawn.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scene/importing/colors.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/particle_system.hpp"
#include "scene/importing/renderers.hpp"

namespace wavereel::importing {
namespace {

/// These follow Unity's numbers.
enum class ParticleMode : uint8_t { Billboard, Stretched, Horizontal, Vertical, Mesh, None };
enum class ParticleAlignment : uint8_t { View, World, Local, Facing, Velocity };

void putSize(ParticleSystem& particles, const Part& renderer, ParticleMode mode) {
    const ParticleNumber size(particles.initial["startSize"], 1);
    put(particles.entry, "size", particles.overCycle(size, 1, 0, true));
    glm::dvec3 proportions(1);
    if (particles.initial["size3D"].flag() && size.mean() > 0) {
        proportions.y = ParticleNumber(particles.initial["startSizeY"], 1).mean() / size.mean();
        proportions.z = ParticleNumber(particles.initial["startSizeZ"], 1).mean() / size.mean();
    }
    glm::dvec3 pivot = -glm::dvec3(renderer["m_Pivot"].vector());
    if (mode == ParticleMode::Stretched) {  // Its y is its length, and it trails behind its place.
        const double length = renderer["m_LengthScale"].number(2);
        proportions = {proportions.y * length, proportions.x, 1};
        pivot = {length < 0 ? 0.5 : -0.5, 0, 0};
        putUnless(particles.entry, "stretch",
                  std::min(std::abs(renderer["m_VelocityScale"].number()) / particles.pace, 1e6), 0);
    }
    // The size of these is their diagonal.
    if (mode == ParticleMode::Horizontal || mode == ParticleMode::Vertical) proportions /= std::numbers::sqrt2;
    if (mode == ParticleMode::None) proportions = glm::dvec3(0);
    if (proportions != glm::dvec3(1)) put(particles.entry, "proportions", vectorJson({glm::abs(proportions), 0}, 3));
    if (pivot != glm::dvec3(0)) put(particles.entry, "pivot", vectorJson({pivot, 0}, 3));

    const unity::Value& module = particles.module("SizeModule");
    if (module.isEmpty()) return;
    const ParticleNumber growth(module["curve"], 1);
    put(particles.entry, "size_over_life", rampJson(growth));
    if (module["separateAxes"].flag() || growth.isRandom()) particles.leaveOut("exact size over life");
}

void putColors(ParticleSystem& particles, bool isSrgb) {
    const ParticleColor color(particles.initial["startColor"], isSrgb);
    Json ends = listJson();
    for (int end = 0; end < (color.isRandom() ? 2 : 1); ++end) {
        Json keys = listJson();
        for (const double share : color.shares()) {
            keys.items.push_back(
                listJson({numberJson(particles.start + share * particles.duration), colorJson(color.at(share, end))}));
        }
        Json keyed = objectJson();
        put(keyed, "keys", std::move(keys));
        if (particles.loops) put(keyed, "loop", textJson("repeat"));
        ends.items.push_back(color.isCurve() ? keyed : colorJson(color.at(0, end)));
    }
    if (color.isRandom() || ends.items[0].text != "#ffffff")
        put(particles.entry, "color", color.isRandom() ? ends : ends.items[0]);

    const unity::Value& module = particles.module("ColorModule");
    const ParticleColor overLife(module["gradient"], isSrgb);
    if (!module.isEmpty()) put(particles.entry, "color_over_life", rampJson(overLife));
    if (color.isPalette() || overLife.isRandom()) particles.leaveOut("exact random colours");
}

void putFacing(ParticleSystem& particles, const Part& renderer, ParticleMode mode) {
    using enum ParticleAlignment;
    const auto alignment = static_cast<ParticleAlignment>(renderer["m_RenderAlignment"].integer() & 7);
    const bool isMesh = mode == ParticleMode::Mesh;
    std::string facing = alignment == View || alignment == Facing ? "camera" : "emitter";
    if (alignment == Velocity && isMesh) facing = "velocity";
    if (mode == ParticleMode::Stretched) facing = "velocity";
    if (mode == ParticleMode::Horizontal) facing = "up";
    if (mode == ParticleMode::Vertical) facing = "upright";
    if (facing == "emitter" && alignment != Local) particles.leaveOut("exact alignment");
    if (isMesh || facing != "camera") put(particles.entry, "facing", textJson(facing));
}

/// A particle turns about one axis. Where Unity's turn about several, each takes a random one.
void putTurning(ParticleSystem& particles, bool isMesh) {
    const unity::Value& initial = particles.initial;
    const unity::Value& module = particles.module("RotationModule");
    constexpr const char* startFields[] = {"startRotationX", "startRotationY", "startRotation"};
    constexpr const char* spinFields[] = {"x", "y", "curve"};
    glm::dvec2 angle(0);
    glm::dvec2 spin(0);
    glm::dvec3 axis(0, 0, 1);
    int axes = 0;
    for (int index = 0; index < 3; ++index) {
        const bool starts = index == 2 || initial["rotation3D"].flag();
        const bool spins = index == 2 || module["separateAxes"].flag();
        const ParticleNumber start(starts ? initial[startFields[index]] : unity::Value());
        const ParticleNumber speed(spins ? module[spinFields[index]] : unity::Value());
        if (start.isZero() && speed.isZero()) continue;
        if (!start.isZero()) angle = glm::degrees(start.range());
        if (!speed.isZero()) spin = glm::degrees(speed.range()) * particles.pace;
        axis = ++axes == 1 ? glm::dmat3(1)[index] : glm::dvec3(0);
        if (speed.isCurve()) particles.leaveOut("curve of spin");
    }
    if (axes == 0) return;
    if (axes > 1) particles.leaveOut("exact rotation");
    const bool turnsEitherWay = initial["randomizeRotationDirection"].number() > 0;
    const auto putTurn = [&](const char* key, glm::dvec2 degrees) {
        if (turnsEitherWay) degrees = glm::dvec2(-1, 1) * std::max(std::abs(degrees.x), std::abs(degrees.y));
        // A billboard's angles run clockwise.
        if (degrees != glm::dvec2(0)) put(particles.entry, key, rangeJson(isMesh ? degrees : -degrees));
    };
    putTurn("angle", angle);
    putTurn("spin", spin);
    if (isMesh || axis.z != 1) put(particles.entry, "axis", vectorJson({axis, 0}, 3));
}

void putFlipbook(ParticleSystem& particles) {
    enum Timing : uint8_t { OverLife, BySpeed, ByRate };
    const unity::Value& module = particles.module("UVModule");
    if (module["mode"].flag()) return particles.leaveOut("sprites");
    const auto side = [&](const char* name) { return std::clamp(std::floor(module[name].number(1)), 1.0, 1024.0); };
    const glm::dvec2 grid(side("tilesX"), side("tilesY"));
    if (grid == glm::dvec2(1)) return;
    const bool isOneRow = module["animationType"].flag();
    const double cells = isOneRow ? grid.x : grid.x * grid.y;
    const double row = isOneRow ? std::clamp(std::floor(module["rowIndex"].number()), 0.0, grid.y - 1) : 0;
    const int64_t timing = module["timeMode"].integer();

    // Both of these count in shares of all the cells.
    const ParticleNumber frame(module["frameOverTime"]);
    const ParticleNumber offset(module["startFrame"]);
    glm::dvec2 used = frame.isCurve() ? glm::dvec2(frame.meanAt(0), frame.meanAt(1)) : frame.range();
    const bool isStraight =
        !frame.isCurve() || (used.x < used.y && std::abs(frame.mean() - (used.x + used.y) / 2) < 0.02);
    if (!frame.isCurve()) used += offset.range();
    if (timing == ByRate || used.x > used.y) used = {0, 1};
    const double first = std::clamp(std::floor(used.x * cells + 1e-3), 0.0, cells - 1);
    const double frames = std::clamp(std::ceil(used.y * cells - 1e-3) - first, 1.0, cells - first);

    Json& book = put(particles.entry, "flipbook", objectJson());
    put(book, "grid", vectorJson({grid, 0, 0}, 2));
    putUnless(book, "first", row * grid.x + first, 0);
    putUnless(book, "frames", frames, grid.x * (grid.y - row) - first);
    if (timing == ByRate) {
        put(book, "fps", numberJson(std::clamp(module["fps"].number(30) * particles.pace, 0.0, 1e6)));
    } else {
        putUnless(book, "cycles", frame.isCurve() ? std::clamp(module["cycles"].number(1), 0.0, 1e6) : 0, 1);
    }
    if (offset.isRandom() || (frame.isRandom() && !frame.isCurve())) put(book, "random_start", flagJson(true));
    const bool hasRandomRow = isOneRow && grid.y > 1 && module["rowMode"].orElse(module["randomRow"]).flag();
    if (hasRandomRow || timing == BySpeed || (timing == OverLife && !isStraight)) particles.leaveOut("exact frames");
}

void putTrail(ParticleSystem& particles, const std::string& material, bool isSrgb) {
    const unity::Value& module = particles.module("TrailModule");
    const double size = ParticleNumber(particles.initial["startSize"], 1).mean();
    const bool isSized = module["sizeAffectsWidth"].flag(true);
    const ParticleColor tint(module["colorOverLifetime"], isSrgb);
    const double share = std::clamp(ParticleNumber(module["lifetime"], 1).mean(), 0.0, 1.0);
    Json& trail = put(particles.entry, "trail", objectJson());
    put(trail, "material", textJson(material));
    put(trail, "duration", numberJson(std::max(share * particles.meanLifetime(), 1e-4)));
    put(trail, "width", rampJson(ParticleNumber(module["widthOverTrail"], 1), isSized || size <= 0 ? 1 : 1 / size));
    put(trail, "color", rampJson(ParticleColor(module["colorOverTrail"], isSrgb), tint.at(0.5, 1)));
    if (module["ratio"].number(1) < 1 || module["textureMode"].flag() || tint.isCurve() ||
        !module["inheritParticleColor"].flag(true) || !module["dieWithParticles"].flag(true))
        particles.leaveOut("exact trails");
}

}  // namespace

bool putLook(ParticleSystem& particles, const Part& renderer, bool isLinear) {
    Conversion& conversion = particles.conversion;
    const Node& node = particles.node;
    const auto mode = static_cast<ParticleMode>(std::clamp<int64_t>(renderer["m_RenderMode"].integer(), 0, 5));
    const auto materialIn = [&](size_t slot) -> const ImportedMaterial* {
        const std::vector<unity::Value>& slots = renderer["m_Materials"].items;
        const Asset asset = slot < slots.size() ? conversion.assetAt(renderer, slots[slot]) : Asset();
        if (asset.isNull()) return nullptr;
        const Node* animated = conversion.animation.moves(node, "material.") ? &node : nullptr;
        return &conversion.materialOf(
            asset, animated, {.queuesLater = std::clamp<int64_t>(renderer["m_SortingOrder"].integer(), -400, 400)});
    };
    const unity::Value& trails = particles.module("TrailModule");
    if (trails["mode"].flag()) particles.leaveOut("ribbons");
    const ImportedMaterial* ofTrail = !trails.isEmpty() && !trails["mode"].flag() ? materialIn(1) : nullptr;
    const ImportedMaterial* material = mode == ParticleMode::None ? ofTrail : materialIn(0);
    if (material == nullptr) {
        if (mode != ParticleMode::None) conversion.leftOut.add(node, "its particles, which have no material");
        return false;
    }
    put(particles.entry, "material", textJson(material->name));
    if (mode == ParticleMode::Mesh) {
        const Asset mesh = conversion.assetAt(renderer, renderer["m_Mesh"]);
        Json geometry = mesh.isNull() ? Json() : meshJson(mesh, conversion.files);
        if (geometry.isNull()) return false;
        put(particles.entry, "mesh", std::move(geometry));
        if (!renderer["m_Mesh1"].reference().isNull()) particles.leaveOut("other meshes");
    }

    const bool isSrgb = !isLinear || renderer["m_ApplyActiveColorSpace"].flag();
    putSize(particles, renderer, mode);
    putColors(particles, isSrgb);
    putFacing(particles, renderer, mode);
    if (mode != ParticleMode::Stretched) putTurning(particles, mode == ParticleMode::Mesh);
    putFlipbook(particles);
    if (ofTrail != nullptr) putTrail(particles, ofTrail->name, isSrgb);

    enum Sorting : uint8_t { Unsorted, ByDistance, OldestInFront, YoungestInFront };
    const int64_t sorting = renderer["m_SortMode"].integer();
    if (sorting == Unsorted || sorting == YoungestInFront)
        put(particles.entry, "sort", textJson(sorting == Unsorted ? "none" : "age"));
    if (sorting == OldestInFront) particles.leaveOut("order by age");
    if (renderer["m_UseCustomVertexStreams"].flag()) particles.leaveOut("custom vertex streams");
    put(particles.entry, "layer", textJson(conversion.layers.add(node, !material->renderTextures.empty())));
    const bool casts = renderer["m_CastShadows"].flag() && material->castsShadows;
    if (casts != (mode == ParticleMode::Mesh)) put(particles.entry, "cast_shadows", flagJson(casts));
    if (!renderer["m_ReceiveShadows"].flag(true)) put(particles.entry, "receive_shadows", flagJson(false));
    return true;
}

}  // namespace wavereel::importing
