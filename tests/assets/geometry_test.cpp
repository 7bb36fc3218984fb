#include <numbers>
#include <set>

#include <rapidcheck.h>

#include "assets/image/image_file.hpp"
#include "assets/mesh/tangents.hpp"
#include "assets/mesh/triangulate.hpp"
#include "assets/samples.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

using std::numbers::pi;

TEST(Shapes, EncloseTheirVolumeAndFaceOutwards) {
    const std::vector<std::pair<Shape, double>> volumes{
        {{ShapeType::Cube, {1, 2, 3}, {2, 3}}, 6},
        {{ShapeType::Sphere, {2, 2, 2}, {96, 47}}, 4 * pi / 3},
        {{ShapeType::Sphere, {2, 4, 6}, {96, 48}}, 8 * pi},
        {{ShapeType::Cylinder, {2, 3, 2}, {96, 2}}, 3 * pi},
        {{ShapeType::Cone, {2, 3, 2}, {96, 3}}, pi},
        {{ShapeType::Capsule, {2, 5, 2}, {96, 48}}, 3 * pi + 4 * pi / 3},
        {{ShapeType::Capsule, {2, 2, 2}, {96, 48}}, 4 * pi / 3},
    };
    for (const auto& [shape, volume] : volumes) {
        const Mesh mesh = makeShape(shape);
        expectWellFormed(mesh);
        EXPECT_NEAR(volumeOf(mesh), volume, 0.003 * volume);
        EXPECT_LT(glm::distance(mesh.bounds.high, 0.5f * shape.size), 0.002);
    }
}

TEST(Shapes, PolesHaveNoEmptyTriangles) {
    EXPECT_EQ(makeShape(defaultShape(ShapeType::Sphere)).triangleCount(), 2 * 32 * 16 - 2 * 32);
    EXPECT_EQ(makeShape(defaultShape(ShapeType::Cylinder)).triangleCount(), 4 * 32);
    EXPECT_EQ(makeShape({ShapeType::Sphere, {1, 1, 1}, {1, 1}}).triangleCount(), 6);
}

TEST(Shapes, UnitysRoundPrimitivesHaveItsTriangleCounts) {
    for (const auto& [type, triangles, volume] : {std::tuple(ShapeType::Sphere, 768, pi / 6),
                                                  {ShapeType::Capsule, 832, pi / 6 + pi / 4},
                                                  {ShapeType::Cylinder, 80, pi / 2}}) {
        Shape shape = defaultShape(type);
        shape.uvs = UvLayout::UnityPrimitive;
        const Mesh mesh = makeShape(shape);
        expectWellFormed(mesh);
        EXPECT_EQ(mesh.triangleCount(), triangles);
        EXPECT_EQ(triangleCountOf(shape), triangles);
        EXPECT_NEAR(volumeOf(mesh), 0.985 * volume, 0.01 * volume);
        EXPECT_THAT(mesh.bounds.high, IsAbout(0.5f * shape.size));
    }
}

TEST(Shapes, TheNormalsOnTheBandOfUnitysCapsuleLeanTowardsItsCaps) {
    const Mesh mesh = makeShape({ShapeType::Capsule, {1, 2, 1}, {1, 1}, UvLayout::UnityPrimitive});
    EXPECT_EQ(mesh.positions.back().y, 0.5);
    EXPECT_NEAR(std::asin(mesh.normals.back().y), pi / 64, 1e-6);  // The cap's first row of faces leans by pi / 32.
}

TEST(Shapes, AnImageGoesOnceRoundUnitysSphereAndTwiceRoundItsCylinder) {
    for (const auto& [type, turns] : {std::pair(ShapeType::Sphere, 1), {ShapeType::Cylinder, 2}}) {
        const Mesh mesh = makeShape({type, {2, 2, 2}, {1, 1}, UvLayout::UnityPrimitive});
        for (size_t i = 0; i < mesh.positions.size(); ++i) {
            if (std::abs(mesh.normals[i].y) > 0.999f) continue;
            const double fromLeft = std::atan2(-mesh.positions[i].z, -mesh.positions[i].x) / (2 * pi);
            EXPECT_NEAR(std::remainder(mesh.uvs[i].x - turns * fromLeft, 1), 0, 1e-5);
            EXPECT_NEAR(mesh.uvs[i].y, 0.5 + std::asin(mesh.positions[i].y) / pi, 0.045);
        }
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {  // No triangle spans the seam.
            for (const int corner : {1, 2})
                EXPECT_LT(std::abs(mesh.uvs[mesh.indices[i]].x - mesh.uvs[mesh.indices[i + corner]].x), 0.51);
        }
    }
}

TEST(Shapes, FlatOnesShowAnImageUpright) {
    const Mesh plane = makeShape(defaultShape(ShapeType::Plane));
    const Mesh quad = makeShape(defaultShape(ShapeType::Quad));
    expectWellFormed(plane);
    expectWellFormed(quad);
    EXPECT_NEAR(areaOf(plane), 100, 1e-3);
    for (size_t i = 0; i < plane.positions.size(); ++i) {
        EXPECT_THAT(plane.positions[i], isAt(10 * plane.uvs[i].x - 5, 0, 10 * plane.uvs[i].y - 5));
    }
    EXPECT_THAT(quad.positions.back(), isAt(0.5, 0.5, 0));
    EXPECT_EQ(quad.uvs.back(), glm::vec2(1, 1));
    EXPECT_THAT(plane.normals, testing::Each(isAt(0, 1, 0)));
    EXPECT_THAT(quad.normals, testing::Each(isAt(0, 0, -1)));
}

