#include "scene/scene_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

class WaterKeys : public SceneTest {
protected:
    static std::string sceneWith(const std::string& material) { return R"({"materials": {"m": )" + material + "}}"; }
    MaterialState materialOf(const std::string& keys) { return stateAt(sceneWith(keys)).materials.at(0); }
};

TEST_F(WaterKeys, MakeASmoothPbrMaterialUnlessToldOtherwise) {
    const MaterialState mirror = materialOf(R"({"reflection": "planar"})");
    EXPECT_EQ(std::tuple(mirror.shading, mirror.pbr.roughness, mirror.queue), std::tuple(Shading::Pbr, 0, 2000));
    const MaterialState glass = materialOf(R"({"transmission_map": "a.pgm", "roughness": 0.25})");
    EXPECT_EQ(std::tuple(glass.pbr.transmission.share, glass.pbr.roughness, glass.queue), std::tuple(1, 0.25f, 3000));
    EXPECT_EQ(materialOf(R"({"transmission": 1, "queue": 2600})").queue, 2600);
    EXPECT_EQ(materialOf(R"({"foam": 0.5})").shading, Shading::Lambert);
}

TEST_F(WaterKeys, SayWhenTheyDoNothing) {
    EXPECT_THAT(messages(sceneWith(R"({"type": "unlit", "reflection": "planar"})")),
                HasSubstr(R"(without "type": "pbr")"));
    EXPECT_THAT(messages(sceneWith(R"({"type": "pbr", "deep_color": "#00f"})")),
                HasSubstr(R"(without "transmission")"));
    EXPECT_THAT(messages(sceneWith(R"({"foam": 1, "splat": {"control": "a.pgm", "layers": ["a.pgm"]}})")),
                HasSubstr(R"(cannot go with a "splat")"));
}

}  // namespace
}  // namespace wavereel::test
