#include <fmt/format.h>

#include "assets/fbx/records.hpp"
#include "assets/fbx_samples.hpp"

// FBX files as a whole: their records, nodes and meshes.

namespace wavereel::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

std::string fbxLayer(std::string_view name, std::string_view mapping, const std::string& arrays) {
    const bool indexed = arrays.find("Index") != std::string::npos;
    return fmt::format("LayerElement{}: 0 {{\nMappingInformationType: \"{}\"\nReferenceInformationType: \"{}\"\n{}}}\n",
                       name, mapping, indexed ? "IndexToDirect" : "Direct", arrays);
}

/// Where the first corner of each triangle lies along z.
std::vector<float> depthsOf(const std::vector<glm::vec3>& positions) {
    std::vector<float> depths;
    for (size_t i = 0; i < positions.size(); i += 3) depths.push_back(positions[i].z);
    return depths;
}

TEST_P(Fbx, FollowsUnitsAndAxes) {
    settings = "";
    const auto plain = model();
    expectWellFormed(*plain->parts.at(0).mesh);
    EXPECT_THAT(plain->parts[0].mesh->positions, ElementsAre(isAt(0, 0, 0), isAt(-0.01, 0, 0), isAt(0, 0.01, 0)));
    EXPECT_EQ(plain->materials.at(0).color, Color(1));
    EXPECT_EQ(messages(), "");
    settings = "UnitScaleFactor=254; UpAxis=2; FrontAxis=1; FrontAxisSign=-1";
    const Mesh lying = *model()->parts.at(0).mesh;
    EXPECT_THAT(lying.positions, ElementsAre(isAt(0, 0, 0), isAt(-2.54, 0, 0), isAt(0, 0, -2.54)));
    EXPECT_THAT(lying.normals, Each(isAt(0, 1, 0)));
}

TEST_P(Fbx, TurnsAndScalesAboutPivots) {
    set(2, "Model Mesh", "Sail", "Lcl Rotation=0,0,90; RotationPivot=1,0,0; Lcl Scaling=1,2,1; ScalingPivot=0,1,0");
    EXPECT_THAT(positions(), ElementsAre(isAt(2, -1, 0), isAt(2, 0, 0), isAt(0, -1, 0)));
    set(2, "Model Mesh", "Sail", "Lcl Rotation=90,0,90; RotationOrder=5");  // About z, and then x.
    EXPECT_THAT(positions(), ElementsAre(isAt(0, 0, 0), isAt(0, 0, 1), isAt(-1, 0, 0)));
}

TEST_P(Fbx, ChildrenDoNotShareAGeometricTransform) {
    set(2, "Model Mesh", "Sail", "GeometricTranslation=0,0,5");
    addSail(3, "Jib", 2, 1);
    EXPECT_THAT(depthsOf(positions()), ElementsAre(5, 1));
}

TEST_P(Fbx, InheritsScaleInEachOfThreeWays) {
    set(2, "Model Mesh", "Sail", "Lcl Scaling=2,1,3");
    addSail(3, "Jib", 2, 0);
    const auto secondCorner = [&](int type) {
        set(3, "Model Mesh", "Jib", fmt::format("Lcl Translation=0,0,1; Lcl Rotation=0,0,90; InheritType={}", type));
        return positions().at(4);
    };
    EXPECT_THAT(secondCorner(0), isAt(0, 2, 3));
    EXPECT_THAT(secondCorner(1), isAt(0, 1, 3));
    set(2, "Model Mesh", "Sail", "Lcl Scaling=3,3,3");
    EXPECT_THAT(secondCorner(2), isAt(0, 1, 3));
}

TEST_P(Fbx, TakesWhatAnObjectOmitsFromTheFilesDefaults) {
    otherSections = "Definitions: {\nObjectType: \"Model\" {\nPropertyTemplate: \"FbxNode\" {\n" +
                    fbxProperties("Lcl Scaling=2,2,2; Lcl Translation=9,9,9") + "}\n}\n}\n";
    EXPECT_THAT(positions(), ElementsAre(isAt(0, 0, 0), isAt(2, 0, 0), isAt(0, 2, 0)));
}

TEST_P(Fbx, LeavesOutHiddenNodes) {
    addSail(3, "Collider", 0, 1, "Visibility=0");
    addSail(4, "Child", 3, 1);
    addSail(5, "Independent", 3, 2, "Visibility Inheritance=0");
    addSail(6, "Unshown", 0, 4, "Show=0");
    addSail(7, "ItsChild", 6, 1);
    addSail(8, "OnALayer", 0, 6);
    set(9, "CollectionExclusive DisplayLayer", "Helpers", "Show=0");
    connect(8, 9);
    EXPECT_THAT(depthsOf(positions()), ElementsAre(0, 3, 5));
    EXPECT_EQ(cache.countTriangles(folder / "m.fbx", inputs), 3);
}

TEST_P(Fbx, DrawsAFileInWhichAllIsHidden) {
    set(2, "Model Mesh", "Sail", "Visibility=0");
    EXPECT_THAT(positions(), SizeIs(3));
    EXPECT_THAT(messages(), HasSubstr("warning: every mesh is hidden"));
}