TEST(Shapes, ARunOfTrianglesInALargeGridSharesItsVertices) {
    const Mesh mesh = makeShape({ShapeType::Plane, {1, 0, 1}, {64, 64}});
    EXPECT_EQ(std::set(mesh.indices.begin(), mesh.indices.begin() + 3 * 128).size(), 81);
}

TEST(Shapes, TooManySegmentsAreRefused) {
    EXPECT_THAT([] { makeShape({ShapeType::Plane, {1, 0, 1}, {2'000'000'000, 2'000'000'000}}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("the limit is 50000000")));
}

TEST(HeightMap, KeepsSixteenBitsAndTheImagesTopAtPlusZ) {
    const std::string file = pngFile({2, 2}, Grey, bytesOf({255, 255, 255, 255, 0, 1, 0, 1}), 16);
    const Mesh mesh = makeHeightMap({.size = {4, 4, 4}, .segments = {2, 2}}, decodeHeightField(file, "h.png"));
    expectWellFormed(mesh);
    EXPECT_FLOAT_EQ(mesh.positions.front().y, 4.0f / 65535);
    EXPECT_THAT(mesh.positions[4], isAt(0, 2, 0));
    EXPECT_THAT(mesh.positions.back(), isAt(2, 4, 2));
    EXPECT_THAT(mesh.normals, testing::Each(isAt(0, std::sqrt(0.5f), -std::sqrt(0.5f))));
}

TEST(Tangents, FollowUAndGiveTheBitangentAlongV) {
    Mesh quad = makeShape(defaultShape(ShapeType::Quad));
    EXPECT_THAT(tangentsOf(quad), testing::Each(IsAbout(glm::vec4(1, 0, 0, -1))));
    for (glm::vec2& uv : quad.uvs) uv.x = -uv.x;
    EXPECT_THAT(tangentsOf(quad), testing::Each(IsAbout(glm::vec4(-1, 0, 0, 1))));
}

TEST(Tangents, AreUsableWithoutUvs) {
    Mesh sphere = makeShape(defaultShape(ShapeType::Sphere));
    sphere.uvs.clear();
    const std::vector<glm::vec4> tangents = tangentsOf(sphere);
    for (size_t i = 0; i < tangents.size(); ++i) {
        ASSERT_NEAR(glm::length(glm::cross(glm::vec3(tangents[i]), sphere.normals[i])), 1, 1e-5);
    }
}

/// The triangles cover a flat polygon exactly if none is turned over and their areas add up to its own.
bool isCoveredExactly(const std::vector<glm::vec3>& outline) {
    Mesh mesh{.positions = outline};
    triangulate(outline, mesh.indices);
    const double area = glm::length(areaVector(outline)) / 2;
    return mesh.triangleCount() <= outline.size() - 2 && std::abs(areaOf(mesh) - area) <= 1e-9 * area;
}

/// Columns of any heights above and below an axis: full of corners in line, as buildings and letters are.
std::vector<glm::ivec2> skyline(const std::vector<int>& heights) {
    std::vector<glm::ivec2> points;
    const int columns = static_cast<int>(heights.size() / 2);
    for (int x = 0; x < columns; ++x) points.insert(points.end(), {{x, -heights[x]}, {x + 1, -heights[x]}});
    for (int x = columns; x-- > 0;)
        points.insert(points.end(), {{x + 1, heights[columns + x]}, {x, heights[columns + x]}});
    return points;
}

std::vector<glm::ivec2> star(const std::vector<int>& radii) {
    std::vector<glm::ivec2> points;
    for (const int radius : radii) {
        const double angle = 2 * pi * points.size() / radii.size();
        points.emplace_back(1000 * radius * std::cos(angle), 1000 * radius * std::sin(angle));
    }
    return points;
}

TEST(Triangulate, CoversAnySimplePolygonInAnyPlane) {
    const auto property = [] {
        const auto sizes = *rc::gen::container<std::vector<int>>(*rc::gen::inRange(4, 60), rc::gen::inRange(1, 6));
        std::vector<glm::ivec2> points = *rc::gen::arbitrary<bool>() ? skyline(sizes) : star(sizes);
        std::ranges::rotate(points, points.begin() + *rc::gen::inRange<int>(0, points.size()));
        const auto anyVector = [] {
            return glm::ivec3{*rc::gen::inRange(-4, 5), *rc::gen::inRange(-4, 5), *rc::gen::inRange(-4, 5)};
        };
        const glm::ivec3 right = anyVector(), up = anyVector(), origin = 100 * anyVector();
        RC_PRE(glm::cross(glm::vec3(right), glm::vec3(up)) != glm::vec3(0));
        std::vector<glm::vec3> outline;
        outline.reserve(points.size());
        for (const glm::ivec2& point : points) outline.emplace_back(origin + point.x * right + point.y * up);
        RC_ASSERT(isCoveredExactly(outline));
    };
    EXPECT_TRUE(holdsForSeededCases(property));
}

TEST(Triangulate, CoversAConcaveQuadAndAFrameWithAHoleFromEveryStart) {
    std::vector<glm::vec3> dart{{0, 0, 0}, {2, 1, 0}, {4, 0, 0}, {2, 3, 0}};
    std::vector<glm::vec3> frame{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0}, {0, 0, 0},
                                 {1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}, {1, 1, 0}};
    for (std::vector<glm::vec3>* outline : {&dart, &frame}) {
        for (size_t start = 0; start < outline->size(); ++start) {
            EXPECT_TRUE(isCoveredExactly(*outline)) << start;
            std::ranges::rotate(*outline, outline->begin() + 1);
        }
    }
}

}  // namespace
}  // namespace wavereel::test
