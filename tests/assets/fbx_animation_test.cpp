#include <bit>

#include <fmt/format.h>

#include "assets/fbx_samples.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The same flags, slopes and packed weights for every key.
std::string fbxKeyAttributes(int flags, float slopeOut = 0, float slopeIn = 0, int weights = 0) {
    return fbxArray("KeyAttrFlags", std::to_string(flags)) +
           fbxArray("KeyAttrDataFloat", fmt::format("{},{},{},0", std::bit_cast<int32_t>(slopeOut),
                                                    std::bit_cast<int32_t>(slopeIn), weights)) +
           fbxArray("KeyAttrRefCount", "9");
}

TEST_P(Fbx, PlaysAClipOnAJointWithAnOrientation) {
    // The joint lies along +y, holds the third corner, and in one second turns a quarter further, to -x.
    set(3, "Model LimbNode", "Boom", "PreRotation=0,0,120; PostRotation=0,0,30");
    set(4, "Deformer Skin", "");
    set(5, "Deformer Cluster", "", "",
        fbxArray("Indexes", "2") + fbxArray("Weights", "1") +
            fbxArray("Transform", "0,-1,0,0,1,0,0,0,0,0,1,0,0,0,0,1"));
    for (const auto& [source, target] : {std::pair(3, 0), {4, 1}, {5, 4}, {3, 5}}) connect(source, target);
    addTake(6, "Swing");
    addCurve(8, 7, 3, "Lcl Rotation", "Z", {0, 1}, "0,90");
    EXPECT_EQ(model()->clips.at(0).name, "Swing");
    EXPECT_NEAR(model()->clips[0].duration, 1, 1e-6);
    EXPECT_THAT(positions(), ElementsAre(isAt(0, 0, 0), isAt(1, 0, 0), isAt(0, 1, 0)));
    EXPECT_THAT(positionsAt(0.5),
                ElementsAre(isAt(0, 0, 0), isAt(1, 0, 0), isAt(-std::sqrt(0.5f), std::sqrt(0.5f), 0)));
    EXPECT_EQ(messages(), "");
    set(5, "Deformer Cluster", "", "", fbxArray("Indexes", "2") + fbxArray("Weights", "1"));  // No bind pose.
    EXPECT_THAT(positionsAt(1).at(2), isAt(-1, 0, 0));
}

TEST_P(Fbx, KeysOutsideATakeShapeTheMotionInsideIt) {
    addTake(10, "Middle", fmt::format("LocalStart={}; LocalStop={}", second, 3 * second));
    addCurve(12, 11, 2, "Lcl Translation", "X", {-4, 6}, "0,10");
    EXPECT_NEAR(model()->clips.at(0).duration, 2, 1e-6);
    EXPECT_THAT(positionsAt(0)[0], isAt(5, 0, 0));
    EXPECT_THAT(positionsAt(1.5)[0], isAt(6.5, 0, 0));
    EXPECT_THAT(positionsAt(9)[0], isAt(7, 0, 0));
}

TEST_P(Fbx, TurnsAllTheWayBetweenTwoKeys) {
    addTake(10, "Spin");
    addCurve(12, 11, 2, "Lcl Rotation", "Z", {0, 4}, "0,360");
    EXPECT_THAT(positionsAt(3)[1], isAt(0, -1, 0));
}

