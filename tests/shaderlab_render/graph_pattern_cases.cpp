// The Procedural and UV nodes.

#include <cmath>

#include "shaderlab_render/graph_cases.hpp"

namespace wavereel::test::graphs {
namespace {

/// It magnifies the last bits of a sine. The cases keep to cells in which its argument is exact.
constexpr float sineHashTolerance = 0.03f;

const Port meshUv = unwired("UV", "UV");

float sineHash(vec2 seed) {
    return glm::fract(std::sin(seed.x * 12.9898f + seed.y * 78.233f) * 43758.5453f);
}

float betweenCorners(vec2 at, vec2 weight, const std::function<float(vec2)>& corner) {
    const vec2 cell = floor(at);
    return glm::mix(glm::mix(corner(cell), corner(cell + vec2(1, 0)), weight.x),
                    glm::mix(corner(cell + vec2(0, 1)), corner(cell + 1.0f), weight.x), weight.y);
}

float simpleNoise(vec2 at) {
    float sum = 0;
    for (const float octave : {0.0f, 1.0f, 2.0f}) {
        const vec2 scaled = at / std::exp2(octave);
        const vec2 f = fract(scaled);
        sum += betweenCorners(scaled, f * f * (3.0f - 2.0f * f), sineHash) * std::pow(0.5f, 3 - octave);
    }
    return sum;
}

float gradientNoise(vec2 at) {
    const vec2 f = fract(at);
    return 0.5f + betweenCorners(at, f * f * f * (f * (f * 6.0f - 15.0f) + 10.0f), [&](vec2 corner) {
               int hash = (34 * static_cast<int>(corner.x) + 1) * static_cast<int>(corner.x) % 289 +
                          static_cast<int>(corner.y);
               hash = (34 * hash + 1) * hash % 289;
               const float x = hash % 41 / 41.0f * 2 - 1;
               return dot(normalize(vec2(x - std::floor(x + 0.5f), std::abs(x) - 0.5f)), at - corner);
           });
}

/// The distance to the nearest point, and that point's x in its cell.
vec2 voronoi(vec2 at, float angle) {
    vec2 nearest(8, 0);
    for (const int y : {-1, 0, 1}) {
        for (const int x : {-1, 0, 1}) {
            const vec2 cell = floor(at) + vec2(x, y);
            const vec2 random = fract(sin(cell.x * vec2(15.27f, 47.63f) + cell.y * vec2(99.41f, 89.98f)) * 46839.32f);
            const vec2 point = vec2(std::sin(random.y * angle), std::cos(random.x * angle)) * 0.5f + 0.5f;
            if (distance(cell + point, at) < nearest.x) nearest = {distance(cell + point, at), point.x};
        }
    }
    return nearest;
}

/// How much `formula` changes across the 2x2 pixels around one, along x and along y.
vec2 changeOf(const std::function<float(vec2)>& formula, Pixel at) {
    const vec2 low = (2.0f * floor(at.uv * (casesSide / 2.0f)) + 0.5f) / float{casesSide};
    const vec2 high = low + 1.0f / casesSide;
    return {formula({high.x, at.uv.y}) - formula({low.x, at.uv.y}),
            formula({at.uv.x, high.y}) - formula({at.uv.x, low.y})};
}

/// 1 where `reach` is below 1, fading over the last pixel.
float coverage(const std::function<float(vec2)>& reach, Pixel at) {
    const vec2 change = abs(changeOf(reach, at));
    return glm::clamp((1 - reach(at.uv)) / std::max(change.x + change.y, 1e-6f), 0.0f, 1.0f);
}

/// Devices differ in which pixels a derivative compares.
constexpr float edgeTolerance = 0.2f;

void expectShape(NodeCases& cases, Wire shape, const std::function<float(vec2)>& reach) {
    cases.expectEverywhere(shape, [reach](Pixel at) { return coverage(reach, at); }, edgeTolerance);
}

}  // namespace

void addNoiseCases(NodeCases& cases) {
    cases.expect(cases.add("RandomRange", {in("Seed", vec2(1, 2)), in("Min", 2), in("Max", 3), out(1)}),
                 2 + sineHash({1, 2}), sineHashTolerance);
    const vec2 point{0.3f, 0.8f};
    cases.expect(cases.add("Noise", {in("UV", point), in("Scale", 2), out(1)}), simpleNoise(2.0f * point),
                 sineHashTolerance);
    cases.expectEverywhere(cases.add("GradientNoise", {meshUv, in("Scale", 5), out(1)}, field("m_HashType", 1)),
                           [](Pixel at) { return gradientNoise(5.0f * at.uv); });
    const auto cells = [&](const Port& uv, double angle, double density, int hash) {
        return cases.add("Voronoi", {uv, in("AngleOffset", angle), in("CellDensity", density), out(1), out(1, "Cells")},
                         field("m_HashType", hash));
    };
    const Wire legacy = cells(in("UV", point), 2, 1, 1);
    cases.expect(legacy, voronoi(point, 2).x, sineHashTolerance);
    cases.expect(cases.output(legacy, "Cells"), voronoi(point, 2).y, sineHashTolerance);

    // What holds whatever the hash is.
    cases.expect(cases.add("GradientNoise", {in("UV", vec2(-3, 2)), in("Scale", 5), out(1)}, field("m_HashType", 0)),
                 0.5);
    cases.expectEverywhere(cells(meshUv, 0, 3, 0), [](Pixel at) { return voronoi(3.0f * at.uv, 0).x; });
}

void addShapeCases(NodeCases& cases) {
    const vec2 size{0.9f, 0.6f};
    const auto shape = [&](const char* node, std::vector<Port> ports) {
        ports.insert(ports.end(), {meshUv, in("Width", size.x), in("Height", size.y), out(1)});
        return cases.add(node, ports);
    };
    const auto ellipse = [=](vec2 uv) { return length((2.0f * uv - 1.0f) / size); };
    const auto pentagon = [=](vec2 uv) {
        const float step = 2 * M_PI / 5;
        const vec2 at = (2.0f * uv - 1.0f) / (size * std::cos(step / 2)) * vec2(1, -1);
        const float angle = std::atan2(at.x, at.y);
        return std::cos(std::floor(0.5f + angle / step) * step - angle) * length(at);
    };
    expectShape(cases, shape("Ellipse", {}), ellipse);
    expectShape(cases, shape("Polygon", {in("Sides", 5)}), pentagon);
    expectShape(cases, shape("RoundedPolygon", {in("Sides", 5), in("Roundness", 0)}), pentagon);
    expectShape(cases, shape("RoundedPolygon", {in("Sides", 5), in("Roundness", 1)}), ellipse);
    expectShape(cases, shape("RoundedRectangle", {in("Radius", 0.2)}),
                [=](vec2 uv) { return length(max(abs(2.0f * uv - 1.0f) - size + 0.4f, 0.0f)) / 0.4f; });
    cases.expectEverywhere(shape("Rectangle", {}), [=](Pixel at) {
        const vec2 covered = 1.0f - (abs(2.0f * at.uv - 1.0f) - size) / (2.0f / casesSide);
        return glm::clamp(std::min(covered.x, covered.y), 0.0f, 1.0f);
    });

    // Its edges lie between pixels, and are softened by less than a third.
    const Wire board = cases.add("Checkerboard", {meshUv, in("ColorA", vec3(1, 0, 0)), in("ColorB", vec3(0, 1, 0)),
                                                  in("Frequency", vec2(2, 4)), out(3)});
    cases.expectEverywhere(
        board,
        [](Pixel at) {
            const glm::ivec2 square((at.uv + 0.5f) * vec2(4, 8));
            return (square.x + square.y) % 2 == 0 ? vec3(0, 1, 0) : vec3(1, 0, 0);
        },
        0.3f);
}

void addUvCases(NodeCases& cases) {
    const vec2 center{0.4f, 0.7f};
    const vec2 strength{2, 3};
    const vec2 offset{0.1f, -0.2f};
    const auto moved = [&](const char* node, std::vector<Port> ports, const std::string& settings = "") {
        ports.insert(ports.end(), {meshUv, in("Center", center), in("Offset", offset), out(2)});
        return cases.add(node, ports, settings);
    };
    cases.expectEverywhere(moved("TilingAndOffset", {in("Tiling", strength)}),
                           [=](Pixel at) { return at.uv * strength + offset; });
    cases.expectEverywhere(moved("PolarCoordinates", {in("RadialScale", 2), in("LengthScale", 3)}), [=](Pixel at) {
        const vec2 delta = at.uv - center;
        return vec2(length(delta) * 2 * 2, std::atan2(delta.x, delta.y) / 6.28f * 3);
    });
    cases.expectEverywhere(moved("RadialShear", {in("Strength", strength)}), [=](Pixel at) {
        const vec2 delta = at.uv - center;
        return at.uv + vec2(delta.y, -delta.x) * dot(delta, delta) * strength + offset;
    });
    cases.expectEverywhere(moved("Spherize", {in("Strength", strength)}), [=](Pixel at) {
        const vec2 delta = at.uv - center;
        return at.uv + delta * std::pow(length(delta), 4.0f) * strength + offset;
    });
    cases.expectEverywhere(moved("Twirl", {in("Strength", 3)}), [=](Pixel at) {
        const vec2 delta = at.uv - center;
        const float angle = 3 * length(delta);
        return center + offset +
               vec2(std::cos(angle) * delta.x - std::sin(angle) * delta.y,
                    std::sin(angle) * delta.x + std::cos(angle) * delta.y);
    });
    for (const auto& [unit, angle] : {std::pair{0, M_PI / 2}, {1, 90}}) {
        cases.expectEverywhere(moved("Rotate", {in("Rotation", angle)}, field("m_Unit", unit)),
                               [=](Pixel at) { return center + vec2(at.uv.y - center.y, center.x - at.uv.x); });
    }

    const auto tile = [&](double number, const std::string& settings) {
        return cases.add("Flipbook",
                         {in("UV", vec2(0.5f)), in("Width", 4), in("Height", 2), in("Tile", number), out(2)}, settings);
    };
    cases.expect(tile(1, R"("m_InvertY": true)"), vec2(0.375f, 0.75f));
    cases.expect(tile(6.7, R"("m_InvertY": true)"), vec2(0.625f, 0.25f));
    cases.expect(tile(9, R"("m_InvertX": true, "m_InvertY": false)"), vec2(0.625f, 0.25f));
}

}  // namespace wavereel::test::graphs
