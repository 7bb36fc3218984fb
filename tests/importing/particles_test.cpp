#include <fmt/format.h>

#include "importing/unity_project.hpp"
#include "scene/evaluation/evaluate.hpp"

namespace wavereel::test {
namespace {

class ParticleSystems : public UnityProjectTest {
protected:
    /// `main` are the main module's fields.
    static std::vector<Component> system(const std::string& main, const std::string& fields = {},
                                         const std::string& renderer = {}) {
        const auto more = [](const std::string& text) { return text.empty() ? "" : ", " + text; };
        return {
            {"ParticleSystem", fmt::format("InitialModule: {{{}}}{}", main, more(fields))},
            {"ParticleSystemRenderer", fmt::format("m_Materials: [{0}, {0}]{1}", assetRef("Red.mat"), more(renderer))}};
    }

    void importSystem(const std::string& main, const std::string& fields = {}, const std::string& renderer = {}) {
        import(gameObject(10, "P", system(main, fields, renderer)));
    }

    std::string key(const std::string& path) const { return at("particles.P." + path); }

    uint32_t countAt(double time) const {
        const SceneState state = evaluate(*scene, time);
        return state.objects.empty() ? 0 : state.objects.back().particles->count;
    }

    static std::string between(double low, double high) {
        return fmt::format("{{minMaxState: 3, minScalar: {}, scalar: {}}}", low, high);
    }

    /// A straight line from `from` to `to`, times `scale`.
    static std::string line(double scale, double from, double to) {
        return fmt::format(
            "{{minMaxState: 1, scalar: {0}, maxCurve: {{m_Curve: [{{time: 0, value: {1}, outSlope: {3}}}, "
            "{{time: 1, value: {2}, inSlope: {3}}}]}}}}",
            scale, from, to, to - from);
    }

