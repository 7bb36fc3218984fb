// Rotations and clips.

#include <fmt/format.h>

#include "importing/unity_project.hpp"
#include "scene/evaluation/rotation.hpp"
#include "scene/importing/transforms.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

/// "Root" plays Clip.anim, and has a cube "Arm" as its child.
class Clips : public UnityProjectTest {
protected:
    void play(const std::string& curves, const std::string& state = {}) {
        serialized("Clip.anim",
                   document(1, "AnimationClip", "m_AnimationClipSettings: {m_StopTime: 2, m_LoopTime: 1}, " + curves));
        serialized("Play.controller",
                   document(1, "AnimatorController", "m_AnimatorLayers: [{m_StateMachine: {fileID: 2}}]") +
                       document(2, "AnimatorStateMachine", "m_DefaultState: {fileID: 3}") +
                       document(3, "AnimatorState", fmt::format("m_Motion: {}, {}", assetRef("Clip.anim", 1), state)));
        import(gameObject(10, "Root", {{"Animator", "m_Controller: " + assetRef("Play.controller", 1)}}) +
               gameObject(20, "Arm", cube(), "m_Father: {fileID: 11}") + gameObject(30, "Other", cube()));
    }

    static std::string curve(const char* list, const std::string& keys, const std::string& attribute = {}) {
        return fmt::format("{}: [{{path: Arm, attribute: {}, curve: {{m_Curve: [{}]}}}}]", list, attribute, keys);
    }

    const Placement& arm() const { return scene->objects[1].placement; }
};

TEST_F(Clips, CurvesAreCubicAndLoop) {
    play(curve("m_PositionCurves", "{time: 0, value: {x: 0, y: 1}, outSlope: {z: 3}}, {time: 2, value: {x: 4, y: 1}}"));
    for (double time = 0; time < 4; time += 0.13) {
        const double part = std::fmod(time, 2) / 2;
        EXPECT_NEAR(arm().position.at({time}).x, 4 * part * part * (3 - 2 * part), 0.005) << time;
        EXPECT_NEAR(arm().position.at({time}).z, 6 * part * (1 - part) * (1 - part), 0.005) << time;
    }
    EXPECT_EQ(at("objects.Arm.position.1"), "1");
}

TEST_F(Clips, WeightsBendTime) {
    // With handles of no length, the curve is a straight line whatever its slopes.
    play(curve("m_FloatCurves",
               "{time: 0, value: 0, outSlope: 9, weightedMode: 3, outWeight: 0}, {time: 2, value: 4, weightedMode: 3, "
               "inWeight: 0}",
               "m_LocalPosition.x"));
    EXPECT_EQ(at("objects.Arm.position.0.keys"), "[[0, 0], [2, 4]]");
}

TEST_F(Clips, AStatesSpeedScalesAStep) {
    const std::string step =
        curve("m_FloatCurves", "{time: 0, value: 1, outSlope: Infinity}, {time: 0.5, value: 3}", "m_LocalScale.x");
    play(step, "m_Speed: 0.25");
    EXPECT_EQ(at("objects.Arm.scale.0"), R"({"keys": [[0, 1], [2, 1], [2, 3], [8, 3]], "loop": "repeat"})");
    EXPECT_EQ(at("output.duration"), "8");
    play(step, "m_Speed: -1");
    EXPECT_EQ(at("objects.Arm.scale.0.keys"), "[[0, 3], [1.5, 3], [1.5, 1], [2, 1]]");
}

TEST_F(Clips, QuaternionsTurnOnPastHalfATurn) {
    play(curve("m_RotationCurves", "{time: 0, value: {w: 1}}, {time: 1, value: {y: 1}}, {time: 2, value: {w: -1}}"));
    for (const double time : {0.5, 1.0, 1.5}) EXPECT_NEAR(arm().aimValue.at({time}).y, 180 * time, 0.01);
}

TEST_F(Clips, AnAnimatedMaterialIsTheObjectsOwn) {
    play(curve("m_FloatCurves", "{time: 0, value: 0, outSlope: 0.5}, {time: 2, value: 1, inSlope: 0.5}",
               "material._Color.g"));
    EXPECT_EQ(at(R"(materials["Red of Arm"].properties._Color)"),
              R"([1, {"keys": [[0, 0], [2, 1]], "loop": "repeat"}, 0, 1])");
    EXPECT_EQ(at("objects.Other.material"), R"("Red")");
}

TEST_F(Clips, OtherCurvesAndStatesAreNamed) {
    play(curve("m_FloatCurves", "{time: 0, value: 0}", "m_IsActive"), "m_Transitions: [{fileID: 9}]");
    EXPECT_THAT(messages(), testing::AllOf(HasSubstr("\"Arm\": the curve of m_IsActive"),
                                           HasSubstr("\"Root\": its Animator's other states")));
}