TEST_P(Fbx, DrawsOnlyTheFirstLevelOfDetail) {
    set(3, "Model LodGroup", "Rock");
    connect(3, 0);
    addSail(5, "Fine", 3, 1, "Visibility=0");  // The editor's camera was far away.
    addSail(4, "Coarse", 3, 2);
    addSail(6, "Moss", 4, 1);
    addSail(7, "Tree_LOD1", 0, 4);
    addSail(8, "Tree_LOD0", 0, 5);
    addSail(9, "Bush_LOD1", 0, 6);
    EXPECT_THAT(depthsOf(positions()), ElementsAre(0, 1, 5, 6));
}

TEST_P(Fbx, MapsAttributesByPointCornerAndFace) {
    set(1, "Geometry Mesh", "", "",
        fbxArray("Vertices", "0,0,0,1,0,0,1,1,0,0,1,0") + fbxArray("PolygonVertexIndex", "0,1,-3,0,2,-4,0,-2") +
            fbxLayer("Normal", "ByPolygon", fbxArray("Normals", "0,0,2,0,0,2,0,0,0")) +
            fbxLayer("UV", "ByPolygonVertex",
                     fbxArray("UV", "0,0,1,0,1,1,0.5,0.5") + fbxArray("UVIndex", "0,1,2,3,2,-1,0,0")) +
            fbxLayer("Color", "ByVertice", fbxArray("Colors", "1,0,0,1,0,1,0,1,0,0,1,1,0,0,0,1")));
    const Mesh mesh = *model()->parts.at(0).mesh;
    expectWellFormed(mesh);
    EXPECT_EQ(mesh.triangleCount(), 2);
    using Uv = glm::vec2;
    EXPECT_THAT(mesh.uvs, ElementsAre(Uv(0, 0), Uv(1, 0), Uv(1, 1), Uv(0.5, 0.5), Uv(0, 0)));
    EXPECT_THAT(mesh.colors, ElementsAre(Color(1, 0, 0, 1), Color(0, 1, 0, 1), Color(0, 0, 1, 1), Color(1, 0, 0, 1),
                                         Color(0, 0, 0, 1)));
}

TEST_P(Fbx, DropsAColourSetThatIsAllBlack) {
    // No corner uses the white.
    set(1, "Geometry Mesh", "", "",
        triangle + fbxLayer("Color", "ByPolygonVertex",
                            fbxArray("Colors", "0,0,0,1,1,1,1,1") + fbxArray("ColorIndex", "0,0,0")));
    EXPECT_THAT(model()->parts.at(0).mesh->colors, IsEmpty());
}

TEST_P(Fbx, NodesThatShareAGeometryKeepTheirOwnMaterials) {
    set(1, "Geometry Mesh", "", "",
        fbxArray("Vertices", "0,0,0,1,0,0,0,1,0,0,3,0") + fbxArray("PolygonVertexIndex", "0,1,-3,0,1,-4") +
            fbxLayer("Material", "ByPolygon", fbxArray("Materials", "1,0")));
    addSail(3, "Sail", 0, 1);
    for (const auto& [id, name] : {std::pair(4, "red"), {5, "green"}, {6, "blue"}}) set(id, "Material", name);
    for (const auto& [material, node] : {std::pair(4, 2), {5, 2}, {6, 3}}) connect(material, node);
    const auto loaded = model();
    std::vector<std::string> parts;
    for (const ModelPart& part : loaded->parts) {
        const glm::vec3 high = part.mesh->bounds.high;
        parts.push_back(fmt::format("{} {} {}", loaded->materials[part.material].name, high.y, high.z));
    }
    EXPECT_THAT(parts, ElementsAre("green 1 0", "red 3 0", "DefaultMaterial 1 1", "blue 3 1"));
}

TEST_P(Fbx, KeepsTheShapeOfWhatLiesFarOut) {
    const auto expectSize = [&] {
        const auto loaded = model();
        EXPECT_THAT(loaded->bounds.size(), isAt(1, 1, 0.1));
        EXPECT_NEAR(double{loaded->origin.z} + loaded->bounds.low.z, 5400000.1, 1e-4);
    };
    const std::string face = fbxArray("PolygonVertexIndex", "0,1,-3");
    set(1, "Geometry Mesh", "", "", fbxArray("Vertices", "0,0,5400000.1,1,0,5400000.1,0,1,5400000.2") + face);
    expectSize();
    set(1, "Geometry Mesh", "", "", fbxArray("Vertices", "0,0,0,1,0,0,0,1,0.1") + face);
    set(2, "Model Mesh", "Sail", "Lcl Translation=0,0,5400000.1");
    expectSize();
}