    const std::string tenASecond = "EmissionModule: {enabled: 1, rateOverTime: {scalar: 10}}";
};

TEST_F(ParticleSystems, TheMainModuleRunsAtItsOwnSpeed) {
    importSystem(
        fmt::format("startLifetime: {}, startSpeed: {{scalar: 3}}, startSize: {}, gravityModifier: {{scalar: 0.5}}, "
                    "startRotation: {{scalar: 1.5707963}}, startColor: {{minMaxState: 2, "
                    "minColor: {{r: 1, g: 0, b: 0, a: 1}}, maxColor: {{r: 0, g: 0, b: 1, a: 0.2}}}}",
                    between(4, 2), between(1, 2)),
        tenASecond +
            ", simulationSpeed: 2, looping: 0, lengthInSec: 4, startDelay: {scalar: 1}, "
            "moveWithTransform: 0, moveWithCustomTransform: {fileID: 0}");
    EXPECT_EQ(key("parent"), R"("P")");
    EXPECT_EQ(key("material"), R"("Red")");
    EXPECT_EQ(key("space"), R"("local")");
    EXPECT_EQ(key("rate"), "20");
    EXPECT_EQ(key("from") + " " + key("to"), "0.5 2.5");
    EXPECT_EQ(key("lifetime"), "[1, 2]");
    EXPECT_EQ(key("speed"), "6");
    EXPECT_EQ(key("gravity"), "[0, -19.62, 0]");
    EXPECT_EQ(key("size"), "[1, 2]");
    EXPECT_EQ(key("angle"), "-90");
    EXPECT_EQ(key("color"), R"(["#ff0000", "#0000ff33"])");
    EXPECT_THAT(messages(), Not(HasSubstr("left out")));
}

TEST_F(ParticleSystems, EmissionLoopsPrewarmsAndStopsWhenFull) {
    importSystem("startLifetime: {scalar: 2}", tenASecond + ", prewarm: 1");
    EXPECT_EQ(countAt(0), 20);
    importSystem("startLifetime: {scalar: 2}, maxNumParticles: 5", tenASecond);
    EXPECT_EQ(countAt(0.3), 3);
    for (const double time : {0.6, 1.9, 2.2, 101.1}) EXPECT_EQ(countAt(time), 5) << time;
    importSystem("startLifetime: {scalar: 9}",
                 "lengthInSec: 2, EmissionModule: {enabled: 1, rateOverTime: " + line(10, 0, 1) + "}");
    EXPECT_EQ(countAt(4), 20);
    importSystem("startLifetime: {scalar: 1}",
                 "lengthInSec: 2, EmissionModule: {enabled: 1, m_Bursts: [{time: 0.5, countCurve: " + between(10, 30) +
                     ", cycleCount: 0, repeatInterval: 1}]}");
    EXPECT_EQ(key("bursts") + key("repeat"), "[[0.5, 20], [1.5, 20]]2");
}

TEST_F(ParticleSystems, UnityFivesFieldsAreRead) {
    importSystem(
        "startSpeed: {minMaxState: 3, scalar: 4, minCurve: {m_Curve: [{time: 0, value: 0.25}]}, "
        "maxCurve: {m_Curve: [{time: 0, value: 1}]}}, gravityModifier: 1",
        "moveWithTransform: 1, ShapeModule: {enabled: 1, type: 1, radius: 2}, "
        "EmissionModule: {enabled: 1, rate: {scalar: 7}, m_BurstCount: 1, cnt0: 30, time0: 1, cnt1: 30}");
    EXPECT_EQ(key("speed"), "[1, 4]");
    EXPECT_EQ(key("gravity"), "[0, -9.81, 0]");
    EXPECT_EQ(key("space"), R"("local")");
    EXPECT_EQ(key("shape"), R"({"type": "sphere", "radius": 2, "thickness": 0})");
    EXPECT_EQ(key("rate") + key("bursts"), "7[[1, 30]]");
}

TEST_F(ParticleSystems, ShapesKeepTheirSizeAndDirection) {
    const auto shapeOf = [&](const std::string& fields) {
        importSystem("", "ShapeModule: {" + fields + "}");
        return key("shape");
    };
    EXPECT_EQ(shapeOf("enabled: 1, type: 8, angle: 10, length: 3, radius: {value: 2}, arc: {value: 90}"),
              R"({"type": "cone", "radius": 2, "arc": 90, "angle": 10, "length": 3})");
    EXPECT_EQ(shapeOf("enabled: 1, type: 5, m_Scale: {x: 1, y: 2, z: 3}"), R"({"type": "box", "size": [1, 2, 3]})");
    EXPECT_EQ(shapeOf("enabled: 1, type: 12, radius: {value: 2}"),
              R"({"type": "box", "size": [4, 0, 0], "rotation": [-90, 0, 0]})");
    EXPECT_EQ(shapeOf("enabled: 0, type: 4"), R"({"type": "box", "size": [0, 0, 0]})");
}

TEST_F(ParticleSystems, TheScalingModeSaysWhoseScaleCounts) {
    const auto sizeAndWidth = [&](int mode) {
        import(gameObject(1, "Parent", {}, "m_LocalScale: {x: 2, y: 2, z: 2}") +
               gameObject(10, "P",
                          system("", fmt::format("{}, scalingMode: {}, ShapeModule: {{enabled: 1, type: 5}}",
                                                 tenASecond, mode)),
                          "m_Father: {fileID: 2}, m_LocalScale: {x: 4, y: 4, z: 4}"));
        const EmitterState particles = evaluate(*scene, 1).objects.at(0).particles->emitters.at(0);
        const Birth& birth = particles.cohorts.at(0).first;
        return std::pair(birth.size.x, birth.worldFromEmitter[0].x * particles.rules.shape.size.x);
    };
    EXPECT_EQ(sizeAndWidth(0), std::pair(8.0f, 8.0f));
    EXPECT_EQ(sizeAndWidth(1), std::pair(4.0f, 4.0f));
    EXPECT_EQ(sizeAndWidth(2), std::pair(1.0f, 8.0f));
}

TEST_F(ParticleSystems, CurvesOverLifeBecomeRamps) {
    importSystem("", "SizeModule: {enabled: 1, curve: " + line(2, 1, 0) +
                         "}, ColorModule: {enabled: 1, gradient: {minMaxState: 1, maxGradient: {"
                         "key0: {r: 1, g: 0, b: 0, a: 0}, key1: {r: 0, g: 0, b: 1, a: 1}, ctime0: 0, ctime1: 65535, "
                         "atime0: 0, atime1: 13107, m_NumColorKeys: 2, m_NumAlphaKeys: 2}}}, "
                         "UVModule: {enabled: 1, tilesX: 4, tilesY: 2, cycles: 3, frameOverTime: " +
                         line(0.9999, 0.5, 1) + "}");
    EXPECT_EQ(key("size_over_life"), "[[0, 2], [1, 0]]");
    EXPECT_EQ(key("color_over_life"), R"([[0, "#ff000000"], [0.2, "#cc0033"], [1, "#0000ff"]])");
    EXPECT_EQ(key("flipbook"), R"({"grid": [4, 2], "first": 4, "cycles": 3})");
}

TEST_F(ParticleSystems, VelocitiesAndForcesGoToTheirSpaces) {
    import(gameObject(10, "P",
                      system("", "VelocityModule: {enabled: 1, inWorldSpace: 1, y: " + between(1, 3) +
                                     "}, ForceModule: {enabled: 1, z: {scalar: 5}}"),
                      "m_LocalRotation: {x: -0.70710678, y: 0, z: 0, w: 0.70710678}"));
    const Emitter& emitter = scene->emitters.at(0);
    EXPECT_NEAR(glm::distance(emitter.velocity.at({}), glm::vec3(0, 0, 2)), 0, 1e-5);
    EXPECT_NEAR(glm::distance(emitter.rules.velocitySpread, glm::vec3(0, 0, 1)), 0, 1e-5);
    EXPECT_NEAR(glm::distance(emitter.rules.gravity, glm::vec3(0, 5, 0)), 0, 1e-5);
}

TEST_F(ParticleSystems, TheRendererChoosesTheirForm) {
    importSystem("", "", "m_RenderMode: 1, m_LengthScale: 3, m_VelocityScale: 0.1, m_SortMode: 1, m_SortingOrder: 2");
    EXPECT_EQ(key("facing") + key("proportions") + key("stretch") + key("sort"), R"("velocity"[3, 1, 1]0.1)");
    EXPECT_EQ(at("materials.Red.queue"), "2002");
    importSystem(
        "", "",
        "m_RenderMode: 4, m_RenderAlignment: 2, m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000}");
    EXPECT_EQ(key("facing") + key("mesh.shape"), R"("emitter""cube")");
    importSystem("startLifetime: {scalar: 4}", "TrailModule: {enabled: 1, lifetime: {scalar: 0.25}}",
                 "m_RenderMode: 5");
    EXPECT_EQ(key("trail.duration") + key("proportions"), "1[0, 0, 0]");
}

TEST_F(ParticleSystems, WhatIsLeftOutIsListed) {
    import(gameObject(10, "P",
                      system("",
                             "CollisionModule: {enabled: 1}, LightsModule: {enabled: 0}, "
                             "SubModule: {enabled: 1, subEmitters: [{emitter: {fileID: 22}}]}")) +
           gameObject(20, "Sub", system("")) + gameObject(30, "Later", system("", "playOnAwake: 0")));
    EXPECT_EQ(scene->emitters.size(), 1);
    EXPECT_THAT(messages(), testing::EndsWith("\n  \"P\": its particles' collisions, its particles' sub-emitters\n"
                                              "  \"Sub\": its particles, which are a sub-emitter's\n"
                                              "  \"Later\": its particles, which wait to be played\n"));
}

TEST_F(ParticleSystems, OddValuesAreHeldToWhatASceneTakes) {
    importSystem(
        "startLifetime: {scalar: Infinity}, startSize: {scalar: -1}, startSpeed: {scalar: 1e30}",
        "lengthInSec: 0, simulationSpeed: 0, UVModule: {enabled: 1, tilesX: 0, tilesY: 1e9, rowIndex: -4}, "
        "EmissionModule: {enabled: 1, rateOverTime: {scalar: Infinity}, m_Bursts: [{countCurve: {scalar: 1e30}}]}");
    EXPECT_LE(countAt(3), 2000);
}

TEST_F(ParticleSystems, APrefabBringsItsOwn) {
    serialized("Fire.prefab", gameObject(10, "Fire", system("", tenASecond)));
    folder.write("s.json", R"({"objects": {"a": {"mesh": "Assets/Fire.prefab", "position": [3, 0, 0]},
                                           "b": {"mesh": "Assets/Fire.prefab", "count": 0}}})");
    const SceneState state = evaluate(*load("s.json"), 1);
    ASSERT_EQ(state.objects.size(), 1);
    EXPECT_EQ(state.objects[0].particles->emitters.at(0).source, glm::vec3(3, 0, 0));
    EXPECT_EQ(load("Assets/Fire.prefab")->emitters.size(), 1);
}

}  // namespace
}  // namespace wavereel::test