TEST_F(Clips, ALegacyAnimationHasItsWrapMode) {
    serialized("Clip.anim", document(1, "AnimationClip",
                                     "m_WrapMode: 4, m_AnimationClipSettings: {m_StopTime: 1}, "
                                     "m_EulerCurves: [{curve: {m_Curve: [{time: 0, outSlope: {y: 720}}, {time: 1, "
                                     "value: {y: 720}, inSlope: {y: 720}}]}}]"));
    import(gameObject(10, "Fan", {cube()[0], cube()[1], {"Animation", "m_Animation: " + assetRef("Clip.anim", 1)}}));
    EXPECT_EQ(at("objects.Fan.rotation"), R"([0, {"keys": [[0, 0], [1, 720]], "loop": "pingpong"}, 0])");
}

TEST_F(Clips, AnglesAreTheInspectorsWhereThoseStillHold) {
    const std::string turned = "m_LocalRotation: {x: 0, y: 0.70710678, z: 0, w: 0.70710678}, m_LocalEulerAnglesHint: ";
    import(gameObject(10, "A", cube(), turned + "{y: -270}") + gameObject(20, "B", cube(), turned + "{y: 30}") +
           gameObject(30, "C", cube(), "m_LocalRotation: {x: 0.7071068, w: 0.7071068}"));
    EXPECT_EQ(at("objects.A.rotation") + at("objects.B.rotation") + at("objects.C.rotation"),
              "[0, -270, 0][0, 90, 0][90, 0, 0]");
}

TEST(EulerAngles, GiveTheRotationBack) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            const auto any = [] { return 15.0 * *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(-48, 49)); };
            const glm::dmat3 turn = rotationFromEuler<double>({any(), any(), any()});
            const glm::dmat3 again =
                rotationFromEuler<double>(importing::eulerAnglesOf(glm::quat_cast(turn), {any(), any(), any()}));
            for (int axis = 0; axis < 3; ++axis) RC_ASSERT(glm::distance(turn[axis], again[axis]) < 1e-6);
        },
        500));
}

TEST_F(Clips, AStateThatStandsStillDoesNotLengthenTheScene) {
    play(curve("m_FloatCurves", "{time: 0, value: 1}, {time: 2, value: 3}", "m_LocalPosition.x"), "m_Speed: 0");
    EXPECT_EQ(at("output.duration"), "");
    EXPECT_NEAR(arm().position.at({4}).x, 1, 1e-4);
}

TEST_F(Clips, ACurveThatOvershootsIsHeld) {
    const auto rising = [](const char* attribute) {
        return fmt::format("{{attribute: {}, curve: {{m_Curve: [{{time: 0, value: 0}}, {{time: 1, value: 200}}]}}}}",
                           attribute);
    };
    serialized("Clip.anim",
               document(1, "AnimationClip",
                        fmt::format("m_AnimationClipSettings: {{m_StopTime: 1}}, m_FloatCurves: [{}, {}, {}]",
                                    rising("m_Range"), rising("m_Color.r"), rising("field of view"))));
    import(gameObject(10, "Torch",
                      {{"Light", ""},
                       {"Camera", "far clip plane: Infinity"},
                       {"Animation", "m_Animation: " + assetRef("Clip.anim", 1)}}));
    EXPECT_EQ(at("lights.Torch.range.keys.0"), "[0, 0.0001]");
    EXPECT_THAT(at("lights.Torch.color.0.keys"), testing::EndsWith("[1, 1]]"));
    EXPECT_THAT(at("camera.fov.keys"), testing::EndsWith("[1, 179]]"));
    EXPECT_EQ(numberAt("camera.far"), 1e12);
}

TEST_F(Clips, CurvesOfSpritesBonesAndHiddenObjectsAreListed) {
    play("m_PPtrCurves: [{path: Arm, attribute: m_Sprite}], m_FloatCurves: [{path: Off, attribute: m_IsActive}]");
    EXPECT_THAT(messages(), HasSubstr(R"("Arm": the curve of m_Sprite)"));
    EXPECT_THAT(messages(), HasSubstr(R"("Root": the curve that switches an object on)"));

    play(curve("m_PositionCurves", "{time: 0, value: {x: 0}}, {time: 2, value: {x: 4}}"));
    import(gameObject(10, "Root", {{"Animation", "m_Animation: " + assetRef("Clip.anim", 1)}}) +
           gameObject(20, "Arm", {}, "m_Father: {fileID: 11}") +
           gameObject(30, "Skin", {{"SkinnedMeshRenderer", cube()[0].fields + ", " + cube()[1].fields}},
                      "m_Father: {fileID: 11}"));
    EXPECT_THAT(messages(), HasSubstr(R"("Skin": the curves of its bones)"));
}

}  // namespace
}  // namespace wavereel::test