TEST_P(Fbx, RefusesOldAndDamagedFiles) {
    std::string old = text();
    old.replace(old.find("7400"), 4, "5800");
    EXPECT_THAT(refusalOf("m.fbx", old), HasSubstr("m.fbx: error: cannot read this as FBX 6 or later"));
    EXPECT_THAT(refusalOf("m.fbx", "v 0 0 0\n"), HasSubstr("m.fbx: error: this is not an FBX file"));
    set(1, "Geometry Mesh", "", "", fbxArray("Vertices", "0,0,0") + fbxArray("PolygonVertexIndex", "0,1,-3"));
    EXPECT_THAT(refusal(),
                HasSubstr("m.fbx: error: the FBX file is damaged: a face uses a vertex that does not exist"));
    connect(2, 2);
    EXPECT_THAT(refusal(), HasSubstr("a node is its own ancestor"));
}

TEST_P(Fbx, RefusesEveryFileThatIsCutShort) {
    const std::string whole = bytes();
    for (size_t size = 0; size + 1 < whole.size(); ++size) {
        EXPECT_FALSE(modelIn("m.fbx", whole.substr(0, size)).has_value()) << size << " of " << whole.size() << " bytes";
    }
    EXPECT_THAT(refusalOf("m.fbx", whole.substr(0, whole.size() / 2)), HasSubstr("it is cut short"));
}

TEST_P(Fbx, BelievesNoCountThatItsBytesCannotHold) {
    std::string file = bytes();
    if (GetParam() == FbxEncoding::Text) {
        EXPECT_EQ(refusalOf("m.fbx", file.replace(file.find("*9"), 2, "*4000000000")), "");
    } else {
        EXPECT_THAT(refusalOf("m.fbx", file.replace(file.find("Verticesd") + 9, 4, littleEndian(500'000'000))),
                    HasSubstr("an array is shorter than it says"));
    }
}

TEST_P(Fbx, ReadsALongArrayToItsEnd) {
    std::string numbers;
    for (int i = 0; i < 3 * 50'000; ++i) numbers += "0,";
    set(1, "Geometry Mesh", "", "",
        fbxArray("Vertices", numbers + "1,0,0,0,1,0") + fbxArray("PolygonVertexIndex", "0,50000,-50002"));
    EXPECT_THAT(positions(), ElementsAre(isAt(0, 0, 0), isAt(1, 0, 0), isAt(0, 1, 0)));
    if (GetParam() != FbxEncoding::WideDeflatedBinary) return;
    std::string file = bytes();
    file[file.find("Verticesd") + 40] ^= 1;  // Only the checksum tells.
    EXPECT_THAT(refusalOf("m.fbx", file), HasSubstr("an array cannot be decompressed"));
}

TEST_P(Fbx, CountsAnObjectAsOftenAsItIsConnected) {
    const std::string plain = connections;
    const auto refusalWith = [&](int times, std::initializer_list<std::pair<int, int>> pairs) {
        connections = plain;
        for (const auto& [source, target] : pairs) {
            for (int i = 0; i < times; ++i) connect(source, target);
        }
        return refusal();
    };
    set(3, "Deformer BlendShape", "");
    set(4, "Deformer BlendShapeChannel", "Billow");
    set(5, "Geometry Shape", "", "", fbxArray("Indexes", "2") + fbxArray("Vertices", "0,0,2"));
    set(6, "Material", "Canvas");
    EXPECT_THAT(refusalWith(1000, {{3, 1}, {4, 3}, {5, 4}}), HasSubstr("blend-shape offsets come to"));
    EXPECT_THAT(refusalWith(40, {{3, 1}, {4, 3}, {5, 4}, {1, 2}}), HasSubstr("blend shapes of all meshes come to"));
    EXPECT_THAT(refusalWith(5100, {{2, 0}, {6, 2}}), HasSubstr("connections of the file's nodes come to"));
    addTake(10, "Turn");
    set(12, "AnimationCurveNode", "");
    EXPECT_THAT(refusalWith(10'001, {{11, 10}, {12, 11}}), HasSubstr("connections of shared objects come to"));
    addCurve(12, 11, 2, "Lcl Rotation", "Z", {0, 1}, "0,90");
    EXPECT_THAT(refusalWith(400, {{11, 10}, {12, 11}, {13, 12}}), HasSubstr("the takes' samples come to"));
}

TEST_P(Fbx, CountsRecordsAndValues) {
    std::string values = "Values: ";
    std::string records;
    for (int i = 0; i < 1000; ++i) {
        values += "1,";
        records += "Record:\n";
    }
    for (const std::string& many : {values + "\n", records}) {
        otherSections = many;
        const std::string file = bytes();
        EXPECT_EQ(parseFbx(file, 1100).version / 1000, 7);
        EXPECT_THAT([&] { parseFbx(file, 1000); },
                    testing::ThrowsMessage<InputError>(HasSubstr("records and values come to 1001")));
    }
}

TEST_P(Fbx, ReadsOrRefusesAnyDamagedFile) {
    addTake(10, "Turn");
    addCurve(12, 11, 2, "Lcl Rotation", "Z", {0, 1}, "0,90");
    EXPECT_TRUE(survivesDamage("m.fbx", bytes()));
}

}  // namespace
}  // namespace wavereel::test