TEST_P(Fbx, FollowsStepsAndCubics) {
    addTake(10, "Move");
    const auto xAt = [&](double seconds, const std::string& attributes) {
        addCurve(12, 11, 2, "Lcl Translation", "X", {0, 1, 2}, "0,1,4", attributes);
        return positionsAt(seconds)[0].x;
    };
    EXPECT_EQ(xAt(0.999, fbxKeyAttributes(0x2)), 0);
    EXPECT_EQ(xAt(1, fbxKeyAttributes(0x2)), 1);
    EXPECT_EQ(xAt(0.001, fbxKeyAttributes(0x102)), 1);
    EXPECT_NEAR(xAt(0.25, fbxKeyAttributes(0x408)), 5 / 32.0, 1e-5);       // 3t^2 - 2t^3
    EXPECT_NEAR(xAt(0.5, fbxKeyAttributes(0x408, 3, 0)), 7 / 8.0, 1e-5);   // 1 - (1 - t)^3
    EXPECT_NEAR(xAt(0.5, fbxKeyAttributes(0x6108)), 0.5 - 2 / 8.0, 1e-5);  // Slopes of 0 and 2.
    // Level tangents that reach 0.6 and 0.2 of the way put the curve's middle at 0.65 s.
    EXPECT_NEAR(xAt(0.65, fbxKeyAttributes(0x300'0408, 0, 0, 2000 << 16 | 6000)), 0.5, 1e-5);
}

TEST_P(Fbx, ACompensatedJointKeepsItsSizeWhileItsParentGrows) {
    addSail(3, "Jib", 2, 1, "InheritType=2");
    addTake(10, "Grow");
    addCurve(12, 11, 2, "Lcl Scaling", "Z", {0, 2}, "1,5");
    addCurve(14, 11, 3, "Lcl Rotation", "Y", {0}, "-90");
    EXPECT_THAT(positionsAt(1).at(4), isAt(0, 0, 4));
}

TEST_P(Fbx, BlendsThroughInBetweenShapesAlsoAtRest) {
    set(3, "Deformer BlendShape", "");
    set(4, "Deformer BlendShapeChannel", "Billow", "DeformPercent=10", fbxArray("FullWeights", "20,100"));
    set(5, "Geometry Shape", "", "", fbxArray("Indexes", "2") + fbxArray("Vertices", "0,0,2"));
    set(6, "Geometry Shape", "", "", fbxArray("Indexes", "2") + fbxArray("Vertices", "0,4,0"));
    for (const auto& [source, target] : {std::pair(3, 1), {4, 3}, {5, 4}, {6, 4}}) connect(source, target);
    addTake(10, "Gust");
    addCurve(12, 11, 4, "DeformPercent", "DeformPercent", {0, 1}, "0,100");
    EXPECT_THAT(positions().at(2), isAt(0, 1, 1));
    EXPECT_THAT(positionsAt(0.6).at(2), isAt(0, 3, 1));
    EXPECT_THAT(positionsAt(1).at(2), isAt(0, 5, 0));
    set(4, "Deformer BlendShapeChannel", "Billow", "", "DeformPercent: -25\n" + fbxArray("FullWeights", "-50,100"));
    EXPECT_THAT(positions().at(2), isAt(0, 1, 1));
    EXPECT_THAT(positionsAt(0.5).at(2), isAt(0, 3, 0));
}

TEST_P(Fbx, WeighsAShapesVerticesAsBlenderDoes) {
    set(3, "Deformer BlendShape", "");
    set(4, "Deformer BlendShapeChannel", "Billow", "DeformPercent=100", fbxArray("FullWeights", "25,100"));
    set(5, "Geometry Shape", "", "", fbxArray("Indexes", "0,2") + fbxArray("Vertices", "0,0,4,0,0,4"));
    for (const auto& [source, target] : {std::pair(3, 1), {4, 3}, {5, 4}}) connect(source, target);
    EXPECT_THAT(positions(), ElementsAre(isAt(0, 0, 1), isAt(1, 0, 0), isAt(0, 1, 4)));
}

TEST_P(Fbx, TheDefaultClipIsTheCurrentTakeOrTheFirstThatMoves) {
    addTake(10, "Take 001", fmt::format("LocalStop={}", 3 * second));
    addCurve(12, 11, 2, "Lcl Translation", "X", {0, 3}, "0,0");
    addTake(20, "Walk");
    addCurve(22, 21, 2, "Lcl Translation", "X", {0, 1}, "0,1");
    EXPECT_THAT(defaultClips(*model()), ElementsAre(1));
    addTake(30, "Run");
    addCurve(32, 31, 2, "Lcl Translation", "Y", {0, 1}, "0,1");
    addTake(40, "Empty");
    EXPECT_EQ(model()->clips.size(), 3);
    for (const auto& [current, clip] : {std::pair("Run", 2), {"Take 001", 1}, {"Empty", 1}}) {
        otherSections = fmt::format("Takes: {{\nCurrent: \"{}\"\n}}\n", current);
        EXPECT_THAT(defaultClips(*model()), ElementsAre(clip)) << current;
    }
}

TEST_P(Fbx, TellsAnimationWithoutAMeshFromAnEmptyFile) {
    connections = "";
    connect(2, 0);
    EXPECT_THAT(refusal(), HasSubstr("m.fbx: error: the file has no faces"));
    addTake(10, "Walk");
    addCurve(12, 11, 2, "Lcl Translation", "X", {0, 1}, "0,1");
    EXPECT_THAT(refusal(), HasSubstr(R"(m.fbx: error: the file has animation ("Walk") and no mesh)"));
}

TEST_P(Fbx, FollowsTheLowestLayerAndSaysSo) {
    addTake(10, "Walk");
    addCurve(12, 11, 2, "Lcl Translation", "X", {0, 1}, "0,1");
    set(14, "AnimationLayer", "Limp");
    connect(14, 10);
    model();
    EXPECT_THAT(messages(), IsEmpty()) << "an empty layer changes nothing";
    addCurve(16, 14, 2, "Lcl Translation", "X", {0, 1}, "5,5");
    EXPECT_THAT(positionsAt(1)[0], isAt(1, 0, 0));
    EXPECT_THAT(messages(), HasSubstr(R"(m.fbx: warning: animation layers are not blended ("Walk"))"));
    set(14, "AnimationLayer", "Limp", "Mute=1");
    model();
    EXPECT_THAT(messages(), Not(HasSubstr("layers")));
}

TEST_P(Fbx, WarnsOfASkinThatMayaWouldDrawElsewhere) {
    const auto warningsFrom = [&](std::string_view editor) {
        std::string file = text();
        file.insert(file.find("\tFBXVersion"),
                    fmt::format("SceneInfo: {{\n{}}}\n",
                                fbxProperties(fmt::format("Original|ApplicationName=\"{}\"", editor))));
        load("m.fbx", file);
        return messages();
    };
    const auto bindAt = [&](int z) {
        set(5, "Deformer Cluster", "", "",
            fbxArray("Indexes", "2") + fbxArray("Weights", "1") +
                fbxArray("Transform", fmt::format("1,0,0,0,0,1,0,0,0,0,1,0,0,0,{},1", z - 2)) +
                fbxArray("TransformLink", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,2,1"));
    };
    const auto moved = HasSubstr(R"(own move after binding is ignored ("Sail"))");
    set(3, "Model LimbNode", "Boom");
    set(4, "Deformer Skin", "");
    for (const auto& [source, target] : {std::pair(3, 0), {4, 1}, {5, 4}, {3, 5}}) connect(source, target);
    addTake(10, "Swing");
    addCurve(12, 11, 3, "Lcl Rotation", "Z", {0, 1}, "0,90");
    bindAt(3);
    EXPECT_THAT(warningsFrom("Maya"), moved);
    EXPECT_EQ(warningsFrom("Blender"), "");
    bindAt(0);
    EXPECT_EQ(warningsFrom("Maya"), "");
    addCurve(14, 11, 2, "Lcl Translation", "X", {0, 1}, "0,1");
    EXPECT_THAT(warningsFrom("Maya"), moved);
    addSail(20, "Jib", 0, 1);
    EXPECT_THAT(warningsFrom("Blender"),
                HasSubstr(R"(instances of a skinned mesh all lie where its bones are ("Sail"))"));
}

TEST_P(Fbx, WarnsOfEachUseOfASharedCurve) {
    addTake(10, "Blink");
    addCurve(12, 11, 2, "Visibility", "Visibility", {0, 1}, "1,0");
    addSail(3, "Jib", 0, 1);
    connect(12, 3, "Visibility");
    model();
    EXPECT_THAT(messages(), HasSubstr(R"(animated visibility is ignored ("Sail" and 1 more))"));
}

TEST_P(Fbx, WarnsOfMotionThatItIgnores) {
    set(1, "Geometry Mesh", "", "", triangle + "Smoothness: 3\nPreviewDivisionLevels: 2");
    set(3, "Constraint Aim", "Gaze");
    set(4, "Constraint Position From Positions", "Hold");
    set(5, "Deformer Skin", "", "", R"(SkinningType: "DualQuaternion")");
    set(6, "Deformer Skin", "");
    set(7, "Deformer VertexCacheDeformer", "");
    set(8, "Geometry NurbsSurface", "");
    set(9, "Material", "Canvas");
    for (const auto& [source, target] : {std::pair(5, 1), {6, 1}, {7, 1}, {8, 2}}) connect(source, target);
    addTake(10, "All");
    addCurve(12, 11, 2, "Lcl Translation", "X", {0, 1}, "0,1", "Post-Extrapolation: {\nType: R\n}");
    addCurve(14, 11, 2, "Visibility", "Visibility", {0, 1}, "1,0");
    addCurve(16, 11, 2, "RotationPivot", "X", {0, 1}, "1,0");
    addCurve(18, 11, 9, "DiffuseColor", "X", {0, 1}, "1,0");
    model();
    for (const char* warning :
         {R"(constraints are ignored ("Gaze" and 1 more))", "dual-quaternion skinning", "a mesh's skins",
          R"(vertex caches are ignored ("Sail"))", "subdivision", "NURBS", "curves do not repeat",
          R"(animated visibility is ignored ("Sail"))", "animated pivots", "animated materials"}) {
        EXPECT_THAT(messages(), HasSubstr(fmt::format("m.fbx: warning: {}", warning)));
    }
}

}  // namespace
}  // namespace wavereel::test
