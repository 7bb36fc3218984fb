#include <numbers>
#include <random>

#include <rapidcheck.h>

#include "render/compute/choice.hpp"
#include "render/drawing_fixture.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

constexpr Size coverageSize{96, 64};

/// A sheet of triangles that fills the view without overlap: a shaken grid with random diagonals.
/// Its vertices keep their place on the screen and take random depths, so edges cross at all angles.
std::shared_ptr<Mesh> randomSheet(unsigned seed, bool onSamples) {
    std::mt19937 random(seed);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    // From two triangles far larger than the guard band, down to ones smaller than a pixel.
    const int cells = 1 << random() % 8;
    const float reach = cells == 1 ? 3000 : 1.5f;
    auto mesh = std::make_shared<Mesh>();
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const glm::vec2 cell = glm::vec2(column, row) + glm::vec2(between(-0.15f, 0.15f), between(-0.15f, 0.15f)) *
                                                                (cells > 1 ? 1.0f : 0.0f);
            glm::vec2 screen = (cell / static_cast<float>(cells) * 2.0f - 1.0f) * reach * glm::vec2(1.5, 1);
            // Vertices on sample points put edges through them, where only the fill rule decides.
            if (onSamples && cells <= 16) screen = (glm::round(screen * 32.0f) + glm::vec2(0.375, -0.125)) / 32.0f;
            mesh->positions.push_back(glm::vec3(screen, 1) * (cells == 1 ? 2 : between(1, 9)));
            mesh->bounds.add(mesh->positions.back());
        }
    }
    for (int row = 0; row < cells; ++row) {
        for (int column = 0; column < cells; ++column) {
            const auto a = static_cast<uint32_t>(row * (cells + 1) + column);
            const uint32_t b = a + cells + 1;
            const std::array<uint32_t, 6> one{a, b, a + 1, a + 1, b, b + 1};
            const std::array<uint32_t, 6> other{a, b + 1, b, a, b + 1, a + 1};  // Its first triangle faces away.
            for (const uint32_t index : random() % 2 == 0 ? one : other) mesh->indices.push_back(index);
        }
    }
    mesh->normals.assign(mesh->positions.size(), {0, 0, -1});
    return mesh;
}

/// Every layer that covers a sample adds 0.4 of full scale.
Image drawSheet(DrawingPath path, const std::shared_ptr<Mesh>& mesh, Blend blend, int samples, float near,
                Size size = coverageSize) {
    SceneState state{.colorSpace = ColorSpace::Gamma, .camera = {.fovDegrees = 90, .near = near}};
    state.materials = {{.shading = Shading::Unlit, .color = {0.4, 0.4, 0.4, 1}, .blend = blend, .cull = Cull::None}};
    state.objects = {{.mesh = mesh, .worldFromObject = {glm::mat4(1)}}};
    return sharedRenderer(path).render(
        {.size = size, .panels = {{.instants = {state}, .samples = samples, .size = size}}});
}

unsigned anySeed() {
    return *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<unsigned>()));
}

TEST(ComputeCoverage, RandomSheetsHaveNoHoleAndNoDoubleCover) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            const unsigned seed = anySeed();
            const std::shared_ptr<Mesh> mesh = randomSheet(seed, seed / 8 % 2 == 0);
            for (const Blend blend : {Blend::Opaque, Blend::Additive}) {
                RC_ASSERT(static_cast<bool>(showsOnly(
                    drawSheet(DrawingPath::Compute, mesh, blend, seed / 16 % 2 == 0 ? 4 : 1, 0.1f), grey(0.4), 0.5)));
            }
        },
        40));
}

TEST(ComputeCoverage, NoneOfThousandsOfLargeTrianglesIsLost) {
    // Slivers around the middle of the view, whose boxes are far larger than they are.
    constexpr uint32_t spokes = 12000;
    constexpr Size size{320, 320};
    auto fan = std::make_shared<Mesh>();
    fan->positions.emplace_back(0, 0, 1);
    for (uint32_t spoke = 0; spoke < spokes; ++spoke) {
        const double angle = 2 * std::numbers::pi * spoke / spokes;
        fan->positions.emplace_back(2 * std::cos(angle), 2 * std::sin(angle), 1);
        fan->bounds.add(fan->positions.back());
        fan->indices.insert(fan->indices.end(), {0, 1 + spoke, 1 + (spoke + 1) % spokes});
    }
    fan->normals.assign(fan->positions.size(), {0, 0, -1});
    EXPECT_TRUE(showsOnly(drawSheet(DrawingPath::Compute, fan, Blend::Opaque, 1, 0.1f, size), grey(0.4), 0.5));
}

TEST(ComputeCoverage, TheNearPlaneCutsAsTheHardwaresDoes) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            const std::shared_ptr<Mesh> mesh = randomSheet(anySeed(), false);
            for (const Blend blend : {Blend::Opaque, Blend::Additive}) {
                const Image computed = drawSheet(DrawingPath::Compute, mesh, blend, 4, 4);
                const Image drawn = drawSheet(DrawingPath::Hardware, mesh, blend, 4, 4);
                // A cut end may snap 1/256 of a pixel apart, and so take or leave a sample: a quarter of 0.4.
                RC_ASSERT(largestDifference(computed, drawn) <= 27);
                int differing = 0;
                for (size_t index = 0; index < drawn.rgba.size(); index += 4)
                    differing += std::abs(computed.rgba[index] - drawn.rgba[index]) > 1;
                RC_ASSERT(differing <= 60);
                for (size_t index = 0; index < drawn.rgba.size(); index += 4) RC_ASSERT(computed.rgba[index] <= 102);
            }
        },
        12));
}

TEST(ComputeCoverage, IsChosenForDataCentreCardsOnly) {
    for (const char* name : {"NVIDIA H100 80GB HBM3", "NVIDIA H200", "NVIDIA A100-SXM4-40GB"})
        EXPECT_TRUE(favorsCompute(name));
    for (const char* name : {"NVIDIA GeForce RTX 4090", "NVIDIA RTX A1000", "NVIDIA A10", "llvmpipe"})
        EXPECT_FALSE(favorsCompute(name));
}

}  // namespace
}  // namespace wavereel::test
